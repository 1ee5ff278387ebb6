"""Testing someone's program; and if it fails, shrinking the input and finding out why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.layouts import Bid
from handrank.tutoring import program
from handrank.tutoring.beliefs import Beliefs, beliefs_of
from handrank.tutoring.diagnosis import other_part
from handrank.tutoring.exercises import Exercise, Judging, Totalling, bids_for
from handrank.tutoring.files import BidsFile
from handrank.tutoring.naming import named
from handrank.tutoring.printouts import Place, numbers_in, places_of_totals
from handrank.tutoring.program import Program, Ran
from handrank.tutoring.searching import ModelAnswers, singles
from handrank.tutoring.solver import AnyMistake
from handrank.tutoring.trial import CRASHED, SILENT, TIMED_OUT, UNREAD, WRONG, Failure, Trial


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Check(Result[tuple[Failure | None, list[AnyMistake]]]):
    """The outcome of `check`. For a program that passed, the JSON has only the first four keys."""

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
    """How to run it, if the fault may be in that."""
    beliefs: tuple[str, ...] = ()
    """What it was found to believe, such as `It ranks K below Q.`"""
    mistakes: tuple[str, ...] = ()
    """The known mistakes that explain every answer that it gave."""

    def _entries(self) -> dict[str, Any]:
        names = list(self.__dataclass_fields__)
        return {name: getattr(self, name) for name in (names[:4] if self.passed else names)}


def check_program(
    parts: Sequence[Game], asked: int | None, tested: Program, seed: int, ten: str
) -> Check:
    """A game whose deck never runs out is given bids; any other, matchups.

    `asked` is the index of the part to check. Otherwise each that it prints is checked.
    """
    trial, exercises = Trial(tested), dict[int, Exercise]()
    judging = Judging(parts[asked or 0], ten)
    inputs: Iterator[Sequence[Any]]
    inputs = bids_for(parts, seed) if parts[0].deck.endless else judging.inputs(seed)
    first: Sequence[Any] = next(inputs)
    if parts[0].deck.endless:
        places = _places(parts, asked, first, trial.first_run(Totalling(parts[0]), first))
        exercises |= {it: Totalling(parts[it], places.get(it)) for it in places or [asked or 0]}
    else:
        trial.first_run(exercises.setdefault(asked or 0, judging), first)
    numbers = tuple(part + 1 for part in sorted(exercises) if len(parts) > 1)
    for items in chain([first], inputs):
        for part, exercise in sorted(exercises.items()):
            if failure := trial.failure(exercise, items):
                return _failed(trial, exercise, failure, parts, part, seed)
    return Check(passed=True, seed=seed, runs=trial.runs, parts=numbers)._with((None, []))


def _places(
    parts: Sequence[Game], asked: int | None, bids: Sequence[Bid], ran: Ran
) -> dict[int, Place]:
    """Returns where the program prints the total of each part to check."""
    file, amounts, numbers = (
        BidsFile(bids),
        sorted(it.amount for it in bids),
        numbers_in(ran.printed),
    )
    rights = {part: file.right_answer(game) for part, game in enumerate(parts)}
    most = sum(rank * amount for rank, amount in enumerate(amounts, 2))
    places = places_of_totals(numbers, rights, range(most // 4, most + 1))
    if asked is not None:
        place = places.get(asked) or (next(iter(places.values())) if len(places) == 1 else None)
        return {asked: place} if place else {}
    if place := places.get(None):
        got = next(each.number for each in numbers if each.place == place)
        nearest = min(rights, key=lambda part: abs(rights[part] - got))
        return {
            next((p for p in rights if _one_mistake_gives(parts[p], file, got)), nearest): place
        }
    return {part: place for part, place in places.items() if part is not None}


def _one_mistake_gives(game: Game, file: BidsFile, got: int) -> bool:
    answers = ModelAnswers(game, file)
    return any(total == got for mistakes in singles(game) for _, total in answers.of(mistakes))


def _failed(
    trial: Trial, exercise: Exercise, first: Failure, parts: Sequence[Game], part: int, seed: int
) -> Check:
    least, beliefs, mistakes = first, Beliefs([], []), list[AnyMistake]()
    if first.problem in (WRONG, SILENT) and trial.ignores_input(exercise, first):
        least = first._replace(problem=UNREAD)
    elif first.problem != TIMED_OUT:
        least = trial.least(exercise, first)
    if least.problem == WRONG:
        suspects = exercise.hands_in(least.items)
        beliefs = beliefs_of(exercise, lambda items: trial.answer(exercise, items), suspects)
        answers = list(trial.answers(exercise))
        mistakes += [
            other_part(part, other)
            for other, game in enumerate(parts)
            if isinstance(exercise, Totalling)
            and all(Totalling(game).expected(*it) == it.got for it in answers)
        ] or named(exercise, answers, beliefs.members)
    return Check(
        passed=False,
        seed=seed,
        runs=trial.runs,
        parts=(part + 1,) * (len(parts) > 1),
        problem=least.problem,
        input=tuple(least.lines),
        expected=least.expected,
        got=least.got,
        stdout=least.ran.out[-program.CHARACTERS_SHOWN :],
        stderr=least.ran.err,
        advice=_advice(trial, exercise, least),
        beliefs=tuple(beliefs.sentences),
        mistakes=tuple(mistake.name for mistake in mistakes),
    )._with((least, mistakes))


def _advice(trial: Trial, exercise: Exercise, failure: Failure) -> str | None:
    name = trial.tested.input_name
    giving = (
        f"It was given its input as {name}. Is that the path that it opens, from this folder?"
        if name
        else "If it opens a file by name, add --input NAME, and it will find ours there."
        " If it takes a path, put '{}' for that in the command."
    )
    if failure.problem == UNREAD:
        return f"Its answer doesn't change with its input, so it isn't reading ours. {giving}"
    if failure.problem == SILENT:
        wanted = (
            "its total, as a whole number"
            if isinstance(exercise, Totalling)
            else "1, 2 or tie for each line"
        )
        return f"Its output wasn't understood, so it may well be right. It should print {wanted}."
    never_answered = failure.problem == CRASHED and not any(trial.answers(exercise))
    return f"It crashed on every input. {giving}" if never_answered else None
