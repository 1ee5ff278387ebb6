"""Each hand's strength in each lane of a block."""

from typing import NamedTuple

from numpy import uint8, uint16, uint32

from handrank.cards.codes import SUIT_BITS, SUIT_CODES
from handrank.engine.kernels import LANES, Block, helper
from handrank.lookup import multisets
from handrank.lookup.multisets import ABSENT, SYMBOLS, Array
from handrank.lookup.tables import BOARD_WIDTH, STEP, StrengthTables

assert SUIT_BITS == 2, "_vote and _move_flushes work on the two bits of a suit"

BOARDS = len(multisets.listed(BOARD_WIDTH))


class Judge(NamedTuple):
    """The lookups that score each hand for one half of the pot. A hand gets the best of its own."""

    tables: StrengthTables
    rows: Array
    """For each lookup, the block's rows that hold its cards."""
    starts: Array
    """Where each hand's lookups start, and where the last hand's end."""


@helper
def score(judge: Judge, board: Array | None, block: Block, strengths: Array) -> None:
    """Writes each hand's strengths. `board` is the board's rows, if the tables are board tables."""
    tables, rows, starts = judge
    if board is not None:
        _locate_board(block.cards, board, block.suits, block.boards[0], block.boards[1])
    for hand in range(len(starts) - 1):
        best = strengths[hand]
        for choice in range(starts[hand], starts[hand + 1]):
            if board is None:
                _locate(tables, rows[choice], block)
            if board is not None:
                _locate_pair(rows[choice], block)
            first = choice == starts[hand]
            found = best if first else block.strengths[-1]
            _look_up(tables, block.places[0], block.places[1], found)
            if not first:
                _raise_to(found, best)


@helper
def _raise_to(found: Array, best: Array) -> None:
    for lane in range(LANES):
        best[lane] = max(best[lane], found[lane])


@helper
def _look_up(tables: StrengthTables, unsuited: Array, suited: Array, found: Array) -> None:
    by_ranks, by_flush = tables.strengths, tables.flushes
    if len(by_flush):
        for lane in range(LANES):
            found[lane] = max(by_ranks[unsuited[lane]], by_flush[suited[lane]])
    else:
        for lane in range(LANES):
            found[lane] = by_ranks[unsuited[lane]]


@helper
def _locate_board(cards: Array, rows: Array, suits: Array, ranks: Array, flushes: Array) -> None:
    """Finds the board's commonest suit, the number of its ranks, and that of the suit's ranks."""
    _vote(cards, rows, suits)
    v, w, x, y, z = cards[rows[0]], cards[rows[1]], cards[rows[2]], cards[rows[3]], cards[rows[4]]
    for lane in range(LANES):
        a, b, c, d, e, suit = v[lane], w[lane], x[lane], y[lane], z[lane], suits[lane]
        ranks[lane] = _five_number(rank(a), rank(b), rank(c), rank(d), rank(e))
        a, b, c = rank_in(suit, a), rank_in(suit, b), rank_in(suit, c)
        flushes[lane] = _five_number(a, b, c, rank_in(suit, d), rank_in(suit, e))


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
def _locate_pair(rows: Array, block: Block) -> None:
    """Finds two cards' indexes in the board tables. Call `_locate_board` first."""
    first, second, suits = block.cards[rows[0]], block.cards[rows[1]], block.suits
    pairs, flush_pairs = block.symbols[0], block.symbols[1]
    for lane in range(LANES):
        a, b, suit = first[lane], second[lane], suits[lane]
        pairs[lane] = pair_number(rank(a), rank(b))
        flush_pairs[lane] = pair_number(rank_in(suit, a), rank_in(suit, b))
    for table in range(2):
        pair, board, places = block.symbols[table], block.boards[table], block.places[table]
        for lane in range(LANES):
            places[lane] = uint32(pair[lane] * BOARDS + board[lane])


@helper
def pair_number(a: uint8, b: uint8) -> uint8:
    high = max(a, b)
    return uint8(min(a, b) + (uint8(high * uint8(high + uint8(1))) >> uint8(1)))


@helper
def rank(card: uint8) -> uint8:
    return uint8(card >> uint8(SUIT_BITS))


@helper
def rank_in(suit: uint8, card: uint8) -> uint8:
    return rank(card) if uint8(card & uint8(SUIT_CODES - 1)) == suit else uint8(ABSENT)


@helper
def _locate(tables: StrengthTables, rows: Array, block: Block) -> None:
    """Finds the indexes in the tables of the cards in these rows."""
    for position in range(len(rows)):
        cards, symbols = block.cards[rows[position]], block.symbols[position]
        for lane in range(LANES):
            symbols[lane] = cards[lane] if tables.by_card else rank(cards[lane])
    _number(tables, block.symbols, block.digits, block.places[0])
    if len(tables.flushes):
        _vote(block.cards, rows, block.suits)
        _mask(block.cards, rows, block.suits, block.symbols[0], block.places[1])
    elif tables.flush_offset:
        _move_flushes(tables, block.cards, rows, block.suits, block.places[0])


@helper
def _mask(cards: Array, rows: Array, suits: Array, symbols: Array, masks: Array) -> None:
    """Sets a bit for each rank that is held in the lane's suit."""
    masks[:] = 0
    for position in range(len(rows)):
        row = cards[rows[position]]
        for lane in range(LANES):
            symbols[lane] = rank_in(suits[lane], row[lane])
        for lane in range(LANES):
            masks[lane] |= uint32(1) << (symbols[lane] & uint8(15))


@helper
def _move_flushes(
    tables: StrengthTables, cards: Array, rows: Array, seen: Array, places: Array
) -> None:
    """Adds `flush_offset` to the index of each hand whose natural cards are of one suit.

    `seen` collects each bit of the suits, and its inverse. In one suit, no bit is both 0 and 1.
    """
    wild, offset = uint32(tables.wild), uint32(tables.flush_offset)
    seen[:] = 0
    for position in range(len(rows)):
        row = cards[rows[position]]
        for lane in range(LANES):
            suit, is_wild = uint8(row[lane] & uint8(3)), wild >> (rank(row[lane]) & uint8(15)) & 1
            seen[lane] |= uint8(0) if is_wild else uint8(suit | (suit ^ uint8(3)) << uint8(2))
    for lane in range(LANES):
        places[lane] += uint32(0) if seen[lane] & (seen[lane] >> uint8(2)) else offset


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


@helper
def _number(tables: StrengthTables, symbols: Array, digits: Array, places: Array) -> None:
    """Finds each lane's index in a table. It sorts `symbols`, unless the table is ordered."""
    for end in range(0 if tables.ordered else tables.width, 1, -1):
        for position in range(end - 1):
            _put_in_order(symbols[position], symbols[position + 1])
    steps = tables.steps
    if tables.by_card:
        places[:] = 0
        for position in range(tables.width):
            _add_step(steps[position], symbols[position], places)
        return
    for step in range(len(steps)):
        row, these = digits[step], symbols[STEP * step :]
        a, b, c, d = these[0], these[1], these[2], these[3]
        for lane in range(LANES):
            high, low = uint8(a[lane] * SYMBOLS + b[lane]), uint8(c[lane] * SYMBOLS + d[lane])
            row[lane] = uint16(high * SYMBOLS**2 + low)
    first, second = digits[0], digits[1]
    first_steps, second_steps = steps[0], steps[1]
    for lane in range(LANES):
        places[lane] = first_steps[first[lane]] + second_steps[second[lane]]
    for step in range(2, len(steps)):
        _add_step(steps[step], digits[step], places)


@helper
def _add_step(step: Array, digits: Array, places: Array) -> None:
    for lane in range(LANES):
        places[lane] += step[digits[lane]]


@helper
def _put_in_order(lower: Array, higher: Array) -> None:
    """Sorts two rows against each other. LLVM vectorises this only as a function of its own."""
    for lane in range(LANES):
        lower[lane], higher[lane] = _in_order(lower[lane], higher[lane])
