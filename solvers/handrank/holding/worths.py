"""What a hold is played for. Each `Worth` turns the engine's tally of its deals into a value."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from operator import add, mul
from typing import NamedTuple

from handrank.engine.job import CLAIMS, LEVELS, STRENGTHS, Wants
from handrank.engine.run import Simulation
from handrank.engine.tally import Z95, Amount, mean_and_variance
from handrank.holding.advice import Unit
from handrank.rules.game import Game

SHARE_BEATEN = Unit("the expected share of all hands that the final hand beats", ".4%")


class Value(NamedTuple):
    mean: float
    margin: float | None = None
    """None if it is exact."""


class Worth(ABC):
    unit: Unit
    wants: Wants = LEVELS
    sign = 1
    """It is -1 if the lowest value is the best."""

    @abstractmethod
    def value(self, outcome: Simulation) -> Value: ...


class OfLevel(Worth):
    """It depends only on the final hand's category, or its score."""

    @abstractmethod
    def of(self, level: int) -> float: ...

    def value(self, outcome: Simulation) -> Value:
        tally, seed = outcome
        mean, variance = mean_and_variance((self.of(it), n) for it, n in tally.levels[0].items())
        return Value(mean, None if seed is None else Z95 * sqrt(variance / tally.deals))


class Payout(OfLevel):
    unit = Unit("the expected payout of one coin", ".4f")

    def __init__(self, by_rung: Sequence[float], by_name: dict[str, float], terms: str) -> None:
        self._by_rung, self.by_name, self.terms = by_rung, by_name, terms

    def of(self, level: int) -> float:
        return self._by_rung[level]


class Score(OfLevel):
    unit = Unit("the mean score", ",.4f")

    def __init__(self, game: Game) -> None:
        self.sign = -1 if game.lowest_wins else 1

    def of(self, level: int) -> float:
        return level


class PotShare(Worth):
    """The hand's equity against the table's other player."""

    wants = CLAIMS

    def __init__(self, opponent: str) -> None:
        self.unit = Unit(f"the equity against {opponent}", ".4%")

    def value(self, outcome: Simulation) -> Value:
        tally, seed = outcome
        return Value(tally.equity(0), None if seed is None else tally.margin(0))


class ShareBeaten(Worth):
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

    def value(self, outcome: Simulation) -> Value:
        (tally, seed), whole = outcome, 2 * self._hands
        counts = tally.levels[0]
        for unseen in () if self.is_exact else counts.keys() - self._doubled.keys():
            self._doubled[unseen] = 2 * self._below[bisect_left(self._strengths, unseen)]
        worths = list(map(self._doubled.__getitem__, counts))
        mean = float(sum(map(mul, worths, counts.values())) / (whole * tally.deals))
        variances = [] if self.is_exact else [0.25 / self._hands]  # No share's is larger.
        if seed is not None:
            _, variance = mean_and_variance(zip(map(int, worths), counts.values(), strict=True))
            variances.append(variance / whole**2 / tally.deals)
        return Value(mean, Z95 * sqrt(sum(variances)) if variances else None)
