"""Where a program runs, and where it finds its input.

A program that opens its input by name runs in a *stand-in*: a copy of the user's folder, in which
that one file is ours. Nothing there leads back, so what the program writes changes only the copy.
"""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR

from handrank.errors import InputError, quoted
from handrank.feedback import option

MOST_BYTES, MOST_FILES = 500_000_000, 50_000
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

    def __init__(self, scratch: Path, command: Sequence[str]) -> None:
        self.command, self.input = list(command), scratch / "input.txt"
        self.folder: Path | None = None

    def write_input(self, text: str) -> None:
        """The program's last run may have removed the file or its folder, or left a link there."""
        self.input.parent.mkdir(parents=True, exist_ok=True)
        self.input.unlink(missing_ok=True)
        self.input.write_text(text, encoding="utf-8")


class StandIn(Workplace):
    """For a program that opens the file `name`. Each `..` in that or in the command adds the
    folder above to the copy."""

    folder: Path

    def __init__(self, scratch: Path, command: Sequence[str], name: str) -> None:
        here = Path.cwd()
        climbs = max(Path(word).parts.count("..") for word in (name, *command))
        self._top = top = [here, *here.parents][min(climbs, len(here.parents))]
        if Path(name).parts.count("..") > len(here.parents):
            raise InputError(f"{option('input')} is {quoted(name)}; expected fewer '..'")
        self._copy = scratch / "stand-in" / (top.name or "top")
        self.folder = self._copied(here)
        self.input = self._copied(Path(os.path.normpath(here / name)))
        self._paths = _within_limits(top)
        self.command = list(map(self._moved, command))
        self._fresh: _Stamps | None = None

    def write_input(self, text: str) -> None:
        """It first undoes the last run's changes, except in caches, which save building again."""
        found = self._stamps()
        if found != self._fresh or not self.folder.exists():
            for path, stamp in reversed(found.items()):
                if (path, stamp) not in (self._fresh or {}).items():
                    remove = shutil.rmtree if stamp is None else os.unlink
                    remove(path)
            self._copy_what_is_missing()
            self._fresh = self._stamps()
        super().write_input(text)

    def _stamps(self) -> _Stamps:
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
        found.pop(str(self.input), None)
        return found

    def _copy_what_is_missing(self) -> None:
        self.input.parent.mkdir(parents=True, exist_ok=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._paths:
            if not os.path.lexists(self._copied(path)):
                with suppress(PermissionError, FileNotFoundError):  # Nor could the program read it.
                    self._make_copy(path)

    def _copied(self, path: Path) -> Path:
        return self._copy / path.relative_to(self._top)

    def _make_copy(self, path: Path) -> None:
        (new := self._copied(path)).parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            new.mkdir(exist_ok=True)
            return
        if target := _linked_within(self._top, path):
            with suppress(OSError):  # Windows allows few users to make a link.
                new.symlink_to(os.path.relpath(self._copied(target), new.parent))
        if not new.is_symlink():
            shutil.copy2(path, new)

    def _moved(self, word: str) -> str:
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
        return str(self._copied(path)) if os.path.isabs(word) else word


def _within_limits(top: Path) -> list[Path]:
    """Lists what to copy, and refuses as soon as that is too much."""
    paths, total, shares = list[Path](), 0, defaultdict[str, float](float)
    for path in _paths_under(top, (top,)):
        paths.append(path)
        total += (size := path.stat().st_size if path.is_file() else 0)
        shares[path.relative_to(top).parts[0]] += size / MOST_BYTES + 1 / MOST_FILES
        if total > MOST_BYTES or len(paths) > MOST_FILES:
            largest = max(shares, key=shares.__getitem__)
            raise InputError(
                f"{option('input')} runs the program in a copy of {quoted(str(top), 300)}, which"
                f" is too large, above all {quoted(largest)}; expected at most"
                f" {MOST_BYTES // 10**6} MB and {MOST_FILES:,} files. Copy the program to a folder"
                " of its own, and check it there; or have it read standard input, and leave out"
                f" {option('input')}"
            )
    return paths


def _paths_under(folder: Path, entered: tuple[Path, ...]) -> Iterator[Path]:
    """Yields the files and folders to copy. A link is followed, unless that would go in circles."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if os.path.isfile(path):
                yield path
            elif os.path.isdir(path) and not _is_left_out(path):
                real = path.resolve()
                if not any(each.is_relative_to(real) for each in entered):
                    yield path
                    yield from _paths_under(path, (*entered, real))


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
