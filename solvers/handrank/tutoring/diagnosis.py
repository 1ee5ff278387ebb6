"""Which mistakes give someone's wrong total."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.rules.layouts import Bid
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Ruleset
from handrank.tutoring.solver import Showing, Solver, mistakes_of


class Proof(NamedTuple):
    """The fewest lines that come out differently, by their indexes."""

    lines: list[int]
    right: list[int]
    wrong: list[int]
    """For bids, those lines from rank 1 up; for a matchup, its winners."""


class Finding(NamedTuple):
    part: int
    """An index into the parts."""
    mistakes: list[tuple[Mistake, Proof]]
    """One, or two that give the total together."""


class Diagnosis(NamedTuple):
    answers: dict[int, int]
    """By part tried."""
    right_for: int | None
    findings: list[Finding]


class BidsFile(NamedTuple):
    """Its answer is its total winnings."""

    bids: Sequence[Bid]

    def right_answer(self, ruleset: Ruleset) -> int:
        return rank_bids(ruleset, self.bids, ignore).total

    def answer(self, solver: Solver) -> int:
        return solver.total(self.bids)

    def proof(self, right: Solver, wrong: Solver) -> Proof | None:
        """If two orders differ, some neighbours in one are the other way round in the other."""
        neighbours = map(sorted, pairwise(right.order(self.bids)))
        for lines in chain([[len(self.bids) - 1]], neighbours):
            bids = [self.bids[line] for line in lines]
            if (one := right.order(bids)) != (other := wrong.order(bids)):
                return Proof(lines, [lines[i] for i in one], [lines[i] for i in other])
        return None


class MatchupsFile(NamedTuple):
    """Its answer is how many matchups the first hand wins."""

    matchups: Sequence[Showing]
    first_wins: int

    def right_answer(self, ruleset: Ruleset) -> int:
        return self.first_wins

    def answer(self, solver: Solver) -> int:
        return sum(solver.verdict(hands).winners == (0,) for hands in self.matchups)

    def proof(self, right: Solver, wrong: Solver) -> Proof | None:
        for line, hands in enumerate(self.matchups):
            if (one := right.verdict(hands).winners) != (other := wrong.verdict(hands).winners):
                return Proof([line], list(one), list(other))
        return None


def diagnose(
    parts: Sequence[Ruleset], asked: int | None, file: BidsFile | MatchupsFile, got: int
) -> Diagnosis:
    """`asked` is the index of the part that `got` is meant to answer, if that is known."""
    every = [file.right_answer(part) for part in parts]
    answers = {part: total for part, total in enumerate(every) if asked in (None, part)}
    if right := [part for part in answers if answers[part] == got]:
        return Diagnosis(answers, right[0], [])
    if asked is not None and got in every:
        other = every.index(got)
        mistake = Mistake(
            "other-part",
            f"It gives the right answer to part {other + 1}.",
            f"Switch it to the rules of part {asked + 1}.",
        )
        proof = file.proof(Solver(parts[asked]), Solver(parts[other])) or Proof([], [], [])
        return Diagnosis(answers, None, [Finding(asked, [(mistake, proof)])])
    for count in 1, 2:
        findings = [
            Finding(part, [(each, _proof(file, solver, each)) for each in solver.mistakes])
            for part in answers
            for solver in fitting(parts[part], count, lambda solver: file.answer(solver) == got)
        ]
        if findings:
            break
    return Diagnosis(answers, None, findings)


def fitting(ruleset: Ruleset, count: int, fits: Callable[[Solver], bool]) -> Iterator[Solver]:
    """The solvers with this many mistakes that pass a test."""
    return filter(
        fits, (Solver(ruleset, each) for each in combinations(mistakes_of(ruleset), count))
    )


def _proof(file: BidsFile | MatchupsFile, wrong: Solver, mistake: Mistake) -> Proof:
    """Of this mistake alone, unless it shows only beside the other."""
    right, alone = Solver(wrong.ruleset), Solver(wrong.ruleset, (mistake,))
    return file.proof(right, alone) or file.proof(right, wrong) or Proof([], [], [])
