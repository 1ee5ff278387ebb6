"""The equities at many tables: a file of matchups with cards to come, or `equity_many`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

from handrank.deals import RunoutGroup, Spot
from handrank.engine.effort import Effort
from handrank.engine.many_runouts import count_runouts, groups_in
from handrank.engine.planner import counts_as_spots
from handrank.engine.tally import Tally
from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.judging.equity.compute import equity_at
from handrank.judging.equity.result import Equity, hand_rows
from handrank.rules.game import Game
from handrank.showing.blocks import Block, Heading, Question
from handrank.showing.results import Result, View, blocks_of, course_of, question_of

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array


@dataclass(frozen=True, slots=True, repr=False)
class Equities(Result):
    """Several matchups with cards to come."""

    tables: tuple[Equity, ...]

    def _rows(self) -> Iterator[dict[str, Any]]:
        return chain.from_iterable(map(hand_rows, self.tables))


class _EquitiesView(View[Equities]):
    def question(self, result: Equities) -> Question:
        title, (game, *_) = question_of(result.tables[0])
        given = [
            (f"Line {table.line}", "; ".join(map(": ".join, question_of(table).given[1:])))
            for table in result.tables
        ]
        return Question(title, [game, *given])

    def blocks(self, result: Equities) -> Iterator[Block]:
        for table in result.tables:
            yield Heading(f"Line {table.line}")
            yield from blocks_of(table)

    def course(self, result: Equities) -> Iterator[str]:
        return chain.from_iterable(map(course_of, result.tables))


def equities_at(game: Game, tables: Sequence[Spot], effort: Effort) -> Equities:
    found: list[Equity] = []
    try:
        for equity in _each_equity(game, tables, effort):
            found.append(equity)
            if listener().interrupted:
                break
    except KeyboardInterrupt:
        if not found:
            raise
        listener().on_ctrl_c()
    return Equities(tuple(found))._with(_EquitiesView())


def _each_equity(game: Game, tables: Sequence[Spot], effort: Effort) -> Iterator[Equity]:
    tallies: dict[int, Tally] = {}
    if counts_as_spots(game, tables[0], effort, len(tables)):
        for counted in count_runouts(game, groups_in(tables), effort.jobs):
            tallies |= {index: counted.tally(spot) for spot, index in enumerate(counted.indexes)}
            listener().progress(Progress(len(tallies) / len(tables), "counting every deal"))
    for index, table in enumerate(tables):
        try:
            yield equity_at(game, table, effort, len(tables), counted=tallies.pop(index, None))
        except InputError as error:
            raise InputError(f"line {table.line}: {error}") from None


def equity_array(
    game: Game, tables: Sequence[Spot], groups: list[RunoutGroup], effort: Effort
) -> "Array":
    """Returns a row of equities for each table. `groups` stand for some of the tables."""
    import numpy as np

    found = np.full((len(tables), len(tables[0].players) if tables else 0), np.nan)
    if tables and counts_as_spots(game, tables[0], effort, len(tables)):
        for counted in count_runouts(game, groups, effort.jobs):
            found[counted.indexes] = counted.equities()
    for index in np.flatnonzero(np.isnan(found[:, :1])).tolist():
        try:
            result = equity_at(game, tables[index], effort, len(tables))
        except InputError as error:
            raise InputError(f"spot {index + 1}: {error}") from None
        found[index] = [hand.equity for hand in result.hands]
    return found
