"""This module has the public function `list_rulesets`, which is `solve list`, and its result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from handrank.registry import listings
from handrank.showing.blocks import Column, Columns, Question
from handrank.showing.records import Record, json_items_of
from handrank.showing.results import FixedView, Result


@dataclass(frozen=True, slots=True, repr=False)
class Listing(Record):
    """One ruleset that can be asked for by name."""

    name: str
    source: str
    """`built-in`, or the package that installed the ruleset."""
    description: str
    error: str | None
    """Why a plugin doesn't load, or None if it does."""


@dataclass(frozen=True, slots=True, repr=False)
class Listings(Result, Sequence[Listing]):
    """The result of `list_rulesets`. It can be indexed and looped over, like its `rulesets`."""

    rulesets: tuple[Listing, ...]

    def __len__(self) -> int:
        return len(self.rulesets)

    @overload
    def __getitem__(self, index: int) -> Listing: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Listing, ...]: ...
    def __getitem__(self, index: int | slice) -> Listing | tuple[Listing, ...]:
        return self.rulesets[index]

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns a row of CSV for each ruleset, with a column for each field of its `Listing`."""
        return map(json_items_of, self.rulesets)


def list_rulesets() -> Listings:
    """Lists the built-in games, and then the installed plugins.

    Returns:
        A sequence with a `Listing` for each ruleset: its `name`, `source` and `description`; or
        for a plugin that fails to load, its `error`.

    >>> [game.name for game in handrank.list_rulesets() if game.name.startswith("omaha")]
    ['omaha', 'omaha-hilo']
    """
    rulesets = tuple(
        Listing(name, source, description, error) for name, source, description, error in listings()
    )
    columns = [
        Column("Ruleset", [ruleset.name for ruleset in rulesets]),
        Column("Source", [ruleset.source for ruleset in rulesets]),
        Column("Description", [ruleset.error or ruleset.description for ruleset in rulesets]),
    ]
    # The view is how the result is printed. Its question is the heading of an HTML page.
    view = FixedView(Question("Rulesets", []), [Columns(columns)])
    return Listings(rulesets)._with_view(view)
