"""This module makes inputs to hand out: a single one, or one for each student, with an answer key.

The *task*, such as totalling bids, makes the inputs, and sees to it that each shows every known
mistake. An *item* is what one line of an input holds. A puzzle's `parts` are the game of each of
its parts, which share one input. A *roster* is the list of the students' names.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from handrank.errors import InputError, counted
from handrank.feedback import with_progress
from handrank.rules.game import Game
from handrank.showing.blocks import (
    FIGURES,
    WORDS,
    Block,
    Column,
    Columns,
    Excerpt,
    Question,
    Sentence,
)
from handrank.showing.csv import csv_lines, with_mark_for_excel
from handrank.showing.records import sheet_of
from handrank.showing.results import FixedView, Result
from handrank.tutoring.classroom.new_files import NewFiles, safe_file_names
from handrank.tutoring.running.copying import KEY_NAME
from handrank.tutoring.tasks.task import Task

_TRIES_FOR_NEW_INPUT = 20


@dataclass(frozen=True, slots=True, repr=False)
class Generated(Result):
    """The result of `generate`."""

    seed: int
    lines: tuple[str, ...] | None = None
    """The input, if there is no roster."""
    key: tuple[dict[str, Any], ...] | None = None
    """With a roster, the rows of `key.csv`."""

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns the rows of CSV: those of the key, or else one for each line of the input."""
        if self.key:
            return iter(self.key)
        return ({"line": line} for line in self.lines or ())


class _Handout(NamedTuple):
    """One student's input, and the text of its file."""

    items: Sequence[Any]
    text: str


def generate_input(
    task: Task[Any], parts: Sequence[Game], line_count: int | None, seed: int
) -> Generated:
    """Returns one input for all the `parts` of a puzzle. With no `line_count`, the task chooses."""
    items = next(task.handouts(parts, line_count, seed))
    lines = tuple(task.line(item) for item in items)
    bare_lines = Excerpt(title="", lines=lines)  # With no title, the output can be piped to a file.
    return Generated(seed, lines)._with_view(FixedView(_question(task, seed), [bare_lines]))


def generate_handouts(
    task: Task[Any],
    parts: Sequence[Game],
    line_count: int | None,
    seed: int,
    names: Sequence[str],
    folder: Path,
) -> Generated:
    """Writes a different input for each student into `folder`, with a key to their totals."""
    file_names = safe_file_names(names)
    new_files = NewFiles(folder, [*file_names, KEY_NAME])
    inputs = task.handouts(parts, line_count, seed)
    file_by_text: dict[str, str] = {}  # Its keys are the files' texts, in the students' order.
    key = []
    students = list(zip(names, file_names, strict=True))
    for name, file_name in with_progress(students, "making inputs", step=1):
        handout = _new_handout(task, inputs, used_texts=file_by_text)
        file_by_text[handout.text] = file_name
        row: dict[str, Any] = {"name": name, "file": file_name}
        for index, game in enumerate(parts):
            row[task.total_name(index)] = task.for_game(game).total(handout.items)
        key.append(row)
    new_files.write([*file_by_text, _key_as_csv(key)])
    result = Generated(seed, key=tuple(key))
    return result._with_view(FixedView(_question(task, seed), _key_blocks(key, folder, seed)))


def _new_handout(
    task: Task[Any], inputs: Iterator[Sequence[Any]], used_texts: Container[str]
) -> _Handout:
    """Returns the next of the `inputs`, which never run out, that no other student has had."""
    for items in islice(inputs, _TRIES_FOR_NEW_INPUT):
        text = "".join(f"{task.line(item)}\n" for item in items)
        if text not in used_texts:
            return _Handout(items, text)
    raise InputError(f"{task.game.name} has too few different inputs; expected more lines")


def _key_as_csv(key: list[dict[str, Any]]) -> str:
    """Returns the text of `key.csv`, given a row for each student."""
    text = "".join(f"{line}\n" for line in csv_lines(sheet_of(key)))
    return with_mark_for_excel(text)


def _question(task: Task[Any], seed: int) -> Question:
    """Returns the title and the seed that head the result's HTML page."""
    return Question(f"Input for {task.game.name}", [("Seed", str(seed))])


def _key_blocks(key: list[dict[str, Any]], folder: Path, seed: int) -> Iterator[Block]:
    """Yields the key in columns, and a sentence that says where the files are."""
    columns = []
    for title, first_cell in key[0].items():
        cells = [str(row[title]) for row in key]
        is_total = isinstance(first_cell, int)
        columns.append(Column(title, cells, kind=FIGURES if is_total else WORDS))
    yield Columns(columns)
    yield Sentence()
    yield Sentence(f"Wrote {counted(len(key), 'input')} and {KEY_NAME} in {folder}. Seed {seed}.")
