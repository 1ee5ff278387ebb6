"""This module turns the paths that a teacher gives into one *hand-in* for each student.

A path is a program, one student's folder or zip, or a whole class's export. Work that must be
unpacked or renamed is put in a temporary folder, so the teacher's own files never change.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from more_itertools import map_reduce

from handrank.errors import InputError, quoted
from handrank.feedback import note
from handrank.reading.zips import is_zip
from handrank.tutoring.classroom.exports import Author, ExportEntry, entry_of, own_file_names
from handrank.tutoring.classroom.unpacking import Unpacker, zips_under
from handrank.tutoring.running.copying import contents_of, paths_to_copy

_MOST_STRAYS_NAMED = 10


class Handin(NamedTuple):
    """One student's work."""

    name: str
    """The path that the teacher gave; or for a student in an export, that and the student."""
    author: Author
    path: Path
    """The absolute path of a program, or of a folder that has only this student's files."""
    problem: str | None = None
    """Why the work can't be run, such as a damaged zip."""


def handins_at(names: Sequence[str], scratch: Path) -> list[Handin]:
    """Returns the work at some paths, in their order. It needs the folder `scratch` to last."""
    collector = _Collector(scratch)
    # A shell may have expanded `export/*`, and then several of the paths are one student's.
    names_by_student = map_reduce(enumerate(names), _student_or_place, lambda pair: pair[1])
    handins: list[Handin] = []
    for own_names in names_by_student.values():
        paths = [Path(os.path.abspath(name)) for name in own_names]
        entries = list(filter(None, map(entry_of, paths)))
        if entries:
            handins.append(collector.student_in_export(own_names[0], entries))
        else:
            handins += collector.handins_at(own_names[0], paths[0])
    return handins


def _student_or_place(placed_name: tuple[int, str]) -> Author | int:
    """Returns a key that the entries of one student share, and that no other path has."""
    place, name = placed_name
    entry = entry_of(Path(os.path.abspath(name)))
    return entry.author if entry else place


class _Collector:
    """Gathers each student's files into a folder of their own, where that is needed."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._unpacker = Unpacker()

    def handins_at(self, name: str, path: Path) -> Iterator[Handin]:
        """Yields the one student's work at a path, or each student's if it is an export."""
        author = Author(path.name if path.is_dir() else path.stem)
        if not (path.is_dir() or is_zip(path.name)):
            yield Handin(name, author, path)
            return
        try:
            folder = path if path.is_dir() else self._unpacked(path)
            entries = _entries_of_export(name, folder)
            if not entries:
                yield Handin(name, author, self._without_zips(folder))
        except (InputError, OSError) as error:
            yield Handin(name, author, path, problem=str(error))
            return
        for student, own_entries in map_reduce(entries, lambda entry: entry.author).items():
            yield self.student_in_export(os.path.join(name, student.name), own_entries)

    def student_in_export(self, name: str, entries: Sequence[ExportEntry]) -> Handin:
        """Returns one student's entries as a folder, in which they have their own names back."""
        folder = self._new_folder()
        try:
            for entry, file_name in zip(entries, own_file_names(entries), strict=True):
                _copy(entry.path, folder / file_name)
            self._unpacker.unpack_all_in(folder)
        except (InputError, OSError) as error:
            return Handin(name, entries[0].author, folder, problem=str(error))
        return Handin(name, entries[0].author, folder)

    def _unpacked(self, zip_path: Path) -> Path:
        folder = self._new_folder()
        self._unpacker.unpack(zip_path, folder)
        return folder

    def _without_zips(self, folder: Path) -> Path:
        """Returns a student's folder; or if it has zips, a copy in which they are unpacked."""
        if not zips_under(folder):
            return folder
        copy = self._new_folder()
        _copy(folder, copy)
        self._unpacker.unpack_all_in(copy)
        return copy

    def _new_folder(self) -> Path:
        """Returns an empty folder, with nothing beside it that a compiler's search could find."""
        folder = Path(mkdtemp(dir=self._scratch), "work")
        folder.mkdir()
        return folder


def _entries_of_export(name: str, folder: Path) -> list[ExportEntry]:
    """Returns a folder's entries if it is an export, and names the rest of its files in a note.

    An export that was unpacked and packed again may lie in a folder, with nothing beside it.
    """
    paths = sorted(path for path in contents_of(folder) if not _is_clutter(path))
    entries = list(filter(None, map(entry_of, paths)))
    if not entries:
        is_wrapper = len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink()
        return _entries_of_export(name, paths[0]) if is_wrapper else []
    strays = [quoted(path.name, 100) for path in paths if not entry_of(path)]
    if strays:
        more = ", ..." if len(strays) > _MOST_STRAYS_NAMED else ""
        listed = ", ".join(strays[:_MOST_STRAYS_NAMED]) + more
        note(f"{name}: not graded, since no student is named in: {listed}")
    return entries


def _is_clutter(path: Path) -> bool:
    """Whether a file is hidden, or is the folder that the Finder adds to a zip."""
    return path.name.startswith(".") or path.name == "__MACOSX"


def _copy(source: Path, target: Path) -> None:
    """Copies a file, or what a program may need of a folder."""
    if not source.is_dir():
        shutil.copy(source, target)
        return
    for path in paths_to_copy(source, contents_of(source)):
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
