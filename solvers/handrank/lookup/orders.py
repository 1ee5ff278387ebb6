"""Filling the lookup table of a rule that reads the order dealt, such as that of Camel Cards.

Such a rule tells 32T3K from 33T2K, so every *order* of ranks has an entry: 371,293 for five cards.
An order's index is its ranks read as the digits of a number, the first card being the lowest digit.
With the usual 13 ranks, 32T3K has the digits 1, 0, 8, 1 and 11:

>>> from handrank.registry import find
>>> camel = find("camel")
>>> ranks = symbol_codes_of(camel.deck, ["32T3K"], size=5)
>>> (_place_values(camel) @ ranks).tolist(), 1 + 0 * 13 + 8 * 13**2 + 1 * 13**3 + 11 * 13**4
([317721], 317721)

To judge so many orders in full would be slow. But most such rules find the category from the sizes
of the groups, and read only `shape.dealt` to break ties. The category is then asked for once for
each *outline* (the sorted ranks, and whether they are a flush), and only the tiebreak is asked for
each order.

A *strength* is a *rung* (the category's number) and a tiebreak. An *entry* is a strength's number
among all of them. A hand's *symbols* are its ranks as letters, with `*` for each wild card.
"""

from itertools import compress, product

import numpy as np
from more_itertools import chunked

from handrank.cards.deck import Deck
from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.limits import (
    BUILDING_TABLES,
    MAX_ENTRIES,
    MAX_QUESTIONS,
    MAX_SLOW_ORDERS,
    TooLargeError,
)
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.strength_tables import ChoiceKind, Lookup, StrengthTables, symbol_codes_of
from handrank.rules.evaluator import Strength, shapes, strongest, tiebreak
from handrank.rules.game import Game
from handrank.rules.memo import Outline, memo_of, outlines
from handrank.rules.shape import HiddenFactError, Shape

_ORDERS_AT_ONCE = 1 << 15


def lookup_by_order(game: Game) -> Lookup:
    """Returns the lookup table with an entry for each order, or raises `TooLargeError`."""
    deck = game.deck
    flush_values = (False, True) if deck.suits else (False,)
    order_count = len(deck.ranks) ** game.size
    index_count = deck.rank_codes**game.size  # A short deck leaves some codes of ranks unused.
    if deck.wild and deck.suits:  # Ranks alone might not say which cards are wild.
        raise TooLargeError
    if order_count * len(flush_values) > MAX_QUESTIONS or index_count > MAX_ENTRIES:
        raise TooLargeError

    place_values = _place_values(game)
    flush_offset = index_count if deck.suits else 0  # Flushes have their entries after the others.
    possible_outlines = set(outlines(game, game.size))
    numbering = Numbering()
    indexes = []
    every_order = map("".join, product(deck.ranks, repeat=game.size))
    for step, orders in enumerate(chunked(every_order, _ORDERS_AT_ONCE)):
        listener().progress(Progress(step * _ORDERS_AT_ONCE / order_count, BUILDING_TABLES))
        ranks = symbol_codes_of(deck, orders, game.size)
        for flush in flush_values:
            can_be_dealt, strengths = _judge_orders(game, orders, ranks, flush, possible_outlines)
            numbering.add(strengths)
            indexes.append(place_values @ ranks[:, can_be_dealt] + (flush_offset if flush else 0))

    numbers, levels = numbering.finish(game)
    order_numbers = numbers[1:]  # The numbering starts with `NOTHING`.
    entries = np.zeros(index_count + flush_offset, numbers.dtype)
    entries[np.hstack(indexes)] = order_numbers
    # `terms[position, rank]` is what a card adds to its order's index.
    terms = np.outer(place_values, np.arange(deck.rank_codes)).astype(np.uint32)
    tables = StrengthTables(terms, entries, flush_offset, ordered=True)
    has_gaps = not order_numbers.all()  # The entry 0 is for an order that fits no category.
    return Lookup({ChoiceKind(game.size): tables}, levels, liftable=False, has_gaps=has_gaps)


def _place_values(game: Game) -> Array:
    """Returns what the rank at each position is multiplied by, in an order's index."""
    place_values: Array = game.deck.rank_codes ** np.arange(game.size)
    return place_values


def _judge_orders(
    game: Game, orders: list[str], ranks: Array, flush: bool, possible_outlines: set[Outline]
) -> tuple[Array, list[Strength]]:
    """Returns which orders can be dealt with this `flush`, as a mask, and the strengths of those.

    `ranks` has the same orders as an array `[position, order]`. `possible_outlines` has every
    outline that the deck can deal.
    """
    distinct_symbols, index_of_order = _sorted_symbols(game.deck, ranks)
    is_possible = [(symbols, flush) in possible_outlines for symbols in distinct_symbols]
    can_be_dealt = np.array(is_possible)[index_of_order]
    symbols_of_orders = [distinct_symbols[index] for index in index_of_order[can_be_dealt].tolist()]
    symbols_by_order = dict(
        zip(compress(orders, can_be_dealt.tolist()), symbols_of_orders, strict=True)
    )

    memo = memo_of(game)
    rung_by_symbols = {}
    for symbols in compress(distinct_symbols, is_possible):
        rung_by_symbols[symbols] = memo.outline_rung(symbols, flush)
    strengths = _judge_by_tiebreak(game, symbols_by_order, rung_by_symbols)
    if strengths is None:
        strengths = _judge_in_full(game, symbols_by_order, flush)
    return can_be_dealt, strengths


def _sorted_symbols(deck: Deck, ranks: Array) -> tuple[list[str], Array]:
    """Groups orders by their sorted symbols: 32T3K and 33T2K both have `233TK`.

    `ranks` is an array `[position, order]`. Returns a list with the symbols of each group, and an
    array with each order's index into that list.
    """
    numbers = multisets.number_of(deck.rank_codes, ranks)  # The same for any order of the ranks.
    _, first_orders, index_of_order = np.unique(numbers, return_index=True, return_inverse=True)
    distinct_symbols = []
    for order in ranks.T[first_orders]:
        symbols = deck.symbols_of(deck.code(order, suit=0).tolist())
        distinct_symbols.append("".join(sorted(symbols, key=deck.rank_code.__getitem__)))
    return distinct_symbols, index_of_order


def _judge_by_tiebreak(
    game: Game, symbols_by_order: dict[str, str], rung_by_symbols: dict[str, int | None]
) -> list[Strength] | None:
    """Returns each order's strength: its outline's rung, and a tiebreak that sees only `dealt`.

    Returns None if some outline has no single rung, or if the tiebreak reads more than `dealt`.
    """
    if None in rung_by_symbols.values():
        return None
    strengths = []
    try:
        for dealt, symbols in symbols_by_order.items():
            shape = Shape()
            shape.dealt = dealt
            strengths.append((rung_by_symbols[symbols], tiebreak(game, shape)))
    except HiddenFactError:
        return None
    return strengths  # type: ignore[return-value]


def _judge_in_full(game: Game, symbols_by_order: dict[str, str], flush: bool) -> list[Strength]:
    """Returns each order's strength, by asking the rule about every way to play it.

    This is the slow way, for a rule that `_judge_by_tiebreak` can't serve.
    """
    if len(game.deck.ranks) ** game.size > MAX_SLOW_ORDERS:
        raise TooLargeError
    return [
        strongest(game, shapes(game, symbols, flush, dealt)).strength
        for dealt, symbols in symbols_by_order.items()
    ]
