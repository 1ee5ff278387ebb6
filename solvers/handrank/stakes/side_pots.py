"""The pots that unequal stakes make, and who gets them."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from handrank.rules.pots import WHOLE, Claim

Exact = TypeVar("Exact", Fraction, Decimal)


class SidePot(NamedTuple, Generic[Exact]):
    """The main pot is one too."""

    size: Exact
    seats: tuple[int, ...]
    """Those who contend for it, the largest stake first."""


def side_pots(
    stakes: Mapping[int, Exact], folded: Iterable[Exact], dead: Exact
) -> list[SidePot[Exact]]:
    """Returns the main pot, and then the others. Chips that no one matched are a pot for one seat.

    `stakes` has what each contender put in. Each of `folded` goes to the pots that it reaches, and
    `dead` to the main one.
    """
    order = sorted(stakes, key=lambda seat: -stakes[seat])
    every = list(chain(stakes.values(), folded))
    pots: list[SidePot[Exact]] = []
    below: Exact = dead - dead
    for level in sorted(set(stakes.values())):
        top = max(every) if level == stakes[order[0]] else level
        size = sum([min(each, top) - below for each in every if each > below], dead)
        pots.append(SidePot(size, tuple([seat for seat in order if stakes[seat] >= level])))
        below, dead = level, dead - dead
    return pots


@cache
def exact_share(claim: Claim) -> Fraction:
    return sum((Fraction(1, len(claim) * winners) for winners in claim if winners), Fraction(0))


def paid_out(
    pots: Sequence[SidePot[Exact]], claims: Sequence[Mapping[int, Claim]]
) -> dict[int, Fraction]:
    """Returns what each winner gets. `claims` has, for each pot, each winner's claim to it."""
    won = dict[int, Fraction]()
    for pot, by_seat in zip(pots, claims, strict=True):
        for seat, claim in by_seat.items():
            amount = (
                Fraction(pot.size) if claim == WHOLE else Fraction(pot.size) * exact_share(claim)
            )
            won[seat] = won[seat] + amount if seat in won else amount
    return won
