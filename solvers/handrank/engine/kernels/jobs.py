"""The kernels that go through deals one by one. Numba leaves out the code for a None argument."""

from typing import NamedTuple

from numpy import int16, uint8, uint64

from handrank.engine.kernels import LANES, Block, helper, kernel
from handrank.engine.kernels.dealing import (
    Generators,
    RangeArrays,
    Stock,
    draw_picks,
    draw_ranges,
    next_picks,
    picks_to_cards,
)
from handrank.engine.kernels.memory import read_ahead
from handrank.engine.kernels.scoring import Judge, score
from handrank.engine.kernels.winners import Scores, share_pots
from handrank.lookup.multisets import Array


class Plan(NamedTuple):
    """A `Deal`, as arrays."""

    high: Judge
    stock: Stock
    slots: int


@kernel
def sample(
    plan: Plan,
    low: Judge | None,
    board: Array | None,
    block: Block,
    scores: Scores,
    deals: int,
    random: Generators,
    ranges: RangeArrays | None,
) -> None:
    """Adds this many random deals to `scores`."""
    weights = block.weights
    while deals:
        first = 0
        for lane in range(LANES):
            weights[lane] = 1
        if ranges is not None:
            draw_ranges(ranges, random, block.cards, weights)
            first = 2 * len(ranges.seats)
        draw_picks(plan.stock, random, block.cards, first, plan.slots, weights)
        deals -= _keep_at_most(deals, weights)
        picks_to_cards(plan.stock, block.cards, plan.slots)
        score(plan.high, board, block, block.strengths)
        if low is not None:
            score(low, board, block, block.strengths[len(scores.counts) :])
        share_pots(block.strengths, weights, LANES, scores, low)


@kernel
def count(
    plan: Plan,
    low: Judge | None,
    board: Array | None,
    block: Block,
    scores: Scores,
    deals: int,
    cursor: Array,
) -> None:
    """Adds this many consecutive deals to `scores`."""
    for lane in range(LANES):
        block.weights[lane] = 1
    for done in range(0, deals, LANES):
        next_picks(cursor, block.cards)
        picks_to_cards(plan.stock, block.cards, plan.slots)
        score(plan.high, board, block, block.strengths)
        if low is not None:
            score(low, board, block, block.strengths[len(scores.counts) :])
        share_pots(block.strengths, block.weights, min(LANES, deals - done), scores, low)


@kernel
def evaluate(
    judge: Judge,
    block: Block,
    hands: Array,
    positions: tuple[int, ...],
    stock: Stock,
    out: Array,
) -> int:
    """Writes each row's strength to `out`. Returns how many, which is fewer if a row is illegal.

    `positions` is as long as a row. A tuple's length is part of its type, so that loop unrolls.
    """
    size, cards, flat = len(positions), block.cards.reshape(-1), hands.reshape(-1)
    for done in range(0, len(hands), LANES):
        lanes, given, seen = min(LANES, len(hands) - done), flat[done * size :], uint64(0)
        for lane in range(lanes):
            if given.itemsize > 4:  # Narrow types are faster as a vector loop, with no prefetch.
                read_ahead(given, lane * size)
            for position in range(size):
                cards[position * LANES + lane] = card = given[lane * size + position]
                seen |= uint64(card)
        if seen > 0xFF or not _are_hands(stock, block.cards, size, lanes):
            return done
        score(judge, None, block, block.strengths)
        found, kept = block.strengths[0], out[done:]
        for lane in range(lanes):
            kept[lane] = found[lane]
    return len(hands)


@helper
def _are_hands(stock: Stock, cards: Array, size: int, lanes: int) -> bool:
    wrong = uint8(0)
    for position in range(size):
        row = cards[position]
        for gap in range(len(stock.gaps)):
            first, missing = stock.gaps[gap, 0], stock.gaps[gap, 1]
            for lane in range(lanes):
                wrong = uint8(wrong | uint8(uint8(row[lane] - first) < missing))
        for earlier in range(0 if stock.endless else position):
            other = cards[earlier]
            for lane in range(lanes):
                wrong = uint8(wrong | uint8(row[lane] == other[lane]))
    return not wrong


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
