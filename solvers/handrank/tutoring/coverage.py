"""Which mistakes a test file would catch, and lines that catch the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.rules.game import Game
from handrank.rules.layouts import Bid
from handrank.rules.mistakes import Mistake
from handrank.tutoring.picking import HandPicker, anything_differs, totals_differ, winners_differ
from handrank.tutoring.solver import Showing, Solver, mistakes_of

_ROUNDS = 20


class Coverage(NamedTuple):
    caught: list[Mistake]
    missed: list[Mistake]
    bids: list[Bid]
    matchups: list[Showing]
    """These two are the lines to add, which catch the missed mistakes. Only one is filled."""


def bids_coverage(game: Game, bids: Sequence[Bid], seed: int = 0) -> Coverage:
    """Returns what a bids file catches. A mistake is caught only if it changes the total."""
    picker, right = HandPicker(game, seed), Solver(game)

    def missed_by(lines: Sequence[Bid], mistakes: Sequence[Mistake]) -> list[Mistake]:
        total = right.total(lines)
        return [each for each in mistakes if Solver(game, (each,)).total(lines) == total]

    mistakes = mistakes_of(game)
    suspects = missed_by(bids, mistakes)
    caught = [each for each in mistakes if each not in suspects]
    missed = [each for each in suspects if picker.shown_by(each, totals_differ)]
    added: list[Bid] = []
    # New lines could cancel out what others show, so repeat until no mistake is missed.
    for _ in range(_ROUNDS * len(missed)):
        if not (left := missed_by([*bids, *added], caught + missed)):
            break
        added += picker.bids(picker.shown_by(left[0], totals_differ) or [], [*bids, *added])
    return Coverage(caught, missed, added, [])


def matchups_coverage(
    game: Game, matchups: Sequence[Showing], seed: int = 0, by_winners: bool = False
) -> Coverage:
    """Returns what matchups catch. With `by_winners`, added lines change the winner if any can."""
    picker, right, found = HandPicker(game, seed), Solver(game), Coverage([], [], [], [])
    differ = winners_differ if by_winners else anything_differs
    verdicts = list(map(right.verdict, matchups)) if mistakes_of(game) else []
    for mistake in mistakes_of(game):
        wrong = Solver(game, (mistake,))
        if any(wrong.verdict(hands) != v for hands, v in zip(matchups, verdicts, strict=True)):
            found.caught.append(mistake)
        elif hands := picker.shown_by(mistake, differ) or (
            by_winners and picker.shown_by(mistake, anything_differs)
        ):
            found.missed.append(mistake)
            found.matchups.append(hands)
    return found
