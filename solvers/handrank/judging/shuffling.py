"""Shuffling and dealing one round, for `solve deal`."""

from numbers import Integral
from random import Random

from more_itertools import chunked

from handrank.deals import Player, Spot
from handrank.errors import InputError
from handrank.rules.game import Game

MAX_PLAYERS = 10_000
"""The most hands that are dealt from a deck that never runs out."""


def shuffled_spot(game: Game, players: int, seed: int) -> Spot:
    """Deals a board, and a hand for each player. The same seed gives the same cards.

    An `endless` deck, such as that of Camel Cards, never runs out, so it is drawn from with
    replacement.
    """
    _check_deck_can_deal(game, players)
    random = Random(seed)
    draw = random.choices if game.deck.endless else random.sample
    cards = draw(game.deck.cards, k=game.board + int(players) * game.dealt_size)
    board = tuple(cards[: game.board])
    hands = chunked(cards[game.board :], game.dealt_size)
    return Spot(tuple(Player(name="", cards=tuple(hand)) for hand in hands), board)


def _check_deck_can_deal(game: Game, players: object) -> None:
    """Refuses anything but a number of players for whom there are enough cards."""
    deck = game.deck
    most = MAX_PLAYERS if deck.endless else (len(deck.cards) - game.board) // game.dealt_size
    if most < 1:
        raise InputError(f"one hand of {game.name} needs more cards than its deck has")
    if not (isinstance(players, Integral) and 1 <= int(players) <= most):
        reason = "" if deck.endless else f", since the deck has {len(deck.cards)} cards"
        raise InputError(f"{players!r:.60} players; expected 1 to {most:,}{reason}")
