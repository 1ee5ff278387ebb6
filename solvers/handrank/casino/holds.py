"""The exact value of each way to hold a hand.

Every hand of the deck is the end of exactly one draw: the one that holds the cards which it shares
with the hand dealt. So one pass over them all values every hold.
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
    """With a paytable, a hand is worth its payout for one. Without, it is worth the share of the
    deck's hands that it beats, a tie counting half."""

    def __init__(self, game: Game, pays: Paytable | None) -> None:
        self._census = census = census_of(game)
        self._deck = game.deck
        if pays is None:
            # Counting half hands keeps the sums whole, so that equal holds come out equal.
            alike = np.bincount(census.strengths)
            self._worth: Array = (2.0 * alike.cumsum() - alike)[census.strengths]
            self._unit = 2 * len(census.strengths)
        else:
            self._worth = np.array(by_rung(game, pays, otherwise=0), float)[census.rungs]
            self._unit = 1

    def pat(self, hand: Cards) -> float:
        """What the hand is worth as it stands."""
        return float(self._worth[self._census.index_of(hand)]) / self._unit

    def ranked(self, hand: Cards) -> list[Hold]:
        """Best first; of equals, the one that keeps more."""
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
