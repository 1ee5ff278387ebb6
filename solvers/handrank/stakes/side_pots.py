"""This module divides unequal stakes into a main pot and side pots, and pays the pots out.

A player can win from each opponent only as much as they put in themselves. So the chips are cut
into layers, at the height of each contender's stake. Each layer is a pot, for those who reach it.

Ann, Bo and Cy (seats 0, 1 and 2) are all in for 100, 25 and 60. The main pot has 25 from each. The
side pot has the next 35 from Ann and Cy. No one matched Ann's last 40, so that is a pot for her
alone.

>>> stakes = {0: Fraction(100), 1: Fraction(25), 2: Fraction(60)}
>>> pots = side_pots(stakes, folded=[], dead=Fraction(0))
>>> [(int(pot.size), pot.seats) for pot in pots]
[(75, (0, 2, 1)), (70, (0, 2)), (40, (0,))]

If Bo has the best hand, and Ann and Cy tie, then Bo gets 75, Cy 35, and Ann 35 + 40.

A winner's *claim* to a pot says how many players share it: `(1,)` takes it all, and `(2,)` takes
half. In a split-pot game a claim has a number for each half, with 0 for a half that is lost.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from more_itertools import sliced

from handrank.deals import Stakes
from handrank.rules.pots import WHOLE, Claim, claims_by_leads

Exact = TypeVar("Exact", Fraction, Decimal)
"""A type of number that adds without rounding. Hand histories use `Decimal`."""
ClaimsByPot = Sequence[Mapping[int, Claim]]
"""For each pot, the claim of each seat that wins some of it."""


class SidePot(NamedTuple, Generic[Exact]):
    """A side pot, or the main pot."""

    size: Exact
    seats: tuple[int, ...]
    """The seats that contend for the pot, largest stake first."""


def side_pots(
    stakes: Mapping[int, Exact], folded: Iterable[Exact], dead: Exact
) -> list[SidePot[Exact]]:
    """Returns the main pot and then the side pots. Unmatched chips are a last pot, for one seat.

    `stakes` has what each contending seat put in. `folded` has what each other player put in,
    which goes to the pots that it reaches. The `dead` chips, such as antes, go to the main pot.
    """
    seats_by_stake = sorted(stakes, key=lambda seat: -stakes[seat])
    largest_stake = stakes[seats_by_stake[0]]
    contributions = list(stakes.values()) + list(folded)
    zero: Exact = dead - dead  # A zero of the caller's own type.

    pots: list[SidePot[Exact]] = []
    floor = zero  # The height up to which the chips are in a pot already.
    for stake in sorted(set(stakes.values())):
        # The last pot also takes whatever a folded player put in above every contender.
        ceiling = max(contributions) if stake == largest_stake else stake
        layer = [min(amount, ceiling) - floor for amount in contributions if amount > floor]
        size = sum(layer, zero if pots else dead)  # The first pot also has the dead chips.
        contenders = [seat for seat in seats_by_stake if stakes[seat] >= stake]
        pots.append(SidePot(size, tuple(contenders)))
        floor = stake
    return pots


def winnings_by_seat(pots: Sequence[SidePot[Exact]], claims: ClaimsByPot) -> dict[int, Fraction]:
    """Returns what each winning seat gets from all the pots together, without rounding."""
    winnings: dict[int, Fraction] = {}
    for pot, claim_by_seat in zip(pots, claims, strict=True):
        for seat, claim in claim_by_seat.items():
            # Arithmetic on fractions is slow, so this avoids multiplying by 1 and adding 0.
            amount = Fraction(pot.size)
            if claim != WHOLE:
                amount *= _exact_share(claim)
            if seat in winnings:
                amount += winnings[seat]
            winnings[seat] = amount
    return winnings


@cache
def _exact_share(claim: Claim) -> Fraction:
    """Returns the share of a pot that a claim gets.

    >>> _exact_share((1, 2))  # The high half alone, and the low half with one other player.
    Fraction(3, 4)
    """
    halves = len(claim)
    return sum((Fraction(1, halves * winners) for winners in claim if winners), Fraction(0))


class AllIn:
    """The pots of a showdown in which the given `seats` are all in, and the stacks after it.

    Players are numbered by their place in `stakes.stacks`. Any who is not among the `seats` loses
    what they have posted, such as a blind, to the main pot, and keeps the rest.
    """

    def __init__(self, stakes: Stakes, seats: range) -> None:
        # Without stacks, the seats put in nothing, and play for `stakes.pot` alone.
        stacks = stakes.stacks or [Fraction(0)] * len(seats)
        posted = stakes.posted or [Fraction(0)] * len(stacks)
        players = range(len(stacks))
        dead = stakes.pot + sum(posted[player] for player in players if player not in seats)

        # What each player keeps out of the pots, and so has whoever wins.
        self._chips_behind = [
            Fraction(0) if player in seats else stacks[player] - posted[player]
            for player in players
        ]
        self.pots = side_pots({seat: stacks[seat] for seat in seats}, folded=(), dead=dead)
        self.order = self.pots[0].seats
        """The seats, largest stack first. So the contenders for any pot are the first few."""

    @property
    def contested(self) -> list[SidePot[Fraction]]:
        """The pots, without the one for chips that no one could match."""
        main_pot, *other_pots = self.pots
        return [main_pot, *(pot for pot in other_pots if len(pot.seats) > 1)]

    def claims(self, leads: Sequence[int]) -> ClaimsByPot:
        """Returns the winners' claims to each pot.

        `leads` says of each seat in `order` whether its hand is ahead of, even with or behind the
        best hand before it. In a split-pot game, the leads for the second half follow.
        """
        leads_by_half = list(sliced(leads, len(self.order)))
        claims = []
        for pot in self.pots:
            # A pot's contenders are the first few in `order`, and a place is an index into that.
            claim_by_place = claims_by_leads(leads_by_half, len(pot.seats))
            claims.append({self.order[place]: claim for place, claim in claim_by_place.items()})
        return claims

    def stacks_after(self, claims: ClaimsByPot) -> tuple[Fraction, ...]:
        """Returns every player's stack once the pots are paid, whether or not they were all in."""
        winnings = winnings_by_seat(self.pots, claims)
        return tuple(
            behind + winnings.get(player, 0) for player, behind in enumerate(self._chips_behind)
        )
