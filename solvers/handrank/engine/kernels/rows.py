"""Copying the hands of an array into a block, and their strengths out."""

from numpy import int16, uint8, uint64

from handrank.engine.jit.control import loop, vectors, when
from handrank.engine.jit.memory import CACHE_LINE, WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Value, Variable, minimum, where
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array
from handrank.rules.checks import MAX_CARDS

_NARROW, _LINES_AHEAD = 16, 64


def load_columns(hands: Array, left: Array, cards: Array) -> None:
    """Copies in the next columns. The lanes past the last keep the cards that they had."""
    count = minimum(left[0], LANES)
    whole = count // WIDTH * WIDTH
    for position in loop(hands.shape[0]):
        given = hands[position, hands.shape[1] - left[0] :]
        for lanes in vectors(whole):
            cards[position, lanes] = given[lanes]
        for lane in loop(count, start=whole):
            cards[position, lane] = given[lane]


def load_rows(
    hands: Value, positions: tuple[None, ...], left: Array, cards: Array, bad: Array
) -> None:
    """Copies in the next rows. If any has a number that isn't a byte, it sets `bad[0]`.

    `positions` is as long as a row. A tuple's length is known when the kernel is compiled.
    """
    size, flat = len(positions), scratch(uint8, MAX_CARDS * LANES)
    given, count = hands[hands.shape[0] - left[0] * size :], minimum(left[0], LANES) * size
    in_a_line = CACHE_LINE // hands.dtype.itemsize
    seen, whole = Variable(hands.dtype.type(0), in_a_line), count // in_a_line * in_a_line
    for lanes in vectors(whole, in_a_line):
        given.prefetch(lanes.start + _LINES_AHEAD * in_a_line)
        flat[lanes] = given[lanes]
        seen.set(seen | given[lanes])
    for index in loop(count, start=whole):
        flat[index] = given[index]
        seen.set(seen | given[index])
    bad[0] |= (seen.astype(uint64) > 0xFF).any()
    for lanes in vectors(LANES, _NARROW):
        rows = flat[Lanes(lanes.start * size, _NARROW * size)]
        for position in range(size):
            cards[position, lanes] = rows.every(size, position)


def check_rows(gaps: Array, distinct: Value, left: Array, cards: Array, bad: Array) -> None:
    """Sets `bad[0]` if a row has a card in one of the `gaps`, or if `distinct`, a card twice.

    It clears such cards, and the lanes past the last row, since they could index past a table.
    """
    count = minimum(left[0], LANES).astype(int16)
    for lanes in vectors(LANES):
        # It falls to 0 in a bad row. Without AVX-512, a variable of truth values would be slow.
        good = Variable(uint8(1), WIDTH)
        for position in loop(cards.shape[0]):
            card = cards[position, lanes]
            for gap in loop(gaps.shape[0]):
                good.set(where(card - gaps[gap, 0] < gaps[gap, 1], 0, good))
            for earlier in loop(position * distinct):
                good.set(minimum(good, card ^ cards[earlier, lanes]))
        with when((good == 0).any()):
            bad[0] |= ((good == 0) & (lanes.numbers(int16) < count)).any()
            for position in loop(cards.shape[0]):
                cards[position, lanes] = where(good == 0, 0, cards[position, lanes])


def store_rows(strengths: Array, left: Array, out: Array) -> None:
    """`out` must have room for its last vector to run over."""
    count, kept = minimum(left[0], LANES), out[out.shape[0] - left[0] :]
    for lanes in vectors(count):
        kept[lanes] = strengths[lanes]
    left[0] -= count
