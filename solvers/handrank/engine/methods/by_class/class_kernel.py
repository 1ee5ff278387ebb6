"""The kernel that counts every runout for known seats, by classes of runouts that score alike.

The functions here run once, to emit machine code (see `engine/jit/__init__.py`). `loop`, `when` and
`where` are that code's loops and tests, and an `Operand` is one of its numbers. A *spot* is a row
of cards: the board so far, and each player's own cards (a *seat*). A *runout* completes the board.

Apart from flushes, only a runout's ranks matter. And a flush needs at least three of the board's
five cards, so on any board only one suit can make one. So a spot is counted in five *passes*:

1. The pass by ranks ignores flushes. It scores each *multiset* of ranks once (a multiset is a list
   whose order doesn't matter), and counts it as often as it can be dealt.
2. A pass for each suit then corrects the count, for the runouts that could give someone a flush in
   that suit. Here a *class* of runouts is a *set* of ranks in the suit, and a *rest*: the multiset
   of the ranks in other suits. The pass takes back each class's result without flushes, and adds
   its result with them.

Take As Ks against Qd Qc on Js 9s 4d. The 990 runouts have 91 multisets. One of those is T 2, which
can be dealt in 16 ways, and the first pass gives all 16 to the queens. The pass for spades then
moves 7 of them to As Ks:

    set    rest   runouts
    T 2    none   1: Ts 2s
    T      2      3: Ts with 2c, 2d or 2h
    2      T      3: 2s with Tc, Td or Th

No other suit can make a flush, so their passes are skipped. Before the flop, some 40,000 multisets
and classes stand for 1.7 million boards.

The kernels of `kernels/winners.py` count who wins a *batch* of up to `LANES` items, or *lanes*.
Each multiset or class is one lane, weighted by its runouts. A negative weight takes a result back.

A card is `4 * rank + suit`. `NO_CARD`, whose rank is `ABSENT`, stands in for a card to come. The
board's lookup tables give the strength of two cards on a board, by the numbers of their multisets:
`by_ranks` for all the ranks, and `flushes` for those of one suit, with the others `ABSENT`.
"""

from collections.abc import Callable
from typing import NamedTuple

from numpy import int16, int64, uint8, uint16

from handrank.cards.codes import RANK_CODES, SUIT_CODES
from handrank.engine.jit.control import loop, run_steps, vectors, when
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Operand, Variable, maximum, minimum, where
from handrank.engine.kernels import LANES, UNROLLED, look_up
from handrank.engine.kernels.board_scoring import (
    count_in_suit,
    multiset_number,
    rank,
    rank_in_suit,
    suit_of,
    table_index,
)
from handrank.engine.kernels.hand_scoring import LookupPlan
from handrank.engine.kernels.winners import Scores
from handrank.lookup.board_tables import ABSENT, BOARD_COUNT, BOARD_WIDTH, BoardTables
from handrank.lookup.multisets import Array

NO_SUIT = SUIT_CODES
"""The number of the pass by ranks. Each other pass has the number of its suit."""

LONGEST_RUN = 320
"""The most classes in a `ClassRun`. Several runs fit in a batch."""
RUN_WIDTH = 32
"""How many classes of a run are taken as one vector. Many runs are short."""
COPY_COUNTS = 8
"""A rest has from 0 to 5 copies of a rank. This is that many choices, rounded up for a vector."""

_NOT_MADE = -1
"""Stands for the cards in a pass's suit, until the pass is made with the current ranks."""

# The columns of `BoardClasses.needed`.
_RUNS = 0
_SETS = 1
_RESTS = 2


class ClassRun(NamedTuple):
    """Consecutive classes that have one rest and consecutive sets, and so suit vectors."""

    first_class: Operand
    first_set: Operand
    rest: Operand
    length: Operand


class BoardClasses(NamedTuple):
    """All the classes for one number of cards to come. They depend on no cards and on no rule.

    Sets and classes are listed from the largest set down, and rests from the smallest up. So a pass
    that needs only sets of at least some size uses just the start of each list.
    """

    set_bits: Array
    """For each set, a bit for each of its ranks."""
    sets: Array
    """For each set, its number as a multiset of the cards to come, with the others `ABSENT`."""
    shorter_rests: Array
    """For each rest, the rest that is left without any copies of its top rank."""
    rest_tops: Array
    """For each rest, its top rank and how often it has that, as `COPY_COUNTS * rank + copies`."""
    numbers: Array
    """For each class, the number of the multiset of all its ranks."""
    runs: Array
    """A row for each `ClassRun`."""
    needed: Array
    """By the least size of set that a pass needs: how many runs, sets and rests it goes through."""
    multisets: Operand
    """How many multisets the cards to come can have. They are also the last rests of the list."""
    boards: Array
    """A whole board's multiset number, by those of its known cards and of its cards to come."""
    binomials: Array
    """`comb(n, k)`, by `n` and `k`."""


class RunoutArrays(NamedTuple):
    """What the kernel is asked, and its answers. There is room for more spots than are in use."""

    spot_count: Array
    """In an array of one item, how many spots to count."""
    free: Array
    """In an array of one item, a bit for each card that could be dealt if there were no seats."""
    cards: Array
    """For each spot: the board, filled up to five cards with `NO_CARD`; and then each seat."""
    passes: Array
    """For each spot, a bit for each pass to make."""
    counts: Array
    """For each spot, the answer: its `Scores.counts`, flattened."""
    totals: Array
    """The sum of all the spots' answers."""
    legal_count: Array
    """In an array of one item, how many of the spots could be dealt. The others count as 0."""


class ClassStrengths(NamedTuple):
    """The strengths in the current spot. Each array has the rows of `Scores.strengths`."""

    by_ranks: Array
    """Without flushes: a column for each multiset, and then one for each class."""
    by_set: Array
    """The best flush in the current suit, or 0: a column for each set."""


class ClassWorkspace(NamedTuple):
    """All that the kernel needs, apart from the spots."""

    plan: LookupPlan
    """The pairs of cards that each seat may play, as columns of `RunoutArrays.cards`."""
    halves: tuple[BoardTables, ...]
    """The lookup tables for each half of the pot: high and low, or just one if it isn't split."""
    classes: BoardClasses
    strengths: ClassStrengths
    scores: Scores
    """The batch that is to be counted, and the counts of the current pass."""
    counts_by_pass: Array
    """For each pass, the `Scores.counts` that it gave when it was last made, flattened."""
    counting_steps: Array
    """The addresses of the steps that add the batch in `scores` to its counts."""


class _Scratch(NamedTuple):
    """Arrays that each pass fills for its own use."""

    ways: Array
    """For each rest, the ways to deal it."""
    ways_by_rank: Array
    """By rank and number of copies, the ways to deal those."""
    suited_boards: Array
    """For each set, the board's cards of the suit, as a multiset's number."""


def count_classes(work: ClassWorkspace, spots: RunoutArrays) -> None:
    """Counts all the runouts of each spot, into `spots.counts` and `spots.totals`.

    A pass sees only a spot's ranks, and which of its cards are in the pass's suit. If neither has
    changed since the pass was last made, as for many combos of a range, its counts are reused.
    """
    pass_scratch = _Scratch(
        ways=scratch(int16, BOARD_COUNT + WIDTH),
        ways_by_rank=scratch(int16, RANK_CODES, COPY_COUNTS),
        suited_boards=scratch(uint16, BOARD_COUNT + WIDTH),
    )
    last_in_suit = scratch(int64, NO_SUIT + 1)
    _fill(spots.totals, 0)
    spots.legal_count[0] = 0
    for spot in loop(spots.spot_count[0]):
        cards = spots.cards[spot]
        counts = spots.counts[spot]
        _fill(counts, 0)
        with when(_has_new_ranks(spots, spot)):
            _score_by_ranks(work, cards)
            _fill(last_in_suit, _NOT_MADE)
        stock, is_legal = _deal_known_cards(cards, spots.free[0])
        spots.legal_count[0] += is_legal.astype(int64)
        passes = where(is_legal, spots.passes[spot], 0)

        for suit in loop(NO_SUIT + 1):
            with when(((passes >> suit) & 1) == 1):
                least_in_suit = Variable(uint8(0))
                with when(suit != NO_SUIT):
                    least_in_suit.set(_least_for_a_flush(work, cards, suit.astype(uint8)))
                # `needed` has a row for each size of set, up to the number of cards to come.
                has_enough_to_come = least_in_suit < work.classes.needed.shape[0]
                with when(has_enough_to_come):
                    in_suit = _columns_in_suit(cards, suit)
                    with when(in_suit != last_in_suit[suit]):
                        last_in_suit[suit] = in_suit
                        _make_pass(work, pass_scratch, cards, stock, suit, least_in_suit)
                    _add_to(counts, work.counts_by_pass[suit])
        _add_to(spots.totals, counts)


def _make_pass(
    work: ClassWorkspace,
    pass_scratch: _Scratch,
    cards: Array,
    stock: Operand,
    suit: Operand,
    least_in_suit: Operand,
) -> None:
    """Makes one pass, and leaves its counts in `work.counts_by_pass`.

    A suit's pass covers only the runouts that have at least `least_in_suit` cards of the suit.
    """
    ways, ways_by_rank, suited_boards = pass_scratch
    classes = work.classes
    needed = classes.needed[least_in_suit]
    rest_count = where(suit == NO_SUIT, classes.rest_tops.shape[0], needed[_RESTS])
    missing_ranks = _count_ways(classes, stock, suit, rest_count, ways_by_rank, ways)
    with when(suit == NO_SUIT):
        _count_by_ranks(work, ways)
    with when(suit != NO_SUIT):
        _score_sets(work, cards, suit.astype(uint8), needed[_SETS], suited_boards)
        _correct_for_flushes(work, needed[_RUNS], missing_ranks, ways)

    counts = work.scores.counts.view(int64)
    for index in loop(counts.shape[0]):
        work.counts_by_pass[suit, index] = counts[index]
        counts[index] = 0


def _fill(items: Array, value: int) -> None:
    for index in loop(items.shape[0]):
        items[index] = value


def _add_to(totals: Array, counts: Array) -> None:
    for index in loop(totals.shape[0]):
        totals[index] += counts[index]


def _has_new_ranks(spots: RunoutArrays, spot: Operand) -> Operand:
    """Whether a spot's ranks differ from the last spot's, so that they must be scored afresh."""
    cards = spots.cards[spot]
    cards_before = spots.cards[maximum(spot - 1, 0)]
    is_new = Variable(spot == 0)
    for column in loop(cards.shape[0]):
        is_new.set(is_new | (rank(cards[column]) != rank(cards_before[column])))
    return is_new


def _deal_known_cards(cards: Array, free: Operand) -> tuple[Operand, Operand]:
    """Returns the *stock*, which is `free` without a spot's cards; and whether the spot is legal.

    It is illegal if a seat's card was not free, as when a range's combo has a dead card. The
    board's cards are not checked. Sets of cards are bits, and `-1 ^ bits` is their complement.
    """
    stock = Variable(free)
    missing = Variable(0)
    for column in loop(cards.shape[0]):
        card_bit = 1 << cards[column].astype(int64)
        missing.set(missing | where(column < BOARD_WIDTH, 0, card_bit & (-1 ^ stock)))
        stock.set(stock & (-1 ^ card_bit))
    return stock, missing == 0


def _columns_in_suit(cards: Array, suit: Operand) -> Operand:
    """Returns which of a spot's cards are in the suit, as bits, to compare with the last pass's."""
    bits = Variable(0)
    for column in loop(cards.shape[0]):
        bits.set(2 * bits + (suit_of(cards[column]) == suit).astype(int64))
    return bits


def _least_for_a_flush(work: ClassWorkspace, cards: Array, suit: Operand) -> Operand:
    """Returns how many cards of the suit must come, at least, for some seat to have a flush."""
    pairs = work.plan.rows
    most_in_a_pair = Variable(uint8(0))
    for lookup in loop(pairs.shape[0]):
        pair = [cards[pairs[lookup, 0]], cards[pairs[lookup, 1]]]
        most_in_a_pair.set(maximum(most_in_a_pair, count_in_suit(suit, pair)))
    board = [cards[position] for position in range(BOARD_WIDTH)]
    on_board = sum((rank_in_suit(suit, card) < ABSENT).astype(uint8) for card in board)
    return maximum(work.halves[0].flush_size - most_in_a_pair - on_board, 0)


def _count_ways(
    classes: BoardClasses,
    stock: Operand,
    suit: Operand,
    rest_count: Operand,
    ways_by_rank: Array,
    ways: Array,
) -> Operand:
    """Writes the `ways` to deal the first `rest_count` rests from the stock, outside the suit.

    A rest's ways are those of its shorter rest, times the ways to deal the copies of its top rank.
    So 7 K K has the ways of 7, times `comb(kings left, 2)`.

    Returns a bit for each rank whose card of the suit is not in the stock.
    """
    missing_ranks = Variable(0)
    every_count = Lanes(0, COPY_COUNTS)
    for rank_code in loop(RANK_CODES):
        suits_left = (stock >> (rank_code * SUIT_CODES)) & ((1 << SUIT_CODES) - 1)
        in_suit = (suits_left >> suit) & 1  # For `NO_SUIT`, this is 0.
        outside_suit = sum((suits_left >> other) & 1 for other in range(SUIT_CODES)) - in_suit
        ways_by_rank[rank_code, every_count] = classes.binomials[outside_suit, every_count]
        missing_ranks += (1 - in_suit) << rank_code

    ways[0] = 1  # The first rest is empty.
    for rest in loop(rest_count, start=1):
        shorter_ways = ways[classes.shorter_rests[rest]]
        ways[rest] = shorter_ways * ways_by_rank.view(int16)[classes.rest_tops[rest]]
    return missing_ranks.astype(uint16)


def _score_by_ranks(work: ClassWorkspace, cards: Array) -> None:
    """Fills `by_ranks`: scores each multiset, and copies its strength to its classes."""
    classes = work.classes
    by_ranks = work.strengths.by_ranks

    def rank_at(column: Operand) -> Operand:
        return rank(cards[column])

    board = [rank_at(position) for position in range(BOARD_WIDTH)]
    boards = _completed_boards(classes, board)
    lookup_tables = [half.by_ranks for half in work.halves]
    _score_boards(work, lookup_tables, rank_at, boards, classes.multisets, by_ranks)
    for row in loop(by_ranks.shape[0]):
        by_class = by_ranks[row, classes.multisets :]
        look_up(by_ranks[row], classes.numbers, by_class, classes.numbers.shape[0])


def _score_sets(
    work: ClassWorkspace, cards: Array, suit: Operand, set_count: Operand, boards: Array
) -> None:
    """Fills `by_set` with each seat's best flush on the first `set_count` sets of the suit.

    `boards` is a workspace, for the multiset number of the board's suited cards with each set.
    """

    def suited_rank_at(column: Operand) -> Operand:
        return rank_in_suit(suit, cards[column])

    board = [suited_rank_at(position) for position in range(BOARD_WIDTH)]
    look_up(_completed_boards(work.classes, board), work.classes.sets, boards, set_count)
    lookup_tables = [half.flushes for half in work.halves]
    _score_boards(work, lookup_tables, suited_rank_at, boards, set_count, work.strengths.by_set)


def _completed_boards(classes: BoardClasses, board: list[Operand]) -> Operand:
    """Returns the number of each whole board that starts with this one, by its multiset to come.

    `board` has five ranks, and is `ABSENT` for each card to come.
    """
    # `ABSENT` is the highest rank. So of all the `BOARD_COUNT` multisets, those that are filled up
    # with it come last, in the order of the shorter multisets that they start with.
    return classes.boards[multiset_number(board) + classes.boards.shape[0] - BOARD_COUNT]


def _score_boards(
    work: ClassWorkspace,
    lookup_tables: list[Array],
    rank_at: Callable[[Operand], Operand],
    boards: Array,
    count: Operand,
    strengths: Array,
) -> None:
    """Writes each seat's strength on the first `count` of `boards`, which are multiset numbers.

    Each half of the pot has one of `lookup_tables`. `rank_at` returns the rank to look up for the
    card in a column of `RunoutArrays.cards`. A seat gets the best strength of its pairs.
    """
    plan = work.plan
    seats = work.scores.counts.shape[0]
    for lookup in loop(plan.rows.shape[0]):
        start = table_index(rank_at(plan.rows[lookup, 0]), rank_at(plan.rows[lookup, 1]), 0)
        for half, lookup_table in enumerate(lookup_tables):
            best = strengths[half * seats + plan.hands[lookup]]
            is_first = plan.is_first[lookup] != 0
            # A seat's first pair sets its strengths, and each other pair raises them.
            look_up(lookup_table[start:], boards, best, where(is_first, count, 0))
            for first in loop(where(is_first, 0, count), step=UNROLLED):
                for offset in range(UNROLLED):
                    index = first + offset
                    best[index] = maximum(best[index], lookup_table[start + boards[index]])


def _count_by_ranks(work: ClassWorkspace, ways: Array) -> None:
    """Makes the pass by ranks: counts each multiset's result, once for each way to deal it."""
    scores = work.scores
    multisets = work.classes.multisets
    # With no suit set apart, the multisets are the longest rests, which end the list.
    ways_by_multiset = ways[work.classes.rest_tops.shape[0] - multisets :]
    for start in loop(multisets, step=LANES):
        count = minimum(multisets - start, LANES)
        for lanes in vectors(count):
            scores.weights[lanes] = ways_by_multiset[lanes.moved(start)]
            for row in loop(scores.strengths.shape[0]):
                scores.strengths[row, lanes] = work.strengths.by_ranks[row, lanes.moved(start)]
        _count_batch(work, count)


def _correct_for_flushes(
    work: ClassWorkspace, runs: Operand, missing_ranks: Operand, ways: Array
) -> None:
    """Makes one suit's pass, over the classes of the first `runs` runs.

    Each run goes into a batch twice: first without flushes and with its weights negated, to take
    back what the pass by ranks counts, and then with flushes.
    """
    classes = work.classes
    scores = work.scores
    filled = Variable(0)
    for turn in loop(2 * runs):
        run = ClassRun(*(classes.runs[turn >> 1, field] for field in range(len(ClassRun._fields))))
        has_flushes = (turn & 1) == 1
        weight = where(has_flushes, ways[run.rest], 0 - ways[run.rest])
        count = where(weight == 0, 0, run.length)  # A rest that can't be dealt takes no lanes.
        for lanes in vectors(count, RUN_WIDTH):
            # A set can be dealt in one way, or in none if one of its cards is out.
            can_be_dealt = (classes.set_bits[lanes.moved(run.first_set)] & missing_ranks) == 0
            scores.weights[lanes.moved(filled)] = where(can_be_dealt, weight, 0)
        for row in loop(scores.strengths.shape[0]):
            by_ranks = work.strengths.by_ranks[row, classes.multisets + run.first_class :]
            flushes = work.strengths.by_set[row, run.first_set :]
            in_batch = scores.strengths[row, filled:]
            for lanes in vectors(count, RUN_WIDTH):
                in_batch[lanes] = maximum(by_ranks[lanes], where(has_flushes, flushes[lanes], 0))
        filled += count

        # The batch is counted when the next run might not fit, and after the last run.
        is_nearly_full = filled > LANES - LONGEST_RUN - RUN_WIDTH
        with when(is_nearly_full | (turn == 2 * runs - 1)):
            _count_batch(work, filled)
            filled.set(0)


def _count_batch(work: ClassWorkspace, lane_count: Operand) -> None:
    """Adds the first `lane_count` lanes of the batch in `work.scores` to the spot's counts."""
    work.scores.lanes[0] = lane_count
    work.scores.weights[Lanes(lane_count, WIDTH)] = 0  # The last vector may run past the count.
    run_steps(work.counting_steps)
