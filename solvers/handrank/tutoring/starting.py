"""Finding how a program wants its input: in which way and layout, and with which ending."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from handrank.rules.game import Game
from handrank.tutoring.complaints import lacks_argument, lacks_file
from handrank.tutoring.launching import Launcher
from handrank.tutoring.program import Program, Ran
from handrank.tutoring.tasks.task import FEW_LINES, Task
from handrank.tutoring.trial import CRASHED, WRONG, Failure, Trial
from handrank.tutoring.writing import Writing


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
    def ignores_input(self) -> bool:
        if len(self.failures) < len(self.tasks):
            return False
        part = min(self.failures)
        return self.trial.ignores_input(self.tasks[part], self.failures[part])


def best_start(exam: Exam, launcher: Launcher) -> Start:
    """Tries each way, layout and ending in turn, until the program shows that it reads one."""
    every, bests, ways = list[Start](), list[Start](), [launcher.first]
    writings = [exam.own_file] if exam.own_file else [Writing(), Writing(end="")]

    def is_too_slow() -> bool:
        return sum(each.trial.has_timed_out for each in every) > len(exam.kinds)

    def chosen(start: Start) -> Start:
        start.trial.runs = sum(each.trial.runs for each in every)
        return start

    for tested in ways:
        for kind in exam.kinds:
            endings = list[Start]()
            for writing in writings:
                if not is_too_slow() and all(each.failures for each in endings):
                    endings.append(started(exam, kind, tested, writing))
                    every.append(endings[-1])
            if endings:
                bests.append(max(endings, key=lambda each: each.merit))
                if _reads(exam, bests[-1]):
                    return chosen(bests[-1])
        if not is_too_slow() and (way := launcher.next_way(ways, bests[-1].ran)):
            ways.append(way)
    return chosen(max(bests, key=_how_far_it_got))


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
