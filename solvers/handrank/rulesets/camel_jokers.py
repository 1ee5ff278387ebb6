"""A joker is wild for the category, but the weakest card in a tie: JKKK2 is four of a kind,
1DDD2."""

from handrank.rulesets.camel import Camel


class CamelJokers(Camel):
    """Camel Cards where J is wild, but weakest in a tie."""

    ranks, wild = "J23456789TQKA", "J"
    digits = "123456789ACDE"
