"""What a hold is played for. Each `Objective` turns the tally of its deals into a value."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import hypot, sqrt
from operator import add, mul
from typing import NamedTuple

from handrank.advice.result import Unit
from handrank.engine.job import CLAIMS, LEVELS, STRENGTHS, Wants
from handrank.engine.margins import margin_of_mean, possible_scores
from handrank.engine.run import Simulation
from handrank.engine.tally import Z95, Amount, mean_and_variance
from handrank.rules.game import Game

SHARE_BEATEN = Unit("the expected share of all hands that the final hand beats", ".4%")


class HoldValue(NamedTuple):
    mean: float
    margin: float | None = None
    """None if the mean is exact, or if no honest margin can be given."""
    is_exact: bool = True


class Objective(ABC):
    unit: Unit
    wants: Wants = LEVELS
    sign = 1
    """It is -1 if the lowest value is the best."""

    @abstractmethod
    def value(self, outcome: Simulation) -> HoldValue: ...


class OfLevel(Objective):
    """It depends only on the final hand's category, or its score."""

    @abstractmethod
    def of(self, level: int) -> float: ...

    @abstractmethod
    def possible(self) -> Sequence[float] | None:
        """Returns every payout or score that a final hand could get, or None if those are unknown.

        A sample's margin must allow for the values that it never dealt.
        """

    def value(self, outcome: Simulation) -> HoldValue:
        tally, seed = outcome
        counts = [(self.of(level), count) for level, count in tally.levels[0].items()]
        mean, _ = mean_and_variance(counts)
        if seed is None:
            return HoldValue(mean)
        possible = self.possible()
        margin = margin_of_mean(counts, possible) if possible else None
        return HoldValue(mean, margin, is_exact=False)


class Payout(OfLevel):
    unit = Unit("the expected payout of one coin", ".4f")

    def __init__(self, by_rung: Sequence[float], by_name: dict[str, float], terms: str) -> None:
        self._by_rung, self.by_name, self.terms = by_rung, by_name, terms

    def of(self, level: int) -> float:
        return self._by_rung[level]

    def possible(self) -> Sequence[float]:
        return self._by_rung


class Score(OfLevel):
    unit = Unit("the mean score", ",.4f")

    def __init__(self, game: Game) -> None:
        self._game = game
        self.sign = -1 if game.lowest_wins else 1

    def of(self, level: int) -> float:
        return level

    def possible(self) -> Sequence[float] | None:
        return possible_scores(self._game)


class PotShare(Objective):
    """The hand's equity against the table's other player."""

    wants = CLAIMS

    def __init__(self, opponent: str) -> None:
        self.unit = Unit(f"the equity against {opponent}", ".4%")

    def value(self, outcome: Simulation) -> HoldValue:
        tally, seed = outcome
        if seed is None:
            return HoldValue(tally.equity(0))
        return HoldValue(tally.equity(0), tally.margin(0), is_exact=False)


class ShareBeaten(Objective):
    """A final hand is worth the share of all hands of its size that it beats, a tie being half."""

    unit, wants = SHARE_BEATEN, STRENGTHS

    def __init__(self, every_hand: Simulation) -> None:
        tally, seed = every_hand
        counts, self._hands, self.is_exact = tally.levels[0], tally.deals, seed is None
        self._strengths = sorted(counts)
        self._below: list[Amount] = list(
            accumulate(map(counts.__getitem__, self._strengths), initial=0)
        )
        self._doubled = dict(
            zip(self._strengths, map(add, self._below, self._below[1:]), strict=True)
        )
        """For each strength, 2 for each hand that it beats and 1 for a tie, so sums are exact."""

    def value(self, outcome: Simulation) -> HoldValue:
        (tally, seed), whole = outcome, 2 * self._hands
        counts = tally.levels[0]
        for unseen in () if self.is_exact else counts.keys() - self._doubled.keys():
            self._doubled[unseen] = 2 * self._below[bisect_left(self._strengths, unseen)]
        worths = list(map(self._doubled.__getitem__, counts))
        mean = float(sum(map(mul, worths, counts.values())) / (whole * tally.deals))
        margins = []
        if not self.is_exact:
            # The variance of a value between 0 and 1 is at most 0.25.
            margins.append(Z95 * sqrt(0.25 / self._hands))
        if seed is not None:
            shares = [worth / whole for worth in map(int, worths)]
            sample = list(zip(shares, counts.values(), strict=True))
            margins.append(margin_of_mean(sample, possible=(0, 1)))
        return HoldValue(mean, hypot(*margins), is_exact=False) if margins else HoldValue(mean)
