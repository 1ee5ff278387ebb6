"""Short-deck hold'em, which is played without the twos to fives.

With nine cards to a suit, a flush is rarer than a full house. A-6-7-8-9 is the lowest straight.
"""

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
    _other_names = "sixplus 6plus 6 triton"

    # The starting hands, by exact equity against one random hand. A test works this out afresh.
    _starting_order = """
        AA KK QQ JJ TT AKs AQs AKo AJs KQs AQo ATs KJs AJo QJs KTs KQo JTs QTs 99 ATo KJo A9s
        QJo KTo JTo QTo A8s A9o K9s T9s A8o Q9s J9s A7s K9o T9o Q9o J9o A7o 88 A6s K8s 98s T8s
        Q8s J8s K7s A6o K8o 98o T8o Q8o J8o K6s K7o 97s T7s Q7s J7s 77 Q6s K6o 97o T7o 87s Q7o
        J7o 96s Q6o T6s J6s 87o 96o 86s T6o J6o 66 76s 86o 76o
    """
