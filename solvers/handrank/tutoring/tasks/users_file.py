"""Reads a user's own file of bids or matchups, for `diagnose`, `audit` and `check --on`.

The file is read as `solve` would read it. Each *item*, a bid or a matchup, is kept with its line,
so that a report can quote the lines that show a mistake.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from handrank.deals import Bids, Spot
from handrank.errors import InputError
from handrank.feedback import note
from handrank.reading.arguments import Given, source_of, with_path_advice
from handrank.reading.files.layout import layout_of
from handrank.reading.files.rows import rows_in
from handrank.reading.source import Line, Source
from handrank.rules.game import Game
from handrank.tutoring.tasks.bids_task import BidsTask
from handrank.tutoring.tasks.layouts import task_of_matchups
from handrank.tutoring.tasks.task import Task

MAX_LINES = 20_000
"""The most lines of cards in a file. Each is judged again for every mistake, or pair of them."""
_MAX_LINES_WITH_BLANKS = 100_000
"""The most lines in all, with blank lines and comments."""


class UsersFile(NamedTuple):
    """A user's file of bids or matchups, once it has been read."""

    name: str
    task: Task[Any]
    """The kind of program that takes such a file. It can write more lines in the same layout."""
    items: Sequence[Any]
    """The file's bids or matchups."""
    lines: list[Line]
    """The line of each item. It is empty if the whole file is one matchup, a hand to a line."""


def read_users_file(game: Game, given: Given) -> UsersFile:
    """Reads a path, text or other source. It raises `InputError` if any card is unknown."""
    try:
        return _read_source(game, source_of(given, _MAX_LINES_WITH_BLANKS))
    except InputError as error:
        # A `str` is read as text. If it names a file, the message advises passing a `Path`.
        raise with_path_advice(error, given) from None


def _read_source(game: Game, source: Source) -> UsersFile:
    """Reads a source's rows, and returns them as bids or as matchups, whichever they are."""
    # A row is the hands and other entries of one line. `lenient` lets a course's test file repeat a
    # card. One row past the limit is read, to tell whether there are too many.
    rows = list(islice(rows_in(game, source, note, lenient=True), MAX_LINES + 1))
    lines = [row[0].line for row in rows]
    if len(lines) > MAX_LINES:
        raise lines[-1].error(f"too many lines; expected at most {MAX_LINES:,}")
    contents = layout_of(game, source, rows, options=[], notify=note)
    if isinstance(contents, Bids):
        return UsersFile(source.name, BidsTask(game), list(contents.one_by_one()), lines)
    if not contents.is_known:
        raise InputError(f"{source.name}: it has unknown cards; expected only known ones")
    # A spot is one matchup's players and board. It has no `line` if it takes up the whole file.
    spots = [contents] if isinstance(contents, Spot) else contents.spots
    matchups = [[player.cards + spot.board for player in spot.players] for spot in spots]
    line_by_number = {line.number: line for line in lines}
    matchup_lines = [line_by_number[spot.line] for spot in spots if spot.line]
    task = task_of_matchups(game, [line.text for line in matchup_lines])
    return UsersFile(source.name, task, matchups, matchup_lines)
