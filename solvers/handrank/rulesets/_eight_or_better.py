"""The second half of the hi-lo games. It is not a game by itself."""

from handrank.rules.categories import Category
from handrank.rules.shape import Shape, deck_of
from handrank.rulesets.ace_five import AceFive


def is_low(shape: Shape) -> bool:
    return shape.groups[0] == 1 and shape.ranks[0] < deck_of(shape).value_from("9")


class EightOrBetter(AceFive):
    """An ace-to-five low of five different ranks, none above eight."""

    ladder = (Category("low", is_low),)
