"""Defines a `Mistake`: a bug that people's solvers are known to have, written so that it can run.

A *solver* is a learner's own program for ranking hands. To recognize the bug behind a wrong answer,
handrank has a *model solver*, in `tutoring/mistakes/`, which works as a learner's program does:

1. It sorts a hand, and makes a `Reading` of each *choice* of the cards that may play, such as each
   five of seven. A mistake's `sees` changes these readings.
2. It gives each reading a category, and keeps the best. A mistake's `keeps` changes that reading,
   which then breaks ties.
3. For a file of bids, it sorts the lines from the weakest hand, and adds up rank times bid. A
   mistake's `ranks` changes the order, and its `bids` changes the amounts.

A ruleset lists its mistakes in `mistakes`. This one never finds the ace-high straight:

>>> no_broadway = Mistake(
...     "no-broadway",
...     "It misses the ace-high straight.",
...     "Let an ace end a straight.",
...     sees=lambda reading: reading._replace(straight=False) if 14 in reading.ranks else reading,
... )
"""

from collections.abc import Callable
from typing import Any, NamedTuple


class Reading(NamedTuple):
    """How a solver sees one choice of a hand's cards.

    The examples are for the hand `9s Ah 9c Kd 4h 2c`, when all but the deuce are chosen.
    """

    ruleset: Any
    """The game's `Ruleset`."""
    hand: tuple[str, ...]
    """All the cards, highest first and then by suit: `("Ah", "Kd", "9c", "9s", "4h", "2c")`. In an
    ordered game, such as Camel Cards, they are in the order dealt."""
    values: tuple[int, ...]
    """The value of each card of `hand`: `(14, 13, 9, 9, 4, 2)`."""
    places: tuple[int, ...]
    """The indexes in `hand` of the chosen cards, in the order of `ranks`: `(2, 3, 0, 1, 4)`. In an
    ordered game they stay in the order dealt."""
    ranks: tuple[int, ...]
    """The chosen cards' values as played, larger groups first and then higher first:
    `(9, 9, 14, 13, 4)`."""
    groups: tuple[int, ...]
    """How many chosen cards there are of each rank, in the same order: `(2, 1, 1, 1)`."""
    straight: bool
    flush: bool
    dealt: str
    """The chosen cards' ranks as letters, in the order of `hand`: `AK994`."""


class Mistake(NamedTuple):
    """A known bug: how to describe it, and which steps of the model solver it changes."""

    name: str
    """A short name, such as `no-wheel`. Variants of one bug may share a name."""
    does: str
    """A sentence on what the solver does wrong."""
    fix: str
    """A sentence on how to put the solver right."""
    sees: Callable[[Reading], Reading | None] | None = None
    """Changes the reading of each choice before it gets a category, or returns None to skip it."""
    keeps: Callable[[Reading], Reading] | None = None
    """Changes the best reading once its category is settled, so it affects only the tiebreak."""
    ranks: Callable[[list[int]], list[int]] | None = None
    """Changes a bids file's order: the lines' indexes, of which the first gets rank 1."""
    applies: Callable[[Any], bool] | None = None
    """Whether the mistake is possible under a `Ruleset`. False saves a long search for hands that
    show it."""
    bids: Callable[[list[int]], list[int]] | None = None
    """Changes the amounts of a file's bids, which are in the file's order."""
    reads_bid: Callable[[str, int], int] | None = None
    """Gives the amount that is read for one line, from its hand's text and its true amount."""


def regroup(reading: Reading, values: list[int]) -> Reading:
    """Returns the reading as it would be if its chosen cards had these values.

    It is for a mistake that gives cards the wrong values. `values` is in the order of
    `reading.places`. The cards are grouped and sorted again, larger groups first and then higher
    first, but `straight`, `flush` and `dealt` stay as they are.
    """
    order = sorted(range(len(values)), key=lambda i: (-values.count(values[i]), -values[i]))
    ranks = tuple(values[i] for i in order)
    groups = tuple(map(values.count, dict.fromkeys(ranks)))
    places = reading.places if reading.ruleset.ordered else tuple(reading.places[i] for i in order)
    return reading._replace(ranks=ranks, groups=groups, places=places)
