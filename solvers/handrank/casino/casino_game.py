"""The interface that every kind of bet offers to `play`, `edge` and the options for paytables."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from random import Random

from handrank.casino.edge_result import Edge
from handrank.casino.paytables import OwnPaytable, Paytable, PaytableUse
from handrank.casino.session import Bettor, Chips
from handrank.engine.effort import Effort
from handrank.rules.game import Game


class CasinoGame(ABC):
    """A game as a casino offers it: its terms, and rounds that are played for chips."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def terms(self) -> str:
        """Returns the sentences that a player should read before the first bet."""

    @abstractmethod
    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Plays and settles one round, dealing from the front of `deck`.

        `player` makes the choices, and is told what happens. `number` is the round's, from 1.
        """

    def rounds(self, chips: Chips, player: Bettor, seed: int) -> Iterator[int]:
        """Plays rounds for as long as the chips allow, yielding each one's number before it starts.

        The shuffles depend only on the seed, and not on the player's choices.
        """
        random = Random(seed)
        cards = self.game.deck.cards
        for number in count(1):
            if not self.can_play(chips):
                return
            yield number
            shuffled = random.sample(cards, len(cards))
            self.play_round(iter(shuffled), chips, player, number)

    def starting_chips(self, stack: int) -> Chips:
        """Returns the chips before the first round. The house starts with none, and may owe."""
        return Chips(player=stack, opponent=0)

    def can_play(self, chips: Chips) -> bool:
        """Whether there are enough chips for another round."""
        return chips.player > 0

    def own_paytable(self, use: PaytableUse) -> OwnPaytable:
        """Returns the paytable that the game itself has for the main bet, a bonus or `odds`.

        A paytable that a user gives is read as a change to this one. By default it is empty.
        """
        return OwnPaytable()


class GameWithEdge(CasinoGame):
    """A casino game in which the player has choices, so that its edge is that of the best play."""

    @abstractmethod
    def edge(self, pays: Paytable | None, bonus: Paytable | None, effort: Effort) -> Edge:
        """Returns the exact house edge.

        If they are given, `pays` replaces the game's own paytable, and `bonus` its ante bonus.
        `effort` says where a long count is to run.
        """
