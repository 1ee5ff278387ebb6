"""Naming the mistakes that explain every answer that a program gave."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from more_itertools import unique_everseen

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
        return all(_agree(exercise.expected(*it, solver), it.got, right) for it, right in tests)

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


def _agree(ours: str, theirs: str, right: str) -> bool:
    """In a course's report, a hand that both put in the same wrong category may show any cards."""
    if ours == theirs or ";" not in theirs:
        return ours == theirs
    reports = list(zip(*(re.split("; ", line) for line in (ours, theirs, right)), strict=True))
    return all(a == b or a.split()[0] == b.split()[0] != c.split()[0] for a, b, c in reports)
