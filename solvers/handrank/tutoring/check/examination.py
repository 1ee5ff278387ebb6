"""This module runs a program on the inputs of an exam, and gives the verdict on each part.

A `Start` is the program's run on the first input, in the form that suits the program: its layout,
its line ends, and so on. The other inputs are then given in that same form. A part that fails is
explained by `explaining.py`.

A start's *trial* makes its runs and counts them, and its `tasks` judge the answers, one task for
each part of the puzzle. The trial's `writing` is how an input's lines are turned into bytes:
`writing.newline` ends each line but the last, and `writing.end` follows the last.
"""

import shlex
from collections.abc import Iterator

from handrank.showing.blocks import Question
from handrank.showing.results import FixedView
from handrank.tutoring.check.explaining import FailureExplainer
from handrank.tutoring.check.result import Check, passed_check_blocks
from handrank.tutoring.check.starting import (
    Exam,
    Start,
    best_start,
    failures_by_part,
    make_start,
    was_right_before_crash,
)
from handrank.tutoring.check.trial import CRASHED, MAX_RUNS, WRONG_ANSWER, Failure
from handrank.tutoring.running.launching import Launcher
from handrank.tutoring.tasks.writing import WINDOWS_NEWLINE


class Examination:
    """One program's sitting of an exam. Creating it runs the program on the exam's inputs."""

    def __init__(self, exam: Exam, launcher: Launcher) -> None:
        self._exam = exam
        self._launcher = launcher
        self._start = best_start(exam, launcher)
        self._failures = _first_failure_of_each_part(self._start)
        has_failed_on_later_input = len(self._failures) > len(self._start.failures)
        if has_failed_on_later_input:
            self._retry_without_final_newline()

    @property
    def checked_parts(self) -> list[int]:
        """The indexes of the parts that were required, or else of those that the program prints."""
        return sorted(self._start.tasks)

    @property
    def right_parts(self) -> list[int]:
        """The indexes of the parts that the program got right on every input."""
        return [part for part in self.checked_parts if part not in self._failures]

    def checks(self) -> Iterator[Check]:
        """Yields a check for each part that failed; or if none did, one check that passed.

        Explaining a failure takes many more runs, so that is done only when its check is asked for.
        """
        if not self._failures:
            yield self._passed_check()
            return
        explained_runs = []
        for part, failure in self._failures.items():
            # One crash or timeout can fail several parts, and is reported once.
            if failure.problem != WRONG_ANSWER and failure.run in explained_runs:
                continue
            explained_runs.append(failure.run)
            yield self.failed_check(part)

    def failed_check(self, part: int) -> Check:
        """Runs the program until its failure in a part is explained. `part` is an index."""
        explainer = FailureExplainer(self._exam, self._launcher, self._start, part, self._failures)
        check = explainer.failed_check(self._question())
        trial = self._start.trial
        trial.run_limit = trial.runs + MAX_RUNS  # The next part gets as many runs again.
        return check

    def _retry_without_final_newline(self) -> None:
        """Repeats the exam with no final newline, if leaving that out mends the latest failure.

        A program that trips over that newline may have passed the first input by luck. The better
        of the two sittings is kept, and the runs of both are counted.
        """
        start = self._start
        if not start.trial.writing.end:
            return  # The inputs had no final newline anyway.
        writing = start.trial.writing.with_other_end()
        part, failure = list(self._failures.items())[-1]
        if not start.trial.is_right_with(writing, [start.tasks[part]], failure.items):
            return
        new_start = make_start(self._exam, start.kind, start.trial.tested, writing)
        new_failures = _first_failure_of_each_part(new_start)
        total_runs = start.trial.runs + new_start.trial.runs
        if len(new_failures) < len(self._failures):
            self._start = new_start
            self._failures = new_failures
        self._start.trial.runs = total_runs

    def _passed_check(self) -> Check:
        """Returns the check for a right program, with advice if it depends on certain line ends."""
        advice = " ".join(self._needs_in_line_ends())
        check = Check(
            passed=True,
            seed=self._exam.seed,
            runs=self._start.trial.runs,
            parts=self._exam.part_numbers(self.right_parts),
            advice=advice or None,
        )
        return check._with_view(FixedView(self._question(), passed_check_blocks(check)))

    def _needs_in_line_ends(self) -> Iterator[str]:
        """Yields a sentence for each way in which a right program depends on line ends.

        The inputs had Windows' line ends, or no final newline, only if the usual form had failed.
        Whether the program needs a final newline takes one more run to find out.
        """
        if self._exam.own_file:
            return  # The user asked only about their own file, just as it is written.
        trial = self._start.trial
        if trial.writing.newline == WINDOWS_NEWLINE:
            yield r"It needs Windows' line ends, \r\n. With \n alone, it fails."
        if not trial.writing.end:
            yield "It needs a file with no newline after the last line. With one, it fails."
            return
        tasks = list(self._start.tasks.values())
        if not trial.is_right_with(trial.writing.with_other_end(), tasks, self._start.inputs[0]):
            yield "It needs a newline after the last line. Without one, it fails."

    def _question(self) -> Question:
        """Returns the title and the command that head the check's HTML page."""
        game = self._exam.kinds[0].game
        command = shlex.join(self._launcher.first_way.command)
        return Question(f"A check of a program for {game.name}", [("Command", command)])


def _first_failure_of_each_part(start: Start) -> dict[int, Failure]:
    """Runs the inputs after the first, until every part has failed or no input is left.

    Returns the failures by the index of their part, in the order in which they came.
    """
    failures = dict(start.failures)
    for items in start.inputs[1:]:
        if len(failures) == len(start.tasks):
            break
        has_crashed = any(failure.problem == CRASHED for failure in failures.values())
        for part, failure in failures_by_part(start.trial, start.tasks, items).items():
            # If an input's parts have the same total, part 1's looks like both before the crash.
            if not (has_crashed and was_right_before_crash(start.tasks[part], failure)):
                failures.setdefault(part, failure)
    return failures
