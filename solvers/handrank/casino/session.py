"""What a round is played with: chips, and someone to decide."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.paytables import Paytable, by_rung
from handrank.rules.game import Game
from handrank.rules.hand import Hand, strength_of


@dataclass
class Chips:
    """Who has how many chips. Their total never changes, so the house's may be negative."""

    player: int
    opponent: int
    pot: int = 0

    def stake(self, amount: int) -> int:
        self.player, self.pot = self.player - amount, self.pot + amount
        return amount

    def match(self, amount: int) -> None:
        self.opponent, self.pot = self.opponent - amount, self.pot + amount

    def share(self, player: int, opponent: int) -> None:
        """Takes these amounts out of the pot."""
        self.pot -= player + opponent
        self.player, self.opponent = self.player + player, self.opponent + opponent


class Shown(NamedTuple):
    owner: str
    hand: Hand
    board: int = 0
    """How many of its cards, the last, are the board."""


class Dealt(NamedTuple):
    """Cards that are not yet a whole hand."""

    owner: str
    cards: Cards


class Moved(NamedTuple):
    """Something that the opponent did, such as `bets 2`."""

    owner: str
    deed: str


class Settled(NamedTuple):
    bet: str
    gain: int


Event = Shown | Dealt | Moved | Settled
YOU = "You"


class Bettor(Protocol):
    """Whoever makes the player's choices. Its answers must be legal. `advice` is called on
    demand."""

    def bet(self, name: str, least: int, most: int, advice: Callable[[], str]) -> int: ...

    def choose(self, actions: Sequence[str], advice: Callable[[], Advice | str]) -> str:
        """Returns one of the actions. Each is a word, and then any amount: `call 2`."""

    def hold(self, cards: Cards, advice: Callable[[], Advice]) -> Cards: ...

    def watch(self, event: Event) -> None: ...


def show(player: Bettor, owner: str, game: Game, cards: Cards, board: Cards = ()) -> Hand:
    hand = Hand(game, [*cards, *board], len(board))
    player.watch(Shown(owner, hand, len(board)))
    return hand


def drawn(cards: Cards, held: Cards, deck: Iterator[int]) -> Cards:
    """Returns the hand after the draw. Each new card takes the place of a discard."""
    kept = list(held)
    return [kept.pop(kept.index(card)) if card in kept else next(deck) for card in cards]


def settle(chips: Chips, player: Bettor, bet: str, stake: int, to_one: int) -> None:
    """Pays a bet against the house. A `to_one` of -1 loses the stake."""
    chips.share(stake + stake * to_one, -stake * to_one)
    player.watch(Settled(bet, stake * to_one))


def payout(game: Game, pays: Paytable, hand: Hand, otherwise: int) -> int:
    rung, _ = strength_of(hand)
    return int(by_rung(game, pays, otherwise)[rung])
