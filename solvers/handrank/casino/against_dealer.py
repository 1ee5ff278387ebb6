"""An ante against a dealer, as in Three Card Poker, and a side bet on the player's hand alone."""

from collections.abc import Iterator
from functools import cached_property, partial

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.cards.spelling import name_of
from handrank.casino.advice import Advice, Decision, Valuation
from handrank.casino.chips import YOU, Bettor, Chips, Moved, Settled, payout, settle, show
from handrank.casino.dealer_values import FOLD, PLAY, DealerValues, Edge, qualifies
from handrank.casino.house import House
from handrank.casino.odds import terms_and_edge
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.bets import DealerBet
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable, listed

THE_DEALER = "The dealer"


class AgainstDealer(House[DealerBet]):
    def terms(self) -> str:
        ranks = "-".join(name_of(label, self.game.deck.ranks) for label in self.bet.needs)
        needs = f"with {ranks} {'low' if self.game.lowest_wins else 'high'}" if ranks else "always"
        return (
            f"To play costs the ante again. The dealer qualifies {needs}. Ante bonus, to one:"
            f" {listed(self.game, self.bet.bonus)}."
        )

    def edge(self, bonus: Paytable | None = None) -> Edge:
        values = self._values if bonus is None else DealerValues(self.game, self.bet.needs, bonus)
        return values.edge()

    def advise(self, cards: Cards, pays: Paytable | None = None) -> Advice:
        if pays is not None:
            raise InputError(
                f"{option('pays')} has no effect on playing or folding in {self.game.name};"
                " expected it with odds, or in a game with a draw"
            )
        choices = (Decision(action=name, value=gain) for name, gain in self._values.ranked(cards))
        return Advice(tuple(choices))._with(Valuation(Hand(self.game, cards), None))

    def can_play(self, chips: Chips) -> bool:
        return chips.player >= 2  # One to ante, and one to play.

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, side_pays = self.game, self.bet.side_bet
        ante = chips.stake(player.bet("Ante", 1, chips.player // 2, self._about_the_ante))
        # The side bet is named for the weakest category that it pays: Pair Plus.
        side_name = f"{game.rungs[-len(side_pays)].name.capitalize()} Plus"
        side, spare = 0, chips.player - ante
        if side_pays and spare:
            advice = partial(terms_and_edge, game, side_pays)
            side = chips.stake(player.bet(side_name, 0, spare, advice))
        cards, dealers = take(game.size, deck), take(game.size, deck)
        hand = show(player, YOU, game, cards)
        if player.choose([f"{PLAY} {ante:,}", FOLD], lambda: self.advise(cards)) == FOLD:
            settle(chips, player, "Ante", ante, -1)
        else:
            chips.stake(ante)
            self._show_down(hand, show(player, THE_DEALER, game, dealers), ante, chips, player)
        if side:
            settle(chips, player, side_name, side, payout(game, side_pays, hand, otherwise=-1))

    def _show_down(self, hand: Hand, other: Hand, ante: int, chips: Chips, player: Bettor) -> None:
        ante_pays = play_pays = (hand > other) - (hand < other)
        if not qualifies(self.game, self.bet.needs, other):
            player.watch(Moved(THE_DEALER, "doesn't qualify"))
            ante_pays, play_pays = 1, 0
        settle(chips, player, "Ante", ante, ante_pays)
        settle(chips, player, "Play", ante, play_pays)
        if bonus := ante * payout(self.game, self.bet.bonus, hand, otherwise=0):
            chips.share(bonus, -bonus)
            player.watch(Settled("Ante bonus", bonus))

    def _about_the_ante(self) -> str:
        return f"At best play, the house's edge is {self.edge().edge:.2%} of the ante."

    @cached_property
    def _values(self) -> DealerValues:
        return DealerValues(self.game, self.bet.needs, self.bet.bonus)
