"""This module names the known mistakes that explain a program's answers.

For each *candidate*, which is one mistake or a pair, a *model solver* makes just those mistakes.
The candidate *fits* if its solver gives all the answers that the program has given. But thousands
of candidates are tried, so a few may fit by chance. A mistake is named only if its solver then
predicts the program's answer to a *direct question*: an input of just two hands, on which that
mistake matters.

For example, `TTTTA 409` and `JT99J 936` total 1754 in part 2 of Camel Cards. The solver with the
mistake `joker-keeps-value` puts them the other way round, for 2281. If the program prints 2281 too,
and that solver also matches its other totals, the mistake is named.

The *trial* runs the program, and remembers its answers. The *task* is what the program is meant to
do. `task.expected(items, like, solver)` is a solver's answer for an input's lines, its *items*; or
with no solver, the right answer. `like` is an answer of the program's, whose form is imitated.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from more_itertools import all_unique

from handrank.tutoring.check.trial import Failure, Trial
from handrank.tutoring.mistakes.families import FamilyMember, family_members_of
from handrank.tutoring.mistakes.searching import Mistakes, mistake_pairs
from handrank.tutoring.mistakes.solver import AnyMistake, Solver, mistakes_of
from handrank.tutoring.tasks.task import Answered, Task

_QUESTIONS_PER_FAILURE = 2
"""How many direct questions are taken from one failing input, to confirm one mistake."""
_WEIGHT_OF_WRONG_ANSWER = 4
"""A wrong answer rules out about this many times as many candidates as a right one does."""


class _Evidence(NamedTuple):
    """An input with the program's answer, and the right answer beside it."""

    answered: Answered
    right_answer: str


def confirmed_mistakes(
    task: Task[Any], trial: Trial, failures: Sequence[Failure], guessed_orders: list[FamilyMember]
) -> list[AnyMistake]:
    """Returns each mistake that is confirmed alone; or if none is, those confirmed in pairs.

    The direct questions come from the inputs of `failures`. `guessed_orders` are the wrong orders
    of ranks or categories that the program seemed to have. Each is a member of a *family* of
    mistakes that share one name, such as `card-order`. Only the first confirmed mistake of a name
    is reported, so the guesses are tried before their families' other members.
    """
    game = task.game
    inquiry = _Inquiry(task, trial, failures)
    members = family_members_of(game)
    known: list[AnyMistake] = [
        *mistakes_of(game),
        *task.parsing_mistakes,
        *guessed_orders,
        *members,
    ]
    confirmed_alone = inquiry.confirm((mistake,) for mistake in known)
    if confirmed_alone:
        return confirmed_alone
    likely_members = [member for member in members if member.is_likely]
    every_pair = mistake_pairs(game, guessed_orders + likely_members)
    fitting_pairs = [pair for pair in every_pair if inquiry.fitting_solver(pair)]
    # A solver may fit without matching every answer (see `_explains_evidence`). The leeway that one
    # mistake gets could hide the effect of another, so pairs that match exactly are tried first.
    exact_pairs = (pair for pair in fitting_pairs if inquiry.fits_exactly(pair))
    return inquiry.confirm(exact_pairs) or inquiry.confirm(fitting_pairs)


class _Inquiry:
    """The answers that a program has given, against which candidates are tested.

    Confirming a candidate asks the program more, so the evidence grows as the inquiry goes on.
    """

    def __init__(self, task: Task[Any], trial: Trial, failures: Sequence[Failure]) -> None:
        self._task = task
        self._trial = trial
        self._failures = failures
        self._evidence: list[_Evidence] = []
        """The answers so far. Those that rule out candidates most cheaply come first."""
        self._add_evidence(trial.past_answers(task))

    def confirm(self, candidates: Iterable[Mistakes]) -> list[AnyMistake]:
        """Returns the mistakes of the candidates that direct questions confirm, one per name."""
        confirmed = []
        confirmed_names: set[str] = set()
        for candidate in candidates:
            names = {mistake.name for mistake in candidate}
            if names <= confirmed_names:
                continue  # It would add nothing to the report, so no runs are spent on it.
            if all(self._is_confirmed(mistake, candidate) for mistake in candidate):
                confirmed.append(candidate)
                confirmed_names |= names
        by_name: dict[str, AnyMistake] = {}
        for candidate in confirmed:
            # The questions for a later candidate may have refuted an earlier one.
            if self.fitting_solver(candidate):
                for mistake in candidate:
                    by_name.setdefault(mistake.name, mistake)
        return list(by_name.values())

    def fitting_solver(self, candidate: Mistakes) -> Solver | None:
        """Returns a solver with these mistakes that explains every answer so far, if any does.

        A mistake may make hands equal that aren't, so each *tie rule* is tried. That is a way of
        ordering equal hands, such as by their order in the file.
        """
        self._trial.tested.signals.raise_if_received()  # Ctrl-C must stop this long search.
        task = self._task
        if len(task.tie_rules) > 1 and self._is_refuted_without_ties(Solver(task.game, candidate)):
            return None
        for tie_rule in task.tie_rules:
            solver = Solver(task.game, candidate, tie_rule)
            if self._explains_evidence(solver):
                return solver
        return None

    def fits_exactly(self, candidate: Mistakes) -> bool:
        """Whether, under some tie rule, these mistakes give exactly the program's answers."""
        self._trial.tested.signals.raise_if_received()
        task = self._task
        answers = [evidence.answered for evidence in self._evidence]
        for tie_rule in task.tie_rules:
            solver = Solver(task.game, candidate, tie_rule)
            if all(task.expected(items, answer, solver) == answer for items, answer in answers):
                return True
        return False

    def _is_refuted_without_ties(self, solver: Solver) -> bool:
        """Whether the first piece of evidence refutes a solver, whatever its tie rule.

        It does if the solver gives another answer, and takes no two of the hands for equal. This is
        only a short cut, which saves trying every tie rule on most of the candidates.
        """
        items, answer = self._evidence[0].answered
        if self._task.expected(items, answer, solver) == answer:
            return False
        return all_unique(map(solver.strength, self._task.hands_in(items)))

    def _explains_evidence(self, solver: Solver) -> bool:
        """Whether a solver accounts for all the program's answers, including at least one error.

        An answer may differ from the solver's only in what its mistakes leave open. For example, a
        mistake that sees a false straight doesn't say how that compares with other straights.
        """
        predicts_wrong_answer = False
        for answered, right_answer in self._evidence:
            predicted = self._task.expected(answered.items, answered.got, solver)
            is_exact = predicted == answered.got
            if not is_exact and not self._task.could_explain(solver, answered, predicted):
                return False
            if self._is_borne_out(predicted, answered.got, rival=right_answer):
                predicts_wrong_answer = True
        return predicts_wrong_answer

    def _is_confirmed(self, mistake: AnyMistake, candidate: Mistakes) -> bool:
        """Whether direct questions show that the program makes one of a candidate's mistakes.

        The candidate's solver is set against a *rival*, which lacks just that mistake. The program
        must side with the solver on some question, and the solver must fit all the new answers.
        """
        solver = self.fitting_solver(candidate)
        if not solver:
            return False
        other_mistakes = tuple(other for other in candidate if other is not mistake)
        rival_solver = solver._replace(mistakes=other_mistakes)
        is_borne_out = False
        for question in self._telling_questions(solver, rival_solver):
            answer = self._trial.ask(self._task, question)
            if answer is None:
                continue
            self._add_evidence([Answered(question, answer)])
            predicted = self._task.expected(question, answer, solver)
            rival = self._task.expected(question, answer, rival_solver)
            if self._is_borne_out(predicted, answer, rival):
                is_borne_out = True
        return is_borne_out and self.fitting_solver(candidate) is not None

    def _telling_questions(self, solver: Solver, rival_solver: Solver) -> Iterator[Sequence[Any]]:
        """Yields a few direct questions from each failing input, on which two solvers differ."""
        task = self._task
        for failure in self._failures:
            form = failure.got or ""  # The solvers must answer in the same form as the program.
            telling = (
                question
                for question in task.direct_questions(failure.items)
                if task.expected(question, form, solver)
                != task.expected(question, form, rival_solver)
            )
            yield from islice(telling, _QUESTIONS_PER_FAILURE)

    def _is_borne_out(self, predicted: str, answer: str, rival: str) -> bool:
        """Whether the program's `answer` matches one prediction and not a `rival` one.

        It is enough if that holds of their *gists*, which are what no mistake leaves open. Where a
        program prints each hand's category and best five cards, the gist is the categories.
        """
        if answer == predicted and answer != rival:
            return True
        gist = self._task.gist
        return gist(answer) == gist(predicted) and gist(answer) != gist(rival)

    def _add_evidence(self, answers: Iterable[Answered]) -> None:
        """Adds answers to the evidence. An answer with a verdict for each line is split by line."""
        for answered in answers:
            for piece in self._task.split_answer(answered):
                right_answer = self._task.expected(piece.items, piece.got)
                self._evidence.append(_Evidence(piece, right_answer))
        self._evidence.sort(key=_cost_of_refuting)


def _cost_of_refuting(evidence: _Evidence) -> int:
    """Returns a sort key that puts first the answers which rule out candidates most cheaply.

    A small input is quick for a solver to answer, and a wrong answer is hard to match by chance.
    """
    line_count = len(evidence.answered.items)
    if evidence.answered.got == evidence.right_answer:
        return line_count * _WEIGHT_OF_WRONG_ANSWER
    return line_count
