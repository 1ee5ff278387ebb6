"""Finds ranges from which no player can gain by departing: a Nash equilibrium of push or fold.

The method is adapted from discounted counterfactual regret minimisation (Brown and Sandholm, 2019).
Each hand at each turn has a *regret* for going all in, which is how much better that would have
done than what it has played so far; and another for folding. It next plays each in proportion to
its regret. The strategies go round the equilibrium, and their average closes in on it.

A *strategy* has a row for each turn, with the chance of going all in for each starting hand. The
*gap* is the most that any one player could gain by playing otherwise. Each player acts only once,
so their best reply is simply to go all in with the hands that gain by it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from handrank.feedback import Progress, listener
from handrank.lookup.multisets import Array
from handrank.shoving.decisions import Turn
from handrank.shoving.valuing import Gains, Valuer

_SMALL_GAP = 1e-5
"""The gap, in big blinds, at which the search ends."""
_FEWEST_ROUNDS = 20
"""A rare turn adds little to the gap, even if it is badly played. It has settled by then."""
_MOST_ROUNDS = 100
_ROUNDS_BETWEEN_CHECKS = 10
_STEPS_PER_ROUND = 10
"""How often the earlier turns are adjusted, for each adjustment of the costly overcalls."""
_DECIMALS = 2
"""A hand goes all in a whole percentage of the time, so that its range is short to write."""
_NO_GAIN = 1e-9
"""A smaller gain, in big blinds, is a rounding error."""

# How many all-ins a turn faces.
_FIRST_IN = 0
_CALL = 1
_OVERCALL = 2


class Equilibrium(NamedTuple):
    """A strategy, with what was measured of that very strategy."""

    strategy: Array
    gains: Gains
    gap: float


def find_equilibrium(
    valuer: Valuer, turns: list[Turn], fixed: Mapping[Turn, Array], big_blind: float
) -> Equilibrium:
    """Adjusts all the turns but the `fixed` ones. `big_blind` is what a big blind is worth."""
    search = _Search(valuer, turns, fixed, big_blind)
    strategies = []
    candidates = []
    for rounds in range(1, _MOST_ROUNDS + 1):
        listener().progress(Progress(rounds / (rounds + _ROUNDS_BETWEEN_CHECKS), "solving"))
        strategies.append(search.play_round())
        if rounds >= _FEWEST_ROUNDS and rounds % _ROUNDS_BETWEEN_CHECKS == 0:
            # The early rounds are left out, so that a hand that has settled is played every time.
            average = np.mean(strategies[rounds // 2 :], axis=0)
            candidates.append(search.measure(average))
            if candidates[-1].gap <= _SMALL_GAP * big_blind:
                break
    return min(candidates, key=lambda candidate: candidate.gap)


class _Search:
    """The current strategy and its regrets."""

    def __init__(
        self, valuer: Valuer, turns: list[Turn], fixed: Mapping[Turn, Array], big_blind: float
    ) -> None:
        self._valuer = valuer
        self._big_blind = big_blind
        self._seats = np.array([turn.seat for turn in turns])
        self._all_ins_faced = np.array([len(turn.facing) for turn in turns])
        self._is_free = np.array([turn not in fixed for turn in turns])
        never = np.zeros(valuer.class_count)
        self._strategy = np.array([fixed.get(turn, never) for turn in turns])
        self._regrets = np.zeros((2, *self._strategy.shape))
        """For going all in and then for folding, an array like the strategy."""
        self._adjustments = dict.fromkeys((_FIRST_IN, _CALL, _OVERCALL), 0)

    def play_round(self) -> Array:
        """Adjusts every free turn, the later ones first. Returns the round's average strategy."""
        overcalls = self._valuer.value_overcalls(self._strategy)
        steps = []
        for _ in range(_STEPS_PER_ROUND):
            for all_ins_faced in _CALL, _FIRST_IN:
                self._adjust(all_ins_faced, self._valuer.earlier_gains(self._strategy, overcalls))
            steps.append(self._strategy.copy())
        average: Array = np.mean(steps, axis=0)
        self._adjust(_OVERCALL, self._valuer.all_gains(average, overcalls))
        return average

    def _adjust(self, all_ins_faced: int, gains: Gains) -> None:
        """Adds to the regrets of the free turns that face this many all-ins, and replays them."""
        rows = self._is_free & (self._all_ins_faced == all_ins_faced)
        played = self._strategy[rows]
        gain = gains.by_hand[rows]
        gain[abs(gain) < _NO_GAIN * self._big_blind] = 0
        regrets = self._regrets[:, rows] + [gain * (1 - played), -gain * played]

        # Old regrets fade, and those below 0 fade quickly. These rates are the method's own.
        self._adjustments[all_ins_faced] += 1
        age = self._adjustments[all_ins_faced] ** 1.5
        self._regrets[:, rows] = regrets * np.where(regrets > 0, age / (age + 1), 0.5)

        for_all_in, for_folding = np.maximum(regrets, 0)
        total = for_all_in + for_folding
        self._strategy[rows] = np.divide(for_all_in, total, out=played, where=total > 0)

    def measure(self, average: Array) -> Equilibrium:
        """Rounds a strategy as it will be reported, and then finds its gains and its gap."""
        strategy = np.where(self._is_free[:, None], average.round(_DECIMALS), self._strategy)
        gains = self._valuer.all_gains(strategy, self._valuer.value_overcalls(strategy))
        best_gains = np.maximum(gains.by_hand, 0)
        missed_by_turn = (gains.chances * (best_gains - strategy * gains.by_hand)).sum(axis=1)
        missed_by_seat = np.bincount(self._seats, missed_by_turn * self._is_free)
        return Equilibrium(strategy, gains, gap=float(missed_by_seat.max()))
