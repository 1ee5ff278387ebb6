"""This module turns a tournament's stacks into expected prizes, by the independent chip model.

In that model (ICM), of Malmuth and Harville, a player comes first in proportion to their stack, and
so on among the rest. Take stacks of 50, 30 and 20, and prizes of 70 and 30. The leader is first
with a chance of 0.5. They are second with a chance of 0.3 * 50/70 + 0.2 * 50/80 = 0.339, since one
of the others must come first. So they expect 0.5 * 70 + 0.339 * 30 = 45.18.

>>> stacks = [50, 30, 20]
>>> [round(prize, 2) for prize in prizes_after(stacks, stacks, prizes=[70, 30])]
[45.18, 32.25, 22.57]

A large field has too many orders to add up like that. But the same orders come from a *race*, in
which each player's time is exponentially distributed, with their stack as its rate. So a player's
prize is an integral over their own time, of the prize for how many others have finished by then.
That agrees with adding up every order to 12 digits, and takes far fewer steps.
"""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, log, sqrt
from statistics import fmean

import numpy as np

from handrank.errors import InputError
from handrank.lookup.multisets import Array

MAX_PRIZE_SECONDS = 120
_EARLIEST = 1e-16
"""Where the integral starts, as a multiple of the winner's mean time."""
_LATEST = 40.0
"""Where the integral ends, as a multiple of the slowest player's mean time."""
_TIMES_AT_ONCE = 128
"""How many of the integral's points are handled together. This bounds the arrays' memory."""


def prizes_after(
    stacks: Sequence[float], stacks_before: Sequence[float], prizes: Sequence[float]
) -> list[float]:
    """Returns each player's expected prize, after a deal that leaves these `stacks`.

    Players with no chips left finish in the order of their `stacks_before` the deal. If those are
    equal, they share the prizes for their places:

    >>> prizes_after([100, 0, 0], stacks_before=[50, 25, 25], prizes=[70, 30])
    [70.0, 15.0, 15.0]
    """
    players = range(len(stacks))
    survivors = [player for player in players if stacks[player]]
    survivors_prizes = _expected_prizes(
        [stacks[player] for player in survivors], prizes[: len(survivors)]
    )
    prize_by_player = dict(zip(survivors, survivors_prizes, strict=True))

    unpaid_places = len(stacks) - len(prizes)
    prize_by_place = [*prizes] + [0.0] * unpaid_places
    busted = [player for player in players if not stacks[player]]
    busted.sort(key=lambda player: stacks_before[player], reverse=True)
    place = len(survivors)
    for _, group in groupby(busted, key=lambda player: stacks_before[player]):
        tied = list(group)
        for player in tied:
            prize_by_player[player] = fmean(prize_by_place[place : place + len(tied)])
        place += len(tied)
    return [prize_by_player[player] for player in players]


def check_time_for(outcomes: int, players: int, prizes: int) -> None:
    """Refuses a job that needs `prizes_after` for so many outcomes that it would take minutes."""
    # Each player is visited at each of the integral's points, whose number grows as the square root
    # of the players. The constants were measured.
    seconds_per_outcome = players * (1 + sqrt(players)) * (2e-5 + 6e-7 * prizes)
    if outcomes * seconds_per_outcome > MAX_PRIZE_SECONDS:
        raise InputError(
            f"the prizes for {outcomes:,} outcomes would take minutes; expected fewer hands in the"
            " deal, or fewer stacks or prizes"
        )


def _expected_prizes(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Returns the expected prizes of players who all have chips, by integrating over the race."""
    if len(set(stacks)) == 1:  # Equal stacks share the prizes equally.
        return [sum(prizes) / len(stacks)] * len(stacks)
    rates = np.array(stacks) / sum(stacks)

    # The integrand is smooth in the logarithm of the time, so points evenly spaced in that are
    # enough. With more players its peaks are narrower, and the points must be closer.
    log_step = min(0.2, 0.55 / sqrt(len(rates)))
    log_start = log(_EARLIEST)
    log_end = log(_LATEST / rates.min())
    point_count = ceil((log_end - log_start) / log_step)
    times = np.exp(log_start + log_step * np.arange(point_count))

    # The integral is the sum of the integrand over the points, multiplied by their spacing.
    time_groups = np.array_split(times, ceil(point_count / _TIMES_AT_ONCE))
    integrals = log_step * sum(_integrand_sums(group, rates, prizes) for group in time_groups)

    # Equal stacks must have equal prizes whatever the rounding, so they share one entry of a dict.
    prize_by_stack = dict(zip(stacks, np.ravel(integrals).tolist(), strict=True))
    return [prize_by_stack[stack] for stack in stacks]


def _integrand_sums(times: Array, rates: Array, prizes: Sequence[float]) -> Array:
    """Returns each player's integrand, summed over these times.

    The integrand is the density of finishing at a time, multiplied by the mean prize for doing so.
    That prize depends on how many others have finished. They are counted in two passes, over those
    listed before the player and those listed after, so that all the players share the work.
    """
    # These have the axes [player, time].
    scaled_times = np.outer(rates, times)
    running = np.exp(-scaled_times)  # The chance that the player has not finished yet.
    finished = -np.expm1(-scaled_times)  # One minus that, without losing tiny chances.

    earlier_finishers = _chances_of_earlier_finishers(running, finished, len(prizes))

    # The axes are [count, time]. If `count` of those listed before the current player have
    # finished, this is the player's mean prize, allowing for those listed after. The last row is
    # for every place out of the money, and stays 0.
    prize_by_count = np.outer([*prizes, 0], np.ones(len(times)))
    sums = np.zeros(len(rates))
    for player in reversed(range(len(rates))):
        mean_prize = (earlier_finishers[player] * prize_by_count[:-1]).sum(axis=0)
        # Per unit of the time's logarithm, the density is rate * time * exp(-rate * time).
        sums[player] = (mean_prize * scaled_times[player] * running[player]).sum()
        # If this player has finished, anyone listed before them who finishes now drops a place.
        prize_by_count[:-1] = (
            prize_by_count[:-1] * running[player] + prize_by_count[1:] * finished[player]
        )
    return sums


def _chances_of_earlier_finishers(running: Array, finished: Array, paid_places: int) -> Array:
    """Returns the chance that exactly `count` of those listed before a player have finished.

    `finished` is the chance that each player has finished the race by each time, and `running` the
    chance that they haven't. Both have the axes [player, time], and the result has [player, count,
    time]. Counts that would leave the player out of the money are dropped.
    """
    players, times = running.shape
    chances = np.zeros((players, paid_places, times))
    chances[0, 0] = 1
    for player, before_player in enumerate(chances[:-1]):
        # For the next player, the count stays if this one is running, and rises by one if not.
        chances[player + 1] = before_player * running[player]
        chances[player + 1, 1:] += before_player[:-1] * finished[player]
    return chances
