"""The steps of `evaluate_many`: copying rows of an array into a block, and their strengths out."""

from numpy import uint8, uint64

from handrank.engine.kernels import LANES, helper, kernel, prefetch
from handrank.lookup.multisets import Array

_BYTES_AHEAD = 8192


@kernel
def load_rows(
    hands: Array, positions: tuple[int, ...], left: Array, cards: Array, bad: Array
) -> None:
    """Copies in the next rows. If any has a number that isn't a byte, it sets `bad[0]`.

    `positions` is as long as a row. A tuple's length is part of its type, so that loop unrolls.
    """
    size, flat, seen = len(positions), cards.reshape(-1), uint64(0)
    given = hands[len(hands) - left[0] * size :]
    for lane in range(min(LANES, left[0])):
        if given.itemsize > 4:  # Narrow types are faster as a vector loop, with no prefetch.
            prefetch(given.ctypes.data + uint64(lane * size * given.itemsize + _BYTES_AHEAD))
        for position in range(size):
            flat[position * LANES + lane] = card = given[lane * size + position]
            seen |= uint64(card)
    bad[0] |= seen > 0xFF


@kernel
def check_rows(gaps: Array, distinct: int, left: Array, cards: Array, bad: Array) -> None:
    """Sets `bad[0]` if a row has a card in one of the `gaps`, or if `distinct`, a card twice.

    Then it clears the block, since such cards could index past the end of a table.
    """
    lanes = min(LANES, left[0])
    for position in range(len(cards)):
        for gap in range(len(gaps)):
            bad[0] |= _any_within(cards[position], lanes, gaps[gap, 0], gaps[gap, 1])
        for earlier in range(position * distinct):
            bad[0] |= _any_equal(cards[position], cards[earlier], lanes)
    for position in range(len(cards) if bad[0] else 0):
        cards[position, :] = 0


@helper
def _any_within(cards: Array, lanes: int, first: uint8, count: uint8) -> uint8:
    found = uint8(0)
    for lane in range(lanes):
        found = uint8(found | uint8(uint8(cards[lane] - first) < count))
    return found


@helper
def _any_equal(cards: Array, others: Array, lanes: int) -> uint8:
    found = uint8(0)
    for lane in range(lanes):
        found = uint8(found | uint8(cards[lane] == others[lane]))
    return found


@kernel
def store_rows(strengths: Array, left: Array, out: Array) -> None:
    lanes, kept = min(LANES, left[0]), out[len(out) - left[0] :]
    for lane in range(lanes):
        kept[lane] = strengths[lane]
    left[0] -= lanes
