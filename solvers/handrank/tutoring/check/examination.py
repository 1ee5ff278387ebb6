"""Testing someone's program; and if it fails, shrinking the input and finding out why."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from handrank.errors import counted
from handrank.feedback import option
from handrank.showing.blocks import Question
from handrank.showing.results import Fixed
from handrank.tutoring.check.beliefs import Belief, Interview
from handrank.tutoring.check.naming import confirmed_mistakes
from handrank.tutoring.check.result import Check, check_blocks
from handrank.tutoring.check.starting import Exam, Start, best_start, failures_on, started
from handrank.tutoring.check.trial import (
    CRASHED,
    MAX_RUNS,
    SILENT,
    TIMED_OUT,
    UNREAD,
    WRONG,
    Failure,
)
from handrank.tutoring.diagnosis import other_part
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.running import program
from handrank.tutoring.running.launching import Launcher
from handrank.tutoring.tasks.task import Answered, Task
from handrank.tutoring.tasks.writing import WINDOWS_NEWLINE

_MOST_LINES_EXPLAINED = 20
"""Every known mistake shows on two hands, so a failure that takes many lines is none of them."""
_OTHER_LINES_TRIED = 5


class Examination:
    """One program, run on every input of an exam until each part has failed."""

    def __init__(self, exam: Exam, launcher: Launcher) -> None:
        self._exam, self._launcher = exam, launcher
        self._start = start = best_start(exam, launcher)
        self._failures = _failures(start)
        if len(self._failures) > len(start.failures):
            self._try_other_ending()
        self.right_parts = [it for it in sorted(self._start.tasks) if it not in self._failures]

    def checks(self) -> Iterator[Check]:
        """Yields a check for each part that failed; or if none did, one that passed."""
        trial, explained = self._start.trial, list[program.Ran]()
        for part, failure in self._failures.items():
            if failure.problem == WRONG or failure.ran not in explained:
                explained.append(failure.ran)
                yield self._failed(part, failure)
                trial.most_runs = trial.runs + MAX_RUNS
        if not self._failures:
            advice = " ".join(self._needs()) or None
            parts = self._numbers(self.right_parts)
            check = Check(
                passed=True, seed=self._exam.seed, runs=trial.runs, parts=parts, advice=advice
            )
            yield check._with(Fixed(self._question(), check_blocks(check)))

    def _try_other_ending(self) -> None:
        """The first input may not have shown that it needs the other ending."""
        trial, (part, failure) = self._start.trial, [*self._failures.items()][-1]
        task, writing = self._start.tasks[part], trial.writing.with_other_end()
        if trial.writing.end and trial.is_right_if(writing, [task], failure.items):
            other = started(self._exam, self._start.kind, trial.tested, writing)
            failures = _failures(other)
            trial.runs = other.trial.runs = trial.runs + other.trial.runs
            if len(failures) < len(self._failures):
                self._start, self._failures = other, failures

    def _needs(self) -> Iterator[str]:
        """Yields what a right program needs of the way that its input is written."""
        trial, items = self._start.trial, self._start.inputs[0]
        if self._exam.own_file:
            return
        if trial.writing.newline == WINDOWS_NEWLINE:
            yield r"It needs Windows' line ends, \r\n. With \n alone, it fails."
        tasks = list(self._start.tasks.values())
        if not trial.writing.end:
            yield "It needs a file with no newline after the last line. With one, it fails."
        elif not trial.is_right_if(trial.writing.with_other_end(), tasks, items):
            yield "It needs a newline after the last line. Without one, it fails."

    def _failed(self, part: int, first: Failure) -> Check:
        trial, task = self._start.trial, self._start.tasks[part]
        least = first
        is_first = part in self._start.failures
        is_left_out = first.problem == SILENT and is_first and any(self._start.merit)
        if self._start.ignores_input:
            least = first._replace(problem=UNREAD)
        elif first.problem != TIMED_OUT and not is_left_out:
            if len(first.items) >= task.usual_lines:
                trial.fill_up_if_needed(task)
            least = trial.least(task, first)
        misreading = self._misreading(part, least)
        beliefs: list[Belief] = []
        mistakes: list[AnyMistake] = []
        if least.problem == WRONG and len(least.items) <= _MOST_LINES_EXPLAINED:
            beliefs, mistakes = self._explained(part, first, least, is_misread=bool(misreading))
        if is_left_out:
            advice = [f"It prints no answer for part {part + 1}."]
        else:
            advice = [misreading or self._advice(part, first, least), self._filling(task, least)]
        check = Check(
            passed=False,
            seed=self._exam.seed,
            runs=trial.runs,
            parts=self._numbers([part]),
            problem=least.problem,
            input=tuple(least.lines),
            expected=least.expected,
            got=least.got,
            stdout=least.ran.out[-program.CHARACTERS_SHOWN :],
            stderr=least.ran.err,
            advice=" ".join(filter(None, advice)) or None,
            beliefs=tuple(belief.sentence for belief in beliefs),
            fixes=tuple(finding.fix for finding in mistakes or beliefs),
            mistakes=tuple(mistake.name for mistake in mistakes),
        )
        is_input_shown = not is_left_out and least.problem != UNREAD and self._reached(least)
        blocks = check_blocks(check, least, mistakes, is_input_shown)
        return check._with(Fixed(self._question(), blocks))

    def _explained(
        self, part: int, first: Failure, least: Failure, is_misread: bool
    ) -> tuple[list[Belief], list[AnyMistake]]:
        """Returns what a program with a wrong answer is confirmed to believe, and its mistakes."""
        trial, task = self._start.trial, self._start.tasks[part]
        orders = {}
        about_hands = []
        if not is_misread and task.is_from_an_order(Answered(least.items, least.got or "")):
            interview = Interview(task, trial)
            orders = interview.guessed_orders()
            about_hands = interview.beliefs_about(task.hands_in(least.items))
        answers = list(trial.answers(task))
        mistakes: list[AnyMistake] = [
            other_part(part, other)
            for other, game in enumerate(self._exam.parts)
            if other != part and all(task.for_game(game).expected(*it) == it.got for it in answers)
        ]
        if not mistakes:
            mistakes = confirmed_mistakes(task, trial, [first, least], list(orders))
        confirmed = [belief for member, belief in orders.items() if member in mistakes]
        return confirmed or about_hands, mistakes

    def _filling(self, task: Task[Any], failure: Failure) -> str:
        """Returns a sentence on the lines that padded the failing input, or "" if none did."""
        filler = self._start.trial.writing.filler
        if not filler or len(failure.items) >= task.usual_lines:
            return ""
        return (
            f"It fails on a short file, so that input was filled up to {task.usual_lines:,} lines"
            f" with copies of {filler}."
        )

    def _always_crashes(self, task: Task[Any], first: Failure) -> bool:
        """Whether the program crashes on everything that it is given.

        Shrinking may have kept one bad line in each input, so other lines are tried first.
        """
        trial = self._start.trial
        for item in first.items[:: len(first.items) // _OTHER_LINES_TRIED + 1]:
            if trial.has_only_crashed(task):
                trial.answer(task, [item])
        return trial.has_only_crashed(task)

    def _reached(self, failure: Failure) -> bool:
        """Whether the input may have had a part in the failure."""
        if failure.problem != CRASHED or failure.ran.has_read:
            return True
        return not all(map(self._start.trial.has_only_crashed, self._start.tasks.values()))

    def _misreading(self, part: int, failure: Failure) -> str | None:
        """Returns advice, if it is right on a user's lines when they are written in another way."""
        trial, task = self._start.trial, self._start.tasks[part]
        if not self._exam.own_file or failure.problem == UNREAD:
            return None
        tried = [trial.writing.data(task, failure.items)]
        for writing, advice in trial.writing.plainer():
            if (data := writing.data(task, failure.items)) not in tried:
                tried.append(data)
                if trial.is_right_if(writing, [task], failure.items):
                    return advice
        return None

    def _advice(self, part: int, first: Failure, failure: Failure) -> str:
        task = self._start.tasks[part]
        kinds = self._exam.kinds
        how = self._launcher.advice(failure.ran, failure.problem == UNREAD)
        if failure.problem == UNREAD:
            words = ["Its answer doesn't change with its input, so it may not be reading ours."]
            words += [how]
        elif failure.problem == SILENT:
            wanted = "; or ".join(each.wanted for each in kinds)
            words = ["Its output wasn't understood, so it may well be right."]
            words += [f"It should print {wanted}.", how]
        elif failure.problem == CRASHED and self._always_crashes(task, first):
            inputs = counted(self._start.trial.input_count, "input")
            words = [f"It was given {inputs}, and got through none.", how]
            if kinds[1:] and failure.ran.has_read:
                words.append(f"To see the error for Euler's lines, add {option('layout')} euler.")
        else:
            return ""
        return " ".join(filter(None, words))

    def _numbers(self, parts: Sequence[int]) -> tuple[int, ...]:
        return tuple(part + 1 for part in parts) if len(self._exam.parts) > 1 else ()

    def _question(self) -> Question:
        given = [("Command", shlex.join(self._launcher.first.command))]
        return Question(f"A check of a program for {self._exam.kinds[0].game.name}", given)


def _failures(start: Start) -> dict[int, Failure]:
    """Returns each part's first failure, in the order that they came."""
    found = dict(start.failures)
    for items in start.inputs[1:]:
        if len(found) < len(start.tasks):
            found |= {
                part: failure
                for part, failure in failures_on(start.trial, start.tasks, items).items()
                if part not in found
            }
    return found
