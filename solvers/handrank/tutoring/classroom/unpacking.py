"""This module unpacks the zip files of a class: never outside their folders, nor past a size."""

import os
import shutil
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from pathvalidate import sanitize_filename

from handrank.errors import InputError, quoted
from handrank.reading.zips import ZIP_ERRORS, files_in, is_zip, why_unreadable
from handrank.tutoring.running.copying import MAX_COPY_BYTES, MAX_COPY_FILES, paths_to_copy

_MAX_BYTES_OF_CLASS = 2_000_000_000
_MAX_FILES_OF_CLASS = 200_000
_MAX_DEPTH = 3
"""How deep a student's zips may lie inside each other. A zip can be made to hold itself."""
_EXECUTABLE = 0o100 << 16
"""The bit of a member's attributes that lets its owner run it, if it was packed on Unix."""


class Unpacker:
    """Unpacks one class's zips, within a limit for each and a limit for them all."""

    def __init__(self) -> None:
        self._bytes_left = _MAX_BYTES_OF_CLASS
        self._files_left = _MAX_FILES_OF_CLASS

    def unpack(self, zip_path: Path, folder: Path) -> None:
        """Writes a zip's files under `folder`, or raises `InputError`."""
        try:
            with ZipFile(zip_path) as archive:
                members = files_in(archive)
                self._reserve_room(members)
                for member in members:
                    _unpack_member(archive, member, folder)
        except InputError as error:
            raise InputError(f"{quoted(zip_path.name, 300)}: {error}") from None
        except ZIP_ERRORS as error:
            raise InputError(
                f"{quoted(zip_path.name, 300)} can't be unpacked ({error}); expected a whole zip"
            ) from None

    def unpack_all_in(self, folder: Path) -> None:
        """Replaces each zip under a temporary folder by its files, and any zips among those too."""
        for _ in range(_MAX_DEPTH):
            for zip_path in zips_under(folder):
                # The zip is moved aside first, since it may have a member of its own name.
                with TemporaryDirectory(dir=zip_path.parent) as aside:
                    self.unpack(zip_path.rename(Path(aside, zip_path.name)), zip_path.parent)

    def _reserve_room(self, members: list[ZipInfo]) -> None:
        """Refuses a zip that is too large, by the sizes that it states."""
        size = sum(member.file_size for member in members)
        if size > MAX_COPY_BYTES or len(members) > MAX_COPY_FILES:
            raise InputError(
                f"it unpacks to {size // 10**6:,} MB in {len(members):,} files; expected at most"
                f" {MAX_COPY_BYTES // 10**6} MB and {MAX_COPY_FILES:,} files"
            )
        if size > self._bytes_left or len(members) > self._files_left:
            raise InputError(
                f"the class's zips are too large together; expected at most"
                f" {_MAX_BYTES_OF_CLASS // 10**9} GB and {_MAX_FILES_OF_CLASS:,} files"
            )
        self._bytes_left -= size
        self._files_left -= len(members)


def zips_under(folder: Path) -> list[Path]:
    paths = paths_to_copy(folder, folder.iterdir())
    return sorted(path for path in paths if is_zip(path.name) and path.is_file())


def _unpack_member(archive: ZipFile, member: ZipInfo, folder: Path) -> None:
    """Writes one file, unless its name leads out of `folder`, or a file has that name already."""
    # Some of Windows' tools separate folders by backslashes.
    name = member.filename.replace("\\", "/")
    steps = PurePosixPath(name).parts
    if not steps or ".." in steps or name.startswith("/") or name.endswith("/"):
        return
    reason = why_unreadable(member)
    if reason:
        raise InputError(reason)
    path = folder.joinpath(*(sanitize_filename(step, "_", platform="auto") for step in steps))
    if os.path.lexists(path):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as packed, path.open("xb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
    if member.external_attr & _EXECUTABLE:
        path.chmod(0o700)
