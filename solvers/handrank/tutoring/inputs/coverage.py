"""Finds which mistakes a test file would catch, and which lines would make it complete.

A line is a *bid* (a hand and an amount, as in Camel Cards) or a *matchup* (hands to compare). A
`Solver` models someone's program, with any mistakes that it is given.

A file *catches* a mistake if the solver with that mistake answers it wrongly. A *gap* is a
comparison of the rule, such as `flush against straight`, that no line of the file decides. A file
is *complete* if it catches every likely mistake and has no gap. This is mutation testing, with
known mistakes as the mutants.

For example, the two bids `44T28 612` and `Q7Q72 140` catch `ranks-from-zero`, and decide
`two pair against pair`. They miss `full-house-missed`, so a counterexample to it is added: a full
house, and a hand that the mistake would put above it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of, examples_of
from handrank.tutoring.inputs.counterexamples import (
    catching_test,
    find_counterexample,
    totals_differ,
    winners_differ,
)
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.families import family_members_of
from handrank.tutoring.mistakes.searching import BidTotals, ModelKeys
from handrank.tutoring.mistakes.solver import AnyMistake, MatchupHands, Solver, mistakes_of

_LINES_TRIED_FIRST = 60
_MOST_ROUNDS = 20
"""How many times lines are added to a file of bids, before it is left as it is."""
_MOST_HANDS_COMPARED = 10
"""Only this many of a matchup's hands are paired up, to see which comparisons they decide."""


class Coverage(NamedTuple):
    """What a test file catches and lacks.

    A mistake for which no counterexample is found at all is neither caught nor missed.
    """

    caught: list[AnyMistake]
    missed: list[AnyMistake]
    """The mistakes that the file doesn't catch. Variants that share a name may be in both lists."""
    gaps: list[str]
    """The comparisons that no line decides."""
    added: list[Any]
    """The bids or matchups that would complete the file."""


def bids_coverage(game: Game, bids: Sequence[Bid], seed: int = 0) -> Coverage:
    """Returns what a file of bids catches. A mistake is caught only if it changes the total."""
    dealer = HandDealer(game, seed)
    mistakes = _likely_mistakes(game)
    uncaught = missed_by(game, bids, mistakes)
    caught = [mistake for mistake in mistakes if mistake not in uncaught]
    # A mistake counts as missed only if some file could catch it.
    missed = [
        mistake for mistake in uncaught if find_counterexample(dealer, mistake, totals_differ)
    ]
    added = _bids_to_add(dealer, bids, caught + missed)
    return Coverage(caught, missed, gaps_in(game, bids), added)


def hands_to_show_mistakes(dealer: HandDealer, bids: Sequence[Bid]) -> Iterator[Cards]:
    """Yields two hands for each likely mistake that some shuffled bids don't show.

    This is quicker than `bids_coverage`. A few of the lines show most mistakes, so only the rest
    are tried on more.
    """
    game = dealer.game
    unseen = missed_by(game, bids[:_LINES_TRIED_FIRST], _likely_mistakes(game))
    for mistake in missed_by(game, bids, unseen):
        yield from find_counterexample(dealer, mistake, totals_differ) or []


def _bids_to_add(dealer: HandDealer, bids: Sequence[Bid], mistakes: list[AnyMistake]) -> list[Bid]:
    """Returns bids with which a file would catch all these mistakes, and have no gap.

    New lines may come between two that decided a comparison, or cancel a mistake's effect on the
    total. So the file is measured again after each round of additions.
    """
    game = dealer.game
    examples = examples_of(game)
    added: list[Bid] = []
    for round_number in range(_MOST_ROUNDS):
        lines = [*bids, *added]
        gaps = gaps_in(game, lines)
        # The first round only fills the gaps, since their lines catch most mistakes too.
        missed = [] if gaps and round_number == 0 else missed_by(game, lines, mistakes)
        if not gaps and not missed:
            break
        new_hands: list[Cards] = []
        for gap in gaps:
            # If a gap is still open, the last round's example didn't close it, so take the next.
            new_hands += examples[gap][round_number % len(examples[gap])]
        disagree = partial(_totals_differ_on_new_hands, {tuple(bid.cards) for bid in lines})
        for mistake in missed:
            new_hands += find_counterexample(dealer, mistake, disagree) or []
        added += dealer.bids(new_hands, beside=lines)
    return added


def _totals_differ_on_new_hands(
    in_file: set[tuple[int, ...]], right: Solver, wrong: Solver, hands: MatchupHands
) -> bool:
    """Whether the solvers' totals differ on these hands, and none of them is in the file already.

    A hand that is in the file can't be added again, and its present line has failed to show the
    mistake.
    """
    return totals_differ(right, wrong, hands) and in_file.isdisjoint(map(tuple, hands))


def missed_by(
    game: Game, bids: Sequence[Bid], mistakes: Sequence[AnyMistake], keys: ModelKeys | None = None
) -> list[AnyMistake]:
    """Returns the mistakes that a file of bids fails to catch, since they give its right total.

    `keys` may have judged the same hands already.
    """
    if not bids:
        return list(mistakes)
    right_total = Solver(game).total(bids)
    totals = BidTotals(game, bids, keys)
    missed = []
    for mistake in mistakes:
        # The first solver is the usual one, which leaves equal hands in the file's order.
        _, total = next(totals.with_mistakes((mistake,)))
        if total == right_total:
            missed.append(mistake)
    return missed


def gaps_in(game: Game, bids: Sequence[Bid]) -> list[str]:
    """Returns the gaps of a file of bids. Only hands that are next in rank decide a comparison."""
    ranked_hands = [bids[index].cards for index in Solver(game).order(bids)]
    return _undecided(game, pairwise(ranked_hands))


def matchups_coverage(
    game: Game,
    matchups: Sequence[MatchupHands],
    seed: int = 0,
    *,
    by_winners: bool = False,
    only_clear: bool = False,
) -> Coverage:
    """Returns what a file of matchups catches, in its verdicts, categories or best cards.

    With `by_winners`, the line added for a mistake changes the winner, if any line can. With
    `only_clear`, nothing counts as lacking if it takes a tie or a repeated card to show.
    """
    dealer = HandDealer(game, seed)
    pairs = (pair for hands in matchups for pair in combinations(hands[:_MOST_HANDS_COMPARED], 2))
    gaps = _undecided(game, pairs, only_clear=only_clear)
    right = Solver(game)
    caught = []
    missed = []
    added = []
    for mistake in _likely_mistakes(game):
        wrong = Solver(game, (mistake,))
        catches = catching_test(mistake)
        if any(catches(right, wrong, hands) for hands in matchups):
            caught.append(mistake)
            continue
        pair = None
        # If `catches` is `winners_differ`, the search below is this same one.
        if by_winners and catches is not winners_differ:
            pair = find_counterexample(dealer, mistake, winners_differ, only_clear=only_clear)
        pair = pair or find_counterexample(dealer, mistake, catches, only_clear=only_clear)
        if pair:
            missed.append(mistake)
            added.append(pair)
    # The counterexamples fill some of the gaps. Each that is left gets its first example.
    examples = examples_of(game, only_clear)
    still_open = _undecided(game, added, only_clear=only_clear)
    added += [examples[gap][0] for gap in gaps if gap in still_open]
    return Coverage(caught, missed, gaps, added)


def _likely_mistakes(game: Game) -> list[AnyMistake]:
    """Returns the mistakes that a complete file must catch.

    Those are the game's own; and of the families that every game has, such as the hundreds of wrong
    orders of the ranks, only the likely members.
    """
    return [*mistakes_of(game), *(member for member in family_members_of(game) if member.is_likely)]


def _undecided(game: Game, pairs: Iterable[MatchupHands], *, only_clear: bool = False) -> list[str]:
    """Returns the comparisons that can be decided, but that none of these pairs decides."""
    comparisons = comparisons_of(game)
    decided = {name for pair in pairs for name in comparisons.decided_by(pair)}
    return [name for name in examples_of(game, only_clear) if name not in decided]


def too_few_lines(asked: int, needed: int) -> InputError:
    """Returns the error for a user who asks for a complete file that is shorter than any found."""
    return InputError(
        f"{option('lines')} is {asked}, too few to show every mistake; expected at least {needed}"
    )
