"""Video poker."""

from collections.abc import Iterator

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.casino.advice import Advice, advice_on_holds, for_one
from handrank.casino.chips import YOU, Bettor, Chips, drawn, payout, settle, show
from handrank.casino.house import House
from handrank.casino.machine_values import MachineEdge, machine_edge
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.bets import MachineBet
from handrank.rules.game import Game
from handrank.rules.paytables import OwnTable, Paytable, listed


class Machine(House[MachineBet]):
    def terms(self) -> str:
        return for_one(self.game, self.bet.for_one)

    def own_table(self, name: str) -> OwnTable:
        if name == "bonus":
            return OwnTable()
        return OwnTable(self.bet.for_one, 0 if name == "pays" else None, is_machine=True)

    def advise(self, cards: Cards, pays: Paytable | None = None) -> Advice:
        return advice_on_holds(self.game, cards, self.bet.for_one if pays is None else pays)

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> MachineEdge:
        return edge_of_draw(self.game, self.bet.for_one if pays is None else pays, bonus)

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, pays = self.game, self.bet.for_one
        terms = f"Whatever the bet, it pays for one: {listed(game, pays)}."
        stake = chips.stake(player.bet("Bet", 1, chips.player, lambda: terms))
        show(player, YOU, game, cards := take(game.size, deck))
        held = player.hold(cards, lambda: self.advise(cards))
        hand = show(player, YOU, game, drawn(cards, held, deck))
        settle(chips, player, "Bet", stake, payout(game, pays, hand, otherwise=0) - 1)


def edge_of_draw(game: Game, pays: Paytable, bonus: Paytable | None) -> MachineEdge:
    """Any game with a draw can be played as a machine, given a paytable."""
    if bonus is not None:
        raise InputError(f"{game.name} has no ante bonus; expected {option('pays')} instead")
    return machine_edge(game, pays)
