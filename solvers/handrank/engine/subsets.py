"""Gives every subset of a hand a number, so that an array can count the hands that contain each.

The edge of a table game or of a video poker machine is worked out from such counts.

A card is taken as its *kind*: its index among the deck's different cards, which its copies share.
Smaller subsets come first, and those of one size are in the order of `lookup/multisets.py`. With 52
kinds, the empty subset is number 0, single cards are 1 to 52, and pairs start at 53:

>>> from handrank.registry import find
>>> subsets = Subsets(find("threecard"))
>>> subsets.starts
[0, 1, 53, 1431, 26235]

A subset's number is a sum, with one *term* for each of its cards from the lowest. 2c is kind 0, and
adds 1 as a first card. 2h is kind 2, and adds 3 as a first card or 55 as a second. So the subsets
of 2c 2h, which are nothing, 2c, 2h and both, have these numbers:

>>> [int(number) for number in subset_numbers(subsets.terms, kinds=[0, 2], zero=0)]
[0, 1, 3, 56]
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
    """The numbering of every set of a game's cards, from the empty set up to a whole hand."""

    def __init__(self, game: Game) -> None:
        self._deck: Deck = game.deck
        self._card_of_kind = np.array(list(game.deck.copies), np.uint8)
        self.kind_count = len(self._card_of_kind)
        # `dealt_size` is the size of a hand. A *multiset* is a set in which a kind may repeat.
        counts = [multisets.count(self.kind_count, size) for size in range(game.dealt_size + 1)]
        self.starts = list(accumulate(counts, initial=0))
        """The first number for subsets of each size; and last, how many subsets there are."""
        if self.starts[-1] > MOST_SUBSETS:
            raise too_large_error(game)
        # Each card also moves the number past all the subsets that are one card smaller.
        offsets = np.array(counts[:-1], np.uint32)[:, None]
        self.terms = multisets.terms(self.kind_count, game.dealt_size) + offsets
        """What a card adds to a subset's number, by its position in the subset and by its kind."""

    def kinds_of(self, cards: Array) -> Array:
        """Returns the kinds of an array's cards, with each column sorted from the lowest."""
        kind_of_card = np.zeros(self._deck.card_codes, np.uint8)
        kind_of_card[self._card_of_kind] = range(self.kind_count)
        sorted_kinds = multisets.sorted_rows(kind_of_card[cards])
        return np.array(sorted_kinds, np.uint8).reshape(cards.shape)

    def cards_of_size(self, size: int) -> Array:
        """Returns a column of cards for each subset of this size, in the order of their numbers."""
        return self._card_of_kind[multisets.list_all(self.kind_count, size)]

    def ways_up_to(self, most: int) -> Array:
        """Returns in how many ways each subset of up to `most` cards can be dealt, by its number.

        With several decks, a count for a subset is divided by this, to give the count for one
        choice of its cards' copies. So a subset that can't be dealt has 1 and not 0.
        """
        ways = [ways_to_deal(self._deck, self.cards_of_size(size)) for size in range(most + 1)]
        divisors: Array = np.maximum(np.hstack(ways), 1)
        return divisors

    def numbers_with_card_added(self, most: int) -> Array:
        """Returns a lookup table of the number that a subset gets when one more card is added.

        It is indexed by the subset's number, for subsets of up to `most` cards, and by the card's
        kind.
        """
        numbers = np.empty((self.starts[most + 1], self.kind_count), np.uint32)
        for size in range(most + 1):
            start, end = self.starts[size : size + 2]
            # `end` is also the first number of the subsets that are one card larger.
            numbers[start:end] = end + self._multiset_numbers_with_card_added(size)
        return numbers

    def _multiset_numbers_with_card_added(self, size: int) -> Array:
        """Returns the rows of `numbers_with_card_added` for the subsets of `size` cards.

        The numbers here count from 0 for the first subset of `size + 1` cards.
        """
        every_kind = np.arange(self.kind_count, dtype=np.uint8)[None]
        subsets = multisets.list_all(self.kind_count, size)
        numbers = []
        # The subsets are taken a slice at a time, to save memory.
        for some_subsets in np.array_split(subsets, self.kind_count, axis=1):
            larger = multisets.join_columns(some_subsets, every_kind)
            numbers.append(multisets.number_of(self.kind_count, larger))
        return np.vstack(numbers)


def subset_numbers(terms: Any, kinds: Iterable[Any], zero: Any) -> list[Any]:
    """Returns the number of each subset of a hand, given its `kinds` from the lowest.

    `terms` is `Subsets.terms`. The subset at index `i` has the cards whose bits are set in `i`.
    This works both in a compiled kernel and on NumPy arrays of many hands, so the caller gives a
    `zero` of the type that it wants.
    """
    numbers = [zero]
    for card_count, kind in enumerate(kinds, 1):
        term_by_position = [terms[position][kind] for position in range(card_count)]
        # This card is the highest so far, so its position in a subset is that subset's size.
        numbers += [
            number + term_by_position[subset.bit_count()] for subset, number in enumerate(numbers)
        ]
    return numbers


def too_large_error(game: Game) -> InputError:
    """Returns the error for a game whose hands have too many subsets to go through."""
    return InputError(
        f"the edge of {game.name} would take too long to count, with {census_size(game):,} hands;"
        " expected fewer cards in a hand, in the deck, or shown by a dealer"
    )
