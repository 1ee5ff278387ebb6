"""Filling a block's slots with cards.

A slot is first given a *pick*: an index among the cards that are still left for it. Then
`picks_to_cards` turns the picks into cards.
"""

from typing import NamedTuple

from numpy import int16, uint8, uint16, uint32, uint64
from numpy.random import SeedSequence

from handrank.engine.kernels import LANES, helper, kernel, lanes
from handrank.lookup.multisets import Array

GENERATORS = LANES // 4  # Each 64-bit output makes four picks.
ALIAS_BITS = 26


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
    seats: Array
    """For each seat, its group, and what to add to an entry to find the seat's `holdings`."""
    holdings: Array
    """A seat's two cards, as indexes into the stock, in 16 bits each."""
    entries: Array
    drawn: Array
    legal: Array
    """These three are scratch space."""


@kernel
def draw_picks(
    stock: int,
    endless: int,
    random: Generators,
    first: int,
    picks: Array,
    weights: Array,
    left: Array,
) -> None:
    """Draws a pick for each slot from `first` on, and takes the block's deals from `left[0]`.

    Lanes that would be biased (by Lemire's test) get weight 0. `stock` is how many cards there are.
    """
    for lane in range(0 if first else LANES):
        weights[lane] = 1
    for slot in range(first, len(picks)):
        cards = uint16(stock - (0 if endless else slot))
        generate(random, 0)
        scale(random.bits.view(uint16), cards, uint16(0x10000 % cards), picks[slot], weights)
    left[0] -= _keep_at_most(left[0], weights)


@helper
def scale(draws: Array, cards: uint16, unfair: uint16, picks: Array, weights: Array) -> None:
    for lane in range(LANES):
        picks[lane] = uint16(uint32(draws[lane] * cards) >> uint32(16))
    for lane in range(LANES):
        weights[lane] &= int16(uint16(draws[lane] * cards) >= unfair)


@helper
def _keep_at_most(deals: int, weights: Array) -> int:
    """Zeroes the last lanes' weights until at most `deals` are left. Returns how many are."""
    kept = int16(0)
    for lane in range(LANES):
        kept = int16(kept + weights[lane])
    lane = LANES
    while kept > deals:
        lane -= 1
        kept, weights[lane] = int16(kept - weights[lane]), 0
    return int(kept)


@kernel
def draw_ranges(ranges: RangeArrays, random: Generators, picks: Array, weights: Array) -> None:
    """Fills at least three quarters of the lanes with legal deals. The others get weight 0."""
    filled = 0
    while filled < LANES * 3 // 4:
        legal = ranges.legal[: min(_attempt(ranges, random), LANES - filled)]
        for seat in range(len(ranges.seats)):
            drawn, low, high = (
                ranges.drawn[seat],
                picks[2 * seat, filled:],
                picks[2 * seat + 1, filled:],
            )
            for i in range(len(legal) if len(ranges.starts) > 1 else 0):
                drawn[i] = drawn[legal[i]]
            for i in range(len(legal)):
                low[i], high[i] = uint16(drawn[i]), drawn[i] >> uint32(16)
        filled += len(legal)
    for lane in range(LANES):
        weights[lane] = lane < filled
    for earlier in range(2 * len(ranges.seats)):
        for later in range(earlier + 1, 2 * len(ranges.seats)):
            _close_gap(picks[earlier], picks[later])
        # Unfilled lanes still hold old cards, which as picks could be past the end of the stock.
        picks[earlier, filled:] = 0


@helper
def _close_gap(taken: Array, places: Array) -> None:
    """Turns indexes into the stock into picks, by undoing `_step_over`."""
    for lane in range(LANES):
        places[lane] -= uint8(places[lane] > taken[lane])


@helper
def _attempt(ranges: RangeArrays, random: Generators) -> int:
    """Draws every seat in each lane. Lists the lanes with no card twice, and counts them."""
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
    seats, clashes = ranges.seats, ranges.entries[-1]
    for lane in range(LANES):
        clashes[lane] = 0
    for seat in range(len(seats)):
        entries, offset, drawn = ranges.entries[seats[seat, 0]], seats[seat, 1], ranges.drawn[seat]
        for lane in range(LANES):
            drawn[lane] = ranges.holdings[uint32(entries[lane] + offset)]
        for other in range(seat):
            if seats[other, 0] != seats[seat, 0]:
                _mark_clashes(drawn, ranges.drawn[other], clashes)
    if len(ranges.starts) == 1:
        return LANES
    count = uint64(0)
    for lane in range(LANES):
        ranges.legal[count] = lane
        count += uint64(clashes[lane] == 0)
    return int(count)


@helper
def _mark_clashes(ours: Array, theirs: Array, clashes: Array) -> None:
    half, low = uint32(16), uint32(0xFFFF)
    for lane in range(LANES):
        a, b = uint32(ours[lane] & low), uint32(ours[lane] >> half)
        c, d = uint32(theirs[lane] & low), uint32(theirs[lane] >> half)
        clashes[lane] |= uint32((a == c) | (a == d) | (b == c) | (b == d))


@kernel
def next_picks(
    cursor: Array, held: Array, at: Array, picks: Array, weights: Array, left: Array
) -> None:
    """Fills the lanes with the picks of the next deals, and takes those from `left[0]`.

    Each row of `held` is one deal of the ranges, and `at[0]` is the row reached. For each other
    slot, `cursor` has its next pick, its highest pick, and whether it is in one set with the slot
    before. Picks never decrease within a set, so each set is met in one order only.
    """
    coming, highest, in_set = cursor[0], cursor[1], cursor[2]
    ranged, last, lane, lanes = held.shape[1], len(coming) - 1, 0, min(LANES, left[0])
    while lane < lanes:
        run = min(highest[last] - coming[last] + 1, lanes - lane) if len(coming) else 1
        for slot in range(len(picks)):
            pick = held[at[0], slot] if slot < ranged else coming[slot - ranged]
            row, rise = picks[slot, lane:], slot == ranged + last
            for i in range(run):
                row[i] = pick + rise * i
        lane += run
        turning = last
        if last >= 0:
            coming[last] += run - 1
        while turning >= 0 and coming[turning] == highest[turning]:
            turning -= 1
        if turning >= 0:
            coming[turning] += 1
        else:
            at[0] += 1
        for slot in range(turning + 1, len(coming)):
            coming[slot] = coming[slot - 1] if in_set[slot] else 0
    for lane in range(LANES):
        weights[lane] = lane < lanes
    for slot in range(len(picks)):
        picks[slot, lanes:] = 0
    left[0] -= lanes


@kernel
def picks_to_cards(endless: int, gaps: Array, picks: Array) -> None:
    """Turns picks into cards, by skipping the cards of earlier slots and the stock's gaps.

    `gaps` has a row for each run of codes that the stock lacks: the first code, and how many.
    """
    for earlier in range(-1 if endless else len(picks) - 2, -1, -1):
        for later in range(earlier + 1, len(picks)):
            _step_over(picks[earlier], picks[later])
    for slot in range(len(picks)):
        row = picks[slot]
        for gap in range(len(gaps)):
            first, missing = gaps[gap, 0], gaps[gap, 1]
            for lane in range(LANES):
                row[lane] += missing if row[lane] >= first else uint8(0)


@helper
def _step_over(taken: Array, picks: Array) -> None:
    for lane in range(LANES):
        picks[lane] += uint8(picks[lane] >= taken[lane])


@kernel
def look_up_cards(stock: Array, places: Array, cards: Array) -> None:
    """Turns indexes into the stock into cards. It is for copies, which gaps can't describe."""
    for slot in range(len(places)):
        row, found = places[slot], cards[slot]
        for lane in range(LANES):
            found[lane] = stock[row[lane]]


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
