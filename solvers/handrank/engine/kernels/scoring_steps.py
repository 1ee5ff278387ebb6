"""Prepares the steps that score a batch of deals, from a game's lookup tables.

A *step* is a compiled loop, or *kernel*, with its arguments. A *seat* is a player's hole cards, and
a `half` is a game, or the rule for one half of a split pot.

A batch has a row for each card of a deal, so here a hand is the list of the rows that hold its
cards. A hand's strength is the best of one or more *lookups*, each of some of those rows. Say that
an Omaha seat is in rows 0 to 3, and the board in rows 4 to 8. The seat has six lookups, (0, 1),
(0, 2) and so on to (2, 3), each made together with the board.

A *scorer* holds a kernel's arguments, apart from the batch. A `SeatScorer` is the quicker, since it
does the board's work once for all the seats. A `HandScorer` serves any game.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.engine.deal_space import Seating
from handrank.engine.jit.steps import Step, step
from handrank.engine.kernels import gaps_in
from handrank.engine.kernels.board_scoring import score_seats
from handrank.engine.kernels.hand_scoring import (
    FEWEST_GROUPS,
    LARGEST_GROUP,
    HandTables,
    Indexing,
    LookupPlan,
    score_hands,
)
from handrank.lookup import multisets
from handrank.lookup.board_tables import BOARD_WIDTH, BoardTables, board_places, board_tables
from handrank.lookup.lifting import lookups_for
from handrank.lookup.multisets import Array
from handrank.lookup.strength_tables import StrengthTables
from handrank.rules.game import Game, cached_in_game

Rows = Sequence[int]
"""A list of cards, as the rows of the batch that hold them."""

_DIVIDING_SHIFT = 10
"""With this shift, `(card * scale) >> shift` divides any card's code exactly, within 16 bits."""


class SeatScorer(NamedTuple):
    """Scores seats by their pairs of cards, on a board that they share."""

    plan: LookupPlan
    board_rows: Array
    tables: BoardTables

    def step(self, cards: Array, strengths: Array) -> Step:
        """Returns the step that scores `cards[row, lane]` into `strengths[seat, lane]`."""
        return step(score_seats, *self, cards, strengths)


class HandScorer(NamedTuple):
    """Scores whole hands, by those of their lookups that use one set of lookup tables."""

    plan: LookupPlan
    indexing: Indexing
    tables: HandTables

    def step(self, cards: Array, strengths: Array) -> Step:
        """Returns the step that scores `cards[row, lane]` into `strengths[hand, lane]`."""
        return step(score_hands, *self, cards, strengths)


def scorers_for(
    half: Game, hands: Sequence[Rows], board_size: int, seating: Seating | None, no_card_row: int
) -> Sequence[HandScorer | SeatScorer]:
    """Returns scorers which, run in order, score every hand for one half of the pot.

    The last `board_size` rows of each hand are the board. `seating` has the same rows as seats and
    a full board, if the hands have that form. The row `no_card_row` must be filled with `NO_CARD`.
    """
    tables = board_tables(half) if seating else None
    if not seating or not tables:  # Only games such as hold'em and Omaha have tables by the board.
        return _hand_scorers(half, hands, board_size)
    # The kernel takes five board cards and pairs of hole cards, so fewer are padded with `NO_CARD`.
    played_board = [seating.board[place] for place in board_places(half)]
    board_rows = _filled_up(played_board, BOARD_WIDTH, no_card_row)
    seats = [_filled_up(rows, 2, no_card_row) for rows in seating.seats]
    return [SeatScorer(pair_lookups(seats), np.array(board_rows, np.uint32), tables)]


def _filled_up(rows: Rows, least_size: int, filler: int) -> Rows:
    """Returns the rows, followed by enough of `filler` to make at least this many."""
    return [*rows, *[filler] * (least_size - len(rows))]


def pair_lookups(seats: Sequence[Rows]) -> LookupPlan:
    """Returns the plan with a lookup for every two cards of each seat.

    >>> plan = pair_lookups([[0, 1], [2, 3, 4]])
    >>> plan.rows.tolist(), plan.hands.tolist(), plan.is_first.tolist()
    ([[0, 1], [2, 3], [2, 4], [3, 4]], [0, 1, 1, 1], [1, 1, 0, 0])
    """
    pairs = {seat: list(combinations(rows, 2)) for seat, rows in enumerate(seats)}
    return _lookup_plan(pairs, runs_first=True)


def _lookup_plan(lookups_by_hand: Mapping[int, Sequence[Rows]], runs_first: bool) -> LookupPlan:
    """Returns these lookups as arrays. `runs_first` is whether no earlier plan has these hands."""
    rows = []
    hands = []
    is_first = []
    for hand, lookups in lookups_by_hand.items():
        for index, lookup in enumerate(lookups):
            rows.append(lookup)
            hands.append(hand)
            is_first.append(runs_first and index == 0)
    return LookupPlan(
        np.array(rows, np.uint32), np.array(hands, np.uint32), np.array(is_first, np.uint32)
    )


def _hand_scorers(half: Game, hands: Sequence[Rows], board_size: int) -> list[HandScorer]:
    """Returns a scorer for each size of hand, and each set of lookup tables that the size needs."""
    scorers = []
    for size in sorted({len(rows) for rows in hands}):
        of_this_size = {hand: rows for hand, rows in enumerate(hands) if len(rows) == size}
        for index, lookups in enumerate(_kernel_lookups(half, size - board_size, board_size)):
            lookups_by_hand = {hand: lookups.rows_in(rows) for hand, rows in of_this_size.items()}
            plan = _lookup_plan(lookups_by_hand, runs_first=index == 0)
            scorers.append(HandScorer(plan, lookups.indexing, lookups.tables))
    return scorers


class _KernelLookups(NamedTuple):
    """The lookups that a hand makes in one set of lookup tables, in the kernel's form."""

    positions: Sequence[Sequence[int]]
    """For each lookup, the positions in the hand of its cards."""
    indexing: Indexing
    tables: HandTables

    def rows_in(self, hand: Rows) -> list[Rows]:
        """Returns the rows of each lookup, for a hand that is in these rows."""
        return [[hand[position] for position in lookup] for lookup in self.positions]


@cached_in_game()
def _kernel_lookups(half: Game, own_size: int, board_size: int) -> list[_KernelLookups]:
    """Returns all the lookups for a hand of `own_size` cards and then a board.

    They are grouped by the lookup tables that they use, since one step reads only one set of those.
    """
    return [
        _KernelLookups(positions, _indexing(half.deck, tables), _hand_tables(tables))
        for tables, positions in lookups_for(half, own_size, board_size)
    ]


def _hand_tables(tables: StrengthTables) -> HandTables:
    """Returns only the fields that the kernel reads, which are all that a step should carry."""
    return HandTables(
        strengths=tables.strengths,
        flush_offset=tables.flush_offset,
        starts=tables.starts,
        by_suits=tables.by_suits,
        flushes=tables.flushes,
        flush_size=tables.flush_size,
        every_suit=tables.every_suit,
    )


def _indexing(deck: Deck, tables: StrengthTables) -> Indexing:
    """Returns how the kernel turns this deck's cards into an index into these lookup tables.

    It finds each card's *symbol*, which is its rank, or one more symbol for any wild card. It sorts
    the symbols, and adds up a *term* for each, which it fetches for a *group* of symbols at a time.
    """
    # Lookup tables that are indexed by card take each card for a rank, in a deck of one suit.
    suit_codes = 1 if tables.by_card else deck.suit_codes
    # A rank is `card // suit_codes`, which the kernel works out as `(card * scale) >> shift`.
    shift = 0 if suit_codes == 1 else _DIVIDING_SHIFT
    group_size = _group_size(symbols=tables.terms.shape[1])
    digit_values, group_terms = _grouped_terms(tables.terms, group_size)
    return Indexing(
        suit_codes=suit_codes,
        scale=ceil(2**shift / suit_codes),
        shift=shift,
        wild_symbol=deck.rank_codes,
        wild_runs=_wild_runs(deck, tables),
        swaps=np.array(_sorting_swaps(tables), np.uint32).reshape(-1, 2),
        digit_values=digit_values,
        group_terms=group_terms,
        group_size=group_size,
    )


def _group_size(symbols: int) -> int:
    """Returns how many cards a group can have, if each has one of this many `symbols`.

    The kernel reads a group's symbols as the digits of one number, which must fit in 16 bits.
    """
    return max(size for size in range(1, LARGEST_GROUP + 1) if symbols**size <= 1 << 16)


def _grouped_terms(terms: Array, group_size: int) -> tuple[Array, Array]:
    """Returns `Indexing.digit_values` and `Indexing.group_terms`.

    `terms[position, symbol]` is what one card adds to an index. Adding these up beforehand, for
    every way to fill a group of positions, lets the kernel fetch a whole group's sum at once. It
    finds the sum by multiplying the group's symbols by their digit values.
    """
    positions, symbols = terms.shape
    groups = max(ceil(positions / group_size), FEWEST_GROUPS)
    digit_values = np.zeros((groups, LARGEST_GROUP), np.uint16)
    group_terms = np.zeros((groups, symbols**group_size), np.uint32)
    for group, start in enumerate(range(0, positions, group_size)):
        in_group = terms[start : start + group_size]
        digits = len(in_group)
        digit_values[group, :digits] = symbols ** np.arange(digits)[::-1]
        sums = sum(np.ix_(*in_group))  # It has an axis for the symbol at each position.
        group_terms[group, : symbols**digits] = np.ravel(sums)
    return digit_values, group_terms


def _wild_runs(deck: Deck, tables: StrengthTables) -> Array:
    """Returns the runs of codes that get the wild symbol, each as its first code and its length."""
    # Lookup tables by the order of the cards, or by their codes, have no symbol for a wild card.
    wilds_keep_their_ranks = tables.ordered or tables.by_card
    wild = () if wilds_keep_their_ranks else deck.wild
    others = [card for card in range(deck.card_codes) if card not in wild]
    return gaps_in(others, end=deck.card_codes)


def _sorting_swaps(tables: StrengthTables) -> list[tuple[int, int]]:
    """Returns the pairs of positions to put in order, to sort a lookup's cards as the tables need.

    If the rule tells the board's cards from the seat's, the two sides are sorted separately.
    """
    if tables.ordered:  # The rule reads the cards as they were dealt.
        return []
    # A lookup has `width` cards, of which the last `shared` are the board's.
    own = tables.width - tables.shared
    board_swaps = [
        (own + low, own + high) for low, high in multisets.sorting_network(tables.shared)
    ]
    return multisets.sorting_network(own) + board_swaps
