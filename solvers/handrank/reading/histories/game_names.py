"""Gives the ruleset for each format's name for a game.

The formats are the text that a poker room writes, OHH (Open Hand History) and PHH (Poker Hand
History). A ruleset is given as the name of a built-in game. Only this file knows the formats' names
for the games.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading.histories.played_hand import UnreadError

_ROOM_NAME_BY_RULESET = {
    "shortdeck": r"6\+ Hold['\u2019]?em|Short ?Deck(?: Hold['\u2019]?em)?",
    "holdem": r"Hold['\u2019]?em|HOLDEM|\bNLH",
    "omaha-hilo": r"(?:Omaha|OMAHA)(?: ?[456])?(?:[ _]?(?:Hi/?Lo|HL)(?: 8 or Better)?|8)|PLO[- ]?8",
    "omaha": r"(?:Omaha|OMAHA)(?: ?[456])?(?: Hi)?|PLO(?:[- ]?[456])?",
    "stud-hilo": r"7 Card Stud Hi/Lo",
    "stud": r"7 Card Stud",
    "razz": r"Razz",
    "deuce-seven": r"2-7 (?:Lowball|Triple Draw)",
    "ace-five": r"A-5 Lowball",
    "badugi": r"Badugi",
    "draw": r"5 Card Draw",
}
"""A pattern for what a room's header calls each game. The patterns may have no capturing groups."""
_ANY_ROOM_NAME = "|".join(f"({pattern})" for pattern in _ROOM_NAME_BY_RULESET.values())
_AFTER_THE_GAME = r" +(?:(?i:(?:No |Pot |Fixed )?Limit)|\(|Tournament #|BombPot)|ZonePoker|\)$"
_GAME_IN_TITLE = re.compile(rf"(?:{_ANY_ROOM_NAME})(?={_AFTER_THE_GAME})")
"""Finds a game before its limit or its blinds: `Hold'em No Limit`, `PLO-5 ($1/$2)`. It has a group
for each ruleset, in order."""

RULESET_BY_OHH_NAME = {
    "holdem": "holdem",
    "omaha": "omaha",
    "omahahilo": "omaha-hilo",
    "stud": "stud",
    "studhilo": "stud-hilo",
    "draw": "draw",
}
"""The ruleset for each `game_type` of OHH, which is given here with only its letters."""


class PhhVariant(NamedTuple):
    """The game that one of PHH's codes stands for."""

    ruleset: str
    draws: int = 0
    """How many times each player draws, which shows whether a hand was played to its end."""


PHH_VARIANTS = {
    "FT": PhhVariant("holdem"),
    "NT": PhhVariant("holdem"),
    "NS": PhhVariant("shortdeck"),
    "PO": PhhVariant("omaha"),
    "FO/8": PhhVariant("omaha-hilo"),
    "F7S": PhhVariant("stud"),
    "F7S/8": PhhVariant("stud-hilo"),
    "FR": PhhVariant("razz"),
    "N2L1D": PhhVariant("deuce-seven", draws=1),
    "F2L3D": PhhVariant("deuce-seven", draws=3),
    "FB": PhhVariant("badugi", draws=3),
}


@lru_cache(1024)
def ruleset_in(title: str) -> str:
    """Returns the ruleset of the game in a hand's title, which is the middle of a room's header.

    The last game named counts, since the name of a tournament may have another:

    >>> ruleset_in("Tournament #7, Omaha (Fans Only) Hold'em No Limit - Level I (10/20)")
    'holdem'
    """
    matches = list(_GAME_IN_TITLE.finditer(title))
    if not matches:
        raise unknown_game_error(title.strip())
    names = zip(_ROOM_NAME_BY_RULESET, matches[-1].groups(), strict=True)
    return next(ruleset for ruleset, name in names if name)


def unknown_game_error(name: str) -> UnreadError:
    """Returns the error for a hand whose game, which its history calls `name`, has no ruleset."""
    return UnreadError(f"no ruleset is for its game, {quoted(name, 60)}")
