"""The kernel that plays one range against another. `simulators/sweep.py` explains the method."""

from typing import NamedTuple

from numpy import float64, int64, uint16, uint32

from handrank.engine.compiling.control import loop, repeating, vectors, when
from handrank.engine.compiling.memory import WIDTH, scratch
from handrank.engine.compiling.operands import Value, Variable, maximum
from handrank.engine.kernels import look_up
from handrank.engine.kernels.board_scoring import (
    NO_CARD,
    commonest_suit,
    count_in,
    number_of,
    place_of,
    rank,
    rank_in,
)
from handrank.lookup.board_tables import BOARD_WIDTH, BoardTables
from handrank.lookup.multisets import Array

_ROOM = NO_CARD * (NO_CARD - 1) // 2 + 2 * WIDTH
_DIGIT_BITS = 7


class Combinations(NamedTuple):
    """The hands that either seat may hold. Each array has a column for each."""

    cards: Array
    """Two rows. Past their end, there must be more cards for a vector to run over."""
    theirs: Array
    """Its weight for the second seat."""
    ours: Array
    """Its weight for the first."""


def sweep(
    tables: BoardTables,
    hands: Combinations,
    boards: Array,
    rungs: Array | None,
    totals: Array,
) -> None:
    """Adds to `totals` the first seat's weight of wins, of wins and ties, and of deals.

    With `rungs`, the rung of each strength, its weight on each rung follows those.
    """
    strengths, order = scratch(tables.by_ranks.dtype, _ROOM), scratch(uint16, _ROOM)
    for board in loop(boards.shape[0]):
        five = [boards[board, position] for position in range(BOARD_WIDTH)]
        _score(tables, hands.cards, five, strengths)
        count = _list_live(hands.cards, five, order)
        _sort(strengths, order, count)
        _go_upward(hands, strengths, order, count, rungs, totals)


def _score(tables: BoardTables, cards: Array, five: list[Value], strengths: Array) -> None:
    places, flushes, count = scratch(uint32, _ROOM), scratch(strengths.dtype, _ROOM), cards.shape[1]
    board, suit = number_of([rank(card) for card in five]), commonest_suit(five)
    for lanes in vectors(count):
        places[lanes] = place_of(rank(cards[0, lanes]), rank(cards[1, lanes]), board)
    look_up(tables.by_ranks, places, strengths, count)
    with when(count_in(suit, five) + 2 >= tables.flush_size):
        board = number_of([rank_in(suit, card) for card in five])
        for lanes in vectors(count):
            a, b = rank_in(suit, cards[0, lanes]), rank_in(suit, cards[1, lanes])
            places[lanes] = place_of(a, b, board)
        look_up(tables.flushes, places, flushes, count)
        for lanes in vectors(count):
            strengths[lanes] = maximum(strengths[lanes], flushes[lanes])


def _list_live(cards: Array, five: list[Value], order: Array) -> Value:
    """Lists the hands that have no card of the board, and returns how many they are."""
    count, board = Variable(0), sum(1 << card.astype(int64) for card in five)
    for hand in loop(cards.shape[1]):
        order[count] = hand
        count += (board >> cards[0, hand] | board >> cards[1, hand]) & 1 == 0
    order[count] = 0
    return count


def _sort(strengths: Array, order: Array, count: Value) -> None:
    """Sorts the hands in `order` by strength, a few bits at a time from the lowest (radix sort)."""
    starts, moved = scratch(uint16, 1 << _DIGIT_BITS), scratch(uint16, _ROOM)
    shift, highest = Variable(strengths.dtype.type(0)), Variable(strengths.dtype.type(1))

    def digit(index: Value) -> Value:
        return strengths[order[index]] >> shift & (1 << _DIGIT_BITS) - 1

    with repeating(lambda: highest.astype(int64) >> shift):
        for lanes in vectors(1 << _DIGIT_BITS):
            starts[lanes] = 0
        for index in loop(count):
            starts[digit(index)] += 1
            highest.set(maximum(highest, strengths[order[index]]))
        before = Variable(uint16(0))
        for each in loop(1 << _DIGIT_BITS):
            size, starts[each] = starts[each], before
            before += size
        for index in loop(count):
            moved[starts[each := digit(index)]] = order[index]
            starts[each] += 1
        for index in loop(count):
            order[index] = moved[index]
        shift += _DIGIT_BITS


def _go_upward(
    hands: Combinations,
    strengths: Array,
    order: Array,
    count: Value,
    rungs: Array | None,
    totals: Array,
) -> None:
    """Goes through one board's hands from the weakest, a run of equal ones at a time."""
    passed, by_card = Variable(0.0), scratch(float64, WIDTH)
    wins, wins_and_ties, deals = sums = [Variable(0.0) for _ in range(3)]
    start, end = Variable(0), Variable(0)
    for lanes in vectors(WIDTH, 8):
        by_card[lanes] = 0

    def met(hand: Value, has_twin: bool) -> Value:
        """The weight of its deals with the hands passed. Its twin among them is taken off twice."""
        others = passed - by_card[hands.cards[0, hand]] - by_card[hands.cards[1, hand]]
        return hands.ours[hand] * (others + hands.theirs[hand] if has_twin else others)

    with repeating(lambda: start < count):
        level = strengths[order[start]]
        with repeating(lambda: (end < count) & (strengths[order[end]] == level)):
            wins += met(order[end], has_twin=False)
            end += 1
        for hand in (order[index] for index in loop(end, start=start)):
            passed += (weight := hands.theirs[hand])
            by_card[hands.cards[0, hand]] += weight
            by_card[hands.cards[1, hand]] += weight
        for index in loop(end, start=start):
            wins_and_ties += met(order[index], has_twin=True)
        start.set(end)
    for hand in (order[index] for index in loop(count)):
        deals += (weight := met(hand, has_twin=True))
        if rungs is not None:
            totals[len(sums) + rungs[strengths[hand]]] += weight
    for column, total in enumerate(sums):
        totals[column] += total
