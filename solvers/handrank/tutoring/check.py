"""Testing someone's program, and shrinking an input on which it fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring import program
from handrank.tutoring.diagnosis import fitting
from handrank.tutoring.exercises import Exercise, Judging, Totalling, mostly_explains
from handrank.tutoring.solver import Solver

WRONG, CRASHED, SILENT, TIMED_OUT = "wrong answer", "crashed", "no answer", "timed out"
MAX_SHRINKING_RUNS = 300


class Failure(NamedTuple):
    problem: str
    items: Sequence[Any]
    lines: list[str]
    expected: str
    got: str | None
    ran: program.Ran


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Check(Result[tuple[Failure | None, list[Mistake]]]):
    """The outcome of `check`. For a program that passed, the JSON has only the first three keys."""

    passed: bool
    seed: int
    runs: int
    problem: str | None = None
    """`wrong answer`, `crashed`, `no answer` or `timed out`."""
    input: tuple[str, ...] | None = None
    """The lines on which it fails, shrunk."""
    expected: str | None = None
    got: str | None = None
    stderr: str | None = None
    mistakes: tuple[str, ...] = ()
    """The known mistakes that give what the program did."""

    def _entries(self) -> dict[str, Any]:
        names = list(self.__dataclass_fields__)
        return {name: getattr(self, name) for name in (names[:3] if self.passed else names)}


def check_program(game: Game, command: Sequence[str], seed: int, seconds: float, ten: str) -> Check:
    """A game whose deck never runs out is given bids; any other, matchups."""
    exercise: Exercise = Totalling(game) if game.deck.endless else Judging(game, ten)
    runs = 0

    def attempt(items: Sequence[Any]) -> Failure | None:
        nonlocal runs
        runs += 1
        lines = list(map(exercise.line, items))
        ran = program.run(command, lines, seconds)
        got = exercise.answer_in(ran.out)
        expected = exercise.expected(items, got or "")
        if ran.status == 0 and got == expected:
            return None
        if ran.status is None:
            problem = TIMED_OUT
        elif ran.status:
            problem = CRASHED
        else:
            problem = WRONG if got else SILENT
        return Failure(problem, items, lines, expected, got, ran)

    first = next(filter(None, map(attempt, exercise.inputs(seed))), None)
    if not first:
        return Check(passed=True, seed=seed, runs=runs)._with((None, []))
    least = first if first.problem == TIMED_OUT else _shrunk(first, attempt)
    mistakes = _named(game, exercise, first, least) if first.problem == WRONG else []
    return Check(
        passed=False,
        seed=seed,
        runs=runs,
        problem=least.problem,
        input=tuple(least.lines),
        expected=least.expected,
        got=least.got,
        stderr=least.ran.err,
        mistakes=tuple(mistake.name for mistake in mistakes),
    )._with((least, mistakes))


def _named(game: Game, exercise: Exercise, first: Failure, least: Failure) -> list[Mistake]:
    """Returns the known mistakes that best explain a failure: one exactly, one roughly, or two."""

    def gives(solver: Solver, failure: Failure) -> str:
        return exercise.expected(failure.items, failure.got or "", solver)

    def exactly(solver: Solver) -> bool:
        return all(gives(solver, failure) == failure.got for failure in (least, first))

    def roughly(solver: Solver) -> bool:
        return all(
            mostly_explains(gives(solver, f), f.got or "", f.expected) for f in (least, first)
        )

    for count, fits in (1, exactly), (1, roughly), (2, exactly):
        if solvers := list(fitting(game, count, fits)):
            return list(dict.fromkeys(each for solver in solvers for each in solver.mistakes))
    return []


def _shrunk(failure: Failure, attempt: Callable[[Sequence[Any]], Failure | None]) -> Failure:
    """Returns a failure of the same kind on fewer lines, by dropping ever smaller runs of them."""
    size, runs = len(failure.items), 0
    while size and len(failure.items) > 1:
        start, before = 0, len(failure.items)
        size = max(min(size, before) // 2, 1)
        while start < len(failure.items) and runs < MAX_SHRINKING_RUNS:
            rest = [*failure.items[:start], *failure.items[start + size :]]
            runs += bool(rest)
            smaller = attempt(rest) if rest else None
            if smaller and smaller.problem == failure.problem:
                failure = smaller
            elif smaller and smaller.problem == TIMED_OUT:
                return failure
            else:
                start += size
        if size == 1 and len(failure.items) == before:
            break
    return failure
