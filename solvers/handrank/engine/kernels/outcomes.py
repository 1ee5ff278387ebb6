"""Counts the *outcomes* of deals: how each ends for all the players together.

Side pots and prizes need this, since they depend on more than who has the best hand. The job gives
*orders*, which are lists of hands. A hand's *lead* is whether it is behind (0), even with (1) or
ahead of (2) the best hand before it in its order. An outcome is one deal's leads, for each order
and each half of the pot, and the kernel packs them as the digits of a number in base 3.

If the hands of one order have the strengths 40, 70, 70 and 12, their leads are ahead, ahead, even
and behind. That is 2210 in base 3, so the outcome's number is 75.

`record_outcomes` is the *kernel*, and a *step* is a kernel with its arguments. The Python of a
kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and `when` are that
code's `for` and `if`, `where` chooses between two values, and `vectors` goes through a row 64 items
at a time. A *batch* has a column, or *lane*, for each of its deals.
"""

import numpy as np

from handrank.engine.jit.control import loop, vectors
from handrank.engine.jit.memory import WIDTH, scratch
from handrank.engine.jit.operands import Operand, Variable, maximum, where
from handrank.engine.jit.steps import Step, step
from handrank.engine.job import Job
from handrank.engine.kernels import LANES
from handrank.engine.kernels.winners import Scores
from handrank.engine.tally import Amount
from handrank.lookup.multisets import Array
from handrank.rules.pots import AHEAD, BEHIND, EVEN, LEADS

_BASE = len(LEADS)

_MOST_COUNTERS = 1 << 16
"""With more possible outcomes than this, each deal's is listed, and the list is counted later."""

# The columns of the array that describes the leads.
_STRENGTH_ROW = 0
_CONTINUES_ORDER = 1


class OutcomeCounter:
    """Counts one chunk's outcomes. Run its `step` on each scored batch, then read the counts."""

    def __init__(self, job: Job, scores: Scores, deals: int) -> None:
        """`deals` is how many deals the chunk has in all."""
        hands = len(job.space.hands)
        # Each lead has its hand's row of strengths, and whether it continues an order. The rows for
        # a split pot's second half follow those for its first.
        leads = [
            (half * hands + hand, position > 0)
            for order in job.orders
            for half in range(len(job.space.game.halves))
            for position, hand in enumerate(order)
        ]
        self._digits = len(leads)
        possible_outcomes = _BASE**self._digits
        self._counts: Array | None
        if possible_outcomes <= _MOST_COUNTERS:
            self._counts = np.zeros(possible_outcomes, np.uint32)
            self._list = np.empty(0, np.uint64)
        else:
            self._counts = None
            self._list = np.empty(deals + 1, np.uint64)  # An unused lane writes past the last deal.
        self._list_length = np.zeros(1, np.int64)
        self.step: Step = step(
            record_outcomes, scores, np.array(leads), self._counts, self._list, self._list_length
        )

    def counted(self) -> dict[tuple[int, ...], Amount]:
        """Returns how many deals had each outcome, as a tuple of leads."""
        if self._counts is None:
            numbers, counts = np.unique(self._list[: self._list_length[0]], return_counts=True)
        else:
            numbers = np.flatnonzero(self._counts).astype(np.uint64)
            counts = self._counts[numbers]
        # Unpack each number into its digits in base 3, from the highest.
        digit_values = _BASE ** np.arange(self._digits, dtype=np.uint64)[::-1]
        leads = numbers[:, None] // digit_values % _BASE
        return dict(zip(map(tuple, leads.tolist()), counts.tolist(), strict=True))


def record_outcomes(
    scores: Scores, leads: Array, counts: Array | None, outcome_list: Array, list_length: Array
) -> None:
    """Counts the number of each deal's outcome in `counts`; or if that is None, lists it.

    `leads` has a row for each digit. It gives the hand's row of `scores.strengths`, and then 0 if
    the hand is the first of its order, or else 1. The list so far has `list_length[0]` items.
    """
    dtype = np.uint64 if counts is None else np.uint16
    outcomes = scratch(dtype, LANES)
    for lanes in vectors(LANES):
        best = Variable(scores.strengths.dtype.type(0), WIDTH)
        outcome = Variable(dtype(0), WIDTH)
        for digit in loop(leads.shape[0]):
            strength = scores.strengths[leads[digit, _STRENGTH_ROW], lanes]
            # The first hand of an order has nothing to beat, so `best` is multiplied by 0 there.
            best_before = best * leads[digit, _CONTINUES_ORDER].astype(best.dtype)
            outcome.set(outcome * _BASE + _lead(strength, best_before))
            best.set(maximum(best_before, strength))
        outcomes[lanes] = outcome

    length = Variable(list_length[0])
    for lane in loop(LANES):
        weight = scores.weights[lane]  # It is 0 for a lane with no deal, and otherwise 1.
        if counts is None:  # An unused lane's outcome is overwritten by the next.
            outcome_list[length] = outcomes[lane]
            length += weight
        else:
            counts[outcomes[lane]] += weight
    list_length[0] = length


def _lead(strength: Operand, best_before: Operand) -> Operand:
    """Returns a hand's lead. A hand with strength 0, such as one with no low, is always behind."""
    is_even = (strength == best_before) & (strength != 0)
    is_ahead = strength > best_before
    if_not_ahead = where(is_even, np.uint8(EVEN), np.uint8(BEHIND))
    return where(is_ahead, np.uint8(AHEAD), if_not_ahead)
