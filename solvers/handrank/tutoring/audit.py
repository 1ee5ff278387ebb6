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
    """A family is missed if any of its likely members is."""
    gaps: tuple[str, ...]
    """The rule's comparisons that the file never decides."""
    lines: tuple[str, ...] | None
    """With `complete`: lines to add to the file, for the mistakes that it misses and its gaps."""


def audit_file(game: Game, file: UsersFile, complete: bool) -> Audit:
    if isinstance(file.content, BidsFile):
        found = bids_coverage(game, file.content.bids)
        lines = tuple(map(Totalling(game).line, found.bids))
    else:
        found = matchups_coverage(game, file.content.matchups)
        ten = "T" if "0" in game.deck.ranks else file.ten
        lines = tuple(map(Judging(game, ten).line, found.matchups))
    missed = tuple(dict.fromkeys(each.name for each in found.missed))
    caught = tuple(dict.fromkeys(each.name for each in found.caught if each.name not in missed))
    return Audit(caught, missed, tuple(found.gaps), lines if complete else None)._with(found)
