"""Camel Cards: a puzzle's game of five cards, with no suits, straights or flushes.

Hands rank by category, and then by their cards in the order dealt. For that, each card is written
as a hex digit, so that hands sort as text: 32T3K is 32A3D.
"""

from functools import cached_property

from handrank.rules.categories import (
    FIVE_OF_A_KIND,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    QUADS,
    TRIPS,
    TWO_PAIR,
    Ladder,
)
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape
from handrank.rulesets._camel_mistakes import MISTAKES

_MORE_DIGITS = "0123456789ABCDEFGHIJ"
"""The digits for a subclass that has more ranks than `digits`."""


class Camel(Ruleset):
    """Camel Cards (Advent of Code 2023, day 7), both parts."""

    suits = ""
    ordered = True
    ladder: Ladder = (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS, FIVE_OF_A_KIND)
    digits = "23456789ABCDE"  # The highest rank gets the last digit, and so on down.
    parts = ("camel", "camel-jokers")
    mistakes = MISTAKES
    example = "Q7Q72 140\n9J9A9 35\n44T48 612"
    _other_names = "aoc day7 camelcards"

    def tiebreak(self, shape: Shape) -> str:
        """Returns what orders hands of one category: the cards as dealt, each as its hex digit."""
        return shape.dealt.translate(self._to_hex)

    @cached_property
    def _to_hex(self) -> dict[int, int]:
        """The translation from each rank's letter to its digit."""
        rank_count = len(self.ranks)
        if rank_count > len(self.digits):  # A subclass has added ranks.
            return str.maketrans(self.ranks, _MORE_DIGITS[:rank_count])
        return str.maketrans(self.ranks, self.digits[-rank_count:])
