"""A *breakdown*: each seat's winnings, summed by its combo, by the next card, or by the flop.

Each seat has an array for each of the three, with a column for each combo, card or flop. Its rows:

    0   the total weight of the deals that have that combo, card or flop
    1   the seat's total share of the pot in those deals
    2   the sum of its squared shares, which gives a sample its margin

So row 1 divided by row 0 is an equity. If `AsKs` is dealt 990 times and wins 536 pots, its column
holds 990 and 536, and its equity is 54%. A set of cards is given its column by
`multisets.number_of`, so the order in which they were dealt doesn't matter.

A *seat* is a player's hole cards, and a *combo* is one way to deal them. A *slot* is an unknown
card of the `DealSpace`, which is all the ways to deal the situation that is being studied.
"""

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
from handrank.lookup.numbering import sort_keys_of

MOST_COMBOS = 1_000_000
"""A seat that could be dealt more combos than this has one column for them all."""
_ROWS = 3


class Additions(NamedTuple):
    """What some deals add to one array of `BreakdownSums`."""

    columns: Array
    """The columns to add to. A column may come several times."""
    sums: Sequence[Array]
    """For each row, what to add at each of `columns`. An exact count may leave out the last row."""


@dataclass(eq=False)
class BreakdownTally(Tally):
    """The tally of one chunk of a breakdown. Each list has an item for each seat, or is empty."""

    by_combo: list[Additions] = field(default_factory=list)
    by_next: list[Additions] = field(default_factory=list)
    by_flop: list[Additions] = field(default_factory=list)


class BreakdownSums:
    """The sums of a whole job. Each list has an array for each seat."""

    def __init__(self, space: DealSpace) -> None:
        seats = range(len(space.hands))
        self.by_combo = [np.zeros((_ROWS, combo_count(space, seat))) for seat in seats]
        self.by_next = [np.zeros((_ROWS, space.game.deck.card_codes)) for _ in seats]
        self.by_flop = [np.zeros((_ROWS, flop_count(space))) for _ in seats]

    def add(self, chunk: BreakdownTally) -> None:
        """Adds in the sums of one chunk of the job's deals."""
        _add_to(self.by_combo, chunk.by_combo)
        _add_to(self.by_next, chunk.by_next)
        _add_to(self.by_flop, chunk.by_flop)


def _add_to(arrays: list[Array], additions_by_seat: list[Additions]) -> None:
    """Adds to each seat's array. There may be no additions, or none for an array's last row."""
    for array, additions in zip(arrays, additions_by_seat, strict=False):
        for row, sums in zip(array, additions.sums, strict=False):
            np.add.at(row, additions.columns, sums)


def flop_count(space: DealSpace) -> int:
    """Returns how many columns the sums by flop have."""
    return multisets.count(space.game.deck.card_codes, FLOP_SIZE)


def has_sums_by_combo(space: DealSpace, seat: int) -> bool:
    """Whether the seat has few enough combos for each to get a column."""
    return multisets.count(space.game.deck.card_codes, len(space.slots_of(seat))) <= MOST_COMBOS


def combo_count(space: DealSpace, seat: int) -> int:
    """Returns how many columns a seat's sums by combo have."""
    if not has_sums_by_combo(space, seat):
        return 1
    return multisets.count(space.game.deck.card_codes, len(space.slots_of(seat)))


def combo_numbers(space: DealSpace, seat: int, unknown_cards: Array) -> Array:
    """Returns each deal's column in a seat's sums by combo.

    `unknown_cards` has a row for each of the seat's unknown cards, and a column for each deal.
    """
    if not has_sums_by_combo(space, seat):
        unknown_cards = unknown_cards[:0]  # With no cards, every deal gets column 0.
    return multisets.number_of(space.game.deck.card_codes, unknown_cards)


def combos_numbered(space: DealSpace, seat: int, numbers: Array) -> Array:
    """Returns the combos that these columns of a seat's sums stand for, as a column of cards each.

    This undoes `combo_numbers`, and puts the seat's known cards back.
    """
    every_combo = multisets.list_all(space.game.deck.card_codes, len(space.slots_of(seat)))
    highest_first = every_combo[::-1, numbers]
    without_board = space.hands[seat][: -space.board_size]
    return with_slots_filled(without_board, highest_first)


def with_slots_filled(cards: Sequence[int], unknown_cards: Array) -> Array:
    """Returns a row for each of `cards`, and a column for each deal.

    A known card is the same in every deal. Each unknown card, which is a number below 0, takes the
    next row of `unknown_cards`.

    >>> with_slots_filled([51, ~0], np.array([[7, 8, 9]])).tolist()
    [[51, 51, 51], [7, 8, 9]]
    """
    rows = np.empty((len(cards), unknown_cards.shape[1]), np.uint8)
    unknown_rows = iter(unknown_cards)
    for row, card in zip(rows, cards, strict=True):
        row[:] = card if card >= 0 else next(unknown_rows)
    return rows


def pooled_over_suits(space: DealSpace, sums: Array, size: int) -> tuple[Array, Array]:
    """Averages the sums of combos that differ only in suits which the spot treats alike.

    Against `AsAh` before the flop, `KdQd` and `KcQc` must have the same equity, so each gets the
    mean of both. That makes a sample more precise. An exact count by `methods/sweep` needs it too,
    since that deals only one of the boards that differ in such suits. `sums` has a column for each
    combo of `size` cards.

    Returns the new sums, and for each column how many were pooled.
    """
    if space.symmetry.renamings == 1:  # No two suits are alike.
        return sums, np.ones(sums.shape[1])
    pool_of = space.symmetry.class_numbers(multisets.list_all(space.game.deck.card_codes, size))
    pool_sizes = np.bincount(pool_of)
    means = [np.bincount(pool_of, row) / pool_sizes for row in sums]
    return np.array([mean[pool_of] for mean in means]), pool_sizes[pool_of]


def starting_hand_classes(deck: Deck, combos: Array) -> tuple[list[str], Array]:
    """Returns the names of some combos' classes, such as `AKs`, and each combo's index among them.

    `combos` has a column of cards for each combo, with the highest card first. The classes come
    highest first too.
    """
    # A joker is in a suit of its own.
    suits = deck.suit_of(combos) + deck.suit_codes * (combos == deck.joker_code)
    repeated_suits = sum((suits == suit).sum(axis=0) > 1 for suit in range(deck.suit_codes))
    # A class is decided by the ranks, and by whether no suit, one, or more are repeated. So combos
    # with one key are in one class, and only the first of them need be named.
    keys = -sort_keys_of([*deck.rank_of(combos), np.minimum(repeated_suits, 2)])
    _, first_with_key, key_of_combo = np.unique(keys, return_index=True, return_inverse=True)
    name_of_key = [class_of(deck, cards) for cards in combos[:, first_with_key].T.tolist()]

    index_of_name = {name: index for index, name in enumerate(dict.fromkeys(name_of_key))}
    index_of_key = [index_of_name[name] for name in name_of_key]
    return list(index_of_name), np.take(index_of_key, key_of_combo)
