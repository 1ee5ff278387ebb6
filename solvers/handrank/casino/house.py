"""What the houses share. A *house* is the object that runs one kind of bet for one game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Generic, TypeVar

from handrank.casino.chips import Bettor, Chips
from handrank.rules.bets import Bet
from handrank.rules.game import Game
from handrank.rules.paytables import OwnTable

B = TypeVar("B", bound=Bet)


class House(ABC, Generic[B]):
    """A subclass plays rounds. It may also define `advise(cards, pays)` and `edge(pays, bonus)`."""

    @property
    def cards_shown(self) -> int:
        """How many of its own cards it shows. If any, `advise` takes them too."""
        return 0

    def own_table(self, name: str) -> OwnTable:
        """Returns the table that an option changes: `pays` or `bonus`, or `odds` for its `pays`."""
        return OwnTable()

    def __init__(self, game: Game, bet: B) -> None:
        self.game, self.bet = game, bet

    @abstractmethod
    def terms(self) -> str:
        """What a player should know before the first bet."""

    @abstractmethod
    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Plays one round, dealing from the front of `deck`. Rounds are numbered from 1."""

    def starting_chips(self, stack: int) -> Chips:
        return Chips(stack, 0)

    def can_play(self, chips: Chips) -> bool:
        return chips.player > 0

    def rounds(self, chips: Chips, player: Bettor, seed: int) -> Iterator[int]:
        """Plays rounds, yielding each one's number first. The shuffles depend only on the seed."""
        random, cards = Random(seed), self.game.deck.cards
        for number in count(1):
            if not self.can_play(chips):
                return
            yield number
            self.play_round(iter(random.sample(cards, len(cards))), chips, player, number)
