"""Four Card Poker as casinos deal it: five cards against the dealer's six, of which one is shown.

The dealer always qualifies, and the player wins ties.
"""

from collections.abc import Iterable

from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.fourcard import Fourcard


class FourCardPoker(Fourcard):
    """Four Card Poker: five cards against a dealer's six; bet one to three antes."""

    hole = (5, 6)  # The player is dealt five. Six are allowed, to rank a dealer's hand.
    betting = "table"
    decisions = (0,)
    dealer_hole = 6
    dealer_shows = 1
    pays = (25, 20, 2)  # The ante bonus: four of a kind, a straight flush and three of a kind.

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        return FOLD, 1, 2, 3

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes that each bet wins or loses. The bonus is paid, win or lose."""
        result = 1 if ending.result >= 0 else -1
        gains: dict[str, float] = {"ante": result, "play": sum(ending.bets) * result}
        if bonus := ending.payout(otherwise=0):
            gains["ante bonus"] = bonus
        return gains
