"""Lists the classes of runouts that `class_kernel.py` counts. Read that file first.

That kernel makes a *pass* for each suit, in which it scores a whole class of runouts at once. A
*class* is a *set* of ranks that come in that suit, and a *rest*: the ranks that come in the other
suits, as a multiset (a list whose order doesn't matter). With two cards to come, the classes are:

    size of set   sets   rests   classes
    2             78     1       78        both cards are in the suit
    1             13     13      169
    0             1      91      91        neither is

>>> classes = classes_of(to_come=2, flush_size=5)
>>> len(classes.sets), len(classes.numbers)
(92, 338)

In the arrays of ranks here, each column is one set or multiset, with its lowest rank first. A
multiset's *number* is its index among all those of its size. `ABSENT` is an extra rank, for a card
that is left out. A *run* is some consecutive classes that have one rest.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from handrank.cards.codes import RANK_CODES, SUIT_CODES
from handrank.engine.jit.steps import aligned_copy
from handrank.engine.methods.by_class.class_kernel import (
    COPY_COUNTS,
    LONGEST_RUN,
    BoardClasses,
    ClassRun,
)
from handrank.lookup.board_tables import ABSENT, BOARD_WIDTH, SYMBOL_COUNT
from handrank.lookup.multisets import Array, count, join_columns, list_all, number_of

_MOST_FROM_A_SEAT = 2
"""How many cards a seat can add to a flush."""


def classes_of(to_come: int, flush_size: int) -> BoardClasses:
    """Returns the classes for this many cards to come, apart from those that can give no flush."""
    known = BOARD_WIDTH - to_come
    # A smaller set gives no flush, even if the known board and a seat's cards are all in the suit.
    smallest_set = max(flush_size - _MOST_FROM_A_SEAT - known, 0)
    rests_by_size = [list_all(RANK_CODES, size) for size in range(to_come + 1)]
    first_rest_by_size = np.cumsum([0, *(rests.shape[1] for rests in rests_by_size)])

    # The classes are listed by size of set, then by rest, and then by set.
    set_bits: list[int] = []
    set_numbers: list[int] = []
    class_numbers: list[int] = []
    runs: list[ClassRun] = []
    needed = np.zeros((to_come + 1, 3), np.int64)  # The columns count runs, sets and rests.
    for set_size in range(to_come, smallest_set - 1, -1):
        sets = _sets_of_ranks(set_size)
        rest_size = to_come - set_size
        by_rest_and_set = _joined_numbers(rests_by_size[rest_size], sets).tolist()
        for rest, numbers in enumerate(by_rest_and_set, first_rest_by_size[rest_size]):
            whole_run = ClassRun(
                first_class=len(class_numbers),
                first_set=len(set_numbers),
                rest=rest,
                length=len(numbers),
            )
            runs += _short_runs(whole_run)
            class_numbers += numbers
        absent = np.full((rest_size, 1), ABSENT, np.uint8)
        set_numbers += _joined_numbers(absent, sets).ravel().tolist()
        set_bits += (1 << sets.astype(int)).sum(axis=0).tolist()
        # A pass that needs sets of this size, or smaller ones too, needs all that is listed so far.
        needed[: set_size + 1] = (len(runs), len(set_numbers), first_rest_by_size[rest_size + 1])

    shorter_rests, rest_tops = _split_off_top_ranks(rests_by_size, first_rest_by_size)
    boards = _joined_numbers(list_all(SYMBOL_COUNT, known), list_all(SYMBOL_COUNT, to_come))
    binomials = [[comb(n, k) for k in range(COPY_COUNTS)] for n in range(SUIT_CODES + 1)]
    return BoardClasses(
        set_bits=aligned_copy(set_bits, np.uint16),
        sets=aligned_copy(set_numbers, np.uint16),
        shorter_rests=aligned_copy(shorter_rests, np.uint16),
        rest_tops=aligned_copy(rest_tops, np.uint16),
        numbers=aligned_copy(class_numbers, np.uint16),
        runs=np.array(runs, np.int64).reshape(-1, len(ClassRun._fields)),
        needed=needed,
        multisets=count(RANK_CODES, to_come),
        boards=aligned_copy(boards, np.uint16),
        binomials=np.array(binomials, np.int16),
    )


def _sets_of_ranks(size: int) -> Array:
    """Returns a column for each set of this many different ranks."""
    multisets = list_all(RANK_CODES, size)
    has_no_repeat = (multisets[1:] > multisets[:-1]).all(axis=0)
    return multisets[:, has_no_repeat]


def _joined_numbers(first: Array, second: Array) -> Array:
    """Returns, at `[i, j]`, the multiset number of column `i` of `first` with `j` of `second`."""
    return number_of(SYMBOL_COUNT, join_columns(first, second))


def _short_runs(run: ClassRun) -> Iterator[ClassRun]:
    """Cuts a run into runs of at most `LONGEST_RUN` classes, which the kernel has room for."""
    for start in range(0, run.length, LONGEST_RUN):
        length = min(run.length - start, LONGEST_RUN)
        yield ClassRun(run.first_class + start, run.first_set + start, run.rest, length)


def _split_off_top_ranks(
    rests_by_size: list[Array], first_rest_by_size: Array
) -> tuple[Array, Array]:
    """Splits each rest in two, for `BoardClasses.shorter_rests` and `BoardClasses.rest_tops`.

    The rest 7 K K is split into the index of the rest 7, and `COPY_COUNTS * king + 2`. The kernel
    can then count the ways to deal each rest from those of a shorter one, in one multiplication.
    """
    # The empty rest has no top rank, so its items are never read.
    shorter_rests = [np.zeros(1, int)]
    rest_tops = [np.zeros(1, int)]
    for size, rests in enumerate(rests_by_size[1:], start=1):
        top_ranks = rests[-1]
        copies = (rests == top_ranks).sum(axis=0)
        # For each length, the index of the rest that has only that many of the lowest ranks.
        prefixes = [
            first_rest_by_size[length] + number_of(SYMBOL_COUNT, rests[:length])
            for length in range(size)
        ]
        shorter_rests.append(np.choose(size - copies, prefixes))
        rest_tops.append(COPY_COUNTS * top_ranks + copies)
    return np.hstack(shorter_rests), np.hstack(rest_tops)
