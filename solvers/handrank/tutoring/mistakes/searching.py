"""How thousands of model solvers would order some hands. Each hand is judged few times."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations, zip_longest

import numpy as np

from handrank.cards.deck import Cards
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.rules.evaluator import Strength
from handrank.rules.faults import running_plugin
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.families import Member, members_of
from handrank.tutoring.mistakes.readings import Best, Readings, best_kept, best_seen, readings_of
from handrank.tutoring.mistakes.solver import (
    IN_A_MISTAKE,
    AnyMistake,
    Solver,
    changes_hands,
    mistakes_of,
)
from handrank.tutoring.mistakes.tiebreaks import MOST_DIGIT, digits_of

Mistakes = tuple[AnyMistake, ...]


def singles(game: Game) -> list[Mistakes]:
    return [*zip(mistakes_of(game)), *zip(members_of(game))]


def pairs(game: Game, others: list[Member]) -> list[Mistakes]:
    """Returns the pairs of the game's own mistakes and these members, each of two families."""
    every: list[AnyMistake] = [*mistakes_of(game), *others]
    return [(a, b) for a, b in combinations(every, 2) if a.name != b.name]


class ModelKeys:
    def __init__(self, game: Game, hands: Sequence[Cards]) -> None:
        self._game, self._hands = game, hands
        self._columns, self._changes = cache(self._find_columns), cache(self._find_changes)
        self._row_of = cache(lambda strength: (strength[0], *digits_of(game, strength[1])))

    def of(self, mistakes: Mistakes) -> Array:
        """Returns a number for each hand, which sorts as the solver sorts it."""
        afresh = tuple(filter(_judges_afresh, mistakes))
        # What one mistake does is used again for many pairs. What a pair does is used once.
        rungs, *digits = (self._columns if len(afresh) < 2 else self._find_columns)(afresh)
        for each in mistakes:
            if isinstance(each, Member) and each.change:
                rungs, digits = each.change(rungs, digits)
        return keys_of(_from_zero(column) for column in (rungs, *digits))

    def _find_columns(self, mistakes: Mistakes) -> list[Array]:
        """Returns the hands' rungs, and then each digit of their tiebreaks."""
        with running_plugin(self._game.ruleset._defined_at, IN_A_MISTAKE):
            match mistakes:
                case [Mistake() as only]:
                    return self._patched((), self._changes(only))
                case [Mistake() as a, Mistake() as b] if not (a.keeps and b.sees):
                    return self._patched((b,), self._after(a, b))
                case [Mistake() as a, Mistake() as b] if not (a.sees or b.keeps):
                    return self._patched((a,), self._after(b, a))
        return self._as_columns(map(Solver(self._game, mistakes).strength, self._hands))

    def _find_changes(self, mistake: Mistake) -> dict[int, Best]:
        """Returns, by its index, each hand to which the mistake does anything."""
        game, steps = self._game, [mistake]
        seen = (
            (best_seen(game, it, steps) for it in self._readings) if mistake.sees else self._right
        )
        judged = (best_kept(game, each, steps) for each in seen) if mistake.keeps else seen
        return {index: best for index, best in enumerate(judged) if best.is_changed}

    def _after(self, first: Mistake, second: Mistake) -> dict[int, Best]:
        """Applies `second` where `first` has acted. Anywhere else, it acts as it does alone."""
        game, changes, both = self._game, self._changes(first), (first, second)
        if not second.sees:
            return {index: best_kept(game, best, [second]) for index, best in changes.items()}
        return {i: best_kept(game, best_seen(game, self._readings[i], both), both) for i in changes}

    @cached_property
    def _readings(self) -> list[Readings]:
        return [readings_of(self._game, tuple(hand)) for hand in self._hands]

    @cached_property
    def _right(self) -> list[Best]:
        return [best_seen(self._game, each, ()) for each in self._readings]

    def _patched(self, mistakes: Mistakes, changes: dict[int, Best]) -> list[Array]:
        """Returns the columns for these mistakes, with some hands judged otherwise."""
        columns, indexes = [], np.fromiter(changes, int)
        new = self._as_columns(best.strength for best in changes.values())
        for old, changed in zip_longest(self._columns(mistakes), new):
            old = np.full(len(self._hands), -MOST_DIGIT) if old is None else old
            changed = -MOST_DIGIT if changed is None else changed
            columns.append(old.astype(np.result_type(old, changed)))
            columns[-1][indexes] = changed
        return columns

    def _as_columns(self, strengths: Iterable[Strength]) -> list[Array]:
        """A tiebreak that is shorter than others gets the lowest digit for those that it lacks."""
        rows = map(self._row_of, strengths)
        return [np.array(column) for column in zip_longest(*rows, fillvalue=-MOST_DIGIT)]


def _judges_afresh(mistake: AnyMistake) -> bool:
    return bool(mistake.new_cards if isinstance(mistake, Member) else changes_hands(mistake))


def _from_zero(column: Array) -> Array:
    """Returns numbers from 0 that sort as the column does, and are small enough for `keys_of`."""
    low, high = column.min(), column.max()
    if column.dtype == object or int(high) - int(low) >= 1 << 40:
        return np.unique(column, return_inverse=True)[1]
    found: Array = column - low
    return found
