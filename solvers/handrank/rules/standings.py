"""Finds a hand's *standing*, which says which thresholds it reaches (see `thresholds.py`).

Ace-queen high falls short of ace-king, but any pair is enough:

>>> from handrank.rules.thresholds import threshold_of
>>> draw = handrank.Draw()
>>> ace_king = threshold_of(draw, "AK")
>>> [standing_of(handrank.evaluate(draw, hand)) >= ace_king.standing
...  for hand in ("As Qd 9c 5h 2s", "2s 2d 9c 5h 3s")]
[False, True]
"""

from handrank.cards.deck import Cards
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game
from handrank.rules.hand import Hand, best_shape_of, strength_of
from handrank.rules.thresholds import Standing, deciding_first, rung_made_by, standing_at


def standing_of(hand: Hand) -> Standing:
    rung, _ = strength_of(hand)
    return standing_at(hand._game.ruleset, rung, best_shape_of(hand).ranks)


def standing_so_far(game: Game, own: Cards, board: Cards) -> Standing:
    """Returns the standing of a player's cards with any part of the board.

    Cards that are too few to be a hand count by their ranks alone, so they make no straight or
    flush. A wild card among them joins the best group; or in lowball, is the lowest unused rank.
    """
    cards = [*own, *board]
    if can_be_judged(game, len(own), len(board)):
        return standing_of(Hand(game, cards, len(board)))
    deck = game.deck
    natural = deck.labels_of([card for card in cards if card not in deck.wild])
    values = deciding_first([deck.values[label] for label in natural])
    for _ in range(len(cards) - len(natural)):
        if game.lowest_wins:
            values.append(min(set(deck.values.values()).difference(values) or values))
        else:
            values.append(values[0] if values else max(deck.values.values()))
    values = deciding_first(values)[: game.size]
    return standing_at(game.ruleset, rung_made_by(game.ruleset, values), values)
