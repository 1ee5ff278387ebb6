"""Which mistakes a test file would catch, and lines that catch the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.rules.layouts import Bid
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Ruleset
from handrank.tutoring.samples import Sampler, anything_differs, totals_differ, winners_differ
from handrank.tutoring.solver import Showing, Solver, mistakes_of

_ROUNDS = 20


class Audit(NamedTuple):
    caught: list[Mistake]
    missed: list[Mistake]
    bids: list[Bid]
    matchups: list[Showing]
    """What to add, of the file's own kind, to catch those missed."""


def audit_bids(ruleset: Ruleset, bids: Sequence[Bid], seed: int = 0) -> Audit:
    """A solver of bids shows only its total, so only that counts."""
    sampler, right = Sampler(ruleset, seed), Solver(ruleset)

    def missed_by(lines: Sequence[Bid], mistakes: Sequence[Mistake]) -> list[Mistake]:
        total = right.total(lines)
        return [each for each in mistakes if Solver(ruleset, (each,)).total(lines) == total]

    mistakes = mistakes_of(ruleset)
    suspects = missed_by(bids, mistakes)
    caught = [each for each in mistakes if each not in suspects]
    missed = [each for each in suspects if sampler.shown_by(each, totals_differ)]
    added: list[Bid] = []
    # New lines could cancel out what others show, so go round until none is missed.
    for _ in range(_ROUNDS * len(missed)):
        if not (left := missed_by([*bids, *added], caught + missed)):
            break
        added += sampler.bids(sampler.shown_by(left[0], totals_differ) or [], [*bids, *added])
    return Audit(caught, missed, added, [])


def audit_matchups(
    ruleset: Ruleset, matchups: Sequence[Showing], seed: int = 0, by_winners: bool = False
) -> Audit:
    """With `by_winners`, the lines to add change the winner, for each mistake that ever can."""
    sampler, right, found = Sampler(ruleset, seed), Solver(ruleset), Audit([], [], [], [])
    differ = winners_differ if by_winners else anything_differs
    verdicts = list(map(right.verdict, matchups)) if mistakes_of(ruleset) else []
    for mistake in mistakes_of(ruleset):
        wrong = Solver(ruleset, (mistake,))
        if any(wrong.verdict(hands) != v for hands, v in zip(matchups, verdicts, strict=True)):
            found.caught.append(mistake)
        elif hands := sampler.shown_by(mistake, differ) or (
            by_winners and sampler.shown_by(mistake, anything_differs)
        ):
            found.missed.append(mistake)
            found.matchups.append(hands)
    return found
