"""The player bets only once, and may bet more the sooner that is."""

from collections.abc import Iterable

from handrank.rules.categories import PAIR, ROYAL_FLUSH
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.holdem import Holdem

ALLOWED: dict[int, Iterable[int | str]] = {0: (0, 3, 4), 3: (0, 2), 5: (FOLD, 1)}


class UltimateHoldem(Holdem):
    """Ultimate Texas Hold'em: one bet against a dealer, early or late."""

    ladder = (*Holdem.ladder, ROYAL_FLUSH)
    betting, decisions, dealer_needs = "table", (0, 3, 5), PAIR
    opening_bets = {"ante": 1, "blind": 1}  # noqa: RUF012
    pays = (500, 50, 10, 3, 1.5, 1)
    example = "Player: Kd 5c\nDealer: ? ?"
    _other_names = "uth ultimatetexasholdem"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        return [0] if any(bets) else ALLOWED[seen]

    def gain(self, ending: Ending) -> Gain:
        return {
            "ante": ending.result if ending.dealer_qualifies else 0,
            "blind": ending.payout(otherwise=0) if ending.result > 0 else ending.result,
            "play": sum(ending.bets) * ending.result,
        }
