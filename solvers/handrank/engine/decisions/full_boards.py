"""Judges every hand on some full boards, and counts the dealer's hands that each one meets.

A hand or a board is a column of *places*, which are the indexes of its cards in the stock.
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
        """Prepares to value the `ends` of a round, for the `player_hands` among the stock's hands.

        `board` is the cards that are out. `dealer_needs` is None if there is no dealer's hand.
        """
        self._game = game
        self._stock = stock
        self._cards_out = np.array(board, np.uint8)[:, None]
        self._dealer_needs = dealer_needs
        self._figures = figures_of_ends(ends)

        hands = stock.sets(game.dealt_size)
        if dealer_needs is None:  # Only the player's hands need judging.
            hands = hands[:, player_hands]
            self._player_columns = np.arange(len(player_hands), dtype=np.uint32)
        else:
            self._player_columns = player_hands.astype(np.uint32)
            self._sweep = BoardSweep(stock, hands, to_come=game.board - len(board))
        self._hand_cards = stock.cards.take(hands)
        self.hands_per_board = hands.shape[1]
        self._lacks_card = np.ones((len(stock.cards), self.hands_per_board), bool)
        """By place and hand, whether the hand lacks that card, and so can go with it on a board."""
        np.put_along_axis(self._lacks_card, hands, values=False, axis=0)

    def showdowns(self, runouts: Array) -> DealerCounts:
        """Returns the showdowns on some full boards, given a column of places for each runout."""
        strengths, rungs = self._strengths_and_rungs(runouts)
        counts = None
        if self._dealer_needs is not None:
            # With a board, a threshold is a whole category, so it falls between two strengths.
            qualifying_strength = int(np.count_nonzero(~self._dealer_needs.admits_rung(rungs)))
            counts = self._sweep.counts(strengths, qualifying_strength)
        one_per_case = (None,) * (1 if counts is None else counts.shape[2])
        return DealerCounts(
            strengths, self._player_columns, rungs, counts, one_per_case, self._figures
        )

    def _strengths_and_rungs(self, runouts: Array) -> tuple[Array, Array]:
        """Returns the strengths by runout and hand, and the rung of each strength.

        A hand that shares a card with the runout has strength 0.
        """
        runout_count = runouts.shape[1]
        is_live = np.ones((runout_count, self.hands_per_board), bool)
        for places in runouts:
            is_live &= self._lacks_card.take(places, axis=0)
        cards_out = self._cards_out.repeat(runout_count, axis=1)
        boards = np.vstack([cards_out, self._stock.cards.take(runouts)])
        whole_hands = hands_on_boards(self._hand_cards, boards, is_live)
        [strengths], levels = score_columns(self._game, [whole_hands], self._game.board)
        return strengths.reshape(is_live.shape) * is_live, levels.indexes
