"""Five-card draw, which has the ladder that the other poker games start from."""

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
    Ladder,
)
from handrank.rules.ruleset import Ruleset
from handrank.rulesets._poker_mistakes import MISTAKES


class Draw(Ruleset):
    """Five-card draw: standard high poker."""

    ladder: Ladder = (
        HIGH_CARD,
        PAIR,
        TWO_PAIR,
        TRIPS,
        STRAIGHT,
        FLUSH,
        FULL_HOUSE,
        QUADS,
        STRAIGHT_FLUSH,
    )
    betting = "draw"
    mistakes = MISTAKES
    example = "Ann: Th Td 6s 6c Kd\nBo: Ah Qh 8h 3h ?"
    _other_names = "poker 5cd fivecarddraw 5carddraw euler54"
