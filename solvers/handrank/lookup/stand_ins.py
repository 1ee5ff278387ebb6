"""Stand-ins, which take the place of the suits and values that a rule isn't shown.

A rule is shown as little of a hand as it needs, so that one answer can serve many hands. A whole
fact is hidden by leaving it off the `Shape`. A stand-in hides only a piece of a fact. Any use of it
raises an error that says what it stands for, so the rule can be asked again with that piece shown.
Here a rule may read the suit of the first of three cards, and is stopped at the third:

>>> suits = PartlyShownSuits("shh", shown={0})
>>> suits[0]
's'
>>> try:
...     suits[-1]
... except StandInError as error:
...     print("needs the suits at", error.args)
needs the suits at (2,)
"""

from collections.abc import Container
from typing import Any, NoReturn

from handrank.rules.shape import HiddenFactError

_NEEDED_BY_PYTHON = {
    "__class__",
    "__doc__",
    "__getattribute__",
    "__init__",
    "__init_subclass__",
    "__new__",
    "__setattr__",
    "__subclasshook__",
}
"""The special names that a stand-in needs to function."""
_OPERATORS = {name for name in dir(int) + dir(str) if name.startswith("__")} - _NEEDED_BY_PYTHON
"""The special methods through which a number or a string can be used, such as `__eq__`."""


class StandInError(HiddenFactError):
    """A rule used a stand-in. The `args` say which pieces of a fact it must be shown.

    Each is a card's position, for that card's suit; or "own" or "shared", for the values of the
    player's own cards or of the board's.
    """


class FactStandIn:
    """Takes the place of a number or a string, and raises `StandInError` when it is used.

    Some uses bypass its methods. `"cdh".index(stand_in)` raises a `TypeError`, which also stops the
    rule. `is`, `id` and `type` raise nothing, so `rules/habits.py` looks for them in a rule's code.
    """

    def __init__(self, *stands_for: int | str) -> None:
        self._stands_for = stands_for

    def _stop_the_rule(self, *_: object) -> NoReturn:
        raise StandInError(*self._stands_for)

    __getattr__ = _stop_the_rule
    __class__ = property(_stop_the_rule)  # `isinstance` and `match` read this.


for _operator in _OPERATORS:
    setattr(FactStandIn, _operator, FactStandIn._stop_the_rule)


class PartlyShownSuits(FactStandIn):
    """Takes the place of `shape.suits`. Only its length, and the positions `shown`, may be read."""

    def __init__(self, letters: str, shown: Container[object]) -> None:
        super().__init__(*range(len(letters)))  # Any other use, such as `count`, needs every suit.
        self._letters = letters
        self._shown = shown

    def __len__(self) -> int:
        return len(self._letters)

    def __getitem__(self, index: Any) -> str:
        # Indexing a range resolves a slice or a negative index, just as the string would.
        selected = range(len(self._letters))[index]
        positions = selected if isinstance(selected, range) else [selected]
        hidden = [position for position in positions if position not in self._shown]
        if hidden:
            raise StandInError(*hidden)
        return self._letters[index]
