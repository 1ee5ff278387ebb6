"""With no straights, A-2-3 is only ace high."""

from handrank.rules.categories import FLUSH, HIGH_CARD, PAIR, TRIPS
from handrank.rulesets.threecard import Threecard


class ThreecardLab(Threecard):
    """Classroom Three Card Poker: no straights; a pair wins."""

    ladder = (HIGH_CARD, PAIR, FLUSH, TRIPS)
    betting, wins_from = "lone", PAIR
    example = "7 20 38"
