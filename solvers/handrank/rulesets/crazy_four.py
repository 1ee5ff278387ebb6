"""Crazy 4 Poker: an ante and a super bonus, and larger bets for aces or better."""

from collections.abc import Iterable

from handrank.rules.categories import STRAIGHT
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.fourcard import Fourcard

FOUR_ACES_PAY = 200


class CrazyFour(Fourcard):
    """Crazy 4 Poker: five cards against a dealer, who needs king high."""

    hole = (5,)
    betting = "table"
    decisions = (0,)
    opening_bets = {"ante": 1, "super bonus": 1}  # noqa: RUF012
    dealer_needs = "K"
    bet_needs = {2: "AA", 3: "AA"}  # noqa: RUF012
    pays = (30, 15, 2, 1.5, 1)  # The super bonus, from four of a kind down to a straight.
    example = "Player: As Ad 9c 5h 2s\nDealer: ? ? ? ? ?"
    _other_names = "crazy4 crazy4poker"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        return FOLD, 1, 2, 3

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes that each of the three bets wins or loses.

        If the dealer doesn't qualify, the ante is returned and the play bet wins.
        """
        result = ending.result if ending.dealer_qualifies else 1
        if ending.at_least("AAAA"):
            super_bonus: float = FOUR_ACES_PAY
        elif ending.at_least(STRAIGHT):
            super_bonus = ending.payout(otherwise=0)
        else:
            super_bonus = min(result, 0)
        return {
            "ante": result if ending.dealer_qualifies else 0,
            "super bonus": super_bonus,
            "play": sum(ending.bets) * result,
        }
