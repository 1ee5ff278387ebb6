"""Turning strengths into integers that compare in the same way, so that they fit in an array."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from handrank.lookup.multisets import Array
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game, Tiebreak

_MOST_WAITING = 1 << 16
_LARGEST_KEY = 1 << 62


class Levels(NamedTuple):
    """The level of each strength: its rung, or in a game with points, its score."""

    indexes: Array
    """By the strength's number, the index of its level in `values`. A rung is its own index."""
    values: Sequence[int]

    @property
    def finest(self) -> "Levels":
        """Each strength's number is a level of its own."""
        count = len(self.indexes)
        return Levels(np.arange(count, dtype=_type_for(count)), range(count))

    def named(self, amounts: Array) -> dict[int, Any]:
        """Returns the amounts that aren't 0 by their levels, given them by index."""
        found = np.flatnonzero(amounts)
        levels = found if isinstance(self.values, range) else np.take(self.values, found)
        return dict(zip(levels.tolist(), amounts[found].tolist(), strict=True))

    def counted(self, strengths: Array, weights: Array | None) -> dict[int, Any]:
        """Returns the weight of these strengths that is on each level."""
        return self.named(np.bincount(self.indexes.take(strengths), weights))


class Numbering:
    """Collects strengths, which may be millions, in arrays. Its first item is `NOTHING`."""

    def __init__(self) -> None:
        self.count = 0
        self._waiting: list[Strength] = []
        self._batches: list[tuple[Array, Array, Array]] = []
        self.add([NOTHING])

    def add(self, strengths: Iterable[Strength]) -> int:
        """Returns the index that the first of these gets. The others follow it."""
        start, before = self.count, len(self._waiting)
        self._waiting += strengths
        self.count += len(self._waiting) - before
        if len(self._waiting) > _MOST_WAITING:
            self._store()
        return start

    def finish(self, game: Game) -> tuple[Array, Levels]:
        """Returns each item's number, and each number's level. `NOTHING` is number 0."""
        self._store()
        rungs, lengths, digits = map(np.concatenate, zip(*self._batches, strict=True))
        starts = lengths.cumsum() - lengths

        def column(position: int) -> Array:
            # A tiebreak that has ended gets 0, since it is below one that goes on.
            found, goes_on = np.zeros(len(rungs), np.int64), lengths > position
            found[goes_on] = _small(digits[starts[goes_on] + position]) + 1
            return found

        keys = keys_of(chain([rungs + 1], map(column, range(lengths.max()))))
        numbers = _dense(keys)
        values: Sequence[int] = range(len(game.ladder))
        if game.scoring:
            scores = digits[starts[lengths > 0]].astype(np.int64)
            scores, found = np.unique(-scores if game.lowest_wins else scores, return_inverse=True)
            values, rungs = scores.tolist() or [0], rungs.astype(np.int64)
            rungs[lengths > 0] = found
        indexes = np.zeros(numbers.max() + 1, _type_for(len(values)))
        indexes[numbers] = rungs.clip(0)
        return numbers.astype(_type_for(len(indexes))), Levels(indexes, values)

    def _store(self) -> None:
        rungs, tiebreaks = zip(*self._waiting, strict=True) if self._waiting else ((), ())
        lengths = np.fromiter(map(len, tiebreaks), np.int32)
        self._batches.append((np.array(rungs, np.int16), lengths, _digits(tiebreaks)))
        self._waiting = []


def _type_for(count: int) -> type[np.unsignedinteger[Any]]:
    return np.uint16 if count <= 1 << 16 else np.uint32


def keys_of(columns: Iterable[Array]) -> Array:
    """Returns an integer for each row, which sorts as the row does. Its items are small, from 0."""
    keys: Array = np.zeros(1, np.int64)
    for column in columns:
        if int(keys.max() + 1) * (base := int(column.max()) + 1) > _LARGEST_KEY:
            keys = _dense(keys)
        keys = keys * base + column
    return keys


def _digits(tiebreaks: Sequence[Tiebreak]) -> Array:
    """Returns all their numbers, or their letters' codes, in one array of a narrow type."""
    if str in set(map(type, tiebreaks)):
        text = "".join(filter(None, tiebreaks))  # type: ignore[arg-type]
        digits = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    else:
        try:
            digits = np.fromiter(chain.from_iterable(tiebreaks), np.int64)
        except OverflowError:
            return np.fromiter(chain.from_iterable(tiebreaks), object)
    narrow = digits.astype(np.int8)
    return narrow if (narrow == digits).all() else digits


def _small(values: Array) -> Array:
    """Returns small integers from 0 that compare as the values do."""
    return values.astype(np.int64) + 128 if values.dtype == np.int8 else _dense(values)


def _dense(values: Array) -> Array:
    return np.unique(values, return_inverse=True)[1]
