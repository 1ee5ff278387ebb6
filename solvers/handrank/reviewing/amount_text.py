"""This module writes the amounts of a review. A *unit* is what they are in, such as `USD`."""

from collections.abc import Sequence

from handrank.showing.blocks import FIGURES, Column

_UNITS_WITHOUT_CENTS = ("chips", "play money")
_LEAST_WITHOUT_CENTS = 100
"""In those units, an amount of at least this size is shown without decimals."""


def plain_amount(amount: float) -> str:
    """Returns an amount with cents, unless it is whole.

    >>> plain_amount(1250), plain_amount(0.5)
    ('1,250', '0.50')
    """
    return f"{amount:,.2f}".removesuffix(".00")


def signed_amount(amount: float, unit: str) -> str:
    """Returns an amount with its sign. Chips go without decimals, unless they are few and split.

    >>> signed_amount(1250.4, "USD"), signed_amount(1250.4, "chips")
    ('+1,250.40', '+1,250')
    >>> signed_amount(-0.001, "USD")
    '0'
    """
    is_many_chips = unit in _UNITS_WITHOUT_CENTS and abs(amount) >= _LEAST_WITHOUT_CENTS
    is_whole_chips = unit in _UNITS_WITHOUT_CENTS and amount == round(amount)
    decimals = 0 if is_many_chips or is_whole_chips else 2
    if round(amount, decimals) == 0:
        return "0"
    return f"{amount:+,.{decimals}f}"


def column_of_shares(title: str, shares: Sequence[float | None]) -> Column:
    """Returns a column of percentages, with a blank for each None."""
    return Column(title, ["" if share is None else f"{share:.1%}" for share in shares], FIGURES)
