"""Stand-ins for the parts of a fact that a rule isn't shown. Any use of one raises an error."""

from collections.abc import Container
from typing import Any, NoReturn

from handrank.rules.shape import HiddenFactError

_OPERATORS = {name for name in (*dir(int), *dir(str)) if name.startswith("__")}
_OPERATORS -= {"__class__", "__doc__", "__getattribute__", "__init__", "__init_subclass__"}
_OPERATORS -= {"__new__", "__setattr__", "__subclasshook__"}


class StandInError(HiddenFactError):
    """A rule used a stand-in. It needs only the parts of a fact that this names."""


class Hidden:
    """Stands in for a number or a string.

    A use that it can't notice is a `TypeError`, apart from those that `rules/habits.py` looks for.
    """

    def __init__(self, *facts: int | str) -> None:
        self._facts = facts

    def _is_needed(self, *_: object) -> NoReturn:
        raise StandInError(*self._facts)

    __getattr__ = _is_needed
    __class__ = property(_is_needed)


for _name in _OPERATORS:
    setattr(Hidden, _name, Hidden._is_needed)


class PartlyShownSuits(Hidden):
    """Stands in for `shape.suits`. Only the letters at the positions `shown` may be read."""

    def __init__(self, letters: str, shown: Container[object]) -> None:
        super().__init__(*range(len(letters)))
        self._letters, self._shown = letters, shown

    def __len__(self) -> int:
        return len(self._letters)

    def __getitem__(self, index: Any) -> str:
        found = range(len(self._letters))[index]
        read = found if isinstance(found, range) else [found]
        if hidden := [position for position in read if position not in self._shown]:
            raise StandInError(*hidden)
        return self._letters[index]
