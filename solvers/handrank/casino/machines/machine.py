"""A video poker machine: the player bets, draws once, and is paid for the final hand.

A machine's payouts are *for one*: they include the stake, so a payout of 1 only returns the coin.
"""

from collections.abc import Iterator

from more_itertools import take

from handrank.advice.advising import advice_on_holds
from handrank.advice.hold_values import MeanPayout
from handrank.advice.result import Advice
from handrank.casino.casino_game import GameWithEdge
from handrank.casino.edge_result import Edge
from handrank.casino.machines.exact_return import machine_edge
from handrank.casino.paytables import (
    OwnPaytable,
    Paytable,
    PaytableUse,
    payouts_by_name,
    payouts_by_rung,
    paytable_in_words,
    refuse_bonus,
)
from handrank.casino.session import (
    YOU,
    Bettor,
    Chips,
    cards_after_draw,
    payout_for,
    settle_bet,
    show_hand,
)
from handrank.deals import HandToPlay
from handrank.engine.effort import Effort
from handrank.rules.bets import MachineBet
from handrank.rules.game import Game


class MachineGame(GameWithEdge):
    """Plays, and finds the edge of, a game whose bet is a video poker machine's."""

    def __init__(self, game: Game, bet: MachineBet) -> None:
        super().__init__(game)
        self.bet = bet

    def terms(self) -> str:
        """Returns the paytable as a sentence, for the player to read before the first bet."""
        return _machine_terms(self.game, self.bet.pays)

    def own_paytable(self, use: PaytableUse) -> OwnPaytable:
        """Returns the paytable that a user's own is read against. A machine has no ante bonus.

        `use` is `pays` for the machine itself, `odds` for a bet on the hand as dealt, or `bonus`.
        """
        if use == "bonus":
            return OwnPaytable()
        # A hand that isn't listed is paid 0 for one. In `odds`, payouts are to one, and it loses.
        unlisted_payout = 0 if use == "pays" else None
        return OwnPaytable(self.bet.pays, unlisted_payout=unlisted_payout, is_machine=True)

    def edge(self, pays: Paytable | None, bonus: Paytable | None, effort: Effort) -> Edge:
        """Returns the exact edge at best play, with any `pays` in place of the machine's own."""
        refuse_bonus(self.game, bonus)
        return machine_edge(self.game, self.bet.pays if pays is None else pays)

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Takes a stake, deals a hand, replaces its discards, and pays for the final hand.

        The round's `number` is unused. Each `lambda` gives advice, and is called only if the player
        asks.
        """
        game = self.game
        pays = self.bet.pays
        about_the_bet = f"Whatever the bet, it pays for one: {paytable_in_words(game, pays)}."
        stake = player.bet("Bet", least=1, most=chips.player, advice=lambda: about_the_bet)
        chips.stake(stake)
        cards = take(game.size, deck)
        show_hand(player, YOU, game, cards)
        held = player.hold(
            cards, lambda: advice_for_payout(game, HandToPlay(cards), pays, Effort())
        )
        final_hand = show_hand(player, YOU, game, cards_after_draw(cards, held, deck))
        for_one = payout_for(game, pays, final_hand, otherwise=0)
        settle_bet(chips, player, "Bet", stake, to_one=for_one - 1)


def advice_for_payout(
    game: Game, hand: HandToPlay, pays: Paytable, effort: Effort, draws: int = 1
) -> Advice:
    """Returns a hand's holds, ranked by the mean payout for one coin, for `advise` and `play`.

    `effort` says whether to count or to sample. A machine has one draw, but a game with dice for
    cards may have several `draws`, each of which rolls again those that are not held.
    """
    by_rung = payouts_by_rung(game, pays, otherwise=0)
    payout = MeanPayout(
        by_rung, by_name=payouts_by_name(game, pays), in_words=_machine_terms(game, pays)
    )
    return advice_on_holds(game, hand, effort, draws, payout)


def _machine_terms(game: Game, pays: Paytable) -> str:
    return f"It pays, for one (the bet included): {paytable_in_words(game, pays)}."
