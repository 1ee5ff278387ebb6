"""What a hand's suits add to its lookup. `suits` has a row for each of its cards."""

from numpy import uint8, uint16, uint32

from handrank.engine.kernels import LANES, helper
from handrank.lookup.multisets import Array

ANY_SUIT = uint8(8)
"""The suit of a wild card. The others are below it, so they fit in three bits."""
_SUIT_BITS, _LAST_SUIT = uint8(3), uint8(7)


@helper
def move_flushes(suits: Array, offset: uint32, mixed: Array, places: Array) -> None:
    """Adds `offset` to each flush's index, and marks the other lanes in `mixed`.

    It collects each bit of the suits, and its inverse. In one suit, no bit is both 0 and 1.
    """
    for lane in range(LANES):
        mixed[lane] = 0
    for position in range(len(suits)):
        row = suits[position]
        for lane in range(LANES):
            bits = uint8(row[lane] | (row[lane] ^ _LAST_SUIT) << _SUIT_BITS)
            mixed[lane] |= uint8(0) if row[lane] == ANY_SUIT else bits
    for lane in range(LANES):
        mixed[lane] &= mixed[lane] >> _SUIT_BITS
    for lane in range(LANES):
        places[lane] += uint32(0) if mixed[lane] else offset


@helper
def find_patterns(suits: Array, suit_codes: uint16, mixed: Array, patterns: Array) -> None:
    """Finds each lane's pattern of suits, or for a flush, its suit."""
    first = suits[0]
    for lane in range(LANES):
        patterns[lane] = first[lane] & _LAST_SUIT
    for position in range(1, len(suits)):
        row = suits[position]
        for lane in range(LANES):
            longer = uint16(patterns[lane] * suit_codes + (row[lane] & _LAST_SUIT))
            patterns[lane] = longer if mixed[lane] else patterns[lane]


@helper
def vote(suits: Array, leaders: Array, leads: Array) -> None:
    """Finds the suit of over half the natural cards, if any is (Boyer and Moore's vote)."""
    for lane in range(LANES):
        leads[lane] = 0
    for position in range(len(suits)):
        _cast_votes(suits[position], leaders, leads)


@helper
def _cast_votes(suits: Array, leaders: Array, leads: Array) -> None:
    for lane in range(LANES):
        suit, so_far, lead = suits[lane], leaders[lane], leads[lane]
        leaders[lane] = leader = so_far if lead else suit
        change = uint8(1) if leader == suit else uint8(255)
        leads[lane] = uint8(lead + (uint8(0) if suit == ANY_SUIT else change))


@helper
def mark_flushes(suits: Array, chosen: Array, size: uint8, marks: Array) -> None:
    """Marks the lanes in which at least `size` cards are of the chosen suit, or wild."""
    for lane in range(LANES):
        marks[lane] = 0
    for position in range(len(suits)):
        row = suits[position]
        for lane in range(LANES):
            marks[lane] += uint8((row[lane] == chosen[lane]) | (row[lane] == ANY_SUIT))
    for lane in range(LANES):
        marks[lane] = marks[lane] >= size
