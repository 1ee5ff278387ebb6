"""The compiled loops. They know no game, only `Tables` and a `Plan`.

Deals are made and judged in blocks of `LANES`, one array a slot, in short loops that LLVM
vectorises. Numba widens integers unless they are cast at every step, hence the casts.

Kernels that call each other must share this file: Numba's cache notices no change to another.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numpy import uint8, uint16, uint32, uint64

from handrank.engine.tables import COLUMN_BITS, FLUSH_FLAGS, ROW_BITS, SUIT_SHIFT, Array, Tables

LANES = 512
GENERATORS = LANES // 4  # Each 64-bit output serves four lanes.

P = ParamSpec("P")
R = TypeVar("R")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function on first use, to run without the GIL; cached, if there is anywhere to."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Callable[P, R], compiled)


def part(function: Callable[P, R]) -> Callable[P, R]:
    """A function that only kernels call."""
    compiler: Any = numba.njit  # Its annotations leave out the options that skip the wrappers.
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Callable[P, R], compiler(**options)(function))


class Plan(NamedTuple):
    """A `Deal` as arrays. A *term* is a slot with the keys of its position in a hand."""

    slots: int
    endless: bool
    stock_bits: Array
    """For each card of the stock, its bit: sixteen to a suit."""
    known_keys: Array
    known_bits: Array
    spare: Array
    """For each hand: its known cards' key and bits, and how many cards it has to spare."""
    term_slots: Array
    term_keys: Array
    term_starts: Array
    """Terms that all hands share come first; hand `h`'s own start at `term_starts[h]`."""


class Block(NamedTuple):
    """Room to work in. The last index is the lane."""

    picks: Array
    shared_keys: Array
    own_keys: Array
    flush_lanes: Array
    strengths: Array
    best: Array
    winners: Array


@kernel
def sample(tables: Tables, plan: Plan, block: Block, state: Array, deals: int, pots: Array) -> None:
    """Adds random deals to `pots`. `state` seeds the generators, and is used up."""
    bits = np.empty(GENERATORS, uint64)
    draws = bits.view(uint16)
    step = 1
    for done in range(0, deals, LANES):
        for slot in range(plan.slots):
            left = len(plan.stock_bits) - (0 if plan.endless else slot)
            fair = False
            while not fair:
                _generate(state, uint64(step), bits)
                step += 1
                fair = _scale(draws, left, block.picks[slot])
        _judge(tables, plan, block, min(LANES, deals - done), pots)


@kernel
def count(
    tables: Tables, plan: Plan, block: Block, odometer: Array, deals: int, pots: Array
) -> None:
    """Adds consecutive deals to `pots`.

    For each slot, `odometer` has its first pick, its highest, and whether it is in a set with the
    slot before. Within a set picks never fall, so each set is met in one order only.
    """
    picks, highest, in_set = odometer[0], odometer[1], odometer[2]
    for done in range(0, deals, LANES):
        for lane in range(LANES):
            for slot in range(plan.slots):
                block.picks[slot, lane] = picks[slot]
            turning = plan.slots - 1
            while turning >= 0 and picks[turning] == highest[turning]:
                turning -= 1
            if turning >= 0:
                picks[turning] += 1
                for slot in range(turning + 1, plan.slots):
                    picks[slot] = picks[slot - 1] if in_set[slot] else 0
        _judge(tables, plan, block, min(LANES, deals - done), pots)


@kernel
def evaluate(tables: Tables, cards: Array, bits: Array, distinct: bool, out: Array) -> int:
    """Judges each row of cards, up to the first that is no hand. Returns how many were judged.

    `bits` has each card's bit, or 0 if it isn't in the deck.
    """
    spare = cards.shape[1] - (len(tables.keys) - len(tables.rows) + 1)
    rows = tables.rows[spare]
    for hand in range(len(cards)):
        key, held, clash = tables.start, uint64(0), False
        for position in range(cards.shape[1]):
            card = uint64(cards[hand, position])
            if card >= len(bits):
                return hand
            bit = bits[card]
            clash |= (bit == 0) | (distinct & (held & bit != 0))
            held |= bit
            key += tables.keys[position, card]
        if clash:
            return hand
        strength = _unsuited(rows, tables.columns, tables.strengths, key)
        if key & uint64(FLUSH_FLAGS):
            strength = max(_flush(tables.flushes, key, held), strength if spare else 0)
        out[hand] = strength
    return len(cards)


@part
def _generate(state: Array, step: uint64, bits: Array) -> None:
    """One step of each SFC64 generator. They share their counter."""
    first, second, third = state[0], state[1], state[2]
    for i in range(GENERATORS):
        a, b, c = first[i], second[i], third[i]
        bits[i] = output = a + b + step
        first[i] = b ^ (b >> uint64(11))
        second[i] = c + (c << uint64(3))
        third[i] = ((c << uint64(24)) | (c >> uint64(40))) + output


@part
def _scale(draws: Array, left: int, picks: Array) -> bool:
    """Scales 16-bit draws to picks below `left`, and says if all were fair, by Lemire's test.

    Drawing the whole row again until they are leaves each pick exactly uniform.
    """
    lowest = uint16(0xFFFF)
    for lane in range(LANES):
        scaled = uint32(uint32(draws[lane]) * uint32(uint16(left)))
        picks[lane] = uint8(scaled >> uint32(16))
        lowest = min(lowest, uint16(scaled))
    return bool(lowest >= 0x10000 % left)


@part
def _judge(tables: Tables, plan: Plan, block: Block, lanes: int, pots: Array) -> None:
    """Adds the block's first `lanes` deals to `pots`."""
    if not plan.endless:
        _separate(block.picks)
    block.shared_keys[:] = 0
    _add_keys(plan, block.picks, 0, plan.term_starts[0], block.shared_keys, block.shared_keys)
    for hand in range(len(plan.known_keys)):
        _score(tables, plan, block, hand)
    _share_pots(block.strengths, block.best, block.winners, lanes, pots)


@part
def _separate(picks: Array) -> None:
    """Turns each pick among the cards still left into a place in the whole stock."""
    for earlier in range(len(picks) - 2, -1, -1):
        taken = picks[earlier]
        for later in range(earlier + 1, len(picks)):
            row = picks[later]
            for lane in range(LANES):
                row[lane] = uint8(row[lane] + uint8(row[lane] >= taken[lane]))


@part
def _add_keys(plan: Plan, picks: Array, start: int, stop: int, base: Array, out: Array) -> Array:
    """`base` plus the keys of these terms: in `out`, unless there are none."""
    for term in range(start, stop):
        keys, row = plan.term_keys[term], picks[plan.term_slots[term]]
        for lane in range(LANES):
            out[lane] = base[lane] + keys[row[lane]]
        base = out
    return base


@part
def _score(tables: Tables, plan: Plan, block: Block, hand: int) -> None:
    """One hand's strength in each lane. The few lanes with a flush are mended afterwards."""
    shared, start, stop = plan.term_starts[0], plan.term_starts[hand], plan.term_starts[hand + 1]
    keys = _add_keys(plan, block.picks, start, stop, block.shared_keys, block.own_keys)
    known, spare, strengths = plan.known_keys[hand], plan.spare[hand], block.strengths[hand]
    rows, flushes = tables.rows[spare], uint64(0)
    for lane in range(LANES):
        key = keys[lane] + known
        strengths[lane] = _unsuited(rows, tables.columns, tables.strengths, key)
        block.flush_lanes[flushes] = lane
        flushes += uint64(key & uint64(FLUSH_FLAGS) != 0)
    for flush_lane in block.flush_lanes[:flushes]:
        held = plan.known_bits[hand]
        for term in range(shared):
            held |= plan.stock_bits[block.picks[plan.term_slots[term], flush_lane]]
        for term in range(start, stop):
            held |= plan.stock_bits[block.picks[plan.term_slots[term], flush_lane]]
        flush = _flush(tables.flushes, keys[flush_lane] + known, held)
        strengths[flush_lane] = max(flush, strengths[flush_lane]) if spare else flush


@part
def _unsuited(rows: Array, columns: Array, strengths: Array, key: uint64) -> int:
    row = rows[(key >> uint64(COLUMN_BITS)) & uint64((1 << ROW_BITS) - 1)]
    strength: int = strengths[row + columns[key & uint64((1 << COLUMN_BITS) - 1)]]
    return strength


@part
def _flush(flushes: Array, key: uint64, held: uint64) -> int:
    flags = (key & uint64(FLUSH_FLAGS)) >> uint64(SUIT_SHIFT)
    suit = uint64(flags > 0x8) + uint64(flags > 0x80) + uint64(flags > 0x800)
    strength: int = flushes[(held >> (uint64(16) * suit)) & uint64(0x1FFF)]
    return strength


@part
def _share_pots(strengths: Array, best: Array, winners: Array, lanes: int, pots: Array) -> None:
    """Adds one to `pots[hand, n]` for each lane in which that hand is one of `n` winners."""
    for lane in range(LANES):
        best[lane] = winners[lane] = 0
    for row in strengths:
        for lane in range(lanes):
            best[lane] = max(best[lane], row[lane])
    for row in strengths:
        for lane in range(lanes):
            winners[lane] = uint16(winners[lane] + uint16(row[lane] == best[lane]))
    sharing = uint16(0)
    while True:
        # Only the numbers of winners that occur, from the smallest up.
        beyond = uint16(0xFFFF)
        for lane in range(LANES):
            beyond = min(beyond, uint16(winners[lane] - sharing - uint16(1)))
        if beyond >= len(strengths):
            return
        sharing = uint16(sharing + beyond + uint16(1))
        for hand in range(len(strengths)):
            row, won = strengths[hand], uint16(0)
            for lane in range(LANES):
                won = uint16(won + uint16((row[lane] == best[lane]) & (winners[lane] == sharing)))
            pots[hand, sharing] += won
