"""The stacks after a deal in which every seat is all in."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from more_itertools import sliced

from handrank.deals import Stakes
from handrank.rules.pots import Claim, claims_by_leads
from handrank.stakes.side_pots import SidePot, paid_out, side_pots

Claims = Sequence[Mapping[int, Claim]]
"""For each pot, each winner's claim to it."""


class AllIn:
    """Some of the players are all in. The others lose what they have posted to the main pot."""

    def __init__(self, stakes: Stakes, seats: range) -> None:
        stacks = stakes.stacks or [Fraction(0)] * len(seats)
        posted = stakes.posted or [Fraction(0)] * len(stacks)
        put_in = [stacks[it] if it in seats else posted[it] for it in range(len(stacks))]
        dead = stakes.pot + sum(put_in[it] for it in range(len(stacks)) if it not in seats)
        self._behind = [stack - amount for stack, amount in zip(stacks, put_in, strict=True)]
        self.pots = side_pots({seat: stacks[seat] for seat in seats}, (), dead)
        self.order = self.pots[0].seats
        """The seats, largest stack first. Those of each pot are the first few."""

    @property
    def contested(self) -> list[SidePot[Fraction]]:
        """The pots, without the chips that no one could match."""
        return [self.pots[0], *(pot for pot in self.pots[1:] if len(pot.seats) > 1)]

    def claims(self, leads: Sequence[int]) -> Claims:
        """`leads` are those of the seats in `order`, for each half in turn."""
        halves = list(sliced(leads, len(self.order)))
        return [
            {self.order[place]: it for place, it in claims_by_leads(halves, len(pot.seats)).items()}
            for pot in self.pots
        ]

    def stacks_after(self, claims: Claims) -> tuple[Fraction, ...]:
        won = paid_out(self.pots, claims)
        return tuple(behind + won.get(it, 0) for it, behind in enumerate(self._behind))
