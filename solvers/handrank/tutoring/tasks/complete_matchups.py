"""Files of matchups to hand out, which hide no known mistake."""

from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

import numpy as np

from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.coverage import catching, matchups_coverage
from handrank.tutoring.inputs.picking import HandPicker, winners_differ
from handrank.tutoring.mistakes.searching import ModelKeys
from handrank.tutoring.mistakes.solver import AnyMistake, Showing, Solver
from handrank.tutoring.tasks.task import too_few_lines

_MOST_EXCHANGES = 10_000


def complete_matchups(
    game: Game,
    lines: int | None,
    usual_lines: int,
    seed: int,
    random_matchup: Callable[[HandPicker], Showing],
    only_clear: bool,
) -> Iterator[list[Showing]]:
    """Each file has the matchups that make it complete, among random ones."""
    picker = HandPicker(game, seed)
    found = matchups_coverage(game, [], seed, by_winners=True, only_clear=only_clear)
    core = _fewest(game, found.added, found.missed)
    if lines and lines < len(core):
        raise too_few_lines(lines, len(core))
    while True:
        more = (random_matchup(picker) for _ in range((lines or usual_lines) - len(core)))
        picker.random.shuffle(matchups := [*core, *more])
        yield _showing_in_count(game, matchups, found.missed, picker.random)


def _fewest(game: Game, matchups: list[Showing], mistakes: list[AnyMistake]) -> list[Showing]:
    """Leaves out each matchup that shows nothing that those before it don't."""
    right, kept, seen = Solver(game), [], set[object]()
    for pair in matchups:
        shown: set[object] = set(comparisons_of(game).decided_by(pair))
        for mistake in mistakes:
            tests = {(mistake, test) for test in (catching(mistake), winners_differ)} - seen
            shown |= {it for it in tests if it[1](right, Solver(game, (mistake,)), pair)}
        if shown - seen:
            kept.append(pair)
            seen |= shown
    return kept


def _showing_in_count(
    game: Game, matchups: list[Showing], mistakes: list[AnyMistake], random: Random
) -> list[Showing]:
    """Exchanges the hands of some lines, until no mistake's wrong verdicts cancel out in the count
    of the first hand's wins."""
    keys = ModelKeys(game, list(chain(*matchups)))
    pairs = np.array([keys.of(each) for each in [(), *zip(mistakes)]]).reshape(-1, len(matchups), 2)
    wins = (pairs > pairs[:, :, ::-1]).astype(int)
    errors, lines = wins[1:] - wins[0], np.arange(len(matchups))
    errors, firsts = errors[errors.any(axis=(1, 2))], np.array([random.randrange(2) for _ in lines])
    for _ in range(_MOST_EXCHANGES):
        if not len(hidden := np.flatnonzero(errors[:, lines, firsts].sum(axis=1) == 0)):
            break
        wrong_lines = np.flatnonzero(errors[random.choice(hidden.tolist())].any(axis=1))
        firsts[random.choice(wrong_lines.tolist())] ^= 1
    return [pair[::-1] if first else pair for pair, first in zip(matchups, firsts, strict=True)]
