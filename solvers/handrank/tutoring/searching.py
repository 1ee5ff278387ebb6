"""The answers that a file gets from thousands of model solvers. Each hand is judged few times."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, zip_longest
from typing import NamedTuple

import numpy as np

from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.rules.evaluator import Strength
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.families import Member, members_of
from handrank.tutoring.files import BidsFile, MatchupsFile
from handrank.tutoring.solver import TIE_RULES, AnyMistake, Solver, mistakes_of, tie_keys
from handrank.tutoring.tiebreaks import MOST_DIGIT, digits_of

Mistakes = tuple[AnyMistake, ...]


class _Columns(NamedTuple):
    rungs: Array
    digits: list[Array]


def singles(game: Game) -> list[Mistakes]:
    return [*zip(mistakes_of(game)), *zip(members_of(game))]


def pairs(game: Game, others: list[Member]) -> list[Mistakes]:
    """Returns the pairs of the game's own mistakes and these members, each of two families."""
    every: list[AnyMistake] = [*mistakes_of(game), *others]
    return [(a, b) for a, b in combinations(every, 2) if a.name != b.name]


class ModelAnswers:
    def __init__(self, game: Game, file: BidsFile | MatchupsFile) -> None:
        self._game, self._file, self._hands = game, file, file.hands
        self._columns, self._strengths = cache(self._find_columns), cache(self._find_strengths)
        self._ties = cache(self._find_ties)
        if isinstance(file, BidsFile):
            amounts = [bid.amount for bid in file.bids]
            is_small = max(amounts) * len(amounts) ** 2 < 1 << 62
            self._amounts = np.array(amounts, np.int64 if is_small else object)

    def of(self, mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
        """Yields the answer; or if these mistakes make new ties, one for each way to order them."""
        keys = self._keys(mistakes)
        if not isinstance(self._file, BidsFile):
            starts = np.cumsum([0, *map(len, self._file.matchups[:-1])])
            firsts, keys[starts] = keys[starts], -1
            yield (
                Solver(self._game, mistakes),
                int((firsts > np.maximum.reduceat(keys, starts)).sum()),
            )
            return
        order = keys.argsort(stable=True)
        has_new_ties = mistakes and (np.diff(keys[order]) == 0).sum() > self._right_ties
        for rule in TIE_RULES if has_new_ties else TIE_RULES[:1]:
            solver, ties = Solver(self._game, mistakes, rule), self._ties(rule)
            ranked = ties[keys[ties].argsort(stable=True)] if rule != TIE_RULES[0] else order
            if any(isinstance(each, Mistake) and each.ranks for each in mistakes):
                ranked = np.array(solver.reordered(ranked.tolist()), int)
            yield solver, int(self._amounts[ranked] @ np.arange(1, len(ranked) + 1))

    @property
    def _right_ties(self) -> int:
        return len(self._hands) - self._distinct

    @cached_property
    def _distinct(self) -> int:
        return len(set(self._strengths(())))

    def _keys(self, mistakes: Mistakes) -> Array:
        """Returns a number for each hand, which sorts as the solver sorts it."""
        rungs, digits = self._columns(tuple(filter(_judges_afresh, mistakes)))
        for each in mistakes:
            if isinstance(each, Member) and each.change:
                rungs, digits = each.change(rungs, digits)
        return keys_of(_from_zero(column) for column in (rungs, *digits))

    def _find_columns(self, mistakes: Mistakes) -> _Columns:
        rungs, tiebreaks = zip(*self._strengths(mistakes), strict=True)
        rows = zip_longest(*(digits_of(self._game, it) for it in tiebreaks), fillvalue=-MOST_DIGIT)
        return _Columns(np.array(rungs), [np.array(row) for row in rows])

    def _find_strengths(self, mistakes: Mistakes) -> list[Strength]:
        solver = Solver(self._game, mistakes)
        if not (acting := solver.in_turn()):
            return list(map(solver.strength, self._hands))
        # Where the first to act changes nothing, the second acts as it does alone.
        first, alone = Solver(self._game, acting[:1]), self._strengths(acting[1:])
        return [
            solver.strength(hand) if first.judge(hand).is_changed else strength
            for hand, strength in zip(self._hands, alone, strict=True)
        ]

    def _find_ties(self, rule: str) -> Array:
        assert isinstance(self._file, BidsFile)
        keys = tie_keys(self._game, self._file.bids, rule)
        return np.array(sorted(range(len(keys)), key=keys.__getitem__))


def _judges_afresh(mistake: AnyMistake) -> bool:
    return bool(mistake.new_cards if isinstance(mistake, Member) else mistake.sees or mistake.keeps)


def _from_zero(column: Array) -> Array:
    """Returns numbers from 0 that sort as the column does, and are small enough for `keys_of`."""
    low, high = column.min(), column.max()
    if column.dtype == object or int(high) - int(low) >= 1 << 40:
        return np.unique(column, return_inverse=True)[1]
    found: Array = column - low
    return found
