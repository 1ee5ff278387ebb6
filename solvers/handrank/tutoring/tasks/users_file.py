"""A user's file, as bids or as matchups of known hands."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from handrank.deals import Bids, Spot
from handrank.errors import InputError
from handrank.feedback import note
from handrank.reading.arguments import Given, source_of, with_path_advice
from handrank.reading.files.layout import layout_of, rows_in
from handrank.reading.source import Line, Source
from handrank.rules.game import Game
from handrank.tutoring.tasks.layouts import task_of_matchups
from handrank.tutoring.tasks.task import Task
from handrank.tutoring.tasks.totalling import Totalling

MAX_LINES, MAX_LINES_WITH_BLANKS = 20_000, 100_000
"""The longest file taken. Each line is judged again for every mistake, or pair of them."""


class UsersFile(NamedTuple):
    name: str
    task: Task[Any]
    items: Sequence[Any]
    lines: list[Line]
    """The line of each item. It is empty if the file is one table."""


def read_file(game: Game, given: Given) -> UsersFile:
    try:
        return _read(game, source_of(given, MAX_LINES_WITH_BLANKS))
    except InputError as error:
        raise with_path_advice(error, given) from None


def _read(game: Game, source: Source) -> UsersFile:
    rows = list(islice(rows_in(game, source, note, lenient=True), MAX_LINES + 1))
    read = [row[0].line for row in rows]
    if len(rows) > MAX_LINES:
        raise read[MAX_LINES].error(f"too many lines; expected at most {MAX_LINES:,}")
    layout = layout_of(game, source, rows, [], note)
    if isinstance(layout, Bids):
        return UsersFile(source.name, Totalling(game), list(layout.each()), read)
    if not layout.known:
        raise InputError(f"{source.name}: it has unknown cards; expected only known ones")
    tables = [layout] if isinstance(layout, Spot) else layout.tables
    matchups = [[p.cards + table.board for p in table.players] for table in tables]
    by_number = {line.number: line for line in read}
    lines = [by_number[table.line] for table in tables if table.line]
    task = task_of_matchups(game, [line.text for line in lines])
    return UsersFile(source.name, task, matchups, lines)
