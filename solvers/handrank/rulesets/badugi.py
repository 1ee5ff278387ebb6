"""Badugi: a four-card lowball game, in which only cards of different suits and ranks play.

A card that repeats a suit or a rank is left out: As 2d 3c 4c plays as 3-2-A. More cards beat fewer,
and among hands of as many cards, the lowest wins.
"""

from collections.abc import Iterable

from more_itertools import powerset

from handrank.rules.categories import Category
from handrank.rules.ruleset import Places
from handrank.rulesets.ace_five import AceFive


def _all_different(name: str, count: int) -> Category:
    """Returns the category for exactly `count` cards, no two of which share a rank or a suit."""
    # A shape has an item in `ranks` for each card, `groups` for each rank, `by_suit` for each suit.
    return Category(
        name, lambda shape: len(shape.ranks) == len(shape.groups) == len(shape.by_suit) == count
    )


class Badugi(AceFive):
    """Badugi: the most cards of different suits and ranks, then the lowest."""

    size = 4
    # The lowest wins, so the best category comes first.
    ladder = (
        _all_different("badugi", 4),
        _all_different("three cards", 3),
        _all_different("two cards", 2),
        _all_different("one card", 1),
    )
    example = "Ann: As 2d 3c ?\nBo: Ah 4c 5d 9s"

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        """Returns the sets of cards, as indexes, that may play: any one or more of the hand's.

        A set that repeats a rank or a suit fits no category, and is ignored. There is no `board`.
        """
        return (places for places in powerset(hand) if places)
