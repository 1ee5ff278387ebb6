"""Testing someone's program; and if it fails, shrinking the input and finding out why."""

import shlex
from collections.abc import Sequence
from itertools import chain
from typing import Any

from handrank.rules.game import Game
from handrank.showing.blocks import Question
from handrank.showing.results import Fixed
from handrank.tutoring import program
from handrank.tutoring.beliefs import Beliefs, beliefs_of
from handrank.tutoring.check_result import Check, check_blocks
from handrank.tutoring.diagnosis import other_part
from handrank.tutoring.naming import named
from handrank.tutoring.program import Program
from handrank.tutoring.solver import AnyMistake
from handrank.tutoring.tasks.refereeing import Refereeing
from handrank.tutoring.tasks.task import Task
from handrank.tutoring.tasks.totalling import Totalling
from handrank.tutoring.trial import CRASHED, SILENT, TIMED_OUT, UNREAD, WRONG, Failure, Trial


def check_program(
    parts: Sequence[Game], asked: int | None, tested: Program, seed: int, ten: str
) -> Check:
    """A game whose deck never runs out is given bids; any other, matchups.

    `asked` is the index of the part to check. Otherwise each that it prints is checked.
    """
    game, trial = parts[asked or 0], Trial(tested)
    kind: Task[Any] = Totalling(game) if game.deck.endless else Refereeing(game, ten)
    first = next(inputs := kind.inputs(parts, seed))
    tasks = kind.by_part(parts, asked, first, trial.first_run(kind, first).printed)
    for items in chain([first], inputs):
        for part, task in sorted(tasks.items()):
            if failure := trial.failure(task, items):
                return _failed(trial, task, failure, parts, part, seed)
    numbers = tuple(part + 1 for part in sorted(tasks) if len(parts) > 1)
    check = Check(passed=True, seed=seed, runs=trial.runs, parts=numbers)
    return check._with(Fixed(_question(game, tested), check_blocks(check)))


def _question(game: Game, tested: Program) -> Question:
    return Question(
        f"A check of a program for {game.name}", [("Command", shlex.join(tested.command))]
    )


def _failed(
    trial: Trial, task: Task[Any], first: Failure, parts: Sequence[Game], part: int, seed: int
) -> Check:
    least, beliefs, mistakes = first, Beliefs([], []), list[AnyMistake]()
    if first.problem in (WRONG, SILENT) and trial.ignores_input(task, first):
        least = first._replace(problem=UNREAD)
    elif first.problem != TIMED_OUT:
        least = trial.least(task, first)
    if least.problem == WRONG:
        suspects = task.hands_in(least.items)
        beliefs = beliefs_of(task, lambda items: trial.answer(task, items), suspects)
        answers = list(trial.answers(task))
        mistakes += [
            other_part(part, other)
            for other, game in enumerate(parts)
            if other != part and all(task.for_game(game).expected(*it) == it.got for it in answers)
        ] or named(task, answers, beliefs.members)
    check = Check(
        passed=False,
        seed=seed,
        runs=trial.runs,
        parts=(part + 1,) if len(parts) > 1 else (),
        problem=least.problem,
        input=tuple(least.lines),
        expected=least.expected,
        got=least.got,
        stdout=least.ran.out[-program.CHARACTERS_SHOWN :],
        stderr=least.ran.err,
        advice=_advice(trial, task, least),
        beliefs=tuple(beliefs.sentences),
        mistakes=tuple(mistake.name for mistake in mistakes),
    )
    return check._with(
        Fixed(_question(task.game, trial.tested), check_blocks(check, least, mistakes))
    )


def _advice(trial: Trial, task: Task[Any], failure: Failure) -> str | None:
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
        return (
            f"Its output wasn't understood, so it may well be right. It should print {task.wanted}."
        )
    never_answered = failure.problem == CRASHED and not any(trial.answers(task))
    return f"It crashed on every input. {giving}" if never_answered else None
