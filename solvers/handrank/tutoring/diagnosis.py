"""Which mistakes give someone's wrong total, and whether they could do so by chance."""

from collections.abc import Sequence

from more_itertools import unique_everseen

from handrank.feedback import note, with_progress
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.diagnosis_result import (
    Diagnosis,
    DiagnosisView,
    Finding,
    FittingMistake,
    Search,
)
from handrank.tutoring.mistakes.families import members_of
from handrank.tutoring.mistakes.searching import Mistakes, pairs, singles
from handrank.tutoring.mistakes.solver import AnyMistake, Solver
from handrank.tutoring.tasks.task import Proof
from handrank.tutoring.tasks.users_file import UsersFile

MOST_CHANCE = 0.005
"""If more than this share of the totals nearby would get a name, the name is in doubt."""
_NEARBY, _MOST_FINDINGS = 1000, 12


def diagnose_file(
    parts: Sequence[Game], asked: int | None, file: UsersFile, got: int, explain: bool
) -> Diagnosis:
    """Finds the mistakes that give `got`. `asked` is the index of its part, if that is known."""
    answers, _, findings, chance = search = _search(parts, asked, file, got)
    part = findings[0].part if findings else min(answers, key=lambda p: abs(answers[p] - got))
    mistakes = (
        FittingMistake(
            mistake.name,
            mistake.does,
            mistake.fix,
            finding.part + 1,
            tuple(other.name for other, _ in finding.mistakes if other is not mistake),
            tuple(file.lines[index].text for index in proof.lines),
            proof.wrong_total,
            proof.right_total,
        )
        for finding in findings
        for mistake, proof in finding.mistakes
    )
    warning = None
    if findings and chance > MOST_CHANCE:
        warning = (
            f"this could be chance: about 1 in {1 / min(chance, 1):,.0f} totals near yours fits"
            " something. To tell, run your program on just the lines of a mistake's proof"
        )
        note(warning)
    view = DiagnosisView(file, got, len(parts) > 1, search, explain)
    return Diagnosis(answers[part], part + 1, warning, tuple(mistakes))._with(view)


def other_part(asked: int, other: int) -> Mistake:
    """Both are indexes into the parts."""
    does = f"It gives the right answer to part {other + 1}."
    return Mistake("other-part", does, f"Switch it to the rules of part {asked + 1}.")


def _search(parts: Sequence[Game], asked: int | None, file: UsersFile, got: int) -> Search:
    tasks = list(map(file.task.for_game, parts))
    every = [task.total(file.items) for task in tasks]
    answers = {part: total for part, total in enumerate(every) if asked in (None, part)}
    if right := [part for part in answers if answers[part] == got]:
        return Search(answers, right[0], [])
    if asked is not None and got in every:
        other = every.index(got)
        proof = file.task.proof(file.items, Solver(parts[asked]), Solver(parts[other])) or Proof()
        return Search(answers, None, [Finding(asked, [(other_part(asked, other), proof)])])
    searches, totals = {part: tasks[part].model_totals(file.items) for part in answers}, set[int]()
    for count in 1, 2:
        fits = []
        for part, search in searches.items():
            for mistakes in with_progress(
                _worth_trying(parts[part], file, count), "trying mistakes", 10
            ):
                for solver, total in search(mistakes):
                    totals.add(total)
                    if total == got:
                        fits.append((part, solver))
        if fits:
            break
    distinct = unique_everseen(fits, lambda fit: (fit[0], *(it.name for it in fit[1].mistakes)))
    findings = [
        Finding(part, [(each, _proof(file, solver, each)) for each in solver.mistakes])
        for part, solver in list(distinct)[:_MOST_FINDINGS]
    ]
    return Search(answers, None, findings, chance_near(totals, list(answers.values()), got))


def _worth_trying(game: Game, file: UsersFile, count: int) -> list[Mistakes]:
    """A member that renames cards has every hand judged again, so only the likely are tried."""
    members = members_of(game)
    if count == 1:
        skipped = {it for it in members if it.new_cards and not it.is_likely}
        return [it for it in singles(game) if it[0] not in skipped] + [*zip(file.task.misreadings)]
    likely = [it for it in members if it.is_likely and it.change]
    return pairs(game, likely if file.task.tells_much else [])


def chance_near(totals: set[int], rights: list[int], got: int) -> float:
    """Returns how densely the totals tried lie: as near to a right total as `got`, or around it."""
    right = min(rights, key=lambda each: abs(each - got))
    as_near = sum(0 < abs(each - right) <= abs(got - right) for each in totals)
    around = sum(0 < abs(each - got) <= _NEARBY for each in totals)
    return max(as_near / (2 * abs(got - right)), around / (2 * _NEARBY))


def _proof(file: UsersFile, wrong: Solver, mistake: AnyMistake) -> Proof:
    """Returns lines that show this mistake alone, or else that show it with the solver's other."""
    right, alone = Solver(wrong.game), wrong._replace(mistakes=(mistake,))
    proofs = (file.task.proof(file.items, right, each) for each in (alone, wrong))
    return next(filter(None, proofs), Proof())
