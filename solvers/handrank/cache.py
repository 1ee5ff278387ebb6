"""Keeping what is slow to make between runs, in the folder that `HANDRANK_CACHE` names.

Nothing relies on the cache: a file that is missing, damaged or can't be written costs only time.

A file holds a checksum, a *label* and the content. The label has a *stamp*: a checksum of the sizes
and times of handrank's source files. So an upgrade outdates every file in the cache.

A program that is running during an upgrade may have loaded code from other files than those that
were stamped. `is_source_as_loaded` detects that, and the program then does without the cache.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

_CHECKSUM_BYTES = 4
_WRITABLE_BY_OTHERS = 0o022
"""The permission bits that let a file's group, or anyone, write it."""

_checked_modules: set[str] = set()
"""The modules that are known to have been loaded from the files that the stamp stands for."""


def cached_bytes(name: str, key: str, make: Callable[[], bytes]) -> bytes | memoryview:
    """Returns what `make` returns: from the cache if it is there, and otherwise after storing it.

    `name` starts the file's name. `key` must say all that the result depends on, apart from
    handrank's own source.
    """
    if not is_source_as_loaded():
        return make()
    try:
        # The name leaves out the stamp, so that after an upgrade a new file replaces the old one.
        # It depends on this module's path, so that two installations keep separate files.
        path = _cache_folder() / f"{name}-{crc32(os.fsencode(key + __file__)):08x}"
    except RuntimeError:  # There is no home folder.
        return make()
    label = f"{name} {_source_stamp()} {key}\n".encode()
    stored = _load(path, label)
    if stored is not None:
        return stored
    content = make()
    if is_source_as_loaded():  # `make` may have imported more of the source.
        with suppress(OSError):
            _store(path, label, content)
    return content


def _cache_folder() -> Path:
    """Returns the folder that `HANDRANK_CACHE` names, or else the usual one for this system."""
    chosen = os.environ.get("HANDRANK_CACHE")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("handrank", appauthor=False).expanduser()


def _load(path: Path, label: bytes) -> memoryview | None:
    """Returns a cache file's content; or None if it is unsafe, damaged, or has another label."""
    try:
        if not _is_safe_to_read(path):
            return None
        stored = path.read_bytes()
    except OSError:
        return None
    checksum = stored[:_CHECKSUM_BYTES]
    labelled = memoryview(stored)[_CHECKSUM_BYTES:]  # A view saves copying megabytes.
    if labelled[: len(label)] != label or checksum != _checksum(labelled):
        return None
    return labelled[len(label) :]


def _is_safe_to_read(path: Path) -> bool:
    """Whether this is a plain file that no other user could have written.

    That matters because a cached file may hold machine code, which is then run.
    """
    if os.name == "posix":
        status = path.stat()
        if status.st_uid != os.getuid() or status.st_mode & _WRITABLE_BY_OTHERS:
            return False
    return path.is_file()


def _store(path: Path, label: bytes, content: bytes) -> None:
    """Writes a file so that it appears whole or not at all, even if several processes race."""
    from tempfile import mkstemp

    labelled = label + content
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, unfinished = mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            file.write(_checksum(labelled) + labelled)
        os.replace(unfinished, path)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(_CHECKSUM_BYTES)


# Which version of handrank is running.


class _FileVersion(NamedTuple):
    """A file's size and times, which tell its versions apart more quickly than its content does."""

    size: int
    modified_ns: int
    status_changed_ns: int
    """An installer may give a new file an old time of modification, but it can't set this."""

    @classmethod
    def from_status(cls, status: os.stat_result) -> "_FileVersion":
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def is_source_as_loaded() -> bool:
    """Whether handrank's loaded modules all came from the versions of its files in the stamp.

    It is false if the source has been upgraded or edited under a running program.
    """
    loaded = _loaded_modules()
    versions = _source_versions()
    if not versions:  # The source changed between handrank's import and the taking of the stamp.
        return False
    # A module that was imported after the stamp was taken may be from a newer file.
    for name in loaded - _checked_modules:
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if _version_of(file) != versions.get(file):
            return False
    _checked_modules.update(loaded)
    return True


@cache
def _source_stamp() -> str:
    """Returns a short text that changes whenever any of handrank's source files does."""
    versions = [tuple(version or ()) for version in _source_versions().values()]
    return format(crc32(str(versions).encode()), "08x")


@cache
def _source_versions() -> dict[str, _FileVersion | None]:
    """Returns each source file's version, as it is when this is first called.

    Returns {} if any file has changed since handrank was imported, since the modules that are
    already loaded may then be older. Otherwise those modules are recorded in `_checked_modules`.
    """
    loaded = _loaded_modules()
    versions = {file: _version_of(file) for file in source_files()}
    package = sys.modules["handrank"]
    # An upgrade may move a whole new folder into place, whose files keep their older times. That
    # shows only in `__init__.py`, whose status the package recorded when it was imported.
    if versions.get(str(package.__file__)) != _FileVersion.from_status(package._STATUS_AT_IMPORT):
        return {}
    since_import = range(package._IMPORTED_AT_NS, time.time_ns() + 1)
    for version in filter(None, versions.values()):
        if version.modified_ns in since_import or version.status_changed_ns in since_import:
            return {}
    _checked_modules.update(loaded)
    return versions


def source_files() -> list[str]:
    """Returns the paths of all of handrank's Python files, in a fixed order."""
    paths = []
    for folder, subfolders, names in os.walk(os.path.dirname(__file__)):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})  # This steers the walk.
        paths += [f"{folder}{os.sep}{name}" for name in sorted(names) if name.endswith(".py")]
    return paths


def _version_of(file: str) -> _FileVersion | None:
    """Returns a file's version, or None if the file is gone."""
    try:
        return _FileVersion.from_status(os.stat(file))
    except OSError:
        return None


def _loaded_modules() -> set[str]:
    """Returns the names of handrank's modules that this process has imported."""
    return {name for name in list(sys.modules) if name.startswith("handrank.")}
