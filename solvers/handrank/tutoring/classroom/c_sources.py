"""Which files to compile with a C or C++ program."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.classroom.source_files import (
    code_in,
    files_in,
    not_named_for_others,
    owner_of,
    text_of,
)

CPP_SUFFIXES = ".cpp", ".cc", ".cxx", ".c++"
_INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"'
_MAIN = r"\bmain\s*\([^;{}]*\{"
_USUAL_FOLDERS = ".", "include", "inc", "src", "lib"


class CSources(NamedTuple):
    compiled: list[Path]
    included: list[Path]


class CProject:
    def __init__(self, program: Path, programs: Collection[Path]) -> None:
        """`program` is the file with `main`, and `programs` are all the class's files."""
        self._program = program
        self._programs = programs
        self._suffixes = [".c", *CPP_SUFFIXES] if program.suffix.lower() != ".c" else [".c"]
        top = program.parent.parent if program.parent.name == "src" else program.parent
        usual = [program.parent, *(top / name for name in _USUAL_FOLDERS)]
        self.folders = [folder for folder in dict.fromkeys(usual) if os.path.isdir(folder)]
        """Where headers and their sources are looked for."""

    def attempts(self) -> Iterator[CSources]:
        """Yields the files that are surely the program's; then more, for when those don't link.

        A file with a `main` of its own is never among them, nor is another program's helper.
        """
        program = self._program
        sure = self._with_helpers([program])
        yield sure
        headers = set(sure.included)
        folders = [*self.folders, *(header.parent for header in sure.included)]
        sources = [file for file in files_in(folders, self._suffixes) if file != program]
        mains = list(filter(_has_main, sources))
        taken = {*mains, *sure.compiled, *sure.included}
        for main in mains:
            taken.update(*self._with_helpers([main]))
        free = not_named_for_others((file for file in sources if file not in taken), program, mains)
        namesakes = [file for file in free if owner_of(file) == owner_of(program)]
        sharing = [file for file in free if headers.intersection(self._includes(file))]
        rest = [file for file in free if not mains and file not in self._programs]
        tried: list[list[Path]] = [[]]
        for more in namesakes, sharing, rest:
            if more not in tried:
                tried.append(more)
                yield self._with_helpers([program, *more])

    def _with_helpers(self, sources: Sequence[Path]) -> CSources:
        """Returns the sources to compile, and the headers that they include.

        It follows each `#include "hand.h"`, and adds any `hand.c` that goes with the header.
        """
        files = list(sources)
        included = []
        for file in files:
            for header in self._includes(file):
                included.append(header)
                for new in header, self._source_for(header):
                    if new and new not in files:
                        files.append(new)
        compiled = [file for file in files if file not in included]
        return CSources(compiled, included)

    def _source_for(self, header: Path) -> Path | None:
        for source in files_in([header.parent, *self.folders], self._suffixes):
            if source.stem.casefold() == header.stem.casefold() and not _has_main(source):
                return source
        return None

    def _includes(self, file: Path) -> Iterator[Path]:
        for name in re.findall(_INCLUDE, text_of(file)):
            paths = (folder / name for folder in (file.parent, *self.folders))
            if not os.path.isabs(name) and (found := next(filter(os.path.isfile, paths), None)):
                yield Path(os.path.normpath(found))


def _has_main(source: Path) -> bool:
    return bool(re.search(_MAIN, code_in(text_of(source))))
