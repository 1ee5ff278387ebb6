"""The ruleset for each format's name for a game. No other code asks which game a hand is of."""

import re
from functools import lru_cache

from handrank.errors import quoted
from handrank.reading.histories.played_hand import UnreadError

_IN_A_HEADER = {
    "shortdeck": r"6\+ Hold'em|Short ?Deck(?: Hold'em)?",
    "holdem": r"Hold'em",
    "omaha-hilo": r"Omaha Hi/Lo|PLO-?8",
    "omaha": r"Omaha|PLO(?:-?[456])?",
    "stud-hilo": r"7 Card Stud Hi/Lo",
    "stud": r"7 Card Stud",
    "razz": r"Razz",
    "deuce-seven": r"2-7 Lowball",
    "ace-five": r"A-5 Lowball",
    "badugi": r"Badugi",
    "draw": r"5 Card Draw",
}
_NAMES = "|".join(f"({pattern})" for pattern in _IN_A_HEADER.values())
_GAME = re.compile(rf"(?:{_NAMES})(?= +(?:(?:No |Pot |Fixed )?Limit|\())")

OHH = {
    "holdem": "holdem",
    "omaha": "omaha",
    "omahahilo": "omaha-hilo",
    "stud": "stud",
    "studhilo": "stud-hilo",
    "draw": "draw",
}
PHH = {
    "FT": ("holdem", 0),
    "NT": ("holdem", 0),
    "NS": ("shortdeck", 0),
    "PO": ("omaha", 0),
    "FO/8": ("omaha-hilo", 0),
    "F7S": ("stud", 0),
    "F7S/8": ("stud-hilo", 0),
    "FR": ("razz", 0),
    "N2L1D": ("deuce-seven", 1),
    "F2L3D": ("deuce-seven", 3),
    "FB": ("badugi", 3),
}
"""Each has its number of draws too."""


@lru_cache(1024)
def ruleset_in(title: str) -> str:
    """`title` is from a room's header. The last game named counts, since a tournament's name may
    have another."""
    if not (found := _GAME.findall(title)):
        raise no_ruleset(title.strip())
    return next(name for name, text in zip(_IN_A_HEADER, found[-1], strict=True) if text)


def no_ruleset(game: object) -> UnreadError:
    return UnreadError(f"no ruleset is for its game, {quoted(str(game), 60)}")
