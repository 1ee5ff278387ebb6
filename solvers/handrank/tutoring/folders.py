"""A stand-in for the user's folder, in which one file is ours. Their own is never touched."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from handrank.errors import InputError, quoted
from handrank.feedback import option

_MOST_BYTES_COPIED = 5_000_000


def checked_name(name: str) -> str:
    """Returns the name of the file that a program opens, as a path from the current folder."""
    if os.path.isabs(name) or "\0" in name or not name or os.path.isdir(name) or name[-1] in "/\\":
        raise InputError(
            f"{option('input')} is {quoted(name)}; expected the name that the program opens, from"
            " the current folder, such as input.txt or data/day7.txt"
        )
    return os.path.normpath(name)


def stand_in(scratch: Path, name: str, command: Sequence[str]) -> tuple[Path, list[str]]:
    """Builds the folder under `scratch`, without the file `name`. Returns it, and the command.

    Small files beside the program and beside that file are copied, so the program may find the
    file from its own path, and may write to them. All else is a link.
    """
    here = Path.cwd()
    climbs = max(Path(word).parts.count("..") for word in (name, *command))
    top = [here, *here.parents][min(climbs, len(here.parents))]
    if not (ours := Path(os.path.normpath(here / name))).is_relative_to(top):
        raise InputError(f"{option('input')} is {quoted(name)}; expected fewer '..'")
    files = {word: Path(os.path.normpath(here / word)) for word in command if os.path.isfile(word)}
    # An interpreter finds its libraries from its own path, so it stays where it is.
    files = {
        word: path
        for word, path in files.items()
        if path.is_relative_to(top)
        and not (word == command[0] and path.parent.name in ("bin", "Scripts"))
    }
    filled = {here, ours.parent, *(path.parent for path in files.values())}
    made = {each for path in filled for each in (path, *path.parents) if each.is_relative_to(top)}
    for folder in sorted(made):
        (new := scratch / folder.relative_to(top)).mkdir(exist_ok=True)
        _fill(new, folder, {*made, ours}, _MOST_BYTES_COPIED * (folder in filled))
    moved = {
        w: str(scratch / path.relative_to(top)) for w, path in files.items() if os.path.isabs(w)
    }
    return scratch / here.relative_to(top), [moved.get(word, word) for word in command]


def _fill(new: Path, folder: Path, left_out: set[Path], room: int) -> None:
    sizes: dict[Path, float] = {}
    with suppress(OSError):
        for path in folder.iterdir():
            sizes[path] = os.path.getsize(path) + 1 if os.path.isfile(path) else float("inf")
    # Some file systems ignore letter case.
    skipped = {str(path).casefold() for path in left_out}
    for path in sorted(sizes, key=sizes.__getitem__):
        if str(path).casefold() not in skipped:
            with suppress(OSError):
                if sizes[path] <= room:
                    room -= int(sizes[path])
                    shutil.copy2(path, new)
                else:
                    (new / path.name).symlink_to(path, path.is_dir())
