"""Lookup tables. They are built in memory from the rule, so none is ever stale.

Strengths are numbered from 1, so that 0 can mean "no flush", or "no low". There are three kinds:

- *Plain*, for exactly `Ruleset.size` cards, from `lookups`. If they go by ranks, a flush is in the
  second half of `strengths`. A larger hand looks up each choice of its cards.
- *Lifted*, for a larger hand at once: the better of `strengths`, by all its ranks, and `flushes`,
  by the mask of its ranks in its commonest suit.
- *Board* tables are the same for a pair of a seat's cards and a board, numbered apart.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from handrank.engine import multisets
from handrank.engine.lookups import MAX_WIDTH, Lookup, Report, Tables, lookup_of, steps_of
from handrank.engine.multisets import SYMBOLS, Array
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.ruleset import Places, Ruleset

BOARD_WIDTH = 5


def has_tables(ruleset: Ruleset, sizes: set[int], board: int, report: Report) -> bool:
    """Whether hands of these sizes, board included, can be looked up."""
    if not (plays_part(ruleset) or all(choices_in(ruleset, n - board, board).full for n in sizes)):
        return False
    lookups = (lookup_of(half, report) for half in ruleset.halves)
    kinds = {lookup and lookup.tables.strengths.dtype.name for lookup in lookups}
    return len(kinds) == 1 and None not in kinds


@lru_cache(maxsize=16)
def whole_tables(ruleset: Ruleset, cards: int) -> Tables:
    """Lifted tables for up to this many cards if that is safe; else plain ones."""
    lookup, size = lookup_of(ruleset), ruleset.size
    assert lookup
    if not (lookup.liftable and ruleset.plays_any and size < cards < min(2 * size, MAX_WIDTH + 1)):
        return lookup.tables
    unsuited, *suited = _halves(lookup)
    flushes = _by_mask(suited[0], size) if suited and _matter(unsuited, suited[0]) else unsuited[:0]
    strengths = multisets.lifted(unsuited, size, cards)
    return Tables(cards, steps_of(multisets.terms(cards)), strengths, flushes)


def sets_looked_up(ruleset: Ruleset, tables: Tables, cards: int, board: int) -> Sequence[Places]:
    """The places of the cards in each lookup of a hand in `whole_tables`."""
    if tables.width > ruleset.size or plays_part(ruleset):
        return [tuple(range(cards))]
    return choices_in(ruleset, cards - board, board).sets


@lru_cache(maxsize=16)
def board_tables(ruleset: Ruleset) -> Tables | None:
    """If a seat never plays more than two cards. A flush must need most of the board, so that
    only one suit can matter."""
    lookup, size, board = lookup_of(ruleset), ruleset.size, ruleset.board
    if not (lookup and lookup.liftable and ruleset.suits and 0 < board <= BOARD_WIDTH):
        return None
    seats = [choices_in(ruleset, own, board) for own in ruleset.hole]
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

    unsuited, suited = map(by_pair_and_board, _halves(lookup))
    return Tables(2, lookup.tables.steps, unsuited, suited)


def _halves(lookup: Lookup) -> Array:
    return lookup.tables.strengths.reshape(1 + bool(lookup.tables.flush_offset), -1)


def _matter(unsuited: Array, flushes: Array) -> bool:
    return bool((flushes > unsuited).any())


def _by_mask(flushes: Array, size: int) -> Array:
    """For each set of symbols, its best flush."""
    table, sets = np.zeros(1 << SYMBOLS, flushes.dtype), np.flatnonzero(flushes)
    table[(1 << multisets.listed(size)[sets].astype(int)).sum(axis=1)] = flushes[sets]
    for symbol in range(SYMBOLS):
        without, with_it = table.reshape(-1, 2, 1 << symbol).swapaxes(0, 1)
        np.maximum(with_it, without, out=with_it)
    return table
