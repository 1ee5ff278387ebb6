"""Finding the histories among files and folders, and cutting each into its hands."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import IncrementalNewlineDecoder
from itertools import chain, pairwise
from typing import NamedTuple

from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.reading.histories.ohh import OHH_START, read_ohh_hand
from handrank.reading.histories.phh import PHH_START, read_phh_hand
from handrank.reading.histories.played_hand import PlayedHand
from handrank.reading.histories.room_words import HEADER
from handrank.reading.histories.rooms import read_room_hand
from handrank.reading.source import decoded

MAX_HAND_LENGTH = 1_000_000
"""In characters. A file whose first hand starts later than this is no history."""
_LONGEST_START = 300
_IS_PHH = re.compile(r"""(?m)^[ \t]*variant[ \t]*=[ \t]*["']""").search


class HandText(NamedTuple):
    file: str
    line: int
    text: str
    read: Callable[[str], PlayedHand | None]
    """It returns None for a cancelled hand, and may raise `UnreadError`."""


class Histories:
    """It yields each hand's text, and holds little more than one in memory."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.files = list(chain.from_iterable(map(_files_in, paths)))
        self.skipped: list[str] = []
        """The files so far that are no histories."""
        self._size = sum(os.path.getsize(it) for it in self.files if os.path.isfile(it)) or 1
        self._done = 0

    @property
    def done(self) -> float:
        return min(self._done / self._size, 1)

    def __iter__(self) -> Iterator[HandText]:
        for path in self.files:
            name, before, has_hands = "standard input" if path == "-" else path, self._done, False
            try:
                with open(
                    sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-"
                ) as file:
                    for hand in _hands_in(name, self._counted(decoded(file))):
                        has_hands = True
                        yield hand
            except OSError as error:
                raise InputError(f"{name}: can't read this file: {error.strerror}") from None
            self.skipped += [] if has_hands else [name]
            self._done = before + (os.path.getsize(path) if os.path.isfile(path) else 0)

    def _counted(self, chunks: Iterable[str]) -> Iterator[str]:
        for chunk in map(IncrementalNewlineDecoder(None, translate=True).decode, chunks):
            self._done += len(chunk)
            listener().progress(Progress(self.done, "reviewing hands"))
            yield chunk.replace("\N{NO-BREAK SPACE}", " ")


def _files_in(path: str) -> list[str]:
    if not (path == "-" or os.path.exists(path)):
        raise InputError(f"{path}: there is no such file or folder")
    if not os.path.isdir(path):
        return [path]
    found = (os.path.join(folder, it) for folder, _, names in os.walk(path) for it in names)
    return sorted(filter(os.path.isfile, found))


def _hands_in(name: str, chunks: Iterator[str]) -> Iterator[HandText]:
    read: Callable[[str], PlayedHand | None]
    start = ""
    for chunk in chunks:
        start += chunk
        if len(start) > MAX_HAND_LENGTH or "\0" in chunk or HEADER.search(start):
            break
    if OHH_START.search(start):
        pattern, read = OHH_START, read_ohh_hand
    elif _IS_PHH(start):
        pattern, read = PHH_START, read_phh_hand
        # A lone hand is in no table. Any table that it has is its own.
        if not (first := PHH_START.search(start)) or _IS_PHH(start[: first.start()]):
            yield HandText(name, 1, start[: first.start()] if first else start, read)
            return
    elif HEADER.search(start):
        pattern, read = HEADER, read_room_hand
    else:
        return
    for line, text in _cut(chain([start], chunks), pattern):
        yield HandText(name, line, text, read)


def _cut(chunks: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Yields the text from each match to the next, after its line's number."""
    text, line = "", 1
    for chunk in chain(chunks, [None]):
        text += chunk or ""
        starts = [it.start() for it in start.finditer(text) if not _is_chat(text, it.start())]
        # The last hand may go on in the next chunk. Past the limit, the rest of it is dropped.
        is_over = chunk is None or len(text) - max(starts, default=0) > MAX_HAND_LENGTH
        starts += [len(text) - (0 if chunk is None else _LONGEST_START)] if is_over else []
        line += text.count("\n", 0, starts[0]) if starts else 0
        for begin, end in pairwise(starts):
            yield line, text[begin:end]
            line += text.count("\n", begin, end)
        text = text[max(starts, default=0) :]


def _is_chat(text: str, place: int) -> bool:
    """Whether a player has quoted a header. One that follows a cut line has no closing quote."""
    if not place or text[place - 1] == "\n":
        return False
    before = text[max(place - _LONGEST_START, 0) : place].rpartition("\n")[2]
    after = text[place : place + _LONGEST_START].partition("\n")[0]
    return ' said, "' in before and after.rstrip().endswith('"')
