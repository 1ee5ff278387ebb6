"""The things that a game gives points for, such as fifteens and runs in cribbage."""

from collections.abc import Callable
from typing import NamedTuple

from handrank.rules.shape import Shape


class Points(NamedTuple):
    """One thing that scores: a name, and a function that gives a hand's shape its points for that.

    A hand's score is the sum of its ruleset's `points`, and the higher score wins.

    >>> class Hearts(handrank.Ruleset):
    ...     size = 3
    ...     points = (
    ...         Points("values", lambda shape: sum(shape.ranks)),
    ...         Points("hearts", lambda shape: 10 * shape.suits.count("h")),
    ...     )
    >>> hand = handrank.evaluate(Hearts, "8h 5h 2c")
    >>> hand.points, hand.score
    ({'values': 15, 'hearts': 20}, 35)
    """

    name: str
    worth: Callable[[Shape], int]
    """Returns a shape's points: a whole number, which may be negative."""
