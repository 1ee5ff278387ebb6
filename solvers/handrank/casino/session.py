"""What every round of `play` uses: the chips, whoever makes the player's choices, and events.

A casino game prints nothing. It asks a `Bettor` for each choice and tells it of each event, so a
person at a terminal and a script in a test play in the same way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.paytables import Paytable, payouts_by_rung
from handrank.rules.game import Game
from handrank.rules.hand import Hand, strength_of

YOU = "You"
"""The `owner` of the player's own cards, in an event."""


@dataclass
class Chips:
    """Who has how many chips. Their total never changes, so the house's may be negative."""

    player: int
    opponent: int
    """The chips of the house, or of the computer."""
    pot: int = 0

    def stake(self, amount: int) -> None:
        """Moves some of the player's chips into the pot."""
        self.player -= amount
        self.pot += amount

    def stake_for_opponent(self, amount: int) -> None:
        """Moves some of the opponent's chips into the pot."""
        self.opponent -= amount
        self.pot += amount

    def share_pot(self, to_player: int) -> None:
        """Gives the player this many chips from the pot, and the opponent the rest."""
        self.player += to_player
        self.opponent += self.pot - to_player
        self.pot = 0

    def settle_with_house(self, stake: int, gain: int) -> None:
        """Gives the player a stake back from the pot, with a gain or loss against the house."""
        self.pot -= stake
        self.player += stake + gain
        self.opponent -= gain


class HandShown(NamedTuple):
    """The event that a whole hand is seen."""

    owner: str
    hand: Hand
    board: int = 0
    """How many of the hand's cards, at its end, are the board's."""


class CardsDealt(NamedTuple):
    """The event that cards are seen which are not yet a whole hand: hole cards, or a board."""

    owner: str
    cards: Cards


class OpponentMoved(NamedTuple):
    """The event that the dealer or the computer did something."""

    opponent: str
    move: str
    """The rest of a sentence about the opponent, such as `bets 2`."""


class BetSettled(NamedTuple):
    """The event that a bet, such as the ante, was won, lost or returned."""

    name: str
    gain: int
    """The chips that the player won. A loss is negative."""


Event = HandShown | CardsDealt | OpponentMoved | BetSettled


class Bettor(Protocol):
    """Whoever makes the player's choices. The answers must be legal, since nothing checks them.

    Advice may take seconds to work out, so each question has a function to call if it is wanted.
    """

    def bet(self, name: str, least: int, most: int, advice: Callable[[], str]) -> int:
        """Returns how many chips to stake on the bet with this name."""

    def choose(self, actions: Sequence[str], advice: Callable[[], Advice | str]) -> str:
        """Returns one of the actions. An action is a word, and then any amount: `call 2`."""

    def hold(self, cards: Cards, advice: Callable[[], Advice]) -> Cards:
        """Returns the cards to keep before a draw."""

    def watch(self, event: Event) -> None:
        """Receives something that happened in the round, so that it can be shown."""


def show_hand(player: Bettor, owner: str, game: Game, cards: Cards, board: Cards = ()) -> Hand:
    """Judges someone's cards with any board, shows the hand to the player, and returns it."""
    hand = Hand(game, [*cards, *board], len(board))
    player.watch(HandShown(owner, hand, len(board)))
    return hand


def cards_after_draw(cards: Cards, held: Cards, deck: Iterator[int]) -> Cards:
    """Returns a hand once the cards not `held` are replaced. A new card takes a discard's place."""
    unplaced = list(held)  # A hand may have two copies of a card, and hold only one.
    final = []
    for card in cards:
        if card in unplaced:
            unplaced.remove(card)
            final.append(card)
        else:
            final.append(next(deck))
    return final


def settle_bet(chips: Chips, player: Bettor, name: str, stake: int, to_one: int) -> None:
    """Settles a bet against the house, and tells the player. A `to_one` of -1 loses the stake."""
    gain = stake * to_one
    chips.settle_with_house(stake, gain)
    player.watch(BetSettled(name, gain))


def payout_for(game: Game, pays: Paytable, hand: Hand, otherwise: int) -> int:
    """Returns a paytable's payout for a hand, or `otherwise` if its category is not listed."""
    rung, _ = strength_of(hand)  # A rung is a category's number, from 0 for the weakest.
    return int(payouts_by_rung(game, pays, otherwise)[rung])
