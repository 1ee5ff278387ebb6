"""What the kernels' callers share: laying out their arguments, and reading their results."""

from collections.abc import Sequence
from itertools import accumulate, chain, combinations, pairwise

import numpy as np
from numpy.typing import DTypeLike

from handrank.engine.deal import Deal
from handrank.engine.kernels import LANES
from handrank.engine.kernels.dealing import Stock
from handrank.engine.kernels.pots import Scores
from handrank.engine.kernels.scoring import Choices
from handrank.engine.multisets import Array
from handrank.engine.tables import lookup_of
from handrank.engine.tally import Amount, Counts, Tally, amount


def choices_of(hands: Sequence[Sequence[int]], width: int, padding: int) -> Choices:
    """Each set of `width` of each hand's rows. A shorter hand is filled up with `padding`."""
    padded = ([*rows, *[padding] * (width - len(rows))] for rows in hands)
    sets = [list(combinations(rows, width)) for rows in padded]
    starts = list(accumulate(map(len, sets), initial=0))
    return Choices(np.array(list(chain(*sets)), np.uint32), np.array(starts))


def stock_of(cards: Sequence[int], endless: bool, end: int) -> Stock:
    """The cards are in order. Its gaps are those below `end`."""
    gaps = [(a + 1, b - a - 1) for a, b in pairwise([-1, *cards, end]) if b - a > 1]
    return Stock(len(cards), endless, np.array(gaps, np.uint8).reshape(-1, 2))


class Scoring:
    def __init__(self, deal: Deal, with_rungs: bool) -> None:
        lookup = lookup_of(deal.ruleset)
        assert lookup
        self._rungs = lookup.rungs if with_rungs else lookup.rungs[:0]
        self._hands = len(deal.hands)
        self._columns = self._hands + with_rungs * len(deal.ruleset.ladder)

    def blank(self, strength: DTypeLike) -> Scores:
        counts = np.zeros((self._hands, self._columns), np.int64)
        best, is_split, rows = (
            np.empty(LANES, strength),
            np.empty(LANES, np.uint8),
            np.empty((3, LANES), np.uint16),
        )
        return Scores(counts, self._rungs, best, rows[0], is_split, rows[1:])

    def tally(self, counts: Array, deals: int, weight: Amount) -> Tally:
        pots, rungs = Counts(), Counts()
        for hand, row in enumerate(counts.tolist()):
            pots |= {(hand, n): amount(c) for n, c in enumerate(row[: self._hands], 1) if c}
            rungs |= {(hand, n): amount(c) for n, c in enumerate(row[self._hands :]) if c}
        return Tally(deals, weight, pots, rungs)
