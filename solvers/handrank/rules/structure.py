"""How many cards a game's hands have, and which of them may play."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

Places = tuple[int, ...]
"""Indexes into a hand's cards."""


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """The part of a game that both halves of a split pot share. `Ruleset` explains the fields."""

    size: int
    spare: int
    hole: Sequence[int]
    board: int
    deals_up: bool
    choices: Callable[[Places, Places], Iterable[Places]]
    plays_any: bool

    @cached_property
    def whole_sizes(self) -> range:
        """The sizes that a whole hand may have.

        There are none if one could be taken for a seat, or if the rule treats the board's cards
        differently from a seat's, as Omaha does.
        """
        sizes = range(self.size, self.size + self.spare + 1)
        seats_only = set(sizes) & set(self.hole) or (self.board and not self.plays_any)
        return range(0) if seats_only else sizes

    @property
    def dealt_size(self) -> int:
        """How many cards each player is dealt."""
        return self.hole[0] if self.hole else self.size


def stated_by(ruleset: object, kind: type[Structure] = Structure) -> dict[str, Any]:
    """Returns a ruleset's values for the fields of the dataclass `kind`."""
    names = (field.name for field in fields(kind) if not field.kw_only)
    return {name: getattr(ruleset, name) for name in names}
