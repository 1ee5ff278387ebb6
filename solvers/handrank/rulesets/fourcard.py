"""Four Card Poker: a casino game in which a hand plays its best four cards.

Among four cards, three of a kind is rarer than a flush, and four of a kind is rarest of all.
"""

from handrank.rules.categories import (
    FLUSH,
    HIGH_CARD,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)
from handrank.rules.ruleset import Ruleset
from handrank.rulesets._poker_mistakes import MISTAKES


class Fourcard(Ruleset):
    """Four-card hands, with no bets: the best four of four to six cards."""

    size = 4
    spare = 2
    ladder = (HIGH_CARD, PAIR, TWO_PAIR, STRAIGHT, FLUSH, TRIPS, STRAIGHT_FLUSH, QUADS)
    mistakes = MISTAKES
    example = "Player: Ac 9c 7c 2c 2d\nDealer: Kd Kh ? ? 5s 8s"
