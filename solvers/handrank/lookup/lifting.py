"""Choosing the lookups that judge a hand, and building larger lookup tables to make them few.

The *basic* tables judge one *choice*: the cards that play. If that is five cards, a hand of seven
would take 21 lookups. *Lifting* builds a lookup table for seven from them, without asking the rule
again. The best five of six ranks is the best of the six ways to drop one rank, and the best of
seven follows from six in the same way. So A-A-K-K-7-2 gets the entry of A-A-K-K-7, the highest of
its subsets.

An *entry* is a strength's number, and the higher wins. A card's *symbol* is its rank, with one more
symbol for any wild card. A hand's index is the number of its multiset of symbols, which is a sum of
`terms`, one for each of the sorted symbols and its position (see `multisets.py`).

Seven cards have too many ways to be suited, so flushes are lifted apart, into an array that is
indexed by the set of ranks in one suit. As Ks 9s 7s 2s Ah Kd then takes two lookups: its seven
ranks give two pair, its spades give an ace-high flush, and it gets the higher.

>>> from handrank.registry import find
>>> [(tables, sets)] = lookups_for(find("holdem"), own=2, board=5)
>>> ranks = [0, 5, 7, 11, 11, 12, 12]
>>> index = sum(tables.terms[position, rank] for position, rank in enumerate(ranks))
>>> spades = sum(2**rank for rank in [0, 5, 7, 11, 12])
>>> print(tables.strengths[index], tables.flushes[spades])
4992 7022
"""

from collections.abc import Sequence, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup import multisets
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.disk_cache import cached_on_disk
from handrank.lookup.limits import MAX_DERIVED_ENTRIES, MAX_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.strength_tables import ChoiceKind, StrengthTables, choices_by_kind
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, Places, cached_in_game

_HANDS_AT_ONCE = 1 << 16
"""How many hands NumPy looks up in one go. More would only make its temporary arrays large."""


class LookupGroup(NamedTuple):
    """Sets of a hand's cards, to look up in the same arrays. The hand gets the best of them."""

    tables: StrengthTables
    sets: Sequence[Places]
    """The sets, as indexes into the hand's own cards followed by the board's."""


def has_lookup_tables(game: Game, sizes: Set[int], board: int) -> bool:
    """Whether hands of these sizes, board included, can be looked up.

    If not, the rule must be run on each hand as Python.
    """
    for half in game.halves:  # A split pot has a game for the high, and one for the low.
        for size in sizes:
            lookup = lookup_of(half)
            if lookup is None:
                return False
            kinds = choices_by_kind(half, size - board, board)
            if not all(kind in lookup.basic for kind in kinds):
                return False
    return True


@cached_in_game()
def lookups_for(game: Game, own: int, board: int) -> list[LookupGroup]:
    """Returns what to look up for a hand of `own` cards and then `board` more.

    That is a larger lookup table if one can be built, and otherwise each choice in the basic
    tables. Call `has_lookup_tables` first.
    """
    lookup = lookup_of(game)
    assert lookup
    choices = choices_in(game, own, board)
    playable = choices.own + choices.shared
    largest = max(choices.sizes)
    # `free` says that any of the playable cards may play together, which is not so in Omaha.
    if choices.free and len(choices.sizes) > 1 and not game.tells_sides:
        # Choices have several sizes, as in badugi, and the board's cards are like any others. Try
        # for one lookup of all the cards, or failing that, a lookup of each of the largest choices.
        for width in (len(playable), largest):
            tables = _tables_by_card(game, frozenset(choices.sizes), width)
            if tables:
                return [LookupGroup(tables, list(combinations(playable, width)))]
    elif choices.free and len(playable) > largest:  # Such as five of seven cards.
        tables = _lifted_tables(game, largest, len(playable))
        if tables:
            return [LookupGroup(tables, [playable])]
    by_kind = choices_by_kind(game, own, board)
    return [LookupGroup(lookup.basic[kind], sets) for kind, sets in by_kind.items()]


def lifted_tables_for_ranks(game: Game, size: int) -> StrengthTables | None:
    """Returns the lifted tables for hands of `size` cards, if such hands can be counted by ranks.

    The odds of each category can then be found by weighting each multiset of ranks, without dealing
    every hand. For that, every rank needs one card of each suit, and a hand may have a flush in
    only one suit. Otherwise, or if no lifted tables judge such a hand, this returns None.
    """
    deck = game.deck
    tables = lookups_for(game, size, 0)[0].tables
    is_lifted = game.plays_any and tables.width > game.size
    has_simple_deck = deck.suits and not deck.wild and not deck.has_copies
    return tables if is_lifted and has_simple_deck and not tables.every_suit else None


def lift(symbol_count: int, entries: Array, size: int, larger: int) -> Array:
    """Returns entries for multisets of `larger` symbols: each is the best of its subsets'.

    `entries` is indexed along its first axis by the numbers of the multisets of `size`, and any
    other axes are carried along. If Q, K and A have 5, 9 and 7, then QQ, QK, KK, QA, KA and AA get:

    >>> lift(3, np.array([5, 9, 7]), size=1, larger=2).tolist()
    [5, 9, 9, 7, 9, 7]
    """
    for width in range(size + 1, larger + 1):
        entries = _lift_by_one(symbol_count, entries, width)
    return entries


def _lift_by_one(symbol_count: int, smaller: Array, width: int) -> Array:
    """Returns entries for multisets of `width`, from the entries for those of one symbol fewer."""
    symbols = multisets.list_all(symbol_count, width)
    terms = multisets.terms(symbol_count, width)
    multiset_count = symbols.shape[1]

    # Without its first symbol, each of a multiset's other symbols moves down one position.
    subset_numbers = np.zeros(multiset_count, np.uint32)
    for position in range(1, width):
        subset_numbers += terms[position - 1].take(symbols[position])
    best: Array = smaller.take(subset_numbers, axis=0)

    # To drop the next symbol instead, put back the one that was dropped, in that symbol's place.
    for position in range(width - 1):
        subset_numbers += terms[position].take(symbols[position])
        subset_numbers -= terms[position].take(symbols[position + 1])
        np.maximum(best, smaller.take(subset_numbers, axis=0), out=best)
    return best


def split_by_flush(basic: StrengthTables) -> tuple[Array, Array]:
    """Returns the entries of basic tables without a flush, and with one, each by multiset."""
    if not basic.flush_offset:  # Flushes make no difference to this rule.
        return basic.strengths, basic.strengths
    return basic.strengths[: basic.flush_offset], basic.strengths[basic.flush_offset :]


@cached_on_disk
def _lifted_tables(game: Game, size: int, width: int) -> StrengthTables | None:
    """Returns lifted tables for the best `size` of `width` cards, or None if there can be none."""
    deck = game.deck
    lookup = lookup_of(game)
    assert lookup
    if not lookup.liftable:
        return None  # The rule reads more than ranks and `flush`, or counts a flush against a hand.
    symbol_count = deck.rank_codes + 1  # The ranks, and one symbol for any wild card.
    if width > MAX_WIDTH or multisets.count(symbol_count, width) > MAX_DERIVED_ENTRIES:
        return None
    basic = lookup.basic[ChoiceKind(size)]
    if basic.flush_offset and deck.decks > 1:
        return None  # A set of ranks can't describe a flush that has a pair in it.

    unsuited, suited = split_by_flush(basic)
    most_wilds = min(sum(deck.copies[card] for card in deck.wild), width)
    flushes = _flushes_by_mask(deck, suited, size, most_wilds) if basic.flush_offset else None
    # If a flush takes over half of the cards that aren't wild, it must be in the commonest suit.
    # Otherwise a lookup has to try every suit.
    fewest_in_a_flush = size - most_wilds
    natural_count = width - most_wilds
    return StrengthTables(
        terms=multisets.terms(symbol_count, width),
        strengths=lift(symbol_count, unsuited, size, width),
        flushes=flushes,
        flush_size=size,
        every_suit=2 * fewest_in_a_flush <= natural_count,
    )


def _flushes_by_mask(deck: Deck, suited: Array, size: int, most_wilds: int) -> Array:
    """Returns `StrengthTables.flushes`: the best flush among a suit's ranks and some wild cards.

    `suited` has the entry of each multiset of `size` as a flush. A mask has a bit for each rank.
    Each wild card adds `2 ** rank_codes`, so the array is in effect `[wild cards, set of ranks]`.
    """
    best = np.zeros((most_wilds + 1, 1 << deck.rank_codes), suited.dtype)
    flush_numbers = np.flatnonzero(suited)  # The multisets that can be a flush.
    symbols = multisets.list_all(deck.rank_codes + 1, size)[:, flush_numbers]
    masks = (1 << symbols.astype(int)).sum(axis=0)
    best.flat[masks] = suited[flush_numbers]

    # So far only masks of exactly `size` cards have entries. An extra card can't make one worse.
    for rank in range(deck.rank_codes):
        by_bit = best.reshape(-1, 2, 1 << rank)  # The axes are higher bits, this bit, lower bits.
        without_rank = by_bit[:, 0]
        with_rank = by_bit[:, 1]
        np.maximum(with_rank, without_rank, out=with_rank)
    # Neither can an extra wild card.
    with_extra_wilds: Array = np.maximum.accumulate(best, axis=0)
    return with_extra_wilds.ravel()


@cached_on_disk
def _tables_by_card(game: Game, sizes: frozenset[int], width: int) -> StrengthTables | None:
    """Returns a lookup table of the best choice, of any of the `sizes`, among `width` cards.

    Its symbols are whole cards, so it serves whatever the rule reads of suits, and is large. This
    returns None if it would be too large.
    """
    card_count = game.deck.card_codes
    lookup = lookup_of(game)
    assert lookup
    if multisets.count(card_count, width) > MAX_DERIVED_ENTRIES:
        return None
    best = np.zeros(1, lookup.dtype)  # Start from the one set of no cards.
    best_size = 0
    for size in sorted(sizes):
        # A set of cards either plays whole, or plays the best of its smaller sets.
        every_set = multisets.list_all(card_count, size)
        played_whole = _look_up_choices(game.deck, lookup.basic[ChoiceKind(size)], every_set)
        best = np.maximum(played_whole, lift(card_count, best, best_size, size))
        best_size = size
    best = lift(card_count, best, best_size, width)
    return StrengthTables(multisets.terms(card_count, width), best, by_card=True)


def _look_up_choices(deck: Deck, basic: StrengthTables, cards: Array) -> Array:
    """Returns the entry in basic tables for each column of an array `[position, choice]`."""
    pieces = []
    for start in range(0, cards.shape[1], _HANDS_AT_ONCE):
        symbols, suits = _symbols_and_suits(deck, cards[:, start : start + _HANDS_AT_ONCE])
        pieces.append(_look_up_symbols(deck, basic, symbols, suits))
    return np.hstack(pieces)


def _symbols_and_suits(deck: Deck, cards: Array) -> tuple[Array, Array]:
    """Sorts each column of cards, and returns their symbols and suits, each `[position, choice]`.

    A wild card sorts last, and takes the suit of the card before it, so that it spoils no flush.
    """
    if deck.wild:  # Recode each wild card as the joker, which has the highest code.
        wilds_as_jokers = np.arange(deck.card_codes, dtype=np.uint8)
        wilds_as_jokers[list(deck.wild)] = deck.joker_code
        cards = wilds_as_jokers.take(cards)
    cards = np.array(multisets.sorted_rows(cards))
    symbols = deck.rank_of(cards)
    suits = cards - deck.code(symbols, suit=0)  # On arrays this is quicker than `suit_of`.
    if deck.wild:
        for position in range(1, len(cards)):
            is_wild = cards[position] == deck.joker_code
            suits[position] = np.where(is_wild, suits[position - 1], suits[position])
    return symbols, suits


def _look_up_symbols(deck: Deck, basic: StrengthTables, symbols: Array, suits: Array) -> Array:
    """Returns each choice's entry in the basic tables, given its sorted symbols and their suits.

    Both arrays are `[position, choice]`. Compiled code does the same lookup when it judges hands.
    """
    is_flush = (suits == suits[0]).all(axis=0)
    indexes = is_flush * np.uint32(basic.flush_offset)
    for term_of_symbol, row in zip(basic.terms, symbols, strict=True):
        indexes += term_of_symbol.take(row)
    strengths: Array = basic.strengths.take(indexes)
    if basic.starts is None or basic.by_suits is None:
        return strengths

    # The rule reads suits, so some choices have a row of entries in `by_suits`: one for each
    # pattern (the suits as the digits of a number), or in a flush, for each suit. The other
    # choices read `by_suits[0]`, which is 0.
    starts = basic.starts.take(indexes)
    patterns = np.ravel_multi_index(tuple(suits), [deck.suit_codes] * len(suits))
    place_in_row = np.where(is_flush, suits[0], patterns)
    has_row = starts > 0
    strengths_by_suits = basic.by_suits.take(starts + place_in_row * has_row)
    best: Array = np.maximum(strengths, strengths_by_suits)
    return best
