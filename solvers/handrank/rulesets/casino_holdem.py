"""The dealer needs a pair of fours, so such pairs are a category of their own."""

from collections.abc import Iterable

from handrank.rules.categories import HIGH_CARD, PAIR, ROYAL_FLUSH, Category, is_pair_from
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.holdem import Holdem

FOURS = Category("fours or better", lambda shape: is_pair_from(shape, "4"), PAIR.phrase)


class CasinoHoldem(Holdem):
    """Hold'em against a dealer: call or fold on the flop."""

    ladder = (HIGH_CARD, PAIR, FOURS, *Holdem.ladder[2:], ROYAL_FLUSH)
    betting, decisions, dealer_needs = "table", (3,), FOURS
    pays = (100, 20, 10, 3, 2)
    example = "Player: Qd 7c\nDealer: ? ?\nboard: Ks 9h 4c"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        return FOLD, 2

    def gain(self, ending: Ending) -> Gain:
        ante, [call] = ending.payout(otherwise=1), ending.bets
        if not ending.dealer_qualifies:
            return {"ante": ante, "call": 0}
        return {"ante": ante if ending.result > 0 else ending.result, "call": call * ending.result}
