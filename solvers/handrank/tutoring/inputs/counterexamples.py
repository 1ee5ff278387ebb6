"""Searches for a *counterexample* to a mistake: two hands on which it gives a wrong answer.

A `Solver` models someone's program. The *right* one has no mistake, and the *wrong* one has this.

A `Mistake`, which is written by hand, usually touches only rare hands. So the search has two
stages. It deals random hands until the wrong solver misjudges one. Then it deals *rivals* for that
hand, which are near copies of it, until the two solvers disagree about the pair.

For `no-wheel`, the first stage finds a hand such as `Ah 2c 3d 4s 5h`, which the mistake takes for
ace high. The second may turn that into `Ac 2d 3h 4c 4d`, a pair, which the mistake wrongly puts
above the straight.

Any other mistake is a member of a *family* that every game has. It gets some basic comparison
wrong, such as that of a king against a queen. The game's comparisons have examples already, so only
those are tried. They are also the last resort for a `Mistake`.
"""

from collections.abc import Callable

from handrank.deals import Bid
from handrank.rules.mistakes import Mistake
from handrank.tutoring.inputs.comparisons import comparisons_of, examples_of
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.solver import AnyMistake, MatchupHands, Solver, changes_readings

Disagreement = Callable[[Solver, Solver, MatchupHands], bool]
"""A test of whether the right solver and a wrong one disagree about some hands, in one respect."""

_HANDS_TRIED = 2000
_HANDS_TRIED_FOR_A_CATEGORY = 250
"""For this many hands, a mistake that can change categories is sought only in a wrong category."""
_RIVALS_FOR_A_HAND = 10
_MOST_HANDS_WITH_RIVALS = 150


def find_counterexample(
    dealer: HandDealer, mistake: AnyMistake, disagree: Disagreement, *, only_clear: bool = False
) -> MatchupHands | None:
    """Returns two hands on which `disagree` shows the mistake, or None if none are found.

    With `only_clear`, the hands must not tie or share a card.
    """
    right = Solver(dealer.game)
    wrong = Solver(dealer.game, (mistake,))

    def shows_mistake(pair: MatchupHands) -> bool:
        if only_clear and not comparisons_of(dealer.game).is_clear(pair):
            return False
        return disagree(right, wrong, pair)

    if isinstance(mistake, Mistake):
        pair = _search_random_hands(dealer, mistake, shows_mistake)
        if pair:
            return pair
    for examples in examples_of(dealer.game, only_clear).values():
        for example in examples:
            for pair in example, example[::-1]:  # A false tie may show in only one order.
                if shows_mistake(pair):
                    return pair
    return None


def _search_random_hands(
    dealer: HandDealer, mistake: Mistake, shows_mistake: Callable[[MatchupHands], bool]
) -> MatchupHands | None:
    """Returns a random hand and a rival that show the mistake, or None after a long search."""
    right = Solver(dealer.game)
    wrong = Solver(dealer.game, (mistake,))
    # A mistake in ranking or parsing a file misjudges no hand, and may show on any two.
    takes_any_hand = not changes_readings(mistake)
    hands_with_rivals = 0
    for attempt in range(_HANDS_TRIED):
        hand = dealer.hand()
        rightly = right.judge(hand)
        wrongly = wrong.judge(hand)
        # A mistake with a `sees` can change a hand's category. That is the best evidence, since all
        # programs with the mistake show it, though they may choose different cards.
        if mistake.sees and attempt < _HANDS_TRIED_FOR_A_CATEGORY:
            right_category, _ = rightly.strength
            wrong_category, _ = wrongly.strength
            is_misjudged = right_category != wrong_category
        else:
            has_other_cards = rightly.best_cards != wrongly.best_cards
            is_misjudged = has_other_cards or rightly.strength != wrongly.strength
        if not (is_misjudged or takes_any_hand):
            continue
        for _ in range(_RIVALS_FOR_A_HAND):
            pair = [hand, dealer.rival(hand)]
            if shows_mistake(pair):
                return pair
        hands_with_rivals += 1
        if hands_with_rivals == _MOST_HANDS_WITH_RIVALS:
            break
    return None


def totals_differ(right: Solver, wrong: Solver, hands: MatchupHands) -> bool:
    """Whether the solvers give different totals for a file of bids with just these hands.

    A total is the sum of each hand's rank times its bid. Hands that really tie may be ranked either
    way, so they show nothing.
    """
    if len({right.strength(hand) for hand in hands}) < len(hands):
        return False
    # With bids of 100 and 1000, each hand's rank is a digit of the total.
    bids = [Bid(hand, 10**power) for power, hand in enumerate(hands, 2)]
    return right.total(bids) != wrong.total(bids)


def winners_differ(right: Solver, wrong: Solver, hands: MatchupHands) -> bool:
    return right.winners(hands) != wrong.winners(hands)


def reports_differ(right: Solver, wrong: Solver, hands: MatchupHands) -> bool:
    """Whether the solvers differ on the winners, or on any hand's category or best cards."""
    return right.report(hands) != wrong.report(hands)


def catching_test(mistake: AnyMistake) -> Disagreement:
    """Returns the test of whether a matchup catches this mistake.

    A `Mistake` may also show in a hand's category or best cards. For a family's member, the model
    solver changes only the winners.
    """
    return reports_differ if isinstance(mistake, Mistake) else winners_differ
