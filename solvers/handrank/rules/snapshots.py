"""Telling whether a program has changed a class's attributes, as in `Holdem.lowest_wins = True`.

A built-in game is checked in this way on every call, so that its cached answers are never stale.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any


class Snapshot:
    """The attributes that some classes or objects had at one moment.

    >>> class Game:
    ...     size = 5
    >>> snapshot = Snapshot([Game])
    >>> Game.size = 3
    >>> snapshot.is_current()
    False
    """

    def __init__(self, owners: Iterable[object]) -> None:
        self._live = [vars(owner) for owner in owners if hasattr(owner, "__dict__")]
        """Each owner's namespace itself, which shows any later change."""
        self._recorded = [_copy_namespace(namespace) for namespace in self._live]

    def is_current(self) -> bool:
        """Whether the attributes are still as they were, apart from those such as `__doc__`."""
        try:
            if self._live == self._recorded:
                return True
            for live, recorded in zip(self._live, self._recorded, strict=True):
                if _without_dunders(live) != _without_dunders(recorded):
                    return False
        except ValueError:  # An array was replaced, and arrays compare item by item.
            return False
        # Python added a name of its own, such as `__slotnames__` when an instance is pickled.
        # Record that, so that the quick comparison passes next time.
        self._recorded = [_copy_namespace(namespace) for namespace in self._live]
        return True


def _copy_namespace(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """Copies a namespace, and any list, dict or set in it, since those can be changed in place."""
    copied = dict(namespace)
    for name, value in _without_dunders(namespace).items():
        if isinstance(value, list | dict | set):
            copied[name] = copy(value)
    return copied


def _without_dunders(namespace: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in namespace.items() if not name.startswith("__")}
