"""Naming the mistakes that explain every answer that a program gave."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from more_itertools import unique_everseen

from handrank.rules.mistakes import Mistake
from handrank.tutoring.exercises import Exercise, Totalling
from handrank.tutoring.families import Member, members_of
from handrank.tutoring.searching import Mistakes, pairs, singles
from handrank.tutoring.solver import TIE_RULES, AnyMistake, Solver


class Answered(NamedTuple):
    items: Sequence[Any]
    got: str


def named(
    exercise: Exercise, answers: Iterable[Answered], believed: list[Member]
) -> list[AnyMistake]:
    """Returns each mistake that fits alone; or if none does, those that fit in pairs."""
    game, parts = exercise.game, [part for each in answers for part in _cut(exercise, each)]
    rights = [exercise.expected(*each) for each in parts]
    # Most candidates fail at once on a small input that the program got wrong.
    tests = sorted(
        zip(parts, rights, strict=True), key=lambda it: (it[0].got == it[1], len(it[0].items))
    )

    def fits(mistakes: Mistakes) -> bool:
        rules = TIE_RULES if isinstance(exercise, Totalling) else TIE_RULES[:1]
        return any(explains(Solver(game, mistakes, rule)) for rule in rules)

    def explains(solver: Solver) -> bool:
        """It must also foretell one of the wrong answers outright."""
        foretells = False
        for answered, right in tests:
            if (ours := exercise.expected(*answered, solver)) == answered.got:
                foretells |= ours != right
            elif isinstance(exercise, Totalling) or not _allows(solver, answered, ours):
                return False
            else:
                foretells |= _categories(ours) == _categories(answered.got) != _categories(right)
        return foretells

    likely = [each for each in members_of(game) if each.is_likely]
    for candidates in [*singles(game), *zip(believed)], pairs(game, believed + likely):
        if fitting := list(filter(fits, candidates)):
            every = (mistake for mistakes in fitting for mistake in mistakes)
            return list(unique_everseen(every, lambda mistake: mistake.name))
    return []


def _cut(exercise: Exercise, answered: Answered) -> list[Answered]:
    """Each matchup has an answer of its own."""
    if isinstance(exercise, Totalling):
        return [answered]
    lines = answered.got.split("\n")
    return [Answered([item], got) for item, got in zip(answered.items, lines, strict=True)]


def _allows(solver: Solver, answered: Answered, ours: str) -> bool:
    """Whether a verdict differs from the solver's only in what its mistakes leave open.

    A mistake that makes a false straight, say, doesn't say which cards that has, or how it compares
    with other straights.
    """
    [hands], (*our_reports, our_verdict) = answered.items, ours.split("; ")
    judged, (*reports, verdict) = list(map(solver.judge, hands)), answered.got.split("; ")
    keeps = any(isinstance(each, Mistake) and each.keeps for each in solver.mistakes)
    have_cards = (
        a == b or (hand.is_changed and not keeps)
        for a, b, hand in zip(our_reports, reports, judged, strict=False)
    )
    if _categories(ours) != _categories(answered.got) or not all(have_cards):
        return False
    are_alike = len({solver.strength(hand)[0] for hand in hands}) == 1
    return our_verdict == verdict or (are_alike and any(hand.is_false for hand in judged))


def _categories(answer: str) -> list[str]:
    """Returns those in a course's report. A bare verdict has none."""
    return [report.split()[0] for report in answer.split("; ")[:-1]]
