"""Ultimate Texas Hold'em: a table game against a dealer, with an ante and a blind.

The player bets only once, and may bet more the sooner that is: three or four antes before the flop,
two on the flop, or one on the river.
"""

from collections.abc import Iterable

from handrank.rules.categories import PAIR, ROYAL_FLUSH
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.holdem import Holdem

ALLOWED: dict[int, Iterable[int | str]] = {0: (0, 3, 4), 3: (0, 2), 5: (FOLD, 1)}
"""The antes that may be bet, by how many of the board's cards are out. 0 is a check."""


class UltimateHoldem(Holdem):
    """Ultimate Texas Hold'em: one bet against a dealer, early or late."""

    ladder = (*Holdem.ladder, ROYAL_FLUSH)
    betting = "table"
    decisions = (0, 3, 5)  # How many cards of the board are out at each decision.
    dealer_needs = PAIR
    opening_bets = {"ante": 1, "blind": 1}  # noqa: RUF012
    pays = (500, 50, 10, 3, 1.5, 1)  # For the blind, from a royal flush down to a straight.
    example = "Player: Kd 5c\nDealer: ? ?"
    _other_names = "uth ultimatetexasholdem"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """Returns the choices when `seen` cards of the board are out, after the earlier `bets`.

        A player who has already bet can only check.
        """
        return [0] if any(bets) else ALLOWED[seen]

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes that each of the three bets wins or loses, if the player didn't fold.

        `ending.result` is 1 if the player's hand is better, -1 if it is worse, and 0 for a tie. The
        ante is returned if the dealer doesn't qualify. A winning blind is paid by the paytable, so
        with less than a straight it is only returned.
        """
        return {
            "ante": ending.result if ending.dealer_qualifies else 0,
            "blind": ending.payout(otherwise=0) if ending.result > 0 else ending.result,
            "play": sum(ending.bets) * ending.result,
        }
