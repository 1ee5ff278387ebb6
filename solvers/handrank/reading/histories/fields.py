"""Takes checked values out of a hand in JSON or TOML, which may hold anything under any key.

A value of the wrong kind raises an `UnreadError` that names its field. The review then lists
that hand as unread, and goes on to the next. `name` is always the field's name, for that message.
"""

import reprlib
from decimal import Decimal
from typing import Any, TypeVar

from handrank.reading.histories.played_hand import ZERO, UnreadError

T = TypeVar("T")
CURRENCY_BY_SIGN = {
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "¥": "CNY",
    "₹": "INR",
    "Rs.": "INR",
    "₮": "USDT",
}
NUMBER_TOO_LARGE = "it has a number that is too large"
_LARGEST_AMOUNT = 10**18
_MOST_DECIMALS = 8
_NAME_OF_KIND: dict[type, str] = {list: "a list", dict: "an object", str: "text"}
_COLLECTIONS = (list, dict)


def field_of(owner: object, name: str, kind: type[T], default: T | None = None) -> T:
    """Returns a field of an object, which must be of this `kind`: `list`, `dict` or `str`.

    With a `default`, the field may also be absent, null or "".
    """
    value = owner.get(name) if isinstance(owner, dict) else None
    if value in (None, "") and default is not None:
        return default
    if not isinstance(value, kind):
        actual = "missing" if value is None else _abridged(value)
        raise UnreadError(f"{name} is {actual}; expected {_NAME_OF_KIND[kind]}")
    return value


def text_in(value: object, name: str) -> str:
    """Returns a single value, such as a number or a time, as text. An absent value gives ""."""
    if isinstance(value, _COLLECTIONS):
        raise UnreadError(f"{name} is {_abridged(value)}; expected text, or a number")
    return "" if value is None else str(value)


def currency_in(owner: object, name: str) -> str:
    """Returns the currency in a field as a code, such as `USD` for `$`, or "" if it is absent.

    Any text but a known sign is returned in capitals.
    """
    currency = field_of(owner, name, str, "").strip()
    return CURRENCY_BY_SIGN.get(currency, currency.upper())


def chips_in(value: Any, name: str) -> Decimal:
    """Returns an amount that is given as a number or as text. An absent amount is 0.

    A program's float may have a rounding error, which is removed:

    >>> chips_in(Decimal("0.30000000000000004"), "amount")
    Decimal('0.3')
    """
    if not value and value is not False:  # `false` isn't an amount, and is refused below.
        return ZERO
    if type(value) is int and 0 < value <= _LARGEST_AMOUNT:  # This is the usual case, and is quick.
        return Decimal(value)
    try:
        amount = Decimal(value)
        # `Decimal` would take `True` for 1, and a list for a sign, digits and an exponent.
        is_amount = ZERO <= amount <= _LARGEST_AMOUNT and not isinstance(value, (bool, list))
    except (ArithmeticError, TypeError, ValueError):
        is_amount = False
    if not is_amount:
        raise UnreadError(f"{name} is {_abridged(value)}; expected an amount")
    rounded = round(amount, _MOST_DECIMALS)
    if rounded == amount:
        return amount or ZERO  # Text such as "-0.00" gives a plain zero.
    # `normalize` drops the trailing zeros, and the `f` format keeps 100 from becoming 1E+2.
    return Decimal(f"{rounded.normalize():f}")


def _abridged(value: object) -> str:
    """Returns a short form of a value for a message, however long or deep the value is."""
    return f"{value!s:.40}" if isinstance(value, Decimal) else reprlib.repr(value)
