"""The result of `check`, and how it is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.errors import counted
from handrank.showing.blocks import Block, Paragraph, Sentence
from handrank.showing.results import Result
from handrank.tutoring.check.trial import CRASHED, SILENT, TIMED_OUT, UNREAD, WRONG, Failure
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.mistakes.view import MOST_LINES_SHOWN, described, excerpt


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Check(Result):
    """The outcome of `check`. For a program that passed, the JSON has only what applies."""

    passed: bool
    seed: int
    runs: int
    parts: tuple[int, ...] = ()
    """In a puzzle of several parts, those that it passed, or the one that it failed."""
    problem: str | None = None
    """`wrong answer`, `crashed`, `no answer`, `input not read` or `timed out`."""
    input: tuple[str, ...] | None = None
    """The lines on which it fails, shrunk."""
    expected: str | None = None
    got: str | None = None
    stdout: str | None = None
    stderr: str | None = None
    """The end of each."""
    advice: str | None = None
    """How to run it, or how it reads a file, if the fault may be in that."""
    beliefs: tuple[str, ...] = ()
    """What it was found to believe, such as `It ranks K below Q.`"""
    fixes: tuple[str, ...] = ()
    """One for each mistake; or if no known mistake fits, for each belief."""
    mistakes: tuple[str, ...] = ()
    """The known mistakes that explain every answer that it gave."""

    def _entries(self) -> dict[str, Any]:
        names = list(self.__dataclass_fields__)
        if self.passed:
            names = [*names[:4], "advice"] if self.advice else names[:4]
        return {name: getattr(self, name) for name in names}

    @property
    def _is_finding(self) -> bool:
        return not self.passed


def check_blocks(
    check: Check,
    failure: Failure | None = None,
    mistakes: Sequence[AnyMistake] = (),
    is_input_shown: bool = True,
) -> Iterator[Block]:
    parts = " and".join(f" part {part}" for part in check.parts)
    if not failure:
        yield Sentence(f"Passed{parts}: {counted(check.runs, 'run')}, seed {check.seed}.")
        yield from map(Paragraph, filter(None, [check.advice]))
        return
    problem = failure.problem
    why = {
        CRASHED: f", with status {failure.ran.status}",
        TIMED_OUT: " (it hung, or printed without end)",
    }
    title = {SILENT: "Not checked", UNREAD: "Not checked", WRONG: f"Failed{parts}"}
    if problem == SILENT and not is_input_shown:
        title[SILENT] = title[WRONG]
    yield Sentence(
        f"{title.get(problem, 'Failed')}: {problem}{why.get(problem, '')}. Seed {check.seed}."
    )
    if is_input_shown:
        yield from (
            excerpt("Input", failure.lines),
            excerpt("Expected", failure.expected.split("\n")),
        )
    if problem == WRONG:
        yield excerpt("Got", (failure.got or "").split("\n"))
    for stream, text in ("output", check.stdout), ("stderr", check.stderr):
        if text and text.strip() and (stream == "stderr" or problem != WRONG):
            yield excerpt(f"The end of its {stream}", text.splitlines()[-MOST_LINES_SHOWN:])
    if sentences := [*filter(None, [check.advice]), *check.beliefs]:
        yield Sentence()
        yield from map(Paragraph, sentences)
    if not mistakes:
        yield from (Paragraph(f"Fix: {fix}") for fix in check.fixes)
    if problem == WRONG and (mistakes or not check.advice):
        yield from (
            Sentence(),
            Sentence("Mistakes that fit:" if mistakes else "No known mistake fits."),
        )
    for mistake in mistakes:
        yield from described(mistake)
