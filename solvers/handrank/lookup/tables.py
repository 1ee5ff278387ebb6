"""The arrays in which a hand's strength is looked up. There are three kinds.

- *Basic* tables are for exactly `Game.size` cards. If they are indexed by ranks, flushes are in the
  second half of `strengths`. A larger hand looks up each choice of its cards.
- *Lifted* tables judge a larger hand in one step. It gets the better of `strengths`, indexed by all
  its ranks, and `flushes`, indexed by a bit mask of the ranks in its commonest suit.
- *Board* tables are like lifted ones, but are indexed by two of a seat's cards and by a board.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from handrank.lookup.multisets import SYMBOLS, Array
from handrank.rules.evaluator import Strength

MAX_WIDTH, BOARD_WIDTH = 9, 5
STEP = 4
"""How many symbols the kernels turn into an index with one lookup."""


class StrengthTables(NamedTuple):
    """What the kernels need to judge `width` cards."""

    width: int
    steps: Array
    """A hand's index is a sum with a term from each row, chosen by `STEP` of its symbols."""
    strengths: Array
    flushes: Array
    flush_offset: int = 0
    wild: int = 0
    """A bit for each wild rank, since its suit doesn't matter to a flush."""
    ordered: bool = False
    """Whether the cards are looked up as dealt, not sorted."""
    by_card: bool = False
    """Whether a symbol is a whole card, not a rank. Each row of `steps` is then for one."""


class Lookup(NamedTuple):
    """A rule's answers for exactly `Game.size` cards."""

    tables: StrengthTables
    numbers: dict[Strength, int]
    terms: Array
    """What a card adds to a hand's index, by its position and symbol."""
    liftable: bool = False
    """Whether a larger hand's best is the better of its best ranks and its best flush."""

    @property
    def rungs(self) -> Array:
        """The rung of each strength, by the strength's number. `NOTHING` gets 0."""
        return np.array([max(rung, 0) for rung, _ in self.numbers], np.uint16)


def steps_of(terms: Array) -> Array:
    """Returns `StrengthTables.steps` for these terms. It has at least two rows."""
    padded = np.zeros((STEP * max(ceil(len(terms) / STEP), 2), SYMBOLS), np.uint32)
    padded[: len(terms)] = terms
    return np.array([np.ravel(sum(np.ix_(*group))) for group in chunked(padded, STEP)])
