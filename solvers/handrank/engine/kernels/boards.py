"""The kernel that counts boards by class. `simulators/by_class.py` explains the method."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy import uint8, uint16, uint64

from handrank.cards.codes import SUIT_CODES
from handrank.engine.kernels import LANES, helper, kernel
from handrank.engine.kernels.scoring import BOARDS, Judge, pair_number, rank, rank_in
from handrank.engine.kernels.winners import Scores, share_pots
from handrank.lookup.multisets import ABSENT, SYMBOLS, Array
from handrank.lookup.tables import BOARD_WIDTH

THE_SUIT = uint8(0)
LONGEST_RUN = LANES // 8
COUNTS = BOARD_WIDTH + 1
_CHOOSE = np.array([[comb(n, k) for k in range(COUNTS)] for n in range(SUIT_CODES + 1)])


class Classes(NamedTuple):
    """The ways to complete a board, telling only one suit from the others; most suited first.

    A class is a set of ranks in the suit, and a *rest*: a multiset of ranks in the other suits.
    """

    runs: Array
    """Of classes with one set, and consecutive rests: the set's mask; the board's number by that
    suit; the first class; the first rest; and how many."""
    numbers: Array
    """For each class, the board's number by all its ranks."""
    rests: Array
    """A column for each: for its distinct ranks, `COUNTS * rank` plus how many it has."""
    ends: Array
    """By how many of a pair are in the suit, where the runs end that could give it a flush."""
    corrects: bool
    """Whether these boards have been counted already, as if they gave no flush."""


class Views(NamedTuple):
    """In these cards, the suit that the classes tell apart is `THE_SUIT`."""

    cards: Array
    """For each view, the seats' cards."""
    weights: Array
    free: Array
    """The cards that the seats or the rest of the board could have."""


class Room(NamedTuple):
    strengths: Array
    boards: Array
    weights: Array
    factors: Array
    ways: Array

    @classmethod
    def new(cls, classes: Classes, strengths: Array) -> "Room":
        lanes = np.empty((2, LANES), uint16), np.zeros(LANES, np.int16)
        ways = np.empty(classes.rests.shape[1], np.int16)
        return cls(strengths, *lanes, np.empty(SYMBOLS * COUNTS, np.int16), ways)


@kernel
def count(
    high: Judge,
    low: Judge | None,
    classes: Classes,
    views: Views,
    room: Room,
    scores: Scores,
    totals: Array,
) -> None:
    """Adds to `totals` the counts of each view, times its weight."""
    for view in range(len(views.cards)):
        cards = views.cards[view]
        lacking = _count_ways(classes.rests, views.free, cards, room.factors, room.ways)
        run, end = 0, classes.ends[_most_suited(high.rows, cards)]
        while run < end:
            run, lanes = _fill_lanes(classes, run, end, lacking, room)
            # A correction takes away the result without flushes, and adds that with them.
            for suited in range(1 + classes.corrects):
                boards = room.boards[suited, :lanes]
                _look_up(high, cards, boards, room.strengths, suited)
                if low is not None:
                    _look_up(low, cards, boards, room.strengths[len(totals) :], suited)
                for lane in range(LANES if classes.corrects else 0):
                    room.weights[lane] = -room.weights[lane]
                share_pots(room.strengths, room.weights, lanes, scores, low)
        for hand in range(len(totals)):
            for column in range(totals.shape[1]):
                totals[hand, column] += views.weights[view] * scores.counts[hand, column]
                scores.counts[hand, column] = 0


@helper
def _count_ways(rests: Array, free: Array, held: Array, factors: Array, ways: Array) -> uint16:
    """Counts the ways to deal each rest. Returns the mask of the ranks that the suit lacks."""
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
    classes: Classes, run: int, end: int, lacking: uint16, room: Room
) -> tuple[int, int]:
    """Gives lanes to the runs that can be dealt. Returns the next run, and the lanes filled."""
    runs, unsuited, suited, lanes = classes.runs, room.boards[0], room.boards[1], uint64(0)
    while run < end and lanes <= LANES - LONGEST_RUN:
        if not runs[run, 0] & lacking:
            number, first, rest = runs[run, 1], uint64(runs[run, 2]), uint64(runs[run, 3])
            for i in range(uint64(runs[run, 4])):
                unsuited[lanes + i], suited[lanes + i] = classes.numbers[first + i], number
                room.weights[lanes + i] = room.ways[rest + i]
            lanes += uint64(runs[run, 4])
        run += 1
    return run, int(np.int64(lanes))


@helper
def _look_up(judge: Judge, cards: Array, boards: Array, strengths: Array, suited: int) -> None:
    """Sets each hand's strengths by ranks; or if `suited`, raises them to its flushes."""
    table = judge.tables.flushes if suited else judge.tables.strengths
    for hand in range(len(judge.starts) - 1):
        best = strengths[hand]
        for choice in range(judge.starts[hand], judge.starts[hand + 1]):
            a, b = cards[judge.rows[choice, 0]], cards[judge.rows[choice, 1]]
            a, b = (rank_in(THE_SUIT, a), rank_in(THE_SUIT, b)) if suited else (rank(a), rank(b))
            column = table[pair_number(a, b) * BOARDS :]
            if suited or choice > judge.starts[hand]:
                for lane in range(len(boards)):
                    best[lane] = max(best[lane], column[boards[lane]])
            else:
                for lane in range(len(boards)):
                    best[lane] = column[boards[lane]]
