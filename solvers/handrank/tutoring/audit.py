"""The result of auditing a test file."""

from dataclasses import dataclass

from handrank.results import Result
from handrank.rules.game import Game
from handrank.tutoring.coverage import Coverage, bids_coverage, matchups_coverage
from handrank.tutoring.exercises import Judging, Totalling
from handrank.tutoring.files import BidsFile, UsersFile


@dataclass(frozen=True, slots=True, repr=False)
class Audit(Result[Coverage]):
    caught: tuple[str, ...]
    missed: tuple[str, ...]
    lines: tuple[str, ...] | None
    """With `complete`: lines to add to the file, which catch the mistakes that it misses."""


def audit_file(game: Game, file: UsersFile, complete: bool) -> Audit:
    if isinstance(file.content, BidsFile):
        found = bids_coverage(game, file.content.bids)
        lines = tuple(map(Totalling(game).line, found.bids))
    else:
        found = matchups_coverage(game, file.content.matchups)
        lines = tuple(
            map(Judging(game, "T" if "0" in game.deck.ranks else file.ten).line, found.matchups)
        )
    caught, missed = (tuple(m.name for m in each) for each in (found.caught, found.missed))
    return Audit(caught, missed, lines if complete else None)._with(found)
