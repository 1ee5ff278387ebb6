"""Telling whether anything that a plugin's rule uses has changed, so its cached answers are stale.

`Reach` finds all the variables and collections that the rule can use, with a way to read each one
again. `Dependencies` records what they hold, and compares that with a new reading on every call.

Take a rule that returns `WEIGHTS[shape.suits[0]]`, with `WEIGHTS = {"h": 10, "s": 5}`. The record
has which dict that name is bound to, its length, its keys and its values. So both `WEIGHTS = {}`
and `WEIGHTS["h"] = 20` make `is_current` False, and the registry then compiles the game again.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import call, is_

from handrank.rules.reach import Reach
from handrank.rules.ruleset import Ruleset
from handrank.rules.snapshots import Snapshot


class Dependencies:
    """The state of all that some rulesets can reach, at one moment.

    Plain *values*, such as numbers, are compared by equality, which is far quicker for a long list.
    Other *objects* are compared by identity, since whatever is inside them is watched separately.
    """

    def __init__(self, rulesets: Iterable[Ruleset | type[Ruleset]]) -> None:
        self._rulesets = list(rulesets)
        self._record()

    def is_current(self) -> bool:
        """Whether everything is still as it was recorded."""
        # The values include each collection's length. So if they are equal, the number of objects
        # is unchanged too, which `_has_same_objects` doesn't check.
        try:
            return (
                self._built_in_classes.is_current()
                and self._read_values() == self._recorded_values
                and self._has_same_objects()
            )
        except Exception:  # A comparison may fail, as it does if a list has gained a NumPy array.
            return False

    def accept_changes(self) -> None:
        """Records the present state as current, after the rule has written to its own variables."""
        has_as_many = len(list(self._read_objects())) == len(self._recorded_objects)
        if has_as_many and self._has_same_objects():
            # Only plain values can have changed, so no new search is needed.
            self._recorded_values = self._read_values()
        else:
            self._record()

    def _record(self) -> None:
        """Searches for all that the rulesets can reach, and records its state."""
        self._reach = Reach(self._rulesets)
        self.may_write = self._reach.may_write
        """Whether the rule may itself change what it reaches, as a memo or a counter does."""
        self._collections = self._reach.value_collections + self._reach.object_collections
        self._built_in_classes = Snapshot(self._reach.built_in_classes)
        self._recorded_values = self._read_values()
        self._recorded_objects: list[object] = list(self._read_objects())

    # These three run on every call with a plugin, so their loops are left to `map` and `chain`.

    def _read_values(self) -> list[object]:
        """Returns each collection's length, a copy of each array, and each plain value in a list.

        Sets and dicts count as lists here. Each of the `copiers` is a function that makes one copy.
        """
        values = [*map(len, self._collections), *map(call, self._reach.copiers)]
        for items in self._reach.value_collections:
            values += items
        return values

    def _read_objects(self) -> Iterator[object]:
        """Yields what each watched name is bound to, and the items of each collection of objects.

        Each of the `bindings` is a function that reads one name, such as a global or an attribute.
        """
        return chain(map(call, self._reach.bindings), *self._reach.object_collections)

    def _has_same_objects(self) -> bool:
        """Whether each object is the recorded one. This doesn't check that there are as many."""
        return all(map(is_, self._read_objects(), self._recorded_objects))
