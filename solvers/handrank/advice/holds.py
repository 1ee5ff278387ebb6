"""This module lists the *holds* of a hand: each choice of cards to keep.

There are two kinds of hand to play:

- A whole hand, as in draw poker. Any cards may be held, and new ones replace the discards. Five
  cards have 32 holds; that of `Ah Kh` from `Ah Kh 9s 5d 2c` leaves `Ah Kh ? ? ?` to be dealt.
- A *seat* (a player's hole cards) with too many cards, as in cribbage or pineapple. The game's
  `dealt_size` are kept, and nothing replaces the rest. Six cards have 15 ways to keep four.

An *endless* deck, such as dice, never runs out, so its discards don't change what can be drawn.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from more_itertools import take, unique_everseen

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, Player, Spot
from handrank.errors import InputError, counted
from handrank.rules.game import Game, Places, discard_limit

MAX_HOLDS = 5000


class Hold(NamedTuple):
    """One choice of cards to keep."""

    places: Places
    """The index in the hand of each card that is kept."""
    cards: Cards
    spot: Spot
    """The situation after the hold, with the cards to be drawn as unknowns. The hand is its first
    player, and the discards are dead unless the deck is endless."""


def holds_of(game: Game, hand: HandToPlay) -> list[Hold]:
    """Returns each distinct hold of a hand. Those that keep more cards come first."""

    def identity_of(places: Places) -> tuple[int, ...]:
        """Returns a key that two holds share if they keep equal cards, as with either of two 3s.

        If the order of the cards matters in the game, no two holds are the same.
        """
        if game.ordered:
            return places
        return tuple(sorted(hand.cards[place] for place in places))

    distinct_places = unique_everseen(_places_to_hold(game, hand), key=identity_of)
    choices = take(MAX_HOLDS + 1, distinct_places)  # One more shows that the limit is passed.
    if len(choices) > MAX_HOLDS:
        raise InputError(
            f"there are too many ways to hold {counted(len(hand.cards), 'card')}; expected at most"
            f" {MAX_HOLDS:,} ways. Give fewer cards, or state most_discards in the ruleset"
        )
    return [_hold_at(game, hand, places) for places in choices]


def _places_to_hold(game: Game, hand: HandToPlay) -> Iterator[Places]:
    """Yields the indexes of the cards in each legal hold.

    Among holds of one size, those that avoid the last cards come first. That is the order in which
    holds of equal value are shown.
    """
    dealt = len(hand.cards)
    if hand.is_seat:
        sizes = [game.dealt_size]
    else:
        sizes = [dealt - discards for discards in range(_most_discards(game, hand) + 1)]
    for size in sizes:
        yield from sorted(combinations(range(dealt), size), key=lambda places: places[::-1])


def _most_discards(game: Game, hand: HandToPlay) -> int:
    """Returns how many cards may be replaced: no more than the rule allows, or the deck has."""
    allowed = discard_limit(game, len(hand.cards))
    if game.deck.endless:
        return allowed
    opponent_size = len(hand.opponent.cards) if hand.opponent else 0
    left_in_deck = len(game.deck.cards) - len(hand.cards) - opponent_size
    return min(allowed, left_in_deck)


def _hold_at(game: Game, hand: HandToPlay, places: Places) -> Hold:
    """Returns the hold that keeps the cards at these indexes of the hand."""
    held = tuple(hand.cards[place] for place in places)
    discards = [card for place, card in enumerate(hand.cards) if place not in places]
    if hand.is_seat:
        player = Player(name="", cards=held)
    else:
        # Each new card takes the place of a discard, since the order may matter.
        cards = [card if place in places else UNKNOWN for place, card in enumerate(hand.cards)]
        player = Player(name="", cards=tuple(cards))

    players = (player, hand.opponent) if hand.opponent else (player,)
    dead = () if game.deck.endless else discards
    return Hold(places, held, Spot(players, hand.board, dead))


def random_player(size: int) -> Player:
    """Returns a player whose cards are all unknown, and so stands for a random hand."""
    return Player(name="", cards=(UNKNOWN,) * size)
