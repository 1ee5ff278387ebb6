"""Letting one hand stand for all that differ from it only in the names of their suits."""

from itertools import pairwise
from math import factorial

import numpy as np

from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.rules.game import Game


def up_to_suits(game: Game, cards: Array) -> tuple[Array, Array]:
    """Returns the indexes of some columns of `cards`, and how many columns each stands for.

    With each hand, `cards` must have its every renaming. If the rule can tell suits apart, each
    column stands only for itself.
    """
    deck, kept = game.deck, np.arange(cards.shape[1])
    base = min(deck.decks, len(cards)) + 1
    if base**deck.rank_codes >= 1 << 63 or not all(map(_treats_suits_alike, game.halves)):
        return kept, np.ones(len(kept))
    # A number for the ranks that a hand has in each suit. Those kept have them in falling order.
    holdings: list[Array] = []
    for suit in sorted(deck.suits, key=deck.coded_suits.index):
        digits = np.zeros(deck.card_codes, np.min_scalar_type(base**deck.rank_codes))
        for label in deck.ranks:
            digits[deck.codes[label + suit]] = base ** deck.rank_code[label]
        holdings.append(sum(digits[row] for row in cards))  # type: ignore[arg-type]
        if len(holdings) > 1:
            falls = np.flatnonzero(holdings[-2] >= holdings[-1])
            kept, cards = kept[falls], cards.take(falls, axis=1)
            holdings = [each[falls] for each in holdings]
    counts, equal = np.full(len(kept), float(factorial(len(holdings)))), np.ones(len(kept))
    for before, after in pairwise(holdings):
        equal = np.where(before == after, equal + 1, 1)
        counts /= equal
    return kept, counts


def _treats_suits_alike(half: Game) -> bool:
    deck, lookup = half.deck, lookup_of(half)
    wild_ranks = set(map(deck.rank_of, deck.wild))
    if not lookup or {c for c in deck.copies if deck.rank_of(c) in wild_ranks} != deck.wild:
        return False
    return all(each.by_suits is None and not each.by_card for each in lookup.basic.values())
