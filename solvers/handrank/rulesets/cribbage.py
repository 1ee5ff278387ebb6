"""Cribbage: the points of four cards and the starter, which is a board of one card.

Only the show is scored: there is no pegging. A crib is scored by `crib.py`.

Each function returns the points of one kind in a `Shape`, which describes all five cards. Its `own`
has the value and suit of each of the player's four, and its `shared` has those of the starter.
"""

from math import comb, prod
from types import MappingProxyType

from more_itertools import consecutive_groups, powerset

from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape, deck_of

PIPS = {"A": 1} | {face: int(face) for face in "123456789"}
"""What a card counts towards fifteen. Any other counts 10."""


def fifteens(shape: Shape) -> int:
    """Returns 2 for each set of cards that adds up to fifteen."""
    pips = [PIPS.get(face, 10) for face in shape.faces.upper()]  # A face is a rank's letter.
    totals = list(map(sum, powerset(pips)))
    return 2 * totals.count(15)


def pairs(shape: Shape) -> int:
    """Returns 2 for each pair of cards of one rank, so three of a kind gets 6."""
    return 2 * sum(comb(size, 2) for size in shape.groups)


def runs(shape: Shape) -> int:
    """Returns the length of the longest run of three or more ranks, for each way to make it.

    So 4-5-5-6 has two runs of three, and gets 6.
    """
    distinct_ranks = sorted(set(shape.ranks))
    longest = max((list(run) for run in consecutive_groups(distinct_ranks)), key=len)
    if len(longest) < 3:
        return 0
    ways = prod(shape.ranks.count(rank) for rank in longest)
    return len(longest) * ways


def flush(shape: Shape) -> int:
    """Returns 4 if the player's cards are of one suit, or 5 if the starter is of that suit too."""
    if shape.flush:
        return 5
    own_suits = {suit for _, suit in shape.own}
    return 4 if len(own_suits) == 1 else 0


def nobs(shape: Shape) -> int:
    """Returns 1 if the player holds the jack of the starter's suit."""
    jack = deck_of(shape).value_of("J")
    return sum((jack, suit) in shape.own for _, suit in shape.shared)


_ABOUT_THE_CRIB = (
    "a crib has no four-card flush; expected the game crib for it, as in solve crib. Score the"
    " hands apart from it, in cribbage"
)


class Cribbage(Ruleset):
    """Cribbage: the show, with four cards and the starter."""

    ranks = "A23456789TJQK"
    hole = (4,)
    board = 1
    points = (
        Points("fifteens", fifteens),
        Points("pairs", pairs),
        Points("runs", runs),
        Points("flush", flush),
        Points("nobs", nobs),
    )
    example = "Ann: 5h 5d 6c Js\nBo: 7s 8s 9s 7d\nboard: 4h"
    refused_labels = MappingProxyType(dict.fromkeys(["crib", "box"], _ABOUT_THE_CRIB))
