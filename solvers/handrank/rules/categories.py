"""Categories of hands, such as two pair, and the usual ones from which a game builds its ladder.

A *ladder* lists a game's categories, lowest first. Each category tests a *shape*: the facts about
the cards that play. Kings full of fours has the `ranks` (13, 13, 13, 4, 4) and the `groups` (3, 2).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from handrank.rules.shape import Shape, deck_of


class Category(NamedTuple):
    """A category of hands: a name, and a test of a hand's shape.

    A hand has the highest category on its ruleset's `ladder` that fits it.

    >>> COURTS = Category("courts", lambda shape: set(shape.faces) <= set("JQK"), "{many[0]} rule")
    >>> class Courts(handrank.Draw):
    ...     ladder = (*handrank.Draw.ladder, COURTS)
    >>> hand = handrank.evaluate(Courts, "Qs Qd Qh Kc Js")
    >>> hand.category, str(hand)
    ('courts', 'queens rule')
    """

    name: str
    fits: Callable[[Shape], bool]
    """Returns whether a shape is of this category."""
    phrase: str = ""
    """A format string that describes such a hand. Without one, the name serves.

    `one` and `many` list the names of the hand's distinct ranks, deciding rank first, as "ten" and
    as "tens".
    """


Ladder = Sequence[Category]
"""Categories, lowest first."""


def _has_groups(*sizes: int) -> Callable[[Shape], bool]:
    """Returns a test for exactly these groups, and any single cards: `(2, 2)` is two pair."""
    # Groups come largest first, so if the one after these is a single card, so are all the rest.
    first_groups = slice(len(sizes) + 1)
    allowed = {sizes, (*sizes, 1)}
    return lambda shape: shape.groups[first_groups] in allowed


HIGH_CARD = Category("high card", _has_groups(), "high card, {one[0]}")
PAIR = Category("pair", _has_groups(2), "pair of {many[0]}")
TWO_PAIR = Category("two pair", _has_groups(2, 2), "two pair, {many[0]} and {many[1]}")
TRIPS = Category("three of a kind", _has_groups(3), "three of a kind, {many[0]}")
FULL_HOUSE = Category("full house", _has_groups(3, 2), "full house, {many[0]} full of {many[1]}")
QUADS = Category("four of a kind", _has_groups(4), "four of a kind, {many[0]}")
FIVE_OF_A_KIND = Category("five of a kind", _has_groups(5), "five of a kind, {many[0]}")
STRAIGHT = Category("straight", lambda shape: shape.straight, "straight, {one[0]} high")
FLUSH = Category("flush", lambda shape: shape.flush, "flush, {one[0]} high")
STRAIGHT_FLUSH = Category(
    "straight flush", lambda shape: shape.straight and shape.flush, "straight flush, {one[0]} high"
)
ROYAL_FLUSH = Category(
    "royal flush", lambda shape: STRAIGHT_FLUSH.fits(shape) and shape.faces[0] in "Aa"
)


def is_pair_from(shape: Shape, rank: str) -> bool:
    """Whether the shape is one pair, of this rank or a higher one in its deck's own order.

    Rulesets build categories such as "jacks or better" from it.
    """
    return PAIR.fits(shape) and shape.ranks[0] >= deck_of(shape).value_from(rank)
