"""Letting one board, with one hand, stand for all that differ only in the names of their suits.

Here a card is its *place* in the stock, so that the copies of a card differ.
"""

from itertools import combinations, permutations, product

import numpy as np
from more_itertools import flatten, sliced

from handrank.cards.deck import Cards
from handrank.engine.decisions.choosing import Moves
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import Symmetry, symmetry_of
from handrank.rules.game import Game

_MOST_SUITS_EXCHANGED = 4
"""Every order of them is listed."""


class Stock:
    """The cards that are left once some of the board is out. Sets of them are columns of places."""

    def __init__(self, game: Game, board: Cards) -> None:
        deck = game.deck
        self.cards = np.array(deck.without(board), np.uint8)
        alike = symmetry_of(game, lambda it: sorted(deck.with_suits(board, it)) != sorted(board))
        groups = list(flatten(sliced(each, _MOST_SUITS_EXCHANGED) for each in alike.groups))
        self.symmetry = Symmetry(deck, groups)
        same = {suit: suit for suit in range(deck.suit_codes)}
        orders = map(flatten, product(*map(permutations, groups)))
        renamings = (same | dict(zip(flatten(groups), it, strict=True)) for it in orders)
        renamed = np.array([deck.with_suits(self.cards.tolist(), it) for it in renamings])
        self.renamings = renamed.argsort(stable=True).argsort().astype(np.uint16)
        """For each way to rename the suits, each place's new place."""

    def every(self, size: int) -> Array:
        """The sets are in the order of their numbers."""
        return SeatDeals.every(len(self.cards), size).cards.T

    def number_of(self, sets: Array) -> Array:
        return multisets.number_of(len(self.cards), sets)

    def renamed_numbers(self, sets: Array) -> Array:
        """Returns the number of each set under each of the `renamings`."""
        return np.array([self.number_of(places.take(sets)) for places in self.renamings])

    def standard(self, size: int) -> tuple[Array, Array]:
        """Returns some of the sets, and how many each stands for."""
        sets = self.every(size)
        chosen, counts = self.symmetry.chosen(self.cards.take(sets))
        return sets[:, chosen], counts


class Level:
    """The boards with so many more cards out. It has a row for each class of them."""

    def __init__(self, stock: Stock, size: int) -> None:
        self._stock, sets = stock, stock.every(size)
        renamed = stock.renamed_numbers(sets)
        numbers, least = stock.number_of(sets), renamed.min(axis=0)
        self.boards = sets[:, numbers == least]
        leads_there = np.packbits(renamed == least, axis=0).T.copy()
        kinds, which = np.unique(leads_there.view(f"V{leads_there.shape[1]}"), return_inverse=True)
        self._ways = np.unpackbits(kinds[:, None].view(np.uint8), axis=1, count=len(renamed))
        """Each has the renamings that turn some board into the one that stands for it."""
        self._rows, self._which = np.zeros((2, numbers.max() + 1), np.uint32)
        self._rows[numbers] = numbers[numbers == least].searchsorted(least)
        self._which[numbers] = which.ravel()

    def moves_from(self, boards: Array, weights: Array, renamed_players: Array) -> Moves:
        """Returns the moves back to here. Hands that are alike on a board here get one place.

        `renamed_players` has each player's index under each of the stock's renamings.
        """
        parts = combinations(range(len(boards)), len(self.boards))
        numbers = np.column_stack([self._stock.number_of(boards[list(it)]) for it in parts])
        players = np.array([renamed_players[it].min(axis=0) for it in self._ways.astype(bool)])
        return Moves(weights, self._rows[numbers], self._which[numbers], players)
