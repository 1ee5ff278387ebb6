"""Inputs to hand out: one, or one for each student, with a key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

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
from handrank.showing.csv import csv_lines
from handrank.showing.records import sheet_of
from handrank.showing.results import Fixed, Result
from handrank.tutoring.classroom.new_files import NewFiles, file_names
from handrank.tutoring.running.answer_files import KEY_NAME
from handrank.tutoring.tasks.task import Task

_TRIES = 20


@dataclass(frozen=True, slots=True, repr=False)
class Generated(Result):
    seed: int
    lines: tuple[str, ...] | None = None
    """The input, if there is no roster."""
    key: tuple[dict[str, Any], ...] | None = None
    """With a roster, the rows of `key.csv`."""

    def _rows(self) -> Iterator[dict[str, Any]]:
        return iter(self.key) if self.key else ({"line": line} for line in self.lines or ())


def one_input(task: Task[Any], parts: Sequence[Game], lines: int | None, seed: int) -> Generated:
    texts = tuple(map(task.line, next(task.generated(parts, lines, seed))))
    return Generated(seed, texts)._with(Fixed(_question(task, seed), [Excerpt("", texts)]))


def one_for_each(
    task: Task[Any],
    parts: Sequence[Game],
    lines: int | None,
    seed: int,
    names: Sequence[str],
    folder: Path,
) -> Generated:
    files = file_names(names)
    new, inputs = NewFiles(folder, [*files, KEY_NAME]), task.generated(parts, lines, seed)
    texts, key = dict[str, None](), list[dict[str, Any]]()
    for name, file in with_progress(list(zip(names, files, strict=True)), "making inputs", 1):
        for items in islice(inputs, _TRIES):
            if (text := "".join(f"{task.line(item)}\n" for item in items)) not in texts:
                break
        else:
            raise InputError(f"{task.game.name} has too few different inputs; expected more lines")
        totals = {task.total_name(n): task.for_game(it).total(items) for n, it in enumerate(parts)}
        texts[text] = None
        key.append({"name": name, "file": file, **totals})
    sheet = "".join(f"{text}\n" for text in csv_lines(sheet_of(key)))
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    new.write([*texts, sheet if sheet.isascii() else f"\ufeff{sheet}"])
    result = Generated(seed, key=tuple(key))
    return result._with(Fixed(_question(task, seed), _key_blocks(key, folder, seed)))


def _question(task: Task[Any], seed: int) -> Question:
    return Question(f"Input for {task.game.name}", [("Seed", str(seed))])


def _key_blocks(key: list[dict[str, Any]], folder: Path, seed: int) -> Iterator[Block]:
    kinds = {title: FIGURES if isinstance(it, int) else WORDS for title, it in key[0].items()}
    yield Columns([Column(it, [str(row[it]) for row in key], kind) for it, kind in kinds.items()])
    yield Sentence()
    yield Sentence(f"Wrote {counted(len(key), 'input')} and {KEY_NAME} in {folder}. Seed {seed}.")
