"""Telling whether a program has changed a ruleset since some moment."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any


class Snapshot:
    """The attributes of some classes and objects, as they are now."""

    def __init__(self, owners: Iterable[object]) -> None:
        self._live = [vars(each) for each in owners if hasattr(each, "__dict__")]
        self._kept = list(map(_copied, self._live))

    def is_current(self) -> bool:
        try:
            if self._live == self._kept:
                return True
            # Python adds names of its own, such as `__slotnames__` when an instance is pickled.
            live, kept = (list(map(_without_dunders, each)) for each in (self._live, self._kept))
            if live != kept:
                return False
        except ValueError:  # An array was replaced, and arrays compare item by item.
            return False
        self._kept = list(map(_copied, self._live))
        return True


def _copied(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """A list can be changed in place, so it is copied too. `__annotations__` is of no interest."""
    stated = _without_dunders(attributes).items()
    return {**attributes, **{k: copy(v) for k, v in stated if isinstance(v, list | dict | set)}}


def _without_dunders(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if not name.startswith("__")}
