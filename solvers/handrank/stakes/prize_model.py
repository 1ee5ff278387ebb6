"""The independent chip model of Malmuth and Harville.

A player comes first in proportion to their stack, and so on among the rest. That is the order in
which they would finish a race, if each one's time is exponential with their stack as its rate. So a
player's prize is an integral over their time, of the prize for how many others have finished by
then. It agrees with adding up every order to 12 digits, and takes far fewer steps.
"""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, log, sqrt
from statistics import fmean

import numpy as np

from handrank.lookup.multisets import Array

_EARLIEST, _LATEST = 1e-16, 40.0
"""The times that matter: as a share of the first finisher's mean time, and of the last one's."""
_TIMES_AT_ONCE = 128


def prizes_after(
    stacks: Sequence[float], before: Sequence[float], prizes: Sequence[float]
) -> list[float]:
    """Returns each player's expected prize.

    Those with no chips finish in the order of their stacks `before`, and equal ones share.
    """
    places, found = [*prizes, *[0.0] * (len(stacks) - len(prizes))], [0.0] * len(stacks)
    alive = [player for player, stack in enumerate(stacks) if stack]
    expected = _expected([stacks[it] for it in alive], prizes[: len(alive)])
    for player, prize in zip(alive, expected, strict=True):
        found[player] = prize
    out = sorted((it for it, stack in enumerate(stacks) if not stack), key=lambda it: -before[it])
    place = len(alive)
    for equals in (list(each) for _, each in groupby(out, before.__getitem__)):
        for player in equals:
            found[player] = fmean(places[place : place + len(equals)])
        place += len(equals)
    return found


def seconds_for(players: int, prizes: int) -> float:
    """Estimates one call of `prizes_after`."""
    return players * (1 + sqrt(players)) * (2e-5 + 6e-7 * prizes)


def _expected(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    if len(set(stacks)) == 1:
        return [sum(prizes) / len(stacks)] * len(stacks)
    rates = np.array(stacks) / sum(stacks)
    # The integrand is smooth in the logarithm of the time, so evenly spaced points are enough.
    step, start = min(0.2, 0.55 / sqrt(len(rates))), log(_EARLIEST)
    times = np.exp(start + step * np.arange(ceil((log(_LATEST / rates.min()) - start) / step)))
    parts = np.array_split(times, ceil(len(times) / _TIMES_AT_ONCE))
    totals = step * sum(_summed_at(each, rates, prizes) for each in parts)
    # Equal stacks must have equal prizes, whatever the rounding.
    prize_of = dict(zip(stacks, np.ravel(totals).tolist(), strict=True))
    return [prize_of[stack] for stack in stacks]


def _summed_at(times: Array, rates: Array, prizes: Sequence[float]) -> Array:
    """Each array within has a row for each number of finishers, and a column for each time."""
    expected = np.outer(rates, times)
    running, finished = np.exp(-expected), -np.expm1(-expected)
    chances = np.zeros((len(rates), len(prizes), len(times)))
    chances[0, 0] = 1  # For each player: how many of those listed before them have finished.
    for player, earlier in enumerate(chances[:-1]):
        chances[player + 1] = earlier * running[player]
        chances[player + 1, 1:] += earlier[:-1] * finished[player]
    worth, found = np.outer([*prizes, 0], np.ones(len(times))), np.zeros(len(rates))
    for player in reversed(range(len(rates))):
        # `worth` is the mean prize, over how many of those listed after them have finished too.
        mean = (chances[player] * worth[:-1]).sum(axis=0)
        found[player] = (mean * expected[player] * running[player]).sum()
        worth[:-1] = worth[:-1] * running[player] + worth[1:] * finished[player]
    return found
