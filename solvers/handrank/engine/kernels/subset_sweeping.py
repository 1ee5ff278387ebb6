"""The kernel of `breakdown/subset_sweep.py`, which explains the method.

The last axis of each array of weights has an item for each of the two seats.
"""

from typing import NamedTuple

from handrank.engine.compiling.control import loop, repeating
from handrank.engine.compiling.operands import Lanes, Value, Variable
from handrank.lookup.multisets import Array

BEATEN, BEATEN_OR_TIED, MET = OUTCOMES = range(3)
_BOTH = Lanes(0, 2)


class Contenders(NamedTuple):
    """The hands that either seat may hold. Each array but `signs` has a row for each."""

    subsets: Array
    """A number for each subset of its cards."""
    signs: Array
    """For each column of `subsets`: -1 if it has an odd number of cards, else 1."""
    weights: Array
    opposed: Array
    """The weights, with the seats exchanged."""


class Ranked(NamedTuple):
    """The hands on some boards. Each array but `rungs` has a row for each board."""

    strengths: Array
    """By hand. One that has a card of the board has 0."""
    order: Array
    """The hands, from the weakest."""
    counts: Array
    """How many boards it stands for."""
    rungs: Array
    """The rung of each strength."""


class Sums(NamedTuple):
    """Weights of deals. The first two have a row for each of the `OUTCOMES` of a hand or board."""

    by_hand: Array
    by_board: Array
    by_rung: Array


def sweep_subsets(hands: Contenders, boards: Ranked, passed: Array, sums: Sums) -> None:
    """Adds to the sums. `passed` is for working in, with a row for each subset."""
    for board in loop(boards.order.shape[0]):
        _sweep_board(hands, boards, board, passed, sums)


def _sweep_board(
    hands: Contenders, boards: Ranked, board: Value, passed: Array, sums: Sums
) -> None:
    size, order, strengths = hands.subsets.shape[0], boards.order[board], boards.strengths[board]

    def add(outcome: int, hand: Value) -> Value:
        """Counts the hand's deals with the hands passed, and returns their weight."""
        met = Variable(0.0, 2)
        for column in loop(hands.signs.shape[0]):
            met += hands.signs[column] * passed[hands.subsets[hand, column], _BOTH]
        weight = met * hands.weights[hand, _BOTH] * boards.counts[board]
        sums.by_hand[hand, outcome, _BOTH] += weight
        sums.by_board[board, outcome, _BOTH] += weight
        return weight

    for subset in loop(passed.shape[0]):
        passed[subset, _BOTH] = 0.0
    first = Variable(0)
    for hand in loop(size):
        first += strengths[hand] == 0
    start, end = Variable(first), Variable(first)
    with repeating(lambda: start < size):
        level = strengths[order[start]]
        with repeating(lambda: (end < size) & (strengths[order[end - (end == size)]] == level)):
            add(BEATEN, order[end])
            end += 1
        for hand in (order[index] for index in loop(end, start=start)):
            for column in loop(hands.signs.shape[0]):
                passed[hands.subsets[hand, column], _BOTH] += hands.opposed[hand, _BOTH]
        for index in loop(end, start=start):
            add(BEATEN_OR_TIED, order[index])
        start.set(end)
    for hand in (order[index] for index in loop(size, start=first)):
        sums.by_rung[boards.rungs[strengths[hand]], _BOTH] += add(MET, hand)
