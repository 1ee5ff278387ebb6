"""The phrases of PokerStars and GGPoker."""

import re
from decimal import Decimal
from functools import lru_cache

from handrank.reading.histories.fields import CURRENCIES
from handrank.reading.histories.played_hand import ZERO, UnreadError

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,5}(?:\.[0-9]{1,8})?|[0-9]{1,18}(?:\.[0-9]{1,8})?"
_SIGN = r"Rs\. ?|[A-Z]{0,2}[$€£¥₹\ufffd]|"
MONEY = rf"(?:{_SIGN})({_NUMBER})"
_ALL_IN = rf"(?: and (?:is all-in|has reached the (?:(?:{_SIGN})(?:{_NUMBER}) )?cap))*"

# What a player does.
FOLDS, CHECKS, ADDS, RAISES_TO = "folds", "checks", "adds", "raises to"
SMALL_BLIND, BIG_BLIND, BOTH_BLINDS, STRADDLE = "small blind", "big blind", "both", "straddle"
ANTE, DEAD, DRAWS, SHOWS, HEDGES = "ante", "dead", "draws", "shows", "hedges"
IS_PAID, PAYS, NOTHING = "is paid", "pays", "nothing"
_ACTIONS = {
    FOLDS: r"folds(?: \[.*\])?",
    CHECKS: "checks",
    ADDS: rf"(?:calls|bets|brings[- ]in for|posts button blind) {MONEY}{_ALL_IN}",
    RAISES_TO: rf"(?:raises(?: .{{1,30}})?|completes it) to {MONEY}{_ALL_IN}",
    SMALL_BLIND: rf"posts small blind {MONEY}{_ALL_IN}",
    BIG_BLIND: rf"posts big blind {MONEY}{_ALL_IN}",
    BOTH_BLINDS: rf"posts small & big blinds {MONEY}{_ALL_IN}",
    STRADDLE: rf"(?:posts )?straddles? {MONEY}{_ALL_IN}",
    ANTE: rf"posts (?:the )?ante {MONEY}{_ALL_IN}",
    DEAD: rf"posts (?:missed|dead) blind {MONEY}{_ALL_IN}",
    DRAWS: r"(?:discards [0-9] cards?|stands pat)(?:(?: on)? \[.*\])?",
    SHOWS: r"(?:shows|mucks) \[.*",
    HEDGES: r"Chooses to EV Cashout|get an all-in insurance .*",
    IS_PAID: rf"(?:Receives Cashout|(?:get|receive)s? .{{0,20}} of all-in insurance) \({MONEY}\)",
    PAYS: rf"(?:Pays Cashout Risk|pays? premium of all-in insurance) \({MONEY}\)",
    NOTHING: r"(?:doesn't|does not) show hand|mucks(?: hand)?|is sitting out|sits out",
}

HEADER = re.compile(
    r"Poker(?:Stars(?: Zoom| Home)? (?:Game Hand|Hand|Game)|(?<!CoinPoker) Hand) #([\w-]{1,40}):"
)
_SUMMARY_LINE = r"(?:Seat [0-9]+: (?!.* in chips)|Board|FIRST|SECOND|THIRD|Hand was run).*+"
SUMMARY = re.compile(
    r"\*\*\* SUMMARY \*\*\*[ \t]*+(?P<line_end>\n\n?)(?:[ \t]*+Total pot.*+)?"
    rf"(?:(?P=line_end)?[ \t]*+(?:{_SUMMARY_LINE}"
    rf"|(?!Table|Total pot|Seat [0-9]|\*\*\*).++(?=(?P=line_end)[ \t]*+{_SUMMARY_LINE})))*+"
)
"""A hand's summary, to its last line. An unknown line is a part of it only if a known one follows,
and an empty line ends it unless the file is double-spaced."""
SEAT = re.compile(rf"Seat ([0-9]+): (.+) \(({_SIGN})({_NUMBER}) in chips").match
HARMLESS = re.compile(
    r""" said, "|^Hand was run"""
    r"| (?:joins|leaves|was removed from) the table| will be allowed to play"
    r"| (?:is (?:dis)?connected|has returned|has timed out|is sitting out|sits out)\b[a-z ]*$"
    r"| (?:finished|wins) the tournament| (?:re-buys|takes the add-on) and receives"
    r"| wins .*(?:for (?:eliminating|splitting the elimination)|entry|ticket)"
    r"| split the .*bounty for eliminating "
    r"|^(?:No low hand qualified|The deck is reshuffled|Betting is capped|Pair on board)"
).search
"""Matches a line that is known to move no chips in the hand, such as chat or a bounty."""


@lru_cache(1 << 15)
def action_in(text: str) -> tuple[str | None, Decimal]:
    """Returns what follows a player's name and its colon, and its amount; or None, if unknown."""
    for action, pattern in _ACTIONS.items():
        if found := re.fullmatch(pattern, text):
            return action, amount_of(found[1]) if found.lastindex else ZERO
    return None, ZERO


@lru_cache(1 << 15)
def amount_of(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))


def cards_in(text: str) -> list[str]:
    """Returns the cards of all its brackets, which must be side by side."""
    return text[text.find("[") + 1 : text.rfind("]")].replace("]", " ").replace("[", " ").split()


@lru_cache(1024)
def unit_of(title: str, sign: str) -> str:
    """`title` is from the header, and `sign` is that before a stack."""
    if "Tournament #" in title:
        return "chips"
    if not sign:
        return "play money"
    if code := re.search(r"[0-9-] +([A-Z]{3})\)", title):
        return code[1]
    if not (unit := CURRENCIES.get(sign.strip())):
        raise UnreadError(
            "its currency can't be told; expected $, € or £, in a file saved as UTF-8"
        )
    return unit
