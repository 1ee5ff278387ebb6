"""The values of a hand in JSON or TOML, checked."""

import reprlib
from decimal import Decimal
from typing import Any, TypeVar

from handrank.reading.histories.played_hand import ZERO, UnreadError

T = TypeVar("T")
_MOST_CHIPS = 10**18
_MOST_DECIMALS = 8
_KINDS: dict[type, str] = {list: "a list", dict: "an object", str: "text"}
_COLLECTIONS = list, dict
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "Rs.": "INR"}


def field_of(owner: object, name: str, kind: type[T], default: T | None = None) -> T:
    value = owner.get(name) if isinstance(owner, dict) else None
    if value in (None, "") and default is not None:
        return default
    if not isinstance(value, kind):
        found = "missing" if value is None else _shown(value)
        raise UnreadError(f"{name} is {found}; expected {_KINDS[kind]}")
    return value


def text_in(value: object, name: str) -> str:
    """Returns a single value, such as a number or a time, as text. An absent one is empty."""
    if isinstance(value, _COLLECTIONS):
        raise UnreadError(f"{name} is {_shown(value)}; expected text, or a number")
    return "" if value is None else str(value)


def currency_in(owner: object, name: str) -> str:
    """Returns a field's currency as a code. A sign that isn't known stands for itself."""
    currency = field_of(owner, name, str, "").strip()
    return CURRENCIES.get(currency, currency.upper())


def chips_in(value: Any, name: str) -> Decimal:
    """It may be text, or absent. A program's float, such as 0.30000000000000004, is rounded."""
    if not value and value is not False:
        return ZERO
    if type(value) is int and 0 < value <= _MOST_CHIPS:  # Most amounts in PHH need no rounding.
        return Decimal(value)
    try:
        amount = Decimal(value)
        if ZERO <= amount <= _MOST_CHIPS and not isinstance(value, (bool, list)):
            rounded = round(amount, _MOST_DECIMALS)
            return amount or ZERO if rounded == amount else Decimal(f"{rounded.normalize():f}")
    except (ArithmeticError, TypeError, ValueError):
        pass
    raise UnreadError(f"{name} is {_shown(value)}; expected an amount")


def _shown(value: object) -> str:
    """Returns a value for a message, however long or deep it is."""
    return f"{value!s:.40}" if isinstance(value, Decimal) else reprlib.repr(value)
