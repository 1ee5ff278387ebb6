"""Camel Cards with jokers, which is the puzzle's second part.

A J is wild for the category, but the weakest card in a tie: JKKK2 is four of a kind, with the
tiebreak 1DDD2.
"""

from handrank.rulesets.camel import Camel


class CamelJokers(Camel):
    """Camel Cards where J is wild, but weakest in a tie."""

    ranks = "J23456789TQKA"
    wild = "J"
    digits = "123456789ACDE"
