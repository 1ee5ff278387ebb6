"""A simpler Three Card Poker for programming classes, with one hand and no dealer.

A pair or better wins the bet. There are no straights, so A-2-3 is only ace high.
"""

from handrank.rules.categories import FLUSH, HIGH_CARD, PAIR, TRIPS
from handrank.rulesets.threecard import Threecard


class ThreecardLab(Threecard):
    """Classroom Three Card Poker: no straights; a pair wins."""

    ladder = (HIGH_CARD, PAIR, FLUSH, TRIPS)
    betting = "lone"
    wins_from = PAIR
    example = "7 20 38"
