"""Shuffling and dealing a table."""

from numbers import Integral
from random import Random

from more_itertools import chunked

from handrank.deals import Player, Spot
from handrank.errors import InputError
from handrank.rules.game import Game

MAX_PLAYERS = 10_000
"""The most hands dealt from a deck that never runs out."""


def shuffled_spot(game: Game, players: int, seed: int) -> Spot:
    deck, size = game.deck, game.dealt_size
    most = MAX_PLAYERS if deck.endless else (len(deck.cards) - game.board) // size
    if not (isinstance(players, Integral) and 1 <= players <= most):
        why = "" if deck.endless else f", since the deck has {len(deck.cards)} cards"
        if most < 1:
            raise InputError(f"one hand of {game.name} needs more cards than its deck has")
        raise InputError(f"{players!r:.60} players; expected 1 to {most:,}{why}")
    random = Random(seed)
    draw = random.choices if deck.endless else random.sample
    cards = draw(deck.cards, k=game.board + int(players) * size)
    hands = chunked(cards[game.board :], size)
    return Spot(tuple(Player("", tuple(hand)) for hand in hands), tuple(cards[: game.board]))
