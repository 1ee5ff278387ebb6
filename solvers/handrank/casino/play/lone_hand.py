"""An even-money bet that one hand, as it is dealt, will be good enough."""

from collections.abc import Iterator
from functools import partial

from more_itertools import take

from handrank.casino.casino_game import CasinoGame
from handrank.casino.odds import terms_and_edge
from handrank.casino.session import YOU, Bettor, Chips, settle_bet, show_hand
from handrank.judging.showdown.places import wins_lone_bet
from handrank.rules.bets import LoneBet
from handrank.rules.game import Game


class LoneHandGame(CasinoGame):
    """Plays that bet. The player's only choice is how much to stake."""

    def __init__(self, game: Game, bet: LoneBet) -> None:
        super().__init__(game)
        self.bet = bet

    def terms(self) -> str:
        """Returns the weakest category that wins, for the player to read before the first bet."""
        return f"A bet wins even money with {self.bet.wins_from.name} or better."

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Takes a stake, deals one hand, and settles the bet at even money. `number` is unused."""
        game = self.game
        # For advice on its edge, the bet is written as a paytable. `rungs` start at the weakest.
        winning_categories = len(game.rungs) - game.rungs.index(self.bet.wins_from)
        even_money = [1] * winning_categories
        advice = partial(terms_and_edge, game, even_money)
        stake = player.bet("Bet", least=1, most=chips.player, advice=advice)
        chips.stake(stake)
        hand = show_hand(player, YOU, game, take(game.size, deck))
        settle_bet(chips, player, "Bet", stake, to_one=1 if wins_lone_bet(game, hand) else -1)
