"""Lookup tables, built by asking a ruleset's rule. They are quick to build, so none is saved.

Every kind of table is read in the same way. A hand's *key* is the sum of its cards' keys:

- bits 0-16 pick a column and bits 17-30 a row; their sum is the hand's place in `strengths`;
- bits 32-47 count each suit's cards in four bits, the highest of which flags a flush.
"""

from functools import cache, lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.rules.deck import RANKS, SUITS, suits_of
from handrank.rules.evaluator import Strength
from handrank.rules.memo import memo_of, outlines
from handrank.rules.ruleset import Ruleset

Array = NDArray[Any]

CARDS = len(RANKS) * len(SUITS)
COLUMN_BITS, ROW_BITS, SUIT_SHIFT = 17, 14, 32
FLUSH_FLAGS = 0x8888 << SUIT_SHIFT
MAX_LISTED_HANDS = 400_000
CARD_BITS = np.array([1 << 16 * (card % 4) + card // 4 for card in range(CARDS)], np.uint64)
"""A bit for each card, so that the ranks held in a suit are a mask."""

# A rank's key is a power of five, so a sum of keys has one digit for each rank: how many there are.
_COLUMN_RANKS, _ROW_RANKS = 7, 6
_RANK_KEYS = [5**i for i in range(_COLUMN_RANKS)] + [5**i << COLUMN_BITS for i in range(_ROW_RANKS)]


class Tables(NamedTuple):
    start: np.uint64
    """The key of no cards."""
    keys: Array
    """By a card's position in the hand, and the card."""
    rows: Array
    """By how many cards the hand has to spare, and the key's row bits."""
    columns: Array
    strengths: Array
    flushes: Array
    """By the mask of the flush suit's ranks. With cards to spare, the better strength counts."""


class Lookup(NamedTuple):
    tables: Tables
    numbers: dict[Strength, int]
    """Each strength as the tables give it: 0 for the weakest, with no gaps."""


@lru_cache(maxsize=16)
def lookup_of(ruleset: Ruleset, cards: int) -> Lookup | None:
    """Tables for hands of up to this many cards, or None if no kind of table is safe for them."""
    if _ranks_and_flushes_decide(ruleset, cards):
        return _by_ranks(ruleset, cards)
    if cards == ruleset.size and len(ruleset.deck.cards) ** cards <= MAX_LISTED_HANDS:
        return _listed(ruleset)
    return None


def _ranks_and_flushes_decide(ruleset: Ruleset, cards: int) -> bool:
    memo = memo_of(ruleset)
    one_flush_at_most = cards < 2 * ruleset.size and ruleset.size <= 8
    if not (ruleset.suits and not ruleset.wild and one_flush_at_most and memo.is_blind):
        return False
    if cards == ruleset.size:
        return True
    # The best of ranks alone and the flush is the hand's best only if no flush is a handicap.
    strengths = _blind_strengths(ruleset)
    return all(strength >= strengths[labels, False] for (labels, _), strength in strengths.items())


def _blind_strengths(ruleset: Ruleset) -> dict[tuple[str, bool], Strength]:
    play_of = memo_of(ruleset).blind_play
    return {outline: play[0] for outline in outlines(ruleset) if (play := play_of(*outline))}


def _by_ranks(ruleset: Ruleset, cards: int) -> Lookup:
    """One entry for each multiset of ranks, and one for each set of ranks in a flush."""
    blind = _blind_strengths(ruleset)
    numbers = {strength: number for number, strength in enumerate(sorted(set(blind.values())))}
    dtype = np.promote_types(np.min_scalar_type(len(numbers)), np.uint16)
    flushes = np.zeros(1 << len(RANKS), dtype)
    unsuited = {}
    for (labels, flush), strength in blind.items():
        ranks = list(map(RANKS.index, labels))
        if flush:
            flushes[sum(1 << rank for rank in ranks)] = numbers[strength]
        else:
            unsuited[sum(_RANK_KEYS[rank] for rank in ranks)] = numbers[strength]
    for rank in range(len(RANKS)):
        without, with_rank = flushes.reshape(-1, 2, 1 << rank).swapaxes(0, 1)
        np.maximum(with_rank, without, out=with_rank)

    rows, columns, entries = _perfect_hash(range(ruleset.size, cards + 1))
    strengths = np.zeros(entries, dtype)
    _fill(strengths, rows, columns, np.array(list(unsuited)), np.array(list(unsuited.values())))
    keys = [
        _RANK_KEYS[card // len(SUITS)] + (1 << SUIT_SHIFT + 4 * SUITS.index(suit))
        for card, suit in enumerate(suits_of(range(CARDS)))
    ]
    start = np.uint64((8 - ruleset.size) * 0x1111 << SUIT_SHIFT)
    all_keys = np.array([keys] * cards, np.uint64)
    return Lookup(Tables(start, all_keys, rows, columns, strengths, flushes), numbers)


def _fill(strengths: Array, rows: Array, columns: Array, keys: Array, smallest: Array) -> None:
    """From the smallest hands up: a hand is as strong as the best with one card removed."""

    def places(spare: int, keys: Array) -> Array:
        found: Array = rows[spare, keys >> COLUMN_BITS] + columns[keys & (1 << COLUMN_BITS) - 1]
        return found

    strengths[places(0, keys)] = smallest
    for spare in range(1, len(rows)):
        before = strengths[places(spare - 1, keys)]
        key_at = np.zeros(len(strengths), np.int64)
        for rank, rank_key in enumerate(_RANK_KEYS):
            digits = keys & (1 << COLUMN_BITS) - 1 if rank < _COLUMN_RANKS else keys
            has_room = digits // rank_key % 5 < len(SUITS)
            larger = keys[has_room] + rank_key
            at = places(spare, larger)
            strengths[at] = np.maximum(strengths[at], before[has_room])
            key_at[at] = larger
        keys = key_at[key_at > 0]


@cache
def _perfect_hash(sizes: range) -> tuple[Array, Array, int]:
    """Rows and columns that number the rank multisets of these sizes with no gaps; and how many.

    The high ranks of a hand leave a fixed number of cards for its low ranks, so its row needs one
    column for each multiset of that many low ranks.
    """
    low_cards, high_cards = _digit_sums(_COLUMN_RANKS), _digit_sums(_ROW_RANKS)
    columns = np.zeros(1 << COLUMN_BITS, np.uint16)
    widths = np.bincount(low_cards)
    for count, width in enumerate(widths):
        columns[np.flatnonzero(low_cards == count)] = np.arange(width)
    left = np.array(sizes)[:, None] - high_cards
    row_widths = np.where(left >= 0, widths[np.maximum(left, 0)], 0)
    rows = row_widths.cumsum().reshape(left.shape) - row_widths
    return rows.astype(np.uint32), columns, int(row_widths.sum())


def _digit_sums(digits: int) -> Array:
    """The sum of each number's digits in base five."""
    sums: Array = np.indices([5] * digits, np.int8).sum(axis=0).ravel()
    return sums


def _listed(ruleset: Ruleset) -> Lookup:
    """One entry for each hand in each order. Its key reads the cards as the digits of a number."""
    deck, size = ruleset.deck, ruleset.size
    hands = list(
        product(deck.cards, repeat=size) if deck.endless else permutations(deck.cards, size)
    )
    found = list(map(memo_of(ruleset).strength, hands))
    numbers = {strength: number for number, strength in enumerate(sorted(set(found)))}
    keys = np.zeros((size, CARDS), np.uint64)
    keys[:, deck.cards] = np.outer(len(deck.cards) ** np.arange(size), range(len(deck.cards)))
    strengths = np.zeros(len(deck.cards) ** size, np.uint32)
    strengths[keys[range(size), np.array(hands)].sum(axis=1)] = [numbers[each] for each in found]
    rows = np.array([range(0, len(strengths), 1 << COLUMN_BITS)], np.uint32)
    columns = np.arange(1 << COLUMN_BITS, dtype=np.uint32)
    return Lookup(Tables(np.uint64(0), keys, rows, columns, strengths, strengths[:1]), numbers)
