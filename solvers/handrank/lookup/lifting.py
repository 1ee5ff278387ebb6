"""Choosing the lookups that judge a hand, and building the larger tables that make them few.

*Lifting* builds a table for six or seven cards, say, from the basic one for five.
"""

from collections.abc import Sequence, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.lookup import multisets
from handrank.lookup.keeping import kept_for_game
from handrank.lookup.limits import MAX_DERIVED_ENTRIES, MAX_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.strength_tables import Kind, StrengthTables, kinds_in, looked_up
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, Places, cached_in_game


class Lookups(NamedTuple):
    """Sets of a hand's cards, to look up in the same tables. The hand gets the best of them."""

    tables: StrengthTables
    sets: Sequence[Places]


def has_tables(game: Game, sizes: Set[int], board: int) -> bool:
    """Whether hands of these sizes, board included, can be looked up for each half of the pot."""
    return all(
        (lookup := lookup_of(half)) and {*kinds_in(half, n - board, board)} <= {*lookup.basic}
        for half in game.halves
        for n in sizes
    )


@cached_in_game()
def lookups_for(game: Game, own: int, board: int) -> list[Lookups]:
    """Returns what to look up for a hand of `own` cards and then `board` more."""
    lookup, choices = lookup_of(game), choices_in(game, own, board)
    assert lookup
    used, largest = choices.own + choices.shared, max(choices.sizes)
    if choices.free and len(choices.sizes) > 1 and not game.tells_sides:
        for width in len(used), largest:
            if tables := _by_card(game, frozenset(choices.sizes), width):
                return [Lookups(tables, list(combinations(used, width)))]
    elif choices.free and len(used) > largest and (tables := _lifted(game, largest, len(used))):
        return [Lookups(tables, [used])]
    return [Lookups(lookup.basic[kind], sets) for kind, sets in kinds_in(game, own, board).items()]


def lifted_by_ranks(game: Game, size: int) -> StrengthTables | None:
    """Returns the lifted tables that judge a hand, if its ranks alone say how often it is dealt."""
    deck, [(tables, _), *_] = game.deck, lookups_for(game, size, 0)
    is_simple = deck.suits and not (deck.wild or deck.has_copies or tables.every_suit)
    return tables if is_simple and game.plays_any and tables.width > game.size else None


def by_flush_or_not(tables: StrengthTables) -> tuple[Array, Array]:
    """Returns the strengths of basic tables by multiset: without a flush, and with one."""
    halves = tables.strengths.reshape(1 + bool(tables.flush_offset), -1)
    return halves[0], halves[-1]


@kept_for_game
def _lifted(game: Game, size: int, cards: int) -> StrengthTables | None:
    lookup, deck, symbols = lookup_of(game), game.deck, game.deck.rank_codes + 1
    assert lookup
    if not lookup.liftable:
        return None
    basic = lookup.basic[Kind(size)]
    is_small = cards <= MAX_WIDTH and multisets.count(symbols, cards) <= MAX_DERIVED_ENTRIES
    # A set of ranks can't describe a flush that has a pair in it.
    if not is_small or (basic.flush_offset and deck.decks > 1):
        return None
    unsuited, suited = by_flush_or_not(basic)
    wilds = min(sum(map(deck.copies.__getitem__, deck.wild)), cards)
    return StrengthTables(
        multisets.terms(symbols, cards),
        multisets.lifted(symbols, unsuited, size, cards),
        flushes=_by_mask(deck.rank_codes, suited, size, wilds) if basic.flush_offset else None,
        flush_size=size,
        every_suit=2 * (size - wilds) <= cards - wilds,
    )


def _by_mask(ranks: int, flushes: Array, size: int, wilds: int) -> Array:
    """Returns `StrengthTables.flushes`: the best flush among some ranks and up to `wilds` wilds."""
    table, sets = np.zeros((wilds + 1, 1 << ranks), flushes.dtype), np.flatnonzero(flushes)
    table.ravel()[(1 << multisets.listed(ranks + 1, size)[:, sets].astype(int)).sum(axis=0)] = (
        flushes[sets]
    )
    for rank in range(ranks):
        without, with_it = table.reshape(-1, 2, 1 << rank).swapaxes(0, 1)
        np.maximum(with_it, without, out=with_it)
    return np.maximum.accumulate(table).ravel()


@kept_for_game
def _by_card(game: Game, sizes: frozenset[int], width: int) -> StrengthTables | None:
    """Returns a table of the best choice among `width` cards, of any of the `sizes`."""
    lookup, codes = lookup_of(game), game.deck.card_codes
    assert lookup
    if multisets.count(codes, width) > MAX_DERIVED_ENTRIES:
        return None
    best, smaller = np.zeros(1, lookup.dtype), 0
    for size in sorted(sizes):
        found = looked_up(game.deck, lookup.basic[Kind(size)], multisets.listed(codes, size))
        best, smaller = np.maximum(found, multisets.lifted(codes, best, smaller, size)), size
    best = multisets.lifted(codes, best, smaller, width)
    return StrengthTables(multisets.terms(codes, width), best, by_card=True)
