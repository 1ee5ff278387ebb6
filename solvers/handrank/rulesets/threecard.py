"""Three Card Poker: a casino game against a dealer, who needs queen high to qualify.

Among three cards a straight is rarer than a flush, and three of a kind is rarer still.
"""

from handrank.rules.categories import (
    FLUSH,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    Ladder,
)
from handrank.rules.ruleset import Ruleset
from handrank.rulesets._poker_mistakes import MISTAKES


class Threecard(Ruleset):
    """Three Card Poker, in the casino's order."""

    size = 3
    ladder: Ladder = (HIGH_CARD, PAIR, FLUSH, STRAIGHT, TRIPS, STRAIGHT_FLUSH)
    # As numbers, the ace of spades is 0, the king of spades is 12, and the king of clubs is 51.
    numbering = tuple(rank + suit for suit in "shdc" for rank in "A23456789TJQK")
    betting = "dealer"
    dealer_needs = "Q"
    bonus = (5, 4, 1)  # The ante bonus, from a straight flush down to a straight.
    pays = (40, 30, 6, 4, 1)  # The Pair Plus side bet, from a straight flush down to a pair.
    players = 1
    mistakes = MISTAKES
    example = "Player: 4c 5d 6s\nDealer: Kd 9d ?"
    _other_names = "3cp 3card threecardpoker"
