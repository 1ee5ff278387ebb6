"""Finds the *grade* of each hand in an array: which of a round's thresholds it reaches.

A hand's *strength* is a number from 1 that orders hands, and its *rung* is its category's number.
The rung usually settles the grade. But a threshold such as a pair of fours splits a rung, and then
the ranks decide. Reading those takes plain Python, so only one hand is read among those alike.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from handrank.engine.strengths import score_columns
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game
from handrank.rules.standings import standing_so_far
from handrank.rules.thresholds import Standing

NOT_DEALT = -1
"""The grade of a hand that can't be dealt, since the board has one of its cards."""
_UNKNOWN = -2


class Grader:
    """Grades hands for one round. Threads may share one."""

    def __init__(self, game: Game, least_standings: Sequence[Standing]) -> None:
        self._game = game
        self._least_standings = least_standings
        self._known: tuple[Levels | None, Array] = (None, np.zeros(0))
        """The latest numbering of strengths, and the grade of each strength as far as is known."""

    def grades_of(self, hands: Array, strengths: Array, levels: Levels, board: int) -> Array:
        """Returns the grades of scored hands. Each is a column, which ends with `board` cards.

        A hand whose strength is 0 is `NOT_DEALT`.
        """
        by_strength = self._grade_by_strength(levels)
        grades: Array = by_strength.take(strengths)
        if grades.min(initial=0) > _UNKNOWN:
            return grades
        unknown = np.flatnonzero(grades == _UNKNOWN)
        keys = strengths[unknown]
        if not self._game.breaks_ties_by_ranks:
            keys = keys.astype(np.int64) << 32 | self._rank_set_numbers(hands[:, unknown])
        grades[unknown] = self._read_ranks(hands[:, unknown], keys, board)
        if self._game.breaks_ties_by_ranks:
            by_strength[keys] = grades[unknown]
        return grades

    def grades_so_far(self, hands: Array, is_dealt: Array, board: int) -> Array:
        """Returns the grades of hands that end with only the first `board` cards of the board."""
        if can_be_judged(self._game, len(hands) - board, board):
            [strengths], levels = score_columns(self._game, [hands], board)
            return self.grades_of(hands, strengths * is_dealt, levels, board)
        dealt = hands[:, is_dealt]
        grades = np.full(len(is_dealt), NOT_DEALT, np.int16)
        grades[is_dealt] = self._read_ranks(dealt, self._rank_set_numbers(dealt), board)
        return grades

    def _grade_by_strength(self, levels: Levels) -> Array:
        known_levels, by_strength = self._known
        if known_levels is levels:
            return by_strength
        rung_by_grade = [rung for rung, _ in self._least_standings]
        by_rung = [
            rung_by_grade.index(rung) if rung_by_grade.count(rung) == 1 else _UNKNOWN
            for rung in range(len(self._game.rungs))
        ]
        by_strength = np.array(by_rung, np.int16).take(levels.indexes)
        by_strength[0] = NOT_DEALT
        self._known = (levels, by_strength)
        return by_strength

    def _read_ranks(self, hands: Array, keys: Array, board: int) -> Array:
        """Returns the hands' grades, by judging one hand for each distinct key in plain Python."""
        _, examples, example_by_hand = np.unique(keys, return_index=True, return_inverse=True)
        own = len(hands) - board
        standings = (
            standing_so_far(self._game, cards[:own], cards[own:])
            for cards in hands[:, examples].T.tolist()
        )
        grades = [bisect_right(self._least_standings, standing) - 1 for standing in standings]
        return np.array(grades, np.int16).take(example_by_hand)

    def _rank_set_numbers(self, hands: Array) -> Array:
        """Returns a number for each column, which is the same for hands with the same ranks.

        Wild cards count as one more rank.
        """
        deck = self._game.deck
        wild_rank = deck.rank_codes
        rank_by_card = [
            wild_rank if card in deck.wild else deck.rank_of(card)
            for card in range(deck.card_codes)
        ]
        return multisets.number_of(wild_rank + 1, np.array(rank_by_card, np.uint8)[hands])
