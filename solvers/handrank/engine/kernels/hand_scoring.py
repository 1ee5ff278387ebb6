"""Scoring hands of any deck in the tables of `lookup/strength_tables.py`."""

from typing import NamedTuple

from numpy import uint8, uint16, uint32

from handrank.engine.jit.control import loop, marked, vectors, when
from handrank.engine.jit.memory import Memory, scratch
from handrank.engine.jit.operands import Value, Variable, maximum, minimum, number, where
from handrank.engine.kernels import LANES, UNROLLED, flushes, look_up
from handrank.engine.kernels.flushes import ANY_SUIT
from handrank.lookup.limits import MAX_WIDTH
from handrank.lookup.multisets import Array

SYMBOLS_A_STEP = 4


class Choosing(NamedTuple):
    """The lookups to make. A hand is as strong as the best of its own."""

    rows: Array
    """For each lookup, the block's rows that hold its cards."""
    hands: Array
    """Whose each lookup is."""
    is_first: Array
    """Whether each is its hand's first, and so has nothing to beat."""


class Indexing(NamedTuple):
    """How cards become an index into a table."""

    suit_codes: Value
    scale: Value
    shift: Value
    """A card's symbol is `card * scale >> shift`, since vectors can't be divided."""
    wild: Value
    wild_runs: Array
    """The symbol of a wild card; and for each run of wild cards' codes, the first and how many."""
    swaps: Array
    """The pairs of positions to put in order."""
    factors: Array
    parts: Array
    """The index is `sum(parts[p][sum(factors[p] * symbols[p])])`, where `symbols[p]` is the `p`th
    group of the hand's symbols. With 14 symbols, a group of three has the factors 196, 14 and 1."""
    part_size: Value
    """How many symbols a group has."""


class HandTables(NamedTuple):
    """These are as in `StrengthTables`. The kernel has no code for a table that is None."""

    strengths: Array
    flush_offset: Value
    starts: Array | None
    by_suits: Array | None
    flushes: Array | None
    flush_size: Value
    every_suit: Value


def score_hands(
    choosing: Choosing, indexing: Indexing, tables: HandTables, cards: Array, strengths: Array
) -> None:
    """Writes each hand's strengths."""
    symbols = scratch(uint8, MAX_WIDTH + 2 * SYMBOLS_A_STEP, LANES)
    suits, dealt = scratch(uint8, MAX_WIDTH, LANES), scratch(uint8, MAX_WIDTH, LANES)
    places, found = scratch(uint32, LANES), scratch(strengths.dtype, LANES)
    suits.shape = choosing.rows.shape[1], LANES
    for lookup in loop(choosing.rows.shape[0]):
        for position in loop(suits.shape[0]):
            given = cards[choosing.rows[lookup, position]]
            copies = [symbols] if tables.flushes is None else [symbols, dealt]
            _split_cards(indexing, given, [each[position] for each in copies], suits[position])
        _sort(indexing.swaps, symbols, None if tables.starts is None else suits)
        _locate(indexing, symbols, places)
        if tables.flushes is None:
            offset = tables.flush_offset.astype(uint32)
            for lanes in vectors(where(offset == 0, 0, LANES)):
                places[lanes] += where(flushes.is_flush(suits, lanes), offset, 0)
        look_up(tables.strengths, places, found)
        if tables.starts is not None and tables.by_suits is not None:
            _raise_by_suits(tables.starts, tables.by_suits, indexing, suits, places, found)
        if tables.flushes is not None:
            _raise_to_flushes(tables, tables.flushes, indexing, dealt, suits, found)
        keep_best(choosing, lookup, found, strengths)


def keep_best(choosing: Choosing, lookup: Value, found: Array, strengths: Array) -> None:
    best, is_first = strengths[choosing.hands[lookup]], choosing.is_first[lookup]
    for lanes in vectors(where(is_first == 0, 0, LANES)):
        best[lanes] = found[lanes]
    for lanes in vectors(where(is_first == 0, LANES, 0)):
        best[lanes] = maximum(best[lanes], found[lanes])


def _split_cards(indexing: Indexing, cards: Array, symbols: list[Memory], suits: Array) -> None:
    """Writes the cards' suits, and their symbols to each row in `symbols`."""
    scale, shift = indexing.scale.astype(uint16), indexing.shift.astype(uint16)
    codes, runs = indexing.suit_codes.astype(uint16), indexing.wild_runs
    for lanes in vectors(LANES):
        card = cards[lanes]
        rank = card * scale >> shift
        symbol, suit = Variable(rank.astype(uint8)), Variable((card - rank * codes).astype(uint8))
        for run in loop(runs.shape[0]):
            is_wild = card - runs[run, 0] < runs[run, 1]
            symbol.set(where(is_wild, indexing.wild.astype(uint8), symbol))
            suit.set(where(is_wild, ANY_SUIT, suit))
        suits[lanes] = suit
        for row in symbols:
            row[lanes] = symbol


def _sort(swaps: Array, symbols: Array, suits: Array | None) -> None:
    """Sorts each lane's symbols, and its suits along with them."""
    for swap in loop(swaps.shape[0]):
        low, high = swaps[swap, 0], swaps[swap, 1]
        for lanes in vectors(LANES):
            a, b = symbols[low, lanes], symbols[high, lanes]
            symbols[low, lanes], symbols[high, lanes] = minimum(a, b), maximum(a, b)
            if suits is not None:
                c, d = suits[low, lanes], suits[high, lanes]
                suits[low, lanes], suits[high, lanes] = where(a > b, d, c), where(a > b, c, d)


def _locate(indexing: Indexing, symbols: Array, places: Array) -> None:
    """Finds each lane's index, from its symbols."""
    parts, digits = indexing.parts, scratch(uint16, MAX_WIDTH, LANES)
    for part in loop(parts.shape[0]):
        these = symbols[part * indexing.part_size :]
        factors = [indexing.factors[part, n] for n in range(SYMBOLS_A_STEP)]
        for lanes in vectors(LANES):
            digits[part, lanes] = sum(these[n, lanes] * each for n, each in enumerate(factors))
    for start in loop(LANES, step=UNROLLED):
        for lane in (start + n for n in range(UNROLLED)):
            places[lane] = parts[0, digits[0, lane]] + parts[1, digits[1, lane]]
    for part in loop(parts.shape[0], start=2):
        for lane in loop(LANES):
            places[lane] += parts[part, digits[part, lane]]


def _raise_by_suits(
    starts: Array, by_suits: Array, indexing: Indexing, suits: Array, places: Array, found: Array
) -> None:
    entries, by_pattern = scratch(uint32, LANES), scratch(found.dtype, LANES)
    look_up(starts, places, entries)
    for lanes in vectors(LANES):
        pattern = flushes.pattern_of(suits, indexing.suit_codes, lanes)
        entries[lanes] += where(entries[lanes] == 0, 0, pattern)
    look_up(by_suits, entries, by_pattern)
    for lanes in vectors(LANES):
        found[lanes] = maximum(found[lanes], by_pattern[lanes])


def _raise_to_flushes(
    tables: HandTables, table: Array, indexing: Indexing, symbols: Array, suits: Array, found: Array
) -> None:
    """Looks up the flushes of the few lanes that have enough cards in one suit."""
    chosen = scratch(uint8, LANES)
    for suit in loop(where(tables.every_suit == 0, 1, indexing.suit_codes)):
        for lanes in vectors(LANES):
            chosen[lanes] = number(suit, uint8)
            with when(tables.every_suit == 0):
                chosen[lanes] = flushes.commonest_suit(suits, lanes)
            count = flushes.count_suited(suits, chosen[lanes], lanes)
            for lane in marked(lanes, count >= tables.flush_size.astype(uint8)):
                mask = Variable(uint32(0))
                for position in loop(suits.shape[0]):
                    held = suits[position, lane]
                    plays = (held == chosen[lane]) | (held == ANY_SUIT)
                    mask += plays.astype(uint32) << symbols[position, lane]
                # An unused lane may hold any cards, such as more jokers than the deck has.
                found[lane] = maximum(found[lane], table[minimum(mask, table.shape[0] - 1)])
