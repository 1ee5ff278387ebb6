"""The runs of one program, and what went wrong in them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from handrank.feedback import listener
from handrank.tutoring import program
from handrank.tutoring.printouts import numbers_in
from handrank.tutoring.program import Program, Ran
from handrank.tutoring.shrinking import shrunk
from handrank.tutoring.tasks.task import Answered, Task

WRONG, CRASHED, SILENT, TIMED_OUT = "wrong answer", "crashed", "no answer", "timed out"
UNREAD = "input not read"
MAX_RUNS, _MAX_RUNS_TO_SHRINK = 150, 100


class Failure(NamedTuple):
    problem: str
    items: Sequence[Any]
    lines: list[str]
    expected: str
    got: str | None
    ran: Ran


class Trial:
    """The runs of one program. It is run only once on any input."""

    def __init__(self, tested: Program) -> None:
        self.tested, self.runs = tested, 0
        self._history: dict[tuple[str, ...], tuple[Sequence[Any], Ran]] = {}

    def ran(self, task: Task[Any], items: Sequence[Any]) -> Ran:
        if (lines := tuple(map(task.line, items))) not in self._history:
            self.runs += 1
            self._history[lines] = items, program.run(self.tested, lines)
        return self._history[lines][1]

    def first_run(self, task: Task[Any], items: Sequence[Any]) -> Ran:
        """Some programs are written for a file that was saved without its last line ending."""
        if (ran := self.ran(task, items)).status:
            lines, other = (
                tuple(map(task.line, items)),
                self.tested._replace(ends_last_line=False),
            )
            self.runs += 1
            if (again := program.run(other, lines)).status == 0:
                listener().remark(
                    "it crashes if the last line has a line ending, so that is left out"
                )
                self.tested, self._history[lines], ran = other, (items, again), again
        return ran

    def answer(self, task: Task[Any], items: Sequence[Any]) -> str | None:
        """Returns None if it gave none, or if it may not be run again."""
        if self.runs >= MAX_RUNS or any(ran.status is None for _, ran in self._history.values()):
            return None
        return _answer(task, items, self.ran(task, items))

    def answers(self, task: Task[Any]) -> Iterator[Answered]:
        for items, ran in self._history.values():
            if (got := _answer(task, items, ran)) is not None:
                yield Answered(items, got)

    def failure(self, task: Task[Any], items: Sequence[Any]) -> Failure | None:
        got = _answer(task, items, ran := self.ran(task, items))
        if got == (expected := task.expected(items, got or "")):
            return None
        problem = (
            TIMED_OUT if ran.status is None else CRASHED if ran.status else WRONG if got else SILENT
        )
        return Failure(problem, items, list(map(task.line, items)), expected, got, ran)

    def least(self, task: Task[Any], first: Failure) -> Failure:
        """Returns a failure of the same kind on as few lines as can be found."""
        found, limit = [first], self.runs + _MAX_RUNS_TO_SHRINK

        def fails(items: Sequence[Any]) -> bool:
            nonlocal limit
            if self.runs >= limit or not (failure := self.failure(task, items)):
                return False
            limit *= failure.problem != TIMED_OUT
            found.extend([failure] * (failure.problem == first.problem))
            return failure.problem == first.problem

        answers = zip(
            first.items, first.expected.split("\n"), (first.got or "").split("\n"), strict=False
        )
        wrong = [item for item, right, got in answers if right != got]
        if not ("\n" in (first.got or "") and fails(wrong[:1])):
            shrunk(first.items, fails)
        return min(found, key=lambda failure: len(failure.items))

    def ignores_input(self, task: Task[Any], first: Failure) -> bool:
        """Whether it prints the same numbers for half of the input, on its very first failure."""
        if len(first.items) < 2 or self.runs > 2:
            return False
        ran = self.ran(task, half := first.items[len(first.items) // 2 :])
        if first.problem == WRONG:
            return _answer(task, half, ran) == first.got
        before, after = (
            [it.number for it in numbers_in(each.printed) if not it.is_label]
            for each in (first.ran, ran)
        )
        return bool(before) and before == after and len(ran.printed) > len(first.ran.printed) * 0.9


def _answer(task: Task[Any], items: Sequence[Any], ran: Ran) -> str | None:
    """A status other than 0 is a crash if it comes with a message. Some C programs return any."""
    if ran.status is None or ran.status < 0 or (ran.status and ran.err.strip()):
        return None
    return task.answer_in(ran.printed, items)
