"""Numbering the subsets of hands, so that an array can count the hands that contain each.

Here a card is its *kind*: its place among the deck's different cards. So copies share a number.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np

from handrank.cards.deck import Deck
from handrank.engine.census import census_size, ways_to_deal
from handrank.errors import InputError
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.game import Game

MOST_SUBSETS = 13_000_000


class Subsets:
    """The smaller subsets come first, and the empty one is number 0."""

    def __init__(self, game: Game) -> None:
        self._deck: Deck = game.deck
        self._codes = np.array(list(game.deck.copies), np.uint8)
        self.kinds = len(self._codes)
        counts = [multisets.count(self.kinds, size) for size in range(game.dealt_size + 1)]
        self.starts = list(accumulate(counts, initial=0))
        """The first number for each size; and last, how many there are."""
        if self.starts[-1] > MOST_SUBSETS:
            raise too_large(game)
        self.terms = (
            multisets.terms(self.kinds, game.dealt_size) + np.array([counts[:-1]], np.uint32).T
        )
        """What a card adds to a subset's number, by how many it has already and by kind."""

    def kinds_of(self, cards: Array) -> Array:
        """Returns each column of cards as kinds, lowest first."""
        kind_of = np.zeros(self._deck.card_codes, np.uint8)
        kind_of[self._codes] = range(self.kinds)
        return np.array(multisets.sorted_rows(kind_of[cards]), np.uint8).reshape(cards.shape)

    def listed(self, size: int) -> Array:
        """Returns a column of cards' codes for each subset of this size."""
        return self._codes[multisets.listed(self.kinds, size)]

    def ways(self, size: int) -> Array:
        """Returns in how many ways each subset of this size can be dealt, or 1 if it can't be."""
        return np.maximum(ways_to_deal(self._deck, self.listed(size)), 1)

    def joined(self, most: int) -> Array:
        """Returns the number that each subset of up to `most` cards has with each kind added."""
        found = np.empty((self.starts[most + 1], self.kinds), np.uint32)
        for size in range(most + 1):
            rows = multisets.listed(self.kinds, size)
            found[self.starts[size] : self.starts[size + 1]] = self.starts[size + 1] + (
                _with_each_kind(self.kinds, rows)
            )
        return found


def _with_each_kind(kinds: int, rows: Array) -> Array:
    added = np.arange(kinds, dtype=np.uint8)[None]
    parts = np.array_split(rows, kinds, axis=1)
    return np.vstack([multisets.number_of(kinds, multisets.all_joined(it, added)) for it in parts])


def subset_numbers(terms: Any, kinds: Iterable[Any], zero: Any) -> list[Any]:
    """Numbers each subset of a sorted hand, in NumPy or in a kernel.

    The subset at index `i` has the cards whose bits are set in `i`.
    """
    numbers = [zero]
    for count, kind in enumerate(kinds, 1):
        added = [terms[held][kind] for held in range(count)]
        numbers += [number + added[index.bit_count()] for index, number in enumerate(numbers)]
    return numbers


def too_large(game: Game) -> InputError:
    return InputError(
        f"the edge of {game.name} would take too long to count, with {census_size(game):,} hands;"
        " expected fewer cards in a hand, in the deck, or shown by a dealer"
    )
