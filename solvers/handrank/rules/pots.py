"""Who gets what share of a pot."""

from collections.abc import Iterable, Sequence
from functools import cache

from handrank.rules.evaluator import NOTHING, Strength

Claim = tuple[int, int]
"""For each half of the pot, how many hands share it, or 0 if this hand is not among them.

`(1, 1)` takes the whole pot, and `(2, 0)` shares the first half with one other hand.
"""

WHOLE: Claim = (1, 1)


def claims(halves: Iterable[Sequence[Strength]]) -> dict[int, Claim]:
    """Returns each winner's claim, given every hand's strength for each half of the pot.

    If there is no second half, or no hand qualifies for it, it goes with the first.
    """
    winners = [
        [hand for hand, strength in enumerate(strengths) if strength == best]
        for strengths in halves
        if (best := max(strengths)) != NOTHING
    ]
    first, second = winners[0], winners[-1]
    if first is second:
        return dict.fromkeys(first, (len(first), len(first)))
    return {
        hand: (len(first) * (hand in first), len(second) * (hand in second))
        for hand in sorted({*first, *second})
    }


@cache
def share(claim: Claim) -> float:
    return sum(0.5 / winners for winners in claim if winners)
