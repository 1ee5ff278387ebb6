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
from handrank.deals import Combo, Spot, WrittenCards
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

    def weight_by_combo(self) -> dict[Combo, float]:
        combos = map(tuple, self.cards.T.tolist())
        return dict(zip(combos, self.weights.tolist(), strict=True))

    def total(self) -> int:
        """Counts the combos, each once for every way to deal it."""
        return round(float(self.ways.sum()))

    def total_of(self, is_chosen: Array) -> int:
        """Counts the combos that a boolean array picks, each once for every way to deal it."""
        return round(float(self.ways[is_chosen].sum()))


class CombosOnBoards(NamedTuple):
    """Some combos, each of which is on a board: all on the same one, or each on its own flop."""

    combos: Array
    """The cards' codes, with a column for each combo."""
    boards: Array
    """The known cards, with a column for each distinct board."""
    board_of_combo: Array
    """Each combo's column of `boards`. With one board it has a single item, which broadcasts."""

    @classmethod
    def on_one_board(cls, combos: Array, board: list[int]) -> "CombosOnBoards":
        return cls(combos, np.array(board, np.uint8).reshape(-1, 1), np.zeros(1, int))

    def hands(self) -> Array:
        """Returns hands to score: a column for each combo, with its cards and then its board."""
        shape = (len(self.boards), self.combos.shape[1])
        board_rows = np.broadcast_to(self.boards.take(self.board_of_combo, axis=1), shape)
        return np.vstack([self.combos.astype(np.uint8, copy=False), board_rows])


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


def live_beside_opponents(game: Game, spot: Spot, seat: int) -> LiveCombos:
    """Returns a seat's live combos, less those that the other seats' known cards block."""
    opponents = [player for index, player in enumerate(spot.players) if index != seat]
    blockers = tuple(card for player in opponents for card in player.cards)
    return live_combos(game, spot, seat, blockers)


def known_board(spot: Spot) -> list[int]:
    """Returns the cards of the board that are already dealt."""
    return [card for card in spot.board if isinstance(card, int)]


def distinct(keys: Array) -> tuple[Array, Array]:
    """Returns the index of one example of each distinct key, and each key's number among those.

    It does the job of `np.unique` without sorting, so the keys must be small whole numbers.

    >>> examples, numbers = distinct(np.array([7, 3, 7]))
    >>> examples.tolist(), numbers.tolist()
    ([1, 2], [1, 0, 1])
    """
    example_of_key = np.full(int(keys.max(initial=0)) + 1, -1)
    example_of_key[keys] = np.arange(len(keys))
    is_used = example_of_key >= 0
    return example_of_key[is_used], (is_used.cumsum() - 1).take(keys)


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
