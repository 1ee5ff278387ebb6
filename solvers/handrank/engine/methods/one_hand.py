"""Counting every hand that a deck can deal, where many deals give alike hands."""

from collections.abc import Iterable
from math import comb

import numpy as np

from handrank.engine.census import census_of
from handrank.engine.job import Job
from handrank.engine.tally import Tally, amount
from handrank.lookup import multisets
from handrank.lookup.lifting import lifted_by_ranks
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.strength_tables import StrengthTables
from handrank.rules.game import Game
from handrank.rules.pots import WHOLE


class ByCensus:
    """Judges each hand once, in however many ways a deck with copies can deal it."""

    compiled = False

    def __init__(self, job: Job) -> None:
        self._deal = job.deal

    def chunks(self) -> Iterable[None]:
        return [None]

    def count(self, chunk: None) -> Tally:
        deals, counts = self._deal.count, self._by_rung().tolist()
        rungs = {(0, rung): amount(count) for rung, count in enumerate(counts)}
        return Tally(deals, deals, {(0, WHOLE): deals}, rungs)

    def _by_rung(self) -> Array:
        census = census_of(self._deal.game)
        return np.bincount(census.rungs, census.ways).round()


class ByRanks(ByCensus):
    """Judges each multiset of ranks once. It is for hands with cards to spare."""

    def _by_rung(self) -> Array:
        tables = lifted_by_ranks(self._deal.game, self._deal.slots)
        assert tables
        return _from_lifted_tables(self._deal.game, tables)


def _from_lifted_tables(game: Game, tables: StrengthTables) -> Array:
    """Counts each multiset of ranks as if it had no flush, then corrects for the flushes."""
    size, suits, symbols = tables.width, len(game.deck.suits), game.deck.rank_codes + 1
    lookup = lookup_of(game)
    assert lookup
    rungs, counts = lookup.rungs, np.zeros(len(game.ladder), np.int64)
    np.add.at(counts, rungs[tables.strengths], _ways(game, size, suits))
    if tables.flushes is None:
        return counts
    for in_suit in range(game.size, size + 1):
        suited = multisets.listed(symbols, in_suit)[:, _ways(game, in_suit, 1) > 0]
        hands = multisets.all_joined(suited, multisets.listed(symbols, size - in_suit))
        unsuited = tables.strengths[multisets.number_of(symbols, hands)]
        flushes = tables.flushes[(1 << suited.astype(int)).sum(axis=0)[:, None]]
        ways = np.tile(suits * _ways(game, size - in_suit, suits - 1), (len(flushes), 1))
        np.subtract.at(counts, rungs[unsuited], ways)
        np.add.at(counts, rungs[np.maximum(unsuited, flushes)], ways)
    return counts


def _ways(game: Game, size: int, suits: int) -> Array:
    """Returns, for each multiset of ranks, how many sets of cards in `suits` suits have it."""
    hands = multisets.listed(game.deck.rank_codes + 1, size)
    ways = np.ones(hands.shape[1], np.int64)
    for label, symbol in game.deck.rank_code.items():
        by_count = np.array([comb(suits * (label in game.deck.ranks), n) for n in range(size + 1)])
        ways *= by_count[(hands == symbol).sum(axis=0)]
    return ways
