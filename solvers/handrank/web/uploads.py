"""Keeps the files that are dropped on the page, in a private folder that goes when the server does.

The files that are dropped together are a *batch*, which has a folder of its own. A request can name
only a batch, and a file within it.
"""

import os
import shutil
from collections.abc import AsyncIterable
from itertools import count
from pathlib import Path, PurePosixPath
from secrets import token_hex
from tempfile import TemporaryDirectory

from pathvalidate import sanitize_filename

from handrank.errors import InputError

MAX_BATCH_BYTES = 500 * 10**6
_MOST_BATCHES = 8
"""An older batch is deleted, so that a long sitting doesn't fill the disk."""


class Uploads:
    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="handrank-", ignore_cleanup_errors=True)
        self._sizes: dict[str, int] = {}
        """The bytes in each batch, oldest first."""

    def delete_all(self) -> None:
        self._folder.cleanup()

    def new_batch(self) -> str:
        """Starts an empty batch, and returns its name."""
        if len(self._sizes) == _MOST_BATCHES:
            oldest = next(iter(self._sizes))
            shutil.rmtree(self.folder_of(oldest), ignore_errors=True)
            del self._sizes[oldest]
        batch = token_hex(8)
        self._sizes[batch] = 0
        self.folder_of(batch).mkdir()
        return batch

    def folder_of(self, batch: str) -> Path:
        if batch not in self._sizes:
            raise InputError("these files are no longer here; drop them on the page again")
        return Path(self._folder.name, batch)

    def path_in(self, batch: str, name: str) -> Path:
        """Returns the path of one of a batch's files, or of a member of a zip there."""
        parts = PurePosixPath(name).parts
        folder = self.folder_of(batch)
        is_in_batch = parts and parts[0] in os.listdir(folder) and ".." not in parts
        if not is_in_batch or "\\" in name or "\0" in name:
            raise InputError("there is no such file among those that were dropped")
        return folder.joinpath(*parts)

    async def save(self, batch: str, name: str, chunks: AsyncIterable[bytes]) -> str:
        """Adds a file to a batch, and returns the name that it has there."""
        path = _unused_path(self.folder_of(batch), name)
        try:
            with path.open("xb") as file:
                async for chunk in chunks:
                    self.folder_of(batch)  # This refuses a batch that was deleted meanwhile.
                    self._sizes[batch] += len(chunk)
                    if self._sizes[batch] > MAX_BATCH_BYTES:
                        raise InputError(
                            f"these files are too large; expected at most"
                            f" {MAX_BATCH_BYTES / 10**6:g} MB, or a zip of them"
                        )
                    file.write(chunk)
        except BaseException:
            path.unlink(missing_ok=True)  # Half a file would be misread.
            raise
        return path.name


def _unused_path(folder: Path, name: str) -> Path:
    """Returns a safe path for a new file. A name that is taken gets a number, as in `2 log.csv`."""
    safe_name = str(sanitize_filename(name, platform="universal", max_len=200)).strip(".") or "file"
    names = (safe_name if number == 1 else f"{number} {safe_name}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
