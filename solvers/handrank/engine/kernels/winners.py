"""Counting who wins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from numpy import int16, uint16

from handrank.engine.jit.control import loop, marked, vectors
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Value, Variable, maximum, where
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array


class Scores(NamedTuple):
    """What the steps here read and add to."""

    strengths: Array
    """A row for each hand; and in a split pot, another for each hand's second half."""
    weights: Array
    """How many deals each lane counts for, at most 1,024. A discarded lane has 0."""
    lanes: Array
    """Its one item is how many lanes are in use. The rest of the last vector has weight 0."""
    counts: Array
    """A row for each hand: its count of each claim, and then of each level."""


def count_levels(scores: Scores, levels: Array, first_column: Value) -> None:
    """`levels` has the level of each strength."""
    for hand in loop(scores.counts.shape[0]):
        row, on_level = scores.strengths[hand], scores.counts[hand, first_column:]
        for lane in loop(scores.lanes[0]):
            on_level[levels[row[lane]]] += scores.weights[lane]


def find_unfit(scores: Scores, found: Array) -> None:
    """Sets `found[0]` if some hand fits no category of the first half."""
    for hand in loop(scores.counts.shape[0]):
        for lanes in vectors(scores.lanes[0]):
            found[0] |= ((scores.strengths[hand, lanes] == 0) & (scores.weights[lanes] != 0)).any()


def share_whole(scores: Scores) -> None:
    """Counts a whole pot. Each of `n` winners is counted in column `n`."""
    sharing = _find_winners(scores, scores.strengths)
    _count(scores, lambda hand, lanes: sharing(hand, lanes)[0], common=[1, 2])


def share_halves(scores: Scores) -> None:
    """Counts a split pot. The columns are as in `pots.every_claim`."""
    hands = scores.counts.shape[0]
    highs, lows = (_find_winners(scores, scores.strengths[row:]) for row in (0, hands))
    base = (maximum(hands, 2) + 1).astype(uint16)

    def column(hand: Value, lanes: Lanes) -> Value:
        (high, _), (low, best_low) = highs(hand, lanes), lows(hand, lanes)
        return where(best_low == 0, where(high == 0, 0, base * base + high), high * base + low)

    _count(scores, column, common=[1, base, base + 1, base * base + 1])


def _find_winners(
    scores: Scores, strengths: Array
) -> Callable[[Value, Lanes], tuple[Value, Value]]:
    """Returns a function for how many win with a hand (0 if it loses), and for their strength."""
    best, winners = scratch(strengths.dtype, LANES), scratch(uint16, LANES)
    for lanes in vectors(scores.lanes[0]):
        top, count = Variable(strengths[0, lanes]), Variable(uint16(1), WIDTH)
        for hand in loop(scores.counts.shape[0], start=1):
            strength = strengths[hand, lanes]
            count.set(where(strength > top, 1, count + (strength == top)))
            top.set(maximum(top, strength))
        best[lanes], winners[lanes] = top, count
    return lambda hand, lanes: (
        where(strengths[hand, lanes] == best[lanes], winners[lanes], 0),
        best[lanes],
    )


def _count(
    scores: Scores, column: Callable[[Value, Lanes], Value], common: Sequence[Value]
) -> None:
    """Adds each lane's weight to each hand's column, unless that is 0.

    The `common` columns are added up as vectors, and the others a lane at a time.
    """
    columns, weights = scratch(uint16, LANES), scores.weights
    for hand in loop(scores.counts.shape[0]):
        counts, sums = scores.counts[hand], [Variable(int16(0), WIDTH) for _ in common]
        for lanes in vectors(scores.lanes[0]):
            columns[lanes] = found = column(hand, lanes)
            is_rare = (found != 0) & (weights[lanes] != 0)
            for total, each in zip(sums, common, strict=True):
                total += where(found == each, weights[lanes], 0)
                is_rare &= found != each
            for lane in marked(lanes, is_rare):
                counts[columns[lane]] += weights[lane]
        for total, each in zip(sums, common, strict=True):
            counts[each] += total.sum()
