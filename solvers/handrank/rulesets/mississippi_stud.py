"""Mississippi Stud: a table game with no dealer's hand, paid on two cards and a board of three.

To see each card of the board, the player must bet one to three antes. A pair of sixes to tens
returns the bets, and a pair of jacks or better pays.
"""

from collections.abc import Iterable

from handrank.rules.categories import HIGH_CARD, PAIR, ROYAL_FLUSH, Category, is_pair_from
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rulesets.draw import Draw
from handrank.rulesets.jacks_or_better import JACKS

SIXES = Category(
    "sixes to tens", lambda shape: is_pair_from(shape, "6") and not JACKS.fits(shape), PAIR.phrase
)


class MississippiStud(Draw):
    """Mississippi Stud: two cards, and a bet before each of three more."""

    hole = (2,)
    board = 3
    ladder = (HIGH_CARD, PAIR, SIXES, JACKS, *Draw.ladder[2:], ROYAL_FLUSH)
    betting = "table"
    decisions = (0, 1, 2)  # How many cards of the board are out at each decision.
    pays = (500, 100, 40, 10, 6, 4, 3, 2, 1)  # From a royal flush down to `JACKS`.
    players = 1
    example = "6s 5s\nboard: 7s"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """Returns the choices, the same at every decision: fold, or bet one to three antes."""
        return FOLD, 1, 2, 3

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes won by a player who didn't fold. The paytable pays every bet.

        A pair of sixes to tens only returns the bets, and a weaker hand loses them all.
        """
        if not ending.at_least(SIXES):
            return -ending.staked
        # A user's own paytable may stop short of jacks. The winning hands that it omits pay 1.
        unlisted_payout = 1 if ending.at_least(JACKS) else 0
        return ending.staked * ending.payout(otherwise=unlisted_payout)
