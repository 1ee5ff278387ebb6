"""The kernel of `sweeper.py`, which explains the method.

The last axis of each array of weights has an item for each of the two seats.
"""

import operator
from functools import reduce
from typing import NamedTuple

from handrank.engine.jit.control import loop, repeating
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Value, Variable, minimum
from handrank.lookup.multisets import Array

BEATEN, BEATEN_OR_TIED, MET = OUTCOMES = range(3)
_BOTH = Lanes(0, 2)


class Contenders(NamedTuple):
    """The hands that either seat may hold. Each array has a row for each."""

    subsets: Array
    """A number for each subset of its cards."""
    signs: tuple[Value, ...]
    """For each column of `subsets`: -1 if it has an odd number of cards, else 1."""
    weights: Array
    opposed: Array
    """The weights, or one layer of them, with the seats exchanged."""


class Ranked(NamedTuple):
    """The hands on some boards."""

    keys: Array
    """A sorted row for each board. A key is a strength, and then a hand's index in the low `bits`.
    A hand that has a card of the board has strength 0."""
    bits: Value
    counts: Array
    """How many boards each stands for."""
    levels: Array
    """The level of each strength."""


class Sums(NamedTuple):
    """Weights of deals. The first two have a row for each of the `OUTCOMES` of a hand or board.

    The kernel has no code for one that is None.
    """

    by_hand: Array | None
    by_board: Array
    by_level: Array | None


def sweep_subsets(hands: Contenders, boards: Ranked, passed: Array, sums: Sums) -> None:
    """Adds to the sums. `passed` is for working in, with a row for each subset."""
    for board in loop(boards.keys.shape[0]):
        _sweep_board(hands, boards, board, passed, sums)


def _sweep_board(
    hands: Contenders, boards: Ranked, board: Value, passed: Array, sums: Sums
) -> None:
    size, keys, count = hands.subsets.shape[0], boards.keys[board], boards.counts[board]
    bits, totals = boards.bits.astype(keys.dtype), [Variable(0.0, 2) for _ in OUTCOMES]
    index_mask, signs = (1 << bits) - 1, [sign.astype(float) for sign in hands.signs]

    def add(outcome: int, index: Value) -> Value:
        """Counts a hand's deals with the hands passed, and returns their weight."""
        hand = keys[index] & index_mask
        terms = (sign * passed[hands.subsets[hand, n], _BOTH] for n, sign in enumerate(signs))
        met = reduce(operator.add, terms)
        weight = met * hands.weights[hand, _BOTH] * count
        if sums.by_hand is not None:
            sums.by_hand[hand, outcome, _BOTH] += weight
        totals[outcome] += weight
        return weight

    for subset in loop(passed.shape[0]):
        passed[subset, _BOTH] = 0.0
    first = Variable(0)
    with repeating(lambda: (first < size) & (keys[minimum(first, size - 1)] <= index_mask)):
        first += 1
    start, end = Variable(first), Variable(first)
    with repeating(lambda: start < size):
        last = keys[start] | index_mask
        with repeating(lambda: (end < size) & (keys[minimum(end, size - 1)] <= last)):
            add(BEATEN, end)
            end += 1
        for hand in (keys[index] & index_mask for index in loop(end, start=start)):
            opposed = hands.opposed[hand, _BOTH]
            for column in range(len(hands.signs)):
                passed[hands.subsets[hand, column], _BOTH] += opposed
        for index in loop(end, start=start):
            add(BEATEN_OR_TIED, index)
        start.set(end)
    for index in loop(size, start=first):
        met = add(MET, index)
        if sums.by_level is not None:
            sums.by_level[boards.levels[keys[index] >> bits], _BOTH] += met
    for outcome, total in enumerate(totals):
        sums.by_board[board, outcome, _BOTH] += total
