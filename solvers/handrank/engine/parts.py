"""The sums that a breakdown keeps, beside its tally."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from handrank.cards.classes import class_of
from handrank.cards.deck import Deck
from handrank.engine.deal import Deal
from handrank.engine.tally import Tally
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.tables import FLOP_SIZE

MOST_HOLDINGS = 1_000_000
"""A seat that could be dealt in more ways than about this is not broken down."""


class Entries(NamedTuple):
    """What some deals add to one array of `Parts`."""

    columns: Array
    """A column may come several times."""
    sums: Sequence[Array]


@dataclass(frozen=True)
class Piece(Tally):
    """One chunk of a breakdown. Each list has an item for each seat, or none."""

    by_holding: list[Entries] = field(default_factory=list)
    by_next: list[Entries] = field(default_factory=list)
    by_flop: list[Entries] = field(default_factory=list)


class Parts:
    """Each list has an array for each seat, of three rows: the weight of some deals, the seat's
    share of them, and in a sample, the sum of its squared shares."""

    def __init__(self, deal: Deal) -> None:
        seats = range(len(deal.hands))
        self.by_holding = [np.zeros((3, holding_count(deal, seat))) for seat in seats]
        """A column for each of `holding_numbers`."""
        self.by_next = [np.zeros((3, deal.game.deck.card_codes)) for _ in seats]
        """A column for each card."""
        self.by_flop = [np.zeros((3, flop_count(deal))) for _ in seats]
        """A column for each multiset of three cards."""

    def add(self, piece: Piece) -> None:
        for name in "by_holding", "by_next", "by_flop":
            for array, entries in zip(getattr(self, name), getattr(piece, name), strict=False):
                for row, sums in zip(array, entries.sums, strict=False):
                    np.add.at(row, entries.columns, sums)


def pooled(deal: Deal, sums: Array, size: int) -> tuple[Array, Array]:
    """Evens out sums among sets of cards that differ only in suits which the deal treats alike.

    `sums` has a column for each multiset of this size. Returns those, and the size of each one's
    pool. A sweep needs this, since it leaves out most boards; and it makes a sample more precise.
    """
    if deal.symmetry.renamings == 1:
        return sums, np.ones(sums.shape[1])
    kinds = deal.symmetry.kinds(multisets.listed(deal.game.deck.card_codes, size))
    counts = np.bincount(kinds)
    return np.array([(np.bincount(kinds, row) / counts)[kinds] for row in sums]), counts[kinds]


def flop_count(deal: Deal) -> int:
    return multisets.count(deal.game.deck.card_codes, FLOP_SIZE)


def is_broken_down(deal: Deal, seat: int) -> bool:
    return multisets.count(deal.game.deck.card_codes, len(deal.slots_of(seat))) <= MOST_HOLDINGS


def holding_count(deal: Deal, seat: int) -> int:
    size = len(deal.slots_of(seat)) * is_broken_down(deal, seat)
    return multisets.count(deal.game.deck.card_codes, size)


def holding_numbers(deal: Deal, seat: int, unknown: Array) -> Array:
    """Numbers each column of a seat's unknown cards. All get 0 if it is not broken down."""
    size = len(unknown) * is_broken_down(deal, seat)
    return multisets.number_of(deal.game.deck.card_codes, unknown[:size])


def holdings_numbered(deal: Deal, seat: int, numbers: Array) -> Array:
    """Returns a column of the seat's cards for each number, its known cards included."""
    unknown = multisets.listed(deal.game.deck.card_codes, len(deal.slots_of(seat)))[::-1, numbers]
    return filled(deal.hands[seat][: -deal.board], unknown)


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
