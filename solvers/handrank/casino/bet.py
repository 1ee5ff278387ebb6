"""What every kind of bet has: terms, which are checked; and rounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from numbers import Real
from random import Random
from typing import NoReturn

from handrank.casino.edge_result import Edge
from handrank.casino.paytables import OwnTable, Paytable, problem_with
from handrank.casino.session import Bettor, Chips
from handrank.rules.checks import is_sequence_of
from handrank.rules.faults import fault
from handrank.rules.game import Game, by_ladder


class Bet(ABC):
    """One game's bet. Making it refuses a game that can't be played in this way."""

    hands_in_a_round = 2
    """How many hands' worth of cards a round may take."""
    has_draw = False
    goes_by_ladder = True
    """Whether it pays by category, so that a game's points play no part in it."""

    def __init__(self, game: Game) -> None:
        self.game = game = by_ladder(game) if self.goes_by_ladder else game
        cards, needed = len(game.deck.cards), self.hands_in_a_round * game.dealt_size + game.board
        if game.second_half:
            self._refuse("it splits the pot; expected a hand to have a single strength, to bet on")
        if game.deck.endless:
            self._refuse("its deck never runs out; expected a deck with suits, to bet on")
        if cards < needed:
            self._refuse(f"its deck has {cards} cards; expected the {needed} of a round")
        if self.has_draw and game.ordered:
            self._refuse("the order of its cards matters; expected none in a game with a draw")

    @abstractmethod
    def terms(self) -> str:
        """What a player should know before the first bet."""

    @abstractmethod
    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Plays one round, dealing from the front of `deck`. Rounds are numbered from 1."""

    def own_table(self, name: str) -> OwnTable:
        """Returns the table that an option changes: `pays` or `bonus`, or `odds` for its `pays`."""
        return OwnTable()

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

    def _stated_number(self, attribute: str, least: int, most: int) -> int:
        value = getattr(self.game.ruleset, attribute)
        if not (isinstance(value, int) and least <= value <= most):
            expected = f"a whole number, {least} to {most}"
            self._refuse(f"{attribute} is {value!r:.60}; expected {expected}")
        return value

    def _refuse(self, problem: str) -> NoReturn:
        raise fault(self.game.ruleset, problem)


def stated_paytable(game: Game, attribute: str, are_whole: bool = True) -> Paytable:
    if not is_sequence_of(pays := getattr(game.ruleset, attribute), int if are_whole else Real):
        numbers = "whole numbers" if are_whole else "numbers"
        problem = f"{attribute} is {pays!r:.60}; expected {numbers}, such as (5, 4, 1)"
        raise fault(game.ruleset, problem)
    if why := problem_with(game, pays):
        raise fault(game.ruleset, f"{attribute}: {why}")
    return tuple(it if isinstance(it, int) else float(it) for it in pays)


class BetWithChoices(Bet):
    """The player decides something after seeing a hand. A paytable of None is the game's own."""

    @abstractmethod
    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge: ...
