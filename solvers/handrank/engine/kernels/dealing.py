"""Filling a block's slots with cards.

A slot is first given a *pick*: an index among the cards that are still left for it. Then
`picks_to_cards` turns the picks into cards.
"""

from hashlib import shake_128
from typing import NamedTuple

import numpy as np
from numpy import int16, uint8, uint16, uint32, uint64

from handrank.engine.jit.control import loop, repeating, vectors, when
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Value, Variable, maximum, minimum, number, where
from handrank.engine.kernels import LANES, batch_array, look_up
from handrank.lookup.multisets import Array
from handrank.rules.checks import MAX_DECKS, MAX_JOKERS, MAX_RANKS, MAX_SUITS

GENERATORS = LANES // 4  # Each 64-bit output makes four picks.
_LONGEST_RUN = 32
_LARGEST_STOCK = -(-(MAX_RANKS * MAX_SUITS * MAX_DECKS + MAX_JOKERS) // WIDTH) * WIDTH


class Generators(NamedTuple):
    """SFC64 random number generators that share one counter."""

    state: Array
    counter: Array

    @classmethod
    def seeded(cls, seed: int, chunk: int) -> "Generators":
        state, hashed = (
            batch_array(uint64).reshape(-1, GENERATORS),
            shake_128(b"%d %d" % (seed, chunk)),
        )
        state[:3] = np.frombuffer(hashed.digest(state[:3].nbytes), "<u8").reshape(3, -1)
        return cls(state[:3], state[3, :1])


def generate(random: Generators, bits: Array) -> None:
    """Writes the next output of each generator to `bits`."""
    state, counter = random.state, random.counter[0]
    random.counter[0] = counter + 1
    for lanes in vectors(GENERATORS, 8):
        a, b, c = state[0, lanes], state[1, lanes], state[2, lanes]
        bits[lanes] = output = a + b + counter
        state[0, lanes] = b ^ (b >> 11)
        state[1, lanes] = c + (c << 3)
        state[2, lanes] = ((c << 24) | (c >> 40)) + output


def draw_picks(
    stock: Value,
    endless: Value,
    random: Generators,
    first: Value,
    picks: Array,
    weights: Array,
    left: Array,
) -> None:
    """Draws a pick for each slot from `first` on, and takes the block's deals from `left[0]`.

    `stock` is how many cards there are. If `first` isn't 0, an earlier step has set the weights.
    """
    bits = scratch(uint64, GENERATORS)
    for lanes in vectors(where(first == 0, LANES, 0)):
        weights[lanes] = 1
    for slot in loop(picks.shape[0], start=first):
        generate(random, bits)
        scale(bits.view(uint16), where(endless == 0, stock - slot, stock), picks[slot], weights)
    _keep_at_most(left, weights)


def scale(draws: Array, cards: Value, picks: Array, weights: Array) -> None:
    """Picks one of so many cards with each draw. One that fails Lemire's test gets weight 0."""
    unfair, cards = (0x10000 % cards).astype(uint16), cards.astype(uint16)
    for lanes in vectors(LANES):
        drawn = draws[lanes]
        picks[lanes] = (drawn.astype(uint32) * number(cards, width=WIDTH) >> 16).astype(uint16)
        weights[lanes] = where(drawn * cards < unfair, 0, weights[lanes])


def _keep_at_most(left: Array, weights: Array) -> None:
    """Zeroes the last lanes' weights until at most `left[0]` are kept, and takes those from it."""
    sums, lane = Variable(int16(0), WIDTH), Variable(LANES)
    for lanes in vectors(LANES):
        sums += weights[lanes]
    kept = Variable(sums.sum())
    with repeating(lambda: kept > left[0]):
        lane += -1
        kept.set(kept - weights[lane])
        weights[lane] = 0
    left[0] -= kept


def next_picks(
    cursor: Array, held: Array, at: Array, picks: Array, weights: Array, left: Array
) -> None:
    """Fills the lanes with the picks of the next deals, and takes those from `left[0]`.

    Each row of `held` is one deal of the ranges, and `at[0]` is the row reached. For each other
    slot, `cursor` has its next pick, its highest pick, and whether it is in one set with the slot
    before. Picks never decrease within a set, so each set is met in one order only.
    """
    coming, highest = cursor[0], cursor[1]
    ranged, last, lane = held.shape[1], cursor.shape[1] - 1, Variable(0)
    count = minimum(left[0], LANES - _LONGEST_RUN)
    with repeating(lambda: lane < count):
        # In a run of deals, only the last slot changes.
        run, lanes = Variable(1), Lanes(number(lane), _LONGEST_RUN)
        for slot in loop(ranged):
            picks[slot, lanes] = held[at[0], slot]
        for slot in loop(last):
            picks[ranged + slot, lanes] = coming[slot]
        with when(last >= 0):
            picks[ranged + last, lanes] = Lanes(coming[last], lanes.width).numbers(picks.dtype)
            run.set(minimum(highest[last] - coming[last] + 1, minimum(count - lane, lanes.width)))
            coming[last] += run - 1
        lane += run
        _advance(cursor, at)
    for lanes in vectors(LANES):
        weights[lanes] = in_use = lanes.numbers(int16) < count.astype(int16)
        for slot in loop(where(lanes.start + WIDTH > count, picks.shape[0], 0)):
            picks[slot, lanes] = where(in_use, picks[slot, lanes], 0)
    left[0] -= count


def _advance(cursor: Array, at: Array) -> None:
    """Raises the last pick that can rise, and starts those after it again."""
    coming, highest, in_set, slots = cursor[0], cursor[1], cursor[2], cursor.shape[1]
    rising = Variable(-1)
    for slot in loop(slots):
        rising.set(where(coming[slot] < highest[slot], slot, rising))
    at[0] += rising < 0
    with when(rising >= 0):
        coming[rising] += 1
    for slot in loop(slots, start=rising + 1):
        coming[slot] = coming[maximum(slot - 1, 0)] * in_set[slot]


def picks_to_cards(endless: Value, gaps: Array, picks: Array) -> None:
    """Turns picks into cards, by skipping the cards of earlier slots and the stock's gaps.

    `gaps` has a row for each run of codes that the stock lacks: the first code, and how many.
    """
    for slot in loop(-1, start=picks.shape[0] - 1, step=-1):
        for start in loop(LANES, step=4 * WIDTH):
            # Each card is a chain of steps, so four vectors at once keep the processor busy.
            four = [Lanes(start + n * WIDTH, WIDTH) for n in range(4)]
            cards = [Variable(picks[slot, lanes]) for lanes in four]
            for earlier in loop(-1, start=where(endless == 0, slot, 0) - 1, step=-1):
                for card, lanes in zip(cards, four, strict=True):
                    card += card >= picks[earlier, lanes]
            for gap in loop(gaps.shape[0]):
                for card in cards:
                    card += where(card >= gaps[gap, 0], gaps[gap, 1], 0)
            for card, lanes in zip(cards, four, strict=True):
                picks[slot, lanes] = card


def look_up_cards(stock: Array, places: Array, cards: Array) -> None:
    """Turns indexes into the stock into cards. It is for copies, which gaps can't describe."""
    for slot in loop(places.shape[0]):
        look_up(stock, places[slot], cards[slot])


def shuffle_and_deal(
    endless: Value,
    random: Generators,
    first: Value,
    order: Array,
    places: Array,
    weights: Array,
    left: Array,
) -> None:
    """Like `draw_picks` and then `picks_to_cards`, in time that grows only with the slots.

    It shuffles as many of `order` as it needs (Fisher and Yates), and skips those that the first
    slots hold. `order` has each index into the stock once, and `places` gets such indexes.
    """
    bits, is_held = scratch(uint64, GENERATORS), scratch(uint8, _LARGEST_STOCK)
    draws, used = bits.view(uint32), Variable(2 * GENERATORS)
    slot, dealt = Variable(0), Variable(0)
    for lanes in vectors(where(first == 0, LANES, 0)):
        weights[lanes] = 1
    for lanes in vectors(_LARGEST_STOCK):
        is_held[lanes] = 0
    _keep_at_most(left, weights)
    for lane in loop(LANES):
        for held in loop(first):
            is_held[places[held, lane]] = 1
        slot.set(first)
        dealt.set(0)
        with repeating(lambda: slot < places.shape[0]):
            with when(used == 2 * GENERATORS):
                generate(random, bits)
                used.set(0)
            choices = order.shape[0] - dealt
            product, is_fair = draws[used] * choices, Variable(True)
            used += 1
            with when(product & 0xFFFFFFFF < choices):  # Lemire's test, with few divisions.
                is_fair.set(product & 0xFFFFFFFF >= (1 << 32) % choices)
            with when(is_fair):
                other = dealt + (product >> 32)
                place, order[other] = order[other], order[dealt]
                places[slot, lane] = order[dealt] = place
                dealt += endless == 0
                slot.set(slot + (is_held[place] == 0))
        for held in loop(first):
            is_held[places[held, lane]] = 0
