"""The pots that unequal stakes make, and who gets them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrank.rules.pots import Claim


class SidePot(NamedTuple):
    """The main pot is one too."""

    size: Fraction
    seats: tuple[int, ...]
    """Those who contend for it, the largest stake first."""


def side_pots(
    stakes: Mapping[int, Fraction], folded: Iterable[Fraction], dead: Fraction
) -> list[SidePot]:
    """Returns the main pot, and then the others. Chips that no one matched are a pot for one seat.

    `stakes` has what each contender put in. Each of `folded` goes to the pots that it reaches, and
    `dead` to the main one.
    """
    order, below = sorted(stakes, key=lambda seat: -stakes[seat]), Fraction(0)
    pots, every = list[SidePot](), [*stakes.values(), *folded]
    for level in sorted(set(stakes.values())):
        top = max(every) if level == stakes[order[0]] else level
        size = sum(
            (min(each, top) - below for each in every if each > below),
            Fraction(0 if pots else dead),
        )
        pots.append(SidePot(size, tuple(seat for seat in order if stakes[seat] >= level)))
        below = level
    return pots


def exact_share(claim: Claim) -> Fraction:
    return sum((Fraction(1, len(claim) * winners) for winners in claim if winners), Fraction(0))


def paid_out(pots: Sequence[SidePot], claims: Sequence[Mapping[int, Claim]]) -> dict[int, Fraction]:
    """Returns what each winner gets. `claims` has, for each pot, each winner's claim to it."""
    won = dict[int, Fraction]()
    for pot, by_seat in zip(pots, claims, strict=True):
        for seat, claim in by_seat.items():
            won[seat] = won.get(seat, 0) + pot.size * exact_share(claim)
    return won
