"""Naming the mistakes that explain every answer that a program gave."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from more_itertools import all_unique, unique_everseen

from handrank.tutoring.families import Member, members_of
from handrank.tutoring.searching import Mistakes, pairs, singles
from handrank.tutoring.solver import AnyMistake, Solver
from handrank.tutoring.tasks.task import Answered, Task


def named(task: Task[Any], answers: Iterable[Answered], believed: list[Member]) -> list[AnyMistake]:
    """Returns each mistake that fits alone; or if none does, those that fit in pairs."""
    game, parts = task.game, [part for each in answers for part in task.cut(each)]
    rights = [task.expected(*each) for each in parts]
    # Most candidates fail at once on a small input that the program got wrong.
    tests = sorted(
        zip(parts, rights, strict=True), key=lambda it: (it[0].got == it[1], len(it[0].items))
    )

    def fits(mistakes: Mistakes) -> bool:
        solver, (first, _) = Solver(game, mistakes), tests[0]
        is_off = task.tie_rules[1:] and task.expected(*first, solver) != first.got
        if is_off and all_unique(map(solver.strength, task.hands_in(first.items))):
            return False  # No way to order ties could change that.
        return any(explains(solver._replace(ties=rule)) for rule in task.tie_rules)

    def explains(solver: Solver) -> bool:
        """It must also foretell one of the wrong answers outright."""
        foretells = False
        for answered, right in tests:
            if (ours := task.expected(*answered, solver)) == answered.got:
                foretells |= ours != right
            elif not task.allows(solver, answered, ours):
                return False
            else:
                foretells |= task.gist(ours) == task.gist(answered.got) != task.gist(right)
        return foretells

    def is_exact(mistakes: Mistakes) -> bool:
        solvers = (Solver(game, mistakes, rule) for rule in task.tie_rules)
        return any(all(task.expected(*it, each) == it.got for it, _ in tests) for each in solvers)

    fitting = list(filter(fits, [*singles(game), *zip(task.misreadings), *zip(believed)]))
    if not fitting:
        likely = [each for each in members_of(game) if each.is_likely]
        fitting = list(filter(fits, pairs(game, believed + likely)))
        # What a mistake leaves open could cover for another, so an exact pair is the better one.
        fitting = list(filter(is_exact, fitting)) or fitting
    return list(unique_everseen(chain(*fitting), lambda mistake: mistake.name))
