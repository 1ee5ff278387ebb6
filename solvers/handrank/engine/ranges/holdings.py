"""The ways in which seats can be dealt together, with no card twice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup.multisets import Array

_JOINED_AT_ONCE = 1 << 19


class Holdings(NamedTuple):
    """The ways to deal one seat, or several together. Each array has a row for each way."""

    cards: Array
    masks: Array
    """A bit for each card."""
    weights: Array

    @classmethod
    def of(cls, weights: Mapping[tuple[int, ...], float]) -> "Holdings":
        cards = np.array(list(weights), np.uint8)
        masks = (np.uint64(1) << cards).sum(axis=1)
        return cls(cards, masks, np.array(list(weights.values()), float))

    @property
    def size(self) -> int:
        return len(self.masks)

    def only(self, ways: Array | slice) -> "Holdings":
        return Holdings(self.cards[ways], self.masks[ways], self.weights[ways])

    def joined(self, other: "Holdings") -> "Holdings":
        """Each way of these seats with each way of the others that shares no card with it."""
        ours, theirs = np.nonzero(self.masks[:, None] & other.masks == 0)
        a, b = self.only(ours), other.only(theirs)
        return Holdings(np.hstack([a.cards, b.cards]), a.masks | b.masks, a.weights * b.weights)


def all_together(deck: Deck, seats: Sequence[Holdings], batch: int) -> Iterator[Holdings]:
    """Yields every way to deal all the seats, in batches. A batch mostly shares its ranks."""
    if len(seats) == 1:
        yield from _batches(deck, seats[0], batch)
    else:
        for others in all_together(deck, seats[:-1], max(_JOINED_AT_ONCE // seats[-1].size, 1)):
            yield from _batches(deck, others.joined(seats[-1]), batch)


def _batches(deck: Deck, ways: Holdings, batch: int) -> Iterator[Holdings]:
    if ways.size > batch:
        ways = ways.only(np.lexsort(deck.rank_of(ways.cards.T[::-1])))
    return (ways.only(slice(start, start + batch)) for start in range(0, ways.size, batch))
