"""This module chooses the files to compile with a C or C++ program.

We are given only the file that has `main`, and its folder may hold classmates' files too. So the
first attempt takes only what is surely the program's: for each header `hand.h` that it includes,
the source `hand.c`. If that doesn't link, later attempts guess at further *helpers*, which are
sources with no `main`.

Say that `ann.c` includes `course.h`, and lies beside `ann_hand.c`, `bo.c` and `bo_hand.c`. The
first attempt is `ann.c` alone, and the second adds `ann_hand.c`. No attempt has `bo_hand.c`.
"""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from more_itertools import first_true, unique_everseen

from handrank.tutoring.classroom.source_files import (
    files_with_suffixes,
    not_named_for_others,
    owner_of,
    source_text,
    without_comments_and_strings,
)

CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
_LOCAL_INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"'
"""Captures `hand.h` in `#include "hand.h"`. A header in angle brackets is the system's."""
_DEFINITION_OF_MAIN = r"\bmain\s*\([^;{}]*\{"
"""Matches `main(void) {`, but not a call or a declaration, which ends in a semicolon."""
_USUAL_FOLDERS = (".", "include", "inc", "src", "lib")


class CSources(NamedTuple):
    """The files of one attempt to build a program."""

    compiled: list[Path]
    """The files to give to the compiler."""
    included: list[Path]
    """The files that the compiler will read through `#include`."""


class CProject:
    """A C or C++ program, with the folders in which its other files may lie."""

    def __init__(self, program: Path, programs: Collection[Path]) -> None:
        """Takes the `program` that has `main`, and the whole class's `programs`."""
        self._program = program
        self._programs = programs
        is_plain_c = program.suffix.lower() == ".c"
        self._suffixes = [".c"] if is_plain_c else [".c", *CPP_SUFFIXES]
        # For `day7/src/main.c`, a folder such as `include` lies beside `src`.
        root = program.parent.parent if program.parent.name == "src" else program.parent
        usual = [program.parent, *(root / name for name in _USUAL_FOLDERS)]
        self.folders = [folder for folder in dict.fromkeys(usual) if os.path.isdir(folder)]
        """The folders in which headers and their sources are looked for."""

    def attempts(self) -> Iterator[CSources]:
        """Yields the files for each attempt: first the sure ones, and then those with each guess.

        A later attempt is for when the one before fails to link.
        """
        sure = self._follow_includes([self._program])
        yield sure
        for helpers in unique_everseen(self._guesses_at_helpers(sure), key=tuple):
            if helpers:
                yield self._follow_includes([self._program, *helpers])

    def _guesses_at_helpers(self, sure: CSources) -> list[list[Path]]:
        """Returns lists of sources that may be missing from the `sure` files, the likeliest first.

        The guesses are: the sources named for the same student; those that include one of the
        program's headers; and all of them. A file with a `main` of its own is never among them,
        nor is another program's helper.
        """
        program = self._program
        folders = [*self.folders, *(header.parent for header in sure.included)]
        sources = [file for file in files_with_suffixes(folders, self._suffixes) if file != program]
        other_mains = [file for file in sources if has_main(file)]
        taken = {*other_mains, *sure.compiled, *sure.included}
        for other_main in other_mains:
            other_sources = self._follow_includes([other_main])
            taken.update(other_sources.compiled, other_sources.included)
        untaken = [file for file in sources if file not in taken]
        free = not_named_for_others(untaken, program, other_mains)

        headers = set(sure.included)
        named_for_student = [file for file in free if owner_of(file) == owner_of(program)]
        sharing_header = [file for file in free if headers.intersection(self._headers_of(file))]
        guesses = [named_for_student, sharing_header]
        if not other_mains:  # With no other program here, all the sources are probably this one's.
            guesses.append([file for file in free if file not in self._programs])
        return guesses

    def _follow_includes(self, sources: Sequence[Path]) -> CSources:
        """Returns the sources with all that they include, and the `hand.c` for each `hand.h`."""
        files = list(sources)
        included = []
        for file in files:  # The list grows, so the files that are added get their turn too.
            for header in self._headers_of(file):
                included.append(header)
                for reached in header, self._source_for(header):
                    if reached and reached not in files:
                        files.append(reached)
        # A source that is itself included must not be compiled a second time.
        compiled = [file for file in files if file not in included]
        return CSources(compiled, included)

    def _headers_of(self, file: Path) -> Iterator[Path]:
        """Yields the files that a file includes directly, as far as they are found."""
        for name in re.findall(_LOCAL_INCLUDE, source_text(file)):
            if os.path.isabs(name):
                continue  # The compiler finds it where it is, so it needn't be copied.
            possible_paths = (folder / name for folder in (file.parent, *self.folders))
            header = first_true(possible_paths, pred=os.path.isfile)
            if header:
                yield Path(os.path.normpath(header))

    def _source_for(self, header: Path) -> Path | None:
        """Returns the helper that has a header's name, such as `hand.c` for `hand.h`, if any."""
        for source in files_with_suffixes([header.parent, *self.folders], self._suffixes):
            if source.stem.casefold() == header.stem.casefold() and not has_main(source):
                return source
        return None


def has_main(source: Path) -> bool:
    """Whether a source defines `main`, and so is a program and not a helper."""
    code = without_comments_and_strings(source_text(source))
    return bool(re.search(_DEFINITION_OF_MAIN, code))
