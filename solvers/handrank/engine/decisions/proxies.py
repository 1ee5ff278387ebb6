"""Saves judging boards that differ only in suits which are too short to make a flush.

One of them is judged, as the *proxy* for the others.

Nobody with two hole cards can make a flush in a suit of which the board has fewer than three. Such
a suit is *idle*. So these boards give the same showdowns:

    Ks 9s 4s Qh 7d        Ks 9s 4s Qh 7h        Ks 9s 4s Qc 7d

except that on the second board, a hand with 7d plays as one with 7h does on the first. Renaming
the suits leaves 134,459 boards in hold'em, and proxies leave only a third of those to be judged.

A card is its *place* in the stock, as in `renaming.py`. On a board, each card has a *kind*: the
idle cards of one rank are of one kind, and any other card is a kind by itself.
"""

from math import comb

import numpy as np

from handrank.engine.decisions.renaming import HandList, Stock, WeightedBoards
from handrank.engine.jit.control import loop
from handrank.engine.jit.operands import maximum, minimum
from handrank.engine.jit.steps import step
from handrank.engine.strengths import sorted_keys
from handrank.lookup import multisets
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.multisets import Array
from handrank.rules.choices import choices_in
from handrank.rules.game import Game


def has_proxies(game: Game) -> bool:
    """Whether a game's suits count only for a flush, and no wild card or copy can join one."""
    lookup = lookup_of(game)
    deck = game.deck
    return bool(game.board and lookup and lookup.liftable and not (deck.wild or deck.has_copies))


class Proxies:
    """Chooses which boards to judge, and maps the others' hands to those. Threads may share one."""

    def __init__(self, game: Game, stock: Stock, hands: HandList) -> None:
        """`hands` must be every hand of its size, for the player and the dealer alike."""
        cards = stock.cards.tolist()
        self._hands = hands
        self._places = np.arange(len(cards), dtype=np.int16)
        self._suits = np.array([game.deck.suit_of(card) for card in cards], np.uint8)
        ranks = np.array([game.deck.rank_of(card) for card in cards], np.int16)
        self._idle_kinds = len(cards) + ranks
        smallest_flush = min(choices_in(game, game.dealt_size, game.board).sizes)
        self._fewest_for_flush = smallest_flush - game.dealt_size
        """The fewest cards of a suit that a board must have, for the suit not to be idle."""
        terms = [
            [comb(place, position + 1) for place in range(len(cards))]
            for position in range(game.dealt_size)
        ]
        self._terms = np.array(terms, np.uint32)
        """What a card adds to its hand's index, by its position in the hand and by its place."""

    def side_by_side(self, full_boards: WeightedBoards) -> WeightedBoards:
        """Returns the boards in an order that brings together those that share a proxy."""
        order = np.lexsort(self._kinds_in(full_boards.boards))
        return WeightedBoards(full_boards.boards[:, order], full_boards.weights[order])

    def among(self, boards: Array) -> tuple[Array, Array]:
        """Returns the proxies for some boards that are side by side, and each hand's *source*.

        The sources are by board and hand. Each is the index of the hand that plays the same, among
        all the hands on the first proxy, then all on the second, and so on.
        """
        kinds = np.array(self._kinds_in(boards))
        is_proxy = np.diff(kinds, prepend=-1).any(axis=0)
        proxy_by_board = is_proxy.cumsum() - 1
        # Cards at the same point of two boards' orders are of one kind, and are both on the board
        # or both off it.
        orders = self._orders_of_cards(boards)
        new_places = np.empty_like(orders)
        np.put_along_axis(new_places, orders, orders[is_proxy][proxy_by_board], axis=1)
        sources = np.empty((len(orders), self._hands.hand_count), np.intp)
        hands = tuple(self._hands.places)
        step(_find_sources, hands, self._terms, new_places, proxy_by_board, sources).run()
        return boards[:, is_proxy], sources

    def _kinds_in(self, boards: Array) -> list[Array]:
        """Returns the kinds of the boards' own cards, with each column sorted."""
        return multisets.sorted_rows(self._kinds_of(boards, boards))

    def _orders_of_cards(self, boards: Array) -> Array:
        """Returns for each board all the places, sorted by kind, with the board's cards first."""
        is_off_board = (self._places[:, None] != boards[:, None]).all(axis=0)
        keys = 2 * self._kinds_of(self._places[:, None], boards) + is_off_board
        in_order, index_bits = sorted_keys(np.ascontiguousarray(keys.T, np.uint16), int(keys.max()))
        return in_order & ((1 << index_bits) - 1)

    def _kinds_of(self, places: Array, boards: Array) -> Array:
        """Returns the kind of each card in some columns, on the board of the same column."""
        suits = self._suits.take(places)
        is_of_suit = suits == self._suits.take(boards)[:, None]
        is_idle = is_of_suit.sum(axis=0, dtype=np.int8) < self._fewest_for_flush
        return np.where(is_idle, self._idle_kinds.take(places), self._places.take(places))


def _find_sources(
    hands: tuple[Array, ...], terms: Array, new_places: Array, proxy_by_board: Array, sources: Array
) -> None:
    """The kernel that fills in `sources`. `new_places` has each card's match on the proxy."""
    board_count, hand_count = sources.shape
    for board in loop(board_count):
        first_source = proxy_by_board[board] * hand_count
        for hand in loop(hand_count):
            places = [new_places[board, by_hand[hand]] for by_hand in hands]
            for low, high in multisets.sorting_network(len(places)):
                pair = places[low], places[high]
                places[low], places[high] = minimum(*pair), maximum(*pair)
            index = sum(terms[position, place] for position, place in enumerate(places))
            sources[board, hand] = first_source + index
