"""A table's expected chips and prizes, with their margins."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from handrank.engine.margins import margin_of_mean
from handrank.engine.tally import Amount, Tally
from handrank.rules.pots import Claim
from handrank.stakes.payoffs import Leads, Payoffs


class Mean(NamedTuple):
    value: float
    margin: float | None
    """None if it is exact."""


class Expectations:
    """The mean of any payoff, over the deals that were counted or sampled."""

    def __init__(self, payoffs: Payoffs, tally: Tally, is_sample: bool) -> None:
        self._payoffs, self._tally, self._is_sample = payoffs, tally, is_sample
        self._outcomes_for = cache(self._find_outcomes)

    def mean(self, seat: int, payoff: Callable[[Leads], float]) -> Mean:
        """`payoff` must be one of this seat's."""
        outcomes, seats = self._outcomes_for(seat), self._payoffs.seats
        chances = {leads: float(count / self._tally.weight) for leads, count in outcomes.items()}
        values = list(map(payoff, chances))
        mean = values[0] if len(set(values)) == 1 else _dot(values, chances)
        if not self._is_sample:
            return Mean(mean, None)
        # The best and the worst may not have come up, but the margin must allow for them.
        extremes = self._payoffs.won_by({seat}), self._payoffs.won_by({*seats} - {seat})
        possible = [*values, *map(payoff, extremes)]
        sample = list(zip(values, outcomes.values(), strict=True))
        return Mean(mean, margin_of_mean(sample, possible))

    def need(self) -> float | None:
        """Returns the equity at which calling and folding are equal, if no deal is tied."""
        payoffs = self._payoffs
        if len(payoffs.all_in.contested) > 1:
            return None
        # With prizes it matters who else wins, so each does as often as it did here.
        wins = {seat: self._tally.equity(seat) + 1e-12 for seat in payoffs.seats[1:]}
        lose = fsum(payoffs.calling(payoffs.won_by({seat})) * it for seat, it in wins.items())
        lose, win = lose / fsum(wins.values()), payoffs.calling(payoffs.won_by({0}))
        fold = self.mean(0, payoffs.folding).value
        return (fold - lose) / (win - lose) if win - lose > 1e-9 * abs(win) else None

    def _find_outcomes(self, seat: int) -> Mapping[Leads, Amount]:
        """If only claims were counted, it makes up outcomes that give this seat those."""
        if self._tally.outcomes:
            return self._tally.outcomes
        others = [each for each in self._payoffs.seats if each != seat]

        def outcome(claim: Claim) -> Leads:
            return self._payoffs.won_by(*([seat, *others][:n] or others[:1] for n in claim))

        claims = self._tally.claims_of(seat)
        lost = {(0,): self._tally.weight - sum(claims.values())}
        return {outcome(claim): count for claim, count in (claims | lost).items() if count > 0}


def _dot(values: Sequence[float], chances: Mapping[Leads, float]) -> float:
    return fsum(value * chance for value, chance in zip(values, chances.values(), strict=True))
