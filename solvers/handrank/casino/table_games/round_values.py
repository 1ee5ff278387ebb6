"""What a table game is worth: to one hand, and over all its deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.casino.table_games.rounds import Round
from handrank.engine.decisions.sizes import deals_in
from handrank.engine.decisions.tree import DEALS, GAIN, SQUARE, Fold, Node
from handrank.lookup.multisets import Array
from handrank.rules.endings import Bets


class Played(NamedTuple):
    """A round with the best play of every hand."""

    deals: int
    cards: Array
    """A column for one hand of each class. In a game with no board, the weakest is first."""
    figures: Array
    """By class, and by the first decision's option, for the deals in which it is taken."""
    strengths: Array = np.zeros(0)
    """In a game with no board, each class's."""

    def mean(self, figure: int) -> float:
        return float(self.figures[..., figure].sum() / self.figures[..., DEALS].sum())

    @property
    def variance(self) -> float:
        return self.mean(SQUARE) - self.mean(GAIN) ** 2

    @property
    def chances(self) -> list[float]:
        """How often each option is taken."""
        deals = self.figures[..., DEALS].sum(axis=0)
        return list(map(float, deals / deals.sum()))

    @property
    def shares(self) -> Array:
        """How often each class takes each option."""
        deals = self.figures[..., DEALS]
        shares: Array = deals / deals.sum(axis=1, keepdims=True)
        return shares


def played_best(rules: Round) -> Played:
    game, nodes = rules.game, rules.whole.each_apart()
    deals = deals_in(game, rules.has_dealer)
    if game.board:
        from handrank.engine.decisions.backward import RoundSoFar, totals_for

        hands, figures = totals_for(RoundSoFar(game, nodes, _rung_needed(rules)))
        return Played(deals, np.array(hands, np.uint8).T, figures)
    from handrank.casino.table_games.dealer_values import totals_without_board

    return Played(deals, *totals_without_board(rules, nodes))


def values_of(rules: Round, hand: Cards, board: Cards, bets: Bets, shown: Cards) -> list[float]:
    """Returns the expected gain of each option of the decision after these bets."""
    options = rules.decision_after(bets).options
    folds = [it.figures for it in options if isinstance(it, Fold)]
    figures = [*folds, *_figures(rules, options[len(folds) :], hand, board, shown)]
    return [float(it[GAIN] / it[DEALS]) for it in figures]


def _figures(rules: Round, nodes: Sequence[Node], hand: Cards, board: Cards, shown: Cards) -> Array:
    if rules.game.board:
        from handrank.engine.decisions.backward import RoundSoFar, totals_for

        so_far = RoundSoFar(rules.game, nodes, _rung_needed(rules), board, hand)
        return np.asarray(totals_for(so_far).figures[0])
    from handrank.casino.table_games.dealer_values import figures_without_board

    return figures_without_board(rules, nodes, hand, shown)


def _rung_needed(rules: Round) -> int:
    needs = rules.dealer_needs
    return 0 if isinstance(needs, str) else rules.game.rungs.index(needs)
