"""The ways in which seats can be dealt together, with no card twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.lookup.multisets import Array

_JOINED_AT_ONCE = 1 << 19


class SeatDeals(NamedTuple):
    """The ways to deal one seat, or several together. Each array has a row for each way."""

    cards: Array
    """Numbers that differ for any two cards: their codes, or their indexes in the stock."""
    weights: Array

    @classmethod
    def of(cls, weights: Mapping[tuple[int, ...], float]) -> "SeatDeals":
        cards = np.frombuffer(bytes(chain.from_iterable(weights)), np.uint8).astype(np.uint16)
        return cls(cards.reshape(len(weights), -1), np.fromiter(weights.values(), float))

    @classmethod
    def in_stock(cls, weights: Mapping[tuple[int, ...], float], stock: Cards) -> "SeatDeals":
        """Returns the ways to take these hands from a sorted stock, as places in it."""
        hands = cls.of(weights)
        firsts, ends = (np.searchsorted(stock, hands.cards, side) for side in ("left", "right"))
        ways, places = np.arange(hands.size), firsts
        for card in range(places.shape[1] if (ends - firsts).max() > 1 else 0):
            # Take each copy of this card in turn. Places fall, so no set comes twice.
            places = places.repeat(copies := (ends - firsts)[ways, card], axis=0)
            places[:, card] += _counting_up(copies)
            falls = (places[:, :card] > places[:, card, None]).all(axis=1)
            ways, places = ways.repeat(copies)[falls], places[falls]
        return cls(places.astype(np.uint16), hands.weights[ways])

    @classmethod
    def every(cls, stock: int, size: int) -> "SeatDeals":
        """Returns every way to take so many places from a stock, highest first."""
        places = np.zeros((1, 0), np.uint16)
        for taken in range(size):
            counts = np.array([comb(top, taken) for top in range(stock)])
            tops = np.arange(stock, dtype=np.uint16).repeat(counts)
            places = np.column_stack([tops, places.take(_counting_up(counts), axis=0)])
        return cls(places, np.ones(len(places)))

    @property
    def size(self) -> int:
        return len(self.weights)

    def in_every_order(self) -> "SeatDeals":
        orders = list(permutations(range(width := self.cards.shape[1])))
        cards = self.cards[:, orders].reshape(-1, width)
        return SeatDeals(cards, self.weights.repeat(len(orders)))

    def only(self, ways: Array | slice) -> "SeatDeals":
        return SeatDeals(self.cards[ways], self.weights[ways])

    def joined(self, other: "SeatDeals") -> "SeatDeals":
        """Each way of these seats with each way of the others that shares no card with it."""
        ours, theirs = np.nonzero(~clash(self.cards[:, None], other.cards))
        a, b = self.only(ours), other.only(theirs)
        return SeatDeals(np.hstack([a.cards, b.cards]), a.weights * b.weights)


def _counting_up(counts: Array) -> Array:
    """Returns `range(count)` for each count, joined."""
    found: Array = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    return found


def clash(ours: Array, theirs: Array) -> Array:
    """Returns whether each two deals share a card. Their cards are along the last axis."""
    found = np.zeros(np.broadcast_shapes(ours.shape[:-1], theirs.shape[:-1]), bool)
    for i, j in product(range(ours.shape[-1]), range(theirs.shape[-1])):
        found |= ours[..., i] == theirs[..., j]
    return found


def all_together(
    seats: Sequence[SeatDeals], batch: int, key: Callable[[Array], Array] | None = None
) -> Iterator[SeatDeals]:
    """Yields every way to deal all the seats, in batches, sorted by `key` of their cards."""
    if len(seats) == 1:
        yield from _batches(seats[0], batch, key)
    else:
        for others in all_together(seats[:-1], max(_JOINED_AT_ONCE // seats[-1].size, 1), key):
            yield from _batches(others.joined(seats[-1]), batch, key)


def _batches(
    ways: SeatDeals, batch: int, key: Callable[[Array], Array] | None
) -> Iterator[SeatDeals]:
    if key and ways.size > batch:
        ways = ways.only(np.lexsort(key(ways.cards.T[::-1])))
    return (ways.only(slice(start, start + batch)) for start in range(0, ways.size, batch))
