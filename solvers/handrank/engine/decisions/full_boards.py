"""Judges hands on some full boards, and counts the dealer's hands that each of the player's meets.

The *stock* is the deck, less the cards that are out, and a *runout* is the rest of a board. A hand
or a runout is a column of *places*, which are the indexes of its cards in the stock. A *strength*
is a number from 1 that orders hands, and a *rung* is a category's number.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.census import ways_from_copies
from handrank.engine.decisions.choosing import FullRows
from handrank.engine.decisions.grading import Grader
from handrank.engine.decisions.proxies import Proxies
from handrank.engine.decisions.renaming import HandList, Stock
from handrank.engine.decisions.sweep import SortedHands, Sweep
from handrank.engine.decisions.tree import SHOWDOWN_CASES, ShowdownTerms
from handrank.engine.methods.sweep.sweeper import hands_on_boards
from handrank.engine.strengths import score_columns, sorted_keys
from handrank.lookup.multisets import Array
from handrank.rules.game import Game


class RunoutScorer:
    """Scores some hands of a stock on any boards. Threads may share one."""

    def __init__(self, game: Game, stock: Stock, board: Cards, hands: HandList) -> None:
        """`board` is the board's cards that are out."""
        self._game = game
        self._stock = stock
        self._cards_out = np.array(board, np.uint8)[:, None]
        self._hands = hands

    @cached_property
    def _lacks_card(self) -> Array:
        """By place and hand, whether the hand lacks that card, and so can go with it on a board."""
        lacks_card = np.ones((len(self._stock.cards), self._hands.hand_count), bool)
        np.put_along_axis(lacks_card, self._hands.places, values=False, axis=0)
        return lacks_card

    def columns(self, runouts: Array) -> tuple[Array, Array]:
        """Returns a column of cards for each hand on each board, and whether each can be dealt.

        The second array is by runout and hand.
        """
        runout_count = runouts.shape[1]
        is_dealt = np.ones((runout_count, self._hands.hand_count), bool)
        for places in runouts:
            is_dealt &= self._lacks_card.take(places, axis=0)
        cards_out = self._cards_out.repeat(runout_count, axis=1)
        boards = np.vstack([cards_out, self._stock.cards.take(runouts)])
        return hands_on_boards(self._hands.cards, boards, is_dealt), is_dealt

    def strengths_and_rungs(self, runouts: Array) -> tuple[Array, Array]:
        """Returns the strengths by runout and hand, and the rung of each strength.

        A hand that shares a card with the runout has strength 0.
        """
        columns, is_dealt = self.columns(runouts)
        [strengths], levels = score_columns(self._game, [columns], self._game.board)
        return strengths.reshape(is_dealt.shape) * is_dealt, levels.indexes


class Contestants(NamedTuple):
    """All that the player and the dealer may hold, and that the dealer may show."""

    players: HandList
    dealers: HandList | None
    """The dealer's hands, which may be the very same list as the player's; or None if none."""
    shown_sets: HandList


class _Judged(NamedTuple):
    """The player's hands, or the dealer's, judged on some boards. Arrays are by board and hand."""

    strengths: Array
    grades: Array

    def sorted(self) -> SortedHands:
        return SortedHands(*sorted_keys(self.strengths, highest=int(self.strengths.max())))


class FullBoardJudge:
    """Gives the showdowns of the player's views on any full boards. Threads may share one.

    A *view* is a hand together with a set of cards shown. All of one hand's views are side by side.
    """

    def __init__(
        self,
        game: Game,
        showdown: ShowdownTerms,
        stock: Stock,
        board: Cards,
        contestants: Contestants,
        proxies: Proxies | None,
    ) -> None:
        players, dealers, shown_sets = contestants
        self._game = game
        self._showdown = showdown
        self._proxies = proxies
        self._grader = Grader(game, showdown.grades)
        self._weights = _ways_to_deal_views(stock, players, shown_sets)
        self.shown_set_count = shown_sets.hand_count if len(shown_sets.places) else None
        """How many views a hand has, or None if the dealer shows nothing."""
        sides = [players] if dealers is None or dealers is players else [players, dealers]
        self._scorers = [RunoutScorer(game, stock, board, hands) for hands in sides]
        self._board_size = len(board)
        self._sweep = None
        if dealers is not None:
            may_fail = showdown.qualifying_grade > 0
            self._sweep = Sweep(stock, players, dealers, shown_sets, may_fail)
        self.work_per_board = max(len(self._weights), sides[-1].hand_count)

    def showdowns(self, runouts: Array) -> FullRows:
        """Returns how the player's views fare on some full boards, given each board's runout."""
        if self._proxies is None:
            return self._showdowns_by_judging(runouts)
        proxy_boards, sources = self._proxies.among(runouts)
        rows = self._showdowns_by_judging(proxy_boards)
        assert rows.counts is not None
        by_source = rows.counts.reshape(-1, rows.counts.shape[-1])
        return rows._replace(grades=rows.grades.take(sources), counts=by_source, sources=sources)

    def _showdowns_by_judging(self, runouts: Array) -> FullRows:
        sides = self._judge(runouts)
        counts = None
        if self._sweep is not None:
            sorted_sides = [side.sorted() for side in sides]
            qualifies = sides[-1].grades >= self._showdown.qualifying_grade
            counts = self._sweep.counts(sorted_sides[0], sorted_sides[-1], qualifies)
        one_per_case = (None,) * len(SHOWDOWN_CASES[self._showdown.cases])
        return FullRows(
            sides[0].grades, self.shown_set_count, self._weights, counts, None, one_per_case
        )

    def grades_so_far(self, runouts: Array) -> Array:
        """Returns the player's grades on some boards that aren't full, by board and hand."""
        columns, is_dealt = self._scorers[0].columns(runouts)
        board_size = self._board_size + len(runouts)
        grades = self._grader.grades_so_far(columns, is_dealt.ravel(), board_size)
        return grades.reshape(is_dealt.shape)

    def _judge(self, runouts: Array) -> list[_Judged]:
        """Judges the player's hands; and then the dealer's, if those are another list."""
        board_size = self._game.board
        sides = [scorer.columns(runouts) for scorer in self._scorers]
        # Without lookup tables, strengths can be compared only if they come from one call.
        scored = score_columns(self._game, [columns for columns, _ in sides], board_size)
        judged = []
        for (columns, is_dealt), strengths in zip(sides, scored.strengths, strict=True):
            strengths *= is_dealt.ravel()
            grades = self._grader.grades_of(columns, strengths, scored.levels, board_size)
            judged.append(
                _Judged(strengths.reshape(is_dealt.shape), grades.reshape(is_dealt.shape))
            )
        return judged


def _ways_to_deal_views(stock: Stock, players: HandList, shown_sets: HandList) -> Array:
    """Returns in how many ways each hand can be dealt together with each set of cards shown."""
    ways = np.ones(players.hand_count) if players.ways is None else players.ways
    if not len(shown_sets.places):
        return ways
    every_place = np.arange(len(stock.cards))
    copies_held = (players.places[..., None] == every_place).sum(axis=0, dtype=np.uint8)
    ways_to_show = ways_from_copies(stock.copies - copies_held, shown_sets.places)
    by_view: Array = (ways[:, None] * ways_to_show).ravel()
    return by_view
