"""Writing files into a folder: never over another, and never outside it."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from handrank.errors import InputError, quoted
from handrank.tutoring.running.stopping import Stops

_LONGEST_STEM = 200


def file_names(names: Iterable[str]) -> list[str]:
    """Returns a different `.txt` name for each, which any system and any spreadsheet will take."""
    taken: dict[str, str] = {}
    for name in names:
        # A name that starts with a sign would be hidden, or taken for an option or a formula.
        stem = sanitize_filename(re.sub(r"^[-.=+@~]", "_", name), "_", max_len=_LONGEST_STEM) or "_"
        tries = (f"{stem}.txt" if n == 1 else f"{stem} ({n}).txt" for n in count(1))
        new = next(each for each in tries if each.casefold() not in taken)
        taken[new.casefold()] = new
    return list(taken.values())


class NewFiles:
    """It refuses at once if any of the files exists, so that no work is done in vain."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        self._folder, self._paths = folder, [folder / name for name in names]
        nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
        if not (os.path.isdir(nearest) and os.access(nearest, os.W_OK)):
            raise InputError(f"{quoted(str(nearest), 300)} is no folder that can be written in")
        if existing := next(filter(os.path.lexists, self._paths), None):
            raise InputError(
                f"{quoted(str(existing), 300)} exists, and is never written over; expected a new"
                " or empty folder"
            )

    def write(self, texts: Iterable[str]) -> None:
        """Writes all of the files; or, if the disk fills up or a signal comes, leaves none."""
        stops = Stops()
        path = self._folder
        try:
            with stops.handled(), stops.delayed(), ExitStack() as undo:
                self._folder.mkdir(parents=True, exist_ok=True)
                for path, text in zip(self._paths, texts, strict=True):
                    with path.open("x", encoding="utf-8", errors="replace", newline="") as file:
                        undo.callback(path.unlink, missing_ok=True)
                        file.write(text)
                    stops.raise_if_received()
                undo.pop_all()
        except OSError as error:
            raise InputError(
                f"can't write {quoted(str(path), 300)}: {error.strerror}; none of the files is kept"
            ) from None
