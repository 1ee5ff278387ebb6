"""Judges every hand on some full boards, and counts the dealer's hands that each one meets.

The *stock* is the deck, less the board's cards that are out, and a *runout* is the rest of a board.
A hand or a runout is a column of *places*, which are the indexes of its cards in the stock. A
*strength* is a number from 1 that orders hands, and a *rung* is a category's number.
"""

from collections.abc import Sequence

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.decisions.board_sweep import BoardSweep
from handrank.engine.decisions.choosing import DealerCounts
from handrank.engine.decisions.renaming import Stock
from handrank.engine.decisions.tree import Node, figures_of_ends
from handrank.engine.methods.sweep.sweeper import hands_on_boards
from handrank.engine.strengths import score_columns
from handrank.lookup.multisets import Array
from handrank.rules.bets import Threshold
from handrank.rules.game import Game


class RunoutScorer:
    """Scores some hands of a stock on any full boards. Threads may share one."""

    def __init__(self, game: Game, stock: Stock, board: Cards, hands: Array) -> None:
        """`board` is the cards that are out, and `hands` has a column of places for each hand."""
        self._game = game
        self._stock = stock
        self._cards_out = np.array(board, np.uint8)[:, None]
        self._hand_cards = stock.cards.take(hands)
        self._lacks_card = np.ones((len(stock.cards), hands.shape[1]), bool)
        """By place and hand, whether the hand lacks that card, and so can go with it on a board."""
        np.put_along_axis(self._lacks_card, hands, values=False, axis=0)

    def strengths_and_rungs(self, runouts: Array) -> tuple[Array, Array]:
        """Returns the strengths by runout and hand, and the rung of each strength.

        A hand that shares a card with the runout has strength 0.
        """
        runout_count = runouts.shape[1]
        is_live = np.ones((runout_count, self._hand_cards.shape[1]), bool)
        for places in runouts:
            is_live &= self._lacks_card.take(places, axis=0)
        cards_out = self._cards_out.repeat(runout_count, axis=1)
        boards = np.vstack([cards_out, self._stock.cards.take(runouts)])
        whole_hands = hands_on_boards(self._hand_cards, boards, is_live)
        [strengths], levels = score_columns(self._game, [whole_hands], self._game.board)
        rung_by_strength = levels.indexes
        return strengths.reshape(is_live.shape) * is_live, rung_by_strength


class FullBoardJudge:
    """Gives the showdowns of the player's hands on any full boards. Threads may share one."""

    def __init__(
        self,
        game: Game,
        stock: Stock,
        board: Cards,
        player_hands: Array,
        ends: Sequence[Node],
        dealer_needs: Threshold | None,
    ) -> None:
        """Prepares to value a round's `ends`, which are its showdowns after each way to bet.

        `player_hands` are indexes among all the stock's hands. `board` is the cards that are out.
        `dealer_needs` is the least with which the dealer qualifies, or None if there is no dealer's
        hand.
        """
        self._dealer_needs = dealer_needs
        self._figures = figures_of_ends(ends)

        hands = stock.sets(game.dealt_size)
        if dealer_needs is None:  # Only the player's hands need judging.
            hands = hands[:, player_hands]
            self._player_columns = np.arange(len(player_hands), dtype=np.uint32)
        else:
            self._player_columns = player_hands.astype(np.uint32)
            self._sweep = BoardSweep(stock, hands, to_come=game.board - len(board))
        self._scorer = RunoutScorer(game, stock, board, hands)
        self.hands_per_board = hands.shape[1]

    def showdowns(self, runouts: Array) -> DealerCounts:
        """Returns how the player's hands fare on some full boards, given each board's runout.

        The result has each hand's strength on each board. With a dealer, it also counts the
        dealer's hands in each *case*: a win, a tie or a loss, against a dealer who qualifies or
        doesn't.
        """
        strengths, rungs = self._scorer.strengths_and_rungs(runouts)
        counts = None
        if self._dealer_needs is not None:
            # With a board, the dealer qualifies by category alone. `rungs` is by strength, so the
            # count of those that fall short is the first strength that qualifies.
            qualifying_strength = int(np.count_nonzero(~self._dealer_needs.admits_rung(rungs)))
            counts = self._sweep.counts(strengths, qualifying_strength)
        # With no dealer, every case gains the same, so one is enough.
        one_per_case = (None,) * (1 if counts is None else counts.shape[2])
        return DealerCounts(
            strengths=strengths,
            columns=self._player_columns,
            rungs=rungs,
            counts=counts,
            one_per_case=one_per_case,
            figures=self._figures,
        )
