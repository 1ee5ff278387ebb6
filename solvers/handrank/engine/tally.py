"""Who won how many deals. Tallies are integers, so their sum is the same in any order."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, sqrt

Z95 = 1.959963984540054


@dataclass(frozen=True)
class Tally:
    """`pots[hand, n]` counts the deals in which that hand was one of `n` winners."""

    deals: int = 0
    pots: Counter[tuple[int, int]] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.deals + other.deals, self.pots + other.pots)

    @property
    def split_pots(self) -> int:
        return self.deals - sum(count for (_, winners), count in self.pots.items() if winners == 1)

    def wins(self, hand: int) -> int:
        return self.pots[hand, 1]

    def ties(self, hand: int) -> int:
        return sum(self._by_hand.get(hand, {}).values()) - self.wins(hand)

    def equity(self, hand: int) -> float:
        return self._shares(hand, power=1) / self.deals

    def margin(self, hand: int) -> float:
        """Half the width of the 95% interval for a sampled equity.

        As in Agresti and Coull's interval, about two won pots and two lost ones are added, so that
        a hand that never won in a small sample is not reported as certain to lose.
        """
        added = Z95**2 / 2
        deals = self.deals + 2 * added
        mean, square = ((self._shares(hand, power) + added) / deals for power in (1, 2))
        return Z95 * sqrt(max(square - mean**2, 0) / deals)

    def _shares(self, hand: int, power: int) -> float:
        pots = self._by_hand.get(hand, {})
        return fsum(count / winners**power for winners, count in pots.items())

    @cached_property
    def _by_hand(self) -> dict[int, dict[int, int]]:
        by_hand: dict[int, dict[int, int]] = defaultdict(dict)
        for (hand, winners), count in self.pots.items():
            by_hand[hand][winners] = count
        return by_hand


Task = Callable[[], Tally]
"""One chunk of a job."""
