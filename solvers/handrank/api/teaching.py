"""For someone's own solver, or a whole class's. NumPy is imported only on a call."""

import os
import shutil
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from numbers import Real
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from more_itertools import always_iterable

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort, whole_number
from handrank.errors import InputError, quoted
from handrank.feedback import note, option
from handrank.reading.arguments import Given
from handrank.reading.library import is_whole
from handrank.registry import RulesetLike, find, parts_of
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.tutoring.check.starting import Exam

MIN_TIMEOUT, MAX_TIMEOUT, MAX_PROGRAMS = 0.01, 86_400, 2000
PathLike = str | os.PathLike[str]
TaskLayout = Literal["course", "euler"]
Ten = Literal["T", "0", "10"]


@warns
def diagnose(
    ruleset: RulesetLike, source: Given, got: int, *, part: int | None = None, explain: bool = False
) -> "handrank.Diagnosis":
    """The known mistakes that would give the total `got` for this file of bids.

    For matchups, `got` is how many the first hand wins. `source` is as for `solve`. Every part of
    a puzzle is tried, unless `part` is given. With `explain`, its text gives the right total too.
    """
    from handrank.tutoring.diagnosis import diagnose_file
    from handrank.tutoring.tasks.users_file import read_file

    game = find(ruleset)
    parts_of(game, part)  # Refuses a part that the game lacks.
    if not is_whole(got):
        raise InputError(f"{option('got')} is {got!r:.60}; expected a whole number")
    if not (file := read_file(game, source)).lines:
        raise InputError(
            f"{file.name}: this is one table, with no total; expected bids or matchups"
        )
    _note_if_no_mistakes(game)
    return diagnose_file(parts_of(game), part and int(part) - 1, file, int(got), explain)


@warns
def audit(ruleset: RulesetLike, source: Given, *, complete: bool = False) -> "handrank.Audit":
    """The known mistakes that a test file catches, and those that it misses.

    `source` is as for `solve`. `complete` adds `lines`, which would catch the rest.
    """
    from handrank.tutoring.audit import audit_file
    from handrank.tutoring.tasks.users_file import read_file

    file = read_file(game := find(ruleset), source)
    if complete and not file.lines:
        raise InputError(
            f"{file.name}: this is one table; {option('complete')} expects bids or matchups"
        )
    _note_if_no_mistakes(game)
    return audit_file(file, complete)


@warns
def check(
    ruleset: RulesetLike,
    command: Sequence[PathLike],
    *,
    part: int | Sequence[int] | None = None,
    seed: int | None = None,
    timeout: float = 10,
    ten: Ten = "T",
    input: PathLike | None = None,
    on: PathLike | None = None,
    layout: TaskLayout | None = None,
) -> "handrank.Check":
    """Runs a program on inputs of ours, and shrinks the first that it gets wrong.

    `command` is a list such as `["python", "day7.py", "{}"]`. It gets a file for `{}`, or under
    the name `input`, or else standard input. Each part that it prints is checked, unless `part`
    gives those required. `timeout` is the seconds for each run, and `ten` is how it reads a poker
    ten. With `on`, the one input is a copy of that file.
    """
    from handrank.tutoring.check.examination import Examination
    from handrank.tutoring.running.folders import checked_name
    from handrank.tutoring.running.launching import Launcher
    from handrank.tutoring.running.program import prepared

    exam = _exam(game := find(ruleset), part, seed, layout, ten)
    words, seconds = _words("command", command, "['python', 'day7.py']"), _seconds(timeout)
    if on is not None:
        exam = _on_file(exam, game, _path("on", on), is_layout_given=bool(layout))
    name = None if input is None else checked_name(_path("input", input))
    with prepared(words, seconds, name) as tested:
        return next(Examination(exam, Launcher(tested)).checks())


@warns
def grade(
    ruleset: RulesetLike,
    programs: Iterable[PathLike],
    *,
    part: int | Sequence[int] | None = None,
    feedback: PathLike | None = None,
    runner: Sequence[PathLike] | None = None,
    seed: int | None = None,
    timeout: float = 10,
    ten: Ten = "T",
    layout: TaskLayout | None = None,
    jobs: int | None = None,
) -> "handrank.Grades":
    """Checks many programs on the same inputs, `jobs` at a time. They run with your rights.

    Each is run as `[*runner, program]`, or else as its suffix suggests. Every part is required,
    unless `part` is given. `feedback` is a folder in which to write a report on each.
    """
    from handrank.engine.workers.threads import core_count
    from handrank.tutoring.classroom.grading import grade_programs

    exam = _exam(find(ruleset), part, seed, layout, ten)
    exam = exam._replace(asked=exam.asked or range(len(exam.parts)))
    names, seconds = _words("programs", programs, "['ann.py', 'bo.js']"), _seconds(timeout)
    if len(names) > MAX_PROGRAMS:
        raise InputError(f"there are {len(names):,} programs; expected at most {MAX_PROGRAMS:,}")
    if (missing := next((it for it in names if not os.path.exists(it)), None)) is not None:
        raise InputError(f"there is no file {quoted(missing, 300)}; expected a program to grade")
    folder = None if feedback is None else Path(_path("feedback", feedback))
    jobs = Effort(jobs=jobs).jobs or core_count()
    return grade_programs(exam, names, _runner(runner), seconds, jobs, folder)


@warns
def generate(
    ruleset: RulesetLike,
    *,
    lines: int | None = None,
    seed: int | None = None,
    layout: TaskLayout | None = None,
    ten: Ten = "T",
    for_: PathLike | Collection[str] | None = None,
    into: PathLike | None = None,
) -> "handrank.Generated":
    """An input that hides no known mistake: bids for a puzzle, and otherwise matchups.

    `for_` is a roster: a file, or a list of names. Then a different input for each name is
    written `into` a folder, with the answers in `key.csv`.
    """
    from handrank.tutoring.classroom.generating import one_for_each, one_input
    from handrank.tutoring.classroom.rosters import roster_of
    from handrank.tutoring.tasks.layouts import tasks_for
    from handrank.tutoring.tasks.users_file import MAX_LINES

    parts, seed = parts_of(game := find(ruleset)), Effort(seed=seed).seed
    task = tasks_for(game, layout, ten)[0]
    lines = None if lines is None else whole_number("lines", lines, 1, MAX_LINES)
    if for_ is None and into is None:
        return one_input(task, parts, lines, seed)
    if for_ is None or into is None:
        raise InputError(f"expected both {option('for_')} and {option('into')}, or neither")
    return one_for_each(task, parts, lines, seed, roster_of(for_), Path(_path("into", into)))


def _exam(game: Game, part: object, seed: int | None, layout: str | None, ten: str) -> "Exam":
    from handrank.tutoring.check.starting import Exam
    from handrank.tutoring.tasks.layouts import tasks_for

    numbers: list[Any] = [] if part is None else list(always_iterable(part))
    for number in numbers:
        parts_of(game, number)  # Refuses a part that the game lacks.
    parts, seed, asked = parts_of(game), Effort(seed=seed).seed, {int(it) - 1 for it in numbers}
    make_inputs = cache(lambda kind: list(kind.inputs(parts, seed)))
    making = Lock()

    def inputs(kind: object) -> list[Any]:
        """Returns the inputs for a kind of task. One thread makes them, while the others wait."""
        with making:
            return make_inputs(kind)

    kinds = tasks_for(game, layout, ten)
    _note_if_no_mistakes(game)
    return Exam(parts, sorted(asked), kinds, inputs, seed)


def _on_file(exam: "Exam", game: Game, path: str, is_layout_given: bool) -> "Exam":
    from handrank.tutoring.tasks.users_file import read_file
    from handrank.tutoring.tasks.writing import as_in

    if not os.path.isfile(path):
        raise InputError(f"{option('on')} is {quoted(path, 300)}; expected a file that exists")
    if not (file := read_file(game, Path(path))).lines:
        raise InputError(f"{file.name}: this is one table; expected bids or matchups")
    kinds = exam.kinds if is_layout_given else [file.task]
    writing = as_in(file, Path(path).read_bytes())
    return exam._replace(kinds=kinds, inputs=lambda kind: [file.items], own_file=writing)


def _words(name: str, given: object, example: str) -> list[str]:
    words = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise InputError(f"{name}: {given!r:.80}: expected a list, as in {example}")
    return list(map(os.fsdecode, words))


def _runner(given: object) -> list[str]:
    """The programs run in other folders, so its paths are made absolute."""
    if given in (None, [], ()):
        return []
    first, *rest = _words("runner", given, "['python']")
    if not (found := shutil.which(first)):
        raise InputError(f"can't run {quoted(first, 300)}; expected a program, such as python")
    return [
        os.path.abspath(found),
        *(os.path.abspath(it) if os.path.isfile(it) else it for it in rest),
    ]


def _path(name: str, given: object) -> str:
    if not isinstance(given, str | os.PathLike) or "\0" in (path := os.fsdecode(given)) or not path:
        raise InputError(f"{option(name)} is {given!r:.60}; expected a file's name")
    return path


def _seconds(timeout: object) -> float:
    if not (isinstance(timeout, Real) and MIN_TIMEOUT <= float(timeout) <= MAX_TIMEOUT):
        limits = f"{MIN_TIMEOUT} to {MAX_TIMEOUT:,} seconds"
        raise InputError(f"{option('timeout')} is {timeout!r:.60}; expected {limits}")
    return float(timeout)


def _note_if_no_mistakes(game: Game) -> None:
    from handrank.tutoring.mistakes.families import members_of
    from handrank.tutoring.mistakes.solver import mistakes_of

    if not (mistakes_of(game) or members_of(game)):
        note(f"{game.name} has no known mistakes")
