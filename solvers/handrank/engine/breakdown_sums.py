"""The sums that a breakdown keeps, beside its tally."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from handrank.cards.classes import class_of
from handrank.cards.deck import Deck
from handrank.deals import FLOP_SIZE
from handrank.engine.deal_space import DealSpace
from handrank.engine.tally import Tally
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of

MOST_HOLDINGS = 1_000_000
"""A seat that could be dealt in more ways than about this is not broken down."""


class Entries(NamedTuple):
    """What some deals add to one array of `BreakdownSums`."""

    columns: Array
    """A column may come several times."""
    sums: Sequence[Array]


@dataclass(frozen=True)
class Piece(Tally):
    """One chunk of a breakdown. Each list has an item for each seat, or none."""

    by_holding: list[Entries] = field(default_factory=list)
    by_next: list[Entries] = field(default_factory=list)
    by_flop: list[Entries] = field(default_factory=list)


class BreakdownSums:
    """Each list has an array for each seat, of three rows: the weight of some deals, the seat's
    share of them, and in a sample, the sum of its squared shares."""

    def __init__(self, space: DealSpace) -> None:
        seats = range(len(space.hands))
        self.by_holding = [np.zeros((3, combo_count(space, seat))) for seat in seats]
        """A column for each of `combo_numbers`."""
        self.by_next = [np.zeros((3, space.game.deck.card_codes)) for _ in seats]
        """A column for each card."""
        self.by_flop = [np.zeros((3, flop_count(space))) for _ in seats]
        """A column for each multiset of three cards."""

    def add(self, piece: Piece) -> None:
        for name in "by_holding", "by_next", "by_flop":
            for array, entries in zip(getattr(self, name), getattr(piece, name), strict=False):
                for row, sums in zip(array, entries.sums, strict=False):
                    np.add.at(row, entries.columns, sums)


def pooled(space: DealSpace, sums: Array, size: int) -> tuple[Array, Array]:
    """Evens out sums among sets of cards that differ only in suits which the deal treats alike.

    `sums` has a column for each multiset of this size. Returns those, and the size of each one's
    pool. A sweep needs this, since it leaves out most boards; and it makes a sample more precise.
    """
    if space.symmetry.renamings == 1:
        return sums, np.ones(sums.shape[1])
    kinds = space.symmetry.kinds(multisets.listed(space.game.deck.card_codes, size))
    counts = np.bincount(kinds)
    return np.array([(np.bincount(kinds, row) / counts)[kinds] for row in sums]), counts[kinds]


def flop_count(space: DealSpace) -> int:
    return multisets.count(space.game.deck.card_codes, FLOP_SIZE)


def is_broken_down(space: DealSpace, seat: int) -> bool:
    return multisets.count(space.game.deck.card_codes, len(space.slots_of(seat))) <= MOST_HOLDINGS


def combo_count(space: DealSpace, seat: int) -> int:
    size = len(space.slots_of(seat)) * is_broken_down(space, seat)
    return multisets.count(space.game.deck.card_codes, size)


def combo_numbers(space: DealSpace, seat: int, unknown: Array) -> Array:
    """Numbers each column of a seat's unknown cards. All get 0 if it is not broken down."""
    size = len(unknown) * is_broken_down(space, seat)
    return multisets.number_of(space.game.deck.card_codes, unknown[:size])


def combos_numbered(space: DealSpace, seat: int, numbers: Array) -> Array:
    """Returns a column of the seat's cards for each number, its known cards included."""
    unknown = multisets.listed(space.game.deck.card_codes, len(space.slots_of(seat)))[::-1, numbers]
    return filled(space.hands[seat][: -space.board], unknown)


def classes_in(deck: Deck, hands: Array) -> tuple[list[str], Array]:
    """Returns the classes of columns of cards, highest first, and each column's index in those."""
    suits = deck.suit_of(hands) + deck.suit_codes * (hands == deck.joker_code)
    long_suits = sum((suits == suit).sum(axis=0) > 1 for suit in range(deck.suit_codes))
    keys = -keys_of([*deck.rank_of(hands), np.minimum(long_suits, 2)])
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    names = [class_of(deck, cards) for cards in hands[:, firsts].T.tolist()]
    index_of = {name: index for index, name in enumerate(dict.fromkeys(names))}
    return list(index_of), np.take(list(map(index_of.__getitem__, names)), which)


def filled(cards: Sequence[int], unknown: Array) -> Array:
    """Returns a row for each card. The unknown ones take the rows of `unknown`, in turn."""
    rows = np.empty((len(cards), unknown.shape[1]), np.uint8)
    coming = iter(unknown)
    for row, card in zip(rows, cards, strict=True):
        row[:] = card if card >= 0 else next(coming)
    return rows
