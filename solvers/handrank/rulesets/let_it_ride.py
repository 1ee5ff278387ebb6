"""Let It Ride: a table game with no dealer's hand, paid on three cards and a board of two.

At a casino three bets are laid, and two may be taken back. Here one is laid, and one may be added
before each card of the board, which comes to the same.
"""

from collections.abc import Iterable

from handrank.rules.categories import HIGH_CARD, PAIR, ROYAL_FLUSH, Category, is_pair_from
from handrank.rules.endings import Bets, Ending, Gain
from handrank.rulesets.draw import Draw

TENS = Category("tens or better", lambda shape: is_pair_from(shape, "T"), PAIR.phrase)


class LetItRide(Draw):
    """Let It Ride: three cards and a board of two; tens or better pay."""

    hole = (3,)
    board = 2
    ladder = (HIGH_CARD, PAIR, TENS, *Draw.ladder[2:], ROYAL_FLUSH)
    betting = "table"
    decisions = (0, 1)  # How many cards of the board are out at each decision.
    pays = (1000, 200, 50, 11, 8, 5, 3, 2, 1)  # From a royal flush down to `TENS`.
    players = 1
    example = "Js Ts 9s\nboard: 8s"

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """Returns the antes that may be added, the same at both decisions: none, or one."""
        return 0, 1

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes won: the paytable pays every bet, but less than tens loses all."""
        # A user's own paytable may stop short of tens. The winning hands that it omits pay 1.
        unlisted_payout = 1 if ending.at_least(TENS) else -1
        return ending.staked * ending.payout(otherwise=unlisted_payout)
