"""The crib in cribbage, which is scored as a hand is, except for its flush."""

from handrank.rules.points import Points
from handrank.rules.shape import Shape
from handrank.rulesets.cribbage import Cribbage, fifteens, nobs, pairs, runs


def flush(shape: Shape) -> int:
    """Returns 5 if the crib's cards and the starter are all of one suit."""
    return 5 if shape.flush else 0


class Crib(Cribbage):
    """The crib in cribbage: a flush needs all five cards."""

    points = (
        Points("fifteens", fifteens),
        Points("pairs", pairs),
        Points("runs", runs),
        Points("flush", flush),
        Points("nobs", nobs),
    )
    example = "Ann's crib: 2h 4h 6h 9h\nBo's crib: 7s 8s 9s 7d\nstarter: Kc"
