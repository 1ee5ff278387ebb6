"""Finds what each hand gains by going all in at each turn, if the players use a given strategy.

A *class* is a starting hand such as `AKs`. A *strategy* has a row for each turn, with the chance of
going all in for each class. A *group* is the seats that are all in, and a *change* is what a player
gains or loses in the hand.

A player's cards are dealt at their turn, from those that the group has left, and go back into the
deck if they fold. So all that matters at a turn is the classes of the group, and an array about a
group has an axis for each member: none for a player who is first in, and two for an *overcall*,
which faces two players.

The values are worked out backward. If the button shoves, the big blind's turn is valued first: the
showdown where they call, and the blinds for the button where they fold. That is then the value of a
fold by the small blind, and so on. The chances of reaching each turn are worked out forward.

Overcalls take nearly all the time, so they are valued by themselves, in `OvercallValues`. The
earlier turns can then be valued many times over, for as long as the overcalls stay the same.
"""

from typing import NamedTuple

import numpy as np

from handrank.engine.all_ins.chances import AllInChances
from handrank.lookup.multisets import Array
from handrank.shoving.decisions import Group, Turn, Turns

_TREMBLE = 1e-9
"""The least chance of any action, in reaching a turn. So even a turn that should never come has a
best play: the one against a player who went all in by mistake, with any two cards."""


class OvercallValues(NamedTuple):
    """What follows once two players are all in. Each array's last axes are their two classes."""

    after_pair: dict[Group, Array]
    """For each group of two, every seat's expected change, times the chance of the second class."""
    fold_chances: dict[Turn, Array]
    changes_by_folding: dict[Turn, Array]
    """For each overcall, the expected change for the player whose turn it is, if they fold."""


class Gains(NamedTuple):
    """What a strategy leads to. The first two arrays are by turn and class, as the strategy is."""

    by_hand: Array
    """The value of going all in, less that of folding."""
    chances: Array
    """The chance that a hand comes to this turn, and that its player has this class."""
    changes: Array
    """Each seat's expected change."""


class Valuer:
    """Values the strategies of one spot."""

    def __init__(self, turns: Turns, changes: dict[Group, Array], chances: AllInChances) -> None:
        """`changes` has for each group an array by seat and finish."""
        self._turns = turns
        self._changes = changes
        self._chances = chances
        self._row_of = {turn: row for row, turn in enumerate(turns.every)}
        self._overcalls = [turn for turn in turns.every if len(turn.facing) == 2]
        self._overcall_rows = [self._row_of[turn] for turn in self._overcalls]
        self.class_count = len(chances.first)
        self._seat_count = len(next(iter(changes.values())))
        if chances.three_way is not None:
            self._third = chances.three_way.sum(axis=2)
            """By the classes of two players and then a third's, the chance of the third."""

    def value_overcalls(self, strategy: Array) -> OvercallValues:
        """Works backward through the overcalls, to the value of each group of two."""
        finishes_by_turn = self._finishes_after_overcalls(strategy)
        values = OvercallValues({}, {}, {})
        for pair in self._turns.groups(2):
            changes = np.tensordot(self._changes[pair], self._chances.two_way, axes=1)
            for turn in reversed(self._turns.after[pair]):
                finishes = finishes_by_turn[turn]
                values.fold_chances[turn] = np.maximum(1 - finishes.sum(axis=2), _TREMBLE)
                values.changes_by_folding[turn] = changes[turn.seat].copy()
                by_finish = self._changes[turn.group].astype(np.float32)
                changes *= values.fold_chances[turn]
                changes += np.tensordot(by_finish, finishes, axes=(1, 2))
            values.after_pair[pair] = changes * self._chances.second
        return values

    def _finishes_after_overcalls(self, strategy: Array) -> dict[Turn, Array]:
        """Returns each overcall's chance of a call and a finish, by two classes and the finish."""
        three_way = self._chances.three_way
        if three_way is None:
            return {}
        # One product for all the turns reads the large array only once.
        ranges = strategy[self._overcall_rows].astype(np.float32)
        products = ranges @ three_way.reshape(-1, self.class_count).T
        finishes = products.reshape(len(ranges), *three_way.shape[:-1])
        return dict(zip(self._overcalls, finishes, strict=True))

    def earlier_gains(self, strategy: Array, overcalls: OvercallValues) -> Gains:
        """Returns the gains at every turn but the overcalls, whose rows are left as zeros."""
        gains = Gains(np.zeros_like(strategy), np.zeros_like(strategy), np.zeros(self._seat_count))
        first = self._chances.first
        for turn, reach in reversed(self._reach_of_first_turns(strategy).items()):
            row = self._row_of[turn]
            after_shove = self._value_calls(turn, reach, strategy, overcalls, gains)
            gains.by_hand[row] = after_shove[turn.seat] - gains.changes[turn.seat]
            gains.chances[row] = reach * first
            shoves = first * strategy[row]
            gains.changes[:] = gains.changes * (1 - shoves.sum()) + after_shove @ shoves
        return gains

    def _value_calls(
        self, shove: Turn, reach: float, strategy: Array, overcalls: OvercallValues, gains: Gains
    ) -> Array:
        """Fills in the `gains` of the turns that face one shove, which has this chance to come.

        Returns the expected changes after the shove, by seat and the class of the shove.
        """
        second = self._chances.second
        changes: Array = self._changes[shove.group].repeat(self.class_count, axis=1)
        for turn, reach_by_class in reversed(self._reach_of_calls(shove, reach, strategy).items()):
            row = self._row_of[turn]
            after_call = overcalls.after_pair[turn.group]
            by_calling = reach_by_class @ after_call[turn.seat]
            by_folding = (reach_by_class * changes[turn.seat]) @ second
            gains.chances[row] = reach_by_class @ second
            gains.by_hand[row] = _ratio(by_calling - by_folding, gains.chances[row])
            fold_chances = 1 - second @ strategy[row]
            changes = changes * fold_chances + after_call @ strategy[row]
        return changes

    def all_gains(self, strategy: Array, overcalls: OvercallValues) -> Gains:
        """Returns the gains at every turn."""
        gains = self.earlier_gains(strategy, overcalls)
        three_way = self._chances.three_way
        if three_way is None:
            return gains

        reach_by_turn = self._reach_of_overcalls(strategy, overcalls)
        reaches = np.array([reach_by_turn[turn].ravel() for turn in self._overcalls])
        folds = np.array([overcalls.changes_by_folding[turn].ravel() for turn in self._overcalls])
        # The products are in single precision, in which the tiniest chances would be lost.
        totals = reaches.sum(axis=1, keepdims=True)
        reaches = (reaches / totals).astype(np.float32)
        pairs = self.class_count**2
        products = reaches @ three_way.reshape(pairs, -1)
        finishes = products.reshape(len(reaches), -1, self.class_count)
        by_finish = np.array([self._changes[turn.group][turn.seat] for turn in self._overcalls])
        by_calling = np.einsum("tf,tfc->tc", by_finish, finishes)  # By turn, finish and class.
        by_folding = (reaches * folds).astype(np.float32) @ self._third.reshape(pairs, -1)
        chances = finishes.sum(axis=1, dtype=float)
        gains.by_hand[self._overcall_rows] = _ratio(by_calling - by_folding, chances)
        gains.chances[self._overcall_rows] = chances * totals
        return gains

    def _reach_of_first_turns(self, strategy: Array) -> dict[Turn, float]:
        """Returns the chance that all fold up to each turn with no one all in."""
        reach_by_turn = {}
        reach = 1.0
        for turn in self._turns.after[()]:
            reach_by_turn[turn] = reach
            reach *= 1 - self._chances.first @ self._trembling(strategy, turn)
        return reach_by_turn

    def _reach_of_calls(self, shove: Turn, reach: float, strategy: Array) -> dict[Turn, Array]:
        """Returns the chance of coming to each turn that faces one shove, by the shove's class."""
        reach_by_turn = {}
        by_class = reach * self._chances.first * self._trembling(strategy, shove)
        for turn in self._turns.after[shove.group]:
            reach_by_turn[turn] = by_class
            by_class = by_class * (1 - self._chances.second @ self._trembling(strategy, turn))
        return reach_by_turn

    def _reach_of_overcalls(self, strategy: Array, overcalls: OvercallValues) -> dict[Turn, Array]:
        """Returns the chance of coming to each overcall, by the two classes that it faces."""
        reach_by_turn = {}
        for shove, reach in self._reach_of_first_turns(strategy).items():
            for call, by_class in self._reach_of_calls(shove, reach, strategy).items():
                calls = self._chances.second * self._trembling(strategy, call)
                by_classes = by_class[:, None] * calls
                for turn in self._turns.after[call.group]:
                    reach_by_turn[turn] = by_classes
                    by_classes = by_classes * overcalls.fold_chances[turn]
        return reach_by_turn

    def _trembling(self, strategy: Array, turn: Turn) -> Array:
        chances: Array = strategy[self._row_of[turn]] * (1 - 2 * _TREMBLE) + _TREMBLE
        return chances


def _ratio(totals: Array, chances: Array) -> Array:
    """Returns each total over its chance, or 0 for a class that can't be dealt."""
    return np.divide(totals, chances, out=np.zeros_like(totals), where=chances > 0)
