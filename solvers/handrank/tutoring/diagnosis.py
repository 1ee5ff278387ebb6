"""Which mistakes give someone's wrong total."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.files import BidsFile, MatchupsFile, Proof, UsersFile
from handrank.tutoring.solver import Solver, mistakes_of


class Finding(NamedTuple):
    part: int
    """An index into the parts."""
    mistakes: list[tuple[Mistake, Proof]]
    """One mistake, or two that give the total together, each with its proof."""


class Search(NamedTuple):
    answers: dict[int, int]
    """The right total, by part tried."""
    right_for: int | None
    findings: list[Finding]


class Inquiry(NamedTuple):
    file: UsersFile
    got: int
    has_parts: bool
    search: Search


@dataclass(frozen=True, slots=True, repr=False)
class FittingMistake(Result[None]):
    name: str
    description: str
    fix: str
    part: int
    with_: tuple[str, ...]
    """The other mistake, if two give the total together."""
    proof: tuple[str, ...]
    """The fewest lines of the file that come out differently."""


@dataclass(frozen=True, slots=True, repr=False)
class Diagnosis(Result[Inquiry]):
    answer: int
    """The right total for `part`."""
    part: int
    """The first part that some mistake fits, or else the one whose total is nearest."""
    mistakes: tuple[FittingMistake, ...]


def diagnose_file(parts: Sequence[Game], asked: int | None, file: UsersFile, got: int) -> Diagnosis:
    """Finds the mistakes that give `got`. `asked` is the index of its part, if that is known."""
    answers, _, findings = search = _search(parts, asked, file.content, got)
    part = findings[0].part if findings else min(answers, key=lambda p: abs(answers[p] - got))
    mistakes = (
        FittingMistake(
            mistake.name,
            mistake.does,
            mistake.fix,
            finding.part + 1,
            with_=tuple(other.name for other, _ in finding.mistakes if other is not mistake),
            proof=tuple(file.lines[index].text for index in proof.lines),
        )
        for finding in findings
        for mistake, proof in finding.mistakes
    )
    inquiry = Inquiry(file, got, len(parts) > 1, search)
    return Diagnosis(answers[part], part + 1, tuple(mistakes))._with(inquiry)


def _search(
    parts: Sequence[Game], asked: int | None, file: BidsFile | MatchupsFile, got: int
) -> Search:
    every = [file.right_answer(part) for part in parts]
    answers = {part: total for part, total in enumerate(every) if asked in (None, part)}
    if right := [part for part in answers if answers[part] == got]:
        return Search(answers, right[0], [])
    if asked is not None and got in every:
        other = every.index(got)
        mistake = Mistake(
            "other-part",
            f"It gives the right answer to part {other + 1}.",
            f"Switch it to the rules of part {asked + 1}.",
        )
        proof = file.proof(Solver(parts[asked]), Solver(parts[other])) or Proof([], [], [])
        return Search(answers, None, [Finding(asked, [(mistake, proof)])])
    for count in 1, 2:
        findings = [
            Finding(part, [(each, _proof(file, solver, each)) for each in solver.mistakes])
            for part in answers
            for solver in fitting(parts[part], count, lambda solver: file.answer(solver) == got)
        ]
        if findings:
            break
    return Search(answers, None, findings)


def fitting(game: Game, count: int, fits: Callable[[Solver], bool]) -> Iterator[Solver]:
    """Yields each solver with `count` mistakes for which `fits` is true."""
    return filter(fits, (Solver(game, each) for each in combinations(mistakes_of(game), count)))


def _proof(file: BidsFile | MatchupsFile, wrong: Solver, mistake: Mistake) -> Proof:
    """Returns lines that show this mistake alone, or else that show it with the solver's other."""
    right, alone = Solver(wrong.game), Solver(wrong.game, (mistake,))
    return file.proof(right, alone) or file.proof(right, wrong) or Proof([], [], [])
