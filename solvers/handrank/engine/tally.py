"""Who won how many deals. Tallies hold no floats, so their sum is the same in any order."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import fsum, sqrt

Z95 = 1.959963984540054

Amount = int | Fraction
"""A number of deals; or their weight, in an exact count of weighted ranges."""
Counts = dict[tuple[int, int], Amount]


@dataclass(frozen=True)
class Tally:
    deals: int = 0
    weight: Amount = 0
    """Of all the deals."""
    pots: Counts = field(default_factory=dict)
    """By hand and `n`: the deals in which that hand is one of `n` winners."""
    rungs: Counts = field(default_factory=dict)
    """By hand and rung, if they were asked for."""

    def __add__(self, other: "Tally") -> "Tally":
        pots, rungs = _added(self.pots, other.pots), _added(self.rungs, other.rungs)
        return Tally(self.deals + other.deals, self.weight + other.weight, pots, rungs)

    def weighted(self, weight: float) -> "Tally":
        times = amount(weight)
        pots, rungs = ({k: n * times for k, n in each.items()} for each in (self.pots, self.rungs))
        return Tally(self.deals, self.weight * times, pots, rungs)

    @property
    def split_pots(self) -> int:
        whole = sum(count for (_, winners), count in self.pots.items() if winners == 1)
        return self._as_deals(self.weight - whole)

    def wins(self, hand: int) -> int:
        return self._as_deals(self.pots.get((hand, 1), 0))

    def ties(self, hand: int) -> int:
        pots = self._by_hand.get(hand, {})
        return self._as_deals(sum(count for winners, count in pots.items() if winners > 1))

    def equity(self, hand: int) -> float:
        return min(max(self._shares(hand, power=1) / self.weight, 0.0), 1.0)

    def chance_of(self, hand: int, rung: int) -> float:
        return max(float(self.rungs.get((hand, rung), 0) / self.weight), 0.0)

    def margin(self, hand: int) -> float:
        """Half the width of the 95% interval for a sampled equity.

        As in Agresti and Coull's interval, about two won pots and two lost ones are added, so that
        a hand that never won in a small sample is not reported as certain to lose.
        """
        added = Z95**2 / 2
        deals = self.deals + 2 * added
        mean, square = ((self._shares(hand, power) + added) / deals for power in (1, 2))
        return Z95 * sqrt(max(square - mean**2, 0) / deals)

    def _as_deals(self, weight: Amount) -> int:
        if self.weight == self.deals:
            return round(weight)
        return round(Fraction(weight * self.deals, self.weight))

    def _shares(self, hand: int, power: int) -> float:
        pots = self._by_hand.get(hand, {})
        return fsum(count / winners**power for winners, count in pots.items())

    @cached_property
    def _by_hand(self) -> dict[int, dict[int, Amount]]:
        by_hand: dict[int, dict[int, Amount]] = defaultdict(dict)
        for (hand, winners), count in self.pots.items():
            by_hand[hand][winners] = count
        return by_hand


def amount(number: float) -> Amount:
    return int(number) if number == int(number) else Fraction(number)


def _added(a: Counts, b: Counts) -> Counts:
    return a | {key: a.get(key, 0) + count for key, count in b.items()}
