"""The words and options of a game that states `betting = "dealer"`, such as Three Card Poker.

Such a game is an ordinary table game with one decision, and is valued and played like any other.
But its players speak of an ante and a *play* bet, and each of its three paytables has its own
option: `pays` for a winning play bet, `bonus` for the ante bonus, and `pays` in `odds` for the side
bet. So the methods here replace those of `TableGame` that choose words or paytables.
"""

from handrank.advice.result import Decision
from handrank.casino.paytables import OwnPaytable, Paytable, PaytableUse, paytable_in_words
from handrank.casino.table_games.rounds import BetOrFold
from handrank.casino.table_games.table_game import TableGame
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.endings import FOLD


class AnteAndPlayGame(TableGame):
    """A table game in which the player antes, and then folds or makes the play bet."""

    def own_paytable(self, use: PaytableUse) -> OwnPaytable:
        """Returns the paytable of a winning play bet, of the ante bonus, or of the side bet.

        A user's paytable for that `use` is read as a change to the one returned.
        """
        if use == "pays":
            return OwnPaytable(self.bet.pays, unlisted_payout=1)
        if use == "bonus":
            return OwnPaytable(self.bet.bonus, unlisted_payout=0)
        return OwnPaytable(self.bet.side_bet)

    def _check_paytables_apply(self, pays: Paytable | None, bonus: Paytable | None) -> None:
        """Refuses `pays` if the play bet has no paytable. The user probably meant the side bet.

        A `bonus` is always accepted, even if the game has none of its own.
        """
        if pays is not None and not self.bet.pays:
            raise InputError(
                f"{option('pays')} has no effect on playing or folding in {self.game.name};"
                " expected it with odds (for a side bet), or in a game with a draw"
            )

    def _rules_in_words(self) -> str:
        """Returns sentences on the cost of playing, and on the dealer's hand."""
        [play_bet] = self._round.amounts_allowed(bets=())  # The one decision has only one amount.
        cost = "the ante again" if play_bet == 1 else f"{play_bet} times the ante"
        return " ".join([f"To play costs {cost}.", *self._dealer_in_words()])

    def _paytables_in_words(self) -> list[str]:
        """Returns a sentence on any paytable of the play bet, and one on any ante bonus."""
        sentences = []
        if self.bet.pays:
            rows = paytable_in_words(self.game, self.bet.pays)
            others = ", others 1" if len(self.bet.pays) < len(self.game.ladder) else ""
            sentences.append(f"A winning play bet pays, to one: {rows}{others}.")
        if self.bet.bonus:
            sentences.append(f"Ante bonus, to one: {paytable_in_words(self.game, self.bet.bonus)}.")
        return sentences

    def _verb_for(self, bet: BetOrFold) -> str:
        """Returns the word for an option: `fold` for None, and otherwise `play`."""
        return FOLD if bet is None else "play"

    def _decision(self, bet: BetOrFold, value: float) -> Decision:
        """Returns one row of advice. It leaves out the bet's size, since there is only one."""
        return Decision(action=self._verb_for(bet), value=value)
