"""Values a table game that has no board: each of the player's hands against all of the dealer's.

There is one decision, made on seeing the hand and any cards that the dealer shows. So an option's
*figures* (sums over deals, such as of the gain) follow from the counts of the dealer's hands in six
*cases*: the player wins, ties or loses, against a dealer who qualifies or one who doesn't.

In Three Card Poker, Qs 6h 4d meets 18,424 hands. The dealer fails to qualify with 5,758 of them,
which wins 1 ante. The player beats 305 others for 2 antes, ties with 26, and loses 2 to 12,335.
That is -0.9934 a hand, which is just better than the -1 of a fold.

The *census* is every hand of the game, judged. It serves as the player's hands and as the dealer's.
If the deck has copies of a card, `census.ways` says in how many ways each hand can be dealt. A
*sweep* goes through the census from the weakest, counting the dealer's hands below each player's.

A *node* is a decision or an option in the round's tree, and an *end* is a node that is a showdown.
A *rung* is a category's number, from 0 for the weakest.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.census import Census, census_of, ways_from_copies, ways_to_deal
from handrank.engine.decisions.census_sweep import count_weaker_hands
from handrank.engine.decisions.choosing import DealerCounts, Destinations, add_best_options
from handrank.engine.decisions.sizes import count_hands
from handrank.engine.decisions.tree import (
    FIGURE_COUNT,
    SHOWDOWN_CASES,
    Choice,
    Node,
    figures_of_ends,
    open_options,
)
from handrank.engine.subsets import Subsets, too_large_error
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.bets import TableBet, Threshold
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, best_shape_of

MOST_TERMS = 10**10
"""The most terms of inclusion and exclusion that a job may have. They take about a minute."""


class FiguresByHand(NamedTuple):
    """The figures of some nodes for every hand. One hand stands for others that differ in suits."""

    cards: Array
    """A column for each hand, from the weakest."""
    strengths: Array
    figures: Array
    """By hand, node and figure: the sums over all the deals of the hands that it stands for."""


def figures_of_one_hand(
    game: Game, dealer_needs: Threshold, ends: Sequence[Node], hand: Cards, shown: Cards
) -> Array:
    """Returns the figures of a round's `ends`, by end and figure, for `advise` on one hand.

    The hand is compared with each of the dealer's hands that has the `shown` cards.
    """
    census = census_of(game)
    dealer_cards = census.cards
    dealer_strengths = census.strengths
    qualifies = _qualifying_hands(game, dealer_needs)
    ways_to_show = np.ones(dealer_cards.shape[1])
    for card, copies_shown in Counter(shown).items():
        # Keep the hands that have this card. One with several copies may show any of them.
        copies = (dealer_cards == card).sum(axis=0, dtype=np.uint8)
        kept = np.flatnonzero(copies >= copies_shown)
        ways_by_copies = [comb(count, copies_shown) for count in range(len(hand) + 1)]
        ways_to_show = ways_to_show[kept] * np.take(ways_by_copies, copies[kept])
        dealer_cards = dealer_cards[:, kept]
        dealer_strengths = dealer_strengths[kept]
        qualifies = qualifies[kept]
    # A dealer's hand that needs one of the player's cards has 0 ways.
    ways = ways_to_show * ways_to_deal(game.deck, dealer_cards, game.ordered, gone=hand)

    index = census.index_of(hand, game.ordered)
    strength = census.strengths[index]
    has_result = {
        1: dealer_strengths < strength,
        0: dealer_strengths == strength,
        -1: dealer_strengths > strength,
    }
    counts = [
        ways @ ((qualifies == case.dealer_qualifies) & has_result[case.result])
        for case in SHOWDOWN_CASES
    ]
    return np.asarray(np.array(counts) @ figures_of_ends(ends)[census.rungs[index]])


def figures_of_every_hand(game: Game, bet: TableBet, nodes: Sequence[Choice]) -> FiguresByHand:
    """Returns the figures of some decisions, at best play, for each of the player's hands.

    The player decides anew for each set of cards that the dealer may show, and the figures are
    summed over those sets. If the dealer shows nothing, the only set is the empty one.
    """
    subsets = Subsets(game)
    census = census_of(game)
    hands, weights = _player_hands(game, census)
    shown_set_count = multisets.count(subsets.kind_count, bet.dealer_shows)
    if len(hands) * shown_set_count * 2**game.dealt_size > MOST_TERMS:
        raise too_large_error(game)
    shown_sets = subsets.cards_of_size(bet.dealer_shows)

    ends = open_options(nodes)
    figures_by_case = figures_of_ends(ends)
    sweeps_twice = _result_matters_if_unqualified(figures_by_case)
    # The sweep's counts are running totals, and not counts by case. Converting the few figures to
    # suit those is quicker than converting the many counts.
    figures_by_count = _cases_from_counts(sweeps_twice=sweeps_twice).T @ figures_by_case

    # `add_best_options` makes a decision for each "hand" in each "row", which is usually a board.
    # Here its rows are the player's hands and its hands are the sets shown, and it adds all the
    # sets of one row into a single sum.
    sums = np.zeros((len(hands), 1, len(nodes) * FIGURE_COUNT))
    for some, counts in _sweep_counts(game, bet, subsets, hands, sweeps_twice=sweeps_twice):
        counts *= _ways_to_show(game, census.cards[:, hands[some]], shown_sets)[..., None]
        showdowns = DealerCounts(
            strengths=census.strengths[hands[some], None].repeat(shown_set_count, axis=1),
            columns=np.arange(shown_set_count, dtype=np.uint32),
            rungs=census.levels.indexes,  # The rung of each strength.
            counts=counts,
            one_per_case=(None,) * counts.shape[2],
            figures=figures_by_count,
        )
        destinations = _one_sum_per_row(weights[some], shown_set_count)
        add_best_options(showdowns, ends, nodes, destinations, sums[some])
    figures = sums.reshape(len(hands), len(nodes), FIGURE_COUNT)
    return FiguresByHand(census.cards[:, hands], census.strengths[hands], figures)


def _player_hands(game: Game, census: Census) -> tuple[Array, Array]:
    """Returns the indexes of the hands to value, from the weakest; and how many each stands for.

    A hand stands for all that differ from it only in their suits, or in their copies of a card.
    """
    hands, weights = symmetry_of(game).standard_hands(census.cards)
    if census.ways is not None:
        weights = weights * census.ways[hands]
    order = census.strengths[hands].argsort(stable=True)
    return hands[order], weights[order]


def _result_matters_if_unqualified(figures: Array) -> bool:
    """Whether a win, a tie and a loss ever differ against a dealer who doesn't qualify.

    `figures` is by rung, end, case and figure.
    """
    unqualified = [not case.dealer_qualifies for case in SHOWDOWN_CASES]
    return bool(np.ptp(figures[:, :, unqualified], axis=2).any())


def _sweep_counts(
    game: Game, bet: TableBet, subsets: Subsets, player_hands: Array, *, sweeps_twice: bool
) -> Iterator[tuple[slice, Array]]:
    """Yields a slice of the `player_hands` at a time, with counts by hand, set shown and count.

    The four counts of the dealer's hands are running totals. The first is the hands that don't
    qualify. The second adds the qualifying hands that the player beats, the third adds those that
    tie, and the fourth is all the hands. A second sweep gives four more, with qualifying and not
    qualifying exchanged.
    """
    census = census_of(game)
    shown = bet.dealer_shows
    cards_left = len(game.deck.cards) - game.dealt_size - shown
    dealer_hand_count = count_hands(game, cards_left, game.dealt_size - shown)

    def sweep(is_ranked: Array) -> Iterator[tuple[slice, Array]]:
        """Sweeps once. A hand that isn't ranked has the key 0, so it is in the first count."""
        keys = census.strengths * is_ranked
        for some, counts in count_weaker_hands(subsets, census, keys, player_hands, shown):
            counts[..., -1] = dealer_hand_count
            yield some, counts

    qualifies = _qualifying_hands(game, bet.dealer_needs)
    if not sweeps_twice:
        yield from sweep(qualifies)
        return
    for (some, counts), (_, more_counts) in zip(sweep(qualifies), sweep(~qualifies), strict=True):
        yield some, np.concatenate([counts, more_counts], axis=2)


def _cases_from_counts(*, sweeps_twice: bool) -> Array:
    """Returns the matrix, by case and count, that turns `_sweep_counts` into the `SHOWDOWN_CASES`.

    One sweep is enough if the result makes no difference against a dealer who doesn't qualify, as
    in most games. All those hands are then counted as wins.
    """
    # Each of these is the difference between one running total and the one before it. In the
    # result, the three cases of a dealer who doesn't qualify come first.
    wins_ties_losses = np.array([[-1, 1, 0, 0], [0, -1, 1, 0], [0, 0, -1, 1]])
    if sweeps_twice:
        zeros = np.zeros_like(wins_ties_losses)
        return np.block([[zeros, wins_ties_losses], [wins_ties_losses, zeros]])
    all_as_wins = np.array([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    return np.vstack([all_as_wins, wins_ties_losses])


def _ways_to_show(game: Game, hands: Array, shown_sets: Array) -> Array:
    """Returns in how many ways each set can be dealt beside each hand, by hand and set.

    `hands` has a column of cards for each hand, and `shown_sets` one for each set.
    """
    cards = np.arange(game.deck.card_codes)
    copies_in_deck = np.array([game.deck.copies.get(card, 0) for card in cards])
    copies_in_hands = (hands[..., None] == cards).sum(axis=0)
    return ways_from_copies(copies_in_deck - copies_in_hands, shown_sets)


def _one_sum_per_row(weights: Array, column_count: int) -> Destinations:
    """Returns destinations for `add_best_options` that add all of a row's columns into one sum.

    Each row goes to itself, times its weight, and every column is "renamed" to column 0.
    """
    rows = np.arange(len(weights), dtype=np.uint32)[:, None]
    return Destinations(
        weights,
        rows,
        renamings=np.zeros_like(rows),
        renamed_hands=np.zeros((1, column_count), np.uint32),
    )


@cached_in_game(1)
def _qualifying_hands(game: Game, dealer_needs: Threshold) -> Array:
    """Returns whether the dealer qualifies, for each hand of the census."""
    census = census_of(game)
    qualifies: Array = dealer_needs.admits_rung(census.rungs)
    if not dealer_needs.ranks:
        return qualifies
    # With a threshold such as ace-king high, the ranks decide on its own rung. Reading them takes
    # plain Python, so only one hand is read among those that have the same strength, ranks and
    # number of wild cards. A key packs the strength above the number for the ranks.
    doubtful = np.flatnonzero(census.rungs == dealer_needs.rung)
    strengths = census.strengths[doubtful].astype(np.int64)
    keys = strengths << 32 | _rank_set_numbers(game, census.cards[:, doubtful])
    _, examples, example_by_hand = np.unique(keys, return_index=True, return_inverse=True)
    answers = [
        dealer_needs.is_reached_by(dealer_needs.rung, best_shape_of(Hand(game, cards)).ranks)
        for cards in census.cards[:, doubtful[examples]].T.tolist()
    ]
    qualifies[doubtful] = np.array(answers, bool)[example_by_hand]
    return qualifies


def _rank_set_numbers(game: Game, hands: Array) -> Array:
    """Returns a number for each column of cards, which is the same for hands with the same ranks.

    Wild cards count as one more rank.
    """
    deck = game.deck
    wild_rank = deck.rank_codes
    rank_by_card = [
        wild_rank if card in deck.wild else deck.rank_of(card) for card in range(deck.card_codes)
    ]
    return multisets.number_of(wild_rank + 1, np.array(rank_by_card, np.uint8)[hands])
