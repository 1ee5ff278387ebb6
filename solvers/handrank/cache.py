"""Keeping what is slow to make between runs, in the folder that `HANDRANK_CACHE` names.

Nothing relies on it: a file that is missing, damaged or can't be written costs only time.

Each file is labelled with a stamp of handrank's source files. A program that is running during an
upgrade may have loaded other code than the stamp stands for, and then it does without the cache.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

_CHECKSUM_BYTES = 4
_unchanged_modules: set[str] = set()
"""The modules that are known to have been loaded from the files that the stamp stands for."""


def kept(name: str, key: str, make: Callable[[], bytes]) -> bytes | memoryview:
    """Returns what `make` returns, from the cache if it is there.

    `key` must say all that the result depends on, apart from handrank's own source.
    """
    if not is_source_as_loaded():
        return make()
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
    if is_source_as_loaded():  # `make` may have imported more of it.
        with suppress(OSError):
            _write(path, _checksum(whole) + whole)
    return made


def is_source_as_loaded() -> bool:
    """Whether all the code of ours that this process has loaded is that of `_source_stamp`."""
    loaded = _loaded_modules()
    versions = _source_versions()
    if not versions:
        return False
    for name in loaded - _unchanged_modules:
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if _version_of(file) != versions.get(file, ()):
            return False
    _unchanged_modules.update(loaded)
    return True


@cache
def _source_stamp() -> str:
    """It changes with any of the source's files. Reading them all would take too long."""
    return format(crc32(str(list(_source_versions().values())).encode()), "08x")


@cache
def _source_versions() -> dict[str, tuple[int, ...]]:
    """Returns each source file's version, or nothing if any has changed since our import."""
    loaded = _loaded_modules()
    versions = {file: _version_of(file) for file in source_files()}
    package = sys.modules["handrank"]
    # A folder that is moved into place keeps its files' times, but it has another `__init__.py`.
    if versions.get(str(package.__file__)) != _version_in(package._STATUS_AT_IMPORT):
        return {}
    since_import = range(package._IMPORTED_AT_NS, time.time_ns() + 1)
    if any(changed_at in since_import for times in versions.values() for changed_at in times[1:]):
        return {}
    _unchanged_modules.update(loaded)
    return versions


def _loaded_modules() -> set[str]:
    return {name for name in list(sys.modules) if name.startswith("handrank.")}


def _version_of(file: str) -> tuple[int, ...]:
    """Returns a file's size and times, or nothing if it is gone."""
    try:
        return _version_in(os.stat(file))
    except OSError:
        return ()


def _version_in(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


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
