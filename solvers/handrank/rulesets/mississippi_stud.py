"""There is no dealer's hand. The player must bet again to see each card of the board."""

from collections.abc import Iterable

from handrank.rules.categories import HIGH_CARD, PAIR, ROYAL_FLUSH, Category, is_pair_from
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.draw import Draw
from handrank.rulesets.jacks_or_better import JACKS

SIXES = Category(
    "sixes to tens", lambda shape: is_pair_from(shape, "6") and not JACKS.fits(shape), PAIR.phrase
)


class MississippiStud(Draw):
    """Two cards and a board of three, with a bet before each."""

    hole, board = (2,), 3
    ladder = (HIGH_CARD, PAIR, SIXES, JACKS, *Draw.ladder[2:], ROYAL_FLUSH)
    betting, decisions = "table", (0, 1, 2)
    pays = (500, 100, 40, 10, 6, 4, 3, 2, 1)
    players = 1
    example = "6s 5s\nboard: 7s"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        return FOLD, 1, 2, 3

    def gain(self, ending: Ending) -> Gain:
        if not ending.at_least(SIXES):
            return -ending.staked
        return ending.staked * ending.payout(otherwise=1 if ending.at_least(JACKS) else 0)
