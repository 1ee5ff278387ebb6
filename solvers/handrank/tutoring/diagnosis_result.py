"""The result of `diagnose`, and how it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from handrank.showing.blocks import Block, Question, Sentence
from handrank.showing.records import Record, entries_of
from handrank.showing.results import Result, View
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.mistakes.view import described
from handrank.tutoring.tasks.task import Proof
from handrank.tutoring.tasks.users_file import UsersFile

_HOW_TO_CHECK = "solve check RULESET --on FILE -- COMMAND"


class Finding(NamedTuple):
    part: int
    """An index into the parts."""
    mistakes: list[tuple[AnyMistake, Proof]]
    """One mistake, or two that give the total together, each with its proof."""


class Search(NamedTuple):
    answers: dict[int, int]
    """The right total, by part tried."""
    right_for: int | None
    findings: list[Finding]
    chance: float = 0
    """Roughly what share of the totals nearby would get a name."""


@dataclass(frozen=True, slots=True, repr=False)
class FittingMistake(Record):
    name: str
    description: str
    fix: str
    part: int
    with_: tuple[str, ...]
    """The other mistake, if two give the total together."""
    proof: tuple[str, ...]
    """The fewest lines of the file that come out differently."""
    gives: int
    instead_of: int
    """For just those lines: the answer with this mistake, and the right one."""


@dataclass(frozen=True, slots=True, repr=False)
class Diagnosis(Result):
    answer: int
    """The right total for `part`."""
    part: int
    """The first part that some mistake fits, or else the one whose total is nearest."""
    warning: str | None
    """It is given if the mistakes could fit by chance."""
    mistakes: tuple[FittingMistake, ...]

    @property
    def _is_finding(self) -> bool:
        return isinstance(view := self._view, DiagnosisView) and view.is_unexplained

    def _rows(self) -> Iterator[dict[str, Any]]:
        return map(entries_of, self.mistakes)


@dataclass
class DiagnosisView(View[Diagnosis]):
    file: UsersFile
    got: int
    has_parts: bool
    search: Search
    explain: bool

    @property
    def is_unexplained(self) -> bool:
        return self.search.right_for is None and not self.search.findings

    def question(self, result: Diagnosis) -> Question:
        given = [("File", self.file.name), ("Your total", str(self.got))]
        return Question(f"A diagnosis for {self.file.task.game.name}", given)

    def blocks(self, result: Diagnosis) -> Iterator[Block]:
        got, (answers, right_for, findings, _) = self.got, self.search
        if right_for is not None:
            yield Sentence(f"{got} is right{self._for(right_for)}.")
            return
        if proves_little := bool(result.warning) or not self.file.task.tells_much:
            yield Sentence(f"This total proves little: many mistakes could give {got}. To be sure:")
            yield from (Sentence(_HOW_TO_CHECK, 2), Sentence())
        for index, (part, mistakes) in enumerate(findings):
            if index:
                yield Sentence()
            what = "These two mistakes together give" if mistakes[1:] else "This mistake gives"
            yield Sentence(f"{what} {got}{self._for(part)}:")
            for mistake, proof in mistakes:
                yield from described(mistake)
                yield from (Sentence(it, 2) for it in self._proved(proof, bool(result.warning)))
        if not findings:
            yield Sentence(f"No known mistake, or pair of them, gives {got}.")
            for part, answer in answers.items():
                yield Sentence(f"It is too {'high' if got > answer else 'low'}{self._for(part)}.")
            if not proves_little:
                yield Sentence("To find the lines that your program gets wrong:")
                yield Sentence(_HOW_TO_CHECK, 2)
        for part, answer in answers.items() if self.explain else ():
            yield Sentence(f"The right total{self._for(part)} is {answer}.")

    def _for(self, part: int) -> str:
        return f" for part {part + 1}" if self.has_parts else ""

    def _proved(self, proof: Proof, in_doubt: bool) -> Iterator[str]:
        if not proof.lines:
            return
        yield from (
            f"Line {it.number}: {it.text}" for it in map(self.file.lines.__getitem__, proof.lines)
        )
        yield from (f"Yours: {proof.wrong}", f"Right: {proof.right}")
        if in_doubt and proof.wrong_total != proof.right_total:
            totals = f"{proof.wrong_total}, and not {proof.right_total}"
            yield f"To tell, run it on just these. This mistake gives {totals}."
