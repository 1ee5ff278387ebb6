"""The exact value of each way to hold a hand.

The final hands are grouped by which of the dealt cards they have. Each hold can end only in certain
groups, so one pass over all the final hands values every hold.
"""

from collections import Counter
from itertools import product
from math import comb, prod
from operator import ge
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.census import census_of
from handrank.holding.advice import Decision, Unit
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game

SHARE_BEATEN = Unit("the expected share of all hands that the final hand beats", ".4%")


class Hold(NamedTuple):
    cards: Cards
    value: float


class Holds:
    def __init__(self, game: Game, worth: Array, unit: float = 1) -> None:
        """`worth` has a number for each hand of the census. A value is its mean, over `unit`."""
        self._census = census = census_of(game)
        self._deck, self._worth, self._unit = game.deck, worth, unit
        self._weighted = self._worth if census.ways is None else self._worth * census.ways

    def pat(self, hand: Cards) -> float:
        """Returns what the hand is worth with no draw."""
        return float(self._worth[self._census.index_of(hand)]) / self._unit

    def ranked(self, hand: Cards) -> list[Hold]:
        """Returns every hold, best first. Among equal ones, that which keeps more cards is
        first."""
        deck, size, dealt = self._deck, len(hand), Counter(hand)
        copies, groups, holds = [deck.copies[card] for card in dealt], self._groups(dealt), []
        for kept in product(*(range(count + 1) for count in reversed(dealt.values()))):
            # For each dealt card: its copies in the deck, in the hand, and in the hold.
            counts = list(zip(copies, dealt.values(), kept[::-1], strict=True))
            worth = sum(
                total * prod(comb(c - d, n - k) for n, (c, d, k) in zip(has, counts, strict=True))
                for has, total in groups
                if all(map(ge, has, kept[::-1]))
            )
            left = Counter(dict(zip(dealt, kept[::-1], strict=True)))
            cards = [
                card for place, card in enumerate(hand) if hand[:place].count(card) < left[card]
            ]
            draws = comb(len(deck.cards) - size, size - len(cards))
            holds.append(Hold(cards, worth / (draws * self._unit)))
        return sorted(holds, key=lambda hold: (-hold.value, -len(hold.cards)))

    def decisions(self, hand: Cards) -> tuple[Decision, ...]:
        spell = self._deck.spell
        return tuple(Decision(hold=spell(held), value=value) for held, value in self.ranked(hand))

    def _groups(self, dealt: Counter[int]) -> list[tuple[list[int], float]]:
        """Returns the final hands' total worth, by how many they have of each of these cards.

        It is for one set of those copies, so the ways to choose the copies are divided out.
        """
        copies = [self._deck.copies[card] for card in dealt]
        shape = [min(each, dealt.total()) + 1 for each in copies]
        digits = np.zeros(self._deck.card_codes, np.min_scalar_type(prod(shape)))
        digits[list(dealt)] = [prod(shape[place + 1 :]) for place in range(len(shape))]
        keys = sum(digits.take(row) for row in self._census.cards)
        totals = np.bincount(keys, self._weighted, prod(shape)).reshape(shape)
        found = np.argwhere(totals).tolist()
        return [(has, float(totals[*has]) / prod(map(comb, copies, has))) for has in found]


@cached_in_game()
def holds_by_share(game: Game) -> Holds:
    """A final hand is worth the share of all hands that it beats, a tie being half."""
    census = census_of(game)
    alike = np.bincount(census.strengths, census.ways)
    # Doubling makes a tie a whole number, so that equal holds get exactly equal sums.
    return Holds(game, (2.0 * alike.cumsum() - alike)[census.strengths], 2 * float(alike.sum()))


@cached_in_game(2)
def holds_by_rung(game: Game, worth: tuple[float, ...]) -> Holds:
    return Holds(game, np.array(worth, float)[census_of(game).rungs])
