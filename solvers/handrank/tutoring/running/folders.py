"""Where a program runs, and where it finds its input.

A program that opens its input by name runs in a *stand-in*: a copy of the user's folder, in which
that one file is ours. Nothing there leads back, so what the program writes changes only the copy.
"""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring.running.answer_files import holds_answers
from handrank.tutoring.running.homes import environment_with_home
from handrank.tutoring.running.stopping import Stops

MOST_BYTES, MOST_FILES = 500_000_000, 50_000
_FOLDERS_ABOVE = 3
"""A program may open its input so far above the copy, as in `../../inputs/7.txt`."""
_LONGEST_NAME = 255
_HISTORIES = ".git", ".hg", ".svn"
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"
_CACHE_MARK = "CACHEDIR.TAG"
_Stamps = dict[str, tuple[int, int] | None]
"""For each path in a stand-in, its time and size; or None for a folder."""


def checked_name(name: str) -> str:
    """Returns the name of the file that a program opens, as a path from the current folder."""
    if os.path.isabs(name) or "\0" in name or not name or os.path.isdir(name) or name[-1] in "/\\":
        raise InputError(
            f"{option('input')} is {quoted(name)}; expected the name that the program opens, from"
            " the current folder, such as input.txt or data/day7.txt"
        )
    return os.path.normpath(name)


class Workplace:
    """For a program that takes a path or standard input. It runs in the user's own folder."""

    def __init__(self, scratch: Path) -> None:
        self.input = scratch / "input.txt"
        self.folder: Path | None = None
        self.environment = environment_with_home(scratch / "home")

    def write_input(self, data: bytes, name: str | None) -> None:
        """`name` is the file that the program opens, if it does so by name."""
        _write(self.input, data)


class StandIn(Workplace):
    """A copy of `paths`, which are under `top`. The program runs in the copy of `here`."""

    folder: Path

    def __init__(
        self, scratch: Path, top: Path, here: Path, paths: list[Path], stops: Stops
    ) -> None:
        super().__init__(scratch)
        self._top, self._paths = top, paths
        self._stops = stops
        self._copy = scratch.joinpath(*["stand-in"] * _FOLDERS_ABOVE, top.name or "top")
        self.folder = self.copy_of(here)
        # Some programs find their folder from PWD, which would be the user's own.
        self.environment["PWD"] = str(self.folder)
        self._fresh: _Stamps | None = None

    def write_input(self, data: bytes, name: str | None) -> None:
        """It first undoes the last run's changes, except in caches, which save building again."""
        named = os.path.normpath(self.folder / name) if name else ""
        found = self._stamps(named)
        if found != self._fresh or not self.folder.exists():
            for path, stamp in reversed(found.items()):
                if (path, stamp) not in (self._fresh or {}).items():
                    remove = shutil.rmtree if stamp is None else os.unlink
                    remove(path)
            self._copy_what_is_missing()
            Path(named or self.input).parent.mkdir(parents=True, exist_ok=True)
            self._fresh = self._stamps(named)
        super().write_input(data, name)
        if named:
            _write(Path(named), data)

    def add(self, files: Iterable[Path]) -> None:
        """Copies these files too, from the next run on. They may be a little above `top`."""
        for file in files:
            if self._is_ours(self.copy_of(file)) and not holds_answers(file):
                self._paths.append(file)
        self._fresh = None

    def has_room_for(self, name: str) -> bool:
        """Whether a file of this name, from `folder`, would be among our own temporary files."""
        path = Path(os.path.normpath(self.folder / name))
        is_free = not os.path.isdir(path) and not any(map(os.path.isfile, path.parents))
        is_valid = all(len(os.fsencode(part)) <= _LONGEST_NAME for part in path.parts)
        return self._is_ours(path) and is_free and is_valid and "\0" not in name

    def _is_ours(self, path: Path) -> bool:
        return self._copy.parents[_FOLDERS_ABOVE - 1] in path.parents

    def _stamps(self, input_path: str) -> _Stamps:
        found: _Stamps = {}
        for parent, folders, files in os.walk(self._copy):
            for path in (os.path.join(parent, name) for name in (*folders, *files)):
                status = os.lstat(path)
                if not S_ISDIR(status.st_mode):
                    found[path] = status.st_mtime_ns, status.st_size
                elif _is_left_out(Path(path)):
                    folders.remove(os.path.basename(path))
                else:
                    found[path] = None
        found.pop(input_path, None)
        return found

    def _copy_what_is_missing(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._paths:
            self._stops.raise_if_received()
            if not os.path.lexists(self.copy_of(path)):
                with suppress(PermissionError, FileNotFoundError):  # Nor could the program read it.
                    self._make_copy(path)

    def copy_of(self, path: Path) -> Path:
        return Path(os.path.normpath(self._copy / os.path.relpath(path, self._top)))

    def _make_copy(self, path: Path) -> None:
        (new := self.copy_of(path)).parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            new.mkdir(exist_ok=True)
            return
        if target := _linked_within(self._top, path):
            with suppress(OSError):  # Windows allows few users to make a link.
                new.symlink_to(os.path.relpath(self.copy_of(target), new.parent))
        if not new.is_symlink():
            shutil.copy2(path, new)

    def moved(self, word: str) -> str:
        """Returns a word of the command, changed to suit the copy if it is a path."""
        if not os.path.exists(word):
            return word
        path = Path(os.path.abspath(word))
        if not path.is_relative_to(self._top):
            path = path.parent.resolve() / path.name
        if not path.is_relative_to(self._top):
            return word
        inner = [each for each in (path, *path.parents) if self._top in each.parents]
        if any(map(_is_environment, inner)):
            return str(path)  # An interpreter finds its libraries from its own path.
        if path.is_file() and any(map(_is_left_out, inner)):
            self._paths.append(path)
        return str(self.copy_of(path)) if os.path.isabs(word) else word


def stand_in(scratch: Path, command: Sequence[str], name: str, stops: Stops) -> StandIn:
    """Returns a copy of the current folder, for a program that opens the file `name`. Each `..` in
    that or in the command adds the folder above."""
    here = Path.cwd()
    if Path(name).parts.count("..") > len(here.parents):
        raise InputError(f"{option('input')} is {quoted(name)}; expected fewer '..'")
    climbs = max(Path(word).parts.count("..") for word in (name, *command))
    top = [here, *here.parents][min(climbs, len(here.parents))]
    try:
        return StandIn(scratch, top, here, paths_to_copy(top, contents_of(top)), stops)
    except InputError as error:
        raise InputError(
            f"with {option('input')}, {error}. Copy the program to a folder of its own, and check"
            f" it there; or have it read standard input, and leave out {option('input')}"
        ) from None


def _write(path: Path, data: bytes) -> None:
    """The program's last run may have removed the file or its folder, or left a link there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(data)


def contents_of(folder: Path) -> list[Path]:
    """Returns none if the folder can't be read."""
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def paths_to_copy(top: Path, entries: Iterable[Path]) -> list[Path]:
    """Lists these entries of `top`, and what is in them. It refuses as soon as that is too much."""
    paths, total, shares = list[Path](), 0, defaultdict[str, float](float)
    for path in _paths_under(entries, (top,)):
        paths.append(path)
        total += (size := path.stat().st_size if path.is_file() else 0)
        shares[path.relative_to(top).parts[0]] += size / MOST_BYTES + 1 / MOST_FILES
        if total > MOST_BYTES or len(paths) > MOST_FILES:
            largest = max(shares, key=shares.__getitem__)
            raise InputError(
                f"the program runs in a copy of {quoted(str(top), 300)}, which is too large, above"
                f" all {quoted(largest)}; expected at most {MOST_BYTES // 10**6} MB and"
                f" {MOST_FILES:,} files"
            )
    return paths


def _paths_under(entries: Iterable[Path], entered: tuple[Path, ...]) -> Iterator[Path]:
    """Yields the files and folders to copy, which are never those with answers.

    A link is followed, unless that would go in circles.
    """
    with suppress(OSError):
        for path in entries:
            if os.path.isfile(path):
                if not holds_answers(path):
                    yield path
            elif os.path.isdir(path) and not _is_left_out(path):
                real = path.resolve()
                if not any(each.is_relative_to(real) for each in entered):
                    yield path
                    yield from _paths_under(contents_of(path), (*entered, real))


def _linked_within(top: Path, path: Path) -> Path | None:
    """Returns the file that a link leads to, if that is copied too."""
    if path.is_symlink() and path.is_file() and (target := path.resolve()).is_relative_to(top):
        return None if any(map(_is_left_out, target.parents)) else target
    return None


def _is_left_out(folder: Path) -> bool:
    """Whether it is version control, a Python environment or a cache. These are often large."""
    is_cache = os.path.exists(folder / _CACHE_MARK)
    return folder.name in _HISTORIES or is_cache or _is_environment(folder)


def _is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
