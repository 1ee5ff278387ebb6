"""The second half of the hi-lo games. It is not a game by itself."""

from handrank.rules.categories import Category
from handrank.rulesets.ace_five import AceFive


class EightOrBetter(AceFive):
    """An ace-to-five low of five different ranks, none above eight."""

    ladder = (Category("low", lambda shape: shape.groups[0] == 1 and shape.ranks[0] <= 8),)
