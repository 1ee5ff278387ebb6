"""The kernels that count who wins each deal of a batch, given every hand's strength.

They add to `counts[hand, column]`. A column stands for a *claim* to the pot, in the order of
`pots.every_claim`. In a game with one winning hand, the column is how many hands share the pot,
and column 0, for a loss, is never counted. Three deals, which are three *lanes* of a batch, give:

    strengths   lane 0   lane 1   lane 2        counts   column 1   column 2
    hand 0      70       12       55            hand 0   1          1
    hand 1      31       40       55            hand 1   1          1

In a split-pot game, let `high` and `low` be how many hands share each half with this hand, itself
included, or 0 if it loses that half. Let `base` be one more than the number of hands, and at least
3. The column is `high * base + low`; or if no hand has a low, `base * base + high`.

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. `scratch` gives a temporary array.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from numpy import int16, uint16

from handrank.engine.jit.control import lanes_where, loop, vectors
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Operand, Variable, maximum, where
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array


class Scores(NamedTuple):
    """A scored batch, and the counts that the kernels here add it to."""

    strengths: Array
    """By hand and lane. In a split pot, the rows for the low half follow those for the high half.
    The higher strength wins, and 0 means that the hand doesn't qualify."""
    weights: Array
    """How many deals each lane counts for, or 0 to ignore it. A weight may be negative, to take
    deals back, and is at most 1,024 in size, so that sums of 16 lanes fit in 16 bits."""
    lanes: Array
    """How many lanes are in use, as one item. The rest of the last vector must have weight 0."""
    counts: Array
    """A row for each hand: its count of each claim, and then perhaps of each level."""


def count_whole_pots(scores: Scores) -> None:
    """Counts each hand's claims to a pot that has no low half."""
    winners = _Winners(scores, scores.strengths)
    wins_alone = 1
    ties_with_one = 2
    _count_claims(scores, winners.sharers, common_columns=[wins_alone, ties_with_one])


def count_split_pots(scores: Scores) -> None:
    """Counts each hand's claims to a pot that is split between a high and a low half."""
    hands = scores.counts.shape[0]
    highs = _Winners(scores, scores.strengths)
    lows = _Winners(scores, scores.strengths[hands:])
    base = (maximum(hands, 2) + 1).astype(uint16)  # The module's docstring explains the columns.

    def column_of(hand: Operand, lanes: Lanes) -> Operand:
        """Returns the column of the hand's claim in each lane, or 0 if it wins nothing."""
        high = highs.sharers(hand, lanes)
        low = lows.sharers(hand, lanes)
        has_no_low = lows.best[lanes] == 0
        if_undivided = where(high == 0, 0, base * base + high)
        return where(has_no_low, if_undivided, high * base + low)

    wins_low = 1
    wins_high = base
    wins_both = base + 1
    wins_undivided = base * base + 1
    _count_claims(scores, column_of, [wins_low, wins_high, wins_both, wins_undivided])


class _Winners:
    """In a kernel, finds each lane's best strength for a half of the pot, and how many have it."""

    def __init__(self, scores: Scores, strengths: Array) -> None:
        """`strengths` starts with the rows of `scores.strengths` that are for this half."""
        self._strengths = strengths
        self.best = scratch(strengths.dtype, LANES)
        self._counts = scratch(uint16, LANES)
        for lanes in vectors(scores.lanes[0]):
            best = Variable(strengths[0, lanes])
            count = Variable(uint16(1), WIDTH)
            for hand in loop(scores.counts.shape[0], start=1):
                strength = strengths[hand, lanes]
                # A better hand starts the count again, and an equal one adds to it.
                count.set(where(strength > best, 1, count + (strength == best)))
                best.set(maximum(best, strength))
            self.best[lanes] = best
            self._counts[lanes] = count

    def sharers(self, hand: Operand, lanes: Lanes) -> Operand:
        """Returns how many hands share the win in each lane, or 0 where this hand loses."""
        wins = self._strengths[hand, lanes] == self.best[lanes]
        return where(wins, self._counts[lanes], 0)


def _count_claims(
    scores: Scores,
    column_of: Callable[[Operand, Lanes], Operand],
    common_columns: Sequence[Operand],
) -> None:
    """Adds each lane's weight to each hand's counts, at `column_of(hand, lanes)` unless that is 0.

    Nearly all claims are in the `common_columns`, which are added up a vector at a time. Only the
    rare others, such as a three-way tie, are added a lane at a time.
    """
    columns = scratch(uint16, LANES)
    weights = scores.weights
    for hand in loop(scores.counts.shape[0]):
        counts = scores.counts[hand]
        totals = [Variable(int16(0), WIDTH) for _ in common_columns]
        for lanes in vectors(scores.lanes[0]):
            column = column_of(hand, lanes)
            columns[lanes] = column
            is_rare = (column != 0) & (weights[lanes] != 0)
            for total, common in zip(totals, common_columns, strict=True):
                total += where(column == common, weights[lanes], 0)
                is_rare &= column != common
            for lane in lanes_where(lanes, is_rare):
                counts[columns[lane]] += weights[lane]
        for total, common in zip(totals, common_columns, strict=True):
            counts[common] += total.sum()


def count_levels(scores: Scores, level_of: Array, first_column: Operand) -> None:
    """Counts how often each hand ends on each level, such as "flush", from `first_column` on.

    A *level* is a category, a score or an exact strength, as the job wants. `level_of` has the
    index of the level of each strength.
    """
    for hand in loop(scores.counts.shape[0]):
        strengths = scores.strengths[hand]
        by_level = scores.counts[hand, first_column:]
        for lane in loop(scores.lanes[0]):
            by_level[level_of[strengths[lane]]] += scores.weights[lane]


def find_unfit(scores: Scores, has_unfit: Array) -> None:
    """Sets `has_unfit[0]` if a hand fits no category of the high half, a fault in its ruleset."""
    for hand in loop(scores.counts.shape[0]):
        for lanes in vectors(scores.lanes[0]):
            so_far = has_unfit[0]
            is_unfit = (scores.strengths[hand, lanes] == 0) & (scores.weights[lanes] != 0)
            has_unfit[0] = so_far | is_unfit.any()
