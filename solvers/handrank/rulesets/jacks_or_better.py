"""Jacks or Better video poker, with the 9/6 paytable.

Hands rank as in five-card draw. The paytable's first and last rows, a royal flush and a pair of
jacks or better, are categories of their own.
"""

from handrank.rules.categories import HIGH_CARD, PAIR, ROYAL_FLUSH, Category, is_pair_from
from handrank.rulesets.draw import Draw

JACKS = Category(
    "jacks or better",
    lambda shape: is_pair_from(shape, "J"),
    "jacks or better, {many[0]}",
)


class JacksOrBetter(Draw):
    """Video poker, where a pair of jacks or better pays."""

    ladder = (HIGH_CARD, PAIR, JACKS, *Draw.ladder[2:], ROYAL_FLUSH)
    betting = "machine"
    wins_from = JACKS
    pays: tuple[int, ...] = (800, 50, 25, 9, 6, 4, 3, 2, 1)  # From the ladder's top down.
    players = 1
    example = "Jh Jc 9s 4d 2c"
    _other_names = "job videopoker"
