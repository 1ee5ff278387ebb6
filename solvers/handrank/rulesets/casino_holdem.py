"""Casino Hold'em: a table game in which the player sees the flop, then folds or calls two antes."""

from collections.abc import Iterable

from handrank.rules.categories import ROYAL_FLUSH
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.holdem import Holdem


class CasinoHoldem(Holdem):
    """Hold'em against a dealer: call or fold on the flop."""

    ladder = (*Holdem.ladder, ROYAL_FLUSH)
    betting = "table"
    decisions = (3,)  # The player decides once, when three cards of the board are out.
    dealer_needs = "44"
    pays = (100, 20, 10, 3, 2)  # For the ante, from a royal flush down to a flush.
    example = "Player: Qd 7c\nDealer: ? ?\nboard: Ks 9h 4c"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """Returns the player's choices: fold, or call two antes. There is only one decision."""
        return FOLD, 2

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes that each bet wins or loses, for a player who has called.

        If the dealer doesn't qualify, the ante wins and the call is returned. Otherwise both follow
        `ending.result`: 1 if the player's hand is better, -1 if it is worse, and 0 for a tie.
        """
        ante_payout = ending.payout(otherwise=1)  # A hand below the paytable wins even money.
        if not ending.dealer_qualifies:
            return {"ante": ante_payout, "call": 0}
        [call] = ending.bets
        return {
            "ante": ante_payout if ending.result > 0 else ending.result,
            "call": call * ending.result,
        }
