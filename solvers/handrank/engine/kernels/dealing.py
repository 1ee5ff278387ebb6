"""Filling a block's slots with cards.

A slot is first given a *pick*: an index among the cards that are still left for it. Then
`picks_to_cards` turns the picks into cards.
"""

from typing import NamedTuple

from numpy import int16, uint8, uint16, uint32, uint64
from numpy.random import SeedSequence

from handrank.engine.kernels import LANES, helper, lanes
from handrank.lookup.multisets import Array

GENERATORS = LANES // 4  # Each 64-bit output makes four picks.
ALIAS_BITS = 26


class Stock(NamedTuple):
    """The cards left to deal: how many, and which codes are missing."""

    size: int
    endless: bool
    gaps: Array
    """For each run of missing codes, lowest first: the first code, and how many."""


class Generators(NamedTuple):
    """SFC64 random number generators that share one counter, and a buffer for their output."""

    state: Array
    counter: Array
    bits: Array

    @classmethod
    def seeded(cls, seed: int, chunk: int) -> "Generators":
        state = lanes(uint64).reshape(-1, GENERATORS)
        words = SeedSequence(seed, spawn_key=(chunk,)).generate_state(3 * GENERATORS, uint64)
        state[:3] = words.reshape(3, -1)
        return cls(state[:3], state[3, :1], lanes(uint64))


class RangeArrays(NamedTuple):
    """The groups of `ranges/drawing.py` as flat arrays. An *entry* is a way to deal a group."""

    starts: Array
    shifts: Array
    """For each group: where its entries start, and the right shift that picks one at random."""
    aliases: Array
    """For each entry: its alias in the low bits, and its chance of being kept in the high."""
    masks: Array
    seats: Array
    """For each seat, its group, and what to add to an entry to find the seat's `holdings`."""
    holdings: Array
    """A seat's two cards, as indexes into the stock, a byte each."""
    entries: Array
    legal: Array
    """These two are scratch space. At first, `legal` lists every lane."""


@helper
def draw_picks(
    stock: Stock, random: Generators, cards: Array, first: int, slots: int, weights: Array
) -> None:
    """Draws a pick for each slot. Lanes that would be biased (Lemire's test) get weight 0."""
    for slot in range(first, slots):
        left = uint16(stock.size - (0 if stock.endless else slot))
        generate(random, 0)
        _scale(random.bits.view(uint16), left, uint16(0x10000 % left), cards[slot], weights)


@helper
def _scale(draws: Array, left: uint16, unfair: uint16, picks: Array, weights: Array) -> None:
    for lane in range(LANES):
        picks[lane] = uint8(uint32(draws[lane] * left) >> uint32(16))
    for lane in range(LANES):
        weights[lane] &= int16(uint16(draws[lane] * left) >= unfair)


@helper
def draw_ranges(ranges: RangeArrays, random: Generators, cards: Array, weights: Array) -> None:
    """Fills at least three quarters of the lanes with legal deals. The others get weight 0."""
    filled = 0
    while filled < LANES * 3 // 4:
        legal = ranges.legal[: min(_attempt(ranges, random), LANES - filled)]
        for seat in range(len(ranges.seats)):
            entries, offset = ranges.entries[ranges.seats[seat, 0]], ranges.seats[seat, 1]
            low, high = cards[2 * seat, filled:], cards[2 * seat + 1, filled:]
            for i in range(len(legal)):
                holding = ranges.holdings[uint32(entries[legal[i]] + offset)]
                low[i], high[i] = uint8(holding), uint8(holding >> uint16(8))
        filled += len(legal)
    for lane in range(LANES):
        weights[lane] = lane < filled
    for earlier in range(2 * len(ranges.seats)):
        for later in range(earlier + 1, 2 * len(ranges.seats)):
            _close_gap(cards[earlier], cards[later])
        # Unfilled lanes still hold old cards, which as picks could be past the end of the stock.
        cards[earlier, filled:] = 0


@helper
def _close_gap(taken: Array, places: Array) -> None:
    """Turns indexes into the stock into picks, by undoing `_step_over`."""
    for lane in range(LANES):
        places[lane] = uint8(places[lane] - uint8(places[lane] > taken[lane]))


@helper
def _attempt(ranges: RangeArrays, random: Generators) -> int:
    """Draws an entry of each group in each lane. Lists the lanes with no clash, and counts them."""
    for group in range(len(ranges.starts)):
        start, shift, entries = ranges.starts[group], ranges.shifts[group], ranges.entries[group]
        for quarter in range(4):
            generate(random, quarter * GENERATORS)
        for lane in range(LANES):
            bits = random.bits[lane]
            entry = start + (bits >> shift)
            alias = ranges.aliases[entry]
            kept = bits << (uint64(64) - shift) < alias >> uint64(ALIAS_BITS) << uint64(ALIAS_BITS)
            entries[lane] = entry if kept else alias & uint64((1 << ALIAS_BITS) - 1)
    if len(ranges.starts) == 1:
        return LANES
    count = uint64(0)
    for lane in range(LANES):
        held = clash = uint64(0)
        for group in range(len(ranges.starts)):
            mask = ranges.masks[ranges.entries[group, lane]]
            held, clash = held | mask, clash | (held & mask)
        ranges.legal[count] = lane
        count += uint64(clash == 0)
    return int(count)


@helper
def next_picks(cursor: Array, cards: Array) -> None:
    """Fills the lanes with the picks of the next `LANES` deals, and moves the cursor on.

    For each slot, `cursor` has its next pick, its highest pick, and whether it is in one set with
    the slot before. Picks never decrease within a set, so each set is met in one order only.
    """
    picks, highest, in_set = cursor[0], cursor[1], cursor[2]
    last, lane = len(picks) - 1, 0
    while lane < LANES:
        run = min(highest[last] - picks[last] + 1, LANES - lane)
        for slot in range(len(picks)):
            row, pick, step = cards[slot, lane:], picks[slot], slot == last
            for i in range(run):
                row[i] = pick + step * i
        lane += run
        picks[last] += run - 1
        turning = last
        while turning >= 0 and picks[turning] == highest[turning]:
            turning -= 1
        if turning >= 0:
            picks[turning] += 1
            for slot in range(turning + 1, len(picks)):
                picks[slot] = picks[slot - 1] if in_set[slot] else 0


@helper
def picks_to_cards(stock: Stock, cards: Array, slots: int) -> None:
    """Turns picks into cards, by skipping the cards of earlier slots and the stock's gaps."""
    for earlier in range(-1 if stock.endless else slots - 2, -1, -1):
        for later in range(earlier + 1, slots):
            _step_over(cards[earlier], cards[later])
    for slot in range(slots):
        row = cards[slot]
        for gap in range(len(stock.gaps)):
            first, missing = stock.gaps[gap, 0], stock.gaps[gap, 1]
            for lane in range(LANES):
                row[lane] = uint8(row[lane] + (missing if row[lane] >= first else uint8(0)))


@helper
def _step_over(taken: Array, picks: Array) -> None:
    for lane in range(LANES):
        picks[lane] = uint8(picks[lane] + uint8(picks[lane] >= taken[lane]))


@helper
def generate(random: Generators, start: int) -> None:
    """One step of each generator, written to `random.bits` from `start`."""
    first, second, third = random.state[0], random.state[1], random.state[2]
    bits, counter = random.bits[start:], random.counter[0]
    random.counter[0] += uint64(1)
    for i in range(GENERATORS):
        a, b, c = first[i], second[i], third[i]
        bits[i] = output = a + b + counter
        first[i] = b ^ (b >> uint64(11))
        second[i] = c + (c << uint64(3))
        third[i] = ((c << uint64(24)) | (c >> uint64(40))) + output
