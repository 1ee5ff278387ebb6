"""Lets one board stand for its *class*: all the boards that differ from it only in their suits.

A *renaming* is a way to exchange suits that changes no hand's strength. Hold'em has 24 before the
flop. The one that swaps hearts and spades turns Ah Kh on Qh 7s 2s into As Ks on Qs 7h 2h, so the
two are worth the same, and only one is worked out. That leaves 1,755 of the 22,100 flops.

The *stock* is the deck, less the board's cards that are out. Here a card is its *place*: its index
in the stock, so that the copies of a card differ. A set of cards, such as a hand or a board, is a
column of places. It also has a *number*, which is the same in any order and can index an array.

The engine works back from full boards to earlier ones, adding up *figures*: sums over deals, such
as the player's gain.
"""

from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from more_itertools import flatten, sliced

from handrank.cards.deck import Cards
from handrank.engine.decisions.choosing import Destinations
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import Symmetry, symmetry_of
from handrank.rules.game import Game

_MOST_SUITS_EXCHANGED = 4
"""The most suits that are exchanged among themselves, since every order of them is listed."""


class WeightedBoards(NamedTuple):
    """Boards, each with the weight by which its figures are multiplied."""

    boards: Array
    """A column of places for each board."""
    weights: Array


class Stock:
    """The cards that are left once some of the board is out, and the ways to rename their suits."""

    def __init__(self, game: Game, board: Cards) -> None:
        deck = game.deck
        self.cards = np.array(deck.without(board), np.uint8)
        """The card at each place, lowest first."""
        suit_groups = _exchangeable_suits(game, board)
        self._symmetry = Symmetry(deck, suit_groups)
        renamed_cards = [
            deck.with_suits(self.cards.tolist(), new_suits)
            for new_suits in _reorderings_of_suits(deck.suit_codes, suit_groups)
        ]
        # The stock is sorted, so a renamed card's place is where it comes once the renamed cards
        # are sorted. Applying `argsort` twice gives that.
        self.renamings = np.array(renamed_cards).argsort(stable=True).argsort().astype(np.uint16)
        """By renaming and place, the place of the card once it is renamed."""

    def sets(self, size: int) -> Array:
        """Returns a column of places for every set of this size, in the order of their numbers."""
        return SeatDeals.every(len(self.cards), size).cards.T

    def number_of(self, sets: Array) -> Array:
        """Returns the number of each column of places."""
        return multisets.number_of(len(self.cards), sets)

    def renamed_numbers(self, sets: Array) -> Array:
        """Returns the number that each set has once it is renamed, by renaming and set."""
        return np.array([self.number_of(new_places.take(sets)) for new_places in self.renamings])

    def board_classes(self, size: int) -> WeightedBoards:
        """Returns one board of this size from each class, and how many boards each stands for."""
        boards = self.sets(size)
        kept, weights = self._symmetry.standard_hands(self.cards.take(boards))
        return WeightedBoards(boards[:, kept], weights)


class EarlierBoards:
    """The classes of the boards on which a decision is made, such as the flops.

    Sums are kept in a row for each class. The board with the lowest number stands for its class.
    """

    def __init__(self, stock: Stock, size: int) -> None:
        """Gives each class a row, and notes for every board its row and how to rename it to that.

        `size` is how many cards each board takes from the stock.
        """
        self._stock = stock
        boards = stock.sets(size)
        numbers = stock.number_of(boards)
        renamed_numbers = stock.renamed_numbers(boards)
        class_numbers = renamed_numbers.min(axis=0)
        stands_for_class = numbers == class_numbers
        self.boards = boards[:, stands_for_class]
        """A column of places for each row's board."""

        self._row_by_number = np.zeros(numbers.max() + 1, np.uint32)
        self._row_by_number[numbers] = numbers[stands_for_class].searchsorted(class_numbers)

        # A board's *route* is the set of renamings that turn it into its row's board. There may be
        # several: with three hearts, the other suits can go in any order. Few routes are distinct.
        routes, route_by_board = _distinct_columns(renamed_numbers == class_numbers)
        self._routes = routes
        """By route and renaming, whether the route has that renaming."""
        self._route_by_number = np.zeros(numbers.max() + 1, np.uint32)
        self._route_by_number[numbers] = route_by_board

    def destinations_from(self, later: WeightedBoards, renamed_hands: Array) -> Destinations:
        """Returns the rows to which each later board's figures are added.

        A later board has a row for each earlier board among its cards, as a river has ten flops.
        `renamed_hands` has, by renaming and by the player's hand, the index of the renamed hand.
        """
        subsets = combinations(range(len(later.boards)), len(self.boards))
        numbers = np.column_stack(
            [self._stock.number_of(later.boards[list(positions)]) for positions in subsets]
        )
        # A route's renamings may turn one hand into several, which are all alike on the row's
        # board. Their figures must meet before a decision is made, so they all go to the lowest.
        hands_by_route = np.array([renamed_hands[route].min(axis=0) for route in self._routes])
        return Destinations(
            weights=later.weights,
            rows=self._row_by_number[numbers],
            renamings=self._route_by_number[numbers],
            renamed_hands=hands_by_route,
        )


def _exchangeable_suits(game: Game, board: Cards) -> list[list[int]]:
    """Returns groups of suits that can be reordered without changing any strength, or the board.

    On a flop of three hearts, the other three suits are one group.
    """

    def changes_board(new_suits: dict[int, int]) -> bool:
        return sorted(game.deck.with_suits(board, new_suits)) != sorted(board)

    return [
        list(suits)
        for group in symmetry_of(game, changes_board).groups
        for suits in sliced(group, _MOST_SUITS_EXCHANGED)
    ]


def _reorderings_of_suits(suit_count: int, groups: list[list[int]]) -> list[dict[int, int]]:
    """Returns every way to reorder the suits within each group, as each suit's new suit.

    >>> _reorderings_of_suits(3, groups=[[0, 2]])
    [{0: 0, 1: 1, 2: 2}, {0: 2, 1: 1, 2: 0}]
    """
    unchanged = {suit: suit for suit in range(suit_count)}
    renamings = []
    for orders in product(*(permutations(group) for group in groups)):
        changes = dict(zip(flatten(groups), flatten(orders), strict=True))
        renamings.append(unchanged | changes)
    return renamings


def _distinct_columns(flags: Array) -> tuple[Array, Array]:
    """Returns a boolean array's distinct columns, as rows; and each column's index among them."""
    # Each column is packed into one opaque item, which sorts far quicker than with `axis=1`.
    packed = np.packbits(flags, axis=0).T.copy()
    items = packed.view(f"V{packed.shape[1]}")
    distinct_items, indexes = np.unique(items, return_inverse=True)
    distinct = np.unpackbits(distinct_items[:, None].view(np.uint8), axis=1, count=len(flags))
    return distinct.astype(bool), indexes.ravel()
