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
        self.starts = subset_starts(self.kind_count, game.dealt_size)
        if self.starts[-1] > MOST_SUBSETS:
            raise too_large_error(game)
        self.terms = subset_terms(self.kind_count, game.dealt_size)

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


def subset_starts(kind_count: int, largest: int) -> list[int]:
    """Returns the first number for subsets of each size; and last, how many subsets there are."""
    counts = [multisets.count(kind_count, size) for size in range(largest + 1)]
    return list(accumulate(counts, initial=0))


def subset_terms(kind_count: int, largest: int) -> Array:
    """Returns what a card adds to a subset's number, by its position there and by its kind."""
    # Each card also moves the number past all the subsets that are one card smaller.
    counts = [multisets.count(kind_count, size) for size in range(largest)]
    terms: Array = multisets.terms(kind_count, largest) + np.array(counts, np.uint32)[:, None]
    return terms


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
        " expected fewer cards in a hand, or in the deck"
    )
