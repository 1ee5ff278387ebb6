"""Thresholds: the least that a hand must be, for a dealer to qualify or for a bet to be allowed.

An author states one as a category, or as deciding ranks: `"K"` is king high, and `"44"` is a pair
of fours. A threshold and a hand both have a *standing*, and the hand reaches the threshold if its
standing is at least as great. `standings.py` finds a hand's.

>>> threshold_of(handrank.Draw(), "AK")
Threshold(standing=(0, (14, 13)), name='ace-king high')
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from handrank.cards.spelling import name_of
from handrank.rules.categories import Category
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import HiddenFactError, shape_of

Standing = tuple[int, tuple[int, ...]]
"""A *rung*, which is a category's number from 0 for the weakest; and then the values of the
deciding ranks. In lowball those are negated, so that the greater standing is always the better."""


class Threshold(NamedTuple):
    """The least that a hand must be. Any better hand reaches it too."""

    standing: Standing
    name: str


ANY_HAND = Threshold((0, ()), "")
"""The threshold of a dealer who always qualifies."""


def threshold_of(ruleset: Ruleset, stated: object) -> Threshold:
    """Returns the threshold that is stated as a category or as ranks, or raises `ValueError`."""
    rungs = _rungs_of(ruleset)
    deck = ruleset.deck
    if isinstance(stated, Category) and stated in rungs:
        return Threshold((rungs.index(stated), ()), stated.name)
    is_ranks = isinstance(stated, str) and set(stated) <= set(deck.ranks)
    if not (isinstance(stated, str) and is_ranks and 0 < len(stated) <= ruleset.size):
        name = stated.name if isinstance(stated, Category) else stated
        raise ValueError(
            f"{name!r:.60}; expected a Category that is on its ladder, without quotes; or up to"
            f" {ruleset.size} deciding ranks from {deck.ranks}, such as {deck.ranks[-1] * 2!r}"
        )
    values = deciding_first([deck.values[label] for label in stated])
    labels = deck.faces_of(tuple(values))
    if len(set(values)) == len(values):
        rung = rungs.index(ruleset.ladder[0])
        names = "-".join(name_of(label, deck.ranks) for label in labels)
        name = f"{names} {'low' if ruleset.lowest_wins else 'high'}"
    else:
        rung = rung_made_by(ruleset, values)
        name = f"{'-'.join(labels)} ({rungs[rung].name})"
    return Threshold(standing_at(ruleset, rung, values), name)


def standing_at(ruleset: Ruleset, rung: int, values: Sequence[int]) -> Standing:
    """Returns the standing of a hand on this rung, whose deciding ranks have these values."""
    sign = -1 if ruleset.lowest_wins else 1
    return rung, tuple(sign * value for value in values)


def _rungs_of(ruleset: Ruleset) -> list[Category]:
    return list(ruleset.ladder[::-1] if ruleset.lowest_wins else ruleset.ladder)


def deciding_first(values: list[int]) -> list[int]:
    """Returns values in the order of `shape.ranks`: larger groups first, and then higher first."""
    return sorted(values, key=lambda value: (values.count(value), value), reverse=True)


def rung_made_by(ruleset: Ruleset, values: list[int]) -> int:
    """Returns the rung of a hand that has these values and the worst kickers, such as 4-4-5-3-2."""
    deck = ruleset.deck
    kickers = sorted(set(deck.values.values()).difference(values), reverse=ruleset.lowest_wins)
    whole_hand = [*values, *kickers][: ruleset.size]
    shape = shape_of(whole_hand, flush=False, dealt=None, wilds=0)
    shape.straight = False
    shape._deck = deck
    for category in reversed(ruleset.ladder):
        with suppress(HiddenFactError):  # Ranks alone can't make a category that reads the suits.
            if category.fits(shape):
                return _rungs_of(ruleset).index(category)
    return 0
