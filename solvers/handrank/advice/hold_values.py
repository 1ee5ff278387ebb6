"""This module has the *objectives*: what a player may be after, in choosing which cards to hold.

The engine deals out the draws to a hold, and counts how they end. An objective says what to count,
and turns those counts into the hold's value, which is always a mean over the draws.

In Jacks or Better, `Ah Kh Qh Jh` is held from `Ah Kh Qh Jh 9h`. Of the 47 cards that may come:

    1 makes a royal flush       which pays 800
    7 make a flush                           6
    3 make a straight                        4
    12 make a high pair                      1

So its `MeanPayout` is (800 + 42 + 12 + 12) / 47, or 18.43.

A hand's *level* is the number of its category, from 0 for the weakest; or in a game with points,
its score. Its *strength* is finer, and orders it among all hands.

The engine's result is a `Simulation`: a *tally* of the counts, and the seed of the sample, which is
None if every draw was counted. `tally.levels[player]` says how often a player ended on each level;
or on each strength, if the objective `wants` those. A *margin* is half a 95% confidence interval.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import hypot, sqrt
from operator import mul
from typing import Any, NamedTuple

from handrank.advice.result import ValueUnit
from handrank.engine.job import CLAIMS, LEVELS, STRENGTHS, Wants
from handrank.engine.margins import margin_of_mean, possible_scores
from handrank.engine.run import Simulation
from handrank.engine.tally import Z95, Amount, mean_and_variance
from handrank.rules.game import Game

SHARE_BEATEN = ValueUnit("the expected share of all hands that the final hand beats", ".4%")

_PLAYER = 0
"""The index of the hand that is being advised. Any opponent comes after it."""


class HoldValue(NamedTuple):
    """What a hold is worth, on average over its draws."""

    mean: float
    margin: float | None = None
    """The mean's 95% margin. It is None if the mean is exact, or if no honest margin is known."""
    is_exact: bool = True


class Objective(ABC):
    """What a hand is played for."""

    unit: ValueUnit
    """What a value means, and how it is printed."""
    wants: Wants
    """What the engine must count in a hold's deals."""
    lowest_is_best = False

    @abstractmethod
    def value(self, simulation: Simulation) -> HoldValue:
        """Returns the value of a hold, given the count or the sample of its deals."""


class LevelObjective(Objective):
    """An objective that depends only on the final hand's level: its category, or its score."""

    wants = LEVELS

    @abstractmethod
    def value_of_level(self, level: int) -> float:
        """Returns what a final hand on this level is worth."""

    @abstractmethod
    def possible_values(self) -> Sequence[float] | None:
        """Returns every payout or score that a final hand could get, or None if those are unknown.

        A sample's margin must allow for the values that it never dealt.
        """

    def value(self, simulation: Simulation) -> HoldValue:
        """Returns a hold's mean value, over the categories or scores that its deals end in."""
        tally, seed = simulation
        counts_by_level = tally.levels[_PLAYER]
        counts = [(self.value_of_level(level), count) for level, count in counts_by_level.items()]
        mean, _ = mean_and_variance(counts)
        if seed is None:
            return HoldValue(mean)
        possible = self.possible_values()
        margin = margin_of_mean(counts, possible) if possible else None
        return HoldValue(mean, margin, is_exact=False)


class MeanPayout(LevelObjective):
    """The objective of winning the most from a paytable, as in video poker."""

    unit = ValueUnit("the expected payout of one coin", ".4f")

    def __init__(self, by_rung: Sequence[float], by_name: dict[str, float], in_words: str) -> None:
        """Takes one paytable in three forms.

        `by_rung` has the payouts from the weakest category up, and gives the values. `by_name` and
        `in_words` are only for showing with the advice.
        """
        self._by_rung = by_rung
        self.by_name = by_name
        self.in_words = in_words

    def value_of_level(self, level: int) -> float:
        """Returns the payout of the category whose number is `level`."""
        return self._by_rung[level]

    def possible_values(self) -> Sequence[float]:
        """Returns every payout of the paytable."""
        return self._by_rung


class MeanScore(LevelObjective):
    """The objective of the best score, in a game with points."""

    unit = ValueUnit("the mean score", ",.4f")

    def __init__(self, game: Game) -> None:
        self._game = game
        self.lowest_is_best = game.lowest_wins

    def value_of_level(self, level: int) -> float:
        """Returns the level itself, since in a game with points a level is a score."""
        return level

    def possible_values(self) -> Sequence[float] | None:
        """Returns every score, or None if the game has no lookup table that lists them."""
        return possible_scores(self._game)


class PotShare(Objective):
    """The objective of the highest equity against an opponent."""

    wants = CLAIMS  # Who wins how much of the pot.

    def __init__(self, opponent: str) -> None:
        """Takes the opponent in words, such as `a random hand`, to say what a value means."""
        self.unit = ValueUnit(f"the equity against {opponent}", ".4%")

    def value(self, simulation: Simulation) -> HoldValue:
        """Returns the player's equity, with a margin if it was sampled."""
        tally, seed = simulation
        if seed is None:
            return HoldValue(tally.equity(_PLAYER))
        return HoldValue(tally.equity(_PLAYER), tally.margin(_PLAYER), is_exact=False)


class ShareBeaten(Objective):
    """The objective of beating the largest share of all hands of one size, a tie counting half.

    So that sums stay whole and exact, a strength is scored in *half-wins*: 2 for each hand that it
    beats, and 1 for each that it ties. If 10 hands in all have the strengths 1, 2 and 3 in the
    numbers 5, 4 and 1, then strength 2 has 2 * 5 + 4 = 14 half-wins of a possible 20, or 70%.
    """

    unit = SHARE_BEATEN
    wants = STRENGTHS

    def __init__(self, every_hand: Simulation) -> None:
        """Works out each strength's half-wins.

        `every_hand` is the count, or a sample, of the strengths of a wholly unknown hand.
        """
        tally, seed = every_hand
        counts = tally.levels[_PLAYER]
        self.is_exact = seed is None
        self._hand_count = tally.deals
        self._strengths = sorted(counts)
        self._hands_below: list[Amount] = list(
            accumulate((counts[strength] for strength in self._strengths), initial=0)
        )
        """How many hands are weaker than each of the strengths; and last, how many there are."""
        self._half_wins = {
            strength: 2 * below + counts[strength]
            for strength, below in zip(self._strengths, self._hands_below, strict=False)
        }

    def value(self, simulation: Simulation) -> HoldValue:
        """Returns the mean share of all hands that a hold's final hands beat.

        The ranking of all hands may be a sample, and so may the hold's draws. The margin allows for
        both.
        """
        tally, seed = simulation
        counts = tally.levels[_PLAYER]
        if not self.is_exact:
            self._add_unseen_strengths(counts)
        # Each hold has thousands of strengths, and `play` values holds at every move: hence `map`.
        half_wins = list(map(self._half_wins.__getitem__, counts))
        total = sum(map(mul, half_wins, counts.values()))
        most_half_wins = 2 * self._hand_count
        mean = float(total / (most_half_wins * tally.deals))

        margins = []
        if not self.is_exact:
            # The ranking is a sample. The variance of a value between 0 and 1 is at most 0.25.
            margins.append(Z95 * sqrt(0.25 / self._hand_count))
        if seed is not None:
            shares = [int(score) / most_half_wins for score in half_wins]
            sample = list(zip(shares, counts.values(), strict=True))
            margins.append(margin_of_mean(sample, possible=(0, 1)))
        if not margins:
            return HoldValue(mean)
        return HoldValue(mean, hypot(*margins), is_exact=False)

    def _add_unseen_strengths(self, counts: dict[Any, Amount]) -> None:
        """Gives half-wins to the strengths in `counts` that the sample of all hands never dealt.

        Such a strength ties with none of the sampled hands, so only the weaker ones count.
        """
        for strength in counts.keys() - self._half_wins.keys():
            weaker_hands = self._hands_below[bisect_left(self._strengths, strength)]
            self._half_wins[strength] = 2 * weaker_hands
