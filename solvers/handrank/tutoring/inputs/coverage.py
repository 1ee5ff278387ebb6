"""Which mistakes a test file would catch, which comparisons it lacks, and lines for the rest."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, combinations, pairwise
from typing import Any, NamedTuple

from more_itertools import first_true

from handrank.deals import Bid
from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.picking import (
    Differ,
    HandPicker,
    anything_differs,
    totals_differ,
    winners_differ,
)
from handrank.tutoring.mistakes.bid_totals import BidTotals
from handrank.tutoring.mistakes.families import Member, members_of
from handrank.tutoring.mistakes.solver import AnyMistake, Showing, Solver, mistakes_of

_ROUNDS = 20


class Coverage(NamedTuple):
    caught: list[AnyMistake]
    missed: list[AnyMistake]
    """A name may be in both, if the file catches only some of its family."""
    gaps: list[str]
    """The comparisons that no line decides."""
    added: list[Any]
    """The bids or matchups to add, for what is missed and the gaps."""


def bids_coverage(game: Game, bids: Sequence[Bid], seed: int = 0) -> Coverage:
    """Returns what a bids file catches. A mistake is caught only if it changes the total."""
    picker, examples = HandPicker(game, seed), comparisons_of(game).examples()
    mistakes = _worth_catching(game)
    suspects = missed_by(game, bids, mistakes)
    caught = [each for each in mistakes if each not in suspects]
    missed = [each for each in suspects if _shown(picker, each, totals_differ)]
    added: list[Bid] = []
    # New lines could cancel out what others show, so repeat until nothing is missed.
    for attempt in range(_ROUNDS):
        lines = [*bids, *added]
        pairs = [examples[gap][attempt % len(examples[gap])] for gap in gaps_in(game, lines)]
        left = () if pairs and not attempt else missed_by(game, lines, caught + missed)
        pairs += [_shown(picker, each, partial(_differ_afresh, lines)) or [] for each in left]
        if not pairs:
            break
        added += picker.bids(list(chain(*pairs)), lines)
    return Coverage(caught, missed, gaps_in(game, bids), added)


def missed_by(game: Game, bids: Sequence[Bid], mistakes: Sequence[AnyMistake]) -> list[AnyMistake]:
    if not bids:
        return list(mistakes)
    total, model = Solver(game).total(bids), BidTotals(game, bids)
    return [each for each in mistakes if next(model.of((each,)))[1] == total]


def gaps_in(game: Game, bids: Sequence[Bid]) -> list[str]:
    return _gaps(game, pairwise(bids[index].cards for index in Solver(game).order(bids)))


def matchups_coverage(
    game: Game,
    matchups: Sequence[Showing],
    seed: int = 0,
    *,
    by_winners: bool = False,
    only_clear: bool = False,
) -> Coverage:
    """Returns what matchups catch. With `by_winners`, added lines change the winner if any can.

    With `only_clear`, it asks for nothing that takes a tie or a repeated card to show.
    """
    picker = HandPicker(game, seed)
    right = Solver(game)
    pairs = (pair for hands in matchups for pair in combinations(hands[:10], 2))
    gaps = _gaps(game, pairs, only_clear)
    found = Coverage([], [], gaps, [])
    for mistake in _worth_catching(game):
        wrong = Solver(game, (mistake,))
        catches = catching(mistake)
        if any(catches(right, wrong, hands) for hands in matchups):
            found.caught.append(mistake)
            continue
        tests = dict.fromkeys([winners_differ, catches] if by_winners else [catches])
        if hands := first_true(_shown(picker, mistake, test, only_clear) for test in tests):
            found.missed.append(mistake)
            found.added.append(hands)
    examples = comparisons_of(game).examples(only_clear)
    added = [examples[gap][0] for gap in _gaps(game, found.added, only_clear) if gap in gaps]
    return found._replace(added=found.added + added)


def catching(mistake: AnyMistake) -> Differ:
    """Returns the test of whether a matchup catches it."""
    return winners_differ if isinstance(mistake, Member) else anything_differs


def _worth_catching(game: Game) -> list[AnyMistake]:
    return [*mistakes_of(game), *(each for each in members_of(game) if each.is_likely)]


def _shown(
    picker: HandPicker, mistake: AnyMistake, differ: Differ, only_clear: bool = False
) -> Showing | None:
    """Returns two hands on which the mistake matters, if any are found."""
    comparisons = comparisons_of(picker.game)

    def shows(right: Solver, wrong: Solver, hands: Showing) -> bool:
        return (not only_clear or comparisons.is_clear(hands)) and differ(right, wrong, hands)

    if not isinstance(mistake, Member) and (found := picker.shown_by(mistake, shows)):
        return found
    right, wrong = Solver(picker.game), Solver(picker.game, (mistake,))
    examples = chain(*comparisons.examples(only_clear).values())
    pairs = (either_way for pair in examples for either_way in (pair, pair[::-1]))
    return first_true(pairs, pred=partial(shows, right, wrong))


def _differ_afresh(bids: Sequence[Bid], right: Solver, wrong: Solver, hands: Showing) -> bool:
    """A hand that the file has already can't be added, and may be in an order that hides a tie."""
    is_new = {tuple(bid.cards) for bid in bids}.isdisjoint
    return totals_differ(right, wrong, hands) and is_new(map(tuple, hands))


def _gaps(game: Game, pairs: Iterable[Showing], only_clear: bool = False) -> list[str]:
    comparisons = comparisons_of(game)
    decided = set(chain.from_iterable(map(comparisons.decided_by, pairs)))
    return [name for name in comparisons.examples(only_clear) if name not in decided]
