"""Finds the best play of a table game for some of the player's hands, by going through every board.

That work is one *pass*. A game whose values don't fit in memory takes several, each with other
hands. A *node* is a decision or an end of the round, and a *stage* is the nodes that have values on
boards of one size, such as flops (see `stages.py`).

`induction.py` explains the method. A *view* is a hand together with any cards that the dealer
shows. A stage has a *row* for each class of its boards, and its arrays are by row, view and node.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from math import comb, factorial
from queue import Empty, SimpleQueue
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.choosing import (
    Arrivals,
    EarlierRows,
    FullRows,
    NodeGroup,
    Tallies,
    follow_best_options,
    group_nodes,
    pass_values_back,
)
from handrank.engine.decisions.full_boards import FullBoardJudge
from handrank.engine.decisions.renaming import BoardLinks, EarlierBoards, WeightedBoards
from handrank.engine.decisions.stages import Stages
from handrank.engine.decisions.tree import Choice, Node
from handrank.engine.jit.steps import aligned_zeros
from handrank.engine.workers.threads import in_threads
from handrank.lookup.multisets import Array

_VIEWS_IN_A_CHUNK = 1 << 17
"""About how many views, or dealer's hands, a thread judges at a time, over all of its boards."""


class InductionPlan(NamedTuple):
    """The boards, decisions and gains of a game, which are the same whichever hands are valued."""

    stages: Stages
    stage_boards: list[EarlierBoards]
    full_boards: WeightedBoards
    gains: Array
    """What one deal gains. Its axes are how good the player's hand is (its grade), how the showdown
    goes (its case), and each way for the round to end, as in `stages.ends`."""
    deals_after: Callable[[int], float]
    """Gives about how many deals can follow one view, once this many cards have been turned."""
    threads: int


class _Step(NamedTuple):
    """Some decisions to make on later boards, with the earlier boards that get their values."""

    stage: int
    group: NodeGroup
    links: BoardLinks
    new_cards: int
    """How many more cards those boards have than the stage's."""


class Pass:
    """Goes through every board and decision, for some of the player's hands."""

    def __init__(
        self,
        plan: InductionPlan,
        judge: FullBoardJudge,
        renamed_views: Array,
        report: Callable[[float], None],
    ) -> None:
        """`renamed_views` is by renaming and view. `report` is told the share that is done."""
        self._plan = plan
        self._stages = plan.stages
        self._judge = judge
        self._renamed_views = renamed_views
        self._view_count = renamed_views.shape[1]
        self._hand_count = self._view_count // (judge.shown_set_count or 1)
        self._report = report
        self._to_come = len(plan.full_boards.boards)
        self._last_steps = list(self._steps_on(plan.full_boards, self._stages.ends, plan.gains))

    def values(self, share_of_work: float = 1.0) -> list[Array]:
        """Works back from the last decision, and returns what each option gains on each board."""

        def new_values() -> list[Array]:
            return [self._zeros_for(stage, float) for stage in range(len(self._stages))]

        def pass_back(rows: FullRows, some: slice, values: list[Array]) -> None:
            for stage, group, links, _ in self._last_steps:
                pass_values_back(rows, group, links.of_boards(some), values[stage])

        values = self._sum_over_full_boards(pass_back, new_values, 0, share_of_work)
        for later in reversed(range(1, len(self._stages))):
            rows = self._rows_of(later, values[later])
            for stage, group, links, _ in self._steps_at(later):
                pass_values_back(rows, group, links, values[stage])
        return values

    def tallies(self) -> Tallies:
        """Follows the best play from the first stage's nodes, and counts the deals at each end."""
        arrivals = self._arrivals()
        grade_count, case_count, end_count = self._plan.gains.shape

        def new_tallies() -> list[Array]:
            by_case = aligned_zeros(float, end_count, grade_count, case_count)
            return [by_case, aligned_zeros(float, self._hand_count, end_count)]

        def follow(rows: FullRows, some: slice, tallies: list[Array]) -> None:
            for stage, group, links, new_cards in self._last_steps:
                orders = factorial(new_cards)
                own_links = links.of_boards(some)
                record = Tallies(*tallies)
                follow_best_options(rows, group, own_links, arrivals[stage], orders, record)

        done = 0.5 if len(self._stages) > 1 else 0
        tallies = self._sum_over_full_boards(follow, new_tallies, done, 1 - done)
        # Each deal has been counted once for every order of its board.
        return Tallies(*(tally / factorial(self._to_come) for tally in tallies))

    def _arrivals(self) -> list[Arrivals]:
        """Makes the decisions on partial boards, and returns how often each node is reached."""
        dtype = np.min_scalar_type(factorial(self._to_come))
        arrivals = [Arrivals(self._zeros_for(stage, dtype)) for stage in range(len(self._stages))]
        arrivals[0].orders[:] = 1
        values = self.values(share_of_work=0.5) if len(self._stages) > 1 else []
        for later in range(1, len(self._stages)):
            rows = self._rows_of(later, values[later])
            for stage, group, links, new_cards in self._steps_at(later):
                orders = factorial(new_cards)
                follow_best_options(rows, group, links, arrivals[stage], orders, arrivals[later])
        return arrivals

    def _zeros_for(self, stage: int, dtype: np.dtype | type) -> Array:
        row_count = self._plan.stage_boards[stage].boards.shape[1]
        return aligned_zeros(dtype, row_count, self._view_count, len(self._stages[stage].nodes))

    def _rows_of(self, stage: int, values: Array) -> EarlierRows:
        """Returns a stage's partial boards and their values, in the form that the kernels take.

        If a bet there needs some hand, such as a pair, each hand is graded on each board. Otherwise
        no grade is read, so all are left at 0.
        """
        boards = self._plan.stage_boards[stage].boards
        decisions = (node for run in self._stages.runs_at(len(boards)) for node in run.nodes)
        if any(isinstance(node, Choice) and any(node.needs) for node in decisions):
            grades = self._judge.grades_so_far(boards)
        else:
            grades = np.zeros((len(values), self._hand_count), np.int16)
        return EarlierRows(grades, self._judge.shown_set_count, values)

    def _steps_at(self, stage: int) -> Iterator[_Step]:
        """Yields the decisions that are made on one stage's boards, such as on the flop."""
        boards = self._plan.stage_boards[stage].boards
        weighted = WeightedBoards(boards, np.ones(boards.shape[1]))
        return self._steps_on(weighted, self._stages[stage].nodes)

    def _steps_on(
        self, later: WeightedBoards, options: Sequence[Node], gains: Array | None = None
    ) -> Iterator[_Step]:
        """Yields the nodes that are reached on boards of one size, which have these `options`."""
        turned = len(later.boards)
        deals = self._plan.deals_after(turned)
        for stage, first_node, nodes in self._stages.runs_at(turned):
            earlier_turned = self._stages[stage].turned
            new_cards = turned - earlier_turned
            # A deal must count once, but its full board is reached through several of these boards.
            # From the start of a hold'em round, for example, it is reached through ten flops.
            times_reached = comb(self._to_come - earlier_turned, new_cards)
            weighted = later._replace(weights=later.weights / times_reached)
            links = self._plan.stage_boards[stage].links_from(weighted, self._renamed_views)
            for group in group_nodes(nodes, first_node, options, deals, gains):
                yield _Step(stage, group, links, new_cards)

    def _sum_over_full_boards(
        self,
        add: Callable[[FullRows, slice, list[Array]], None],
        new_sums: Callable[[], list[Array]],
        done: float,
        share_of_work: float,
    ) -> list[Array]:
        """Judges the full boards a slice at a time, in threads, and has `add` add each to sums.

        Threads that run at once have different sums, which are added up at the end.
        """
        boards = self._plan.full_boards.boards
        board_count = boards.shape[1]
        idle_sums: SimpleQueue[list[Array]] = SimpleQueue()

        def work(some: slice) -> int:
            try:
                sums = idle_sums.get_nowait()
            except Empty:
                sums = new_sums()
            add(self._judge.showdowns(boards[:, some]), some, sums)
            idle_sums.put(sums)
            return int(some.start)

        chunk_size = max(_VIEWS_IN_A_CHUNK // self._judge.work_per_board, 1)
        chunks = [slice(start, start + chunk_size) for start in range(0, board_count, chunk_size)]
        self._report(done)
        with closing(in_threads(work, chunks, self._plan.threads)) as starts:
            for start in starts:
                self._report(done + share_of_work * start / board_count)
        totals = idle_sums.get()
        while not idle_sums.empty():
            for total, more in zip(totals, idle_sums.get(), strict=True):
                total += more
        return totals
