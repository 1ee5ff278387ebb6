"""Finds what each way for a hand of push or fold to end is worth to each player.

A *group* is the seats that are all in, and a *finish* says how many of their hands beat each one.
A player's *value* is their chips; or with prizes, their expected prize by ICM, and any bounties.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from handrank.engine.all_ins.chances import FINISHES
from handrank.feedback import with_progress
from handrank.lookup.multisets import Array
from handrank.reading.push_fold import PushFoldSpot
from handrank.rules.pots import Claim
from handrank.shoving.decisions import Group, posted_by
from handrank.stakes.prize_model import check_time_for, prizes_after
from handrank.stakes.side_pots import SidePot, side_pots, winnings_by_seat


class Settler:
    """Pays out the pots, the prizes and the bounties of one spot."""

    def __init__(self, spot: PushFoldSpot) -> None:
        self._spot = spot
        self._posted = posted_by(spot)
        self._seats = range(len(spot.stacks))
        self._values_by_stacks: dict[tuple[Fraction, ...], Array] = {}
        self.values_before = self._values_of(spot.stacks)
        """Each seat's value with the stacks as they are before the hand."""

    @property
    def value_of_a_big_blind(self) -> float:
        """Roughly what a big blind is worth, which gives a scale to gains and losses."""
        spot = self._spot
        if not spot.prizes:
            return float(spot.big_blind)
        chips = sum(spot.stacks) + sum(spot.others)
        return float(spot.big_blind * sum(spot.prizes) / chips)

    def changes_by_group(self, groups: Sequence[Group]) -> dict[Group, Array]:
        """Returns for each group how every value changes, by seat and by the group's finish."""
        spot = self._spot
        if spot.prizes:
            outcomes = sum(len(FINISHES[len(group)]) for group in groups)
            check_time_for(outcomes, len(spot.stacks) + len(spot.others), len(spot.prizes))
        changes = {}
        for group in with_progress(groups, "finding what each all-in pays", step=1):
            values = [self._values_after(group, finish) for finish in FINISHES[len(group)]]
            changes[group] = (np.array(values) - self.values_before).T
        return changes

    def _values_after(self, group: Group, finish: Sequence[int]) -> Array:
        """Returns each seat's value after the group's showdown, all the others having folded."""
        antes, blinds, stakes = self._posted
        bets = {seat: stakes[seat] for seat in group}
        # The part of a folded blind that no one could match goes back to its owner.
        largest_bet = max(bets.values())
        lost = {seat: min(blinds[seat], largest_bet) for seat in self._seats if seat not in group}
        pots = side_pots(bets, folded=lost.values(), dead=sum(antes, Fraction(0)))
        beaten_by = dict(zip(group, finish, strict=True))
        claims = [_claims_to(pot, beaten_by) for pot in pots]

        winnings = winnings_by_seat(pots, claims)
        put_in = bets | lost
        stacks = tuple(stakes[seat] - put_in[seat] + winnings.get(seat, 0) for seat in self._seats)
        values: Array = self._values_of(stacks) + self._bounties_won(stacks, pots, claims)
        return values

    def _values_of(self, stacks: tuple[Fraction, ...]) -> Array:
        """Returns what these stacks are worth. Many showdowns end alike, so answers are kept."""
        spot = self._spot
        if not spot.prizes:
            return np.array(stacks, float)
        if stacks not in self._values_by_stacks:
            prizes = prizes_after(
                stacks=[float(stack) for stack in stacks + spot.others],
                stacks_before=[float(stack) for stack in spot.stacks + spot.others],
                prizes=[float(prize) for prize in spot.prizes],
            )
            self._values_by_stacks[stacks] = np.array(prizes[: len(stacks)])
        return self._values_by_stacks[stacks]

    def _bounties_won(
        self,
        stacks: Sequence[Fraction],
        pots: Sequence[SidePot[Fraction]],
        claims: Sequence[Mapping[int, Claim]],
    ) -> Array:
        """Returns the bounties that each seat wins. One goes with its owner's last side pot."""
        won = np.zeros(len(stacks))
        for seat, bounty in enumerate(self._spot.bounties):
            if stacks[seat] == 0:
                last_pot = max(number for number, pot in enumerate(pots) if seat in pot.seats)
                winners = list(claims[last_pot])
                won[winners] += float(bounty) / len(winners)
        return won


def _claims_to(pot: SidePot[Fraction], beaten_by: Mapping[int, int]) -> dict[int, Claim]:
    """Returns the winners of a pot, each with how many share it."""
    fewest = min(beaten_by[seat] for seat in pot.seats)
    winners = [seat for seat in pot.seats if beaten_by[seat] == fewest]
    return dict.fromkeys(winners, (len(winners),))
