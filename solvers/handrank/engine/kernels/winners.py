"""Counting who wins."""

from typing import NamedTuple

from numpy import int16, int32, uint8, uint16

from handrank.engine.kernels import LANES, helper, kernel
from handrank.engine.kernels.rare_lanes import list_marked
from handrank.lookup.multisets import Array


class Scores(NamedTuple):
    """What the steps here read and add to."""

    strengths: Array
    """A row for each hand; and in a split pot, another for each hand's second half."""
    weights: Array
    """How many deals each lane counts for. A discarded lane has 0."""
    lanes: Array
    """Its one item is how many lanes are in use."""
    counts: Array
    """A row for each hand: its count of each claim, and then of each rung."""
    best: Array
    winners: Array
    is_split: Array
    listed: Array
    """These four are scratch space."""


@kernel
def count_rungs(scores: Scores, rungs: Array, first_column: int) -> None:
    """`rungs` has the rung of each strength."""
    for hand in range(len(scores.counts)):
        row, on_rung = scores.strengths[hand], scores.counts[hand, first_column:]
        for lane in range(scores.lanes[0]):
            on_rung[rungs[row[lane]]] += scores.weights[lane]


@kernel
def find_unfit(scores: Scores, found: Array) -> None:
    """Sets `found[0]` if some hand fits no category of the first half."""
    for hand in range(len(scores.counts)):
        row, weights, unfit = scores.strengths[hand], scores.weights, uint8(0)
        for lane in range(scores.lanes[0]):
            unfit = uint8(unfit | uint8((row[lane] == 0) & (weights[lane] != 0)))
        found[0] |= unfit


@helper
def _find_winners(strengths: Array, lanes: int, best: Array, winners: Array) -> None:
    for lane in range(lanes):
        best[lane] = winners[lane] = 0
    for hand in range(len(strengths)):
        row = strengths[hand]
        for lane in range(lanes):
            strength, so_far, sharing = row[lane], best[lane], winners[lane]
            sharing = uint16(0) if strength > so_far else sharing
            winners[lane] = uint16(sharing + uint16(strength >= so_far))
            best[lane] = max(so_far, strength)


@kernel
def share_halves(scores: Scores) -> None:
    """Counts a split pot. The claim `(a, b)` is counted in column `a * (hands + 1) + b`."""
    strengths, weights, lanes = scores.strengths, scores.weights, scores.lanes[0]
    hands, columns = len(scores.counts), scores.listed[0]
    best, best_low = scores.best[0], scores.best[1]
    winners, low_winners = scores.winners[0], scores.winners[1]
    _find_winners(strengths[:hands], lanes, best, winners)
    _find_winners(strengths[hands:], lanes, best_low, low_winners)
    for hand in range(hands):
        high, low, counts = strengths[hand], strengths[hands + hand], scores.counts[hand]
        for lane in range(lanes):
            first = uint16(winners[lane] * (high[lane] == best[lane]))
            second = uint16(low_winners[lane] * (low[lane] == best_low[lane]))
            columns[lane] = first * (hands + 1) + (second if best_low[lane] else first)
        for lane in range(lanes):
            counts[columns[lane]] += weights[lane]


@kernel
def share_whole(scores: Scores) -> None:
    """Counts a whole pot. Each of `n` winners is counted in column `n - 1`."""
    strengths, weights, lanes = scores.strengths, scores.weights, scores.lanes[0]
    counts, hands = scores.counts, len(scores.counts)
    best, winners = scores.best[0], scores.winners[0]
    _find_winners(strengths, lanes, best, winners)
    for hand in range(hands):
        row, won = strengths[hand], int32(0)
        for lane in range(lanes):
            alone = (row[lane] == best[lane]) & (winners[lane] == uint16(1))
            won = int32(won + int16(weights[lane] & -int16(alone)))
        counts[hand, 0] += won
    is_split = scores.is_split
    for lane in range(LANES):
        is_split[lane] = uint8(winners[lane] > uint16(1)) & uint8(uint16(lane) < uint16(lanes))
    split = scores.listed[0, : list_marked(is_split, scores.listed)]
    for hand in range(hands):
        row, shares = strengths[hand], counts[hand]
        for lane in split:
            shares[uint16(winners[lane] - 1)] += weights[lane] * (row[lane] == best[lane])
