"""Finding how a program wants its input: in which way and layout, and with which ending."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from handrank.rules.game import Game
from handrank.tutoring.check.trial import CRASHED, WRONG, Failure, Trial
from handrank.tutoring.running.complaints import lacks_argument, lacks_file
from handrank.tutoring.running.launching import Launcher
from handrank.tutoring.running.program import Program, Ran
from handrank.tutoring.tasks.task import FEW_LINES, Task
from handrank.tutoring.tasks.writing import WINDOWS_NEWLINE, Writing


class Exam(NamedTuple):
    """What programs are tested on."""

    parts: Sequence[Game]
    asked: Sequence[int]
    """The indexes of the parts that are required. If none is, each that it prints is checked."""
    kinds: Sequence[Task[Any]]
    """The tasks that it might be written for."""
    inputs: Callable[[Task[Any]], Sequence[Sequence[Any]]]
    seed: int
    own_file: Writing | None = None
    """If the one input is a user's file, how that is written."""


class Start(NamedTuple):
    """A program's run on the first input, given in one way."""

    trial: Trial
    kind: Task[Any]
    tasks: dict[int, Task[Any]]
    """By the index of their part."""
    inputs: Sequence[Sequence[Any]]
    ran: Ran
    failures: dict[int, Failure]

    @property
    def merit(self) -> tuple[int, int]:
        """How many parts are right, and how many others have a number."""
        numbers = [it for it in self.failures.values() if it.problem == WRONG and it.got != "NaN"]
        return len(self.tasks) - len(self.failures), len(numbers)

    @property
    def wrong_answers(self) -> dict[int, str | None]:
        return {part: failure.got for part, failure in self.failures.items()}

    @property
    def ignores_input(self) -> bool:
        if len(self.failures) < len(self.tasks):
            return False
        part = min(self.failures)
        return self.trial.ignores_input(self.tasks[part], self.failures[part])


def best_start(exam: Exam, launcher: Launcher) -> Start:
    search = _StartSearch(exam, launcher)
    best = search.with_plain_line_ends()
    if not exam.own_file and len(best.failures) == len(best.tasks):
        best = search.with_windows_line_ends(best) or best
    best.trial.runs = search.runs
    return best


class _StartSearch:
    def __init__(self, exam: Exam, launcher: Launcher) -> None:
        self._exam = exam
        self._launcher = launcher
        self._every: list[Start] = []
        self._bests: list[Start] = []
        """The better of the two file endings, for each way of giving input and each layout
        tried."""

    @property
    def runs(self) -> int:
        return sum(start.trial.runs for start in self._every)

    def with_plain_line_ends(self) -> Start:
        """Tries each way and layout in turn, until the program shows that it reads one."""
        exam = self._exam
        ways = [self._launcher.first]
        for tested in ways:
            for kind in exam.kinds:
                if self._is_too_slow():
                    break
                start = self._started(kind, tested, exam.own_file or Writing())
                self._bests.append(start if exam.own_file else self._with_better_ending(start))
                if _reads(exam, self._bests[-1]):
                    return self._bests[-1]
            if self._is_too_slow():
                break
            if way := self._launcher.next_way(ways, self._bests[-1].ran):
                ways.append(way)
        return max(self._bests, key=_how_far_it_got)

    def with_windows_line_ends(self, best: Start) -> Start | None:
        """Returns a start that does better than `best`, if other line ends make one."""
        writing = Writing().with_newline(WINDOWS_NEWLINE)
        for plain in sorted(self._bests, key=lambda start: start is not best):
            if self._is_too_slow() or not _how_far_it_got(plain)[0]:
                continue
            start = self._started(plain.kind, plain.trial.tested, writing)
            if any(start.merit) and start.wrong_answers == plain.wrong_answers:
                return None  # It reads both alike.
            start = self._with_better_ending(start)
            if self._is_better(start, best) and _reads(self._exam, start):
                return start
        return None

    def _with_better_ending(self, start: Start) -> Start:
        """Tries the input with no newline after its last line too, if that could help."""
        if not start.failures or self._is_too_slow():
            return start
        other = self._started(start.kind, start.trial.tested, start.trial.writing.with_other_end())
        return other if self._is_better(other, start) else start

    def _is_better(self, start: Start, other: Start) -> bool:
        """Whether the program did better in `start` than in `other`.

        If it crashed in both, one in which it shows that it read the input is the better.
        """
        if any(start.merit) or any(other.merit) or not start.ran.status:
            return start.merit > other.merit
        return not _reads(self._exam, other) and _reads(self._exam, start)

    def _started(self, kind: Task[Any], tested: Program, writing: Writing) -> Start:
        self._every.append(started(self._exam, kind, tested, writing))
        return self._every[-1]

    def _is_too_slow(self) -> bool:
        return sum(start.trial.has_timed_out for start in self._every) > len(self._exam.kinds)


def started(exam: Exam, kind: Task[Any], tested: Program, writing: Writing) -> Start:
    trial, inputs = Trial(tested, writing), exam.inputs(kind)
    ran = trial.ran(kind, inputs[0])
    tasks = kind.by_part(exam.parts, exam.asked, inputs[0], ran.printed, trial.answer)
    return Start(trial, kind, tasks, inputs, ran, failures_on(trial, tasks, inputs[0]))


def failures_on(
    trial: Trial, tasks: dict[int, Task[Any]], items: Sequence[Any]
) -> dict[int, Failure]:
    """A crash is not held against a part that was answered before it, if another part was not."""
    failures = {part: it for part in sorted(tasks) if (it := trial.failure(tasks[part], items))}
    unanswered = {
        part: it
        for part, it in failures.items()
        if it.problem != CRASHED or tasks[part].answer_in(it.ran.out, items) != it.expected
    }
    return unanswered or failures


def _reads(exam: Exam, start: Start) -> bool:
    if any(start.merit):
        return not start.ignores_input
    if not start.ran.status or not _how_far_it_got(start)[0]:
        return False
    # Some hand of the first input may have crashed it.
    few, task = start.inputs[0][:FEW_LINES], next(iter(start.tasks.values()))
    return not all(start.trial.failure(task.for_game(game), few) for game in exam.parts)


def _how_far_it_got(start: Start) -> tuple[bool, bool]:
    """Whether it may have had its input; and whether it then ended well, and printed something."""
    ran = start.ran
    lacks_input = lacks_file(ran, start.trial.tested.command) or lacks_argument(ran)
    ends_well = ran.status == 0 and bool(ran.printed.strip())
    return not (lacks_input or start.ignores_input), ends_well
