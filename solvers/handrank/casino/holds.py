"""The exact value of each way to hold a hand.

Each final hand can come from only one hold: that of the cards which it shares with the hand dealt.
So one pass over all the final hands values every hold.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.lookup.census import census_of
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game
from handrank.rules.paytables import Paytable, by_rung


class Hold(NamedTuple):
    cards: Cards
    value: float


class Holds:
    """Values holds by a paytable, for one coin.

    With no paytable, a final hand is worth the share of all hands that it beats, a tie being half.
    """

    def __init__(self, game: Game, pays: Paytable | None) -> None:
        self._census = census = census_of(game)
        self._deck = game.deck
        if pays is None:
            # Doubling makes a tie a whole number, so that equal holds get exactly equal sums.
            alike = np.bincount(census.strengths)
            self._worth: Array = (2.0 * alike.cumsum() - alike)[census.strengths]
            self._unit = 2 * len(census.strengths)
        else:
            self._worth = np.array(by_rung(game, pays, otherwise=0), float)[census.rungs]
            self._unit = 1

    def pat(self, hand: Cards) -> float:
        """Returns what the hand is worth with no draw."""
        return float(self._worth[self._census.index_of(hand)]) / self._unit

    def ranked(self, hand: Cards) -> list[Hold]:
        """Returns every hold, best first. Among equal ones, that which keeps more cards is
        first."""
        size, bits = len(hand), np.zeros(self._deck.card_codes, np.uint16)
        bits[list(hand)] = 1 << np.arange(size)
        shared = np.bitwise_or.reduce([bits.take(row) for row in self._census.cards])
        holds = []
        for held, worth in enumerate(np.bincount(shared, self._worth).tolist()):
            cards = [card for place, card in enumerate(hand) if held >> place & 1]
            draws = comb(len(self._deck.cards) - size, size - len(cards))
            holds.append(Hold(cards, worth / (draws * self._unit)))
        return sorted(holds, key=lambda hold: (-hold.value, -len(hold.cards)))


@cached_in_game(2)
def holds_of(game: Game, pays: tuple[float, ...] | None) -> Holds:
    return Holds(game, pays)
