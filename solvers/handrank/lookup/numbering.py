"""Turning strengths into integers that compare in the same way, so that they fit in an array.

A strength is a rung (its category's number, from 0 for the weakest) and a tiebreak. Its *number* is
how many distinct strengths are below it. The lowest is always `NOTHING`, the strength of cards that
fit no category. Here are a pair of aces, king high, a pair of sixes, and the aces again:

>>> from handrank.registry import find
>>> numbering = Numbering()
>>> aces = (1, (14, 14, 13, 7, 2))
>>> numbering.add([aces, (0, (13, 9, 7, 4, 2)), (1, (6, 6, 14, 9, 2)), aces])
1
>>> numbers, levels = numbering.finish(find("draw"))
>>> numbers[1:].tolist()
[3, 1, 2, 3]

A number doesn't show the category, so `Levels` records each number's *level*: its rung, or in a
game with points, its score. Numbers 2 and 3 are pairs:

>>> levels.indexes.tolist()
[0, 0, 1, 1]
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from handrank.lookup.multisets import Array
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game, Tiebreak

_MOST_UNPACKED = 1 << 16
"""How many strengths may wait as tuples, which take far more memory than arrays do."""
_LARGEST_KEY = 1 << 62


class Levels(NamedTuple):
    """What hands are counted by: each strength's rung, or in a game with points, its score."""

    indexes: Array
    """For each strength's number, the index of its level in `values`."""
    values: Sequence[int]
    """The levels, in rising order. Rungs are a `range`, so a rung is its own index."""

    @property
    def by_strength_number(self) -> "Levels":
        """The levels for counting hands by exact strength: each number is a level of its own."""
        count = len(self.indexes)
        return Levels(np.arange(count, dtype=_index_type(count)), range(count))

    def by_level(self, amounts: Array) -> dict[int, Any]:
        """Turns an array with an amount for each of `values` into a dict by level, without 0s."""
        indexes = np.flatnonzero(amounts)
        levels = indexes if isinstance(self.values, range) else np.take(self.values, indexes)
        return dict(zip(levels.tolist(), amounts[indexes].tolist(), strict=True))

    def count_by_level(self, strengths: Array, weights: Array | None) -> dict[int, Any]:
        """Returns how many of these strengths' numbers are on each level, or their total weight."""
        return self.by_level(np.bincount(self.indexes.take(strengths), weights))


class Numbering:
    """Collects strengths, which may be millions, and then numbers them all at once.

    A number isn't known until every strength is in. So `add` gives out *indexes*, in the order of
    arrival, and `finish` says which number each index has. Index 0 is `NOTHING`.
    """

    def __init__(self) -> None:
        self.count = 0
        """How many strengths have been added, and so the index that the next will get."""
        self._unpacked: list[Strength] = []
        self._packed: list[_PackedStrengths] = []
        self.add([NOTHING])

    def add(self, strengths: Iterable[Strength]) -> int:
        """Adds strengths, and returns the index of the first. The others follow it."""
        first_index = self.count
        unpacked_before = len(self._unpacked)
        self._unpacked += strengths
        self.count += len(self._unpacked) - unpacked_before
        if len(self._unpacked) > _MOST_UNPACKED:
            self._pack()
        return first_index

    def finish(self, game: Game) -> tuple[Array, Levels]:
        """Returns the number of the strength at each index, and the level of each number."""
        self._pack()
        strengths = _PackedStrengths(
            rungs=np.concatenate([packed.rungs for packed in self._packed]),
            lengths=np.concatenate([packed.lengths for packed in self._packed]),
            digits=np.concatenate([packed.digits for packed in self._packed]),
        )
        numbers = _count_distinct_below(sort_keys_of(strengths.sort_columns()))
        level_values, level_indexes = _levels_of(game, strengths)
        level_by_number = np.zeros(numbers.max() + 1, _index_type(len(level_values)))
        level_by_number[numbers] = level_indexes
        number_type = _index_type(len(level_by_number))
        return numbers.astype(number_type), Levels(level_by_number, level_values)

    def _pack(self) -> None:
        """Moves the strengths that are still tuples into arrays."""
        rungs = [rung for rung, _ in self._unpacked]
        tiebreaks = [tiebreak for _, tiebreak in self._unpacked]
        lengths = np.fromiter(map(len, tiebreaks), np.int32)
        packed = _PackedStrengths(np.array(rungs, np.int16), lengths, _digits_of(tiebreaks))
        self._packed.append(packed)
        self._unpacked = []


class _PackedStrengths(NamedTuple):
    """Strengths in arrays. A tiebreak's *digits* are its numbers, or the codes of its letters."""

    rungs: Array
    """Each strength's rung, which is -1 for `NOTHING`."""
    lengths: Array
    """How many digits each strength's tiebreak has."""
    digits: Array
    """The digits of all the tiebreaks, end to end."""

    def starts(self) -> Array:
        """Returns where each strength's tiebreak starts in `digits`."""
        starts: Array = self.lengths.cumsum() - self.lengths
        return starts

    def sort_columns(self) -> Iterator[Array]:
        """Yields what the strengths sort by, for `sort_keys_of`: the rung, then each digit."""
        yield self.rungs + 1  # Columns must start from 0, and `NOTHING` has the rung -1.
        starts = self.starts()
        for position in range(self.lengths.max()):
            # A tiebreak that has ended gets 0, to sort below those that go on, which start from 1.
            column = np.zeros(len(self.rungs), np.int64)
            goes_on = self.lengths > position
            column[goes_on] = _as_small_integers(self.digits[starts[goes_on] + position]) + 1
            yield column


def _levels_of(game: Game, strengths: _PackedStrengths) -> tuple[Sequence[int], Array]:
    """Returns the game's levels, and each strength's index among them. `NOTHING` gets index 0."""
    if not game.scoring:
        return range(len(game.ladder)), strengths.rungs.clip(0)
    # With points, a tiebreak's first digit is the score, which is negated if the lowest wins.
    has_score = strengths.lengths > 0  # Only `NOTHING` has no digits.
    scores = strengths.digits[strengths.starts()[has_score]].astype(np.int64)
    if game.lowest_wins:
        scores = -scores
    distinct_scores, score_indexes = np.unique(scores, return_inverse=True)
    level_indexes = np.zeros(len(has_score), np.int64)
    level_indexes[has_score] = score_indexes
    return distinct_scores.tolist() or [0], level_indexes  # Index 0 must exist even with no scores.


def sort_keys_of(columns: Iterable[Array]) -> Array:
    """Returns an integer for each row, such that the integers sort as the rows do.

    The rows are given a column at a time, and hold small integers from 0. A row is read as the
    digits of one number. Before that can overflow, the keys so far are renumbered from 0, in order.

    >>> sort_keys_of([np.array([1, 0, 1]), np.array([2, 9, 0])]).tolist()
    [12, 9, 10]
    """
    keys: Array = np.zeros(1, np.int64)
    for column in columns:
        base = int(column.max()) + 1
        if int(keys.max() + 1) * base > _LARGEST_KEY:
            keys = _count_distinct_below(keys)
        keys = keys * base + column
    return keys


def _digits_of(tiebreaks: Sequence[Tiebreak]) -> Array:
    """Returns the tiebreaks' digits end to end, as signed bytes if they all fit, to save memory."""
    if str in set(map(type, tiebreaks)):
        # The filter drops the empty tuple of `NOTHING`. All the other tiebreaks are strings.
        text = "".join(filter(None, tiebreaks))  # type: ignore[arg-type]
        # UTF-32 holds each letter's code as one 32-bit integer.
        digits = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    else:
        try:
            digits = np.fromiter(chain.from_iterable(tiebreaks), np.int64)
        except OverflowError:  # A number needs over 64 bits, so keep them as Python's integers.
            return np.fromiter(chain.from_iterable(tiebreaks), object)
    as_bytes = digits.astype(np.int8)
    return as_bytes if (as_bytes == digits).all() else digits


def _as_small_integers(digits: Array) -> Array:
    """Returns small integers, none negative, that compare as the digits do."""
    if digits.dtype == np.int8:
        return digits.astype(np.int64) + 128  # Signed bytes start at -128, and need no sorting.
    return _count_distinct_below(digits)


def _count_distinct_below(values: Array) -> Array:
    """Returns how many distinct values are below each value: 70, 5, 70, 9 gives 2, 0, 2, 1."""
    _, counts = np.unique(values, return_inverse=True)
    return counts


def _index_type(count: int) -> type[np.unsignedinteger[Any]]:
    """Returns the narrower of the two types that compiled code reads, to index `count` things."""
    return np.uint16 if count <= 1 << 16 else np.uint32
