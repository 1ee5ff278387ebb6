"""What a hand's suits add to its lookup. `suits` has a row for each of its cards."""

from numpy import uint8, uint16

from handrank.engine.jit.control import loop
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Value, Variable, where
from handrank.lookup.multisets import Array

ANY_SUIT = 8
"""The suit of a wild card. The others are below it, so they fit in three bits."""
_SUIT_BITS, _LAST_SUIT = 3, 7


def is_flush(suits: Array, lanes: Lanes) -> Value:
    """It collects each bit of the suits, and its inverse. In one suit, no bit is both 0 and 1."""
    seen = Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        suit = suits[position, lanes]
        seen.set(seen | where(suit == ANY_SUIT, 0, suit | (suit ^ _LAST_SUIT) << _SUIT_BITS))
    return seen & (seen >> _SUIT_BITS) == 0


def pattern_of(suits: Array, suit_codes: Value, lanes: Lanes) -> Value:
    """Returns each lane's pattern of suits, or for a flush, its suit."""
    first = (suits[0, lanes] & _LAST_SUIT).astype(uint16)
    pattern = Variable(first)
    for position in loop(suits.shape[0], start=1):
        pattern.set(pattern * suit_codes.astype(uint16) + (suits[position, lanes] & _LAST_SUIT))
    return where(is_flush(suits, lanes), first, pattern)


def commonest_suit(suits: Array, lanes: Lanes) -> Value:
    """Finds the suit of over half the natural cards, if any is (Boyer and Moore's vote)."""
    leader, lead = Variable(uint8(0), lanes.width), Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        suit = suits[position, lanes]
        leader.set(where(lead == 0, suit, leader))
        lead.set(where(suit == ANY_SUIT, lead, where(leader == suit, lead + 1, lead - 1)))
    return leader


def count_suited(suits: Array, chosen: Value, lanes: Lanes) -> Value:
    """Counts the cards that are of the chosen suit, or wild."""
    count = Variable(uint8(0), lanes.width)
    for position in loop(suits.shape[0]):
        count += (suits[position, lanes] == chosen) | (suits[position, lanes] == ANY_SUIT)
    return count
