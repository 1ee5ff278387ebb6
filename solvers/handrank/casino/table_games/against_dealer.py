"""An ante and a raise, as in Three Card Poker, and a side bet on the player's hand alone.

It is a table game with one decision, which a few attributes state.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from handrank.advice.result import Decision
from handrank.cards.spelling import name_of
from handrank.casino.bet import stated_paytable
from handrank.casino.odds import terms_and_edge
from handrank.casino.paytables import OwnTable, Paytable, by_name, listed
from handrank.casino.session import Bettor, Chips, payout, settle
from handrank.casino.table_games.rounds import MAX_BET, Option, Round
from handrank.casino.table_games.table_game import TableBet
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.endings import FOLD, Ending, Gain
from handrank.rules.hand import Hand

PLAY = "play"


class DealerBet(TableBet):
    def _stated_round(self) -> Round:
        game = self.game
        self._side_bet, self._ante_bonus = (stated_paytable(game, it) for it in ("pays", "bonus"))
        self._raise_size = self._stated_number("raise_size", 1, MAX_BET)
        return Round(
            game,
            opening_bets={"ante": 1},
            decisions=(0,),
            dealer_needs=game.ruleset.dealer_needs,
            dealer_shows=self._stated_number("dealer_shows", 0, game.size),
            pays=stated_paytable(game, "raise_pays"),
            bets_allowed=lambda seen, bets: (FOLD, self._raise_size),
            gain=self._gain,
        )

    def _gain(self, ending: Ending) -> Gain:
        gains: dict[str, float] = {"ante": 1, PLAY: 0}
        if ending.dealer_qualifies:
            to_one = ending.payout(otherwise=1) if ending.result > 0 else ending.result
            gains = {"ante": ending.result, PLAY: self._raise_size * to_one}
        bonus = ending.payout(otherwise=0, pays=self._ante_bonus)
        return gains | ({"ante bonus": bonus} if bonus else {})

    def own_table(self, name: str) -> OwnTable:
        return {
            "pays": OwnTable(self.round.pays, rest=1),
            "bonus": OwnTable(self._ante_bonus, rest=0),
            "odds": OwnTable(self._side_bet),
        }[name]

    def with_paytables(self, pays: Paytable | None, bonus: Paytable | None = None) -> TableBet:
        if pays is not None and not self.round.pays:
            raise InputError(
                f"{option('pays')} has no effect on playing or folding in {self.game.name};"
                " expected it with odds, or in a game with a draw"
            )
        other = DealerBet(self.game)
        other.round = replace(other.round, pays=self.round.pays if pays is None else pays)
        other._ante_bonus = self._ante_bonus if bonus is None else bonus
        return other

    def _rules_in_words(self) -> str:
        game, needs, size = self.game, self.round.dealer_needs, self._raise_size
        if isinstance(needs, str):
            ranks = "-".join(name_of(label, game.deck.ranks) for label in needs)
            when = f"with {ranks} {'low' if game.lowest_wins else 'high'}" if ranks else "always"
        else:
            when = f"from {needs.name}"
        cost = "the ante again" if size == 1 else f"{size} times the ante"
        count = self.round.dealer_shows
        shows = f"shows {counted(count, 'card')}, and " if count else ""
        return f"To play costs {cost}. The dealer {shows}qualifies {when}."

    def _paytables_in_words(self) -> list[str]:
        game, found = self.game, []
        if pays := self.round.pays:
            others = ", others 1" if len(pays) < len(game.ladder) else ""
            found.append(f"A winning play bet pays, to one: {listed(game, pays)}{others}.")
        if self._ante_bonus:
            found.append(f"Ante bonus, to one: {listed(game, self._ante_bonus)}.")
        return found

    def _action(self, bet: Option) -> str:
        return FOLD if bet is None else PLAY

    def _decision(self, bet: Option, value: float) -> Decision:
        return Decision(action=self._action(bet), value=value)

    def _bonus(self) -> dict[str, float] | None:
        return by_name(self.game, self._ante_bonus) or None

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, pays, ante = self.game, self._side_bet, self._open(chips, player)
        # The side bet is named for the weakest category that it pays: Pair Plus.
        name = f"{game.rungs[-len(pays)].name.capitalize()} Plus"
        side, spare = 0, chips.player - self._raise_size * ante
        if pays and spare:
            side = chips.stake(player.bet(name, 0, spare, partial(terms_and_edge, game, pays)))
        hand = Hand(game, self._play_out(deck, chips, player, ante))
        if side:
            settle(chips, player, name, side, payout(game, pays, hand, otherwise=-1))
