"""`list_rulesets`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from handrank.registry import listings
from handrank.showing.blocks import Column, Columns, Question
from handrank.showing.records import Record, entries_of
from handrank.showing.results import Fixed, Result


@dataclass(frozen=True, slots=True, repr=False)
class Listing(Record):
    name: str
    source: str
    """`built-in`, or the package that installed it."""
    description: str
    error: str | None
    """Why a plugin doesn't load."""


@dataclass(frozen=True, slots=True, repr=False)
class Listings(Result, Sequence[Listing]):
    rulesets: tuple[Listing, ...]

    def __len__(self) -> int:
        return len(self.rulesets)

    @overload
    def __getitem__(self, index: int) -> Listing: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Listing, ...]: ...
    def __getitem__(self, index: int | slice) -> Listing | tuple[Listing, ...]:
        return self.rulesets[index]

    def _rows(self) -> Iterator[dict[str, Any]]:
        return map(entries_of, self.rulesets)


def list_rulesets() -> Listings:
    """The built-in games, and then the installed plugins."""
    found = tuple(Listing(*each) for each in listings())
    columns = [
        Column("Ruleset", [each.name for each in found]),
        Column("Source", [each.source for each in found]),
        Column("Description", [each.error or each.description for each in found]),
    ]
    return Listings(found)._with(Fixed(Question("Rulesets", []), [Columns(columns)]))
