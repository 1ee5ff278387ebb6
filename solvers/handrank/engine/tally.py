"""Who won how many deals: the result of a simulation, from which every figure is worked out.

A hand's *claim* says what it wins in one deal: `(1,)` is the whole pot, and `(2,)` is a pot shared
by two (see `rules/pots.py`). A tally has a column for each claim and a row for each hand, just as
the kernels count them. Here the first hand wins 6 of 10 deals, the second wins 3, and one is tied:

>>> tally = Tally(deals=10, weight=10, claims=[(1,), (2,)], counts=[[6, 1], [3, 1]])
>>> tally.equity(0), tally.wins(0), tally.ties(0), tally.split_pots
(0.65, 6, 1, 1)

A tally holds integers and fractions, never floats. So the sum of a job's chunks is the same in any
order, and threads change no result.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import fsum
from operator import add, itemgetter, mul
from typing import Any, Self, TypeVar

from handrank.rules.pots import BOTH_HALVES, WHOLE, Claim, share

Z95 = 1.959963984540054
"""A normal variable is within this many standard deviations of its mean 95 times in 100."""

Amount = int | Fraction
"""A number of deals. In an exact count of weighted ranges, it is their total weight."""
Key = TypeVar("Key")
_WHOLE_POT_CLAIMS = WHOLE, BOTH_HALVES


@dataclass(eq=False)
class Tally:
    """The counts for some deals: one chunk of a job, or all of it. Tallies add up with `+`."""

    deals: int = 0
    weight: Amount = 0
    """The total weight of the deals. Without weighted ranges it equals `deals`."""
    claims: Sequence[Claim] = ()
    """The claim that each column of `counts` is for."""
    counts: Sequence[Sequence[Amount]] = ()
    """By hand and claim, how often the hand had the claim. Lost deals are not counted."""
    levels: dict[int, dict[Any, Amount]] = field(default_factory=dict)
    """By hand and *level*, how often the hand ended on the level. A level is a category, numbered
    from 0 for the weakest, or else a score. It is empty unless the job wanted levels."""
    outcomes: dict[tuple[int, ...], Amount] = field(default_factory=dict)
    """How often each *outcome* came up, which says of each hand whether it was ahead of, even with
    or behind those before it (see `Job.orders`). It is empty unless the job had side pots."""

    @classmethod
    def of_claims(
        cls, deals: int, weight: Amount, claims_by_hand: Sequence[Mapping[Claim, Amount]]
    ) -> Self:
        """Makes a tally, given for each hand how often it had each of its claims."""
        claims = sorted(set().union(*claims_by_hand))
        counts = [[count_of.get(claim, 0) for claim in claims] for count_of in claims_by_hand]
        return cls(deals, weight, claims, counts)

    def equity(self, hand: int) -> float:
        """Returns the hand's mean share of the pot."""
        equity = self._pots_won(hand) / self.weight
        # Within a chunk, weights are added in floating point, which may overshoot by a rounding
        # error.
        return min(max(equity, 0.0), 1.0)

    def low_equity(self, hand: int) -> float:
        """Returns the part of the hand's equity that comes from the second half of a split pot."""
        # A claim to a divided pot has two items: how many hands share the high, and the low.
        low_shares = [
            count * share((0, claim[1]))
            for claim, count in self.claims_of(hand).items()
            if len(claim) > 1
        ]
        return max(fsum(low_shares) / self.weight, 0.0)  # Rounding could leave it just below 0.

    def margin(self, hand: int) -> float:
        """Returns half the width of the 95% interval for the hand's equity, in a sample."""
        squares = [count * share(claim) ** 2 for claim, count in self.claims_of(hand).items()]
        return float(margin_of(self.deals, self._pots_won(hand), fsum(squares)))

    def wins(self, hand: int) -> int:
        """Returns in how many deals the hand took the whole pot."""
        return self._as_deals(self._whole_pots(hand))

    def ties(self, hand: int) -> int:
        """Returns in how many deals the hand took a part of the pot."""
        return self._as_deals(sum(self.counts[hand]) - self._whole_pots(hand))

    @property
    def split_pots(self) -> int:
        """In how many deals no hand took the whole pot."""
        won_outright: Amount = 0
        for column, claim in enumerate(self.claims):
            if claim in _WHOLE_POT_CLAIMS:
                won_outright += sum(map(itemgetter(column), self.counts))
        return self._as_deals(self.weight - won_outright)

    def claims_of(self, hand: int) -> dict[Claim, Amount]:
        """Returns how often the hand had each claim. Claims that it never had are left out."""
        pairs = zip(self.claims, self.counts[hand], strict=True)
        return {claim: count for claim, count in pairs if count}

    def chances_of(self, hand: int) -> dict[int, float]:
        """Returns the share of the deals in which the hand ended on each level."""
        counts = self.levels[hand]
        # With weighted ranges, rounding could leave a count just below 0.
        return {level: max(float(count / self.weight), 0.0) for level, count in counts.items()}

    def weighted(self, weight: float | Fraction) -> "Tally":
        """Returns the tally of the same deals, if each of them has this weight."""
        factor = exact_amount(weight)
        if factor == 1:
            return self
        return Tally(
            self.deals,
            self.weight * factor,
            self.claims,
            counts=[[count * factor for count in row] for row in self.counts],
            levels={hand: _multiplied(counts, factor) for hand, counts in self.levels.items()},
            outcomes=_multiplied(self.outcomes, factor),
        )

    def __add__(self, other: "Tally") -> "Tally":
        total = self._add_claims(other)
        total.levels = dict(self.levels)
        for hand, counts in other.levels.items():
            total.levels[hand] = _added(self.levels.get(hand, {}), counts)
        total.outcomes = _added(self.outcomes, other.outcomes)
        return total

    def __eq__(self, other: object) -> bool:
        """Tallies are equal if their figures are, whichever columns their methods chose."""
        return isinstance(other, Tally) and self._figures() == other._figures()

    def _figures(self) -> tuple[object, ...]:
        return self.deals, self.weight, self._claims_by_hand(), self.levels, self.outcomes

    def _claims_by_hand(self) -> list[dict[Claim, Amount]]:
        return [self.claims_of(hand) for hand in range(len(self.counts))]

    def _add_claims(self, other: "Tally") -> "Tally":
        """Returns the sum of two tallies, without their levels and outcomes."""
        deals = self.deals + other.deals
        weight = self.weight + other.weight
        if not (self.counts and other.counts):  # One has no rows, as the empty `Tally()` has none.
            counted = self if self.counts else other
            return Tally(deals, weight, counted.claims, counted.counts)
        if self.claims == other.claims:
            rows = zip(self.counts, other.counts, strict=True)
            counts = [list(map(add, ours, theirs)) for ours, theirs in rows]
            return Tally(deals, weight, self.claims, counts)
        # The two have different columns, so their counts are matched up by claim.
        claims_by_hand = list(map(_added, self._claims_by_hand(), other._claims_by_hand()))
        return Tally.of_claims(deals, weight, claims_by_hand)

    def _pots_won(self, hand: int) -> float:
        """Returns the sum of the hand's shares of the pot, over all the deals."""
        return fsum(map(mul, self.counts[hand], map(share, self.claims)))

    def _whole_pots(self, hand: int) -> Amount:
        """Returns the weight of the deals in which the hand took the whole pot."""
        pairs = zip(self.claims, self.counts[hand], strict=True)
        return sum([count for claim, count in pairs if claim in _WHOLE_POT_CLAIMS])

    def _as_deals(self, weight: Amount) -> int:
        """Converts part of the total weight to the same share of the deals, rounded."""
        if self.weight == self.deals:
            return round(weight)
        return round(Fraction(weight * self.deals, self.weight))


def margin_of(trials: Any, total: Any, squares: Any) -> Any:
    """Returns half the width of the 95% interval for the mean of values from 0 to 1.

    `total` is the sum of the values, and `squares` of their squares. Each may be an array.
    As in Agresti and Coull's interval, about two ones and two zeros are added to the sample, so
    that what never came up in a small sample is not reported as impossible.
    """
    added = Z95**2 / 2
    size = trials + 2 * added
    mean = (total + added) / size
    mean_square = (squares + added) / size
    return Z95 * (abs(mean_square - mean**2) / size) ** 0.5


def mean_and_variance(counts: Iterable[tuple[float, Amount]]) -> tuple[float, float]:
    """Returns the mean and the variance of some values, each given with how often it came up.

    The sums are exact, so that two plays of equal value come out exactly equal.
    """
    exact = [(exact_amount(value), count) for value, count in counts]
    size = sum(count for _, count in exact)
    total = sum(value * count for value, count in exact)
    squares = sum(value**2 * count for value, count in exact)
    mean = Fraction(total, size)
    variance = Fraction(squares * size - total**2, size**2)
    return float(mean), float(variance)


def exact_amount(number: float | Fraction) -> Amount:
    """Returns the same number as an `int` or a `Fraction`, since a tally holds no floats."""
    return int(number) if number == int(number) else Fraction(number)


def exact_amounts(counts: dict[Key, Any]) -> dict[Key, Amount]:
    """Returns the counts, with any floats among them made exact."""
    if float not in map(type, counts.values()):
        return counts
    return {key: exact_amount(count) for key, count in counts.items()}


def _multiplied(counts: dict[Key, Amount], factor: Amount) -> dict[Key, Amount]:
    return {key: count * factor for key, count in counts.items()}


def _added(first: dict[Key, Amount], second: dict[Key, Amount]) -> dict[Key, Amount]:
    """Adds two sets of counts, key by key. A `Counter` would be slower, and drop negative sums."""
    if not first:
        return dict(second)
    return first | {key: first.get(key, 0) + count for key, count in second.items()}
