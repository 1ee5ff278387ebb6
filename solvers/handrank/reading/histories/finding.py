"""Finds the files that `solve review` is given, in folders and in zips, and decodes each in turn.

A zip is not unpacked on disk. It counts as a folder, so a member is called `week.zip/monday.txt`,
and may be given by that name.
"""

import os
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from pathlib import PurePath
from typing import NamedTuple, cast
from zipfile import ZipFile, ZipInfo

from handrank.errors import InputError
from handrank.reading.source import decoded, name_of_file, opened
from handrank.reading.zips import ZIP_ERRORS, files_in, is_zip, why_unreadable

MAX_MEMBER_BYTES = 10**9
MAX_ZIP_BYTES = 2 * 10**9
"""The most that a zip's members may unpack to, leaving out those that are too large themselves."""


class HistoryFile(NamedTuple):
    """A file, or a member of a zip."""

    name: str
    size: int
    """The size in bytes, or 0 for a pipe."""
    pieces: Iterator[str]
    """The text. It can be read only until the next file is taken."""


class _FoundPath(NamedTuple):
    path: str
    members: list[ZipInfo] | None = None
    """For a zip, the members to read."""

    @property
    def size(self) -> int:
        if self.members is not None:
            return sum(member.file_size for member in self.members)
        return os.path.getsize(self.path) if os.path.isfile(self.path) else 0


class HistoryFiles:
    """The files at some paths, where `-` is a pipe."""

    def __init__(self, paths: Sequence[str], skipped: dict[str, str]) -> None:
        """Whatever can't be read is added to `skipped`, with the reason by its name."""
        self._skipped = skipped
        self._found = [found for path in paths for found in self._found_at(path)]
        self.total_size = sum(found.size for found in self._found)

    def __iter__(self) -> Iterator[HistoryFile]:
        for found in self._found:
            if found.members is None:
                with opened(found.path, expected="a hand history") as stream:
                    yield HistoryFile(name_of_file(found.path), found.size, decoded(stream))
            elif found.members:
                with ZipFile(found.path) as archive:
                    for member in found.members:
                        name = f"{found.path}/{member.filename}"
                        pieces = self._text_of(archive, member, name)
                        yield HistoryFile(name, member.file_size, pieces)

    def _text_of(self, archive: ZipFile, member: ZipInfo, name: str) -> Iterator[str]:
        try:
            with archive.open(member) as stream:
                yield from decoded(cast(BufferedIOBase, stream))
        except ZIP_ERRORS:
            self._skipped[name] = "it is damaged in the zip, so some or all of it is left out"

    def _found_at(self, path: str) -> list[_FoundPath]:
        if os.path.isdir(path):
            return [self._found_file(file) for file in sorted(self._files_under(path))]
        if path == "-" or os.path.exists(path):
            return [self._found_file(path)]
        for parent in PurePath(path).parents:
            if is_zip(parent.name) and os.path.isfile(parent):
                inner_path = PurePath(path).relative_to(parent)
                members = [
                    member
                    for member in self._members_to_read(str(parent))
                    if PurePath(member.filename).is_relative_to(inner_path)
                ]
                if members:
                    return [_FoundPath(str(parent), members)]
        raise InputError(f"{path}: there is no such file or folder")

    def _found_file(self, path: str) -> _FoundPath:
        return _FoundPath(path, self._members_to_read(path) if is_zip(path) else None)

    def _members_to_read(self, path: str) -> list[ZipInfo]:
        try:
            with ZipFile(path) as archive:
                every_member = files_in(archive)
        except ZIP_ERRORS:
            self._skipped[path] = "it is no zip file, or is damaged"
            return []
        if not every_member:
            self._skipped[path] = "it is empty"
        members = []
        for member in every_member:
            if reason := _reason_to_skip(member):
                self._skipped[f"{path}/{member.filename}"] = reason
            else:
                members.append(member)
        size = sum(member.file_size for member in members)
        if size > MAX_ZIP_BYTES:
            self._skipped[path] = _too_large(size, MAX_ZIP_BYTES)
            return []
        return members

    def _files_under(self, top: str) -> Iterator[str]:
        """Yields the files under a folder. It follows links, but enters no folder twice."""

        def skip_folder(error: OSError) -> None:
            self._skipped[error.filename] = f"this folder can't be read: {error.strerror}"

        first_path_by_target: dict[str, str] = {}
        for folder, subfolders, names in os.walk(top, onerror=skip_folder, followlinks=True):
            first_path = first_path_by_target.setdefault(os.path.realpath(folder), folder)
            if first_path != folder:
                self._skipped[folder] = f"it is the same folder as {first_path}"
                subfolders.clear()
                continue
            subfolders.sort()
            for name in sorted(names):
                path = os.path.join(folder, name)
                if not os.path.isfile(path):
                    self._skipped[path] = "it is a broken link, or no ordinary file"
                elif not os.access(path, os.R_OK):
                    self._skipped[path] = "there is no permission to read it"
                else:
                    yield path


def _reason_to_skip(member: ZipInfo) -> str | None:
    if member.file_size > MAX_MEMBER_BYTES:
        return _too_large(member.file_size, MAX_MEMBER_BYTES)
    if is_zip(member.filename):
        return "it is a zip within a zip; expected the outer one to be unpacked first"
    return why_unreadable(member)


def _too_large(size: int, limit: int) -> str:
    return f"it unpacks to {size / 10**9:,.1f} GB; expected at most {limit / 10**9:g} GB"
