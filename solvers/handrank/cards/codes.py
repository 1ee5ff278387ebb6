"""How the usual cards are stored: as the integer `4 * rank + suit`, where `2c` is 0 and `As` is 51.

The board tables and their kernels serve only such decks, and need these as constants. All other
code asks a `Deck`.
"""

from handrank.cards.spelling import RANKS, SUITS

RANK_CODES = len(RANKS)
SUIT_BITS = (len(SUITS) - 1).bit_length()
SUIT_CODES = 1 << SUIT_BITS
