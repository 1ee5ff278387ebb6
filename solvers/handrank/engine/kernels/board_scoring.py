"""Scoring seats in the tables of `lookup/board_tables.py`."""

from collections.abc import Sequence

from numpy import uint8, uint16, uint32

from handrank.cards.codes import SUIT_BITS, SUIT_CODES
from handrank.engine.jit.control import loop, marked, vectors
from handrank.engine.jit.memory import scratch
from handrank.engine.jit.operands import Value, maximum, minimum, number, where
from handrank.engine.kernels import LANES, look_up
from handrank.engine.kernels.hand_scoring import Choosing, keep_best
from handrank.lookup.board_tables import ABSENT, BOARD_WIDTH, BOARDS, BoardTables
from handrank.lookup.multisets import Array, swaps

NO_CARD = SUIT_CODES * ABSENT
"""It fills up a short board, or a seat of one card."""


def score_seats(
    choosing: Choosing, board: Array, tables: BoardTables, cards: Array, strengths: Array
) -> None:
    """Writes each seat's strengths. Each lookup is of a pair of rows; `board` has five more."""
    suits, suited = scratch(uint8, LANES), scratch(uint8, LANES)
    by_ranks, in_suit = scratch(uint16, LANES), scratch(uint16, LANES)
    places, found = scratch(uint32, LANES), scratch(strengths.dtype, LANES)
    flush_size = number(tables.flush_size, uint8)
    rows = [cards[board[position]] for position in range(BOARD_WIDTH)]
    for lanes in vectors(LANES):
        five = [row[lanes] for row in rows]
        suits[lanes] = suit = commonest_suit(five)
        suited[lanes] = count_in(suit, five)
        by_ranks[lanes] = number_of([rank(card) for card in five])
        in_suit[lanes] = number_of([rank_in(suit, card) for card in five])
    for lookup in loop(choosing.rows.shape[0]):
        first, second = cards[choosing.rows[lookup, 0]], cards[choosing.rows[lookup, 1]]
        for lanes in vectors(LANES):
            places[lanes] = place_of(rank(first[lanes]), rank(second[lanes]), by_ranks[lanes])
        look_up(tables.by_ranks, places, found)
        for lanes in vectors(LANES):
            held = count_in(suits[lanes], [first[lanes], second[lanes]])
            for lane in marked(lanes, held + suited[lanes] >= flush_size):
                a, b = rank_in(suits[lane], first[lane]), rank_in(suits[lane], second[lane])
                found[lane] = maximum(found[lane], tables.flushes[place_of(a, b, in_suit[lane])])
        keep_best(choosing, lookup, found, strengths)


def number_of(symbols: Sequence[Value]) -> Value:
    """`multisets.number_of` for up to five symbols, by arithmetic, since that suits vectors."""
    ordered = list(symbols)
    for low, high in swaps(len(ordered)):
        a, b = ordered[low], ordered[high]
        ordered[low], ordered[high] = minimum(a, b), maximum(a, b)
    return sum(_term(each.astype(uint16), position) for position, each in enumerate(ordered))


def _term(symbol: Value, position: int) -> Value:
    """Returns `comb(symbol + position, position + 1)`. Dividing as it goes keeps it in 16 bits."""
    return (
        _term(symbol, position - 1) * (symbol + position) // (position + 1) if position else symbol
    )


def place_of(a: Value, b: Value, board: Value) -> Value:
    """Returns the index in a board table of two symbols and a board's number."""
    return number_of([a, b]).astype(uint32) * BOARDS + board


def rank(card: Value) -> Value:
    return card >> SUIT_BITS


def suit_of(card: Value) -> Value:
    return card & (SUIT_CODES - 1)


def rank_in(suit: Value, card: Value) -> Value:
    return where(suit_of(card) == suit, rank(card), ABSENT)


def count_in(suit: Value, cards: Sequence[Value]) -> Value:
    return sum((suit_of(card) == suit).astype(uint8) for card in cards)


def commonest_suit(five: Sequence[Value]) -> Value:
    """Finds the suit of three or more cards, if any is, by a majority on each of its bits."""
    a, b, c, d, e = five
    return suit_of(_majority(_majority(a, b, c), _majority(a ^ b ^ c, d, e), a ^ b ^ c ^ d ^ e))


def _majority(a: Value, b: Value, c: Value) -> Value:
    return (a & b) | (c & (a | b))
