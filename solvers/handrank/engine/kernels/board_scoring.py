"""Scoring seats in the tables of `lookup/board_tables.py`."""

from typing import NamedTuple

from numpy import uint8, uint16, uint32

from handrank.cards.codes import SUIT_BITS, SUIT_CODES
from handrank.engine.kernels import LANES, helper, kernel
from handrank.engine.kernels.hand_scoring import Choosing, raise_to
from handrank.engine.kernels.rare_lanes import list_marked
from handrank.lookup.board_tables import ABSENT, BOARDS, BoardTables
from handrank.lookup.multisets import Array

assert SUIT_BITS == 2, "_vote works on the two bits of a suit"

NO_CARD = SUIT_CODES * ABSENT
"""It fills up a short board, or a seat of one card."""


class BoardScratch(NamedTuple):
    suits: Array
    """The board's commonest suit."""
    suited: Array
    """How many of its cards are of that suit."""
    boards: Array
    """The multiset number of its ranks, and that of its ranks in that suit."""
    marks: Array
    listed: Array
    places: Array
    found: Array


@kernel
def score_seats(
    choosing: Choosing,
    board: Array,
    tables: BoardTables,
    cards: Array,
    scratch: BoardScratch,
    strengths: Array,
) -> None:
    """Writes each seat's strengths. Each lookup is of a pair of rows; `board` has five more."""
    _locate_board(cards, board, scratch)
    by_ranks, places, suits = tables.by_ranks, scratch.places, scratch.suits
    for lookup in range(len(choosing.rows)):
        best = strengths[choosing.hands[lookup]]
        found = best if choosing.is_first[lookup] else scratch.found
        first, second = cards[choosing.rows[lookup, 0]], cards[choosing.rows[lookup, 1]]
        _locate_pair(first, second, uint8(tables.flush_size), scratch)
        for lane in range(LANES):
            found[lane] = by_ranks[places[lane]]
        for rare in scratch.listed[0, : list_marked(scratch.marks, scratch.listed)]:
            pair = pair_number(
                rank_in(suits[rare], first[rare]), rank_in(suits[rare], second[rare])
            )
            flush = tables.flushes[uint32(pair * BOARDS + scratch.boards[1, rare])]
            found[rare] = max(found[rare], flush)
        if not choosing.is_first[lookup]:
            raise_to(found, best)


@helper
def _locate_board(cards: Array, rows: Array, scratch: BoardScratch) -> None:
    suits, suited, ranks, flushes = (
        scratch.suits,
        scratch.suited,
        scratch.boards[0],
        scratch.boards[1],
    )
    _vote(cards, rows, suits)
    v, w, x, y, z = cards[rows[0]], cards[rows[1]], cards[rows[2]], cards[rows[3]], cards[rows[4]]
    for lane in range(LANES):
        a, b, c, d, e, suit = v[lane], w[lane], x[lane], y[lane], z[lane], suits[lane]
        ranks[lane] = _five_number(rank(a), rank(b), rank(c), rank(d), rank(e))
        a, b, c = rank_in(suit, a), rank_in(suit, b), rank_in(suit, c)
        flushes[lane] = _five_number(a, b, c, rank_in(suit, d), rank_in(suit, e))
    for lane in range(LANES):
        a, b, c, d, e, suit = v[lane], w[lane], x[lane], y[lane], z[lane], suits[lane]
        suited[lane] = _has(suit, a) + _has(suit, b) + _has(suit, c) + _has(suit, d) + _has(suit, e)


@helper
def _five_number(a: uint8, b: uint8, c: uint8, d: uint8, e: uint8) -> uint16:
    """`multisets.number_of` for five symbols, by arithmetic, since lookups don't vectorise."""
    (a, d), (b, e) = _in_order(a, d), _in_order(b, e)
    (a, c), (b, d) = _in_order(a, c), _in_order(b, d)
    (a, b), (c, e) = _in_order(a, b), _in_order(c, e)
    (b, c), (d, e) = _in_order(b, c), _in_order(d, e)
    c, d = _in_order(c, d)
    second = _next_term(b, b, 1)
    third = _next_term(_next_term(c, c, 1), c, 2)
    fourth = _next_term(_next_term(_next_term(d, d, 1), d, 2), d, 3)
    fifth = _next_term(_next_term(_next_term(_next_term(e, e, 1), e, 2), e, 3), e, 4)
    return uint16(a + second + third + fourth + fifth)


@helper
def _next_term(term: uint8 | uint16, symbol: uint8, position: int) -> uint16:
    """What a symbol adds at this position, given what it would add at the one before."""
    return uint16(uint16(term * uint16(symbol + position)) // uint16(position + 1))


@helper
def _in_order(a: uint8, b: uint8) -> tuple[uint8, uint8]:
    return min(a, b), max(a, b)


@helper
def _locate_pair(first: Array, second: Array, flush_size: uint8, scratch: BoardScratch) -> None:
    """Finds two cards' index in `by_ranks`, and marks the lanes in which they may have a flush."""
    suits, suited, marks = scratch.suits, scratch.suited, scratch.marks
    boards, places = scratch.boards[0], scratch.places
    for lane in range(LANES):
        marks[lane] = pair_number(rank(first[lane]), rank(second[lane]))
    for lane in range(LANES):
        places[lane] = uint32(marks[lane] * BOARDS + boards[lane])
    for lane in range(LANES):
        own = _has(suits[lane], first[lane]) + _has(suits[lane], second[lane])
        marks[lane] = uint8(suited[lane] + own) >= flush_size


@helper
def pair_number(a: uint8, b: uint8) -> uint8:
    high = max(a, b)
    return uint8(min(a, b) + (uint8(high * uint8(high + uint8(1))) >> uint8(1)))


@helper
def rank(card: uint8) -> uint8:
    return uint8(card >> uint8(SUIT_BITS))


@helper
def rank_in(suit: uint8, card: uint8) -> uint8:
    return rank(card) if _has(suit, card) else uint8(ABSENT)


@helper
def _has(suit: uint8, card: uint8) -> uint8:
    return uint8(uint8(card & uint8(SUIT_CODES - 1)) == suit)


@helper
def _vote(cards: Array, rows: Array, suits: Array) -> None:
    """Finds the suit of more than half the cards, if any is, by a majority on each of its two
    bits."""
    for lane in range(LANES):
        suits[lane] = 0
    for position in range(len(rows)):
        row = cards[rows[position]]
        for lane in range(LANES):
            votes = uint8((row[lane] & uint8(1)) | ((row[lane] & uint8(2)) << uint8(3)))
            suits[lane] = uint8(suits[lane] + votes)
    half = uint8(len(rows) // 2)
    for lane in range(LANES):
        low, high = uint8(suits[lane] & uint8(15)), uint8(suits[lane] >> uint8(4))
        suits[lane] = uint8(uint8(low > half) + uint8(2) * uint8(high > half))
