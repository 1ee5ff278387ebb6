"""Keeping what is slow to make between runs, in the folder that `HANDRANK_CACHE` names.

Nothing relies on it: a file that is missing, damaged or can't be written costs only time.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

_CHECKSUM_BYTES = 4


def kept(name: str, key: str, make: Callable[[], bytes]) -> bytes | memoryview:
    """Returns what `make` returns, from the cache if it is there.

    `key` must say all that the result depends on, apart from handrank's own source.
    """
    label = f"{name} {_source_stamp()} {key}\n".encode()
    try:
        # The file's name leaves out the source, so that an upgrade replaces what it outdates.
        path = _folder() / f"{name}-{crc32(os.fsencode(key + __file__)):08x}"
    except RuntimeError:  # There is no home folder.
        return make()
    with suppress(OSError):
        stored = _read_if_ours(path)
        checksum, content = stored[:_CHECKSUM_BYTES], memoryview(stored)[_CHECKSUM_BYTES:]
        if content[: len(label)] == label and checksum == _checksum(content):
            return content[len(label) :]
    whole = label + (made := make())
    with suppress(OSError):
        _write(path, _checksum(whole) + whole)
    return made


@cache
def _source_stamp() -> str:
    """It changes with any of the source's files. Reading them all would take too long."""
    statuses = map(os.stat, source_files())
    stamps = [(it.st_size, it.st_mtime_ns, it.st_ctime_ns) for it in statuses]
    return format(crc32(str(stamps).encode()), "08x")


def source_files() -> list[str]:
    found = []
    for folder, inner, names in os.walk(os.path.dirname(__file__)):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        found += [f"{folder}{os.sep}{name}" for name in sorted(names) if name.endswith(".py")]
    return found


def _folder() -> Path:
    if named := os.environ.get("HANDRANK_CACHE"):
        return Path(named).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("handrank", appauthor=False).expanduser()


def _checksum(content: bytes | memoryview) -> bytes:
    return crc32(content).to_bytes(_CHECKSUM_BYTES)


def _read_if_ours(path: Path) -> bytes:
    """It may hold machine code, so a file that another user could have written is not read."""
    status = path.stat()
    is_ours = os.name != "posix" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return path.read_bytes() if is_ours and path.is_file() else b""


def _write(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, even if several processes write it at once."""
    from tempfile import mkstemp

    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, partial = mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
