"""Text that no reader takes: other rooms' hands, hands with an unknown header, and stray lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading.histories.played_hand import UnreadError

_HEADER_BY_ROOM = {
    "Winamax": r"Winamax Poker - .{0,200}HandId",
    "CoinPoker": r"CoinPoker Hand #",
    "Ignition": r"Ignition Hand #",
    "Bovada": r"Bovada Hand #",
    "Bodog": r"Bodog(?:\.com|\.eu)? Hand #",
    "PokerNow": r"-- starting hand #",
    "888poker": r"\*{5} (?:888|Cassava)[\w. ]{0,20} Hand History",
    "partypoker": r"\*{5} Hand History [Ff]or Game",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "PokerBros": r"PokerBros Hand #",
    "iPoker": r"<game gamecode=",
    "the Winning Poker Network": r"Hand #[0-9]{1,20} - (?:Tournament #|Holdem|Omaha)",
}
_ROOM_HEADER = "|".join(_HEADER_BY_ROOM.values())
_DATED_HEADER = (
    r'(?!.* said, ")(?=.*(?:#|[0-9]{6}))(?=.*(?i:poker|hold.?em|omaha|limit))'
    r".*[0-9]{4}[/.-][0-9]{2}[/.-][0-9]{2}"
)
"""A line with a number, a game and a date is some room's header, in whatever language."""
_ANY_HEADER = rf"(?:.*?(?:{_ROOM_HEADER})|{_DATED_HEADER})"
_TABLE_LINE = r"[ \t]*+Table:? '.*'(?!\S).*"
_HEADING = re.compile(
    rf"(?m)^(?:{_ANY_HEADER}.*+(?:\n\s*+{_TABLE_LINE})?|(?:.++\n)?{_TABLE_LINE})",
)
"""A hand's header and its table's line. Either is enough to show that a hand starts."""
_OWN_HEADING = re.compile(rf".*+(?:(?:\n(?!{_ANY_HEADER}).*+){{0,3}}?\n{_TABLE_LINE})?")
"""Matches a hand's own header and table line, which an e-mail may have wrapped over several
lines."""
_SIGN_OF_A_HAND = re.compile(
    rf"(?m)^{_DATED_HEADER}|^{_TABLE_LINE}|^[ \t]*+(?:Seat [0-9]+: |Total pot |Board \[)"
    r"|\*\*\* (?:HOLE CARDS|FLOP|TURN|RIVER|SHOW ?DOWN|SUMMARY) \*\*\*"
    r"""|Poker[\w ]{0,30} #\w{0,4}[0-9]|"(?:spec_version|player_id)" ?:|["']d d[hb] """
)


class StrayText(NamedTuple):
    """Lines that are no part of a hand, such as a title."""

    first_line: str
    more_lines: int


class OtherRoomError(UnreadError):
    def __init__(self, room: str) -> None:
        super().__init__(f"it is from {room}, whose histories can't be read")
        self.room = room


class UnknownHeaderError(UnreadError):
    def __init__(self, first_line: str) -> None:
        super().__init__(
            f"its header is missing or unknown: it starts {quoted(first_line, 40)};"
            " expected a line such as 'PokerStars Hand #1: ...', or a whole hand in PHH or OHH"
        )


def other_passages(text: str) -> Iterator[tuple[int, StrayText | UnreadError]]:
    """Cuts text at each hand's heading. Yields each piece's length, and what it is."""
    headings = [heading.start() for heading in _HEADING.finditer(text)]
    for start, end in pairwise(sorted({0, *headings, len(text)})):
        yield end - start, _identify(text[start:end].strip())


def next_heading(text: str, start: int, limit: int) -> int:
    """Returns where a hand of any room starts, after the one at `start`; or else `limit`."""
    own_heading = _OWN_HEADING.match(text, start, limit)
    assert own_heading
    heading = _HEADING.search(text, own_heading.end(), limit)
    return heading.start() if heading else limit


def _identify(text: str) -> StrayText | UnreadError:
    first_line = text.partition("\n")[0].rstrip()
    for room, header in _HEADER_BY_ROOM.items():
        if re.search(header, first_line):
            return OtherRoomError(room)
    if _SIGN_OF_A_HAND.search(text):
        return UnknownHeaderError(first_line)
    return StrayText(first_line, text.count("\n"))
