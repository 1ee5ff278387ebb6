"""The kernel of a *sweep*, which finds how much of the other seat's range each hand beats.

On one board, the hands of both seats are sorted by strength, and passed from the weakest up. A hand
beats all those that were passed before it, except that it can't meet one that shares a card with
it. So the kernel keeps, for each *subset* of cards, the weight of the passed hands that hold that
subset. By inclusion and exclusion, a hand beats all the passed hands, less those that hold each of
its cards, plus those that hold each two of its cards, and so on.

On 2c 7d 9h Kh Ad, say that Qd Qc, Ks Jd, As Jd and As Qd have been passed when As Ks is reached:

    subset   passed hands that hold it   sign
    none     4                           +
    As       2                           -
    Ks       1                           -
    As Ks    0                           +

So As Ks beats 4 - 2 - 1 + 0 = 1 hand that it can meet, which is Qd Qc.

That sum is taken three times for each hand: before the hands of its own strength are passed, after
them, and after all the hands. These are the three *measures*: `BEATEN`, `BEATEN_OR_TIED` and `MET`.

Both seats are swept at once. The last axis of every array of weights has an item for each seat, and
the kernel treats the two as one vector.

`sweep_boards` and `_BoardSweep` run only once, to emit machine code (see `engine/jit/__init__.py`).
`loop` and `repeat_while` are that code's loops, and its numbers are `Operand`s, or `Variable`s if
they change. The functions from `contenders_of` on are ordinary NumPy, and prepare its input.
"""

import operator
from collections.abc import Iterator
from functools import reduce
from math import frexp
from typing import NamedTuple

import numpy as np
from more_itertools import powerset

from handrank.engine.jit.control import loop, repeat_while
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, Variable, minimum
from handrank.lookup.multisets import Array

BEATEN = 0
BEATEN_OR_TIED = 1
MET = 2
MEASURES = (BEATEN, BEATEN_OR_TIED, MET)

_BOTH_SEATS = Lanes(0, 2)
"""An index that takes both seats' items of an array, as one vector."""

_EXACT_BITS = 50
"""Whole numbers of this many bits are exact as floats, with room for a few of them to be added."""
_PRECISION = 1e-8
"""The most that a weight may lose by rounding, as a share of itself."""


class Contenders(NamedTuple):
    """The hands that either seat may hold. Each array has a row for each hand."""

    subsets: Array
    """A number for each subset of the hand's cards. Equal subsets have equal numbers."""
    signs: tuple[Operand, ...]
    """For each column of `subsets`: -1 if it has an odd number of cards, and otherwise 1."""
    weights: Array
    """The hand's weight in each seat's range, which is 0 if the seat can't hold it."""
    opposing_weights: Array
    """For each seat, the hand's weight in the other seat's range; or one of its `exact_layers`."""


class SortedBoards(NamedTuple):
    """The boards to sweep, each with all the hands in order of strength."""

    keys: Array
    """A sorted row for each board, with a key for each hand: `(strength << index_bits) | hand`. A
    hand that holds a card of the board has strength 0."""
    index_bits: Operand
    counts: Array
    """For each board, how many boards it stands for."""
    level_of: Array
    """For each strength, the index of its *level*: its category, such as flush, or its score."""


class SweptSums(NamedTuple):
    """The weights of deals that a sweep adds up. The kernel has no code for a sum that is None."""

    by_hand: Array | None
    """By hand, measure and seat."""
    by_board: Array
    """By board, measure and seat."""
    by_level: Array | None
    """By level and seat: the weight of the deals in which the seat's hand is on that level."""


def sweep_boards(hands: Contenders, boards: SortedBoards, passed: Array, sums: SweptSums) -> None:
    """Sweeps each board, and adds to the sums. `passed` is a workspace, by subset and seat."""
    for board in loop(boards.keys.shape[0]):
        _BoardSweep(hands, boards, board, passed, sums).sweep()


class _BoardSweep:
    """Emits the code that sweeps one board. A *position* is an index into its sorted keys."""

    def __init__(
        self,
        hands: Contenders,
        boards: SortedBoards,
        board: Operand,
        passed: Array,
        sums: SweptSums,
    ) -> None:
        self._hands = hands
        self._boards = boards
        self._board = board
        self._passed = passed
        """By subset and seat, the weight of the opponent's passed hands that hold the subset."""
        self._sums = sums
        self._hand_count = hands.subsets.shape[0]
        self._keys = boards.keys[board]
        self._board_weight = boards.counts[board]
        """How many boards this one stands for."""
        self._index_bits = boards.index_bits.astype(self._keys.dtype)
        self._totals = [Variable(0.0, _BOTH_SEATS.width) for _ in MEASURES]
        """For each measure, its sum over this board's hands, as a vector of the two seats."""
        self._index_mask = (1 << self._index_bits) - 1
        """The bits of a key that hold the hand's index. It is also the last key of strength 0."""
        self._signs = [sign.astype(float) for sign in hands.signs]

    def sweep(self) -> None:
        """Passes the hands from the weakest up, and adds each one's three measures to the sums."""
        sums = self._sums
        for subset in loop(self._passed.shape[0]):
            self._passed[subset, _BOTH_SEATS] = 0.0

        first = Variable(0)  # This skips the hands of strength 0, which clash with the board.
        with repeat_while(lambda: self._is_at_most(first, self._index_mask)):
            first += 1

        # Each turn takes the hands of one strength, from `start` to `end`.
        start = Variable(first)
        end = Variable(first)
        with repeat_while(lambda: start < self._hand_count):
            last_tied_key = self._keys[start] | self._index_mask
            with repeat_while(lambda: self._is_at_most(end, last_tied_key)):
                self._add_measure(BEATEN, end)
                end += 1
            for position in loop(end, start=start):
                self._pass_hand(position)
            for position in loop(end, start=start):
                self._add_measure(BEATEN_OR_TIED, position)
            start.set(end)

        for position in loop(self._hand_count, start=first):
            met = self._add_measure(MET, position)
            if sums.by_level is not None:
                strength = self._keys[position] >> self._index_bits
                sums.by_level[self._boards.level_of[strength], _BOTH_SEATS] += met
        for measure in MEASURES:
            sums.by_board[self._board, measure, _BOTH_SEATS] += self._totals[measure]

    def _is_at_most(self, position: Operand, key: Operand) -> Operand:
        """Returns whether there is a key at this position, and it is at most `key`."""
        is_inside = position < self._hand_count
        # Both sides of `&` are computed, so even a position past the end must read a real key.
        return is_inside & (self._keys[minimum(position, self._hand_count - 1)] <= key)

    def _pass_hand(self, position: Operand) -> None:
        """Adds a hand's weight, as an opponent, to each subset of its cards."""
        hand = self._keys[position] & self._index_mask
        weight = self._hands.opposing_weights[hand, _BOTH_SEATS]
        for column in range(len(self._signs)):
            self._passed[self._hands.subsets[hand, column], _BOTH_SEATS] += weight

    def _add_measure(self, measure: int, position: Operand) -> Operand:
        """Returns the weight of a hand's deals with the passed hands, and adds it to a measure.

        Passed hands that share a card with this one are taken out, by inclusion and exclusion.
        """
        hand = self._keys[position] & self._index_mask
        terms = (
            sign * self._passed[self._hands.subsets[hand, column], _BOTH_SEATS]
            for column, sign in enumerate(self._signs)
        )
        opponents = reduce(operator.add, terms)  # `sum` would cost an addition, of its first 0.
        weight = opponents * self._hands.weights[hand, _BOTH_SEATS] * self._board_weight
        if self._sums.by_hand is not None:
            self._sums.by_hand[hand, measure, _BOTH_SEATS] += weight
        self._totals[measure] += weight
        return weight


def contenders_of(cards: Array, weights: Array) -> Contenders:
    """Numbers the subsets of the hands' cards, and returns the hands as the kernel takes them.

    `cards` has a column for each hand, and `weights` is by hand and seat.
    """
    numbers, subset_sizes = _number_subsets(cards)
    first_holds = _held_subsets(numbers, weights[:, 0])
    second_holds = _held_subsets(numbers, weights[:, 1])
    is_shared = first_holds & second_holds

    # A subset that only one seat can hold never excludes an opponent's hand. To keep the kernel's
    # array small, all such subsets get one number for each seat: 0 or 1. The others start at 2.
    renumbered = np.where(is_shared, 1 + is_shared.cumsum(), second_holds).astype(np.uint32)
    # A column that has only such subsets adds nothing, so it is left out.
    columns = np.flatnonzero(is_shared[numbers].any(axis=0))
    subsets = np.ascontiguousarray(renumbered[numbers[:, columns]])
    signs = tuple((-1) ** subset_sizes[column] for column in columns)
    return Contenders(subsets, signs, weights, opposing_weights=weights[:, ::-1])


def _number_subsets(cards: Array) -> tuple[Array, list[int]]:
    """Returns a number from 0 for each subset, by hand and column; and each column's card count."""
    # A subset's key has its sorted cards as digits. No digit is 0, which would look like no card.
    digits = np.sort(cards, axis=0) + 1
    base = cards.max(initial=0) + 2  # This is one more than the highest digit.
    subsets = list(powerset(digits))
    keys = np.zeros((cards.shape[1], len(subsets)), np.int64)
    for column, subset in enumerate(subsets):
        keys[:, column] = sum(row * base**power for power, row in enumerate(subset))
    _, numbers = np.unique(keys, return_inverse=True)
    return numbers.reshape(keys.shape), [len(subset) for subset in subsets]


def _held_subsets(numbers: Array, seat_weights: Array) -> Array:
    """Returns, for each subset's number, whether any hand in one seat's range holds the subset."""
    held = numbers[seat_weights > 0]
    return np.bincount(held.ravel(), minlength=numbers.max() + 1) > 0


def count_legal_pairs(hands: Contenders) -> int:
    """Counts the pairs of hands, one for each seat, that share no card.

    This is the sweep's inclusion and exclusion, with every hand passed, and with no weights.
    """
    first_subsets = hands.subsets[hands.weights[:, 0] > 0]
    second_subsets = hands.subsets[hands.weights[:, 1] > 0]
    holders = np.bincount(second_subsets.ravel(), minlength=hands.subsets.max() + 1)
    return int(holders[first_subsets].sum(axis=0) @ hands.signs)


def exact_layers(weights: Array) -> Iterator[Array]:
    """Yields arrays that add up to the weights, each to be swept by itself. One is usually enough.

    A sweep subtracts large sums, which would lose a tiny weight beside heavy ones. So each *layer*
    has whole multiples of one unit, which is large enough for all their sums to be exact.

    >>> heavy, light = exact_layers(np.array([1, 0.5, 2.0**-100]))
    >>> heavy.tolist(), (light * 2**100).tolist()
    ([1.0, 0.5, 0.0], [0.0, 0.0, 1.0])
    """
    remaining = weights
    while remaining.any():
        _, bits_of_largest = frexp(remaining.max())
        bits_of_total = bits_of_largest + len(remaining).bit_length()
        unit = 2.0 ** (bits_of_total - _EXACT_BITS)
        layer = np.floor(remaining / unit) * unit
        yield layer
        remainders = remaining - layer
        # A remainder gets another layer only if it matters to its own weight.
        remaining = np.where(remainders > weights * _PRECISION, remainders, 0)
