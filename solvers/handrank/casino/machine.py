"""Video poker: one draw, and a payout for the final hand."""

from collections.abc import Iterator

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.casino.bet import BetWithChoices
from handrank.casino.chips import YOU, Bettor, Chips, drawn, payout, settle, show
from handrank.casino.edge_result import Edge
from handrank.casino.machine_values import machine_edge
from handrank.casino.paytables import OwnTable, Paytable, by_name, by_rung, listed
from handrank.errors import InputError
from handrank.feedback import option
from handrank.holding.advice import Advice, AdviceView, Unit
from handrank.holding.holds import holds_by_rung
from handrank.rules.game import Game
from handrank.rules.hand import Hand

_COINS = Unit("the expected payout of one coin", ".4f")


class MachineBet(BetWithChoices):
    has_draw = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if not game.ruleset.pays:
            self._refuse(
                "pays is empty; expected the machine's payouts, from the best category down"
            )
        self.for_one = self._stated_paytable("pays")

    def terms(self) -> str:
        return _in_words(self.game, self.for_one)

    def own_table(self, name: str) -> OwnTable:
        if name == "bonus":
            return OwnTable()
        return OwnTable(self.for_one, 0 if name == "pays" else None, is_machine=True)

    def advise(self, cards: Cards, pays: Paytable | None = None, shown: Cards = ()) -> Advice:
        return advice_for_payout(self.game, cards, self.for_one if pays is None else pays)

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        return edge_of_draw(self.game, self.for_one if pays is None else pays, bonus)

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, pays = self.game, self.for_one
        terms = f"Whatever the bet, it pays for one: {listed(game, pays)}."
        stake = chips.stake(player.bet("Bet", 1, chips.player, lambda: terms))
        show(player, YOU, game, cards := take(game.size, deck))
        held = player.hold(cards, lambda: self.advise(cards))
        hand = show(player, YOU, game, drawn(cards, held, deck))
        settle(chips, player, "Bet", stake, payout(game, pays, hand, otherwise=0) - 1)


def advice_for_payout(game: Game, cards: Cards, pays: Paytable) -> Advice:
    choices = holds_by_rung(game, tuple(by_rung(game, pays, otherwise=0))).decisions(cards)
    view = AdviceView(game, Hand(game, cards), _COINS, [_in_words(game, pays)])
    return Advice(pays=by_name(game, pays), choices=choices)._with(view)


def edge_of_draw(game: Game, pays: Paytable, bonus: Paytable | None) -> Edge:
    """Any game with a draw can be played as a machine, given a paytable."""
    if bonus is not None:
        raise InputError(f"{game.name} has no ante bonus; expected {option('pays')} instead")
    return machine_edge(game, pays)


def _in_words(game: Game, pays: Paytable) -> str:
    return f"It pays, for one: {listed(game, pays)}."
