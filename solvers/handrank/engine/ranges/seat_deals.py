"""Lists the ways to deal one or more *seats* (players' hole cards), with no card dealt twice.

Two seats are combined by trying each deal of one with each deal of the other. If Ann has As Ah or
Ks Kh, and Bo has As Kd or, at half the weight, Qs Qh, then three of the four pairings are legal:

>>> ann = SeatDeals.of({(51, 50): 1, (47, 46): 1})
>>> bo = SeatDeals.of({(51, 45): 1, (43, 42): 0.5})
>>> both = ann.combined_with(bo)
>>> both.cards.tolist()
[[51, 50, 43, 42], [47, 46, 51, 45], [47, 46, 43, 42]]
>>> both.weights.tolist()
[0.5, 1.0, 0.5]

Those numbers are the cards' codes. Where a deck has copies of a card, the copies must be told
apart, so a card is instead its index in the *stock*: the sorted list of the cards left to deal.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.lookup.multisets import Array

_MOST_PAIRINGS_AT_ONCE = 1 << 19
"""How many pairings of deals are tried in one step, which bounds the memory."""

SortKey = Callable[[Array], Array]
"""Turns an array of cards into an array of the values to sort them by, such as their ranks."""


class SeatDeals(NamedTuple):
    """The ways to deal one seat, or several together. Each array has a row for each deal."""

    cards: Array
    """The cards of one seat after another, as codes or as indexes in the stock."""
    weights: Array
    """The product of the weights that the seats' combos have in their ranges."""

    @classmethod
    def of(cls, weights: Mapping[tuple[int, ...], float]) -> "SeatDeals":
        """Returns one seat's deals, given the weight of each combo. The cards stay codes."""
        # Going through `bytes` is the quickest way to make an array from many small tuples.
        codes = np.frombuffer(bytes(chain.from_iterable(weights)), np.uint8)
        cards = codes.astype(np.uint16).reshape(len(weights), -1)
        return cls(cards, np.fromiter(weights.values(), float))

    @classmethod
    def in_stock(cls, weights: Mapping[tuple[int, ...], float], stock: Cards) -> "SeatDeals":
        """Returns the ways to take these combos from a stock, with the cards as indexes in it.

        A combo has its highest card first. It gives a deal for each choice of its cards' copies:

        >>> SeatDeals.in_stock({(51, 47): 1}, stock=[47, 51, 51]).cards.tolist()
        [[1, 0], [2, 0]]
        """
        combos = cls.of(weights)
        first_copies = np.searchsorted(stock, combos.cards, "left")
        copies = np.searchsorted(stock, combos.cards, "right") - first_copies
        if copies.max() <= 1:  # As with a single deck, each combo gives just one deal.
            return cls(first_copies.astype(np.uint16), combos.weights)

        indexes = first_copies
        combo_of_row = np.arange(combos.size)
        for position in range(indexes.shape[1]):
            # Repeat each row for each copy of its card at this position.
            repeats = copies[combo_of_row, position]
            combo_of_row = combo_of_row.repeat(repeats)
            indexes = indexes.repeat(repeats, axis=0)
            indexes[:, position] += _concatenated_ranges(repeats)
            # Keep only falling indexes, so that no copy is used twice, and no set comes twice.
            is_falling = (indexes[:, :position] > indexes[:, position, None]).all(axis=1)
            combo_of_row = combo_of_row[is_falling]
            indexes = indexes[is_falling]
        return cls(indexes.astype(np.uint16), combos.weights[combo_of_row])

    @classmethod
    def every(cls, stock_size: int, size: int) -> "SeatDeals":
        """Returns every way to take `size` cards from a stock, as falling indexes in it.

        >>> SeatDeals.every(4, 2).cards.tolist()
        [[1, 0], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2]]
        """
        indexes = np.zeros((1, 0), np.uint16)
        for taken in range(size):
            # Each possible highest card, `top`, goes in front of every set so far that lies wholly
            # below it. In this order, those sets are the first `comb(top, taken)`.
            counts = np.array([comb(top, taken) for top in range(stock_size)])
            tops = np.arange(stock_size, dtype=np.uint16).repeat(counts)
            below_tops = indexes.take(_concatenated_ranges(counts), axis=0)
            indexes = np.column_stack([tops, below_tops])
        return cls(indexes, np.ones(len(indexes)))

    @property
    def size(self) -> int:
        """How many deals there are."""
        return len(self.weights)

    def select(self, rows: Array | slice) -> "SeatDeals":
        """Returns only the deals in these rows."""
        return SeatDeals(self.cards[rows], self.weights[rows])

    def in_every_order(self) -> "SeatDeals":
        """Returns each deal once for each order of its cards, for a rule that reads their order."""
        width = self.cards.shape[1]
        orders = list(permutations(range(width)))
        cards = self.cards[:, orders].reshape(-1, width)
        return SeatDeals(cards, self.weights.repeat(len(orders)))

    def combined_with(self, other: "SeatDeals") -> "SeatDeals":
        """Returns each deal of these seats with each deal of the others that shares no card."""
        our_rows, their_rows = np.nonzero(~share_a_card(self.cards[:, None], other.cards))
        ours = self.select(our_rows)
        theirs = other.select(their_rows)
        return SeatDeals(np.hstack([ours.cards, theirs.cards]), ours.weights * theirs.weights)


def every_legal_deal(
    seats: Sequence[SeatDeals], most_rows: int, key: SortKey | None = None
) -> Iterator[SeatDeals]:
    """Yields every legal deal of all the seats, at most `most_rows` at a time.

    A deal is *legal* if it has no card twice. The deals may be too many for memory, so they are
    combined a few at a time. With a `key`, deals whose cards have equal keys tend to be yielded
    together.
    """
    *earlier_seats, last_seat = seats
    if not earlier_seats:
        yield from _in_slices(last_seat, most_rows, key)
        return
    most_earlier_rows = max(_MOST_PAIRINGS_AT_ONCE // last_seat.size, 1)
    for earlier in every_legal_deal(earlier_seats, most_earlier_rows, key):
        yield from _in_slices(earlier.combined_with(last_seat), most_rows, key)


def _in_slices(deals: SeatDeals, most_rows: int, key: SortKey | None) -> Iterator[SeatDeals]:
    """Yields the deals, `most_rows` at a time. If that takes several, they are sorted by `key`."""
    if key and deals.size > most_rows:
        last_card_first = deals.cards.T[::-1]  # `lexsort` sorts by its last row first.
        deals = deals.select(np.lexsort(key(last_card_first)))
    for start in range(0, deals.size, most_rows):
        yield deals.select(slice(start, start + most_rows))


def share_a_card(ours: Array, theirs: Array) -> Array:
    """Returns whether each of our deals has a card of the matching one of theirs.

    A deal's cards are along the last axis, and the other axes are broadcast together.
    """
    is_shared = np.zeros(np.broadcast_shapes(ours.shape[:-1], theirs.shape[:-1]), bool)
    for our_position, their_position in product(range(ours.shape[-1]), range(theirs.shape[-1])):
        is_shared |= ours[..., our_position] == theirs[..., their_position]
    return is_shared


def _concatenated_ranges(counts: Array) -> Array:
    """Returns `range(count)` for each count, in one array.

    >>> _concatenated_ranges(np.array([2, 0, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    starts = counts.cumsum() - counts
    ranges: Array = np.arange(counts.sum()) - starts.repeat(counts)
    return ranges
