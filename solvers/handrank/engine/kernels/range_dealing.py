"""Filling the ranges' slots with picks, as `ranges/drawing.py` describes."""

from typing import NamedTuple

from numpy import int16, uint8, uint16, uint32, uint64

from handrank.engine.jit.control import loop, marked, repeating, vectors, when
from handrank.engine.jit.memory import scratch
from handrank.engine.jit.operands import Value, Variable, minimum, where
from handrank.engine.kernels import LANES, look_up
from handrank.engine.kernels.dealing import GENERATORS, Generators, generate
from handrank.lookup.multisets import Array

ALIAS_BITS = 26
_WIDTH = 16


class RangeArrays(NamedTuple):
    """The groups of ranges, as flat arrays. An *entry* is a way to deal a group."""

    starts: Array
    shifts: Array
    """For each group: where its entries start, and the right shift that picks one at random."""
    aliases: Array
    """For each entry: its alias in the low bits, and its chance of being kept in the high."""
    pairs: Array
    """The seats' cards are drawn two at a time. For each pair: its group, what to add to an entry
    to find its `holdings`, and how many cards it has, which is 1 for a seat's odd card."""
    holdings: Array
    """A pair's cards, as indexes into the stock, in 16 bits each. An odd card comes twice."""


def draw_ranges(
    ranges: RangeArrays, random: Generators, drawn: Array, picks: Array, weights: Array
) -> None:
    """Fills at least three quarters of the lanes with legal deals. The others get weight 0.

    `drawn` is for working in: two blocks of holdings, with a row for each pair.
    """
    pairs, kept, tried, filled = ranges.pairs.shape[0], drawn[0], drawn[1], Variable(0)
    legal, is_one_group = scratch(uint16, LANES), ranges.starts.shape[0] == 1
    with repeating(lambda: filled < LANES * 3 // 4):
        _draw_groups(ranges, random, drawn[where(is_one_group, 0, 1)])
        filled.set(where(is_one_group, LANES, filled))
        with when(filled < LANES):
            count = minimum(_list_legal(ranges.pairs, tried, legal), LANES - filled)
            for pair in loop(pairs):
                for index in loop(count):
                    kept[pair, filled + index] = tried[pair, legal[index]]
            filled += count
    for lanes in vectors(LANES):
        weights[lanes] = in_use = lanes.numbers(int16) < filled.astype(int16)
        slot = Variable(0)
        for pair in loop(pairs):
            for half in loop(ranges.pairs[pair, 2]):
                # An index into the stock becomes a pick, once the earlier picks are taken out.
                pick = Variable((kept[pair, lanes] >> 16 * half.astype(uint32)).astype(picks.dtype))
                for earlier in loop(slot):
                    pick.set(pick - (pick > picks[earlier, lanes]))
                picks[slot, lanes] = where(in_use, pick, 0)
                slot += 1


def _draw_groups(ranges: RangeArrays, random: Generators, drawn: Array) -> None:
    """Draws each group on its own, in every lane."""
    bits, aliases = scratch(uint64, LANES), scratch(uint64, LANES)
    entries = scratch(uint32, LANES)
    for group in loop(ranges.starts.shape[0]):
        start, shift = ranges.starts[group], ranges.shifts[group]
        for quarter in loop(LANES, step=GENERATORS):
            generate(random, bits[quarter:])
        for lanes in vectors(LANES, _WIDTH):
            entries[lanes] = start + (bits[lanes] >> shift)
        look_up(ranges.aliases, entries, aliases)
        for lanes in vectors(LANES, _WIDTH):
            alias = aliases[lanes]
            stays = bits[lanes] << (64 - shift) < alias >> ALIAS_BITS << ALIAS_BITS
            entries[lanes] = where(
                stays, entries[lanes], alias.astype(uint32) & (2**ALIAS_BITS - 1)
            )
        for pair in loop(ranges.pairs.shape[0]):
            with when(ranges.pairs[pair, 0] == group):
                look_up(ranges.holdings[ranges.pairs[pair, 1] :], entries, drawn[pair])


def _list_legal(pairs: Array, drawn: Array, legal: Array) -> Value:
    """Lists the lanes in which no card is dealt twice, and returns how many they are."""
    clashes, count = scratch(uint8, LANES), Variable(0)
    for lanes in vectors(LANES):
        clashes[lanes] = 0
    for pair in loop(pairs.shape[0]):
        for other in loop(pair):
            for lanes in vectors(where(pairs[pair, 0] == pairs[other, 0], 0, LANES), _WIDTH):
                ours, theirs = drawn[pair, lanes], drawn[other, lanes]
                a, b, c, d = ours & 0xFFFF, ours >> 16, theirs & 0xFFFF, theirs >> 16
                clashes[lanes] |= (a == c) | (a == d) | (b == c) | (b == d)
    for lanes in vectors(LANES):
        for lane in marked(lanes, clashes[lanes] == 0):
            legal[count] = lane
            count += 1
    return count
