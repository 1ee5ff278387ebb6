"""This module averages a spot's payoffs over its deals, to give expected chips and prizes.

The engine's `Tally` says how often each *outcome* came up, which is who beat whom. `Payoffs` says
what an outcome pays. A seat that has 200 chips after 3 deals in 10, and none after the others,
expects 60.

A *seat* is a player in the deal, by number. Only the first, seat 0, may have a choice between
calling and folding. An outcome is stored as `Leads`, which this module only passes to `Payoffs`.
A high-low game divides the pot into two *halves*, and any other game has one.
"""

from collections.abc import Callable, Mapping
from functools import cache
from math import fsum
from typing import NamedTuple

from handrank.engine.margins import margin_of_mean
from handrank.engine.tally import Amount, Tally
from handrank.rules.pots import Claim
from handrank.stakes.payoffs import NO_CLAIM, Leads, Payoffs

_TINY_EQUITY = 1e-12
"""Added to each opponent's equity, so that their sum is above 0 even if none of them can win."""
_ROUNDING_ERROR = 1e-9
"""Two payoffs count as equal if they differ by less than this share of their size."""


class Mean(NamedTuple):
    """An expected value, with its 95% margin if it comes from a sample."""

    value: float
    margin: float | None


class Expectations:
    """The mean of any payoff, over the deals that were counted or sampled for one spot."""

    def __init__(self, payoffs: Payoffs, tally: Tally, is_sample: bool) -> None:
        self._payoffs = payoffs
        self._tally = tally
        self._is_sample = is_sample
        self._outcome_counts = cache(self._find_outcome_counts)

    def mean(self, seat: int, payoff: Callable[[Leads], float]) -> Mean:
        """Returns the mean of `payoff`, which must say what an outcome pays to this `seat`."""
        counts = self._outcome_counts(seat)
        values_and_counts = [(payoff(leads), count) for leads, count in counts.items()]
        values = [value for value, _ in values_and_counts]
        if len(set(values)) == 1:
            mean = values[0]  # A sure payoff stays free of rounding error.
        else:
            total = self._tally.weight
            mean = fsum(value * float(count / total) for value, count in values_and_counts)
        if not self._is_sample:
            return Mean(mean, None)

        # The best and the worst outcome may not have come up, but the margin must allow for them.
        opponents = set(self._payoffs.seats) - {seat}
        best = payoff(self._payoffs.won_by({seat}))
        worst = payoff(self._payoffs.won_by(opponents))
        return Mean(mean, margin_of_mean(values_and_counts, [*values, best, worst]))

    def need(self) -> float | None:
        """Returns the equity that the first seat needs for a call to break even, leaving out ties.

        A call of 50 into a pot of 150 wins 150 or loses 50, so it needs 50 / 200 = 0.25. Returns
        None if there are side pots, each with its own equity, or if winning gains nothing.
        """
        payoffs = self._payoffs
        if len(payoffs.all_in.contested) > 1:
            return None
        win = payoffs.value_of_calling(payoffs.won_by({0}))
        lose = self._mean_of_lost_call()
        if win - lose <= _ROUNDING_ERROR * abs(win):
            return None
        fold = self.mean(0, payoffs.value_of_folding).value
        # This solves `equity * win + (1 - equity) * lose = fold`.
        return (fold - lose) / (win - lose)

    def _mean_of_lost_call(self) -> float:
        """Returns the first seat's mean payoff when it calls and loses.

        With prizes it matters which opponent wins, so each is weighted by their equity.
        """
        payoffs = self._payoffs
        equities = {seat: self._tally.equity(seat) + _TINY_EQUITY for seat in payoffs.seats[1:]}
        weighted_sum = fsum(
            payoffs.value_of_calling(payoffs.won_by({seat})) * equity
            for seat, equity in equities.items()
        )
        return weighted_sum / fsum(equities.values())

    def _find_outcome_counts(self, seat: int) -> Mapping[Leads, Amount]:
        """Returns how often each outcome came up, in enough detail for this seat's payoff.

        Where a seat's payoff depends only on its own share of the pot, the engine counts no
        outcomes, but only the seat's *claims*: how many players it shared the pot with. An outcome
        is then made up for each claim.
        """
        if self._tally.outcomes:
            return self._tally.outcomes
        claim_counts = dict(self._tally.claims_of(seat))
        # The tally's `weight` is the total for all the deals. The seat lost those with no claim.
        claim_counts[NO_CLAIM] = self._tally.weight - sum(claim_counts.values())
        return {
            self._outcome_with_claim(seat, claim): count
            for claim, count in claim_counts.items()
            if count > 0
        }

    def _outcome_with_claim(self, seat: int, claim: Claim) -> Leads:
        """Makes up an outcome that gives the seat this claim.

        For each half of the pot, a claim has the number of winners, or 0 if the seat isn't one.
        """
        opponents = [other for other in self._payoffs.seats if other != seat]
        # It doesn't matter which opponents tie or win, so the first ones are taken.
        winners_by_half = [
            [seat, *opponents[: winners - 1]] if winners else opponents[:1] for winners in claim
        ]
        return self._payoffs.won_by(*winners_by_half)
