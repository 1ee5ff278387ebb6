"""Who gets what share of a pot, given the hands' strengths.

A split-pot game divides the pot into two *halves*, high and low. Any other has one "half". A
winner's *claim* says how many hands share each half, itself included. A higher *strength* wins, and
`NOTHING` is the strength of a hand that doesn't qualify. Here hand 0 wins the high, and shares the
low with hand 2, so it gets three quarters:

>>> high = [(3, ()), (1, ()), (0, ())]
>>> low = [(0, ()), NOTHING, (0, ())]
>>> claims([high, low])
{0: (1, 2), 2: (0, 2)}
>>> share((1, 2))
0.75

Side pots need more than the winners. With the hands listed from the largest stack down, each pot is
among the first few. So it is enough to know each hand's *lead*: whether it is ahead of, even with,
or behind the best of the hands before it. All the leads of one deal are its *outcome*.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from handrank.rules.evaluator import NOTHING, Strength

Claim = tuple[int, ...]
"""For each half of the pot, how many hands share it, or 0 if this hand is not among them."""

WHOLE: Claim = (1,)
"""The claim of the only winner of a pot that is not divided."""
TIED: Claim = (2,)
"""The claim of one of two winners of a pot that is not divided."""
BOTH_HALVES: Claim = (1, 1)
"""The claim of a hand that scoops a divided pot."""

BEHIND = 0
EVEN = 1
AHEAD = 2
LEADS = range(3)
"""Every lead: `BEHIND`, `EVEN` and `AHEAD`."""


def claims(halves: Iterable[Sequence[Strength]]) -> dict[int, Claim]:
    """Returns each winner's claim by its index, given every hand's strength for each half.

    If there is no second half, or no hand qualifies for it, the pot is not divided.
    """
    winners_by_half = []
    for strengths in halves:
        best = max(strengths)
        if best != NOTHING:
            winners = [hand for hand, strength in enumerate(strengths) if strength == best]
            winners_by_half.append(winners)
    if len(winners_by_half) == 1:
        [winners] = winners_by_half
        return dict.fromkeys(winners, (len(winners),))
    high, low = winners_by_half
    return {
        hand: (len(high) if hand in high else 0, len(low) if hand in low else 0)
        for hand in sorted({*high, *low})
    }


@cache
def share(claim: Claim) -> float:
    """Returns the fraction of the pot that a claim is for."""
    # The pot is divided equally among its halves, and each half among its winners.
    return sum(1 / len(claim) / winners for winners in claim if winners)


def every_claim(hands: int, is_split: bool) -> list[Claim]:
    """Lists every claim that one of this many hands may have, so that claims can index an array.

    Compiled code counts claims in this order. If the game splits the pot, the claims to a divided
    pot come first. Some claims win nothing, such as `(0,)`.
    """
    winner_counts = range(max(hands, 2) + 1)  # `TIED` is listed even for a lone hand.
    undivided: list[Claim] = [(winners,) for winners in winner_counts]
    if not is_split:
        return undivided
    return [*product(winner_counts, repeat=2), *undivided]


def outcome_in(
    orders: Iterable[Sequence[int]], halves: Sequence[Sequence[Strength]]
) -> tuple[int, ...]:
    """Returns a deal's outcome: the hands' leads in each of these orders, for each half in turn.

    An order lists hands by their indexes, from the largest stack down. `halves` has every hand's
    strength for each half. Deals with the same outcome divide every side pot in the same way.
    """
    outcome = []
    for order in orders:
        for strengths in halves:
            outcome += _leads_of([strengths[hand] for hand in order])
    return tuple(outcome)


def _leads_of(strengths: Iterable[Strength]) -> list[int]:
    """Returns how each hand stands to the best of those before it. A hand with no low is behind."""
    best = NOTHING
    leads = []
    for strength in strengths:
        if strength > best:
            leads.append(AHEAD)
            best = strength
        elif strength == best and strength != NOTHING:
            leads.append(EVEN)
        else:
            leads.append(BEHIND)
    return leads


def claims_by_leads(halves: Iterable[Sequence[int]], hands: int) -> dict[int, Claim]:
    """Returns the claims to a pot among only the first `hands` hands, given each half's leads.

    Here the third hand wins the main pot, and the first two share a side pot:

    >>> leads = [AHEAD, EVEN, AHEAD]
    >>> claims_by_leads([leads], hands=3), claims_by_leads([leads], hands=2)
    ({2: (1,)}, {0: (2,), 1: (2,)})
    """
    return claims([_strengths_with_leads(leads[:hands]) for leads in halves])


def _strengths_with_leads(leads: Sequence[int]) -> list[Strength]:
    """Makes up strengths that have these leads, and so have the same winners as the real ones."""
    best_rung = 0
    strengths = []
    for lead in leads:
        if lead == AHEAD:
            best_rung += 1
        strengths.append(NOTHING if lead == BEHIND else (best_rung, ()))
    return strengths
