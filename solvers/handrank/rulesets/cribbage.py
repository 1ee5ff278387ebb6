"""Only the show is scored: there is no pegging, and a crib's flush is counted as a hand's."""

from math import comb, prod

from more_itertools import consecutive_groups, powerset

from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape, deck_of

PIPS = {"A": 1} | {face: int(face) for face in "123456789"}
"""What a card counts towards fifteen. Any other counts 10."""


def fifteens(shape: Shape) -> int:
    pips = [PIPS.get(face, 10) for face in shape.faces.upper()]
    return 2 * [*map(sum, powerset(pips))].count(15)


def runs(shape: Shape) -> int:
    longest = max(map(list, consecutive_groups(sorted(set(shape.ranks)))), key=len)
    return len(longest) * prod(map(shape.ranks.count, longest)) if len(longest) > 2 else 0


def flush(shape: Shape) -> int:
    return 5 if shape.flush else 4 if len({suit for _, suit in shape.own}) == 1 else 0


def nobs(shape: Shape) -> int:
    jack = deck_of(shape).value_of("J")
    return sum((jack, suit) in shape.own for _, suit in shape.shared)


class Cribbage(Ruleset):
    """Cribbage: the show, with four cards and the starter."""

    ranks, hole, board = "A23456789TJQK", (4,), 1
    points = (
        Points("fifteens", fifteens),
        Points("pairs", lambda shape: 2 * sum(comb(size, 2) for size in shape.groups)),
        Points("runs", runs),
        Points("flush", flush),
        Points("nobs", nobs),
    )
    example = "Ann: 5h 5d 6c Js\nBo: 7s 8s 9s 7d\nboard: 4h"
    _other_names = "crib"
