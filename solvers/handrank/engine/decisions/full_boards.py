"""Judging every hand on some full boards."""

from collections.abc import Sequence

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.decisions.choosing import DealerCounts
from handrank.engine.decisions.dealer_hands import DealerHands
from handrank.engine.decisions.renaming import Stock
from handrank.engine.decisions.tree import Node, figures_of
from handrank.engine.methods.sweep.sweeper import on_boards
from handrank.engine.strengths import scored
from handrank.lookup.multisets import Array
from handrank.rules.game import Game


class FullBoards:
    def __init__(
        self,
        game: Game,
        stock: Stock,
        out: Cards,
        players: Array,
        ends: Sequence[Node],
        needed: int | None,
    ) -> None:
        """`out` is the board so far, and `players` index the stock's hands.

        `needed` is the weakest rung with which the dealer qualifies, or None if there is no dealer.
        """
        self._game, self._stock, self._needed = game, stock, needed
        self._out = np.array(out, np.uint8)[:, None]
        hands, self._figures = stock.every(game.dealt_size), figures_of(ends)
        if needed is None:
            hands, players, self._dealer = hands[:, players], np.arange(len(players)), None
        else:
            self._dealer = DealerHands(stock, hands, game.board - len(out))
        self._cards, self._columns = stock.cards.take(hands), players.astype(np.uint32)
        self.hands = hands.shape[1]
        """How many are judged on each board."""
        self._is_apart = np.ones((len(stock.cards), self.hands), bool)
        """For each place in the stock, whether each hand lacks it."""
        np.put_along_axis(self._is_apart, hands, False, axis=0)

    def judged(self, boards: Array) -> DealerCounts:
        """`boards` has a column of places in the stock for each."""
        game, is_live = self._game, np.ones((boards.shape[1], self.hands), bool)
        for places in boards:
            is_live &= self._is_apart.take(places, axis=0)
        shared = np.vstack([self._out.repeat(len(is_live), axis=1), self._stock.cards.take(boards)])
        [found], levels = scored(game, [on_boards(self._cards, shared, is_live)], game.board)
        strengths, rungs = found.reshape(is_live.shape) * is_live, levels.indexes
        if self._dealer is None:
            return DealerCounts(strengths, self._columns, rungs, None, (None,), self._figures)
        counts = self._dealer.counts(strengths, int(np.count_nonzero(rungs < self._needed)))
        cases = (None,) * counts.shape[2]
        return DealerCounts(strengths, self._columns, rungs, counts, cases, self._figures)
