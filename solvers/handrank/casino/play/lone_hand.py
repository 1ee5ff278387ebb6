"""An even-money bet that one hand will be good enough."""

from collections.abc import Iterator
from functools import partial

from more_itertools import take

from handrank.casino.bet import Bet
from handrank.casino.odds import terms_and_edge
from handrank.casino.session import YOU, Bettor, Chips, settle, show
from handrank.judging.showdown.places import wins_bet
from handrank.rules.game import Game


class LoneBet(Bet):
    hands_in_a_round = 1

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if not self.game.wins_from:
            self._refuse("wins_from is None; expected the weakest category that wins the bet")
        self._wins_from = self.game.wins_from

    def terms(self) -> str:
        return f"A bet wins even money with {self._wins_from.name} or better."

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game = self.game
        even_money = [1] * (len(game.ladder) - game.rungs.index(self._wins_from))
        advice = partial(terms_and_edge, game, even_money)
        stake = chips.stake(player.bet("Bet", 1, chips.player, advice))
        hand = show(player, YOU, game, take(game.size, deck))
        settle(chips, player, "Bet", stake, 1 if wins_bet(game, hand) else -1)
