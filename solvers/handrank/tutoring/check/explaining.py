"""This module turns a program's failure into a report that helps its author.

It shrinks the failing input. Then it looks for a cause: in how the program reads a file, in how it
is run, or in its rules. A cause in the rules is given as a *belief*, such as "It ranks J above T",
and as any known *mistakes* that fit, such as `joker-keeps-value`.

The *task* is what the program is meant to do in one part of the puzzle, and knows the right answer.
The *trial* runs the program, and remembers its answers. An *item* is what one line of input holds,
and a *writing* is how items are turned into bytes. The *launcher* knows how the program is given
its input. The *exam* is what the program is tested on. Its `kinds` have a task for each form of
input, such as bids or matchups, that the program might be written for.
"""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import counted
from handrank.feedback import option
from handrank.showing.blocks import Question
from handrank.showing.results import FixedView
from handrank.tutoring.check.beliefs import Belief, Interview
from handrank.tutoring.check.naming import confirmed_mistakes
from handrank.tutoring.check.result import Check, failed_check_blocks
from handrank.tutoring.check.shrinking import smallest_failure
from handrank.tutoring.check.starting import Exam, Start
from handrank.tutoring.check.trial import (
    CRASHED,
    INPUT_NOT_READ,
    NO_ANSWER,
    PART_MISSING,
    TIMED_OUT,
    WRONG_ANSWER,
    Failure,
)
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.other_questions import other_questions
from handrank.tutoring.running.launching import Launcher
from handrank.tutoring.running.program import CHARACTERS_SHOWN
from handrank.tutoring.tasks.task import Answered

_MAX_LINES_EXPLAINED = 20
"""Every known mistake shows on a few hands, so a failure that needs many lines is none of them."""
_SINGLE_LINES_TRIED = 5
"""How many lines are given one at a time, to see whether a program crashes on everything."""


class _RuleFaults(NamedTuple):
    """What has been confirmed to be wrong in a program's rules."""

    beliefs: Sequence[Belief] = ()
    mistakes: Sequence[AnyMistake] = ()

    @property
    def fixes(self) -> tuple[str, ...]:
        """The fix for each mistake; or if no known mistake fits, for each belief."""
        return tuple(fault.fix for fault in self.mistakes or self.beliefs)


class FailureExplainer:
    """The search for why a program failed one part of an exam."""

    def __init__(
        self, exam: Exam, launcher: Launcher, start: Start, part: int, failures: dict[int, Failure]
    ) -> None:
        """Prepares to explain the failure of one `part`, of the `failures` by each part's index.

        `start` is the program's run on the first input, whose trial makes all further runs.
        """
        self._exam = exam
        self._launcher = launcher
        self._start = start
        self._part = part
        self._original = failures[part]
        self._right_parts = sorted(start.tasks.keys() - failures.keys())
        self._trial = start.trial
        self._task = start.tasks[part]

    def failed_check(self, question: Question) -> Check:
        """Runs the program until the failure is explained, and returns the finished check.

        `question` is the heading of the check's HTML page.
        """
        failure = self._failure_to_report()
        advice_on_file = self._advice_on_users_file(failure)
        faults = self._rule_faults(failure, misreads_file=bool(advice_on_file))
        if self._is_part_left_out():
            failure = failure._replace(problem=PART_MISSING)
            advice = [*self._praise_for_printed_parts(), f"It doesn't print part {self._part + 1}."]
        else:
            advice = advice_on_file or self._advice_on_running(failure)
            advice += self._remark_on_padding(failure)
        check = Check(
            passed=False,
            seed=self._exam.seed,
            runs=self._trial.runs,
            parts=self._exam.part_numbers([self._part]),
            problem=failure.problem,
            input=tuple(failure.lines),
            expected=failure.expected,
            got=failure.got,
            stdout=failure.run.stdout[-CHARACTERS_SHOWN:],
            stderr=failure.run.stderr,
            advice=" ".join(sentence for sentence in advice if sentence) or None,
            beliefs=tuple(belief.sentence for belief in faults.beliefs),
            fixes=faults.fixes,
            mistakes=tuple(mistake.name for mistake in faults.mistakes),
        )
        shows_input = self._may_depend_on_input(failure)
        blocks = failed_check_blocks(check, failure, faults.mistakes, shows_input=shows_input)
        return check._with_view(FixedView(question, blocks))

    def _failure_to_report(self) -> Failure:
        """Returns the failure with its input shrunk, unless shrinking would tell nothing."""
        original = self._original
        if self._start.ignores_input():
            return original._replace(problem=INPUT_NOT_READ)
        # To shrink a timeout, we would have to sit through many more.
        if original.problem == TIMED_OUT or self._is_part_left_out():
            return original
        # A program that has been given a full-length file may be unable to read a shorter one.
        if len(original.items) >= self._task.usual_lines:
            self._trial.pad_inputs_if_needed(self._task)
        return smallest_failure(self._trial, self._task, original)

    def _is_part_left_out(self) -> bool:
        """Whether the program, on the very first input, answered another part but not this one."""
        is_from_first_input = self._part in self._start.failures
        is_unanswered = self._original.problem == NO_ANSWER
        return is_from_first_input and is_unanswered and self._start.has_an_answer

    def _may_depend_on_input(self, failure: Failure) -> bool:
        """Whether the input may have helped to cause the failure, so that it is worth showing."""
        if failure.problem == INPUT_NOT_READ or self._is_part_left_out():
            return False
        if failure.problem != CRASHED or failure.run.has_read_stdin:
            return True
        # A program that always crashes, with no sign of having read anything, is broken anyway.
        return not all(self._trial.has_only_crashed(task) for task in self._start.tasks.values())

    # These methods look for faults in the program's rules.

    def _rule_faults(self, failure: Failure, *, misreads_file: bool) -> _RuleFaults:
        """Returns the beliefs and mistakes that are confirmed to lie behind a shrunk failure.

        `misreads_file` says that the program is right on the same lines written in another way.
        """
        if failure.problem != WRONG_ANSWER or len(failure.items) > _MAX_LINES_EXPLAINED:
            return _RuleFaults()
        task = self._task
        guessed_orders = {}
        beliefs_about_hands = []
        # A misread file, or an answer that no order of the hands gives, shows no belief.
        if not misreads_file and task.is_from_an_order(Answered(failure.items, failure.got or "")):
            interview = Interview(task, self._trial)
            guessed_orders = interview.guessed_orders()
            beliefs_about_hands = interview.beliefs_about(task.hands_in(failure.items))
        mistakes = self._other_questions_answered()
        if not mistakes:
            failures = [self._original, failure]
            mistakes = confirmed_mistakes(task, self._trial, failures, list(guessed_orders))
        # A guessed order is stated only if it has been confirmed as a mistake.
        beliefs_about_orders = [
            belief for order, belief in guessed_orders.items() if order in mistakes
        ]
        return _RuleFaults(beliefs_about_orders or beliefs_about_hands, mistakes)

    def _other_questions_answered(self) -> list[AnyMistake]:
        """Returns a mistake for each other question, such as another part, that the program solves.

        It does so if every answer that it has given is the right one for that question.
        """
        answers = list(self._trial.past_answers(self._task))
        return [
            question.mistake
            for question in other_questions(self._exam.parts, self._part)
            if all(question.is_answered(self._task, answered) for answered in answers)
        ]

    # These methods give advice, as a list of sentences, on faults outside the rules.

    def _praise_for_printed_parts(self) -> list[str]:
        return [f"It is right in part {part + 1}." for part in self._right_parts]

    def _advice_on_users_file(self, failure: Failure) -> list[str]:
        """Returns advice if the program fails on a user's file only because of how that is written.

        The failing lines are tried in other writings, such as with other line ends. A writing that
        gives the same bytes as an earlier one is skipped.
        """
        if not self._exam.own_file or failure.problem == INPUT_NOT_READ:
            return []
        trial = self._trial
        tried_inputs = {trial.writing.data(self._task, failure.items)}
        for writing, advice in trial.writing.alternatives():
            data = writing.data(self._task, failure.items)
            if data in tried_inputs:
                continue
            tried_inputs.add(data)
            if trial.is_right_with(writing, [self._task], failure.items):
                return [advice]
        return []

    def _advice_on_running(self, failure: Failure) -> list[str]:
        """Returns advice if the program may not have got its input, or wasn't understood."""
        kinds = self._exam.kinds
        ignores_input = failure.problem == INPUT_NOT_READ
        how_to_run = self._launcher.advice(failure.run, ignores_input=ignores_input)
        if ignores_input:
            return [
                "Its answer doesn't change with its input, so it may not be reading ours.",
                how_to_run,
            ]
        if failure.problem == NO_ANSWER:
            wanted = "; or ".join(kind.wanted_output for kind in kinds)
            return [
                "Its output wasn't understood, so it may well be right.",
                f"It should print {wanted}.",
                how_to_run,
            ]
        if failure.problem == CRASHED and self._always_crashes():
            inputs = counted(self._trial.input_count, "input")
            advice = [f"It was given {inputs}, and got through none.", how_to_run]
            # The error that is shown is for the first layout, the course's. The program may have
            # been written for the second, Project Euler's.
            if len(kinds) > 1 and failure.run.has_read_stdin:
                advice.append(f"To see the error for Euler's lines, add {option('layout')} euler.")
            return advice
        return []

    def _always_crashes(self) -> bool:
        """Whether the program crashes on everything that it is given.

        Shrinking may have kept one bad line in every input, so a few other lines are tried first.
        """
        items = self._original.items
        step = len(items) // _SINGLE_LINES_TRIED + 1  # The lines are spread over the whole input.
        for item in items[::step]:
            if not self._trial.has_only_crashed(self._task):
                return False
            self._trial.ask(self._task, [item])
        return self._trial.has_only_crashed(self._task)

    def _remark_on_padding(self, failure: Failure) -> list[str]:
        """Returns a sentence on the lines that padded the failing input, if any did.

        A program that reads a fixed number of lines is given copies of a harmless *filler* line
        after the real ones. The report's input leaves those out.
        """
        filler = self._trial.writing.filler
        usual_lines = self._task.usual_lines
        if not filler or len(failure.items) >= usual_lines:
            return []
        return [
            f"It fails on a short file, so that input was filled up to {usual_lines:,} lines"
            f" with copies of {filler}."
        ]
