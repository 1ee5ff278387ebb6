"""Cutting a stream of text into passages, so that each of its lines is accounted for.

A passage is a hand in any format, or text that is no hand. The formats may be mixed. A hand ends
where its own format says so, and not where the next one is recognised, so whatever follows it
never becomes a part of it. A hand that was cut short ends where another starts, even in mid-line.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from handrank.reading.histories import ohh, phh_text
from handrank.reading.histories.other_text import StrayText, next_heading, other_passages
from handrank.reading.histories.phh import read_phh_hand
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.reading.histories.room_words import HEADER, SUMMARY
from handrank.reading.histories.rooms import read_room_hand

T = TypeVar("T")
Content = PlayedHand | UnreadError | StrayText | None
"""What a passage turned out to be. None is a cancelled hand."""

MAX_HAND_LENGTH = 1_000_000
"""The most characters that one hand may have."""
_LONGEST_QUOTATION = 300
_FILLER = re.compile(
    r"(?:\s++"
    r"|(?:\*++ # [0-9]+ \*++|Hand #[0-9]+)[ \t]*+\n"  # A download numbers its hands.
    r"|(?!Coin)[A-Za-z0-9]{1,12}(?=Poker Hand #)"  # As in "GGPoker Hand #".
    r"|[,\]]|\[(?=\s*+\{)"  # Hands in JSON may be in a list.
    rf"|(?:#.*+\s*+)++(?={phh_text.START})"  # TOML may start with comments.
    r")*+"
)
"""Text between hands that carries no information, and so needs no note."""

_ANY_START = re.compile(
    rf"(?m){HEADER.pattern}|{ohh.START.pattern}|^[ \t]*+{phh_text.START}|{phh_text.VARIANT}"
)


class Passage(NamedTuple):
    line: int
    length: int
    """Its length in characters."""
    content: Content


def passages_in(chunks: Iterator[str]) -> Iterator[Passage]:
    return _Cutter(chunks).passages()


def has_a_hand(text: str) -> bool:
    """Whether the text has a room's header, or a key of OHH or PHH. It is only a quick test."""
    return bool(HEADER.search(text)) or '"ohh"' in text or "starting_stacks" in text


class _Cutter:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._place = 0
        self._line = 1
        self._has_more = True
        self._follows_phh = False

    def passages(self) -> Iterator[Passage]:
        while True:
            if self._has_more and len(self._text) - self._place < MAX_HAND_LENGTH:
                self._read_ahead()
            text = self._text
            start = self._place
            if start == len(text):
                return
            limit = min(start + MAX_HAND_LENGTH, len(text))
            if hand := self._hand_at(start, limit):
                yield self._advance(*hand)
                continue
            after_filler = _after_filler(text, start, limit)
            if after_filler > start:
                self._advance(after_filler, None)
                continue
            for length, content in other_passages(text[start : self._other_end(start, limit)]):
                yield self._advance(self._place + length, content)

    def _read_ahead(self) -> None:
        """Drops the text that has been cut, and reads enough to have any hand whole."""
        pieces = [self._text[self._place :]]
        length = len(pieces[0])
        for chunk in self._chunks:
            pieces.append(chunk)
            length += len(chunk)
            if length >= 2 * MAX_HAND_LENGTH:
                break
        else:
            self._has_more = False
        self._text = "".join(pieces)
        self._place = 0

    def _advance(self, end: int, content: Content) -> Passage:
        passage = Passage(self._line, end - self._place, content)
        self._line += self._text.count("\n", self._place, end)
        self._place = end
        return passage

    def _hand_at(self, start: int, limit: int) -> tuple[int, Content] | None:
        """Reads the hand at `start`, if there is one. Returns where it ends, and the hand."""
        text = self._text
        follows_phh = self._follows_phh
        self._follows_phh = False
        if HEADER.match(text, start, limit):
            return _room_hand(text, start, limit)
        if opening := ohh.START.match(text, start, limit):
            return _ohh_hand(text, opening, limit)
        if table := phh_text.table_at(text, start, limit):
            self._follows_phh = table.has_phh_keys or (follows_phh and table.is_numbered)
            if self._follows_phh:
                content = _attempt(read_phh_hand, text[start : table.end])
                return _after_filler(text, table.end, limit), content
        return None

    def _other_end(self, start: int, limit: int) -> int:
        """Returns the end of some text that starts with no hand."""
        text = self._text
        table = phh_text.table_at(text, start, limit)
        end = _next_start(_ANY_START, text, table.end if table else start + 1, limit)
        if end == start + MAX_HAND_LENGTH:  # The limit may be in the middle of a header.
            return text.rfind("\n", start, end) + 1 or end
        return end


def _room_hand(text: str, start: int, limit: int) -> tuple[int, Content]:
    limit = _next_start(HEADER, text, start + 1, limit)
    summary = SUMMARY.search(text, start, limit)
    end = summary.end() if summary else limit
    content = _attempt(read_room_hand, text[start:end])
    # Searching for every kind of start takes longer than reading the hand, so it needs a reason.
    is_clean = isinstance(content, PlayedHand) and not content.notes
    # JSON or TOML may be joined to the summary's last line.
    may_be_joined = summary and ("{" in summary[0] or "=" in summary[0])
    if may_be_joined or not is_clean:
        next_start = _next_start(_ANY_START, text, start + 1, limit)
        next_start = next_heading(text, start, min(next_start, end))
        if next_start < end:
            end = next_start
            content = _attempt(read_room_hand, text[start:end])
    return _after_filler(text, end, limit), content


def _ohh_hand(text: str, opening: re.Match[str], limit: int) -> tuple[int, Content]:
    start = opening.start()
    next_key = ohh.KEY.search(text, opening.end(), limit)
    try:
        document, length = ohh.decode(text[start : next_key.start() if next_key else limit])
    except UnreadError as error:
        end = next_heading(text, start, _next_start(_ANY_START, text, opening.end(), limit))
        last_line = text[start:end].rstrip().count("\n")
        return end, UnreadError(error.reason, min(error.line, last_line))
    return _after_filler(text, start + length, limit), _attempt(ohh.read_ohh_hand, document)


def _attempt(read: Callable[[T], PlayedHand | None], source: T) -> Content:
    try:
        return read(source)
    except UnreadError as error:
        return error


def _after_filler(text: str, start: int, limit: int) -> int:
    filler = _FILLER.match(text, start, limit)
    assert filler
    return filler.end()


def _next_start(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    """Returns where the pattern next starts a hand; or else `limit`."""
    while found := pattern.search(text, start, limit):
        if not _is_quoted(text, found.start()):
            return found.start()
        start = found.start() + 1
    return limit


def _is_quoted(text: str, place: int) -> bool:
    """Whether `place` is inside a player's chat or a comment, where a header starts no hand.

    Chat that was cut short has no closing quote, and doesn't count.
    """
    if not place or text[place - 1] == "\n":
        return False
    before = text[max(place - _LONGEST_QUOTATION, 0) : place].rpartition("\n")[2]
    after = text[place : place + _LONGEST_QUOTATION].partition("\n")[0]
    return before.startswith("# ") or (' said, "' in before and after.rstrip().endswith('"'))
