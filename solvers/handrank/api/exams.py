"""This module turns the options of `check` and `grade` into an *exam*: what a program is tested on.

An exam has the parts of the puzzle that a program must solve; the *tasks* that it might be written
for, such as totalling bids or judging matchups; and the inputs for each task.
"""

import os
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from more_itertools import always_iterable

from handrank.engine.effort import Effort
from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.registry import parts_of
from handrank.rules.game import Game
from handrank.tutoring.check.starting import Exam
from handrank.tutoring.tasks.layouts import tasks_for
from handrank.tutoring.tasks.users_file import read_users_file
from handrank.tutoring.tasks.writing import writing_of_file


def exam_for(game: Game, part: object, seed: int | None, layout: str | None, ten: str) -> Exam:
    """Checks a user's options, and returns an exam whose inputs are made when first needed.

    `part` is the number of a part that must be solved, a list of them, or None. `layout` is how
    matchups are written, `course` or `euler`, or None to allow either. `ten` is how a ten is
    written: `T`, `0` or `10`. The same `seed` gives the same inputs.
    """
    required_parts = _part_indexes(game, part)
    parts = parts_of(game)
    chosen_seed = Effort(seed=seed).seed  # This checks a given seed, or picks one at random.
    lock = Lock()

    @cache
    def make_inputs(task: Any) -> list[Any]:
        return list(task.inputs(parts, chosen_seed))

    def inputs_for(task: Any) -> list[Any]:
        """Returns a task's inputs. In `grade`, one thread makes them while the others wait."""
        with lock:
            return make_inputs(task)

    return Exam(
        parts=parts,
        required_parts=required_parts,
        kinds=tasks_for(game, layout, ten),
        inputs=inputs_for,
        seed=chosen_seed,
    )


def _part_indexes(game: Game, part: object) -> list[int]:
    """Returns the indexes, from 0, of the parts that a user named: none, a number, or a list."""
    numbers: list[Any] = list(always_iterable(part))
    for number in numbers:
        parts_of(game, number)  # Refuses a part that the game lacks.
    return sorted({int(number) - 1 for number in numbers})


def on_users_file(exam: Exam, game: Game, path: str, is_layout_given: bool) -> Exam:
    """Returns the exam for `check --on`, whose only input is a user's file, given byte for byte.

    The file's own layout decides the task, unless the user has named a layout.
    """
    if not os.path.isfile(path):
        raise InputError(f"{option('on')} is {quoted(path, 300)}; expected a file that exists")
    file = read_users_file(game, Path(path))
    if not file.lines:  # The whole file is one matchup, with a hand to a line.
        raise InputError(f"{file.name}: this is one table; expected bids or matchups")
    return exam._replace(
        kinds=exam.kinds if is_layout_given else [file.task],
        inputs=lambda task: [file.items],
        own_file=writing_of_file(file, Path(path).read_bytes()),
    )
