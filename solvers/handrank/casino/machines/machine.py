"""Video poker: one draw, and a payout for the final hand."""

from collections.abc import Iterator

from more_itertools import take

from handrank.advice.advising import advice_on
from handrank.advice.hold_values import Payout
from handrank.advice.result import Advice
from handrank.casino.bet import BetWithChoices, stated_paytable
from handrank.casino.edge_result import Edge
from handrank.casino.machines.values import machine_edge
from handrank.casino.paytables import OwnTable, Paytable, by_name, by_rung, listed
from handrank.casino.session import YOU, Bettor, Chips, drawn, payout, settle, show
from handrank.deals import HandToPlay
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.faults import fault
from handrank.rules.game import Game


class MachineBet(BetWithChoices):
    has_draw = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.for_one = machine_paytable(self.game)

    def terms(self) -> str:
        return _in_words(self.game, self.for_one)

    def own_table(self, name: str) -> OwnTable:
        if name == "bonus":
            return OwnTable()
        return OwnTable(self.for_one, 0 if name == "pays" else None, is_machine=True)

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        return edge_of_draw(self.game, self.for_one if pays is None else pays, bonus)

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, pays = self.game, self.for_one
        terms = f"Whatever the bet, it pays for one: {listed(game, pays)}."
        stake = chips.stake(player.bet("Bet", 1, chips.player, lambda: terms))
        show(player, YOU, game, cards := take(game.size, deck))
        held = player.hold(
            cards, lambda: advice_for_payout(game, HandToPlay(cards), pays, Effort())
        )
        hand = show(player, YOU, game, drawn(cards, held, deck))
        settle(chips, player, "Bet", stake, payout(game, pays, hand, otherwise=0) - 1)


def machine_paytable(game: Game) -> Paytable:
    if not game.ruleset.pays:
        problem = "pays is empty; expected the machine's payouts, from the best category down"
        raise fault(game.ruleset, problem)
    return stated_paytable(game, "pays")


def advice_for_payout(
    game: Game, holding: HandToPlay, pays: Paytable, effort: Effort, draws: int = 1
) -> Advice:
    payout = Payout(by_rung(game, pays, otherwise=0), by_name(game, pays), _in_words(game, pays))
    return advice_on(game, holding, effort, draws, payout)


def edge_of_draw(game: Game, pays: Paytable, bonus: Paytable | None) -> Edge:
    """Any game with a draw can be played as a machine, given a paytable."""
    if bonus is not None:
        raise InputError(f"{game.name} has no ante bonus; expected {option('pays')} instead")
    return machine_edge(game, pays)


def _in_words(game: Game, pays: Paytable) -> str:
    return f"It pays, for one: {listed(game, pays)}."
