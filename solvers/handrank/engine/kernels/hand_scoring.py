"""The kernel that scores hands of any deck, in the lookup tables of `lookup/strength_tables.py`.

A hand is as strong as the best of one or more *lookups*, each of some of its cards. A lookup splits
the cards into suits and *symbols*, which are their ranks, with one more symbol for any wild card.
It sorts the symbols, and turns them into an index by adding up a term for each. Fetching the terms
one at a time would be slow, so the symbols are taken in *groups* of up to four. A group is read as
the digits of one number, which fetches the sum of its terms.

Hold'em has 14 symbols, and takes all seven cards in one lookup. For As Ks Qs 7s 7d 2s 2c:

    sorted symbols   0 0 5 5 | 10 11 12
    as digits        5 * 14 + 5 = 75 | 10 * 196 + 11 * 14 + 12 = 2126
    index            group_terms[0, 75] + group_terms[1, 2126]
    strength         strengths[index], which is two pair

Suits then count in one of three ways, depending on which lookup tables the game has:

- If all of a lookup's cards must share a suit, a flush adds `flush_offset` to the index.
- If the lookup has cards to spare, the cards of one suit are looked up in `flushes`, as bits. Here
  the spades are the bits 12, 11, 10, 5 and 0, and their flush replaces the two pair.
- If the rule reads suits for more than flushes, their *pattern* is looked up in `by_suits`.

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. `scratch` gives a temporary array. A *batch* has a row for each
card of a deal, and a column, or *lane*, for each deal.
"""

from functools import partial
from typing import NamedTuple

from numpy import uint8, uint16, uint32

from handrank.engine.jit.control import list_lanes, loop, vectors, when
from handrank.engine.jit.memory import Lanes, Memory, scratch
from handrank.engine.jit.operands import Operand, Variable, maximum, minimum, runtime_number, where
from handrank.engine.kernels import LANES, UNROLLED, look_up
from handrank.lookup.limits import MAX_WIDTH
from handrank.lookup.multisets import Array

LARGEST_GROUP = 4
"""The most symbols in a group."""
FEWEST_GROUPS = 2
"""The kernel always adds this many groups' terms, so a small hand has an empty second group."""

_SUIT_BITS = 3
_SUIT_MASK = (1 << _SUIT_BITS) - 1
_ANY_SUIT = 1 << _SUIT_BITS
"""The suit of a wild card. A real suit is below it, and so fits in `_SUIT_BITS`."""


class LookupPlan(NamedTuple):
    """The lookups to make for some hands. Each array has an item, or a row, for each lookup."""

    rows: Array
    """The rows of the batch that hold the lookup's cards."""
    hands: Array
    """The hand that the lookup is for."""
    is_first: Array
    """1 if the lookup is its hand's first, and so has no earlier strength to beat."""


class Indexing(NamedTuple):
    """How the cards of a lookup become an index into the lookup table of strengths."""

    suit_codes: Operand
    """A card is `suit_codes * rank + suit`."""
    scale: Operand
    shift: Operand
    """A card's rank is `(card * scale) >> shift`, since vectors can't be divided."""
    wild_symbol: Operand
    wild_runs: Array
    """A row for each run of wild cards' codes, with its first code and its length."""
    swaps: Array
    """A sorting network: a row for each pair of positions to put in order. It is empty for a rule
    that reads the order of the cards."""
    digit_values: Array
    """By group and position in it, what the symbol is multiplied by. With 14 symbols, a group of
    three has 196, 14, 1 and 0."""
    group_terms: Array
    """By group, and by the number that its digits make, what the group adds to the index."""
    group_size: Operand
    """How many symbols each group has, except perhaps the last."""


class HandTables(NamedTuple):
    """The fields of `StrengthTables` that the kernel reads. Any that is None gets no code."""

    strengths: Array
    """The strength at each index."""
    flush_offset: Operand
    """What a flush adds to the index, or 0 if that makes no difference."""
    starts: Array | None
    """For each index, where its entries in `by_suits` start, or 0 if it has none."""
    by_suits: Array | None
    """Strengths by pattern of suits."""
    flushes: Array | None
    """Strengths by the sum of `2 ** symbol`, over the cards of one suit and the wild cards."""
    flush_size: Operand
    """The fewest cards that make a flush."""
    every_suit: Operand
    """1 if a hand can have flushes in several suits, so that each suit must be tried."""


def score_hands(
    plan: LookupPlan, indexing: Indexing, tables: HandTables, cards: Array, strengths: Array
) -> None:
    """Writes `strengths[hand, lane]` for the batch `cards[row, lane]`.

    The tests for None are made during compilation, so a game gets only the code that it needs.
    """
    # The groups may read past the last symbol, into rows that they then multiply by 0.
    symbols = scratch(uint8, MAX_WIDTH + FEWEST_GROUPS * LARGEST_GROUP, LANES)
    suits = scratch(uint8, MAX_WIDTH, LANES)
    unsorted_symbols = scratch(uint8, MAX_WIDTH, LANES)
    indexes = scratch(uint32, LANES)
    results = scratch(strengths.dtype, LANES)
    suits.shape = (plan.rows.shape[1], LANES)  # The helpers take a lookup's size from this.

    # `by_suits` needs the suits sorted with the symbols, and `flushes` needs both as they came.
    suits_to_sort = None if tables.starts is None else suits
    symbol_arrays = [symbols] if tables.flushes is None else [symbols, unsorted_symbols]

    for lookup in loop(plan.rows.shape[0]):
        for position in loop(suits.shape[0]):
            row = cards[plan.rows[lookup, position]]
            symbol_rows = [array[position] for array in symbol_arrays]
            _split_cards(indexing, row, symbol_rows, suits[position])
        _sort(indexing.swaps, symbols, suits_to_sort)
        _find_indexes(indexing, symbols, indexes)
        if tables.flushes is None:
            _add_flush_offset(tables.flush_offset, suits, indexes)
        look_up(tables.strengths, indexes, results)
        if tables.by_suits is not None:
            _raise_by_pattern(tables, indexing, suits, indexes, results)
        if tables.flushes is not None:
            _raise_to_flushes(tables, indexing, unsorted_symbols, suits, results)
        keep_best(plan, lookup, results, strengths)


def keep_best(plan: LookupPlan, lookup: Operand, results: Array, strengths: Array) -> None:
    """Raises the strengths of a lookup's hand to its `results`; or for its first, sets them."""
    best = strengths[plan.hands[lookup]]
    is_first = plan.is_first[lookup]
    # Only one of these two loops runs, since the other is over 0 lanes.
    for lanes in vectors(where(is_first == 0, 0, LANES)):
        best[lanes] = results[lanes]
    for lanes in vectors(where(is_first == 0, LANES, 0)):
        best[lanes] = maximum(best[lanes], results[lanes])


def _split_cards(indexing: Indexing, cards: Array, symbol_rows: list[Memory], suits: Array) -> None:
    """Splits one row of cards into `suits` and symbols, which go to each of `symbol_rows`."""
    scale = indexing.scale.astype(uint16)
    shift = indexing.shift.astype(uint16)
    suit_codes = indexing.suit_codes.astype(uint16)
    wild_runs = indexing.wild_runs
    for lanes in vectors(LANES):
        card = cards[lanes]
        # Vectors can't multiply bytes, and to widen them is slow. So 16 bits hold two cards.
        two_cards = card.view(uint16)
        low_rank = ((two_cards & 0xFF) * scale) >> shift
        high_rank = ((two_cards >> 8) * scale) >> shift
        two_ranks = low_rank | (high_rank << 8)
        symbol = Variable(two_ranks.view(uint8))
        suit = Variable((two_cards - two_ranks * suit_codes).view(uint8))
        for run in loop(wild_runs.shape[0]):
            # The subtraction wraps round for a card below the run, so one test is enough.
            is_wild = card - wild_runs[run, 0] < wild_runs[run, 1]
            symbol.set(where(is_wild, indexing.wild_symbol.astype(uint8), symbol))
            suit.set(where(is_wild, _ANY_SUIT, suit))
        suits[lanes] = suit
        for row in symbol_rows:
            row[lanes] = symbol


def _sort(swaps: Array, symbols: Array, suits: Array | None) -> None:
    """Sorts each lane's symbols with a sorting network. If `suits` is given, they move along."""
    for swap in loop(swaps.shape[0]):
        low = swaps[swap, 0]
        high = swaps[swap, 1]
        for lanes in vectors(LANES):
            first = symbols[low, lanes]
            second = symbols[high, lanes]
            lower = minimum(first, second)
            higher = maximum(first, second)
            symbols[low, lanes] = lower
            symbols[high, lanes] = higher
            if suits is not None:
                first_suit = suits[low, lanes]
                second_suit = suits[high, lanes]
                suit_of_lower = where(first > second, second_suit, first_suit)
                suit_of_higher = where(first > second, first_suit, second_suit)
                suits[low, lanes] = suit_of_lower
                suits[high, lanes] = suit_of_higher


def _find_indexes(indexing: Indexing, symbols: Array, indexes: Array) -> None:
    """Writes each lane's index into the lookup table of strengths, given its sorted symbols."""
    terms = indexing.group_terms
    group_numbers = scratch(uint16, MAX_WIDTH, LANES)
    # First read each group's symbols as the digits of one number.
    for group in loop(terms.shape[0]):
        digits = symbols[group * indexing.group_size :]
        values = [indexing.digit_values[group, position] for position in range(LARGEST_GROUP)]
        for lanes in vectors(LANES):
            products = (digits[position, lanes] * value for position, value in enumerate(values))
            group_numbers[group, lanes] = sum(products)

    # Then add up the groups' terms. Most games have just two groups, so those get an unrolled loop.
    for start in loop(LANES, step=UNROLLED):
        for offset in range(UNROLLED):
            lane = start + offset
            indexes[lane] = terms[0, group_numbers[0, lane]] + terms[1, group_numbers[1, lane]]
    for group in loop(terms.shape[0], start=FEWEST_GROUPS):
        for lane in loop(LANES):
            indexes[lane] += terms[group, group_numbers[group, lane]]


def _add_flush_offset(flush_offset: Operand, suits: Array, indexes: Array) -> None:
    """Adds the offset to the index of each lane whose cards are all of one suit."""
    offset = flush_offset.astype(uint32)
    for lanes in vectors(where(offset == 0, 0, LANES)):  # With no offset, this is skipped.
        indexes[lanes] += where(_is_flush(suits, lanes), offset, 0)


def _is_flush(suits: Array, lanes: Lanes) -> Operand:
    """Returns whether all the cards that aren't wild have one suit. `suits` has a row for each.

    Their suits are equal if no bit is 1 in one of them and 0 in another.
    """
    # Bits 0 to 2 gather the ones of the suits, and bits 3 to 5 gather their zeros.
    bits_seen = Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        suit = suits[position, lanes]
        is_wild = suit == _ANY_SUIT
        ones_and_zeros = suit | ((suit ^ _SUIT_MASK) << _SUIT_BITS)
        bits_seen.set(bits_seen | where(is_wild, 0, ones_and_zeros))
    return (bits_seen & (bits_seen >> _SUIT_BITS)) == 0


def _raise_by_pattern(
    tables: HandTables, indexing: Indexing, suits: Array, indexes: Array, results: Array
) -> None:
    """Raises each lane's result to the strength in `by_suits`, for a rule that reads suits."""
    assert tables.starts is not None
    assert tables.by_suits is not None
    entries = scratch(uint32, LANES)
    by_pattern = scratch(results.dtype, LANES)
    look_up(tables.starts, indexes, entries)
    for lanes in vectors(LANES):
        pattern = _pattern_of(suits, indexing.suit_codes, lanes)
        # A hand with no entries stays at entry 0, whose strength raises nothing.
        entries[lanes] += where(entries[lanes] == 0, 0, pattern)
    look_up(tables.by_suits, entries, by_pattern)
    for lanes in vectors(LANES):
        results[lanes] = maximum(results[lanes], by_pattern[lanes])


def _pattern_of(suits: Array, suit_codes: Operand, lanes: Lanes) -> Operand:
    """Returns the sorted cards' suits, read as the digits of a number; or for a flush, its suit.

    With four suits, spade, club, diamond is 3 * 16 + 0 * 4 + 1. A wild card's digit is 0.
    """
    first_suit = (suits[0, lanes] & _SUIT_MASK).astype(uint16)
    pattern = Variable(first_suit)
    for position in loop(suits.shape[0], start=1):
        pattern.set(pattern * suit_codes.astype(uint16) + (suits[position, lanes] & _SUIT_MASK))
    return where(_is_flush(suits, lanes), first_suit, pattern)


def _raise_to_flushes(
    tables: HandTables, indexing: Indexing, symbols: Array, suits: Array, results: Array
) -> None:
    """Raises the results of the few lanes with enough cards in one suit to their best flushes.

    Usually a flush takes most of a hand, so only each lane's commonest suit is tried.
    """
    flushes = tables.flushes
    assert flushes is not None
    tried_suits = scratch(uint8, LANES)

    def has_flush(suit: Operand, lanes: Lanes) -> Operand:
        """Returns whether each lane has enough of one suit, and notes that suit in
        `tried_suits`."""
        tried_suits[lanes] = runtime_number(suit, uint8)
        with when(tables.every_suit == 0):
            tried_suits[lanes] = _majority_suit(suits, lanes)
        return _count_suited(suits, tried_suits[lanes], lanes) >= tables.flush_size.astype(uint8)

    # This runs once for each suit; or else just once, to try each lane's commonest suit.
    for suit in loop(where(tables.every_suit == 0, 1, indexing.suit_codes)):
        for lane in list_lanes(LANES, partial(has_flush, suit)):
            bits = _suited_symbols(symbols, suits, tried_suits, lane)
            # An unused lane may hold any cards, such as more jokers than the deck has, so the index
            # is kept within the lookup table.
            flush = flushes[minimum(bits, flushes.shape[0] - 1)]
            results[lane] = maximum(results[lane], flush)


def _majority_suit(suits: Array, lanes: Lanes) -> Operand:
    """Returns the suit of over half the cards that aren't wild. If none is, it returns any suit.

    This is Boyer and Moore's vote: each card of another suit cancels one of the candidate's.
    """
    candidate = Variable(uint8(0), lanes.width)
    votes = Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        suit = suits[position, lanes]
        candidate.set(where(votes == 0, suit, candidate))
        is_wild = suit == _ANY_SUIT
        after_voting = where(candidate == suit, votes + 1, votes - 1)
        votes.set(where(is_wild, votes, after_voting))
    return candidate


def _count_suited(suits: Array, suit: Operand, lanes: Lanes) -> Operand:
    """Counts the cards that are of this suit, or wild, in each lane."""
    count = Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        count += (suits[position, lanes] == suit) | (suits[position, lanes] == _ANY_SUIT)
    return count


def _suited_symbols(symbols: Array, suits: Array, tried_suits: Array, lane: Operand) -> Operand:
    """Returns the sum of `2 ** symbol`, over one lane's cards that are of its tried suit or wild.

    The wild symbol is the highest, so the bits from there up count the wild cards.
    """
    bits = Variable(uint32(0))
    for position in loop(suits.shape[0]):
        suit = suits[position, lane]
        is_suited = (suit == tried_suits[lane]) | (suit == _ANY_SUIT)
        bits += is_suited.astype(uint32) << symbols[position, lane]
    return bits
