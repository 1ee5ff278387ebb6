"""The kernels that copy hands from a long array into a batch, and their strengths back out.

A batch is `cards[position, lane]`: a row for each of a hand's cards, and a lane (a column) for each
of `LANES` hands. The kernels of one job share `left`, whose one item is how many hands are still to
be scored. So each starts that many hands from the end of its array, and only `store_strengths`,
which runs last, lowers it. For 2,500 hands, `left[0]` is 2,500, then 1,476, 452 and finally 0.

The engine's own arrays have a column for each hand, as a batch has. A user's array has a row for
each hand, and may hold anything, so it is transposed and checked:

    the user's rows     As Ks Qs        the batch     As 2c
                        2c 2d 7h                      Ks 2d
                                                      Qs 7h

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time.
"""

from numpy import int16, uint8, uint64

from handrank.engine.jit.control import loop, vectors, when
from handrank.engine.jit.memory import CACHE_LINE, WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Operand, Variable, minimum, where
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array
from handrank.rules.checks import MAX_CARDS

_HANDS_TRANSPOSED_AT_ONCE = 16
_CACHE_LINES_AHEAD = 64
"""How far ahead to prefetch a user's array, which is read only once, from main memory."""


def load_columns(hands: Array, left: Array, cards: Array) -> None:
    """Copies the next columns of `hands` into the batch. Unused lanes keep the cards they had."""
    count = minimum(left[0], LANES)
    # `hands` has no room for a vector to run over, so the last few are copied one at a time.
    in_whole_vectors = count // WIDTH * WIDTH
    for position in loop(hands.shape[0]):
        source = hands[position, hands.shape[1] - left[0] :]
        for lanes in vectors(in_whole_vectors):
            cards[position, lanes] = source[lanes]
        for lane in loop(count, start=in_whole_vectors):
            cards[position, lane] = source[lane]


def load_rows(
    hands: Operand, positions: tuple[None, ...], left: Array, cards: Array, is_bad: Array
) -> None:
    """Copies a user's next hands into the batch. Sets `is_bad[0]` if a number isn't from 0 to 255.

    `hands` is the user's array, flattened, with integers of any type. `positions` has an item for
    each card of a hand: the size must be known during compilation, as a tuple's length is.
    """
    size = len(positions)
    as_bytes = scratch(uint8, MAX_CARDS * LANES)
    source = hands[hands.shape[0] - left[0] * size :]
    count = minimum(left[0], LANES) * size
    bits_seen = _copy_as_bytes(source, count, as_bytes)
    is_bad[0] |= (bits_seen.astype(uint64) > 0xFF).any()

    # Load a few whole hands as one vector. Every `size`th byte of it belongs in the same row.
    for lanes in vectors(LANES, _HANDS_TRANSPOSED_AT_ONCE):
        rows = as_bytes[Lanes(lanes.start * size, _HANDS_TRANSPOSED_AT_ONCE * size)]
        for position in range(size):
            cards[position, lanes] = rows.every_nth(size, start=position)


def _copy_as_bytes(source: Operand, count: Operand, as_bytes: Array) -> Operand:
    """Copies the low byte of each of `count` integers, a cache line at a time.

    Returns a vector whose items, between them, have every bit that is set in any of the integers.
    From that the caller can tell whether they all fitted in a byte.
    """
    items_per_line = CACHE_LINE // source.dtype.itemsize
    bits_seen = Variable(source.dtype.type(0), items_per_line)
    in_whole_lines = count // items_per_line * items_per_line
    for lanes in vectors(in_whole_lines, items_per_line):
        source.prefetch(lanes.start + _CACHE_LINES_AHEAD * items_per_line)
        as_bytes[lanes] = source[lanes]
        bits_seen.set(bits_seen | source[lanes])
    for index in loop(count, start=in_whole_lines):
        as_bytes[index] = source[index]
        bits_seen.set(bits_seen | source[index])
    return bits_seen


def check_hands(
    gaps: Array, must_differ: Operand, left: Array, cards: Array, is_bad: Array
) -> None:
    """Sets `is_bad[0]` if a lane has a code that is not a card, or (if `must_differ`) a repeat.

    `gaps` has the first code and the length of each run of codes that are not cards. Any bad lane
    is cleared, even an unused one, since its cards could index past the end of a lookup table.
    """
    count = minimum(left[0], LANES).astype(int16)
    for lanes in vectors(LANES):
        # This falls to 0 in a bad lane. Without AVX-512, a variable of truth values would be slow.
        is_good = Variable(uint8(1), WIDTH)
        for position in loop(cards.shape[0]):
            card = cards[position, lanes]
            for gap in loop(gaps.shape[0]):
                # The subtraction wraps round for a card below the gap, so one test is enough.
                is_in_gap = card - gaps[gap, 0] < gaps[gap, 1]
                is_good.set(where(is_in_gap, 0, is_good))
            for earlier in loop(position * must_differ):  # It is skipped unless `must_differ` is 1.
                is_good.set(minimum(is_good, card ^ cards[earlier, lanes]))  # Equal cards give 0.
        with when((is_good == 0).any()):
            # A bad lane beyond `count` holds none of the user's hands, so it isn't reported.
            is_bad[0] |= ((is_good == 0) & (lanes.indexes(int16) < count)).any()
            for position in loop(cards.shape[0]):
                cards[position, lanes] = where(is_good == 0, 0, cards[position, lanes])


def store_strengths(strengths: Array, left: Array, results: Array) -> None:
    """Copies the batch's strengths to their place in `results`, and takes its hands from `left[0]`.

    `results` must have room for its last vector to run over.
    """
    count = minimum(left[0], LANES)
    destination = results[results.shape[0] - left[0] :]
    for lanes in vectors(count):
        destination[lanes] = strengths[lanes]
    left[0] -= count
