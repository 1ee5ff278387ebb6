"""Tables indexed by two of a seat's cards and by a board, which all seats then share.

They serve the usual cards with none wild. The symbol `ABSENT` stands for no card.
"""

from typing import NamedTuple

import numpy as np

from handrank.cards.codes import RANK_CODES
from handrank.lookup import multisets
from handrank.lookup.keeping import kept_for_game
from handrank.lookup.lifting import by_flush_or_not
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.strength_tables import Kind
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, Places

ABSENT = RANK_CODES
SYMBOLS = ABSENT + 1
BOARD_WIDTH = 5
BOARDS = multisets.count(SYMBOLS, BOARD_WIDTH)


class BoardTables(NamedTuple):
    """Each is indexed by `BOARDS` times the pair's number, plus the board's."""

    by_ranks: Array
    flushes: Array
    """Here the cards outside the board's commonest suit are `ABSENT`."""
    flush_size: int


def board_places(game: Game) -> Places:
    """Returns which of the board's cards the rule plays: all, unless there are several boards."""
    own = game.dealt_size
    return tuple(place - own for place in choices_in(game, own, game.board).shared)


@kept_for_game
def board_tables(game: Game) -> BoardTables | None:
    """Returns the game's board tables, or None if its rule can't have them.

    A seat must play at most two cards, and a flush must take most of the board, so that only one
    suit can make one.
    """
    deck, size = game.deck, game.size
    if not (deck.is_usual and deck.suits and game.board) or deck.wild:
        return None
    if not ((lookup := lookup_of(game)) and lookup.liftable):
        return None
    if lookup.has_gaps and not game.is_second_half:
        return None
    board, used = board_places(game), choices_in(game, game.dealt_size, game.board).from_hand
    for own in game.hole:
        seat = choices_in(game, own, game.board)
        alike = seat.from_hand == used and seat.shared == tuple(own + place for place in board)
        if not (alike and seat.even and seat.sizes == {size} and len(seat.own) == own):
            return None
    if not 0 < len(board) <= BOARD_WIDTH or used[-1] > 2 or 2 * (size - used[-1]) <= BOARD_WIDTH:
        return None

    def by_pair_and_board(table: Array) -> Array:
        best = np.zeros((multisets.count(SYMBOLS, 2), BOARDS), table.dtype)
        for own in used:
            hands = multisets.all_joined(*(multisets.listed(SYMBOLS, n) for n in (size - own, own)))
            found = table[multisets.number_of(SYMBOLS, hands)]
            by_board = multisets.lifted(SYMBOLS, found, size - own, BOARD_WIDTH)
            np.maximum(best, multisets.lifted(SYMBOLS, by_board.T, own, 2), out=best)
        return best.ravel()

    by_ranks, flushes = map(by_pair_and_board, by_flush_or_not(lookup.basic[Kind(size)]))
    return BoardTables(by_ranks, flushes, size)
