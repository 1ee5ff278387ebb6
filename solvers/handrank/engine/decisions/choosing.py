"""The kernel that makes a decision for each hand, and adds its figures to those of earlier moments.

A *row* is one moment for every hand, such as a flop. Figures are sums over deals, so the options of
one hand in one row can be compared as they are.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.tree import DEALS, FIGURES, GAIN, Choice, Fold, Node, options_of
from handrank.engine.jit.control import loop, when
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Value, Variable, where
from handrank.engine.jit.steps import aligned, step
from handrank.lookup.multisets import Array

NODES_AT_ONCE = 4
"""The kernel has code for each node, so more would be slow to compile."""
LEAST_ADVANTAGE = 1e-10
"""In antes. An option that gains less over an earlier one is equal to it, but for rounding."""
_ONE_NODE = Lanes(0, len(FIGURES))
FiguresOf = Callable[[Value], Value]


class DealerCounts(NamedTuple):
    """Ends of rounds, whose figures follow from counts of the dealer's hands."""

    strengths: Array
    """By row and hand. It is 0 for a hand that can't be held."""
    columns: Array
    """The hands that the player may have."""
    rungs: Array
    """The rung of each strength."""
    counts: Array | None
    """By row, hand and case; or None if there is no dealer."""
    cases: tuple[None, ...]
    """It is as long as a hand's counts. A tuple's length is known when the kernel is compiled."""
    figures: Array
    """By rung, slot and case."""

    @contextmanager
    def if_held(self, row: Value, player: Value) -> Iterator[FiguresOf]:
        hand = self.columns[player]
        with when(strength := self.strengths[row, hand]):
            figures, cases = self.figures[self.rungs[strength]], range(len(self.cases))
            counts = [1.0 if self.counts is None else self.counts[row, hand, it] for it in cases]

            def figures_of(slot: Value) -> Value:
                flat = figures[slot].view(float)
                first, *others = (flat[_of_slot(it)] * counts[it] for it in cases)
                return sum(others, first)

            yield figures_of


class Summed(NamedTuple):
    """Options whose figures have been added up from later moments."""

    sums: Array
    """By row and player, the figures of one slot after another."""

    @contextmanager
    def if_held(self, row: Value, player: Value) -> Iterator[FiguresOf]:
        sums = self.sums[row, player]
        with when(sums[DEALS] > 0.0):
            yield lambda slot: sums[_of_slot(slot)]


class Moves(NamedTuple):
    """Where the figures of each row are added."""

    weights: Array
    """How many rows each stands for."""
    rows: Array
    """For each row, the earlier rows that lead to it."""
    renamings: Array
    """For each of those, an index into `players`."""
    players: Array
    """For each way of renaming suits, the place that each player has in the earlier row."""

    def only(self, rows: slice) -> "Moves":
        return Moves(self.weights[rows], self.rows[rows], self.renamings[rows], self.players)


class _Options(NamedTuple):
    slots: tuple[Value, ...]
    """Where the figures of each are, apart from a fold."""
    fold: Array | None
    """A fold's figures, for one deal."""
    only: Value | None


def choose(
    source: DealerCounts | Summed,
    slots: Sequence[Node],
    nodes: Sequence[Node],
    moves: Moves,
    sums: Array,
    first_slot: int = 0,
) -> None:
    """Adds the figures of `nodes` to `sums`. The source has those of their options, in `slots`."""
    players = moves.players.shape[1]
    for start in range(0, len(nodes), NODES_AT_ONCE):
        some = tuple(_options(it, slots) for it in nodes[start : start + NODES_AT_ONCE])
        work = aligned(float, players, len(some) * len(FIGURES)), np.empty(players, np.uint32)
        step(_choose, source, some, moves, sums, first_slot + start, *work).run()


def _options(node: Node, slots: Sequence[Node]) -> _Options:
    first, *_ = options = options_of(node)
    return _Options(
        slots=tuple(slots.index(it) for it in options if not isinstance(it, Fold)),
        fold=first.figures if isinstance(first, Fold) else None,
        only=node.only if isinstance(node, Choice) else None,
    )


def _choose(
    source: DealerCounts | Summed,
    nodes: tuple[_Options, ...],
    moves: Moves,
    sums: Array,
    first_slot: Value,
    chosen: Array,
    whose: Array,
) -> None:
    """The kernel. `chosen` and `whose` are for working in."""
    width = len(nodes) * len(FIGURES)
    ours, theirs = Lanes(0, width), Lanes(first_slot * len(FIGURES), width)
    for row in loop(moves.rows.shape[0]):
        held, weight = Variable(0), moves.weights[row]
        for player in loop(whose.shape[0]):
            with source.if_held(row, player) as figures_of:
                for slot, options in enumerate(nodes):
                    chosen[held, _of_slot(slot)] = _best(options, figures_of) * weight
                whose[held] = player
                held += 1
        for move in loop(moves.rows.shape[1]):
            earlier, places = sums[moves.rows[row, move]], moves.players[moves.renamings[row, move]]
            for index in loop(held):
                earlier[places[whose[index]], theirs] += chosen[index, ours]


def _best(options: _Options, figures_of: FiguresOf) -> Value:
    figures = list(map(figures_of, options.slots))
    deals = figures[0].item(DEALS)
    best, *others = figures if options.fold is None else [options.fold[_ONE_NODE] * deals, *figures]
    taken = Variable(0)
    for index, other in enumerate(others, 1):
        is_better = other.item(GAIN) > best.item(GAIN) + deals * LEAST_ADVANTAGE
        best = where(is_better, other, best)
        taken.set(where(is_better, index, taken))
    return best if options.only is None else where(taken == options.only, best, 0.0)


def _of_slot(slot: Value) -> Lanes:
    return _ONE_NODE.moved(slot * len(FIGURES))
