"""Recording each deal's joint outcome, which side pots and prizes need."""

import numpy as np

from handrank.engine.jit.control import loop, vectors
from handrank.engine.jit.memory import WIDTH, scratch
from handrank.engine.jit.operands import Value, Variable, maximum, where
from handrank.engine.jit.steps import Step, step
from handrank.engine.job import Job
from handrank.engine.kernels import LANES
from handrank.engine.kernels.winners import Scores
from handrank.engine.tally import Amount
from handrank.lookup.multisets import Array
from handrank.rules.pots import AHEAD, BEHIND, EVEN, LEADS

_MOST_COUNTED = 1 << 16


class Outcomes:
    """Its `step` takes each deal's leads for the digits of a number.

    If such numbers are few, it counts each. Otherwise it lists them, to be counted later.
    """

    def __init__(self, job: Job, scores: Scores, deals: int) -> None:
        hands, halves = len(job.space.hands), range(len(job.space.game.halves))
        rows = [
            (half * hands + hand, place > 0)
            for order in job.orders
            for half in halves
            for place, hand in enumerate(order)
        ]
        self._digits, self._listed = len(rows), np.zeros(1, np.int64)
        numbers = len(LEADS) ** len(rows)
        self._counts = np.zeros(numbers, np.uint32) if numbers <= _MOST_COUNTED else None
        self._numbers = np.empty(deals + 1 if self._counts is None else 0, np.uint64)
        arrays = np.array(rows), self._counts, self._numbers, self._listed
        self.step: Step = step(write_outcomes, scores, *arrays)

    def counted(self) -> dict[tuple[int, ...], Amount]:
        """Returns `Tally.outcomes`."""
        if self._counts is None:
            numbers, counts = np.unique(self._numbers[: self._listed[0]], return_counts=True)
        else:
            counts = self._counts[numbers := np.flatnonzero(self._counts).astype(np.uint64)]
        powers = len(LEADS) ** np.arange(self._digits, dtype=np.uint64)[::-1]
        digits = numbers[:, None] // powers % len(LEADS)
        return dict(zip(map(tuple, digits.tolist()), counts.tolist(), strict=True))


def write_outcomes(
    scores: Scores, rows: Array, counts: Array | None, numbers: Array, listed: Array
) -> None:
    """`rows` has, for each lead, its row of strengths, and 0 if it starts a list, or else 1."""
    kind = np.uint64 if counts is None else np.uint16
    found = scratch(kind, LANES)
    for lanes in vectors(LANES):
        best = Variable(scores.strengths.dtype.type(0), WIDTH)
        number = Variable(kind(0), WIDTH)
        for index in loop(rows.shape[0]):
            strength = scores.strengths[rows[index, 0], lanes]
            before = best * rows[index, 1].astype(best.dtype)
            number.set(number * len(LEADS) + _lead(strength, before))
            best.set(maximum(before, strength))
        found[lanes] = number
    end = Variable(listed[0])
    for lane in loop(LANES):
        weight = scores.weights[lane]  # It is 0 for a lane with no deal, and otherwise 1.
        if counts is None:
            numbers[end] = found[lane]
            end += weight
        else:
            counts[found[lane]] += weight
    listed[0] = end


def _lead(strength: Value, best: Value) -> Value:
    is_even = (strength == best) & (strength != 0)
    return where(strength > best, np.uint8(AHEAD), where(is_even, np.uint8(EVEN), np.uint8(BEHIND)))
