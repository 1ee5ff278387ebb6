"""The eight-or-better low, which takes half the pot in the hi-lo games. It isn't a game by itself.

It has only one category. A hand that doesn't fit that category has no low, and can't win this half.
"""

from handrank.rules.categories import Category
from handrank.rules.shape import Shape, deck_of
from handrank.rulesets.ace_five import AceFive


def is_low(shape: Shape) -> bool:
    """Whether the cards are of different ranks, and all below a nine."""
    largest_group = shape.groups[0]
    # With no pair, the first rank is the highest.
    return largest_group == 1 and shape.ranks[0] < deck_of(shape).value_from("9")


class EightOrBetter(AceFive):
    """An ace-to-five low of five different ranks, none above eight."""

    ladder = (Category("low", is_low),)
