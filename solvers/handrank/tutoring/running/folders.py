"""This module sets up the folder in which a program runs, and writes each input for it.

A program that reads standard input, or a path that it is given, runs in the user's own folder and
needs only a `Workplace`. A program that opens its input by name needs our input under that name,
where the user has a file of their own. So it runs in a `FolderCopy`. Nothing in the copy leads
back to the original, so whatever the program writes there is thrown away.

For the folder `/home/ann/day7` and the name `in.txt`, the temporary *scratch folder* holds:

    input.txt                                   the input, to pipe in or to give as a path
    home/                                       the program's home folder
    stand-in/stand-in/stand-in/day7/            the copy, where the program runs
    stand-in/stand-in/stand-in/day7/in.txt      the input again

A copy leaves out *bulky folders* (version control, caches and Python environments) and *answer
files* (answer keys, and reports of grades). Its `top` is the outermost of the user's folders that
it covers, which here is `/home/ann/day7`.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring.running.copying import (
    contents_of,
    is_answer_file,
    is_bulky_folder,
    is_python_environment,
    paths_to_copy,
)
from handrank.tutoring.running.homes import environment_with_home, make_home
from handrank.tutoring.running.stopping import StopSignals

_FOLDERS_ABOVE_COPY = ("stand-in", "stand-in", "stand-in")
"""Empty folders above a copy, so that even `../../inputs/7.txt` is inside the scratch folder."""
_MAX_BYTES_IN_NAME = 255
"""The longest name of a file or folder that the usual file systems allow."""


class _FileStamp(NamedTuple):
    """The facts about a file that show whether it has been changed."""

    modified_ns: int
    size: int


_Stamps = dict[str, _FileStamp | None]
"""The stamp of every path in a copy, with None for a folder. A folder precedes its contents."""


def checked_input_name(name: str) -> str:
    """Returns the value of `--input` as a normalised relative path, or raises `InputError`."""
    if not _can_be_input_name(name):
        raise InputError(
            f"{option('input')} is {quoted(name)}; expected the name that the program opens, from"
            " the current folder, such as input.txt or data/day7.txt"
        )
    return os.path.normpath(name)


def _can_be_input_name(name: str) -> bool:
    """Whether `name` is a relative path to a file. An absolute path would be outside the copy."""
    if not name or "\0" in name or os.path.isabs(name):
        return False
    return not os.path.isdir(name) and not name.endswith(("/", "\\"))


class Workplace:
    """The temporary files that every program gets: an input file, and a home folder."""

    def __init__(self, scratch: Path) -> None:
        self.input_file = scratch / "input.txt"
        self.folder: Path | None = None
        """The folder in which the program runs, or None for the user's current folder."""
        home = scratch / "home"
        make_home(home)
        self.environment = environment_with_home(home)

    def write_input(self, data: bytes, name: str | None) -> None:
        """Writes the input for the next run.

        `name` is the file that the program opens, if any. Only a `FolderCopy` can provide that.
        """
        _replace_file(self.input_file, data)


class FolderCopy(Workplace):
    """A workplace in which the program runs in a copy of the user's files.

    The files are copied when the first input is written, and restored before each later run.
    """

    folder: Path

    def __init__(
        self, scratch: Path, top: Path, run_in: Path, paths: list[Path], signals: StopSignals
    ) -> None:
        """Plans a copy of `paths`, which are under the user's folder `top`.

        The program will run in the copy of `run_in`, which is `top` or a folder under it.
        """
        super().__init__(scratch)
        self._top = top
        self._paths = paths
        self._signals = signals
        self._outermost_folder = scratch / _FOLDERS_ABOVE_COPY[0]
        top_name = top.name or "top"  # The root of the file system has no name.
        self._copy_of_top = scratch.joinpath(*_FOLDERS_ABOVE_COPY, top_name)
        self._fresh_stamps: _Stamps | None = None
        """The state of the copy before any run changed it, or None if it must be made anew."""
        self.folder = self.copy_of(run_in)
        # Some programs find their folder from PWD, which would be the user's own.
        self.environment["PWD"] = str(self.folder)

    def copy_of(self, path: Path) -> Path:
        """Returns where one of the user's paths is, or would be, in the copy."""
        from_top = os.path.relpath(path, self._top)
        return Path(os.path.normpath(self._copy_of_top / from_top))

    def write_input(self, data: bytes, name: str | None) -> None:
        """Undoes the last run's changes, and writes the input, also as the file `name` if given."""
        named_input = self._path_from_folder(name) if name else None
        self._restore(named_input)
        super().write_input(data, name)
        if named_input:
            _replace_file(named_input, data)

    def add_files(self, files: Iterable[Path]) -> None:
        """Adds files, such as a C program's headers, to the copy from the next run on.

        A file may lie above `top`, as far up as the stand-in folders reach. Any other is left out.
        """
        for file in files:
            if self._is_inside_stand_in(self.copy_of(file)) and not is_answer_file(file):
                self._paths.append(file)
        self._fresh_stamps = None

    def add_to_python_path(self, folder: Path) -> None:
        """Lets a Python program import the modules in a folder of the copy."""
        folders = [str(folder), self.environment.get("PYTHONPATH")]
        self.environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))

    def can_take_input(self, name: str) -> bool:
        """Whether an input can safely be written as `name`, a path from the program's folder.

        `grade` guesses such names from a program's text and errors, so a name may be anything.
        """
        if "\0" in name:
            return False
        path = self._path_from_folder(name)
        is_blocked = os.path.isdir(path) or any(os.path.isfile(parent) for parent in path.parents)
        is_too_long = any(len(os.fsencode(step)) > _MAX_BYTES_IN_NAME for step in path.parts)
        return self._is_inside_stand_in(path) and not is_blocked and not is_too_long

    def adapt_argument(self, word: str) -> str:
        """Returns a word of the user's command, changed to work in the copy if it is a path.

        An absolute path is redirected into the copy, while a relative one works there as it is.
        A file that the command names in a bulky folder, such as `target/release/day7`, would have
        been left out. It is added to the copy.
        """
        path = self._path_under_top(word)
        if path is None:
            return word
        below_top = [step for step in (path, *path.parents) if self._top in step.parents]
        if any(is_python_environment(step) for step in below_top):
            return str(path)  # An interpreter finds its libraries from its own real path.
        if path.is_file() and any(is_bulky_folder(step) for step in below_top):
            self._paths.append(path)
        return str(self.copy_of(path)) if os.path.isabs(word) else word

    def _path_under_top(self, word: str) -> Path | None:
        """Returns the absolute path that a word names, or None unless it exists under `top`."""
        if not os.path.exists(word):
            return None
        path = Path(os.path.abspath(word))
        if not path.is_relative_to(self._top):
            path = path.parent.resolve() / path.name  # It may get there through a linked folder.
        return path if path.is_relative_to(self._top) else None

    def _path_from_folder(self, name: str) -> Path:
        """Returns the path that the program reaches by opening `name`."""
        return Path(os.path.normpath(self.folder / name))

    def _is_inside_stand_in(self, path: Path) -> bool:
        """Whether a path is in the copy or in the folders above it, so that we may write there."""
        return self._outermost_folder in path.parents

    def _restore(self, named_input: Path | None) -> None:
        """Makes the copy as good as new, by removing what was changed and copying what is missing.

        Caches that the program made are kept, so that a tool such as cargo builds only once.
        `named_input` is where the input will be written, so a change to that file doesn't count.
        """
        stamps = self._current_stamps(named_input)
        if stamps == self._fresh_stamps and self.folder.exists():
            return  # The last run changed nothing.
        _remove_changed_paths(stamps, self._fresh_stamps or {})
        self._copy_missing_paths()
        if named_input:
            # Made later, the input's folder would look like a change by the program.
            named_input.parent.mkdir(parents=True, exist_ok=True)
        self._fresh_stamps = self._current_stamps(named_input)

    def _current_stamps(self, named_input: Path | None) -> _Stamps:
        """Returns the stamps of everything in the copy, except the input and bulky folders."""
        stamps: _Stamps = {}
        for parent, folder_names, file_names in os.walk(self._copy_of_top):
            for name in (*folder_names, *file_names):
                path = os.path.join(parent, name)
                status = os.lstat(path)
                if not S_ISDIR(status.st_mode):
                    stamps[path] = _FileStamp(status.st_mtime_ns, status.st_size)
                elif is_bulky_folder(Path(path)):
                    folder_names.remove(name)  # So that the walk doesn't enter it.
                else:
                    stamps[path] = None
        if named_input:
            stamps.pop(str(named_input), None)
        return stamps

    def _copy_missing_paths(self) -> None:
        """Copies each of the user's paths that the copy lacks. A signal can interrupt this."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._paths:
            self._signals.raise_if_received()
            if not os.path.lexists(self.copy_of(path)):
                # What we can't read, the program couldn't have read either.
                with suppress(PermissionError, FileNotFoundError):
                    self._copy_path(path)

    def _copy_path(self, path: Path) -> None:
        """Copies one file, or makes one empty folder.

        A link to another copied file becomes a link within the copy. Any other link is replaced by
        the file that it leads to, since a program could otherwise write through it.
        """
        copy = self.copy_of(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            copy.mkdir(exist_ok=True)
            return
        target = self._copied_link_target(path)
        if target:
            with suppress(OSError):  # Windows allows few users to make a link.
                copy.symlink_to(os.path.relpath(self.copy_of(target), copy.parent))
        if not copy.is_symlink():
            shutil.copy2(path, copy)

    def _copied_link_target(self, path: Path) -> Path | None:
        """Returns the file that `path` leads to, if `path` is a link and the file is copied too."""
        if not (path.is_symlink() and path.is_file()):
            return None
        target = path.resolve()
        if not target.is_relative_to(self._top):
            return None
        if any(is_bulky_folder(folder) for folder in target.parents):
            return None  # The target is left out of the copy.
        return target


def copy_of_current_folder(
    scratch: Path, command: Sequence[str], input_name: str, signals: StopSignals
) -> FolderCopy:
    """Returns a copy of the current folder, for a program that opens the file `input_name`.

    Each `..` in that name, or in a word of the command, widens the copy to the folder above.
    """
    current = Path.cwd()
    if _steps_up(input_name) > len(current.parents):
        raise InputError(f"{option('input')} is {quoted(input_name)}; expected fewer '..'")
    top = current
    for _ in range(max(_steps_up(word) for word in (input_name, *command))):
        top = top.parent
    try:
        paths = paths_to_copy(top, contents_of(top))
    except InputError as error:
        raise InputError(
            f"with {option('input')}, {error}. Copy the program to a folder of its own, and check"
            f" it there; or have it read standard input, and leave out {option('input')}"
        ) from None
    return FolderCopy(scratch, top, run_in=current, paths=paths, signals=signals)


def _steps_up(path: str) -> int:
    """Returns how many folders a path may climb: 2 for `../../inputs/7.txt`."""
    return Path(path).parts.count("..")


def _remove_changed_paths(stamps: _Stamps, fresh_stamps: _Stamps) -> None:
    """Removes the paths of `stamps` that are new or changed, a folder's contents first."""
    for path, stamp in reversed(stamps.items()):
        if path in fresh_stamps and fresh_stamps[path] == stamp:
            continue
        if stamp is None:  # The path is a folder.
            shutil.rmtree(path)
        else:
            os.unlink(path)


def _replace_file(path: Path, data: bytes) -> None:
    """Writes a new file at `path`, whatever the program's last run left there.

    That run may have removed the folder, or put a link there, which we must not write through.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(data)
