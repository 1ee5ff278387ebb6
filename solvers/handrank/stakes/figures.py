"""Amounts as text."""

from collections.abc import Sequence
from math import ceil, log10

MOST_DECIMALS = 12


def in_figures(amounts: Sequence[float]) -> list[str]:
    """All get the same number of decimals: none if all are whole, or else `decimals_for`."""
    decimals = 0 if all(each == round(each) for each in amounts) else decimals_for(amounts)
    return [f"{each:,.{decimals}f}" for each in amounts]


def decimals_for(amounts: Sequence[float]) -> int:
    """It is two, unless that would leave the largest amount with under three digits."""
    largest = max(map(abs, amounts)) or 1
    return min(max(2, 2 + ceil(-log10(largest))), MOST_DECIMALS)
