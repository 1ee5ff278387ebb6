"""Opens zip files, and says which of their members are safe to unpack.

A small zip can unpack to terabytes. `zipfile` never gives more of a member than the size that the
zip states for it, so those sizes can be checked before anything is unpacked.
"""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
"""What `zipfile` may raise for a damaged zip."""

_ENCRYPTED = 0x1
"""A bit of a member's flags."""


def is_zip(name: str) -> bool:
    """Whether a file is meant as a zip. Its contents can't tell, since an `.xlsx` is a zip too."""
    return name.lower().endswith(".zip")


def files_in(archive: ZipFile) -> list[ZipInfo]:
    """Returns the members that are files, in order of name, without the Finder's own."""
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
    ]
    return sorted(members, key=lambda member: member.filename)


def why_unreadable(member: ZipInfo) -> str | None:
    """Returns why a member can't be unpacked, or None if it can."""
    if member.flag_bits & _ENCRYPTED:
        return "it needs a password"
    # With the other methods, `zipfile` unpacks any amount into memory before it checks the size.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "it is compressed in an unusual way; expected the usual one, Deflate"
    return None
