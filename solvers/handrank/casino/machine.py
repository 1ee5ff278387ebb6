"""Video poker."""

from collections.abc import Iterator

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.casino.advice import Advice, advice_on_holds
from handrank.casino.chips import YOU, Bettor, Chips, drawn, payout, settle, show
from handrank.casino.house import House
from handrank.rules.bets import MachineBet
from handrank.rules.paytables import Paytable, listed


class Machine(House[MachineBet]):
    def terms(self) -> str:
        return f"It pays, for one: {listed(self.game, self.bet.for_one)}."

    def advise(self, cards: Cards, pays: Paytable | None = None) -> Advice:
        return advice_on_holds(self.game, cards, self.bet.for_one if pays is None else pays)

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, pays = self.game, self.bet.for_one
        terms = f"Whatever the bet, it pays for one: {listed(game, pays)}."
        stake = chips.stake(player.bet("Bet", 1, chips.player, lambda: terms))
        show(player, YOU, game, cards := take(game.size, deck))
        held = player.hold(cards, lambda: self.advise(cards))
        hand = show(player, YOU, game, drawn(cards, held, deck))
        settle(chips, player, "Bet", stake, payout(game, pays, hand, otherwise=0) - 1)
