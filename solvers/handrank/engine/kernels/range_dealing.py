"""The kernel that deals random combos to the seats that hold ranges.

`ranges/drawing.py` has put those seats into *groups*, and listed the legal ways to deal each group.
One such way is an *entry*. In each lane of a batch, this kernel draws an entry for every group,
and it keeps the lanes in which no two groups hold the same card.

An entry is drawn by its weight, from an alias table: choose an entry evenly, keep it with its
chance, and otherwise take its alias. One 64-bit random number serves for both choices. Say that a
group has four entries, and that entry 2 has the chance 0.5 and the alias 0. If the random bits
begin 10 11..., then the first two choose entry 2. The others, read as a fraction, are at least
0.75, which is not below the chance. So the group is dealt as in entry 0.

An entry's cards are fetched two at a time, as a *pair* of 16-bit indexes into the stock in one
32-bit number. A hold'em seat has one pair, and an Omaha seat has two. A last odd card is in both
halves of its pair.

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. `scratch` gives a temporary array. A *batch* has a column, or
*lane*, for each of its deals. The *stock* is the cards left to deal, a *slot* is an unknown card,
and a slot's *pick* is its card's index among those that the earlier slots have left.
"""

from typing import NamedTuple

import numpy as np
from numpy import int16, uint8, uint16, uint32, uint64

from handrank.engine.jit.control import lanes_where, loop, repeat_while, vectors, when
from handrank.engine.jit.memory import scratch
from handrank.engine.jit.operands import Operand, Variable, minimum, where
from handrank.engine.kernels import LANES, look_up
from handrank.engine.kernels.generators import GENERATORS, Generators, generate
from handrank.engine.ranges.drawing import AliasTable, RangeDeals
from handrank.lookup.multisets import Array

_ALIAS_BITS = 26
_CHANCE_BITS = 64 - _ALIAS_BITS
_CARD_BITS = 16
_LOW_CARD = (1 << _CARD_BITS) - 1

_ENOUGH_LANES = LANES * 3 // 4
"""Drawing stops once this many lanes are filled. Most of another round would go to waste."""

_WIDE_ITEMS_IN_A_VECTOR = 16
"""Items of 32 or 64 bits are taken in shorter vectors, which fit the registers."""

# The columns of `RangeArrays.pairs`.
_GROUP = 0
_OFFSET = 1
_CARD_COUNT = 2


class RangeArrays(NamedTuple):
    """The groups of ranges, as flat arrays. The entries of all groups are numbered in one run."""

    first_entries: Array
    """For each group, the number of its first entry."""
    shifts: Array
    """For each group, the right shift that turns 64 random bits into one of its entries."""
    aliases: Array
    """For each entry: its chance of being kept in the high 38 bits, and its alias in the low 26."""
    pairs: Array
    """A row for each pair, in the order of the slots. It has the pair's group; what to add to an
    entry to get an index into `pair_cards`; and how many cards the pair has, 2 or 1."""
    pair_cards: Array
    """The two cards of each pair in each entry of its group."""


def draw_ranges(
    ranges: RangeArrays, random: Generators, workspace: Array, picks: Array, weights: Array
) -> None:
    """Writes the picks of legal deals of the ranges to at least three quarters of the lanes.

    Those lanes get weight 1, and the others 0. `workspace` has the shape (2, pairs, lanes): one
    array for the legal deals so far, and one for the latest attempts.
    """
    pair_count = ranges.pairs.shape[0]
    kept = workspace[0]
    attempts = workspace[1]
    filled = Variable(0)
    legal_lanes = scratch(uint16, LANES)
    is_one_group = ranges.first_entries.shape[0] == 1
    with repeat_while(lambda: filled < _ENOUGH_LANES):
        # A single group has nothing to clash with, so it is drawn straight into `kept`.
        _draw_groups(ranges, random, workspace[where(is_one_group, 0, 1)])
        filled.set(where(is_one_group, LANES, filled))
        with when(filled < LANES):  # There are several groups, so keep only the legal attempts.
            legal_count = _list_legal_lanes(ranges.pairs, attempts, legal_lanes)
            count = minimum(legal_count, LANES - filled)
            for pair in loop(pair_count):
                for index in loop(count):
                    kept[pair, filled + index] = attempts[pair, legal_lanes[index]]
            filled += count
    _write_picks(ranges.pairs, kept, filled, picks, weights)


def _draw_groups(ranges: RangeArrays, random: Generators, drawn: Array) -> None:
    """Draws an entry of each group in every lane, and writes its cards to `drawn[pair, lane]`."""
    bits = scratch(uint64, LANES)
    aliases = scratch(uint64, LANES)
    entries = scratch(uint32, LANES)
    for group in loop(ranges.first_entries.shape[0]):
        first_entry = ranges.first_entries[group]
        shift = ranges.shifts[group]
        # Choose an entry evenly, by the highest of each lane's 64 random bits.
        generate(random, bits, turns=LANES // GENERATORS)
        for lanes in vectors(LANES, _WIDE_ITEMS_IN_A_VECTOR):
            entries[lanes] = first_entry + (bits[lanes] >> shift)

        # Keep the entry or take its alias, by the rest of the bits.
        look_up(ranges.aliases, entries, aliases)
        for lanes in vectors(LANES, _WIDE_ITEMS_IN_A_VECTOR):
            packed = aliases[lanes]
            unused_bits = bits[lanes] << (64 - shift)
            chance = (packed >> _ALIAS_BITS) << _ALIAS_BITS
            is_kept = unused_bits < chance
            entry = entries[lanes]
            alias = packed.astype(uint32) & ((1 << _ALIAS_BITS) - 1)
            entries[lanes] = where(is_kept, entry, alias)

        # Fetch the chosen entry's cards.
        for pair in loop(ranges.pairs.shape[0]):
            with when(ranges.pairs[pair, _GROUP] == group):
                cards_by_entry = ranges.pair_cards[ranges.pairs[pair, _OFFSET] :]
                look_up(cards_by_entry, entries, drawn[pair])


def _list_legal_lanes(pairs: Array, drawn: Array, legal_lanes: Array) -> Operand:
    """Lists the lanes of `drawn` in which no card is dealt twice, and returns how many they are."""
    has_clash = scratch(uint8, LANES)
    count = Variable(0)
    for lanes in vectors(LANES):
        has_clash[lanes] = 0
    for pair in loop(pairs.shape[0]):
        for other in loop(pair):
            # Every entry is legal in itself, so two pairs of one group need no check.
            is_same_group = pairs[pair, _GROUP] == pairs[other, _GROUP]
            for lanes in vectors(where(is_same_group, 0, LANES), _WIDE_ITEMS_IN_A_VECTOR):
                ours = drawn[pair, lanes]
                theirs = drawn[other, lanes]
                a, b = _cards_of(ours)
                c, d = _cards_of(theirs)
                has_clash[lanes] |= (a == c) | (a == d) | (b == c) | (b == d)
    for lanes in vectors(LANES):
        for lane in lanes_where(lanes, has_clash[lanes] == 0):
            legal_lanes[count] = lane
            count += 1
    return count


def _cards_of(packed_pair: Operand) -> tuple[Operand, Operand]:
    """Returns the two cards that are packed in a pair's 32 bits."""
    return packed_pair & _LOW_CARD, packed_pair >> _CARD_BITS


def _write_picks(pairs: Array, drawn: Array, filled: Operand, picks: Array, weights: Array) -> None:
    """Unpacks the first `filled` lanes of `drawn` into picks, and clears the other lanes.

    A card's pick is its index into the stock, less one for each earlier card that is below it.
    """
    for lanes in vectors(LANES):
        is_used = lanes.indexes(int16) < filled.astype(int16)
        weights[lanes] = is_used
        slot = Variable(0)
        for pair in loop(pairs.shape[0]):
            for position in loop(pairs[pair, _CARD_COUNT]):
                card = drawn[pair, lanes] >> (_CARD_BITS * position.astype(uint32))
                pick = Variable(card.astype(picks.dtype))  # The narrower type drops a higher card.
                for earlier in loop(slot):
                    pick.set(pick - (pick > picks[earlier, lanes]))
                picks[slot, lanes] = where(is_used, pick, 0)
                slot += 1


def range_arrays(ranges: RangeDeals) -> RangeArrays:
    """Returns the groups of ranges in the form that `draw_ranges` takes."""
    alias_tables = [group.alias_table for group in ranges.groups]
    sizes = [len(table.chances) for table in alias_tables]  # Each is a power of two.
    first_entries = np.cumsum([0, *sizes[:-1]])
    aliases = [
        _packed_aliases(table, first_entry)
        for table, first_entry in zip(alias_tables, first_entries, strict=True)
    ]
    pairs, pair_cards = _packed_pairs(ranges, first_entries)
    return RangeArrays(
        first_entries=first_entries.astype(uint64),
        # A group of `2 ** n` entries is chosen from by the highest `n` bits.
        shifts=np.array([64 - (size.bit_length() - 1) for size in sizes], uint64),
        aliases=np.hstack(aliases),
        pairs=pairs,
        pair_cards=pair_cards,
    )


def _packed_aliases(table: AliasTable, first_entry: int) -> Array:
    """Packs each of one group's chances and aliases into 64 bits, for `RangeArrays.aliases`."""
    certain = 2**_CHANCE_BITS  # This is one too many for the bits, so a chance stops just short.
    chances = np.minimum(table.chances * certain, certain - 1).astype(uint64)
    aliases = (table.aliases + first_entry).astype(uint64)
    packed: Array = (chances << _ALIAS_BITS) | aliases
    return packed


def _packed_pairs(ranges: RangeDeals, first_entries: Array) -> tuple[Array, Array]:
    """Cuts each seat's cards into pairs. Returns `pairs` and `pair_cards` for `RangeArrays`."""
    pairs_by_seat: list[list[tuple[int, int, int]]] = [[] for _ in ranges.seats]
    pair_cards = []
    packed_so_far = 0
    for group_index, group in enumerate(ranges.groups):
        rows = group.deals.cards.T.astype(uint32)  # The cards of one seat after another, by entry.
        for seat in group.seats:
            seat_size = ranges.seats[seat].cards.shape[1]
            seat_rows = rows[:seat_size]
            rows = rows[seat_size:]
            for start in range(0, seat_size, 2):
                cards = seat_rows[start : start + 2]
                offset = packed_so_far - first_entries[group_index]
                pairs_by_seat[seat].append((group_index, offset, len(cards)))
                pair_cards.append(cards[0] | (cards[-1] << _CARD_BITS))
                packed_so_far += group.deals.size
    # The groups have the seats in any order, but the slots go seat by seat.
    pairs = [pair for seat_pairs in pairs_by_seat for pair in seat_pairs]
    return np.array(pairs), np.hstack(pair_cards)
