"""This module lists and spells a seat's *live* combos: those that the known cards leave possible.

On a board of `Kh 9h 4c`, the range `KK` has three live combos: `KsKd`, `KsKc` and `KdKc`.

A *seat* is a player's own cards, in one situation or *spot*. A known card is an integer code, and
an unknown one is a string such as `?`.
"""

import sys
from itertools import chain
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.deals import Spot, WrittenCards
from handrank.engine.breakdown_sums import with_slots_filled
from handrank.engine.census import distinct_hands, ways_from_copies
from handrank.lookup.multisets import Array, sorted_rows
from handrank.rules.game import Game

_TO_BE_FILLED = -1
"""The code that `with_slots_filled` takes for an unknown card."""


class LiveCombos(NamedTuple):
    """The distinct hands that one seat may hold."""

    cards: Array
    """The cards' codes, with a column for each combo, and its highest card in the first row."""
    weights: Array
    """Each combo's weight in the range."""
    ways: Array
    """In how many ways each combo can be dealt: one, unless the deck has copies of a card."""

    def total(self) -> int:
        """Counts the combos, each once for every way to deal it."""
        return round(float(self.ways.sum()))

    def total_of(self, is_chosen: Array) -> int:
        """Counts the combos that a boolean array picks, each once for every way to deal it."""
        return round(float(self.ways[is_chosen].sum()))


def live_combos(game: Game, spot: Spot, seat: int, blockers: WrittenCards = ()) -> LiveCombos:
    """Returns the combos of a seat that the board, the dead cards and any other `blockers` leave.

    A seat with no range, such as `As ?`, has a combo for each way to fill in its unknown cards.
    """
    player = spot.players[seat]
    stock = game.deck.without(chain(spot.board, spot.dead, player.cards, blockers))
    copies_left = np.bincount(stock, minlength=game.deck.card_codes)

    if player.range:
        weights = player.range.among(game.deck, stock)
        # An Omaha range may have 270,000 combos, and bytes are the quickest way to an array.
        codes = np.frombuffer(bytes(chain.from_iterable(weights)), np.uint8)
        cards = codes.reshape(len(weights), -1).T
        ways = ways_from_copies(copies_left, cards)
        return LiveCombos(cards, np.fromiter(weights.values(), float), ways)

    pattern = [card if isinstance(card, int) else _TO_BE_FILLED for card in player.cards]
    copies_of = {card: int(copies_left[card]) for card in stock}
    fillings = distinct_hands(copies_of, pattern.count(_TO_BE_FILLED))
    cards = highest_card_first(with_slots_filled(pattern, fillings))
    return LiveCombos(cards, np.ones(cards.shape[1]), ways_from_copies(copies_left, fillings))


def known_board(spot: Spot) -> list[int]:
    """Returns the cards of the board that are already dealt."""
    return [card for card in spot.board if isinstance(card, int)]


def with_board(combos: Array, board: list[int]) -> Array:
    """Returns whole hands to score: a column for each combo, with its cards and then the board."""
    board_rows = np.empty((len(board), combos.shape[1]), np.uint8)
    board_rows.T[:] = board
    return np.vstack([combos, board_rows])


def highest_card_first(combos: Array) -> Array:
    """Returns a copy of an array of combos, with the cards of each column in falling order."""
    return np.array(sorted_rows(combos)[::-1])


def spell_combos(deck: Deck, combos: Array) -> list[str]:
    """Returns the name of each column of cards, such as `AsKd`."""
    # `U2` is NumPy's type for two characters. A code that is not in this deck gets no name.
    card_names = np.array([deck.spellings.get(card, "") for card in range(deck.card_codes)], "U2")
    # Each combo's cards lie side by side in memory, so they can be read as one longer string. For
    # a wide range, that is far quicker than joining them in Python.
    side_by_side = np.ascontiguousarray(card_names.take(combos.T))
    names = side_by_side.view(f"U{2 * len(combos)}").ravel().tolist()
    # Two wide ranges have most of their names in common, so interning them saves memory.
    return list(map(sys.intern, names))
