"""The values of a hand in JSON or TOML, checked."""

from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from handrank.reading.histories.played_hand import ZERO, UnreadError

T = TypeVar("T")
_MOST_CHIPS, _MOST_DECIMALS = 10**18, 8
_KINDS: dict[type, str] = {list: "a list", dict: "an object", str: "text"}


def field_of(owner: object, name: str, kind: type[T], default: T | None = None) -> T:
    value = owner.get(name) if isinstance(owner, dict) else None
    if value in (None, "") and default is not None:
        return default
    if not isinstance(value, kind):
        found = "missing" if value is None else f"{value!r:.40}"
        raise UnreadError(f"{name} is {found}; expected {_KINDS[kind]}")
    return value


def chips_in(value: Any, name: str) -> Decimal:
    """It may be text, or absent. A program's float, such as 0.30000000000000004, is rounded."""
    try:
        amount = Decimal(value or 0)
        if 0 <= amount <= _MOST_CHIPS and not isinstance(value, bool):
            rounded = round(amount, _MOST_DECIMALS)
            return amount or ZERO if rounded == amount else Decimal(f"{rounded.normalize():f}")
    except (InvalidOperation, TypeError, ValueError):
        pass
    raise UnreadError(f"{name} is {value!s:.40}; expected an amount")
