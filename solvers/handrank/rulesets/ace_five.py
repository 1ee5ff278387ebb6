"""Ace-to-five lowball: five-card draw in which the lowest hand wins, and an ace is low.

Only pairs and the like count against a hand, so the best is 5-4-3-2-A.
"""

from handrank.rules.categories import FULL_HOUSE, HIGH_CARD, PAIR, QUADS, TRIPS, TWO_PAIR, Ladder
from handrank.rules.ruleset import Ruleset
from handrank.rulesets._poker_mistakes import MISTAKES


class AceFive(Ruleset):
    """Lowball: ace low; straights and flushes don't count."""

    ranks = "A23456789TJQK"
    ladder: Ladder = (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS)
    lowest_wins = True
    betting = "draw"
    mistakes = MISTAKES
    example = "Ann: As 2d 3c 6h ?\nBo: 7c 5d 4s 2c Ah"
    _other_names = "a5 lowball"
