"""A card that repeats a suit or a rank is left out: As 2d 3c 4c plays as 3-2-A."""

from collections.abc import Iterable

from more_itertools import powerset

from handrank.rules.categories import Category
from handrank.rules.ruleset import Places
from handrank.rulesets.ace_five import AceFive


def _unlike(name: str, cards: int) -> Category:
    return Category(
        name, lambda shape: len(shape.ranks) == len(shape.groups) == len(shape.by_suit) == cards
    )


class Badugi(AceFive):
    """The most cards of different suits and ranks, then the lowest."""

    size = 4
    ladder = tuple(map(_unlike, ["badugi", "three cards", "two cards", "one card"], [4, 3, 2, 1]))
    example = "Ann: As 2d 3c ?\nBo: Ah 4c 5d 9s"

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        return filter(None, powerset(hand))
