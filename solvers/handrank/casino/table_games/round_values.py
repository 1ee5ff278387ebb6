"""Values a table game's round, for one hand or for all, with the engine that suits the game.

The engines give *figures*, which are sums over deals: of the gain, of its square, of the total bet,
and of 1 to count the deals. `GAIN`, `SQUARE` and `DEALS` are indexes along an axis of figures.

A round is a tree of decisions, whose options are folds, showdowns and later decisions. One engine
is for games with a board, and one for those without. Each is imported only when it is needed.
"""

from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.casino.table_games.rounds import TableRound
from handrank.engine.decisions.sizes import count_round_deals
from handrank.engine.decisions.tree import DEALS, GAIN, SQUARE, Fold
from handrank.lookup.multisets import Array
from handrank.rules.endings import Bets


class BestPlay(NamedTuple):
    """The figures of a whole round when every hand is played at its best.

    A *class* is the hands that differ only in their suits, and one hand stands for them all.
    """

    deals: int
    """How many deals the round has."""
    cards: Array
    """A column of cards for one hand of each class. With no board, the weakest is first."""
    figures: Array
    """By class, first option and figure: the sums over the deals in which that option is taken."""
    strengths: Array | None = None
    """In a game with no board, the strength of each class."""

    def mean(self, figure: int) -> float:
        """Returns the mean of one figure, such as `GAIN`, over all the deals."""
        return float(self.figures[..., figure].sum() / self.figures[..., DEALS].sum())

    @property
    def variance(self) -> float:
        """The variance of a round's gain."""
        return self.mean(SQUARE) - self.mean(GAIN) ** 2

    @property
    def chances(self) -> list[float]:
        """The share of all deals that takes each option of the first decision."""
        deals = self.figures[..., DEALS].sum(axis=0)
        return [float(chance) for chance in deals / deals.sum()]

    @property
    def chances_by_class(self) -> Array:
        """The share of each class's deals that takes each option, by class and option."""
        deals = self.figures[..., DEALS]
        chances: Array = deals / deals.sum(axis=1, keepdims=True)
        return chances


def best_play_of(table_round: TableRound) -> BestPlay:
    """Values every hand of a round, for the edge and the strategy of the first decision."""
    game = table_round.game
    # Each copy of the first decision counts only the deals in which one option is the best.
    nodes = table_round.tree.split_by_option()
    deals = count_round_deals(game, has_dealer=table_round.has_dealer)
    if game.board:
        from handrank.engine.decisions.with_board import figures_with_board

        by_class = figures_with_board(game, nodes, table_round.bet.dealer_needs)
        return BestPlay(deals, cards=np.array(by_class.hands, np.uint8).T, figures=by_class.figures)

    from handrank.engine.decisions.without_board import figures_of_every_hand

    by_hand = figures_of_every_hand(game, table_round.bet, nodes)
    return BestPlay(deals, by_hand.cards, by_hand.figures, by_hand.strengths)


def option_values(
    table_round: TableRound, hand: Cards, board: Cards, bets: Bets, shown: Cards
) -> list[float]:
    """Returns the round's expected gain for each option of the decision after these bets.

    The player has seen the `hand`, the `board` so far, and the dealer's `shown` cards.
    """
    game = table_round.game
    dealer_needs = table_round.bet.dealer_needs
    options = table_round.tree_after(bets).options
    # A fold loses the same whatever the cards, so only the other options need an engine.
    fold_figures = [option.figures for option in options if isinstance(option, Fold)]
    others = options[len(fold_figures) :]  # Any fold comes first.
    if game.board:
        from handrank.engine.decisions.with_board import figures_with_board

        [other_figures] = figures_with_board(game, others, dealer_needs, board, hand).figures
    else:
        from handrank.engine.decisions.without_board import figures_of_one_hand

        other_figures = figures_of_one_hand(game, dealer_needs, others, hand, shown)
    return [float(figures[GAIN] / figures[DEALS]) for figures in [*fold_figures, *other_figures]]
