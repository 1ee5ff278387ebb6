"""With nine cards to a suit, a flush is rarer than a full house."""

from handrank.rules.categories import (
    FLUSH,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)
from handrank.rulesets.holdem import Holdem


class Shortdeck(Holdem):
    """Hold'em from the sixes up; a flush beats a full house."""

    ranks = "6789TJQKA"
    ladder = (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FULL_HOUSE, FLUSH, QUADS, STRAIGHT_FLUSH)
    example = "Hero: AsKs\nVillain: QdQc\nboard: Js Ts 6d"
