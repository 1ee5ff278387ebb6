"""The kernel that counts boards by class. `by_class/runouts.py` explains the method."""

from typing import NamedTuple

from numpy import int16, int64, uint8, uint16

from handrank.cards.codes import RANK_CODES, SUIT_CODES
from handrank.engine.jit.control import loop, run_each, vectors, when
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Value, Variable, maximum, minimum, where
from handrank.engine.kernels import LANES, UNROLLED, look_up
from handrank.engine.kernels.board_scoring import count_in, number_of, place_of, rank, rank_in
from handrank.engine.kernels.hand_scoring import Choosing
from handrank.engine.kernels.winners import Scores
from handrank.lookup.board_tables import BOARD_WIDTH, BOARDS, BoardTables
from handrank.lookup.multisets import Array

NO_SUIT = SUIT_CODES
"""The pass that ignores flushes. The others have their suits' numbers."""
LONGEST_RUN, COPIES, RUN_WIDTH = 320, 8, 32


class Classes(NamedTuple):
    """The ways to complete a board, where only one suit is told from the others.

    A class is a *set* of ranks in that suit, and a *rest*: a multiset of ranks in the other suits.
    Larger sets, and so smaller rests, come first.
    """

    masks: Array
    sets: Array
    """For each set: its ranks as bits, and as the number of a multiset of the cards to come."""
    shorter: Array
    tops: Array
    """For each rest: the rest without its top rank; and that rank, as `COPIES * rank + copies`."""
    numbers: Array
    """For each class, the multiset number of its ranks."""
    runs: Array
    """For each run of classes with one rest: the first class and set, the rest, the length."""
    ends: Array
    """For each size, where the runs, sets and rests of the sets that are at least so large end."""
    multisets: Value
    """How many rests have all the cards to come. They are the last ones."""
    boards: Array
    """A whole board's number, by those of its known cards and of its cards to come."""
    choose: Array
    """`comb(n, k)`, by `n` and `k`."""


class Runouts(NamedTuple):
    """Deals in which only some of the board is unknown. Each array has a row for each."""

    cards: Array
    """The board, filled up with `NO_CARD`; and then the seats."""
    free: Array
    """The cards that could be dealt if there were no seats and no board, as bits."""
    passes: Array
    """The passes to make, as bits."""
    counts: Array
    """The result, as in `Scores.counts`."""


class Strengths(NamedTuple):
    """For working in. Each has a row for each row of `Scores.strengths`."""

    by_ranks: Array
    """By multiset of ranks, and then by class."""
    by_set: Array


class Workspace(NamedTuple):
    choosing: Choosing
    halves: tuple[BoardTables, ...]
    classes: Classes
    strengths: Strengths
    scores: Scores
    counting: Array


def count_classes(work: Workspace, spots: Runouts, count: Array) -> None:
    """Counts the first `count[0]` spots. `work.counting` are the steps that count a block."""
    ways, boards = scratch(int16, BOARDS + WIDTH), scratch(uint16, BOARDS + WIDTH)
    factors, classes = scratch(int16, RANK_CODES, COPIES), work.classes
    counts = work.scores.counts.view(int64)
    for spot in loop(count[0]):
        cards, free = spots.cards[spot], Variable(spots.free[spot])
        is_new = Variable(spot == 0)
        for column in loop(cards.shape[0]):
            free.set(free & (-1 ^ (1 << cards[column].astype(int64))))
            before = spots.cards[maximum(spot - 1, 0), column]
            is_new.set(is_new | (rank(cards[column]) != rank(before)))
        with when(is_new):
            _score_ranks(work, cards)
        for suit in loop(NO_SUIT + 1):
            least = where(suit == NO_SUIT, 0, _least_in_suit(work, cards, suit.astype(uint8)))
            with when((spots.passes[spot] >> suit & 1 == 1) & (least < classes.ends.shape[0])):
                ends = classes.ends[least]
                rests = where(suit == NO_SUIT, classes.tops.shape[0], ends[2])
                lacking = _count_ways(classes, free, suit, rests, factors, ways)
                with when(suit == NO_SUIT):
                    _count_by_ranks(work, ways)
                with when(suit != NO_SUIT):
                    _score_sets(work, cards, suit.astype(uint8), ends[1], boards)
                    _correct(work, ends[0], lacking, ways)
        for index in loop(counts.shape[0]):
            spots.counts[spot, index], counts[index] = counts[index], 0


def _least_in_suit(work: Workspace, cards: Array, suit: Value) -> Value:
    """Returns how many cards of the suit must come, for some seat to have a flush."""
    pairs, most = work.choosing.rows, Variable(uint8(0))
    for lookup in loop(pairs.shape[0]):
        most.set(maximum(most, count_in(suit, [cards[pairs[lookup, n]] for n in range(2)])))
    known = [cards[position] for position in range(BOARD_WIDTH)]
    suited = sum((rank_in(suit, card) < RANK_CODES).astype(uint8) for card in known)
    return maximum(work.halves[0].flush_size - most - suited, 0)


def _count_ways(
    classes: Classes, free: Value, suit: Value, rests: Value, factors: Array, ways: Array
) -> Value:
    """Finds the ways to deal each of the first rests. Returns the ranks that the suit lacks."""
    lacking, every = Variable(0), Lanes(0, COPIES)
    for each in loop(RANK_CODES):
        cards = free >> each * SUIT_CODES & (1 << SUIT_CODES) - 1
        in_suit = cards >> suit & 1
        left = sum(cards >> other & 1 for other in range(SUIT_CODES)) - in_suit
        factors[each, every] = classes.choose[left, every]
        lacking += (1 - in_suit) << each
    ways[0] = 1
    for rest in loop(rests, start=1):
        ways[rest] = ways[classes.shorter[rest]] * factors.view(int16)[classes.tops[rest]]
    return lacking.astype(uint16)


def _score_ranks(work: Workspace, cards: Array) -> None:
    classes, by_ranks = work.classes, work.strengths.by_ranks
    boards = _boards_with(classes, [rank(cards[position]) for position in range(BOARD_WIDTH)])
    tables = [half.by_ranks for half in work.halves]
    _score(work, tables, lambda column: rank(cards[column]), boards, classes.multisets, by_ranks)
    for row in loop(by_ranks.shape[0]):
        by_class = by_ranks[row, classes.multisets :]
        look_up(by_ranks[row], classes.numbers, by_class, classes.numbers.shape[0])


def _score_sets(work: Workspace, cards: Array, suit: Value, sets: Value, boards: Array) -> None:
    known = [rank_in(suit, cards[position]) for position in range(BOARD_WIDTH)]
    look_up(_boards_with(work.classes, known), work.classes.sets, boards, sets)
    tables = [half.flushes for half in work.halves]
    _score(work, tables, lambda at: rank_in(suit, cards[at]), boards, sets, work.strengths.by_set)


def _boards_with(classes: Classes, known: list[Value]) -> Value:
    # Multisets that end with absent cards have the last numbers, in the same order as without them.
    return classes.boards[number_of(known) + classes.boards.shape[0] - BOARDS]


def _score(
    work: Workspace, tables: list[Array], symbol: Value, boards: Array, count: Value, out: Array
) -> None:
    """Writes each hand's best on each board. `symbol` is a function of a card's column."""
    pairs, hands = work.choosing.rows, work.scores.counts.shape[0]
    for lookup in loop(pairs.shape[0]):
        start = place_of(symbol(pairs[lookup, 0]), symbol(pairs[lookup, 1]), 0)
        for half, table in enumerate(tables):
            best = out[half * hands + work.choosing.hands[lookup]]
            is_first = work.choosing.is_first[lookup] != 0
            look_up(table[start:], boards, best, where(is_first, count, 0))
            for first in loop(where(is_first, 0, count), step=UNROLLED):
                for index in (first + n for n in range(UNROLLED)):
                    best[index] = maximum(best[index], table[start + boards[index]])


def _count_by_ranks(work: Workspace, ways: Array) -> None:
    scores, multisets = work.scores, work.classes.multisets
    ways = ways[work.classes.tops.shape[0] - multisets :]
    for start in loop(multisets, step=LANES):
        count = minimum(multisets - start, LANES)
        for lanes in vectors(count):
            scores.weights[lanes] = ways[lanes.moved(start)]
            for row in loop(scores.strengths.shape[0]):
                scores.strengths[row, lanes] = work.strengths.by_ranks[row, lanes.moved(start)]
        _count_block(work, count)


def _correct(work: Workspace, runs: Value, lacking: Value, ways: Array) -> None:
    """Subtracts each class's result without flushes, and adds the one with them."""
    classes, scores, filled = work.classes, work.scores, Variable(0)
    for index in loop(2 * runs):
        first, first_set, rest, length = (classes.runs[index >> 1, n] for n in range(4))
        is_added = index & 1 == 1
        weight = where(is_added, ways[rest], 0 - ways[rest])
        count = where(weight == 0, 0, length)
        for lanes in vectors(count, RUN_WIDTH):
            possible = classes.masks[lanes.moved(first_set)] & lacking == 0
            scores.weights[lanes.moved(filled)] = where(possible, weight, 0)
        for row in loop(scores.strengths.shape[0]):
            by_ranks = work.strengths.by_ranks[row, classes.multisets + first :]
            by_set, out = work.strengths.by_set[row, first_set:], scores.strengths[row, filled:]
            for lanes in vectors(count, RUN_WIDTH):
                out[lanes] = maximum(by_ranks[lanes], where(is_added, by_set[lanes], 0))
        filled += count
        with when((filled > LANES - LONGEST_RUN - RUN_WIDTH) | (index == 2 * runs - 1)):
            _count_block(work, filled)
            filled.set(0)


def _count_block(work: Workspace, count: Value) -> None:
    work.scores.lanes[0], work.scores.weights[Lanes(count, WIDTH)] = count, 0
    run_each(work.counting)
