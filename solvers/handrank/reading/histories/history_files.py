"""Finds the hands in the files, folders and zips that `solve review` is given.

A folder may hold anything, so a file with no hand in it is skipped without an error. But nothing is
skipped silently: `Histories` keeps the reason for each file, and gives a note for stray text.

A file is cut into *passages*. A passage's `content` is a `PlayedHand`; or an `UnreadError` for a
hand that can't be used; or None for a hand that the room cancelled; or else `StrayText`, such as a
title. Two kinds of `UnreadError` mean that there is no reader for the hand's format:
`OtherRoomError` for a room that is recognised, and `UnknownHeaderError` for any other.
"""

from collections.abc import Iterable, Iterator, Sequence
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import NamedTuple

from more_itertools import spy

from handrank.errors import quoted
from handrank.feedback import Progress, listener, note
from handrank.reading.histories.finding import HistoryFiles
from handrank.reading.histories.other_text import OtherRoomError, StrayText, UnknownHeaderError
from handrank.reading.histories.passages import (
    MAX_HAND_LENGTH,
    Passage,
    may_have_a_hand,
    passages_in,
)
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.reading.histories.pokernow import delimiter_of_log, passages_of_log

_CHARACTERS_PER_REPORT = 1 << 16
"""How much text is read between two reports of progress."""


class FoundHand(NamedTuple):
    """A hand, or the reason why it couldn't be read; and the line on which it starts."""

    file: str
    line: int
    hand: PlayedHand | UnreadError


class Histories:
    """The hands of some files and folders. Only a little of a file is in memory at once.

    Iterating reads the hands, and fills in the attributes that say what was left out.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        self.skipped: dict[str, str] = {}
        """The reason why each file or folder was skipped, by its path."""
        self.other_rooms: set[str] = set()
        """The rooms whose hands were recognised, but can't be read."""
        self.cancelled = 0
        """How many hands the room cancelled."""
        self._files = HistoryFiles(paths, self.skipped)
        # Progress is in bytes. Within a file it is counted in characters, which are nearly as many.
        self._total_size = self._files.total_size or 1  # `done` divides by this.
        self._size_read = 0
        self._size_at_last_report = 0

    @property
    def done(self) -> float:
        """The share of the files that has been read, from 0 to 1."""
        return min(self._size_read / self._total_size, 1)

    def __iter__(self) -> Iterator[FoundHand]:
        for name, size, pieces in self._files:
            size_before = self._size_read
            yield from self._hands_in(name, _with_plain_spaces(pieces))
            # This corrects the count, which left out any of the file that was skipped.
            self._size_read = size_before + size

    def _hands_in(self, name: str, pieces: Iterator[str]) -> Iterator[FoundHand]:
        """Yields the hands of a file, given the pieces of its text, and accounts for the rest.

        A cancelled hand is counted, and stray text gets a note.
        """
        for line, _, content in self._passages_unless_skipped(name, pieces):
            if content is None:
                self.cancelled += 1
            elif isinstance(content, StrayText):
                _note_stray_text(name, line, content)
            else:
                yield FoundHand(name, line, content)

    def _passages_unless_skipped(self, name: str, pieces: Iterator[str]) -> Iterable[Passage]:
        """Returns a file's passages, or none if its start shows that it should be skipped."""
        first_pieces, pieces = spy(pieces)  # This peeks at one piece, if there is any.
        # A crash may leave null characters in a real history, so those alone don't rule it out.
        if any("\0" in piece and not may_have_a_hand(piece) for piece in first_pieces):
            self.skipped[name] = "it isn't text in UTF-8, or in UTF-16 with a byte-order mark"
            return []
        opening_text = "".join(first_pieces)
        delimiter = None if may_have_a_hand(opening_text) else delimiter_of_log(opening_text)
        every_passage = passages_of_log(pieces, delimiter) if delimiter else passages_in(pieces)
        passages = self._tracked(every_passage)
        opening = _up_to_first_hand(passages)
        reason = _reason_to_skip(opening)
        if reason:
            self.skipped.setdefault(name, reason)  # A damaged file has its reason already.
            return []
        return chain(opening, passages)

    def _tracked(self, passages: Iterator[Passage]) -> Iterator[Passage]:
        """Yields the passages, while reporting progress and filling in `other_rooms`."""
        for passage in passages:
            if isinstance(passage.content, OtherRoomError):
                self.other_rooms.add(passage.content.room)
            self._size_read += passage.length
            if self._size_read - self._size_at_last_report > _CHARACTERS_PER_REPORT:
                self._size_at_last_report = self._size_read
                listener().progress(Progress(self.done, "reviewing hands"))
            yield passage


def _up_to_first_hand(passages: Iterator[Passage]) -> list[Passage]:
    """Takes passages as far as the first hand in a known format, including that hand.

    It gives up after `MAX_HAND_LENGTH` of stray text, so that a huge log isn't read to its end.
    """
    taken = []
    stray_length = 0
    for passage in passages:
        taken.append(passage)
        if isinstance(passage.content, StrayText):
            stray_length += passage.length
        if _is_in_known_format(passage) or stray_length >= MAX_HAND_LENGTH:
            break
    return taken


def _is_in_known_format(passage: Passage) -> bool:
    """Whether a passage is a hand for which there is a reader, even if that refused the hand."""
    return not isinstance(passage.content, StrayText | OtherRoomError | UnknownHeaderError)


def _reason_to_skip(opening: list[Passage]) -> str | None:
    """Returns why a file that starts with these passages is skipped, or None if it is read."""
    if any(map(_is_in_known_format, opening)):
        return None
    for passage in opening:
        if isinstance(passage.content, OtherRoomError):
            return passage.content.reason
    # A file of hands with unknown headers, as in another language, is read, so that each of its
    # hands is listed as unread.
    if any(isinstance(passage.content, UnknownHeaderError) for passage in opening):
        return None
    return "no hand was found in it"


def _note_stray_text(name: str, line: int, stray: StrayText) -> None:
    """Tells the user of text between the hands, which starts at this line of the named file."""
    skipped = quoted(stray.first_line)
    if stray.more_lines:
        skipped += f", and what follows up to line {line + stray.more_lines}"
    note(f"{name}, line {line}: skipped {skipped}, which is no part of a hand")


def _with_plain_spaces(pieces: Iterable[str]) -> Iterator[str]:
    """Yields the pieces of a text with plain line ends and spaces, and without byte-order marks.

    Files that were joined into one may each have left such a mark.
    """
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for piece in map(newlines.decode, pieces):
        yield piece.replace("\N{NO-BREAK SPACE}", " ").replace("\N{BYTE ORDER MARK}", "")
