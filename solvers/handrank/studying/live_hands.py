"""The hands that a seat may hold, once the known cards are out of the deck."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from handrank.deals import Spot, Written
from handrank.engine.breakdown_sums import filled
from handrank.engine.census import hands_from, ways_from
from handrank.lookup.multisets import Array, sorted_rows
from handrank.rules.game import Game


class LiveHands(NamedTuple):
    cards: Array
    """A column for each, highest first."""
    weights: Array
    ways: Array
    """How many combinations each is: 1, unless the deck has copies."""

    def count(self, chosen: Array | slice = slice(None)) -> int:
        return round(float(self.ways[chosen].sum()))


def live_hands(game: Game, table: Spot, seat: int, blockers: Written = ()) -> LiveHands:
    """Returns the seat's hands that the board, the dead cards and any other `blockers` leave."""
    player = table.players[seat]
    deck = game.deck
    left = deck.without(chain(table.board, table.dead, player.cards, blockers))
    copies = np.bincount(left, minlength=deck.card_codes)
    if player.range:
        weights = player.range.among(deck, left)
        unknown = np.frombuffer(bytes(chain(*weights)), np.uint8).reshape(len(weights), -1).T
        return LiveHands(unknown, np.fromiter(weights.values(), float), ways_from(copies, unknown))
    known = [card if isinstance(card, int) else -1 for card in player.cards]
    unknown = hands_from({card: int(copies[card]) for card in dict.fromkeys(left)}, known.count(-1))
    cards = np.array(sorted_rows(filled(known, unknown))[::-1])
    return LiveHands(cards, np.ones(cards.shape[1]), ways_from(copies, unknown))
