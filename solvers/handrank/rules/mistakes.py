"""A mistake is a small change to one step of a model solver, which `tutoring` runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from handrank.rules.ruleset import Ruleset


class Reading(NamedTuple):
    """What a solver makes of one choice of a hand's cards. The last five facts are a `Shape`'s."""

    ruleset: "Ruleset"
    hand: tuple[str, ...]
    """All the cards, as printed: highest first, then by suit; or as dealt, in an ordered game."""
    values: tuple[int, ...]
    """Of each of those."""
    places: tuple[int, ...]
    """Which of them are chosen, deciding cards first."""
    ranks: tuple[int, ...]
    groups: tuple[int, ...]
    straight: bool
    flush: bool
    dealt: str


class Mistake(NamedTuple):
    """A name, a sentence on what the solver does, one on the fix, and the steps that go wrong."""

    name: str
    does: str
    fix: str
    sees: Callable[[Reading], Reading | None] | None = None
    """Changes the reading of each choice, before it gets its category; or overlooks it."""
    keeps: Callable[[Reading], Reading] | None = None
    """Changes the best reading, once its category is settled."""
    ranks: Callable[[list[int]], list[int]] | None = None
    """Changes a bids file's order: the lines' indexes, of which the first gets rank 1."""
    applies: Callable[["Ruleset"], bool] | None = None
    """Spares the search for hands that show it, in a game where none can."""


def regrouped(reading: Reading, values: list[int]) -> Reading:
    """The reading of cards with these values, which are in the order of `reading.places`."""
    order = sorted(range(len(values)), key=lambda i: (-values.count(values[i]), -values[i]))
    ranks = tuple(values[i] for i in order)
    groups = tuple(map(values.count, dict.fromkeys(ranks)))
    places = reading.places if reading.ruleset.ordered else tuple(reading.places[i] for i in order)
    return reading._replace(ranks=ranks, groups=groups, places=places)
