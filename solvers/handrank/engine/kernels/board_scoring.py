"""The kernel that scores *seats* (hole cards) on a shared board, as in hold'em and Omaha.

It serves games in which a seat plays at most two cards, and a flush needs at least three of the
board's. The lookup tables of `lookup/board_tables.py` give the best hand that a pair of cards makes
on a board. So the board is numbered once, and each pair of each seat then takes one lookup. Only in
the few deals where a pair could make a flush does it take a second.

A card is the byte `4 * rank + suit`, with ranks from 0 for a deuce to 12 for an ace. The lookup
tables are indexed by *multisets* of ranks, which are lists whose order doesn't matter, and in which
the rank `ABSENT` stands for no card. For As Kd on Js 9s 4s 4d 2s:

    lookup table   the pair's multiset   the board's multiset   the strength
    by_ranks       K A                   2 4 4 9 J              a pair of fours
    flushes        A ABSENT              2 4 9 J ABSENT         an ace-high flush

The second row has only the spades. The seat gets the greater of the two strengths.

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. A *batch* has a row for each card of a deal, and a column, or
*lane*, for each deal.
"""

from collections.abc import Sequence
from functools import partial

from numpy import uint8, uint16, uint32

from handrank.cards.codes import SUIT_BITS, SUIT_CODES
from handrank.engine.jit.control import list_lanes, loop, vectors
from handrank.engine.jit.memory import Lanes, scratch
from handrank.engine.jit.operands import Operand, maximum, minimum, runtime_number, where
from handrank.engine.kernels import LANES, look_up
from handrank.engine.kernels.hand_scoring import LookupPlan, keep_best
from handrank.lookup.board_tables import ABSENT, BOARD_COUNT, BOARD_WIDTH, BoardTables
from handrank.lookup.multisets import Array, sorting_network

NO_CARD = SUIT_CODES * ABSENT
"""The code that fills up a short board, or a seat of one card. Its rank is `ABSENT`."""


def score_seats(
    plan: LookupPlan, board_rows: Array, tables: BoardTables, cards: Array, strengths: Array
) -> None:
    """Writes `strengths[seat, lane]` for the batch `cards[row, lane]`. A lane is one deal.

    `plan` has the two rows of each pair that a seat may play. `board_rows` has the board's five.
    """
    # For each lane: the only suit that could make a flush, and how many board cards it has.
    flush_suits = scratch(uint8, LANES)
    suited_counts = scratch(uint8, LANES)
    # For each lane: the multiset numbers of the board's ranks, and of its ranks in that suit.
    boards = scratch(uint16, LANES)
    suited_boards = scratch(uint16, LANES)
    indexes = scratch(uint32, LANES)
    pair_strengths = scratch(strengths.dtype, LANES)
    flush_size = runtime_number(tables.flush_size, uint8)

    rows = [cards[board_rows[position]] for position in range(BOARD_WIDTH)]
    for lanes in vectors(LANES):
        board = [row[lanes] for row in rows]
        suit = _suit_of_three(board)
        flush_suits[lanes] = suit
        suited_counts[lanes] = count_in_suit(suit, board)
        boards[lanes] = multiset_number([rank(card) for card in board])
        suited_boards[lanes] = multiset_number([rank_in_suit(suit, card) for card in board])

    def may_have_flush(pair: Sequence[Array], lanes: Lanes) -> Operand:
        suited_in_pair = count_in_suit(flush_suits[lanes], [row[lanes] for row in pair])
        return suited_in_pair + suited_counts[lanes] >= flush_size

    # Look up each pair by its ranks, and then again in just the lanes where it may have a flush.
    for lookup in loop(plan.rows.shape[0]):
        first = cards[plan.rows[lookup, 0]]
        second = cards[plan.rows[lookup, 1]]
        for lanes in vectors(LANES):
            indexes[lanes] = table_index(rank(first[lanes]), rank(second[lanes]), boards[lanes])
        look_up(tables.by_ranks, indexes, pair_strengths)
        for lane in list_lanes(LANES, partial(may_have_flush, [first, second])):
            first_rank = rank_in_suit(flush_suits[lane], first[lane])
            second_rank = rank_in_suit(flush_suits[lane], second[lane])
            flush = tables.flushes[table_index(first_rank, second_rank, suited_boards[lane])]
            pair_strengths[lane] = maximum(pair_strengths[lane], flush)
        keep_best(plan, lookup, pair_strengths, strengths)  # A seat is as good as its best pair.


def table_index(first_rank: Operand, second_rank: Operand, board_number: Operand) -> Operand:
    """Returns the index in a board's lookup table, for a pair's ranks and the board's multiset."""
    return multiset_number([first_rank, second_rank]).astype(uint32) * BOARD_COUNT + board_number


def multiset_number(ranks: Sequence[Operand]) -> Operand:
    """Returns the number that `lookup/multisets.py` gives to up to five ranks, in any order.

    Once they are sorted, the rank `r` at position `p` adds `comb(r + p, p + 1)`. So K A, which is
    11 and 12, has the number 11 + 78. This uses arithmetic and no lookups, to suit vectors.
    """
    ranks = list(ranks)
    for low, high in sorting_network(len(ranks)):  # These pairs of positions sort any list.
        lower = minimum(ranks[low], ranks[high])
        higher = maximum(ranks[low], ranks[high])
        ranks[low] = lower
        ranks[high] = higher
    return sum(_term(code.astype(uint16), position) for position, code in enumerate(ranks))


def _term(rank_code: Operand, position: int) -> Operand:
    """Returns `comb(rank_code + position, position + 1)`, with every step inside 16 bits."""
    term = rank_code
    for step in range(1, position + 1):
        term = term * (rank_code + step) // (step + 1)
    return term


def rank(card: Operand) -> Operand:
    return card >> SUIT_BITS


def suit_of(card: Operand) -> Operand:
    return card & (SUIT_CODES - 1)


def rank_in_suit(suit: Operand, card: Operand) -> Operand:
    """Returns the card's rank if it is of this suit, and otherwise `ABSENT`."""
    return where(suit_of(card) == suit, rank(card), ABSENT)


def count_in_suit(suit: Operand, cards: Sequence[Operand]) -> Operand:
    """Counts the cards of this suit. `NO_CARD` counts as a club, so the count may be too high."""
    return sum((suit_of(card) == suit).astype(uint8) for card in cards)


def _suit_of_three(board: Sequence[Operand]) -> Operand:
    """Returns the suit that three or more of five cards have. If none has, it returns any suit.

    Such a suit wins a majority vote on each of its bits. Two full adders count the votes: a bit has
    three if any two of their two carries and their last sum are set.
    """
    a, b, c, d, e = board
    first_carry = _majority(a, b, c)
    first_sum = a ^ b ^ c
    second_carry = _majority(first_sum, d, e)
    second_sum = first_sum ^ d ^ e
    return suit_of(_majority(first_carry, second_carry, second_sum))


def _majority(a: Operand, b: Operand, c: Operand) -> Operand:
    """Returns the bits that are set in at least two of three numbers."""
    return (a & b) | (c & (a | b))
