"""The equities in many spots: a file of matchups with cards to come, or `equity_many`.

A *spot* is one situation: the hands, the board and any dead cards. Spots whose only unknown cards
are the *runout*, the rest of the board, can be counted together by compiled code, which is far
quicker. Any others are counted or sampled one by one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

from handrank.deals import RunoutGroup, Spot
from handrank.engine.effort import Effort
from handrank.engine.methods.by_runouts import count_runouts, runout_groups
from handrank.engine.planner import should_count_runouts
from handrank.engine.tally import Tally
from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.judging.equity.compute import Judgement, equity_of, judge_spot
from handrank.judging.equity.result import Equity, hand_rows
from handrank.rules.game import Game
from handrank.showing.blocks import Block, Heading, Question
from handrank.showing.results import Result, View, blocks_of, course_of, question_of

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array


@dataclass(frozen=True, slots=True, repr=False)
class Equities(Result):
    """The result for several matchups with cards to come."""

    tables: tuple[Equity, ...]
    """The result for each matchup."""

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        return chain.from_iterable(map(hand_rows, self.tables))


def equities_at(game: Game, spots: Sequence[Spot], effort: Effort) -> Equities:
    """Returns the result for each spot.

    After Ctrl-C, it returns the results so far if the listener accepts that, as the command's does.
    Otherwise `on_ctrl_c` raises `KeyboardInterrupt` again.
    """
    equities: list[Equity] = []
    try:
        for judgement in _judge_each(game, spots, effort):
            equities.append(equity_of(judgement, effort.explain, with_line=len(spots) > 1))
            if listener().interrupted:
                break
    except KeyboardInterrupt:
        if not equities:
            raise
        listener().on_ctrl_c()
    return Equities(tuple(equities))._with_view(_EquitiesView())


def _judge_each(game: Game, spots: Sequence[Spot], effort: Effort) -> Iterator[Judgement]:
    """Yields who won how many deals in each spot of a file. An error names the spot's line."""
    tallies: dict[int, Tally] = {}  # By index, the counts of the spots that were counted together.
    if should_count_runouts(game, spots[0], effort, len(spots)):
        for counted in count_runouts(game, runout_groups(spots), effort.jobs):
            tallies |= counted.tallies()
            listener().progress(Progress(len(tallies) / len(spots), "counting every deal"))
    for index, spot in enumerate(spots):
        if index in tallies:
            yield Judgement(game, spot, tallies.pop(index))
            continue
        try:
            yield judge_spot(game, spot, effort, similar_spots=len(spots))
        except InputError as error:
            raise InputError(f"line {spot.line}: {error}") from None


def equity_array(
    game: Game, spots: Sequence[Spot], groups: list[RunoutGroup], effort: Effort
) -> "Array":
    """Returns the equities by spot and hand, for callers that need no result for each spot.

    `groups` has the spots whose only unknown cards are the runout, grouped to be counted together.
    """
    import numpy as np

    if not spots:
        return np.empty((0, 0))
    equities = np.full((len(spots), len(spots[0].players)), np.nan)
    if should_count_runouts(game, spots[0], effort, len(spots)):
        for counted in count_runouts(game, groups, effort.jobs):
            equities[counted.indexes] = counted.equities()
    uncounted = np.flatnonzero(np.isnan(equities[:, 0]))  # Their rows haven't been filled in.
    for index in uncounted.tolist():
        try:
            tally = judge_spot(game, spots[index], effort, similar_spots=len(spots)).tally
        except InputError as error:
            raise InputError(f"spot {index + 1}: {error}") from None
        equities[index] = [tally.equity(hand) for hand in range(equities.shape[1])]
    return equities


class _EquitiesView(View[Equities]):
    """Shows each spot's result in turn."""

    def question(self, result: Equities) -> Question:
        """Returns the title and the inputs that open an HTML page: the game, and every line."""
        first = question_of(result.tables[0])
        given = [first.given[0]]  # The game, which is the same on every line.
        notes: dict[str, None] = {}
        for equity in result.tables:
            question = question_of(equity)
            notes |= dict.fromkeys(question.notes)
            _, *cards = question.given
            line = "; ".join(f"{label}: {text}" for label, text in cards)
            given.append((f"Line {equity.line}", line))
        return Question(first.title, given, list(notes))

    def blocks(self, result: Equities) -> Iterator[Block]:
        """Yields the display of each spot's result, under its line number."""
        for equity in result.tables:
            yield Heading(f"Line {equity.line}")
            yield from blocks_of(equity)

    def course(self, result: Equities) -> Iterator[str]:
        """Returns each spot's lines in `--format course`, the text that a C course expects."""
        return chain.from_iterable(map(course_of, result.tables))
