"""The runs of one program, and what went wrong in them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from handrank.tutoring.check.shrinking import shrunk
from handrank.tutoring.output.totals import numbers_in
from handrank.tutoring.running import program
from handrank.tutoring.running.program import Program, Ran
from handrank.tutoring.tasks.task import Answered, Task
from handrank.tutoring.tasks.writing import Writing

WRONG, CRASHED, SILENT, TIMED_OUT = "wrong answer", "crashed", "no answer", "timed out"
UNREAD = "input not read"
MAX_RUNS = 150
RUNS_TO_CONFIRM = 20
"""So many of the runs are kept for the direct questions that confirm a finding."""
_MAX_RUNS_TO_SHRINK = 100


class Failure(NamedTuple):
    problem: str
    items: Sequence[Any]
    lines: list[str]
    expected: str
    got: str | None
    ran: Ran


class Trial:
    """The runs of one program, with its input written in one way. It gets no input twice."""

    def __init__(self, tested: Program, writing: Writing) -> None:
        self.tested, self.writing = tested, writing
        self.runs, self.most_runs = 0, MAX_RUNS
        self._history: dict[bytes, tuple[Sequence[Any], Ran]] = {}

    @property
    def has_timed_out(self) -> bool:
        return any(ran.status is None for _, ran in self._history.values())

    def ran(self, task: Task[Any], items: Sequence[Any]) -> Ran:
        if (data := self.writing.data(task, items)) not in self._history:
            self.runs += 1
            self._history[data] = items, program.run(self.tested, data)
        return self._history[data][1]

    def answer(self, task: Task[Any], items: Sequence[Any], runs_kept: int = 0) -> str | None:
        """Returns the program's answer, or None if it gave none or only `runs_kept` runs are
        left."""
        if self.runs + runs_kept >= self.most_runs or self.has_timed_out:
            return None
        return _answer(task, items, self.ran(task, items))

    def answers(self, task: Task[Any]) -> Iterator[Answered]:
        for items, ran in self._history.values():
            self.tested.stops.raise_if_received()
            if (got := _answer(task, items, ran)) is not None:
                yield Answered(items, got)

    @property
    def input_count(self) -> int:
        return len(self._history)

    def has_only_crashed(self, task: Task[Any]) -> bool:
        """Whether every run so far has crashed.

        Some C programs end with any status, so a run that gave an answer is no crash.
        """
        return all(ran.status for _, ran in self._history.values()) and not any(self.answers(task))

    def fill_up_if_needed(self, task: Task[Any]) -> None:
        """Pads all later inputs to the task's usual length, if the program can't read shorter
        ones."""
        if self.writing.filler:
            return
        for filler in task.fillers():
            if task.reads_few_lines(filler, partial(self.answer, task)) or self.has_timed_out:
                return
            filled = Trial(self.tested, self.writing._replace(filler=task.line(filler)))
            does_help = task.reads_few_lines(filler, partial(filled.answer, task))
            self.runs += filled.runs
            if does_help:
                self.writing = filled.writing
                # What it made of a shorter input says nothing of how it ranks hands.
                self._history = {
                    data: (given, ran)
                    for data, (given, ran) in self._history.items()
                    if len(given) >= task.usual_lines
                }
                return

    def is_right_if(
        self, writing: Writing, tasks: Sequence[Task[Any]], items: Sequence[Any]
    ) -> bool:
        """Whether it is right on these items when they are written in another way."""
        other, self.runs = Trial(self.tested, writing), self.runs + 1
        return not any(other.failure(task, items) for task in tasks)

    def failure(self, task: Task[Any], items: Sequence[Any]) -> Failure | None:
        self.tested.stops.raise_if_received()
        got = _answer(task, items, ran := self.ran(task, items))
        if got == (expected := task.expected(items, got or "")):
            return None
        problem = (
            TIMED_OUT if ran.status is None else CRASHED if ran.status else WRONG if got else SILENT
        )
        return Failure(problem, items, self.writing.lines(task, items), expected, got, ran)

    def least(self, task: Task[Any], first: Failure) -> Failure:
        """Returns a failure of the same kind on as few lines as can be found."""
        found = [first]
        limit = min(self.runs + _MAX_RUNS_TO_SHRINK, self.most_runs - RUNS_TO_CONFIRM)

        def fails(items: Sequence[Any]) -> bool:
            failure = self.runs < limit and not self.has_timed_out and self.failure(task, items)
            if not failure or failure.problem != first.problem:
                return False
            found.append(failure)
            return True

        answers = zip(
            first.items, first.expected.split("\n"), (first.got or "").split("\n"), strict=False
        )
        wrong = [item for item, right, got in answers if right != got]
        if not ("\n" in (first.got or "") and fails(wrong[:1])):
            shrunk(first.items, fails)
        return min(found, key=lambda failure: len(failure.items))

    def ignores_input(self, task: Task[Any], first: Failure) -> bool:
        """Whether it prints the same numbers for half of the input, and may have read neither."""
        if first.problem not in (WRONG, SILENT) or first.ran.has_read or len(first.items) < 2:
            return False
        ran = self.ran(task, first.items[len(first.items) // 2 :])
        before, after = (
            [it.number for it in numbers_in(each.printed)] for each in (first.ran, ran)
        )
        is_as_long = len(ran.printed) > len(first.ran.printed) * 0.9
        return before == after and bool(before) and None not in before and is_as_long


def _answer(task: Task[Any], items: Sequence[Any], ran: Ran) -> str | None:
    """A status other than 0 is a crash if it comes with a message. Some C programs return any."""
    if ran.status is None or ran.status < 0 or (ran.status and ran.err.strip()):
        return None
    return task.answer_in(ran.printed, items)
