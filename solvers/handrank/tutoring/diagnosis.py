"""Finds the mistakes that give someone's wrong total for a file, and whether that could be luck.

Each known mistake is given to a `Solver`, which models the user's program. The mistake *fits* if
that solver's total is the user's. If no single mistake fits, pairs are tried. Besides a game's own
mistakes, there are *families* that every game has: `card-order` has a *member* for each of hundreds
of wrong orders of the ranks. A *proof* is a few lines of the file that show a mistake.

That makes thousands of totals, so one may fit by luck. The chance is how densely they lie near the
user's total. Suppose that the right total is 250,000,000 and the user's is 300 higher. If 12 model
totals are within 300 of the right one, then 12 of those 600 numbers would be blamed on a known
mistake, whatever had caused them. That is 1 in 50, so the diagnosis is in doubt:

>>> right = 250_000_000
>>> model_totals = {right + 25 * step for step in range(1, 13)}
>>> chance_of_lucky_fit(model_totals, [right], got=right + 300)
0.02

A total that is a million off, with the same few others, is almost surely explained:

>>> chance_of_lucky_fit(model_totals | {right + 1_000_000}, [right], got=right + 1_000_000)
6.5e-06
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from more_itertools import unique_everseen

from handrank.feedback import note, with_progress
from handrank.rules.game import Game
from handrank.tutoring.diagnosis_result import (
    Diagnosis,
    DiagnosisView,
    Finding,
    FittingMistake,
    SearchResult,
)
from handrank.tutoring.mistakes.families import family_members_of
from handrank.tutoring.mistakes.searching import Mistakes, mistake_pairs
from handrank.tutoring.mistakes.solver import AnyMistake, Solver, mistakes_of
from handrank.tutoring.other_questions import other_questions
from handrank.tutoring.tasks.task import Proof
from handrank.tutoring.tasks.users_file import UsersFile

MOST_CHANCE = 0.005
"""If more than this share of the totals nearby would fit some mistake, a diagnosis is in doubt."""
_NEARBY = 1000
"""How far on either side of the user's total the model totals are counted."""
_MOST_FINDINGS = 12


class _FittingSolver(NamedTuple):
    """A model solver that gives the user's total."""

    part: int
    """The index of the part that it solves."""
    solver: Solver


def diagnose_file(
    parts: Sequence[Game], asked: int | None, file: UsersFile, got: int, explain: bool
) -> Diagnosis:
    """Finds the mistakes that give the total `got` for a file.

    `parts` has the game of each part of the puzzle. `asked` is the index of the part that `got` is
    for, or None to try them all. With `explain`, the result's text gives the right total too.
    """
    search = _search(parts, asked, file, got)
    answers = search.answers
    # The result is for the part in which a mistake fits, or else the one whose total is nearest.
    if search.findings:
        part = search.findings[0].part
    else:
        part = min(answers, key=lambda part: abs(answers[part] - got))
    warning = None
    if search.findings and search.chance > MOST_CHANCE:
        one_in = 1 / min(search.chance, 1)
        warning = (
            f"this could be chance: about 1 in {one_in:,.0f} totals near yours fits"
            " something. To tell, run your program on just the lines of a mistake's proof"
        )
        note(warning)
    mistakes = tuple(_fitting_mistakes(search.findings, file))
    view = DiagnosisView(file, got, search, has_parts=len(parts) > 1, explain=explain)
    diagnosis = Diagnosis(answer=answers[part], part=part + 1, warning=warning, mistakes=mistakes)
    return diagnosis._with_view(view)


def _search(parts: Sequence[Game], asked: int | None, file: UsersFile, got: int) -> SearchResult:
    """Explains a total: as right, as the answer to another question, or by known mistakes."""
    right_totals = [file.task.for_game(game).total(file.items) for game in parts]
    answers = dict(enumerate(right_totals)) if asked is None else {asked: right_totals[asked]}
    for part, answer in answers.items():
        if answer == got:
            return SearchResult(answers, findings=[], right_part=part)
    for part in answers:
        for question in other_questions(parts, part):
            if question.total(file.task, file.items) == got:
                other = Solver(question.games[0])
                proof = file.task.proof(file.items, Solver(parts[part]), other)
                shown = proof if proof and len(question.games) == 1 else Proof()
                finding = Finding(part=part, mistakes=[(question.mistake, shown)])
                return SearchResult(answers, findings=[finding])
    fits, model_totals = _try_mistakes({part: parts[part] for part in answers}, file, got)
    chance = chance_of_lucky_fit(model_totals, list(answers.values()), got)
    return SearchResult(answers, _findings(fits, file), chance=chance)


def _try_mistakes(
    games: dict[int, Game], file: UsersFile, got: int
) -> tuple[list[_FittingSolver], set[int]]:
    """Tries single mistakes in each part's game; and then, if none fits, pairs.

    It returns the solvers whose total is `got`, and the totals of all that it tried.
    """
    # For each part, a function that takes mistakes, and yields solvers that have them, with totals.
    models = {
        part: file.task.for_game(game).model_totals(file.items) for part, game in games.items()
    }
    fits = []
    totals = set()
    for candidates_of in _singles_to_try, _pairs_to_try:
        for part, totals_with in models.items():
            candidates = candidates_of(games[part], file)
            for mistakes in with_progress(candidates, "trying mistakes", step=10):
                for solver, total in totals_with(mistakes):
                    totals.add(total)
                    if total == got:
                        fits.append(_FittingSolver(part, solver))
        if fits:
            break
    return fits, totals


def _singles_to_try(game: Game, file: UsersFile) -> list[Mistakes]:
    """Returns the mistakes to try singly, each in a tuple of its own.

    An unlikely member of a family is left out if it works by replacing cards. Such members are
    slow, since every hand must be judged again for each.
    """
    members = [
        member
        for member in family_members_of(game)
        if member.is_likely or not member.replacement_cards
    ]
    mistakes: list[AnyMistake] = [*mistakes_of(game), *members, *file.task.parsing_mistakes]
    return [(mistake,) for mistake in mistakes]


def _pairs_to_try(game: Game, file: UsersFile) -> list[Mistakes]:
    """Returns the pairs of mistakes to try, drawn from the game's own and some families' members.

    A member must be likely, and quick to try because it only changes a judged hand's strength. All
    members are left out if the total is a count of wins, which too many pairs would fit.
    """
    if not file.task.has_distinctive_total:
        return mistake_pairs(game, [])
    members = [
        member for member in family_members_of(game) if member.is_likely and member.change_strength
    ]
    return mistake_pairs(game, members)


def chance_of_lucky_fit(model_totals: set[int], right_totals: list[int], got: int) -> float:
    """Estimates the chance that a wrong total like `got` would equal some model total by luck.

    That is the share of the numbers in a range that are model totals. It is measured in two ranges,
    and the larger share counts: the numbers that are no further than `got` from the nearest right
    total, and the numbers close to `got`.
    """
    right = min(right_totals, key=lambda total: abs(total - got))
    near_right = _share_within(model_totals, abs(got - right), centre=right)
    near_got = _share_within(model_totals, _NEARBY, centre=got)
    return max(near_right, near_got)


def _share_within(totals: set[int], distance: int, centre: int) -> float:
    """Returns the share of the numbers within `distance` of `centre` that are among `totals`.

    `centre` itself isn't counted, which leaves `distance` numbers on each side.
    """
    count = sum(0 < abs(total - centre) <= distance for total in totals)
    return count / (2 * distance)


def _findings(fits: list[_FittingSolver], file: UsersFile) -> list[Finding]:
    """Turns the first few fits into explanations to show, with a proof of each mistake.

    Variants of a mistake share a name, so only one fit is kept for each part and list of names.
    """

    def part_and_names(fit: _FittingSolver) -> tuple[int, tuple[str, ...]]:
        return fit.part, tuple(mistake.name for mistake in fit.solver.mistakes)

    distinct = list(unique_everseen(fits, key=part_and_names))
    return [
        Finding(part, [(mistake, _proof(file, solver, mistake)) for mistake in solver.mistakes])
        for part, solver in distinct[:_MOST_FINDINGS]
    ]


def _proof(file: UsersFile, wrong: Solver, mistake: AnyMistake) -> Proof:
    """Returns lines of the file that show one of a solver's mistakes, or else an empty proof.

    Lines that show the mistake by itself are preferred. Failing those, it takes lines that show the
    solver's pair of mistakes together.
    """
    right = Solver(wrong.game)
    with_mistake_alone = wrong._replace(mistakes=(mistake,))
    for solver in with_mistake_alone, wrong:
        proof = file.task.proof(file.items, right, solver)
        if proof:
            return proof
    return Proof()


def _fitting_mistakes(findings: list[Finding], file: UsersFile) -> Iterator[FittingMistake]:
    """Yields the public record of each mistake in the findings."""
    for finding in findings:
        for mistake, proof in finding.mistakes:
            yield FittingMistake(
                name=mistake.name,
                description=mistake.does,
                fix=mistake.fix,
                part=finding.part + 1,
                with_=tuple(other.name for other, _ in finding.mistakes if other is not mistake),
                proof=tuple(file.lines[index].text for index in proof.lines),
                gives=proof.wrong_total,
                instead_of=proof.right_total,
            )
