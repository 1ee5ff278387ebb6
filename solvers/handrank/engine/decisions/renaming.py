"""Lets one board stand for its *class*: all the boards that differ from it only in their suits.

A *renaming* is a way to exchange suits that changes no hand's strength. Hold'em has 24 before the
flop. The one that swaps hearts and spades turns Ah Kh on Qh 7s 2s into As Ks on Qs 7h 2h, so the
two are worth the same, and only one is worked out. That leaves 1,755 of the 22,100 flops.

The *stock* is the deck, less the cards that are out. Here a card is its *place*: its index in the
stock. A set of cards, such as a hand or a board, is a column of places. It also has a *number*,
which is the same in any order and can index an array.

While some of the board is to come, each copy of a card has a place of its own. Once no board is
left to list, the copies share a place, which keeps the hands of a shoe of several decks few.
"""

from collections import Counter
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from more_itertools import flatten, sliced

from handrank.cards.deck import Cards
from handrank.engine.census import distinct_hands, ways_from_copies
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import Symmetry, symmetry_of
from handrank.rules.game import Game

_MOST_SUITS_EXCHANGED = 4
"""The most suits that are exchanged among themselves, since every order of them is listed."""


class WeightedBoards(NamedTuple):
    """Boards, each with the weight by which its gains are multiplied."""

    boards: Array
    """A column of places for each board."""
    weights: Array


class HandList(NamedTuple):
    """A list of hands. Each array has a column for each."""

    places: Array
    """The places of the cards that come from the stock, from the lowest."""
    cards: Array
    """All of the cards, as the rule is given them."""
    ways: Array | None = None
    """How many real hands each stands for, as when a shoe has copies of its cards; or None if each
    is just one."""

    @property
    def hand_count(self) -> int:
        return int(self.cards.shape[1])

    def select(self, indexes: Array) -> "HandList":
        ways = None if self.ways is None else self.ways[indexes]
        return HandList(self.places.take(indexes, axis=1), self.cards.take(indexes, axis=1), ways)


class BoardLinks(NamedTuple):
    """The earlier rows that lead to each of some boards, such as the ten flops of a river.

    One earlier row stands for all that differ from it only in their suits. The renaming that turns
    a flop into that row's flop must be applied to the player's *view* too: the hand, and any cards
    that the dealer shows.

    The links are in tuples, so that a kernel has code for each, and needs no loop over them.
    """

    weights: Array
    """What each board's gains are multiplied by, such as how many boards it stands for."""
    rows: tuple[Array, ...]
    """For each later board, the row in which an earlier board among its cards keeps its values. A
    river has ten flops, so for rivers there are ten arrays."""
    routes: tuple[Array, ...]
    """In the same layout as `rows`: which row of `renamed_views` converts the player's cards to the
    suits of that earlier board."""
    renamed_views: Array
    """A row for each way to convert the suits. It gives each view's index once it is converted."""

    def of_boards(self, some: slice) -> "BoardLinks":
        rows = tuple(by_board[some] for by_board in self.rows)
        routes = tuple(by_board[some] for by_board in self.routes)
        return BoardLinks(self.weights[some], rows, routes, self.renamed_views)


class Stock:
    """The cards that are left once some are out, and the ways to rename their suits."""

    def __init__(self, game: Game, out: Cards, is_board_full: bool = False) -> None:
        deck = game.deck
        self._is_ordered = game.ordered
        self._is_board_full = is_board_full
        left = deck.without(out)
        copies_of = Counter(left)
        self.cards = np.array(list(copies_of) if is_board_full else left, np.uint8)
        """The card at each place, lowest first."""
        self.copies = np.array(list(copies_of.values()) if is_board_full else [1] * len(left))
        """How many copies of its card each place has."""
        suit_groups = [] if is_board_full else _exchangeable_suits(game, out)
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

    def hands(self, size: int, held: Cards = ()) -> HandList:
        """Returns every hand that has the `held` cards, which are out, and `size` of the stock."""
        ways = None
        if self._is_board_full:
            places = distinct_hands(dict(enumerate(self.copies.tolist())), size, self._is_ordered)
            if self.copies.max() > 1:
                ways = ways_from_copies(self.copies, places, self._is_ordered)
        else:
            places = self.sets(size)
        cards = np.empty((len(held) + size, places.shape[1]), np.uint8)
        cards[: len(held)] = np.array(held)[:, None]
        for row, places_in_row in zip(cards[len(held) :], places, strict=True):
            row[:] = self.cards[places_in_row]
        rising = np.array(multisets.sorted_rows(places), places.dtype).reshape(places.shape)
        return HandList(rising, cards, ways)

    def places_of(self, cards: Cards) -> Array:
        """Returns a place for each of some cards. A second copy of a card is one further on."""
        earlier_copies = [list(cards[:index]).count(card) for index, card in enumerate(cards)]
        places: Array = self.cards.searchsorted(cards) + np.array(earlier_copies, int)
        return places

    def renamed_indexes(self, hands: HandList) -> Array:
        """Returns each hand's index once it is renamed, by renaming and hand.

        With each hand, the list must have all its renamings.
        """
        if len(self.renamings) == 1:
            return np.arange(hands.hand_count, dtype=np.uint32)[None]
        numbers = self.number_of(hands.places)  # These rise, so they can be searched.
        return numbers.searchsorted(self.renamed_numbers(hands.places)).astype(np.uint32)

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

    def links_from(self, later: WeightedBoards, renamed_views: Array) -> BoardLinks:
        """Returns the rows that lead to each later board: the earlier boards among its cards.

        `renamed_views` has, by renaming and view, the index of the renamed view.
        """
        subsets = combinations(range(len(later.boards)), len(self.boards))
        numbers = [self._stock.number_of(later.boards[list(positions)]) for positions in subsets]
        # A route's renamings may turn one view into several, which are all alike on the row's
        # board. Their gains must meet before a decision is made, so they all go to the lowest.
        views_by_route = np.array([renamed_views[route].min(axis=0) for route in self._routes])
        rows = tuple(map(self._row_by_number.take, numbers))
        routes = tuple(map(self._route_by_number.take, numbers))
        return BoardLinks(later.weights, rows, routes, views_by_route)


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
