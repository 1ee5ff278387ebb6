"""The eight-or-better low, which takes half the pot in the hi-lo games. It is no game by itself.

Its ladder has one category. A hand that doesn't fit that has no low, and can't win this half.
"""

from handrank.rules.categories import Category
from handrank.rules.shape import Shape, deck_of
from handrank.rulesets.ace_five import AceFive


def is_low(shape: Shape) -> bool:
    """Whether the cards are of different ranks, and all below a nine."""
    return shape.groups[0] == 1 and shape.ranks[0] < deck_of(shape).value_from("9")


class EightOrBetter(AceFive):
    """An ace-to-five low of five different ranks, none above eight."""

    ladder = (Category("low", is_low),)
