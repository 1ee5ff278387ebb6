"""Weights: what a number means, and which holds where two terms have the same hand."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.deals import Combination
from handrank.errors import InputError, quoted

SPELLINGS = "AQs:0.75, AQs:75%, AQs@75 or [75]AQs,KK[/75]"
MOST_WEIGHT = 1.01
"""Solvers round, so a little over 1 is taken as 1."""
_LEAST_WEIGHT = 1e-300
"""A smaller weight is raised to this, which is near the least that a float can hold. A deal in
which that would matter is refused."""


class Weighted(NamedTuple):
    text: str
    hands: Sequence[Combination]
    weight: float | None = None
    """None if it was given none."""

    @property
    def share(self) -> float:
        return 1.0 if self.weight is None else self.weight


def as_weight(number: str, whole: int = 1) -> float:
    """Returns the weight that a decimal number gives, as a share of `whole`."""
    digits, _, _ = number.lower().partition("e")
    if not digits.strip("0."):
        return 0.0
    return min(max(float(number) / whole, _LEAST_WEIGHT), 1.0)


def widest_first(terms: list[Weighted]) -> list[Weighted]:
    """Orders the terms so that the last with some hand has its weight.

    That is the term which lies wholly inside the others. If none does, the range is refused.
    """
    if len({term.share for term in terms}) < 2:
        return terms
    terms, narrowest = sorted(terms, key=lambda term: len(term.hands)), dict[Combination, int]()
    for index, term in enumerate(terms):
        overlapping = {narrowest.setdefault(hand, index) for hand in term.hands}
        if others := [terms[each] for each in overlapping if terms[each].share != term.share]:
            hands = set(term.hands)
            for other in others:
                if len(other.hands) == len(hands) or not hands.issuperset(other.hands):
                    a, b = other.text[:40], term.text[:40]
                    apart = "" if a == b else f", as in ({a}!{b}),{b} or {a},({b}!{a})"
                    raise InputError(
                        f"{quoted(a)} and {quoted(b)} give some hands two weights; expected each"
                        f" hand once{apart}"
                    )
    return terms[::-1]


def weights_of(terms: list[Weighted]) -> dict[Combination, float]:
    return {hand: term.share for term in widest_first(terms) for hand in term.hands}
