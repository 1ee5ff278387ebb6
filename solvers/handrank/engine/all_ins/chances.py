"""Gives the chances of each starting hand being dealt, and of how it finishes against the others.

A *class* is a starting hand such as `AKs`. Classes are numbered in the order of `pairs_by_class`.
A *finish* says how many hands beat each one: `(0, 1)` is a win for the first of two, and `(0, 0)`
is a tie.
"""

from typing import NamedTuple

import numpy as np

from handrank.cards.classes import pairs_by_class
from handrank.engine.all_ins.pair_counts import PairCounts, can_count_pairs, count_pairs
from handrank.engine.all_ins.triple_counts import THREE_WAY_FINISHES, sample_triples
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game

FINISHES: dict[int, list[tuple[int, ...]]] = {
    1: [(0,)],
    2: [(0, 1), (0, 0), (1, 0)],
    3: THREE_WAY_FINISHES,
}
"""By the number of hands, all their finishes."""


class AllInChances(NamedTuple):
    """The chances for hands that are dealt in turn, each from the cards that the others leave."""

    first: Array
    """By class, the chance that the first hand is of it."""
    second: Array
    """By the first hand's class and the second's, the chance of the second, given the first."""
    two_way: Array
    """By finish and the two classes, the chance of that finish, given the classes."""
    three_way: Array | None
    """By the first class, the second, the finish and the third class: the chance of the last two,
    given the first two. It is None if no third hand was asked for."""
    is_sampled: bool
    """Whether any of these comes from a sample."""


@cached_in_game(2)
def all_in_chances(game: Game, has_third_hand: bool, seed: int) -> AllInChances:
    """Returns the chances. Those of two hands are exact, unless the deck is too large to count."""
    class_by_cards = _class_by_cards(game)
    triples = None
    if can_count_pairs(game):
        pairs = count_pairs(game, class_by_cards)
        if has_third_hand:
            triples = sample_triples(game, class_by_cards, seed)
    else:
        triples = sample_triples(game, class_by_cards, seed)
        pairs = _pairs_among(triples)
    if triples is not None:
        triples /= np.maximum(triples.sum(axis=(2, 3), keepdims=True), 1)

    losses = pairs.wins.T
    ties = pairs.deals - pairs.wins - losses
    deals_by_first = pairs.deals.sum(axis=1)
    # Some pairs of classes can't be dealt. Their counts stay 0, since each divisor is at least 1.
    return AllInChances(
        first=deals_by_first / deals_by_first.sum(),
        second=pairs.deals / np.maximum(deals_by_first, 1)[:, None],
        two_way=np.array([pairs.wins, ties, losses]) / np.maximum(pairs.deals, 1),
        three_way=triples if has_third_hand else None,
        is_sampled=triples is not None,
    )


def _class_by_cards(game: Game) -> Array:
    """Returns the number of the class of any two cards, by their codes in either order."""
    codes = game.deck.card_codes
    classes = np.zeros((codes, codes), np.uint16)
    for number, combos in enumerate(pairs_by_class(game.deck).values()):
        for high, low in combos:
            classes[high, low] = number
            classes[low, high] = number
    return classes


def _pairs_among(triples: Array) -> PairCounts:
    """Returns the counts for the first two hands of the sampled triples."""
    by_finish = triples.sum(axis=3, dtype=float)
    first_wins = [first < second for first, second, _ in THREE_WAY_FINISHES]
    return PairCounts(deals=by_finish.sum(axis=2), wins=by_finish[..., first_wins].sum(axis=2))
