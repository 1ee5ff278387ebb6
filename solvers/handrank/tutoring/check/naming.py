"""Naming the mistakes that explain a program's answers.

Thousands of model solvers are tried, so a few may fit a total by chance. A mistake is named only
if its solver fits every answer, and then foretells the program's answer to a *direct question*:
an input of just two hands, on which that mistake matters.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from more_itertools import all_unique, first_true

from handrank.tutoring.check.trial import Failure, Trial
from handrank.tutoring.mistakes.families import Member, members_of
from handrank.tutoring.mistakes.searching import Mistakes, pairs
from handrank.tutoring.mistakes.solver import AnyMistake, Solver, mistakes_of
from handrank.tutoring.tasks.task import Answered, Task

_QUESTIONS_FOR_A_MISTAKE = 2
_WORTH_OF_A_WRONG_ANSWER = 4
"""A wrong answer rules out about this many times as many mistakes as a right one does."""


class _Evidence(NamedTuple):
    answered: Answered
    right: str


def confirmed_mistakes(
    task: Task[Any], trial: Trial, failures: Sequence[Failure], believed: list[Member]
) -> list[AnyMistake]:
    """Returns each mistake that fits alone; or if none does, those that fit in pairs.

    The questions come from the inputs of `failures`. `believed` are the orders that the program
    seemed to have, which are tried before the other members of their families.
    """
    game = task.game
    inquiry = _Inquiry(task, trial, failures)
    members = members_of(game)
    known: list[AnyMistake] = [*mistakes_of(game), *task.misreadings, *believed, *members]
    if found := inquiry.confirmed(zip(known)):
        return found
    likely = [member for member in members if member.is_likely]
    fitting = list(filter(inquiry.fitting_solver, pairs(game, believed + likely)))
    # What a mistake leaves open could cover for another, so an exact pair is the better one.
    return inquiry.confirmed(filter(inquiry.is_exact, fitting)) or inquiry.confirmed(fitting)


class _Inquiry:
    """Tests candidate mistakes against a program's answers, and asks it more to confirm them."""

    def __init__(self, task: Task[Any], trial: Trial, failures: Sequence[Failure]) -> None:
        self._task = task
        self._trial = trial
        self._failures = failures
        self._evidence: list[_Evidence] = []
        self._add(trial.answers(task))

    def confirmed(self, candidates: Iterable[Mistakes]) -> list[AnyMistake]:
        """Returns the mistakes of the candidates that stand up to questions, one of each name."""
        standing = []
        names = set[str]()
        for mistakes in candidates:
            if names.issuperset(mistake.name for mistake in mistakes):
                continue
            if all(self._is_confirmed(mistake, mistakes) for mistake in mistakes):
                standing.append(mistakes)
                names.update(mistake.name for mistake in mistakes)
        by_name = dict[str, AnyMistake]()
        # The questions for a later candidate may have refuted an earlier one.
        for mistakes in filter(self.fitting_solver, standing):
            for mistake in mistakes:
                by_name.setdefault(mistake.name, mistake)
        return list(by_name.values())

    def fitting_solver(self, mistakes: Mistakes) -> Solver | None:
        """Returns a solver with these mistakes that explains every answer so far, if any does."""
        self._trial.tested.stops.raise_if_received()
        task = self._task
        solver = Solver(task.game, mistakes)
        first = self._evidence[0].answered
        is_off = task.tie_rules[1:] and task.expected(*first, solver) != first.got
        if is_off and all_unique(map(solver.strength, task.hands_in(first.items))):
            return None  # No way to order ties could change that.
        solvers = (solver._replace(ties=rule) for rule in task.tie_rules)
        return first_true(solvers, pred=self._explains)

    def is_exact(self, mistakes: Mistakes) -> bool:
        self._trial.tested.stops.raise_if_received()
        task = self._task
        solvers = (Solver(task.game, mistakes, rule) for rule in task.tie_rules)
        answers = [evidence.answered for evidence in self._evidence]
        return any(
            all(task.expected(*answered, solver) == answered.got for answered in answers)
            for solver in solvers
        )

    def _is_confirmed(self, mistake: AnyMistake, mistakes: Mistakes) -> bool:
        """Whether direct questions show `mistake`, which is one of `mistakes`."""
        solver = self.fitting_solver(mistakes)
        if not solver:
            return False
        task = self._task
        without = solver._replace(mistakes=tuple(m for m in mistakes if m is not mistake))
        is_foretold = False
        for failure in self._failures:
            for question in self._telling_questions(failure, solver, without):
                got = self._trial.answer(task, question)
                if got is None:
                    continue
                answered = Answered(question, got)
                self._add([answered])
                ours = task.expected(question, got, solver)
                is_foretold |= self._foretells(ours, got, task.expected(question, got, without))
        return is_foretold and bool(self.fitting_solver(mistakes))

    def _telling_questions(
        self, failure: Failure, solver: Solver, other: Solver
    ) -> Iterable[Sequence[Any]]:
        """Returns a few direct questions, from a failure's input, on which two solvers differ."""
        task = self._task
        like = failure.got or ""
        telling = (
            question
            for question in task.direct_questions(failure.items)
            if task.expected(question, like, solver) != task.expected(question, like, other)
        )
        return islice(telling, _QUESTIONS_FOR_A_MISTAKE)

    def _explains(self, solver: Solver) -> bool:
        """Whether the solver allows all the program's answers, and predicts a wrong one
        outright."""
        is_foretold = False
        for answered, right in self._evidence:
            ours = self._task.expected(*answered, solver)
            if ours != answered.got and not self._task.allows(solver, answered, ours):
                return False
            is_foretold |= self._foretells(ours, answered.got, right)
        return is_foretold

    def _foretells(self, ours: str, got: str, otherwise: str) -> bool:
        """Whether a model's answer, `ours`, matches the program's, `got`, and `otherwise`
        doesn't."""
        gist = self._task.gist
        return ours == got != otherwise or gist(ours) == gist(got) != gist(otherwise)

    def _add(self, answers: Iterable[Answered]) -> None:
        for answered in answers:
            for piece in self._task.cut(answered):
                self._evidence.append(_Evidence(piece, self._task.expected(*piece)))
        self._evidence.sort(key=_cost_of_refuting)


def _cost_of_refuting(evidence: _Evidence) -> int:
    """Returns a sort key that puts first the answers which rule out mistakes most cheaply.

    Those are for small inputs, above all ones that the program got wrong.
    """
    answered, right = evidence
    return len(answered.items) * (_WORTH_OF_A_WRONG_ANSWER if answered.got == right else 1)
