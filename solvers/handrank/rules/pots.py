"""Who gets what share of a pot."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, chain, product

from handrank.rules.evaluator import NOTHING, Strength

Claim = tuple[int, ...]
"""For each part of the pot, how many hands share it, or 0 if this hand is not among them.

`(1,)` takes a pot that is not divided. `(1, 1)` takes both halves of one that is, and `(2, 0)`
shares the first half with one other hand.
"""

WHOLE, TIED, BOTH_HALVES = (1,), (2,), (1, 1)
BEHIND, EVEN, AHEAD = LEADS = range(3)


def claims(halves: Iterable[Sequence[Strength]]) -> dict[int, Claim]:
    """Returns each winner's claim, given every hand's strength for each half of the pot.

    If there is no second half, or no hand qualifies for it, the pot is not divided.
    """
    winners = [
        [hand for hand, strength in enumerate(strengths) if strength == best]
        for strengths in halves
        if (best := max(strengths)) != NOTHING
    ]
    first, second = winners[0], winners[-1]
    if first is second:
        return dict.fromkeys(first, (len(first),))
    return {
        hand: (len(first) * (hand in first), len(second) * (hand in second))
        for hand in sorted({*first, *second})
    }


def leads(strengths: Iterable[Strength]) -> list[int]:
    """Returns how each hand stands to the best of those before it. A hand with no low is behind."""
    best, found = NOTHING, []
    for each in strengths:
        found.append(AHEAD if each > best else EVEN if each == best != NOTHING else BEHIND)
        best = max(best, each)
    return found


def outcome_in(
    orders: Iterable[Sequence[int]], halves: Sequence[Sequence[Strength]]
) -> tuple[int, ...]:
    """Returns the `leads` of the hands in each of these orders, for each half in turn."""
    lists = (leads(half[hand] for hand in order) for order in orders for half in halves)
    return tuple(chain.from_iterable(lists))


def claims_by_leads(halves: Iterable[Sequence[int]], hands: int) -> dict[int, Claim]:
    """Like `claims`, for a pot among only the first so many hands, given each half's `leads`."""
    return claims(
        [
            NOTHING if lead == BEHIND else (times_led, ())
            for lead, times_led in zip(each, accumulate(it == AHEAD for it in each), strict=True)
        ]
        for each in (half[:hands] for half in halves)
    )


def every_claim(hands: int, is_split: bool) -> list[Claim]:
    """Lists the claims as arrays number them: any to a divided pot, and then the others."""
    counts = range(max(hands, 2) + 1)
    return [*(product(counts, repeat=2) if is_split else ()), *zip(counts)]


@cache
def share(claim: Claim) -> float:
    return sum(1 / len(claim) / winners for winners in claim if winners)
