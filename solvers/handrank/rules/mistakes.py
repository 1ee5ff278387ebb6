"""A mistake is a small change to one step of a model solver, which `tutoring` runs."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Reading(NamedTuple):
    """How a solver sees one choice of a hand's cards. The last five fields are as in `Shape`."""

    ruleset: Any
    """The game's `Ruleset`."""
    hand: tuple[str, ...]
    """All the cards, as printed: highest first, then by suit; or as dealt, in an ordered game."""
    values: tuple[int, ...]
    """The value of each card of `hand`."""
    places: tuple[int, ...]
    """The indexes of the chosen cards, deciding cards first."""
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
    """Changes the reading of each choice before it is ranked. None skips that choice."""
    keeps: Callable[[Reading], Reading] | None = None
    """Changes the best reading, once its category is settled."""
    ranks: Callable[[list[int]], list[int]] | None = None
    """Changes a bids file's order: the lines' indexes, of which the first gets rank 1."""
    applies: Callable[[Any], bool] | None = None
    """Whether the mistake is possible under a `Ruleset`. Saying no saves a long search."""
    bids: Callable[[list[int]], list[int]] | None = None
    """Changes the amounts of a file's bids, which are in the file's order."""


def regrouped(reading: Reading, values: list[int]) -> Reading:
    """Returns the reading with other values for its cards, given in the order of `places`."""
    order = sorted(range(len(values)), key=lambda i: (-values.count(values[i]), -values[i]))
    ranks = tuple(values[i] for i in order)
    groups = tuple(map(values.count, dict.fromkeys(ranks)))
    places = reading.places if reading.ruleset.ordered else tuple(reading.places[i] for i in order)
    return reading._replace(ranks=ranks, groups=groups, places=places)
