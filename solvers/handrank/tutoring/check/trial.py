"""This module runs one program on many inputs, remembers its answers, and says how a run failed.

A *task* is what the program is meant to do, such as totalling bids. An *item* is what one line of
its input holds. A *writing* is how items are turned into bytes, such as with which line ends.

A run's *printout* is the output in which its answer is looked for. Its `status` is the exit status:
negative if a signal killed the program, and None if it timed out or printed without end.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from handrank.tutoring.output.totals import numbers_in
from handrank.tutoring.running import program
from handrank.tutoring.running.program import Program, RunResult
from handrank.tutoring.tasks.task import Answered, Task
from handrank.tutoring.tasks.writing import Writing

# The problems that a failure can have, as users see them.
WRONG_ANSWER = "wrong answer"
CRASHED = "crashed"
NO_ANSWER = "no answer"
PART_MISSING = "part missing"
TIMED_OUT = "timed out"
INPUT_NOT_READ = "input not read"

MAX_RUNS = 150
"""How many times a program may be run to find and explain one failure."""
RUNS_TO_CONFIRM = 20
"""How many of those runs are saved for the last step, which confirms what was found."""
_SHARE_OF_SAME_LENGTH = 0.9
"""A printout counts as no shorter than another if it has more than this share of its length."""


class Failure(NamedTuple):
    """A run that didn't give the right answer."""

    problem: str
    """One of the problems above, such as `CRASHED`."""
    items: Sequence[Any]
    lines: list[str]
    """The items, as they were written for the program."""
    expected: str
    got: str | None
    """The program's answer, or None if it gave none."""
    run: RunResult


class _PastRun(NamedTuple):
    items: Sequence[Any]
    run: RunResult


class Trial:
    """The runs of one program, with its inputs written in one way. No input is given twice."""

    def __init__(self, tested: Program, writing: Writing) -> None:
        self.tested = tested
        self.writing = writing
        self.runs = 0
        """How many runs the check has cost, including those that other trials made for it."""
        self.run_limit = MAX_RUNS
        """The count of `runs` at which `ask` stops running the program."""
        self._past_runs: dict[bytes, _PastRun] = {}
        """The runs so far, by the bytes of their input."""

    @property
    def input_count(self) -> int:
        """How many different inputs the program has been given in this writing."""
        return len(self._past_runs)

    @property
    def has_timed_out(self) -> bool:
        return any(past.run.status is None for past in self._past_runs.values())

    def run_on(self, task: Task[Any], items: Sequence[Any]) -> RunResult:
        """Returns the result of running the program on some items, whatever the limit on runs."""
        data = self.writing.data(task, items)
        if data not in self._past_runs:
            self.runs += 1
            self._past_runs[data] = _PastRun(items, program.run(self.tested, data))
        return self._past_runs[data].run

    def failure_on(self, task: Task[Any], items: Sequence[Any]) -> Failure | None:
        """Returns how the program fails on some items, or None if it gives the right answer."""
        self.tested.signals.raise_if_received()  # Ctrl-C must stop a worker thread too.
        run = self.run_on(task, items)
        answer = _answer_of_run(task, items, run)
        expected = task.expected(items, like=answer or "")  # In the form that the program uses.
        if answer == expected:
            return None
        lines = self.writing.lines(task, items)
        return Failure(_problem_of_run(run, answer), items, lines, expected, got=answer, run=run)

    def ask(self, task: Task[Any], items: Sequence[Any], runs_to_save: int = 0) -> str | None:
        """Returns the program's answer for some items, or None if it gives none or isn't asked.

        The program isn't asked when only `runs_to_save` runs are left, or once it has timed out.
        """
        if self.runs + runs_to_save >= self.run_limit or self.has_timed_out:
            return None
        return _answer_of_run(task, items, self.run_on(task, items))

    def past_answers(self, task: Task[Any]) -> Iterator[Answered]:
        """Yields every input that the program has answered so far, with its answer."""
        for items, run in self._past_runs.values():
            self.tested.signals.raise_if_received()
            answer = _answer_of_run(task, items, run)
            if answer is not None:
                yield Answered(items, answer)

    def has_only_crashed(self, task: Task[Any]) -> bool:
        """Whether every run so far has crashed.

        Some C programs end with an arbitrary status, so a run that gave an answer doesn't count.
        """
        if not all(past.run.status for past in self._past_runs.values()):
            return False
        return not any(self.past_answers(task))

    def is_right_with(
        self, writing: Writing, tasks: Sequence[Task[Any]], items: Sequence[Any]
    ) -> bool:
        """Whether the program is right on some items when they are written in another way.

        `tasks` are those of a puzzle's parts. They share one input, so this costs one run.
        """
        self.runs += 1
        other_trial = Trial(self.tested, writing)
        return not any(other_trial.failure_on(task, items) for task in tasks)

    def ignores_input(self, task: Task[Any], failure: Failure) -> bool:
        """Whether the program seems to read some input of its own, and not ours.

        The sign is that it prints the same numbers for half of the failing input as for all of it.
        """
        if failure.problem not in (WRONG_ANSWER, NO_ANSWER):
            return False
        if failure.run.has_read_stdin or len(failure.items) < 2:
            return False  # It did read our input, or that is too short to be halved.
        second_half = failure.items[len(failure.items) // 2 :]
        for_whole = failure.run.printout
        for_half = self.run_on(task, second_half).printout
        numbers = _values_in(for_whole)
        if not numbers or None in numbers:
            return False  # A program may read its input, and still always print NaN or no number.
        # A program that prints something for each line would have printed much less.
        is_as_long = len(for_half) > len(for_whole) * _SHARE_OF_SAME_LENGTH
        return is_as_long and _values_in(for_half) == numbers

    def pad_inputs_if_needed(self, task: Task[Any]) -> None:
        """Pads all later inputs to the task's usual length, if the program can't read short ones.

        Some programs for Project Euler read exactly 1,000 lines, so their failures could not
        otherwise be shrunk. The padding is copies of a *filler*: a line that changes no answer.
        """
        if self.writing.filler:
            return  # The inputs are padded already.
        # A few fillers are tried, since the program's mistake may be about the first one.
        for filler in task.fillers():
            if task.reads_few_lines(filler, partial(self.ask, task)) or self.has_timed_out:
                return
            padded = Trial(self.tested, self.writing._replace(filler=task.line(filler)))
            does_padding_help = task.reads_few_lines(filler, partial(padded.ask, task))
            self.runs += padded.runs
            if does_padding_help:
                self.writing = padded.writing
                self._forget_inputs_shorter_than(task.usual_lines)
                return

    def _forget_inputs_shorter_than(self, line_count: int) -> None:
        """Drops the runs on short inputs. The program misread those, so they aren't evidence."""
        self._past_runs = {
            data: past for data, past in self._past_runs.items() if len(past.items) >= line_count
        }


def _answer_of_run(task: Task[Any], items: Sequence[Any], run: RunResult) -> str | None:
    """Returns the answer that a run printed, or None if it printed none, crashed or was stopped.

    A positive status is a crash only if it comes with a message. Some C programs return any status.
    """
    if run.status is None or run.status < 0:
        return None
    if run.status > 0 and run.stderr.strip() and not run.has_waited_for_enter:
        return None
    return task.answer_in(run.printout, items)


def _problem_of_run(run: RunResult, answer: str | None) -> str:
    """Returns which problem, such as `CRASHED`, made a run's `answer` wrong or missing."""
    if run.status is None:
        return TIMED_OUT
    if run.status != 0 and not (answer and run.has_waited_for_enter):
        return CRASHED
    return WRONG_ANSWER if answer else NO_ANSWER


def _values_in(printout: str) -> list[int | None]:
    """Returns the values of the numbers in a printout, with None for NaN."""
    return [printed.number for printed in numbers_in(printout)]
