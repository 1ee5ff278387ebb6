"""Defines the result of `diagnose`, and how it is shown.

A mistake *fits* if a solver with that mistake gives the user's wrong total. Its *proof* is the
fewest lines of the user's file that come out differently with it. A *finding* is one mistake that
fits, or a pair that fits together. A *block* is a piece of the display, such as a `Sentence`; an
empty one is a blank line.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from handrank.showing.blocks import Block, Question, Sentence
from handrank.showing.records import Record, json_items_of
from handrank.showing.results import Result, View
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.report_blocks import mistake_blocks
from handrank.tutoring.tasks.task import Proof
from handrank.tutoring.tasks.users_file import UsersFile

_HOW_TO_CHECK = (
    Sentence("solve check RULESET --on FILE -- COMMAND", indent=2),
    Sentence("COMMAND is what runs your program, such as python main.py."),
)


@dataclass(frozen=True, slots=True, repr=False)
class FittingMistake(Record):
    """A known mistake that gives the user's total, with the lines of the file that show it."""

    name: str
    description: str
    """A sentence on what a solver with this mistake does."""
    fix: str
    part: int
    """The part of the puzzle in which it gives the total, from 1."""
    with_: tuple[str, ...]
    """The name of the other mistake, if two give the total together."""
    proof: tuple[str, ...]
    """The fewest lines of the file that come out differently."""
    gives: int
    """The total of just those lines, with this mistake."""
    instead_of: int
    """The right total of just those lines."""


@dataclass(frozen=True, slots=True, repr=False)
class Diagnosis(Result):
    """The result of `diagnose`: the known mistakes that give a wrong total."""

    answer: int
    """The right total for `part`."""
    part: int
    """The first part that some mistake fits, or else the one whose total is nearest; from 1."""
    warning: str | None
    """A warning that the mistakes could fit by chance, or None if that is unlikely."""
    mistakes: tuple[FittingMistake, ...]
    """The mistakes that fit. There are none if the total is right, or if nothing explains it."""

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1: the total is wrong, and nothing fits."""
        return isinstance(self._view, DiagnosisView) and self._view.is_unexplained

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns a row of CSV for each mistake that fits, with a column for each of its fields."""
        return map(json_items_of, self.mistakes)


class Finding(NamedTuple):
    """One explanation of the user's total."""

    part: int
    """The index of the part in which it gives the total."""
    mistakes: list[tuple[AnyMistake, Proof]]
    """One mistake, or two that give the total together, each with its proof."""


class SearchResult(NamedTuple):
    """All that the search for the user's total has found."""

    answers: dict[int, int]
    """The right total of each part that was tried, by the part's index."""
    findings: list[Finding]
    right_part: int | None = None
    """The index of the part for which the user's total is right, if there is one."""
    chance: float = 0
    """Roughly what share of the totals near the user's would fit some mistake."""


@dataclass
class DiagnosisView(View[Diagnosis]):
    """How a `Diagnosis` is shown: each finding with its proof, or else what to try next."""

    file: UsersFile
    got: int
    """The user's total."""
    search: SearchResult
    has_parts: bool
    """Whether the game has several parts, so that a sentence must say which it means."""
    explain: bool
    """Whether to give away the right total."""

    @property
    def is_unexplained(self) -> bool:
        """Whether the user's total is wrong in every part tried, and no mistake fits it."""
        return self.search.right_part is None and not self.search.findings

    def question(self, result: Diagnosis) -> Question:
        """Returns what was asked, for the top of an HTML page. `result` is unused."""
        given = [("File", self.file.name), ("Your total", str(self.got))]
        return Question(f"A diagnosis for {self.file.task.game.name}", given)

    def blocks(self, result: Diagnosis) -> Iterator[Block]:
        """Yields the report: that the total is right; or else any caution, and the findings."""
        search = self.search
        if search.right_part is not None:
            yield Sentence(f"{self.got} is right{self._for_part(search.right_part)}.")
            return
        could_be_chance = result.warning is not None
        # A count of wins is not distinctive: it has so few values that many mistakes share each.
        proves_little = could_be_chance or not self.file.task.has_distinctive_total
        if proves_little:
            yield Sentence(
                f"This total proves little: many mistakes could give {self.got}. To be sure:"
            )
            yield from _HOW_TO_CHECK
            yield Sentence()
        for index, finding in enumerate(search.findings):
            if index > 0:
                yield Sentence()
            yield from self._finding_blocks(finding, could_be_chance=could_be_chance)
        if not search.findings:
            yield from self._unexplained_blocks()
            if not proves_little:  # Otherwise this advice has been given above.
                yield Sentence("To find the lines that your program gets wrong:")
                yield from _HOW_TO_CHECK
        if self.explain:
            for part, answer in search.answers.items():
                yield Sentence(f"The right total{self._for_part(part)} is {answer}.")

    def _finding_blocks(self, finding: Finding, *, could_be_chance: bool) -> Iterator[Block]:
        """Yields a finding's mistakes, each followed by its proof if it has one."""
        is_pair = len(finding.mistakes) > 1
        subject = "These two mistakes together give" if is_pair else "This mistake gives"
        yield Sentence(f"{subject} {self.got}{self._for_part(finding.part)}:")
        for mistake, proof in finding.mistakes:
            yield from mistake_blocks(mistake)
            if proof.lines:
                for text in self._proof_texts(proof, could_be_chance=could_be_chance):
                    yield Sentence(text, indent=2)

    def _proof_texts(self, proof: Proof, *, could_be_chance: bool) -> Iterator[str]:
        """Yields a proof's lines and how they come out; and if in doubt, how to confirm it."""
        for index in proof.lines:
            line = self.file.lines[index]
            yield f"Line {line.number}: {line.text}"
        yield f"Yours: {proof.wrong}"
        yield f"Right: {proof.right}"
        # Running the program on these lines tells nothing if both would give the same total.
        if could_be_chance and proof.wrong_total != proof.right_total:
            totals = f"{proof.wrong_total}, and not {proof.right_total}"
            yield f"To be sure, run your program on just these lines. This mistake gives {totals}."

    def _unexplained_blocks(self) -> Iterator[Block]:
        """Yields sentences to say that nothing fits, and whether the total is too high or low."""
        yield Sentence(f"No known mistake, or pair of them, gives {self.got}.")
        for part, answer in self.search.answers.items():
            direction = "high" if self.got > answer else "low"
            yield Sentence(f"It is too {direction}{self._for_part(part)}.")

    def _for_part(self, part: int) -> str:
        """Returns words such as " for part 2", or "" if the game has only one part."""
        return f" for part {part + 1}" if self.has_parts else ""
