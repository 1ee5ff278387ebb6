"""Board tables: lookup tables that are indexed by two of a seat's cards and by the board.

A *seat* is a player's hole cards, and a *pair* here is any two of them. All the seats of a deal
share its board. With these arrays the board is sorted and numbered once, and then each pair takes
one lookup, or two if it may have a flush. A hold'em seat is one pair, and an Omaha seat is six. An
*entry* is the number of the best strength that the rule lets that pair make: the higher wins.

A flush must be in the board's commonest suit. So for its lookup, the cards of the other suits are
replaced by the symbol `ABSENT`. Take As Kd on Ks 9s 7s 2s 2d, where the deuce is rank 0:

>>> from handrank.registry import find
>>> tables = board_tables(find("holdem"))
>>> def index_of(pair, board):
...     pair_number = multisets.number_of(SYMBOL_COUNT, np.array(pair))
...     return pair_number * BOARD_COUNT + multisets.number_of(SYMBOL_COUNT, np.array(board))
>>> two_pair = tables.by_ranks[index_of([12, 11], [11, 7, 5, 0, 0])]
>>> flush = tables.flushes[index_of([12, ABSENT], [11, 7, 5, 0, ABSENT])]
>>> print(two_pair, flush)
4753 7022

Board tables serve only the usual cards, with none wild. They are built from the *basic* tables,
which judge one *choice* (the five cards that play) by the number of its multiset of ranks.
"""

from typing import NamedTuple

import numpy as np

from handrank.cards.codes import RANK_CODES
from handrank.lookup import multisets
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.disk_cache import cached_on_disk
from handrank.lookup.lifting import lift, split_by_flush
from handrank.lookup.multisets import Array
from handrank.lookup.strength_tables import ChoiceKind
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, Places

ABSENT = RANK_CODES
"""The symbol for no card. It also fills up a short board, or a seat of one card.

In the basic tables it is the symbol of a wild card. No card is wild here, so a choice that has it
gets the entry 0, and is never the best.
"""
SYMBOL_COUNT = ABSENT + 1
"""How many symbols there are: the ranks, and `ABSENT`."""
BOARD_WIDTH = 5
"""How many symbols a board is looked up with."""
BOARD_COUNT = multisets.count(SYMBOL_COUNT, BOARD_WIDTH)
"""How many multisets of symbols a board may have."""
_PAIR_WIDTH = 2


class BoardTables(NamedTuple):
    """Strengths' numbers, by `BOARD_COUNT` times the pair's multiset number, plus the board's."""

    by_ranks: Array
    """The best strength, if the cards make no flush."""
    flushes: Array
    """The best flush, where the cards outside the board's commonest suit are `ABSENT`."""
    flush_size: int
    """How many cards a flush takes. With fewer, there is no need to look in `flushes`."""


@cached_on_disk
def board_tables(game: Game) -> BoardTables | None:
    """Returns the game's board tables, or None if its deck or its rule can't have them."""
    deck = game.deck
    if not (deck.is_usual and deck.suits and game.board) or deck.wild:
        return None
    lookup = lookup_of(game)
    if lookup is None or not lookup.liftable:
        return None  # The best hand isn't known to be the better of the best ranks and best flush.
    # A choice that fits no category (a gap) is an error, which the best entry would hide. But in
    # the second half of a split pot it only means that the hand has no low.
    if lookup.has_gaps and not game.is_second_half:
        return None
    if not _plays_pair_and_board(game):
        return None
    unsuited, suited = split_by_flush(lookup.basic[ChoiceKind(game.size)])
    return BoardTables(
        by_ranks=_best_by_pair_and_board(game, unsuited),
        flushes=_best_by_pair_and_board(game, suited),
        flush_size=game.size,
    )


def board_places(game: Game) -> Places:
    """Returns the indexes of the board's cards that the rule may play, and so that are looked up.

    That is all of them, unless the rule plays only some, as on one of two boards.
    """
    own = game.dealt_size  # A choice's places count the seat's cards first.
    return tuple(place - own for place in choices_in(game, own, game.board).shared)


def _plays_pair_and_board(game: Game) -> bool:
    """Whether every seat plays up to two of its cards with the board, in the same way.

    A flush must also take most of the board, so that only one suit can make one.
    """
    board = board_places(game)
    own_counts = choices_in(game, game.dealt_size, game.board).from_hand
    for seat_size in game.hole:  # A game may allow several, as Omaha does.
        choices = choices_in(game, seat_size, game.board)
        uses_same_board = choices.shared == tuple(seat_size + place for place in board)
        if choices.from_hand != own_counts or not uses_same_board:
            return False
        uses_any_own_cards = choices.interchangeable and len(choices.own) == seat_size
        if not uses_any_own_cards or choices.sizes != {game.size}:
            return False
    most_own = max(own_counts)
    fewest_from_board = game.size - most_own
    has_one_flush_suit = 2 * fewest_from_board > BOARD_WIDTH
    return 0 < len(board) <= BOARD_WIDTH and most_own <= _PAIR_WIDTH and has_one_flush_suit


def _best_by_pair_and_board(game: Game, entries: Array) -> Array:
    """Returns the best entry among the choices of each pair and board, as in `BoardTables`.

    `entries` has a strength's number for each multiset of `game.size` symbols.
    """
    best = np.zeros((multisets.count(SYMBOL_COUNT, _PAIR_WIDTH), BOARD_COUNT), entries.dtype)
    for own_count in choices_in(game, game.dealt_size, game.board).from_hand:
        board_count = game.size - own_count
        from_board = multisets.list_all(SYMBOL_COUNT, board_count)
        from_seat = multisets.list_all(SYMBOL_COUNT, own_count)
        choices = multisets.join_columns(from_board, from_seat)
        # Start with axes for the cards that play, `[from the board, from the seat]`. `lift` widens
        # the first axis to larger multisets, each with the best entry among its subsets. Widen to
        # whole boards, and then to whole pairs.
        by_choice = entries[multisets.number_of(SYMBOL_COUNT, choices)]
        by_board = lift(SYMBOL_COUNT, by_choice, board_count, BOARD_WIDTH)
        by_pair_and_board = lift(SYMBOL_COUNT, by_board.T, own_count, _PAIR_WIDTH)
        np.maximum(best, by_pair_and_board, out=best)
    return best.ravel()
