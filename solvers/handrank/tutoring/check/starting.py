"""This module finds out how a program wants its input, by trying the first input in several forms.

A right program must not fail because we guessed its habits wrongly. Four things can vary:

- the *way* in which it gets the input: on standard input, as a path, or as a file of some name;
- the *kind* of task that it was written for, such as a course's matchups or Project Euler's;
- whether the last line ends in a newline;
- whether lines end as on Unix, or as on Windows.

A `Start` is the result of one combination. The most usual combinations are tried first, until the
program shows that it has read its input.

A `Task` makes inputs and knows their right answers. A *kind* is a `Task` that stands for a layout
of the input. After the first run, it is copied for each part of the puzzle that is to be checked,
and those copies are called the *tasks*. An input is a list of *items*, one for each line, and a
`Writing` is how they are turned into bytes. A `Program` is a command with one way of getting input,
and a `Trial` runs a `Program` with one `Writing`.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from more_itertools import divide

from handrank.rules.game import Game
from handrank.tutoring.check.trial import CRASHED, WRONG_ANSWER, Failure, Trial
from handrank.tutoring.output.totals import numbers_in
from handrank.tutoring.running.launching import Launcher, lacks_argument, lacks_file
from handrank.tutoring.running.program import Program, RunResult
from handrank.tutoring.tasks.task import FEW_LINES, Task
from handrank.tutoring.tasks.writing import WINDOWS_NEWLINE, Writing


class Exam(NamedTuple):
    """What programs are tested on."""

    parts: Sequence[Game]
    """The game of each part of the puzzle. Most games have only one."""
    required_parts: Sequence[int]
    """The indexes of the parts that are required. If empty, each part that is printed counts."""
    kinds: Sequence[Task[Any]]
    """The kinds of task that a program might be written for, each with its own layout."""
    inputs: Callable[[Task[Any]], Sequence[Sequence[Any]]]
    """Returns the inputs for a kind of task. An input is a list of items, one for each line."""
    seed: int
    own_file: Writing | None = None
    """If the only input is a user's file, how that is written: its line ends, and so on."""

    def part_numbers(self, indexes: Sequence[int]) -> tuple[int, ...]:
        """Returns some parts' numbers as users see them, or none if the game has only one part."""
        if len(self.parts) == 1:
            return ()
        return tuple(index + 1 for index in indexes)


class _Merit(NamedTuple):
    """How well a program did on an input. Of two merits, the greater tuple is the better."""

    right_answers: int
    wrong_answers: int
    """How many parts got an answer that is wrong, which is still better than none or NaN."""


class Start(NamedTuple):
    """A program's run on the first input, in one of the forms that it might want."""

    trial: Trial
    """The trial that made the run. It has the way of giving input, and the line ends."""
    kind: Task[Any]
    tasks: dict[int, Task[Any]]
    """The task for each part that is checked, by the part's index."""
    inputs: Sequence[Sequence[Any]]
    """All the exam's inputs for this kind of task."""
    run: RunResult
    failures: dict[int, Failure]
    """How the run failed, by the index of each part that it failed."""

    @property
    def merit(self) -> _Merit:
        """How well the program did, by which two starts are compared."""
        wrong_answers = sum(
            failure.problem == WRONG_ANSWER and failure.got != "NaN"
            for failure in self.failures.values()
        )
        return _Merit(len(self.tasks) - len(self.failures), wrong_answers)

    @property
    def has_an_answer(self) -> bool:
        """Whether the program answered some part, rightly or wrongly."""
        merit = self.merit
        return merit.right_answers + merit.wrong_answers > 0

    @property
    def fails_every_part(self) -> bool:
        return len(self.failures) == len(self.tasks)

    @property
    def answers_of_failed_parts(self) -> dict[int, str | None]:
        """The program's answer, or None, by the index of each part that it failed."""
        return {part: failure.got for part, failure in self.failures.items()}

    def ignores_input(self) -> bool:
        """Whether the program's answer stays the same for another input. This may cost a run."""
        if not self.fails_every_part:
            return False  # A right answer shows that the input was read.
        part = min(self.failures)
        return self.trial.ignores_input(self.tasks[part], self.failures[part])


def best_start(exam: Exam, launcher: Launcher) -> Start:
    """Returns the start that suits a program best. Its trial counts the runs of all the others.

    Windows' line ends are a last resort, and aren't tried on a user's file, which is given as is.
    """
    search = _StartSearch(exam, launcher)
    best = search.best_with_unix_line_ends()
    if best.fails_every_part and not exam.own_file:
        best = search.better_with_windows_line_ends(best) or best
    best.trial.runs = search.runs
    return best


def make_start(exam: Exam, kind: Task[Any], tested: Program, writing: Writing) -> Start:
    """Runs a program on the first input for a kind of task, and judges each part of its answer."""
    trial = Trial(tested, writing)
    inputs = exam.inputs(kind)
    first_input = inputs[0]
    run = trial.run_on(kind, first_input)

    def tasks_shown_by(items: Sequence[Any]) -> dict[int, Task[Any]]:
        """Learns from a printout which parts the program answers, and where it prints each."""
        printout = trial.run_on(kind, items).printout
        return kind.tasks_by_part(exam.parts, exam.required_parts, items, printout, trial.ask)

    tasks = tasks_shown_by(first_input)
    if _crashed_between_parts(exam, kind, first_input, run):
        # The printout was cut short. A whole one may come of another input, or of half of this.
        for items in (inputs[-1], *map(list, divide(2, first_input))):
            if items and trial.run_on(kind, items).status == 0:
                tasks = tasks_shown_by(items)
                break
    failures = failures_by_part(trial, tasks, first_input)
    return Start(trial, kind, tasks, inputs, run, failures)


def _crashed_between_parts(
    exam: Exam, kind: Task[Any], items: Sequence[Any], run: RunResult
) -> bool:
    """Whether a run crashed after it had printed the right answer to some parts, but not to all."""
    if not run.status or len(exam.parts) == 1:
        return False
    printed = {number.text for number in numbers_in(run.stdout)}
    answers = {kind.for_game(game).expected(items, like="") for game in exam.parts}
    return bool(answers & printed and answers - printed)


def failures_by_part(
    trial: Trial, tasks: dict[int, Task[Any]], items: Sequence[Any]
) -> dict[int, Failure]:
    """Returns how the program fails on one input, by the index of each part that it fails.

    If it prints part 1 rightly and then crashes in part 2, only part 2 is blamed. If it crashes
    after printing every part rightly, they all are.
    """
    failures = {}
    for part in sorted(tasks):
        failure = trial.failure_on(tasks[part], items)
        if failure:
            failures[part] = failure
    to_blame = {
        part: failure
        for part, failure in failures.items()
        if not was_right_before_crash(tasks[part], failure)
    }
    return to_blame or failures


def was_right_before_crash(task: Task[Any], failure: Failure) -> bool:
    """Whether a failure is a crash that came after this task's right answer had been printed."""
    if failure.problem != CRASHED:
        return False
    return task.answer_in(failure.run.stdout, failure.items) == failure.expected


class _StartSearch:
    """The starts that have been tried for one program, and the order in which to try more."""

    def __init__(self, exam: Exam, launcher: Launcher) -> None:
        self._exam = exam
        self._launcher = launcher
        self._all_starts: list[Start] = []
        self._unix_starts: list[Start] = []
        """For each way and kind tried with Unix line ends, the better of its starts with and
        without a final newline. A user's file has just one start for each, with its own ends."""

    @property
    def runs(self) -> int:
        return sum(start.trial.runs for start in self._all_starts)

    def best_with_unix_line_ends(self) -> Start:
        """Tries each way of giving input, and returns the first start that the program reads.

        If it reads none, the start in which it got furthest is returned.
        """
        tried_ways = []
        way: Program | None = self._launcher.first_way
        while way and not self._is_too_slow():
            tried_ways.append(way)
            start = self._try_each_kind(way)
            if start:
                return start
            way = self._launcher.next_way(tried_ways, self._unix_starts[-1].run)
        return max(self._unix_starts, key=_how_far_it_got)

    def _try_each_kind(self, way: Program) -> Start | None:
        """Returns a start for the first kind of task whose input the program reads, if any."""
        own_file = self._exam.own_file
        for kind in self._exam.kinds:
            if self._is_too_slow():
                break
            if own_file:  # A user's file is given just as it is.
                start = self._try(kind, way, own_file)
            else:
                start = self._with_better_ending(self._try(kind, way, Writing()))
            self._unix_starts.append(start)
            if self._was_read(start):
                return start
        return None

    def better_with_windows_line_ends(self, best: Start) -> Start | None:
        """Returns a start with Windows' line ends that does better than `best`, if there is one.

        `best` failed every part with Unix line ends. If those were to blame, it may not even have
        the right way or kind, so the other starts are tried again too.
        """
        writing = Writing().with_newline(WINDOWS_NEWLINE)
        others = [start for start in self._unix_starts if start is not best]
        for unix_start in (best, *others):
            if self._is_too_slow() or not _may_have_had_input(unix_start):
                continue
            start = self._try(unix_start.kind, unix_start.trial.tested, writing)
            is_unchanged = start.answers_of_failed_parts == unix_start.answers_of_failed_parts
            if start.has_an_answer and is_unchanged:
                return None  # The program reads both line ends alike.
            start = self._with_better_ending(start)
            if self._is_better(start, best) and self._was_read(start):
                return start
        return None

    def _with_better_ending(self, start: Start) -> Start:
        """Returns `start`, or the same with no newline after the last line if that does better."""
        if not start.failures or self._is_too_slow():
            return start
        other = self._try(start.kind, start.trial.tested, start.trial.writing.with_other_end())
        return other if self._is_better(other, start) else start

    def _try(self, kind: Task[Any], way: Program, writing: Writing) -> Start:
        """Makes a new start, and keeps it so that its runs and timeouts are counted."""
        start = make_start(self._exam, kind, way, writing)
        self._all_starts.append(start)
        return start

    def _is_too_slow(self) -> bool:
        """Whether to give up the search, since the program has timed out in too many starts.

        One timeout for each kind of task is allowed, since a program may hang on a layout that
        isn't its own.
        """
        timeouts = sum(start.trial.has_timed_out for start in self._all_starts)
        return timeouts > len(self._exam.kinds)

    def _is_better(self, start: Start, other: Start) -> bool:
        """Whether the program did better in `start` than in `other`.

        If it crashed in `start` and answered in neither, the merits are equal. Then `start` is
        better only if the program can read its form of input, and can't read that of `other`.
        """
        if _has_crashed(start) and not start.has_an_answer and not other.has_an_answer:
            return not self._was_read(other) and self._was_read(start)
        return start.merit > other.merit

    def _was_read(self, start: Start) -> bool:
        """Whether the program shows that it can read its input in the form of this start."""
        if start.has_an_answer:
            return not start.ignores_input()
        if not _has_crashed(start) or not _may_have_had_input(start):
            return False
        # The crash may be due to one hand, and not to the form. If so, the program should be right
        # on just the first few lines, for one part or another.
        few_items = start.inputs[0][:FEW_LINES]
        task = next(iter(start.tasks.values()))
        return any(
            start.trial.failure_on(task.for_game(game), few_items) is None
            for game in self._exam.parts
        )


def _has_crashed(start: Start) -> bool:
    """Whether the run ended with an error status. A timeout, whose status is None, doesn't."""
    return bool(start.run.status)


def _may_have_had_input(start: Start) -> bool:
    """Whether the input may have reached the program.

    It didn't if the program complains of a missing file or argument, or ignores what it is given.
    """
    if lacks_file(start.run, start.trial.tested.command) or lacks_argument(start.run):
        return False
    return not start.ignores_input()


def _how_far_it_got(start: Start) -> tuple[bool, bool]:
    """Returns a sort key for unread starts: getting the input counts most, and then output."""
    ends_with_output = start.run.status == 0 and bool(start.run.printout.strip())
    return _may_have_had_input(start), ends_with_output
