"""This module writes new files into a folder: never over another file, and never outside it."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from pathvalidate import sanitize_filename

from handrank.errors import InputError, quoted
from handrank.tutoring.running.stopping import StopSignals

_MAX_STEM_LENGTH = 200
_RISKY_FIRST_CHARACTER = r"^[-.=+@~]"
"""Matches a first character that would hide a file, or make its name an option or a formula."""


def safe_file_names(names: Iterable[str]) -> list[str]:
    """Returns a different `.txt` name for each name, which any system and spreadsheet will take.

    A repeated name gets a number. Some systems ignore case, so `ann` counts as a repeat of `Ann`.

    >>> safe_file_names(["Ann Lee", "ann lee", "a/b", "-rf"])
    ['Ann Lee.txt', 'ann lee (2).txt', 'a_b.txt', '_rf.txt']
    """
    file_names = []
    taken = set()
    for name in names:
        harmless_name = re.sub(_RISKY_FIRST_CHARACTER, "_", name)
        stem = (
            sanitize_filename(harmless_name, replacement_text="_", max_len=_MAX_STEM_LENGTH) or "_"
        )
        file_name = f"{stem}.txt"
        number = 1
        while file_name.casefold() in taken:
            number += 1
            file_name = f"{stem} ({number}).txt"
        taken.add(file_name.casefold())
        file_names.append(file_name)
    return file_names


class NewFiles:
    """Some files that are to be written into one folder, either all or none."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        """Refuses at once if the files couldn't be written, so that no work is done in vain."""
        self._folder = folder
        self._paths = [folder / name for name in names]
        # The folder may not exist yet. Then the nearest folder above it must be writable.
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not (os.path.isdir(nearest) and os.access(nearest, os.W_OK)):
            raise InputError(f"{quoted(str(nearest), 300)} is no folder that can be written in")
        for path in self._paths:
            if os.path.lexists(path):
                raise InputError(
                    f"{quoted(str(path), 300)} exists, and is never written over; expected a new"
                    " name, or a new or empty folder"
                )

    def write(self, texts: Iterable[str]) -> None:
        """Writes a text into each file; or, if the disk fills up or a signal comes, leaves none."""
        signals = StopSignals()
        path = self._folder  # What is being written, for the message if that fails.
        try:
            with signals.handled(), signals.delayed(), ExitStack() as undo:
                self._folder.mkdir(parents=True, exist_ok=True)
                for path, text in zip(self._paths, texts, strict=True):
                    # The mode "x" refuses a file that has appeared since we looked.
                    with path.open("x", encoding="utf-8", errors="replace", newline="") as file:
                        undo.callback(path.unlink, missing_ok=True)
                        file.write(text)
                    signals.raise_if_received()
                undo.pop_all()  # Every file is complete, so none is removed.
        except OSError as error:
            raise InputError(
                f"can't write {quoted(str(path), 300)}: {error.strerror}; none of the files is kept"
            ) from None
