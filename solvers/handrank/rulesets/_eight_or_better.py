"""No game by itself, but the second half of the hi-lo games."""

from handrank.rules.categories import Category
from handrank.rulesets.ace_five import AceFive


class EightOrBetter(AceFive):
    """An ace-to-five low of five different ranks, none above eight."""

    ladder = (Category("low", lambda shape: shape.groups[0] == 1 and shape.ranks[0] <= 8),)
