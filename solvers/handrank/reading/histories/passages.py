"""Cuts the text of a history into *passages*, so that each of its lines is accounted for.

A passage is a hand in any format, or text that isn't a hand. The formats may be mixed. They are a
poker room's text, which runs from a header to a summary; OHH, in JSON; and PHH, in TOML.

A hand ends where its own format says so, and not where the next hand is recognised, so that the
text after a hand is never taken into it. A hand that was cut short ends where another starts, even
in mid-line.

>>> text = "Friday\\nPokerStars Hand #1: Hold'em No Limit\\nSeat 1: APokerStars Hand #2: ..."
>>> for passage in passages_in(iter([text])):
...     print(passage.line, passage.content)
1 StrayText(first_line='Friday', more_lines=0)
2 it is unfinished: it has no summary
3 it is unfinished: it has no summary

To save copying, the functions here take a long `text` and two positions in it: the `start` of a
passage, and a `limit` that the passage can't go past.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from handrank.reading.histories import ohh, phh_text, room_words
from handrank.reading.histories.other_text import StrayText, next_heading, other_passages
from handrank.reading.histories.phh import read_phh_hand
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.reading.histories.room_words import HEADER
from handrank.reading.histories.rooms import read_room_hand

T = TypeVar("T")
Content = PlayedHand | UnreadError | StrayText | None
"""What a passage turned out to be. A hand that the room cancelled is None."""

MAX_HAND_LENGTH = 1_000_000
"""The most characters that one hand may have."""
_LONGEST_CHAT = 300
"""How many characters are searched, on each side of a header, for signs that it is in chat."""
_LONGEST_HEADER = 500
_SIGN_BEFORE_NUMBER = re.compile("#(?:(?<=Hand #)|(?<=Game #)|(?<=HandId: #))")
_FILLER = re.compile(
    r"(?:\s++"
    r"|(?:\*++ # [0-9]+ \*++|Hand #[0-9]+)[ \t]*+\n"  # A download numbers its hands: `*** # 2 ***`.
    r"|(?!Coin)[A-Za-z0-9]{1,12}(?=Poker Hand #)"  # The `GG` of `GGPoker Hand #`.
    r"|[,\]]|\[(?=\s*+\{)"  # Hands in JSON may be in a list.
    rf"|(?:#.*+\s*+)++(?={phh_text.HAND_START})"  # TOML may start with comments.
    r")*+"
)
"""Matches the *filler* between hands, which carries no information, and so needs no note."""
_ANY_HAND_START = re.compile(
    rf"(?m){HEADER.pattern}"
    rf"|{ohh.HAND_START.pattern}"
    rf"|^[ \t]*+{phh_text.HAND_START}"
    rf"|{phh_text.VARIANT_STATEMENT}"
)
"""Matches the start of a hand in any of the formats that can be read."""


class Passage(NamedTuple):
    """One hand of a history, or a stretch of other text."""

    line: int
    """The number of the passage's first line, from 1."""
    length: int
    """The passage's length in characters."""
    content: Content


class _CutHand(NamedTuple):
    """A hand that has been read, and the position in the text at which the next passage starts."""

    end: int
    content: Content


def passages_in(pieces: Iterator[str]) -> Iterator[Passage]:
    """Yields the passages of a text, which may come in pieces of any size."""
    return _Cutter(pieces).passages()


def may_have_a_hand(text: str) -> bool:
    """Whether the text has a room's header, or a key of OHH or PHH.

    This rough test tells a damaged history, with null characters in it, from a binary file.
    """
    return bool(HEADER.search(text)) or '"ohh"' in text or "starting_stacks" in text


class _Cutter:
    """Goes through a text from start to end, holding only enough of it to have any hand whole."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._unread_pieces = pieces
        self._has_unread_pieces = True
        self._text = ""
        self._start = 0
        """Where the next passage starts in `_text`."""
        self._line = 1
        """The number of the line on which the next passage starts."""
        self._last_was_phh = False
        """Whether the last passage was a hand in PHH."""

    def passages(self) -> Iterator[Passage]:
        """Yields the passages in order. Filler, such as empty lines, is passed over."""
        while True:
            if self._has_unread_pieces and len(self._text) - self._start < MAX_HAND_LENGTH:
                self._read_ahead()
            text = self._text
            start = self._start
            if start == len(text):
                return
            limit = min(start + MAX_HAND_LENGTH, len(text))
            hand = self._hand_at(start, limit)
            if hand:
                yield self._cut_passage(hand.end, hand.content)
                continue
            filler_end = _end_of_filler(text, start, limit)
            if filler_end > start:
                self._move_to(filler_end)
                continue
            other_text = text[start : _end_of_other_text(text, start, limit)]
            for length, content in other_passages(other_text):
                yield self._cut_passage(self._start + length, content)

    def _read_ahead(self) -> None:
        """Drops the text that has been cut, and reads enough to have any hand whole."""
        pieces = [self._text[self._start :]]
        length = len(pieces[0])
        for piece in self._unread_pieces:
            pieces.append(piece)
            length += len(piece)
            # Reading twice what is needed means that no text is copied more than twice.
            if length >= 2 * MAX_HAND_LENGTH:
                break
        else:
            self._has_unread_pieces = False
        self._text = "".join(pieces)
        self._start = 0

    def _cut_passage(self, end: int, content: Content) -> Passage:
        """Returns the passage that runs from the current position to `end`, and moves past it."""
        passage = Passage(self._line, end - self._start, content)
        self._move_to(end)
        return passage

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._start, position)
        self._start = position

    def _hand_at(self, start: int, limit: int) -> _CutHand | None:
        """Reads the hand that is at `start`, in whichever format, or returns None if none is."""
        text = self._text
        follows_phh = self._last_was_phh
        self._last_was_phh = False
        if HEADER.match(text, start, limit):
            return _cut_room_hand(text, start, limit)
        opening = ohh.HAND_START.match(text, start, limit)
        if opening:
            return _cut_ohh_hand(text, opening, limit)
        toml = phh_text.toml_table_at(text, start, limit)
        # After a hand in PHH, a TOML table such as `[2]` is a hand even if it has lost its keys.
        if toml and (toml.has_phh_keys or (follows_phh and toml.is_numbered)):
            self._last_was_phh = True
            content = _hand_or_error(read_phh_hand, text[start : toml.end])
            return _CutHand(_end_of_filler(text, toml.end, limit), content)
        return None


def _cut_room_hand(text: str, start: int, limit: int) -> _CutHand:
    """Reads the hand whose room's header is at `start`.

    The hand runs to the end of its summary. But if it was cut short, the summary that is found may
    be that of a later hand in another language, or a summary may run on into JSON or TOML. The hand
    is then read again, only as far as the start of that later hand.
    """
    start_of_title = text.index("#", start)  # No other hand can start before this.
    limit = _next_header(text, start_of_title + 1, limit)
    summary = room_words.SUMMARY.search(text, start, limit)
    end = summary.end() if summary else limit
    content = _hand_or_error(read_room_hand, text[start:end])

    # Searching for every kind of start takes longer than reading the hand, so it is done only if
    # there is a sign of trouble.
    was_read_cleanly = isinstance(content, PlayedHand) and not content.notes
    may_run_into_json_or_toml = summary and ("{" in summary[0] or "=" in summary[0])
    if may_run_into_json_or_toml or not was_read_cleanly:
        next_known_hand = _next_start(_ANY_HAND_START, text, start_of_title, limit)
        next_hand = next_heading(text, start, min(next_known_hand, end))
        if next_hand < end:
            end = next_hand
            content = _hand_or_error(read_room_hand, text[start:end])
    return _CutHand(_end_of_filler(text, end, limit), content)


def _cut_ohh_hand(text: str, opening: re.Match[str], limit: int) -> _CutHand:
    """Reads the hand in OHH that starts with `opening`. It ends where its JSON object does."""
    start = opening.start()
    # Stopping at the next hand's key keeps a broken hand from taking in the ones after it.
    next_key = ohh.HAND_KEY.search(text, opening.end(), limit)
    json_limit = next_key.start() if next_key else limit
    try:
        document, length = ohh.decode_json(text[start:json_limit])
    except UnreadError as error:
        next_known_hand = _next_start(_ANY_HAND_START, text, opening.end(), limit)
        end = next_heading(text, start, next_known_hand)
        # The decoder may have failed only after the end of this hand. If so, the error blames the
        # hand's last line.
        last_line = text[start:end].rstrip().count("\n")
        return _CutHand(end, UnreadError(error.reason, min(error.line, last_line)))
    content = _hand_or_error(ohh.read_ohh_hand, document)
    return _CutHand(_end_of_filler(text, start + length, limit), content)


def _hand_or_error(read: Callable[[T], PlayedHand | None], source: T) -> Content:
    """Returns what a format's reader gives, or else the `UnreadError` that it raises."""
    try:
        return read(source)
    except UnreadError as error:
        return error


def _end_of_filler(text: str, start: int, limit: int) -> int:
    """Returns the position after any filler at `start`, such as empty lines."""
    filler = _FILLER.match(text, start, limit)
    assert filler
    return filler.end()


def _end_of_other_text(text: str, start: int, limit: int) -> int:
    """Returns where the next hand that can be read starts, given that none starts at `start`."""
    # TOML that isn't PHH is passed over whole, since each of its lines looks like a start.
    toml = phh_text.toml_table_at(text, start, limit)
    end = _next_start(_ANY_HAND_START, text, toml.end if toml else start + 1, limit)
    if end == start + MAX_HAND_LENGTH:
        # The limit may be in the middle of a header, so the last line is left for the next call.
        last_line_end = text.rfind("\n", start, end)
        if last_line_end >= 0:
            return last_line_end + 1
    return end


def _next_start(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    """Returns where the pattern next matches, outside chat and comments; or else `limit`."""
    while match := pattern.search(text, start, limit):
        if not _is_in_chat_or_comment(text, match.start()):
            return match.start()
        start = match.start() + 1
    return limit


def _next_header(text: str, start: int, limit: int) -> int:
    """Returns where a room's header next starts, outside chat and comments; or else `limit`.

    `HEADER` is slow to search with, so it is tried only on the lines that have a hand's number.
    """
    for number_sign in _SIGN_BEFORE_NUMBER.finditer(text, start, limit):
        position = number_sign.start()
        earliest = max(start, position - _LONGEST_HEADER)
        line_start = max(earliest, text.rfind("\n", earliest, position) + 1)
        latest = min(position + _LONGEST_HEADER, limit)
        header = HEADER.search(text, line_start, latest)
        is_on_this_line = header and header.start() < position
        if header and is_on_this_line and not _is_in_chat_or_comment(text, header.start()):
            return header.start()
    return limit


def _is_in_chat_or_comment(text: str, position: int) -> bool:
    """Whether a position is in a line such as `Bo said, "PokerStars Hand #1: ..."` or `# ...`.

    A header there starts no hand. Chat that was cut short has no closing quote, and doesn't count.
    """
    is_at_line_start = position == 0 or text[position - 1] == "\n"
    if is_at_line_start:
        return False
    before = text[max(position - _LONGEST_CHAT, 0) : position].rpartition("\n")[2]
    after = text[position : position + _LONGEST_CHAT].partition("\n")[0]
    is_in_chat = room_words.CHAT in before and after.rstrip().endswith('"')
    return is_in_chat or before.startswith("# ")
