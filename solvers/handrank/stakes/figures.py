"""This module writes amounts of chips or money as text, for the results that show stakes."""

from collections.abc import Sequence
from math import ceil, log10

MOST_DECIMALS = 12


def format_amounts(amounts: Sequence[float]) -> list[str]:
    """Returns the amounts as text, all with the same number of decimals so that they line up.

    Whole amounts get none: 1500 and 25 give `1,500` and `25`, but 1500 and 2.5 give `1,500.00`
    and `2.50`.
    """
    are_whole = all(amount == round(amount) for amount in amounts)
    decimals = 0 if are_whole else decimals_for(amounts)
    return [f"{amount:,.{decimals}f}" for amount in amounts]


def decimals_for(amounts: Sequence[float]) -> int:
    """Returns how many decimals to show: two, or more to give the largest amount three digits.

    >>> decimals_for([129.49, 28.8]), decimals_for([0.0456, 0.001])
    (2, 4)
    """
    largest = max(map(abs, amounts)) or 1
    place_of_first_digit = ceil(-log10(largest))  # 1 for tenths, 2 for hundredths, and so on.
    return min(max(2, place_of_first_digit + 2), MOST_DECIMALS)
