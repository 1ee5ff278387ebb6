"""The kernel that makes a decision for each of the player's hands, and adds up the results.

A *row* is one board on which the decision is made, such as a flop. For each row and hand, the
kernel takes the *figures* of each option: its gain, the gain's square, its total bet and its deals,
each summed over the deals that can follow. It keeps the option with the highest gain, and adds that
option's figures to each earlier row that leads to this one.

Say that a hand on one river meets 990 of the dealer's hands. A fold gains -2 x 990 = -1,980 antes,
and a bet gains -1,200. Both are sums over the same deals, so they compare as they are. The bet's
figures are added to each of the ten flops among that board's five cards.

A *kernel* is a Python function that runs once, to emit machine code (see `engine/jit/__init__.py`).
`loop`, `when` and `where` emit loops and tests, and an `Operand` is a value in that code. Python's
own `for` and `if` act while compiling. Indexing with `Lanes` takes several numbers as one vector.

A *node* is a decision, a fold or a showdown in the round's tree. A *rung* is a category's number.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.tree import DEALS, FIGURE_COUNT, GAIN, Choice, Fold, Node, options_of
from handrank.engine.jit.control import loop, when
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, Variable, where
from handrank.engine.jit.steps import aligned_zeros, step
from handrank.lookup.multisets import Array

NODES_AT_ONCE = 4
"""The most nodes in one run. The kernel has code for each, so more would be slow to compile."""
LEAST_ADVANTAGE = 1e-10
"""The antes per deal by which an option must beat an earlier one. Any less is only rounding."""
_FIRST_FIGURES = Lanes(0, FIGURE_COUNT)
"""Where the first set of four figures is in an array."""

FiguresOf = Callable[[Operand], Operand]
"""In a kernel, gives one hand's figures as a vector, for the option with this index."""


class DealerCounts(NamedTuple):
    """A source of figures for options that are showdowns: counts of the dealer's hands.

    An option's figures are a sum over the *cases* of a showdown, such as a tie with a dealer who
    qualifies: the figures of one such deal, times how many of the dealer's hands give that case.
    """

    strengths: Array
    """The strength of each hand that was judged, by row and hand; 0 if it can't be dealt there."""
    columns: Array
    """For each of the player's hands, its index among the hands that were judged."""
    rungs: Array
    """The rung of each strength."""
    counts: Array | None
    """The counts of the dealer's hands, by row, hand and case; or None if there is no dealer."""
    one_per_case: tuple[None, ...]
    """An item for each case. Unlike an array's, a tuple's length is known to the compiler."""
    figures: Array
    """The figures of one deal, by the player's rung, option, case and figure."""

    @contextmanager
    def when_dealt(self, row: Operand, player_hand: Operand) -> Iterator[FiguresOf]:
        """In a kernel, runs the `with` body only if the hand can be dealt in this row.

        The body is given a function that returns the hand's figures for an option.
        """
        hand = self.columns[player_hand]
        strength = self.strengths[row, hand]
        with when(strength):
            figures_by_option = self.figures[self.rungs[strength]]
            cases = range(len(self.one_per_case))
            if self.counts is None:  # With no dealer there is one case, which is one deal.
                counts = [1.0 for _ in cases]
            else:
                counts = [self.counts[row, hand, case] for case in cases]

            def figures_of(option: Operand) -> Operand:
                figures = figures_by_option[option].view(float)  # One case after another.
                first, *others = (figures[_figures_at(case)] * counts[case] for case in cases)
                return sum(others, first)

            yield figures_of


class SummedOptions(NamedTuple):
    """A source of figures for options that have been added up from later rows."""

    sums: Array
    """By row and by the player's hand, the figures of one option after another."""

    @contextmanager
    def when_dealt(self, row: Operand, player_hand: Operand) -> Iterator[FiguresOf]:
        """In a kernel, runs the `with` body only if the hand has any deals in this row.

        The body is given a function that returns the hand's figures for an option.
        """
        sums = self.sums[row, player_hand]
        with when(sums[DEALS] > 0.0):
            yield lambda option: sums[_figures_at(option)]


class Destinations(NamedTuple):
    """Where each row's figures are added: to which earlier rows, and to which hands in those.

    One earlier row stands for all that differ from it only in their suits. The renaming of suits
    that turns a flop into that row's flop must be applied to the player's hand too.
    """

    weights: Array
    """What each row's figures are multiplied by, such as how many boards it stands for."""
    rows: Array
    """By row and destination, the index of an earlier row."""
    renamings: Array
    """By row and destination, the index of a renaming in `renamed_hands`."""
    renamed_hands: Array
    """By renaming and by the player's hand, the index of that hand in the earlier row."""

    def of_rows(self, rows: slice) -> "Destinations":
        """Returns the destinations of only some rows, for a run of the kernel over those rows."""
        return self._replace(
            weights=self.weights[rows], rows=self.rows[rows], renamings=self.renamings[rows]
        )


class _KernelNode(NamedTuple):
    """A node of the round's tree, in the form that the kernel takes."""

    options: tuple[Operand, ...]
    """Each option's index in the source, apart from a fold."""
    fold: Array | None
    """The figures of one deal that is folded, if the player may fold."""
    only_option: Operand | None
    """The one option whose deals are counted, if any. A fold is option 0."""


def add_best_options(
    source: DealerCounts | SummedOptions,
    source_options: Sequence[Node],
    nodes: Sequence[Node],
    destinations: Destinations,
    sums: Array,
    first_node: int = 0,
) -> None:
    """Decides each of the `nodes` for every row and hand, and adds the figures to `sums`.

    `source` has the figures of the nodes' options, in the order of `source_options`. `sums` is by
    earlier row and hand, with the figures of one node after another. There, the first of these
    `nodes` has the index `first_node`.
    """
    hand_count = destinations.renamed_hands.shape[1]
    for start in range(0, len(nodes), NODES_AT_ONCE):
        some_nodes = nodes[start : start + NODES_AT_ONCE]
        kernel_nodes = tuple(_kernel_node(node, source_options) for node in some_nodes)
        chosen = aligned_zeros(float, hand_count, len(some_nodes) * FIGURE_COUNT)
        dealt_hands = np.empty(hand_count, np.uint32)
        first = first_node + start
        step(_choose, source, kernel_nodes, destinations, sums, first, chosen, dealt_hands).run()


def _kernel_node(node: Node, source_options: Sequence[Node]) -> _KernelNode:
    """Returns a node with each option replaced by its index in `source_options`."""
    options = options_of(node)
    indexes = [source_options.index(option) for option in options if not isinstance(option, Fold)]
    return _KernelNode(
        options=tuple(indexes),
        fold=options[0].figures if isinstance(options[0], Fold) else None,
        only_option=node.only_option if isinstance(node, Choice) else None,
    )


def _choose(
    source: DealerCounts | SummedOptions,
    nodes: tuple[_KernelNode, ...],
    destinations: Destinations,
    sums: Array,
    first_node: Operand,
    chosen: Array,
    dealt_hands: Array,
) -> None:
    """The kernel that adds each hand's best option at each node to the sums of the earlier rows.

    `chosen` and `dealt_hands` are scratch arrays.
    """
    # A row's decisions are made once, and then added to each of its destinations. In between, the
    # hands that can be dealt are packed together, and all of a hand's figures are one vector:
    #
    #     dealt_hands[i]   the index of the i-th of those hands
    #     chosen[i]        gain, square, staked, deals of node 0 | the same of node 1 | ...
    #     sums[row, hand]  ... | the same of node `first_node` | the same of the next | ...
    width = len(nodes) * FIGURE_COUNT
    in_chosen = Lanes(0, width)
    in_sums = Lanes(first_node * FIGURE_COUNT, width)
    for row in loop(destinations.rows.shape[0]):
        dealt_count = Variable(0)
        weight = destinations.weights[row]
        for hand in loop(dealt_hands.shape[0]):
            with source.when_dealt(row, hand) as figures_of:
                for index, node in enumerate(nodes):
                    best = _best_figures(node, figures_of)
                    chosen[dealt_count, _figures_at(index)] = best * weight
                dealt_hands[dealt_count] = hand
                dealt_count += 1
        for destination in loop(destinations.rows.shape[1]):
            earlier_sums = sums[destinations.rows[row, destination]]
            renamed = destinations.renamed_hands[destinations.renamings[row, destination]]
            for index in loop(dealt_count):
                earlier_sums[renamed[dealt_hands[index]], in_sums] += chosen[index, in_chosen]


def _best_figures(node: _KernelNode, figures_of: FiguresOf) -> Operand:
    """In a kernel, returns the figures of a node's best option; or of equal options, the first.

    The figures are zeros if the node counts only some other option.
    """
    options = [figures_of(option) for option in node.options]
    deals = options[0].item(DEALS)  # Every option is summed over the same deals.
    if node.fold is not None:
        options.insert(0, node.fold[_FIRST_FIGURES] * deals)
    best = options[0]
    best_index = Variable(0)
    for index, option in enumerate(options[1:], 1):
        is_better = option.item(GAIN) > best.item(GAIN) + deals * LEAST_ADVANTAGE
        best = where(is_better, option, best)
        best_index.set(where(is_better, index, best_index))
    if node.only_option is None:
        return best
    return where(best_index == node.only_option, best, 0.0)


def _figures_at(index: Operand) -> Lanes:
    """Returns where one set of four figures is, in a row that has one set after another."""
    return _FIRST_FIGURES.moved(index * FIGURE_COUNT)
