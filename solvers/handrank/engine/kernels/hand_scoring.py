"""Scoring hands of any deck in the tables of `lookup/tables.py`, as `looked_up` there does."""

from typing import NamedTuple

from numpy import uint8, uint16, uint32

from handrank.engine.kernels import LANES, helper, kernel
from handrank.engine.kernels.flushes import (
    ANY_SUIT,
    find_patterns,
    mark_flushes,
    move_flushes,
    vote,
)
from handrank.engine.kernels.rare_lanes import list_marked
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

    suit_codes: int
    scale: int
    shift: int
    """A card's symbol is `card * scale >> shift`, since division doesn't vectorise."""
    wild: int
    wild_runs: Array
    """The symbol of a wild card; and for each run of wild cards' codes, the first and how many."""
    swaps: Array
    """The pairs of positions to put in order."""
    factors: Array
    parts: Array
    """The index is a sum with a term from each row of `parts`. A few symbols, each times its one of
    `factors`, add up to that term's column."""
    part_size: int


class HandScratch(NamedTuple):
    suits: Array
    symbols: Array
    flags: Array
    chosen: Array
    digits: Array
    places: Array
    found: Array


@kernel
def score_hands(
    choosing: Choosing,
    indexing: Indexing,
    table: Array,
    flush_offset: int,
    starts: Array | None,
    by_suits: Array | None,
    flushes: Array | None,
    flush_size: int,
    every_suit: int,
    cards: Array,
    scratch: HandScratch,
    strengths: Array,
) -> None:
    """Writes each hand's strengths. Numba leaves out the code for a table that is None."""
    places, suits, flags = scratch.places, scratch.suits, scratch.flags
    for lookup in range(len(choosing.rows)):
        best, rows = strengths[choosing.hands[lookup]], choosing.rows[lookup]
        found = best if choosing.is_first[lookup] else scratch.found
        _take_cards(indexing, rows, cards, scratch)
        for swap in range(len(indexing.swaps)):
            low, high = indexing.swaps[swap, 0], indexing.swaps[swap, 1]
            if starts is not None:
                _swap_suits(scratch.symbols[low], scratch.symbols[high], suits[low], suits[high])
            _put_in_order(scratch.symbols[low], scratch.symbols[high])
        _locate(indexing, scratch)
        if flushes is None and flush_offset:
            move_flushes(suits, uint32(flush_offset), flags, places)
        for lane in range(LANES):
            found[lane] = table[places[lane]]
        if starts is not None and by_suits is not None:
            find_patterns(suits, uint16(indexing.suit_codes), flags, scratch.digits[0])
            _raise_by_suits(starts, by_suits, places, scratch.digits[0], found)
        if flushes is not None:
            for suit in range(indexing.suit_codes if every_suit else 1):
                for lane in range(LANES):
                    scratch.chosen[lane] = suit
                if not every_suit:
                    vote(suits, scratch.chosen, flags)
                mark_flushes(suits, scratch.chosen, uint8(flush_size), flags)
                _raise_to_flushes(indexing, rows, cards, flushes, scratch, found)
        if not choosing.is_first[lookup]:
            raise_to(found, best)


@helper
def raise_to(found: Array, best: Array) -> None:
    for lane in range(LANES):
        best[lane] = max(best[lane], found[lane])


@helper
def _take_cards(indexing: Indexing, rows: Array, cards: Array, scratch: HandScratch) -> None:
    """Writes the symbols and the suits of the cards in these rows."""
    scale, shift = uint16(indexing.scale), uint16(indexing.shift & 15)
    suit_codes, runs, wild = uint8(indexing.suit_codes), indexing.wild_runs, uint8(indexing.wild)
    for position in range(len(rows)):
        given, symbols, suits = (
            cards[rows[position]],
            scratch.symbols[position],
            scratch.suits[position],
        )
        if suit_codes == 4:  # The usual deck is quicker with constants.
            for lane in range(LANES):
                symbols[lane], suits[lane] = given[lane] >> uint8(2), given[lane] & uint8(3)
        else:
            for lane in range(LANES):
                symbol = uint8(uint16(given[lane] * scale) >> shift)
                symbols[lane], suits[lane] = symbol, uint8(given[lane] - symbol * suit_codes)
        for run in range(len(runs)):
            first, count = runs[run, 0], runs[run, 1]
            for lane in range(LANES):
                is_wild, symbol, suit = (
                    uint8(given[lane] - first) < count,
                    symbols[lane],
                    suits[lane],
                )
                symbols[lane], suits[lane] = (
                    wild if is_wild else symbol,
                    ANY_SUIT if is_wild else suit,
                )


@helper
def _put_in_order(lower: Array, higher: Array) -> None:
    """Sorts two rows against each other. LLVM vectorises this only as a function of its own."""
    for lane in range(LANES):
        a, b = lower[lane], higher[lane]
        lower[lane], higher[lane] = min(a, b), max(a, b)


@helper
def _swap_suits(lower: Array, higher: Array, lower_suits: Array, higher_suits: Array) -> None:
    """Swaps two cards' suits in the lanes where `_put_in_order` is about to swap their symbols."""
    for lane in range(LANES):
        a, b, swaps = lower_suits[lane], higher_suits[lane], lower[lane] > higher[lane]
        lower_suits[lane], higher_suits[lane] = b if swaps else a, a if swaps else b


@helper
def _locate(indexing: Indexing, scratch: HandScratch) -> None:
    """Finds each lane's index, from its symbols."""
    parts, digits, places = indexing.parts, scratch.digits, scratch.places
    for part in range(len(parts)):
        _combine(indexing.factors[part], scratch.symbols[part * indexing.part_size :], digits[part])
    first, second, first_digits, second_digits = parts[0], parts[1], digits[0], digits[1]
    for lane in range(LANES):
        places[lane] = first[first_digits[lane]] + second[second_digits[lane]]
    for part in range(2, len(parts)):
        terms, these = parts[part], digits[part]
        for lane in range(LANES):
            places[lane] += terms[these[lane]]


@helper
def _combine(factors: Array, symbols: Array, digits: Array) -> None:
    a, b, c, d = symbols[0], symbols[1], symbols[2], symbols[3]
    p, q, r, s = factors[0], factors[1], factors[2], factors[3]
    for lane in range(LANES):
        digits[lane] = uint16(a[lane] * p + b[lane] * q + c[lane] * r + d[lane] * s)


@helper
def _raise_by_suits(
    starts: Array, by_suits: Array, places: Array, patterns: Array, found: Array
) -> None:
    for lane in range(LANES):
        start = starts[places[lane]]
        entry = uint32(start + uint32(patterns[lane]) * uint32(start > 0))
        found[lane] = max(found[lane], by_suits[entry])


@helper
def _raise_to_flushes(
    indexing: Indexing,
    rows: Array,
    cards: Array,
    flushes: Array,
    scratch: HandScratch,
    found: Array,
) -> None:
    """Looks up the flushes of the few lanes that are marked in `scratch.flags`."""
    count = list_marked(scratch.flags, scratch.digits)
    listed, masks, chosen = scratch.digits[0], scratch.places, scratch.chosen
    for index in range(count):
        masks[index] = 0
    for position in range(len(rows)):
        given, suits = cards[rows[position]], scratch.suits[position]
        for index in range(count):
            lane = listed[index]
            natural = int(suits[lane] == chosen[lane]) << (
                given[lane] * indexing.scale >> indexing.shift
            )
            masks[index] += 1 << indexing.wild if suits[lane] == ANY_SUIT else natural
    for index in range(count):
        found[listed[index]] = max(found[listed[index]], flushes[masks[index]])
