"""This module defines the result of `check`, and the blocks in which it is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.errors import counted
from handrank.showing.blocks import Block, Paragraph, Sentence, Verdict
from handrank.showing.records import fields_of
from handrank.showing.results import Result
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
from handrank.tutoring.report_blocks import MOST_LINES_SHOWN, excerpt, mistake_blocks


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Check(Result):
    """The result of `check`: whether a program passed, and if not, on what input and why."""

    passed: bool
    seed: int
    runs: int
    """How many times the program was run."""
    parts: tuple[int, ...] = ()
    """In a puzzle of several parts, those that the program passed, or the one that it failed."""
    problem: str | None = None
    """`wrong answer`, `crashed`, `no answer`, `part missing`, `input not read` or `timed out`."""
    input: tuple[str, ...] | None = None
    """The lines on which the program fails, after shrinking."""
    expected: str | None = None
    """The right answer for `input`."""
    got: str | None = None
    """The program's answer for `input`, if it gave one."""
    stdout: str | None = None
    """The end of the program's standard output for `input`."""
    stderr: str | None = None
    """The end of the program's standard error for `input`."""
    advice: str | None = None
    """How to run the program, or how it reads a file, if the fault may be in that."""
    beliefs: tuple[str, ...] = ()
    """What the program was found to believe, such as `It ranks K below Q.`"""
    fixes: tuple[str, ...] = ()
    """A fix for each mistake; or if no known mistake fits, for each belief."""
    mistakes: tuple[str, ...] = ()
    """The names of the known mistakes that explain every answer that the program gave."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the JSON's items: every field after a failure, but only a few after a pass."""
        if not self.passed:
            return fields_of(self)
        keys = ["passed", "seed", "runs", "parts"]
        if self.advice:
            keys.append("advice")
        return {key: getattr(self, key) for key in keys}

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1."""
        return not self.passed


def passed_check_blocks(check: Check) -> Iterator[Block]:
    """Yields the report of a pass: a headline such as `Passed: 9 runs, seed 1.`, and any advice."""
    runs = counted(check.runs, "run")
    yield Verdict(f"{_with_parts('Passed', check)}: {runs}, seed {check.seed}.")
    if check.advice:
        yield Paragraph(check.advice)


def failed_check_blocks(
    check: Check, failure: Failure, mistakes: Sequence[AnyMistake], *, shows_input: bool
) -> Iterator[Block]:
    """Yields the report of a failure: a headline, what the program did, and what is wrong with it.

    `shows_input` is false when the input had nothing to do with the failure.
    """
    verdict = _verdict_on_failure(check)
    yield Verdict(f"{verdict}: {_problem_in_full(failure)}. Seed {check.seed}.")
    if shows_input:
        yield excerpt("Input", failure.lines)
        yield excerpt("Expected", failure.expected.split("\n"))
    if failure.problem == WRONG_ANSWER:
        yield excerpt("Got", (failure.got or "").split("\n"))
    else:
        yield from _end_of_stream("output", check.stdout)
    yield from _end_of_stream("stderr", check.stderr)
    yield from _explanation_blocks(check, mistakes)


def _verdict_on_failure(check: Check) -> str:
    """Returns the first words of a report. A program that may yet be right is `Not checked`."""
    if check.problem in (WRONG_ANSWER, PART_MISSING):
        return _with_parts("Failed", check)
    if check.problem in (NO_ANSWER, INPUT_NOT_READ):
        return "Not checked"
    return "Failed"


def _with_parts(verdict: str, check: Check) -> str:
    """Returns a verdict with the check's parts, if it has any: `Passed part 1 and part 2`."""
    return verdict + " and".join(f" part {part}" for part in check.parts)


def _problem_in_full(failure: Failure) -> str:
    """Returns the problem for the headline, with a crash's status or a timeout's meaning."""
    if failure.problem == CRASHED:
        return f"{CRASHED}, with status {failure.run.status}"
    if failure.problem == TIMED_OUT:
        return f"{TIMED_OUT} (it hung, or printed without end)"
    return failure.problem


def _end_of_stream(stream_name: str, text: str | None) -> Iterator[Block]:
    """Yields the last lines that a program wrote to a stream, unless it wrote nothing."""
    if text and text.strip():
        yield excerpt(f"The end of its {stream_name}", text.splitlines()[-MOST_LINES_SHOWN:])


def _explanation_blocks(check: Check, mistakes: Sequence[AnyMistake]) -> Iterator[Block]:
    """Yields the advice and the beliefs, and then the mistakes or else the beliefs' fixes.

    An empty `Sentence` is a blank line.
    """
    if check.advice or check.beliefs:
        yield Sentence()
    if check.advice:
        yield Paragraph(check.advice)
    for belief in check.beliefs:
        yield Paragraph(belief)
    if mistakes:
        yield Sentence()
        yield Sentence("Mistakes that fit:")
        for mistake in mistakes:
            yield from mistake_blocks(mistake)
        return
    for fix in check.fixes:
        yield Paragraph(f"Fix: {fix}")
    if check.problem == WRONG_ANSWER and not check.advice:
        yield Sentence()
        yield Sentence("No known mistake fits.")
