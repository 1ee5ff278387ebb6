"""Identifies the text of a history that no reader takes, so that the review can say what it was.

Such text is a hand from a room that is recognised but isn't read; or a hand whose header is missing
or unknown, as in another language; or else *stray text*, such as a title. A hand of any room starts
with a *heading*: its header, and the line that names its table.

>>> text = "My best night\\n***** 888poker Hand History for Game 5 *****\\nSeat 1: Ann ( $5 )"
>>> for length, content in other_passages(text):
...     print(length, content)
14 StrayText(first_line='My best night', more_lines=0)
63 it is from 888poker, whose histories can't be read
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading.histories.played_hand import UnreadError

_HEADER_BY_ROOM = {
    "888poker": r"\*{5} (?:888|Cassava)[\w. ]{0,20} Hand History",
    "partypoker": r"\*{5} Hand History [Ff]or Game",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "iPoker": r"<game gamecode=",
    "the Winning Poker Network": r"Hand #[0-9]{1,20} - (?:Tournament #|Holdem|Omaha)",
}
"""A pattern for the first line of a hand, for each room that is recognised but isn't read."""
_OTHER_ROOMS_HEADER = "|".join(_HEADER_BY_ROOM.values())
_DATED_HEADER = (
    r'(?!.* said, ")'  # The line isn't chat,
    r"(?=.*(?:#|[0-9]{6}))"  # and has a hand's number,
    r"(?=.*(?i:poker|hold.?em|omaha|limit))"  # a game,
    r".*[0-9]{4}[/.-][0-9]{2}[/.-][0-9]{2}"  # and a date.
)
"""Matches a header in any language: `PokerStars Mano #8: Hold'em No Limit - 2025/03/07`."""
_ANY_HEADER = rf"(?:.*?(?:{_OTHER_ROOMS_HEADER})|{_DATED_HEADER})"
_TABLE_LINE = r"[ \t]*+Table:? '.*'(?!\S).*"
"""Matches `Table 'Shed' 6-max Seat #1 is the button`."""
_HEADING = re.compile(
    rf"(?m)^(?:{_ANY_HEADER}.*+(?:\n\s*+{_TABLE_LINE})?"  # A header, and perhaps a table's line.
    rf"|(?:.++\n)?{_TABLE_LINE})"  # A table's line, and whatever line is in the header's place.
)
"""Matches a hand's heading. Either of its two lines is enough to show that a hand starts."""
_OWN_HEADING = re.compile(rf".*+(?:(?:\n(?!{_ANY_HEADER}).*+){{0,3}}?\n{_TABLE_LINE})?")
"""Matches from a hand's first line to its table's line. An e-mail may have wrapped the header, so
up to three lines may come between."""
_SIGN_OF_A_HAND = re.compile(
    rf"(?m)^{_DATED_HEADER}|^{_TABLE_LINE}"
    r"|^[ \t]*+(?:Seat [0-9]+: |Total pot |Board \[)"
    r"|\*\*\* (?:HOLE CARDS|FLOP|TURN|RIVER|SHOW ?DOWN|SUMMARY) \*\*\*"
    r"|-- starting hand #"  # A row of PokerNow's, in a file that is not its log.
    r"|Poker[\w ]{0,30} #\w{0,4}[0-9]|Winamax Poker - "  # A header that was cut short.
    r'|"(?:spec_version|player_id)" ?:'  # A key of OHH.
    r"""|["']d d[hb] """  # An action of PHH.
)
"""Finds anything that shows some text to be a hand or a fragment of one, and not just a title."""


class StrayText(NamedTuple):
    """Lines that are no part of a hand, such as a title."""

    first_line: str
    more_lines: int
    """How many lines follow the first."""


class OtherRoomError(UnreadError):
    """A hand is from a room that is recognised, but whose hands can't be read."""

    def __init__(self, room: str) -> None:
        super().__init__(f"it is from {room}, whose histories can't be read")
        self.room = room


class UnknownHeaderError(UnreadError):
    """A passage looks like a hand, but doesn't start as any known format does."""

    def __init__(self, first_line: str) -> None:
        super().__init__(
            f"its header is missing or unknown: it starts {quoted(first_line, 40)};"
            " expected a line such as 'PokerStars Hand #1: ...', or a complete hand in PHH or OHH"
        )


def other_passages(text: str) -> Iterator[tuple[int, StrayText | UnreadError]]:
    """Cuts text that no reader takes into passages, with a cut before each hand's heading.

    Yields each passage's length, with the error that the review lists for it, or its `StrayText`.
    """
    heading_starts = [heading.start() for heading in _HEADING.finditer(text)]
    cuts = sorted({0, *heading_starts, len(text)})
    for start, end in pairwise(cuts):
        yield end - start, _identify(text[start:end].strip())


def next_heading(text: str, start: int, limit: int) -> int:
    """Returns where a hand of any room starts, after the hand at `start`; or else `limit`.

    This finds the end of a hand that was cut short. That hand's own heading is passed over first,
    so that the line which names its table isn't taken for the start of another hand.
    """
    own_heading = _OWN_HEADING.match(text, start, limit)
    assert own_heading
    heading = _HEADING.search(text, own_heading.end(), limit)
    return heading.start() if heading else limit


def _identify(text: str) -> StrayText | UnreadError:
    """Says whether a passage is another room's hand, a hand with an unknown header, or neither."""
    first_line = text.partition("\n")[0].rstrip()
    for room, header in _HEADER_BY_ROOM.items():
        if re.search(header, first_line):
            return OtherRoomError(room)
    if _SIGN_OF_A_HAND.search(text):
        return UnknownHeaderError(first_line)
    return StrayText(first_line, text.count("\n"))
