"""Counting every way to deal one hand, where many deals give alike hands."""

from collections import Counter
from collections.abc import Iterable
from math import comb

import numpy as np

from handrank.engine.breakdown_sums import filled
from handrank.engine.census import census_of, hands_from, ways_from
from handrank.engine.job import STRENGTHS, Job
from handrank.engine.strengths import scored
from handrank.engine.tally import Tally, amounts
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
        self._deal, self._wants = job.space, job.wants

    def chunks(self) -> Iterable[None]:
        return [None]

    def count(self, chunk: None) -> Tally:
        deals = self._deal.count
        return Tally(deals, deals, {(0, WHOLE): deals}, {0: amounts(self._by_level())})

    def _by_level(self) -> dict[int, float]:
        space, game = self._deal, self._deal.game
        if space.is_any_hand and space.slots == game.dealt_size:
            census = census_of(game)
            strengths, levels, ways = census.strengths, census.levels, census.ways
        else:
            drawn = hands_from(Counter(space.stock), space.slots)
            [strengths], levels = scored(game, [filled(space.hands[0], drawn)])
            ways = ways_from(np.bincount(space.stock), drawn)
        counts = (levels.finest if self._wants == STRENGTHS else levels).counted(strengths, ways)
        return {level: round(count) for level, count in counts.items()}


class ByRanks(ByCensus):
    """Judges each multiset of ranks once. It is for hands with cards to spare."""

    def _by_level(self) -> dict[int, float]:
        tables = lifted_by_ranks(self._deal.game, self._deal.slots)
        assert tables
        return _from_lifted_tables(self._deal.game, tables)


def _from_lifted_tables(game: Game, tables: StrengthTables) -> dict[int, float]:
    """Counts each multiset of ranks as if it had no flush, then corrects for the flushes."""
    size, suits, symbols = tables.width, len(game.deck.suits), game.deck.rank_codes + 1
    lookup = lookup_of(game)
    assert lookup
    index_of, counts = lookup.levels.indexes, np.zeros(len(lookup.levels.values), np.int64)
    np.add.at(counts, index_of[tables.strengths], _ways(game, size, suits))
    if tables.flushes is None:
        return lookup.levels.named(counts)
    for in_suit in range(game.size, size + 1):
        suited = multisets.listed(symbols, in_suit)[:, _ways(game, in_suit, 1) > 0]
        hands = multisets.all_joined(suited, multisets.listed(symbols, size - in_suit))
        unsuited = tables.strengths[multisets.number_of(symbols, hands)]
        flushes = tables.flushes[(1 << suited.astype(int)).sum(axis=0)[:, None]]
        ways = np.tile(suits * _ways(game, size - in_suit, suits - 1), (len(flushes), 1))
        np.subtract.at(counts, index_of[unsuited], ways)
        np.add.at(counts, index_of[np.maximum(unsuited, flushes)], ways)
    return lookup.levels.named(counts)


def _ways(game: Game, size: int, suits: int) -> Array:
    """Returns, for each multiset of ranks, how many sets of cards in `suits` suits have it."""
    hands = multisets.listed(game.deck.rank_codes + 1, size)
    ways = np.ones(hands.shape[1], np.int64)
    for label, symbol in game.deck.rank_code.items():
        by_count = np.array([comb(suits * (label in game.deck.ranks), n) for n in range(size + 1)])
        ways *= by_count[(hands == symbol).sum(axis=0)]
    return ways
