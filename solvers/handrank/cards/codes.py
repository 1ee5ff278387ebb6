"""How the usual cards are stored: as the integer `4 * rank + suit`, where `2c` is 0 and `As` is 51.

The lookup tables for boards, and the compiled code that reads them, serve only decks of such cards,
and need these as constants. All other code asks a `Deck`.
"""

from handrank.cards.spelling import RANKS, SUITS

RANK_CODES = len(RANKS)
"""How many codes there are for a rank: 13."""
SUIT_BITS = (len(SUITS) - 1).bit_length()
"""How many of a card's lowest bits hold its suit: 2."""
SUIT_CODES = 1 << SUIT_BITS
"""How many codes there are for a suit: 4."""
