"""Who gets what share of a pot."""

from collections.abc import Iterable, Sequence

from handrank.rules.evaluator import NOTHING, Strength

Claim = tuple[int, int]
"""For each half of the pot: how many share it, if this hand is one of them; else 0."""

WHOLE: Claim = (1, 1)


def claims(halves: Iterable[Sequence[Strength]]) -> dict[int, Claim]:
    """By winner, from each hand's strength for each half. A half that no hand contends for, or
    that has no rule, goes with the first."""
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


def share(claim: Claim) -> float:
    return sum(0.5 / winners for winners in claim if winners)
