"""Who won how many deals. Tallies hold no floats, so their sum is the same in any order."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import fsum
from typing import Any, TypeVar

from handrank.rules.pots import BOTH_HALVES, WHOLE, Claim, share

Z95 = 1.959963984540054

Amount = int | Fraction
"""A number of deals. In an exact count of weighted ranges, it is their total weight."""
K = TypeVar("K")
_WHOLE_POTS = WHOLE, BOTH_HALVES


@dataclass(frozen=True)
class Tally:
    deals: int = 0
    weight: Amount = 0
    """The total weight of the deals. Without weighted ranges it equals `deals`."""
    pots: dict[tuple[int, Claim], Amount] = field(default_factory=dict)
    """For each hand and claim, in how many deals the hand had that claim to the pot."""
    levels: dict[int, dict[Any, Amount]] = field(default_factory=dict)
    """For each hand and level, how often the hand ended there. It is empty unless it was wanted."""
    outcomes: dict[tuple[int, ...], Amount] = field(default_factory=dict)
    """How often each list of `leads` came up: for each of `Job.orders`, those of each half."""

    def __add__(self, other: "Tally") -> "Tally":
        pots = _added(self.pots, other.pots)
        levels = {it: _added(self.levels.get(it, {}), each) for it, each in other.levels.items()}
        deals, weight = self.deals + other.deals, self.weight + other.weight
        return Tally(
            deals, weight, pots, self.levels | levels, _added(self.outcomes, other.outcomes)
        )

    def weighted(self, weight: float) -> "Tally":
        if (times := amount(weight)) == 1:
            return self
        levels = {hand: _times(each, times) for hand, each in self.levels.items()}
        pots, outcomes = _times(self.pots, times), _times(self.outcomes, times)
        return Tally(self.deals, self.weight * times, pots, levels, outcomes)

    @property
    def split_pots(self) -> int:
        won = [count for (_, claim), count in self.pots.items() if claim in _WHOLE_POTS]
        return self._as_deals(self.weight - sum(won))

    def wins_and_ties(self, hand: int) -> tuple[int, int]:
        pots = self.claims_of(hand)
        whole = pots.get(WHOLE, 0) + pots.get(BOTH_HALVES, 0)
        return self._as_deals(whole), self._as_deals(sum(pots.values()) - whole)

    def equity(self, hand: int) -> float:
        return min(max(self._shares(hand, power=1) / self.weight, 0.0), 1.0)

    def low_equity(self, hand: int) -> float:
        """The part of its equity that it wins with the second half of a split pot."""
        pots = self._by_hand.get(hand, {}).items()
        lows = [count * share((0, claim[1])) for claim, count in pots if len(claim) > 1]
        return max(fsum(lows) / self.weight, 0.0)

    def chances_of(self, hand: int) -> dict[int, float]:
        """Returns how often the hand ended on each level."""
        return {it: max(float(n / self.weight), 0.0) for it, n in self.levels[hand].items()}

    def margin(self, hand: int) -> float:
        """Half the width of the 95% interval for a sampled equity."""
        return float(margin_of(self.deals, *(self._shares(hand, power) for power in (1, 2))))

    def claims_of(self, hand: int) -> dict[Claim, Amount]:
        """Returns how often the hand had each claim. The deals that it lost are left out."""
        return self._by_hand.get(hand, {})

    def _as_deals(self, weight: Amount) -> int:
        if self.weight == self.deals:
            return round(weight)
        return round(Fraction(weight * self.deals, self.weight))

    def _shares(self, hand: int, power: int) -> float:
        pots = self._by_hand.get(hand, {})
        return fsum([count * share(claim) ** power for claim, count in pots.items()])

    @cached_property
    def _by_hand(self) -> dict[int, dict[Claim, Amount]]:
        by_hand: dict[int, dict[Claim, Amount]] = defaultdict(dict)
        for (hand, claim), count in self.pots.items():
            by_hand[hand][claim] = count
        return by_hand


def margin_of(trials: Any, total: Any, squares: Any) -> Any:
    """Half the width of the 95% interval for the mean of shares, from 0 to 1, with these sums.

    As in Agresti and Coull's interval, about two ones and two zeros are added, so that what never
    came up in a small sample is not reported as impossible. It takes numbers or arrays.
    """
    added = Z95**2 / 2
    size = trials + 2 * added
    mean, square = (total + added) / size, (squares + added) / size
    return Z95 * (abs(square - mean**2) / size) ** 0.5


def mean_and_variance(counts: Iterable[tuple[float, Amount]]) -> tuple[float, float]:
    """Each item is a value, and how often it came up. Equal means come out exactly equal."""
    exact = [(amount(value), count) for value, count in counts]
    total, first, second = (sum(it**power * count for it, count in exact) for power in range(3))
    return float(Fraction(first, total)), float(Fraction(second * total - first**2, total**2))


def amount(number: float) -> Amount:
    return int(number) if number == int(number) else Fraction(number)


def amounts(counts: dict[K, Any]) -> dict[K, Amount]:
    are_whole = float not in map(type, counts.values())
    return counts if are_whole else {key: amount(count) for key, count in counts.items()}


def _times(counts: dict[K, Amount], times: Amount) -> dict[K, Amount]:
    return {key: count * times for key, count in counts.items()}


def _added(a: dict[K, Amount], b: dict[K, Amount]) -> dict[K, Amount]:
    return a | ({key: a.get(key, 0) + count for key, count in b.items()} if a else b)
