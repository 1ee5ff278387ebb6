"""The kernel that fills batches with every deal in turn, for an exact count.

It writes *picks*, which `dealing.picks_to_cards` then turns into cards. An unknown card is a
*slot*, and its pick is its index among the cards that the earlier slots have left.

The slots come in *sets*, such as the turn and river, whose order doesn't matter. To meet each set
once, the picks of a set never decrease. From the four cards 2c 2d 2h 2s, a set of two is dealt as:

    picks   0 0     0 1     0 2     1 1     1 2     2 2
    cards   2c 2d   2c 2h   2c 2s   2d 2h   2d 2s   2h 2s

So the picks advance like an odometer, whose state is the *cursor*. It has a column for each slot
outside the ranges, and three rows: the slot's next pick, its highest pick, and 1 if it is in the
same set as the slot before. At the fifth deal above, it is:

>>> cursor_at([(2, 4)], index=4).tolist()
[[1, 2], [2, 2], [0, 1]]

The ranges' slots come before all these. Their deals are listed beforehand, and the kernel moves on
to the next of those whenever the odometer rolls over.

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. A *batch* has a row for each slot, and a column, or *lane*, for
each deal. The *stock* is the cards left to deal.
"""

from collections.abc import Sequence
from math import comb

import numpy as np
from more_itertools import nth_combination_with_replacement
from numpy import int16

from handrank.engine.jit.control import loop, repeat_while, vectors, when
from handrank.engine.jit.memory import WIDTH, Lanes
from handrank.engine.jit.operands import Operand, Variable, maximum, minimum, runtime_number, where
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array

# The rows of a cursor.
_NEXT_PICK = 0
_HIGHEST_PICK = 1
_CONTINUES_SET = 2

_LONGEST_RUN = 32
"""The most deals that are written at once. In such a *run*, only the last slot changes."""


def list_picks(
    cursor: Array, range_picks: Array, range_row: Array, picks: Array, weights: Array, left: Array
) -> None:
    """Fills `picks[slot, lane]` with the next deals, and takes their number from `left[0]`.

    `range_picks` has a row of picks for each deal of the ranges, and `range_row[0]` is the row that
    has been reached. A lane's weight is set to 1 if it has a deal, and otherwise to 0.
    """
    next_pick = cursor[_NEXT_PICK]
    highest_pick = cursor[_HIGHEST_PICK]
    range_slots = range_picks.shape[1]
    last = cursor.shape[1] - 1  # This is -1 if the ranges have all the slots.
    lane = Variable(0)
    # A run always writes a whole vector, so the batch's last lanes are left for it to run over.
    count = minimum(left[0], LANES - _LONGEST_RUN)
    with repeat_while(lambda: lane < count):
        run_length = Variable(1)
        lanes = Lanes(runtime_number(lane), _LONGEST_RUN)
        # Every slot but the last has the same pick throughout the run.
        for slot in loop(range_slots):
            picks[slot, lanes] = range_picks[range_row[0], slot]
        for slot in loop(last):
            picks[range_slots + slot, lanes] = next_pick[slot]
        with when(last >= 0):
            rising_picks = Lanes(next_pick[last], _LONGEST_RUN).indexes(picks.dtype)
            picks[range_slots + last, lanes] = rising_picks
            picks_left = highest_pick[last] - next_pick[last] + 1
            run_length.set(minimum(picks_left, minimum(count - lane, _LONGEST_RUN)))
            next_pick[last] += run_length - 1  # `_advance` then moves past the run's last deal.
        lane += run_length
        _advance(cursor, range_row)
    _use_first_lanes(count, picks, weights)
    left[0] -= count


def _advance(cursor: Array, range_row: Array) -> None:
    """Moves the cursor on by one deal: raises the last pick that can rise, and resets later ones.

    If no pick can rise, they are all reset, and the ranges move on to their next deal.
    """
    next_pick = cursor[_NEXT_PICK]
    highest_pick = cursor[_HIGHEST_PICK]
    continues_set = cursor[_CONTINUES_SET]
    slots = cursor.shape[1]
    rising_slot = Variable(-1)
    for slot in loop(slots):
        rising_slot.set(where(next_pick[slot] < highest_pick[slot], slot, rising_slot))
    range_row[0] += rising_slot < 0
    with when(rising_slot >= 0):
        next_pick[rising_slot] += 1
    for slot in loop(slots, start=rising_slot + 1):
        # A slot starts at the pick before it in its set, or at 0 if it begins a set.
        next_pick[slot] = next_pick[maximum(slot - 1, 0)] * continues_set[slot]


def _use_first_lanes(count: Operand, picks: Array, weights: Array) -> None:
    """Gives the first `count` lanes weight 1, and the others weight 0.

    The others' picks are cleared too, since a run may have left some that are past the stock's end.
    """
    for lanes in vectors(LANES):
        is_used = lanes.indexes(int16) < count.astype(int16)
        weights[lanes] = is_used
        has_unused_lanes = lanes.start + WIDTH > count
        for slot in loop(where(has_unused_lanes, picks.shape[0], 0)):
            picks[slot, lanes] = where(is_used, picks[slot, lanes], 0)


def cursor_at(sets: Sequence[tuple[int, int]], index: int) -> Array:
    """Returns the cursor at the deal with this index, among all the ways to deal the sets.

    A chunk of a job starts from there. Each set is given as its size, and how many cards are left
    for it to choose from.
    """
    columns: list[tuple[int, int, bool]] = []
    for size, cards_left in reversed(sets):  # The last set changes fastest.
        index, index_in_set = divmod(index, comb(cards_left, size))
        highest = cards_left - size
        picks = nth_combination_with_replacement(range(highest + 1), size, index_in_set)
        of_set = [(pick, highest, position > 0) for position, pick in enumerate(picks)]
        columns = of_set + columns
    # With no sets there are still three rows. A kernel needs the copy, which is contiguous.
    return np.array(columns, np.int64).reshape(-1, 3).T.copy()


def as_picks(stock_indexes: Array) -> Array:
    """Turns each row of indexes into the stock into picks.

    A pick is the index, less one for each earlier card of the row that is below it.

    >>> as_picks(np.array([[1, 2, 0]])).tolist()
    [[1, 1, 0]]
    """
    picks = stock_indexes.astype(np.int64, order="C")
    for slot in range(1, stock_indexes.shape[1]):
        is_lower = stock_indexes[:, :slot] < stock_indexes[:, slot, None]
        picks[:, slot] -= is_lower.sum(axis=1)
    return picks
