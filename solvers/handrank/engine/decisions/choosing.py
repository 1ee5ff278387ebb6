"""The kernels that make a decision for each view: one passes values back, and one follows the play.

A *view* is one of the player's hands together with any cards that the dealer shows. A *row* is one
board on which the decision is made, such as a flop. Each row has *links* to the earlier rows that
lead to it, as a river has ten flops.

Both kernels take each option's gain, summed over the deals that can follow, and keep the option
with the highest. Say that a hand on one river meets 990 of the dealer's hands. A fold gains
-2 x 990 = -1,980 antes, and a bet gains -1,200.

- `pass_values_back` then adds -1,200 to the value of this decision on each of the ten flops.
- `follow_best_options` is run once the earlier decisions are known. It asks the ten flops how often
  they lead to this decision, and records that the bet is made that often.

A *kernel* is a Python function that runs once, to emit machine code (see `engine/jit/__init__.py`).
`loop`, `when` and `where` emit loops and tests, and an `Operand` is a value in that code. Python's
own `for` and `if` act while compiling. Indexing with `Lanes` takes several numbers as one vector.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from more_itertools import chunked, flatten

from handrank.engine.decisions.grading import NOT_DEALT
from handrank.engine.decisions.renaming import BoardLinks
from handrank.engine.decisions.tree import Choice, Node, options_of
from handrank.engine.jit.control import loop, when
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, vector_of, where
from handrank.engine.jit.steps import step
from handrank.lookup.multisets import Array

NODES_AT_ONCE = 4
"""The most nodes in one run. The kernel has code for each, so more would be slow to compile."""
_LEAST_ADVANTAGE = 1e-10
"""The antes per deal by which an option must beat an earlier one. Any less is only rounding."""
_FLOATS_IN_A_VECTOR = 4


class _Option(NamedTuple):
    """One of a node's options, in the form that the kernels take."""

    index_in_row: Operand
    """Its index among all the options that are valued on these boards."""
    needs: Operand | None
    """The least grade with which it may be taken, or None if any will do."""


class NodeGroup(NamedTuple):
    """A few decisions that one run of a kernel makes. Their values are stored side by side."""

    options: tuple[tuple[_Option, ...], ...]
    """The options of each node."""
    first_node: Operand
    """The index of the first node in the earlier rows."""
    tolerance: Array
    """One number: by how much an option's gain must beat an earlier one's."""
    gains: Array | None
    """On a full board, one deal's gain, by grade, case, and each option of each node in turn."""


class _View(NamedTuple):
    """In a kernel, one hand with any cards that the dealer shows, on one board."""

    row: Operand
    number: Operand
    """The view's index in the row."""
    hand: Operand
    grade: Operand


class FullRows(NamedTuple):
    """Full boards. An option's gain there follows from the counts of the dealer's hands.

    It is a sum over the *cases* of a showdown, such as a tie with a dealer who qualifies: the gain
    of one such deal, times how many of the dealer's hands give that case.
    """

    grades: Array
    """How good each of the player's hands is, as in `grading.py`, by board and hand."""
    shown_set_count: Operand | None
    """How many views a hand has, or None if the dealer shows nothing."""
    weights: Array
    """In how many ways each view can be dealt."""
    counts: Array | None
    """The counts of the dealer's hands, by row, view and case; or None if there is no dealer."""
    sources: Array | None
    """By row and view, where its counts are, if some boards were not judged (see `proxies.py`).
    `counts` then has all the views of the judged boards on one axis."""
    one_per_case: tuple[None, ...]
    """An item for each case. Unlike an array's, a tuple's length is known to the compiler."""

    def weight_of(self, view: _View) -> Operand:
        return self.weights[view.number]

    def counts_of(self, view: _View) -> list[Operand]:
        if self.counts is None:
            return [1.0]
        counts = self.by_case(view)
        return [counts[case] for case in range(len(self.one_per_case))]

    def by_case(self, view: _View) -> Array:
        """In a kernel, returns the part of `counts` that is for one view."""
        assert self.counts is not None
        place = view.row, view.number
        by_case: Array = self.counts[place if self.sources is None else self.sources[place]]
        return by_case

    def gains_of(self, view: _View, group: NodeGroup) -> list[Operand]:
        """In a kernel, returns the gain of each option of one node after another."""
        assert group.gains is not None
        option_count = sum(map(len, group.options))
        options = Lanes(0, _whole_vectors(option_count))
        by_case = group.gains[view.grade]
        counts = enumerate(self.counts_of(view))
        first, *others = (by_case[case, options] * count for case, count in counts)
        gains = sum(others, first)
        return [gains.item(index) for index in range(option_count)]


class EarlierRows(NamedTuple):
    """Boards that aren't full. The options' gains there have been added up from later rows."""

    grades: Array
    shown_set_count: Operand | None
    values: Array
    """By row, view and option."""

    def weight_of(self, view: _View) -> Operand:
        return 1.0  # The values have been weighted already.

    def gains_of(self, view: _View, group: NodeGroup) -> list[Operand]:
        values = self.values[view.row, view.number]
        return [values[option.index_in_row] for option in flatten(group.options)]


Rows = FullRows | EarlierRows


class Arrivals(NamedTuple):
    """How often the best play reaches each decision, on partial boards such as flops."""

    orders: Array
    """By row, view and node, in how many orders of the row's cards it does so."""

    def record(self, rows: Rows, view: _View, option: Operand, times: Operand, _: Operand) -> None:
        self.orders[view.row, view.number, option] += times


class Tallies(NamedTuple):
    """In how many deals the best play comes to each end of the round."""

    by_case: Array
    """By the way that the round ends, the grade of the player's hand, and how the showdown goes."""
    by_hand: Array
    """By the player's hand and end."""

    def record(
        self, rows: Rows, view: _View, end: Operand, times: Operand, row_weight: Operand
    ) -> None:
        assert isinstance(rows, FullRows)
        weight = times * (row_weight * rows.weight_of(view))
        cases = Lanes(0, len(rows.one_per_case))
        counts = 1.0 if rows.counts is None else rows.by_case(view)[cases]
        deals = sum(rows.counts_of(view))
        self.by_case[end, view.grade, cases] += weight * counts
        self.by_hand[view.hand, end] += weight * deals


def group_nodes(
    nodes: Sequence[Node],
    first_node: int,
    options: Sequence[Node],
    deals: float,
    gains: Array | None = None,
) -> list[NodeGroup]:
    """Prepares for the kernels some nodes that are in the earlier rows from index `first_node` on.

    `options` are all those that the rows have, each of which is summed over about this many
    `deals`. On a full board, `gains` has one deal's gain, by grade, case and each of the `options`.
    """
    index_of = {option: index for index, option in enumerate(options)}
    tolerance = np.array([deals * _LEAST_ADVANTAGE])
    groups = []
    for number, some_nodes in enumerate(chunked(nodes, NODES_AT_ONCE)):
        by_node = tuple(_options_for_kernel(node, index_of) for node in some_nodes)
        indexes = [option.index_in_row for option in flatten(by_node)]
        padding = [0] * (_whole_vectors(len(indexes)) - len(indexes))
        own_gains = None if gains is None else gains.take(indexes + padding, axis=2)
        groups.append(NodeGroup(by_node, first_node + number * NODES_AT_ONCE, tolerance, own_gains))
    return groups


def _options_for_kernel(node: Node, index_of: dict[Node, int]) -> tuple[_Option, ...]:
    needs = node.needs if isinstance(node, Choice) else (0,)
    options = zip(options_of(node), needs, strict=True)
    return tuple(_Option(index_of[option], grade or None) for option, grade in options)


def _whole_vectors(count: int) -> int:
    return ceil(count / _FLOATS_IN_A_VECTOR) * _FLOATS_IN_A_VECTOR


def pass_values_back(rows: Rows, group: NodeGroup, links: BoardLinks, values: Array) -> None:
    """Adds the gain of each node's best option to `values`, which is by earlier row, view, node."""
    step(_pass_back, rows, group, links, values).run()


def _pass_back(rows: Rows, group: NodeGroup, links: BoardLinks, values: Array) -> None:
    """The kernel of `pass_values_back`. The gains of all the group's nodes are one vector."""
    nodes = Lanes(group.first_node, len(group.options))
    for row in loop(links.weights.shape[0]):
        row_weight = links.weights[row]
        linked_rows = _linked_rows(links, row, values)
        for view in _dealt_views(rows, row):
            gains = vector_of([gain for gain, _ in _best_options(rows, group, view)])
            gains *= row_weight * rows.weight_of(view)
            # Every index is read before any sum is written, so that no read waits for a write.
            earlier_views = [by_view[renamed[view.number]] for by_view, renamed in linked_rows]
            for earlier_values in earlier_views:
                earlier_values[nodes] += gains


def follow_best_options(
    rows: Rows,
    group: NodeGroup,
    links: BoardLinks,
    earlier: Arrivals,
    orders_of_new_cards: int,
    record: Arrivals | Tallies,
) -> None:
    """Records each node's best option, as often as the `earlier` rows lead to that node.

    The cards that a row has beyond an earlier one can come in `orders_of_new_cards`.
    """
    step(_follow, rows, group, links, earlier.orders, orders_of_new_cards, record).run()


def _follow(
    rows: Rows,
    group: NodeGroup,
    links: BoardLinks,
    orders: Array,
    orders_of_new_cards: Operand,
    record: Arrivals | Tallies,
) -> None:
    """The kernel of `follow_best_options`."""
    nodes = Lanes(group.first_node, len(group.options))
    for row in loop(links.weights.shape[0]):
        row_weight = links.weights[row]
        linked_rows = _linked_rows(links, row, orders)
        for view in _dealt_views(rows, row):
            first, *others = (
                by_view[renamed[view.number], nodes] for by_view, renamed in linked_rows
            )
            arrived = sum(others, first)
            for node, (_, option) in enumerate(_best_options(rows, group, view)):
                times = arrived.item(node).astype(int) * orders_of_new_cards
                with when(times):
                    record.record(rows, view, option, times, row_weight)


def _dealt_views(rows: Rows, row: Operand) -> Iterator[_View]:
    """In a kernel, loops over the views of the hands that can be dealt in a row."""
    for hand in loop(rows.grades.shape[1]):
        grade = rows.grades[row, hand]
        with when(grade != NOT_DEALT):
            if rows.shown_set_count is None:
                yield _View(row, hand, hand, grade)
            else:
                for shown_set in loop(rows.shown_set_count):
                    yield _View(row, hand * rows.shown_set_count + shown_set, hand, grade)


def _linked_rows(links: BoardLinks, row: Operand, by_row: Array) -> list[tuple[Array, Array]]:
    """In a kernel, returns a row's earlier rows in `by_row`, with each view's index in those."""
    return [
        (by_row[earlier_rows[row]], links.renamed_views[routes[row]])
        for earlier_rows, routes in zip(links.rows, links.routes, strict=True)
    ]


def _best_options(rows: Rows, group: NodeGroup, view: _View) -> list[tuple[Operand, Operand]]:
    """In a kernel, returns the gain and the index of each node's best option.

    Of equal options, that is the first.
    """
    gains = iter(rows.gains_of(view, group))
    tolerance = group.tolerance[0]
    best_options = []
    for first, *others in group.options:
        best_gain = _if_allowed(first, view, next(gains))
        best_index = first.index_in_row
        for option in others:
            gain = _if_allowed(option, view, next(gains))
            is_better = gain > best_gain + tolerance
            best_gain = where(is_better, gain, best_gain)
            best_index = where(is_better, option.index_in_row, best_index)
        best_options.append((best_gain, best_index))
    return best_options


def _if_allowed(option: _Option, view: _View, gain: Operand) -> Operand:
    """In a kernel, returns an option's gain, or minus infinity if the hand may not take it."""
    return gain if option.needs is None else where(view.grade >= option.needs, gain, -np.inf)
