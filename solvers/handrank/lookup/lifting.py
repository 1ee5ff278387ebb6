"""*Lifting*: building the tables for six or seven cards, or a seat and a board, from those for
five."""

from collections.abc import Sequence

import numpy as np

from handrank.lookup import multisets
from handrank.lookup.multisets import SYMBOLS, Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.tables import BOARD_WIDTH, MAX_WIDTH, Lookup, StrengthTables, steps_of
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.game import Game, cached_in_game
from handrank.rules.structure import Places


def has_tables(game: Game, sizes: set[int], board: int) -> bool:
    """Whether hands of these sizes, board included, can be looked up."""
    if not (plays_part(game) or all(choices_in(game, n - board, board).full for n in sizes)):
        return False
    lookups = map(lookup_of, game.halves)
    kinds = {lookup and lookup.tables.strengths.dtype.name for lookup in lookups}
    return len(kinds) == 1 and None not in kinds


@cached_in_game()
def whole_tables(game: Game, cards: int) -> StrengthTables:
    """Returns tables that judge up to `cards` cards in one lookup, or else the basic tables."""
    lookup, size = lookup_of(game), game.size
    assert lookup
    if not (lookup.liftable and game.plays_any and size < cards < min(2 * size, MAX_WIDTH + 1)):
        return lookup.tables
    unsuited, *suited = _by_flush_or_not(lookup)
    flushes = _by_mask(suited[0], size) if suited and _matter(unsuited, suited[0]) else unsuited[:0]
    strengths = multisets.lifted(unsuited, size, cards)
    return StrengthTables(cards, steps_of(multisets.terms(cards)), strengths, flushes)


def sets_looked_up(game: Game, tables: StrengthTables, cards: int, board: int) -> Sequence[Places]:
    """Returns the sets of a hand's cards to look up in `whole_tables`, as indexes."""
    if tables.width > game.size or plays_part(game):
        return [tuple(range(cards))]
    return choices_in(game, cards - board, board).sets


@cached_in_game()
def board_tables(game: Game) -> StrengthTables | None:
    """Returns tables indexed by two of a seat's cards and a board, or None.

    They need a rule in which a seat plays at most two cards, and in which a flush takes most of the
    board, so that only one suit can make one.
    """
    lookup, size, board = lookup_of(game), game.size, game.board
    if not (lookup and lookup.liftable and game.deck.suits and 0 < board <= BOARD_WIDTH):
        return None
    seats = [choices_in(game, own, board) for own in game.hole]
    used = seats[0].from_hand
    if not all(seat.symmetric and seat.full and seat.from_hand == used for seat in seats):
        return None
    if used[-1] > 2 or 2 * (size - used[-1]) <= BOARD_WIDTH:
        return None

    def by_pair_and_board(table: Array) -> Array:
        best = np.zeros([len(multisets.listed(width)) for width in (2, BOARD_WIDTH)], table.dtype)
        for own in used:
            hands = multisets.all_joined(multisets.listed(size - own), multisets.listed(own))
            by_board = multisets.lifted(table[multisets.number_of(hands)], size - own, BOARD_WIDTH)
            np.maximum(best, multisets.lifted(by_board.T, own, 2), out=best)
        return best.ravel()

    unsuited, suited = map(by_pair_and_board, _by_flush_or_not(lookup))
    return StrengthTables(2, lookup.tables.steps, unsuited, suited)


def _by_flush_or_not(lookup: Lookup) -> Array:
    return lookup.tables.strengths.reshape(1 + bool(lookup.tables.flush_offset), -1)


def _matter(unsuited: Array, flushes: Array) -> bool:
    return bool((flushes > unsuited).any())


def _by_mask(flushes: Array, size: int) -> Array:
    """Returns the best flush among each set of ranks, indexed by the set's bit mask."""
    table, sets = np.zeros(1 << SYMBOLS, flushes.dtype), np.flatnonzero(flushes)
    table[(1 << multisets.listed(size)[sets].astype(int)).sum(axis=1)] = flushes[sets]
    for symbol in range(SYMBOLS):
        without, with_it = table.reshape(-1, 2, 1 << symbol).swapaxes(0, 1)
        np.maximum(with_it, without, out=with_it)
    return table
