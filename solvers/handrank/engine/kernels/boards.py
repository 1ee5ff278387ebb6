"""The kernel that counts boards by class. `simulators/by_class.py` explains the method."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy import uint8, uint16, uint64

from handrank.cards.codes import SUIT_CODES
from handrank.engine.kernels import LANES, helper, kernel
from handrank.engine.kernels.board_scoring import pair_number, rank, rank_in
from handrank.engine.kernels.hand_scoring import Choosing
from handrank.engine.kernels.steps import run_each
from handrank.engine.kernels.winners import Scores
from handrank.lookup.board_tables import ABSENT, BOARD_WIDTH, BOARDS, SYMBOLS, BoardTables
from handrank.lookup.multisets import Array

THE_SUIT = uint8(0)
LONGEST_RUN = LANES // 8
COUNTS = BOARD_WIDTH + 1
_CHOOSE = np.array([[comb(n, k) for k in range(COUNTS)] for n in range(SUIT_CODES + 1)])


class Classes(NamedTuple):
    """The ways to complete a board, where only one suit is told from the others.

    A class is a set of ranks in that suit, and a *rest*: a multiset of ranks in the other suits.
    Classes with more cards in the suit come first.
    """

    runs: Array
    """A row for each run of classes with the same set: the set's bit mask, the number of the
    board's cards in the suit as a multiset, the first class, the first rest, and the length."""
    numbers: Array
    """For each class, the multiset number of all the board's ranks."""
    rests: Array
    """A column for each rest. Each of its ranks is stored as `COUNTS * rank + copies`."""
    ends: Array
    """Where the runs that can make a flush end, for a pair with 0, 1 or 2 cards in the suit."""
    corrects: bool
    """Whether these boards have been counted already, as if they gave no flush."""


class Views(NamedTuple):
    """Views of the seats. In their cards, the suit that the classes tell apart is `THE_SUIT`."""

    cards: Array
    """For each view, the seats' cards."""
    weights: Array
    free: Array
    """The cards that the seats or the rest of the board could have."""


class ClassScratch(NamedTuple):
    boards: Array
    factors: Array
    ways: Array

    @classmethod
    def new(cls, classes: Classes) -> "ClassScratch":
        ways = np.empty(classes.rests.shape[1], np.int16)
        return cls(np.empty((2, LANES), uint16), np.empty(SYMBOLS * COUNTS, np.int16), ways)


@kernel
def count_classes(
    choosing: Choosing,
    halves: tuple[BoardTables, ...],
    classes: Classes,
    views: Views,
    scratch: ClassScratch,
    scores: Scores,
    counting: Array,
    totals: Array,
) -> None:
    """Adds to `totals` the counts of each view, times its weight.

    `counting` are the steps that add a block to `scores.counts`.
    """
    weights = scores.weights
    for view in range(len(views.cards)):
        cards = views.cards[view]
        lacking = _count_ways(classes.rests, views.free, cards, scratch.factors, scratch.ways)
        run, end = 0, classes.ends[_most_suited(choosing.rows, cards)]
        while run < end:
            run, scores.lanes[0] = _fill_lanes(classes, run, end, lacking, scratch, weights)
            # A correction subtracts the result without flushes, and adds the one with them.
            for suited in range(1 + classes.corrects):
                boards = scratch.boards[suited, : scores.lanes[0]]
                for half in range(len(halves)):
                    strengths = scores.strengths[half * len(totals) :]
                    _look_up(choosing, halves[half], cards, boards, strengths, suited)
                for lane in range(LANES if classes.corrects else 0):
                    weights[lane] = -weights[lane]
                run_each(counting)
        for hand in range(len(totals)):
            for column in range(totals.shape[1]):
                totals[hand, column] += views.weights[view] * scores.counts[hand, column]
                scores.counts[hand, column] = 0


@helper
def _count_ways(rests: Array, free: Array, held: Array, factors: Array, ways: Array) -> uint16:
    """Fills `ways` with the ways to deal each rest. Returns a mask of the suit's ranks now gone."""
    lacking = uint16(0xFFFF)
    factors[:] = 0
    for cards, change in (free, 1), (held, -1):
        for card in cards:
            if rank_in(THE_SUIT, card) == ABSENT:
                factors[COUNTS * rank(card)] += change
            else:
                lacking = uint16(lacking ^ 1 << rank(card))
    for start in range(0, len(factors), COUNTS):
        left = factors[start]
        for taken in range(COUNTS):
            factors[start + taken] = _CHOOSE[left, taken]
    ways[:] = 1
    for row in rests:
        for rest in range(len(ways)):
            ways[rest] *= factors[row[rest]]
    return lacking


@helper
def _most_suited(pairs: Array, cards: Array) -> int:
    most = 0
    for pair in pairs:
        a, b = rank_in(THE_SUIT, cards[pair[0]]), rank_in(THE_SUIT, cards[pair[1]])
        most = max(most, int(a != ABSENT) + int(b != ABSENT))
    return most


@helper
def _fill_lanes(
    classes: Classes, run: int, end: int, lacking: uint16, scratch: ClassScratch, weights: Array
) -> tuple[int, int]:
    """Copies the runs that can be dealt into lanes. Returns the next run, and the lanes filled."""
    runs, unsuited, suited, lanes = classes.runs, scratch.boards[0], scratch.boards[1], uint64(0)
    while run < end and lanes <= LANES - LONGEST_RUN:
        if not runs[run, 0] & lacking:
            number, first, rest = runs[run, 1], uint64(runs[run, 2]), uint64(runs[run, 3])
            for i in range(uint64(runs[run, 4])):
                unsuited[lanes + i], suited[lanes + i] = classes.numbers[first + i], number
                weights[lanes + i] = scratch.ways[rest + i]
            lanes += uint64(runs[run, 4])
        run += 1
    return run, int(np.int64(lanes))


@helper
def _look_up(
    choosing: Choosing,
    tables: BoardTables,
    cards: Array,
    boards: Array,
    strengths: Array,
    suited: int,
) -> None:
    """Sets each hand's strengths by ranks alone. With `suited`, raises them to any flush."""
    table = tables.flushes if suited else tables.by_ranks
    for lookup in range(len(choosing.rows)):
        best = strengths[choosing.hands[lookup]]
        a, b = cards[choosing.rows[lookup, 0]], cards[choosing.rows[lookup, 1]]
        a, b = (rank_in(THE_SUIT, a), rank_in(THE_SUIT, b)) if suited else (rank(a), rank(b))
        column = table[pair_number(a, b) * BOARDS :]
        if suited or not choosing.is_first[lookup]:
            for lane in range(len(boards)):
                best[lane] = max(best[lane], column[boards[lane]])
        else:
            for lane in range(len(boards)):
                best[lane] = column[boards[lane]]
