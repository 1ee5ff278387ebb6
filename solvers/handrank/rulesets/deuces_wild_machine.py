"""Deuces Wild video poker, with the full-pay paytable.

The machine pays a royal flush by whether it has wild cards, and pays for holding all four twos. So
those are categories of their own.
"""

from handrank.rules.categories import ROYAL_FLUSH, TRIPS, Category
from handrank.rulesets.deuces_wild import DeucesWild

WILD_ROYAL = ROYAL_FLUSH._replace(name="wild royal flush")
FOUR_DEUCES = Category("four deuces", lambda shape: len(shape.wilds) == 4)
NATURAL_ROYAL = Category(
    "natural royal flush", lambda shape: ROYAL_FLUSH.fits(shape) and not shape.wilds
)


class DeucesWildMachine(DeucesWild):
    """Video poker with wild twos, where three of a kind or better pays."""

    ladder = (*DeucesWild.ladder, WILD_ROYAL, FOUR_DEUCES, NATURAL_ROYAL)
    betting = "machine"
    wins_from = TRIPS
    pays = (800, 200, 25, 15, 9, 5, 3, 2, 2, 1)  # From a natural royal down to `TRIPS`.
    players = 1
    example = "Kc Kd 9h 4s 2c"
