"""Building the kernels' arguments, and reading their results."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, combinations, pairwise, product

import numpy as np

from handrank.engine.deal import Deal
from handrank.engine.kernels import LANES
from handrank.engine.kernels.dealing import Stock
from handrank.engine.kernels.scoring import Judge
from handrank.engine.kernels.winners import Scores
from handrank.engine.tally import Amount, Tally, amount
from handrank.lookup.lifting import board_tables, sets_looked_up, whole_tables
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.tables import StrengthTables
from handrank.rules.game import Game
from handrank.rules.pots import Claim


def judge_of(
    tables: StrengthTables, hands: Iterable[Iterable[Sequence[int]]], padding: int = 0
) -> Judge:
    """Returns a `Judge`. For each hand, `hands` lists the block's rows for each of its lookups.

    A lookup with too few cards is filled up with the row `padding`.
    """
    sets = [[[*rows, *[padding] * (tables.width - len(rows))] for rows in each] for each in hands]
    starts = list(accumulate(map(len, sets), initial=0))
    return Judge(tables, np.array(list(chain(*sets)), np.uint32), np.array(starts))


def seat_judges(game: Game, seats: Sequence[Sequence[int]], padding: int = 0) -> list[Judge]:
    """Returns a judge with board tables for each half of the pot, or [] if the game has none."""
    tables = [found for half in game.halves if (found := board_tables(half))]
    if len(tables) < len(game.halves):
        return []
    pairs = [list(combinations(rows, min(len(rows), 2))) for rows in seats]
    return [judge_of(each, pairs, padding) for each in tables]


def whole_judge(game: Game, hands: Sequence[Sequence[int]], board: int, padding: int) -> Judge:
    """Returns a judge for one half of the pot. The last `board` rows of each hand are the board."""
    tables = whole_tables(game, max(map(len, hands)))
    sets = (
        [[rows[i] for i in places] for places in sets_looked_up(game, tables, len(rows), board)]
        for rows in hands
    )
    return judge_of(tables, sets, padding)


def stock_of(cards: Sequence[int], endless: bool, end: int) -> Stock:
    """Returns these sorted cards as a `Stock`, with the gaps among the codes below `end`."""
    gaps = [(a + 1, b - a - 1) for a, b in pairwise([-1, *cards, end]) if b - a > 1]
    return Stock(len(cards), endless, np.array(gaps, np.uint8).reshape(-1, 2))


class Scoring:
    """Makes the `Scores` for a deal, and reads them."""

    def __init__(self, deal: Deal, with_rungs: bool) -> None:
        lookup, self._hands = lookup_of(deal.game), len(deal.hands)
        assert lookup
        self._strength = lookup.tables.strengths.dtype
        self._rungs = lookup.rungs if with_rungs else np.empty(0, np.uint16)
        self._claims: list[Claim] = [(n, n) for n in range(1, self._hands + 1)]
        if deal.game.second_half:
            self._claims = [(a, b) for a, b in product(range(self._hands + 1), repeat=2)]
        self._columns = len(self._claims) + with_rungs * len(deal.game.ladder)

    def blank(self) -> Scores:
        counts = np.zeros((self._hands, self._columns), np.int64)
        best, rows = np.empty((2, LANES), self._strength), np.empty((4, LANES), np.uint16)
        scratch = best, rows[:2], np.empty(LANES, np.uint8), rows[2:]
        return Scores(counts, len(self._claims), self._rungs, *scratch)

    def tally(self, counts: Array, deals: int, weight: Amount) -> Tally:
        tally = Tally(deals, weight)
        for hand, row in enumerate(counts.tolist()):
            for claim, count in zip(self._claims, row, strict=False):
                if count and any(claim):
                    tally.pots[hand, claim] = amount(count)
            for rung, count in enumerate(row[len(self._claims) :]):
                tally.rungs[hand, rung] = amount(count)
        return tally
