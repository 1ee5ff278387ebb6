"""The compiled loops that deal hands, score them and count the winners. They know no game.

A *kernel* is one such loop, and a *step* is a kernel together with its arguments, which bring it a
game's lookup tables and cards. A kernel is written as Python that emits machine code, and
`jit/__init__.py` teaches how to read and write one.

The kernels work on a *batch* of 1,024 deals at once. A batch has a row for each card of a deal, and
a column, or *lane*, for each deal. For As Ks against Qd Qc on the flop Js 9s 4d, it might begin:

    lane        0   1   2   ...
    the turn    2c  Th  7s
    the river   8d  3c  7h
    Js          Js  Js  Js
    ...         and a constant row for each other known card

So one instruction can treat the same card of 64 deals. Each batch goes through three stages:

1. Dealing writes each lane's cards, and its *weight*: 1 if the lane has a deal, and otherwise 0.
   The kernels are in `dealing.py`, `range_dealing.py` and `listing.py`, and the steps in
   `dealing_steps.py`. Hands that are already in an array are brought in by `copying.py` instead.
2. Scoring writes a row of strengths for each hand. The kernels are in `hand_scoring.py` and
   `board_scoring.py`, and the steps in `scoring_steps.py`.
3. Counting adds up who won. The kernels are in `winners.py` and `outcomes.py`, and the steps in
   `counting_steps.py`.

Read `dealing.py` first.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from handrank.engine.jit.control import loop
from handrank.engine.jit.operands import Operand
from handrank.engine.jit.steps import aligned_zeros
from handrank.lookup.multisets import Array

LANES = 1024
"""The deals in a batch: few enough that all its rows stay in the processor's cache."""

UNROLLED = 8
"""How many lanes one turn of a loop handles, where vectors can't be used, as in a lookup."""


def batch_array(dtype: DTypeLike, *rows: int) -> Array:
    """Returns aligned zeros of the shape `(*rows, LANES)`."""
    return aligned_zeros(dtype, *rows, LANES)


def look_up(table: Array, indexes: Array, results: Array, count: Operand = LANES) -> None:
    """In a kernel, does `results[:count] = table[indexes[:count]]`.

    It rounds `count` up to a multiple of `UNROLLED`, so the arrays must have room for that.
    """
    # `loop` is a loop in the machine code, while Python's `range` repeats the instructions.
    for start in loop(count, step=UNROLLED):
        for offset in range(UNROLLED):
            results[start + offset] = table[indexes[start + offset]]


def gaps_in(cards: Sequence[int], end: int) -> Array:
    """Returns the *gaps* in sorted cards: the runs of codes below `end` that they lack.

    Each gap is a row, with its first code and its length. Kernels take a set of cards in this form,
    since comparing a vector with a few gaps is much quicker than looking up each of its items.

    >>> gaps_in([0, 1, 4, 5, 6], end=8).tolist()
    [[2, 2], [7, 1]]
    """
    neighbours = pairwise([-1, *cards, end])
    gaps = [(low + 1, high - low - 1) for low, high in neighbours if high - low > 1]
    return np.array(gaps, np.uint8).reshape(-1, 2)
