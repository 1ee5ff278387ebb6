"""Hands rank by category, then by their cards in order, compared as hex: 32T3K is 32A3D."""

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


class Camel(Ruleset):
    """Camel Cards (Advent of Code 2023, day 7), both parts."""

    suits, ordered = "", True
    ladder: Ladder = (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS, FIVE_OF_A_KIND)
    digits = "23456789ABCDE"  # The highest rank gets the last digit, and so on down.
    parts = ("camel", "camel-jokers")
    mistakes = MISTAKES
    example = "Q7Q72 140\n9J9A9 35\n44T48 612"
    _other_names = "aoc day7 camelcards"

    def tiebreak(self, shape: Shape) -> str:
        return shape.dealt.translate(self._to_hex)

    @cached_property
    def _to_hex(self) -> dict[int, int]:
        enough = len(self.digits) >= len(self.ranks)
        digits = self.digits[-len(self.ranks) :] if enough else _MORE_DIGITS[: len(self.ranks)]
        return str.maketrans(self.ranks, digits)
