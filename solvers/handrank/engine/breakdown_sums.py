"""A *breakdown*: each seat's winnings, summed by its combo, by the next card, or by the flop.

Each seat has an array for each of the three, with a column for each combo, card or flop. Its rows:

    0   the total weight of the deals that have that combo, card or flop
    1   the seat's total share of the pot in those deals
    2   the sum of its squared shares, which gives a sample its margin

So row 1 divided by row 0 is an equity. If `AsKs` is dealt 990 times and wins 536 pots, its column
holds 990 and 536, and its equity is 54%. A set of cards is given its column by
`multisets.number_of`, so the order in which they were dealt doesn't matter.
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
        _add_to(self.by_combo, chunk.by_combo)
        _add_to(self.by_next, chunk.by_next)
        _add_to(self.by_flop, chunk.by_flop)


def _add_to(arrays: list[Array], additions_by_seat: list[Additions]) -> None:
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
    """Returns the column of each deal, given the seat's unknown cards by slot and deal."""
    if not has_sums_by_combo(space, seat):
        unknown_cards = unknown_cards[:0]  # With no cards, every deal gets column 0.
    return multisets.number_of(space.game.deck.card_codes, unknown_cards)


def combos_numbered(space: DealSpace, seat: int, numbers: Array) -> Array:
    """Returns the seat's cards for some columns of its sums, by place and column.

    This undoes `combo_numbers`, and puts the seat's known cards back.
    """
    every_combo = multisets.list_all(space.game.deck.card_codes, len(space.slots_of(seat)))
    highest_first = every_combo[::-1, numbers]
    return with_slots_filled(space.hands[seat][: -space.board_size], highest_first)


def with_slots_filled(cards: Sequence[int], unknown_cards: Array) -> Array:
    """Returns some cards by place and deal, with the rows of `unknown_cards` in place of the slots.

    A slot is below 0. A known card is the same in every deal.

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
    mean of both. A sweep needs this, since it leaves out most boards; and it makes a sample more
    precise. `sums` has a column for each combo of `size` cards.

    Returns the new sums, and for each column how many were pooled.
    """
    if space.symmetry.renamings == 1:
        return sums, np.ones(sums.shape[1])
    pool_of = space.symmetry.class_numbers(multisets.list_all(space.game.deck.card_codes, size))
    pool_sizes = np.bincount(pool_of)
    means = [np.bincount(pool_of, row) / pool_sizes for row in sums]
    return np.array([mean[pool_of] for mean in means]), pool_sizes[pool_of]


def starting_hand_classes(deck: Deck, combos: Array) -> tuple[list[str], Array]:
    """Returns the classes of some combos, such as `AKs`; and each combo's index among those.

    `combos` has the cards by place and combo, highest first. The classes come highest first too.
    """
    # A joker is in a suit of its own.
    suits = deck.suit_of(combos) + deck.suit_codes * (combos == deck.joker_code)
    repeated_suits = sum((suits == suit).sum(axis=0) > 1 for suit in range(deck.suit_codes))
    # Combos with one key are in one class, so only the first of each need be named.
    keys = -sort_keys_of([*deck.rank_of(combos), np.minimum(repeated_suits, 2)])
    _, first_with_key, key_of_combo = np.unique(keys, return_index=True, return_inverse=True)
    name_of_key = [class_of(deck, cards) for cards in combos[:, first_with_key].T.tolist()]

    index_of_name = {name: index for index, name in enumerate(dict.fromkeys(name_of_key))}
    index_of_key = [index_of_name[name] for name in name_of_key]
    return list(index_of_name), np.take(index_of_key, key_of_combo)
