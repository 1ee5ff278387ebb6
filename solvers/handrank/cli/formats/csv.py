"""CSV, for spreadsheets: a row for each hand."""

import csv
from collections.abc import Iterator
from itertools import chain
from types import SimpleNamespace
from typing import Any

from handrank.cli.terminal import printable
from handrank.results import Result, entries_of


def render(result: Result[Any]) -> Iterator[str]:
    first = next(_rows(result))
    # Rows differ in their columns only with cards to come, when there are few enough to scan.
    typical = [first] if "category" in first and not hasattr(result, "tables") else _rows(result)
    header = list(dict.fromkeys(chain.from_iterable(typical)))
    # `writerow` returns what the file's `write` does: here, the line itself.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="")
    yield writer.writerow(header)
    for row in _rows(result):
        yield writer.writerow([_cell(row.get(column)) for column in header])


def _rows(result: Result[Any]) -> Iterator[dict[str, Any]]:
    """Each hand's JSON, with the line, deals and seed of its table or matchup."""
    whole = entries_of(result)
    for deal in map(entries_of, whole.get("tables") or whole.get("matchups") or [whole]):
        line, method = (
            {k: deal[k] for k in keys if k in deal} for keys in (["line"], ["deals", "seed"])
        )
        for hand in map(entries_of, deal["hands"]):
            row = line | hand | method
            categories = row.pop("categories", {})
            yield row | categories


def _cell(value: object) -> object:
    """Returns a cell's value. Text that a spreadsheet would take for a formula gets a leading
    `'`."""
    if isinstance(value, tuple):
        value = " ".join(value)
    if isinstance(value, str):
        return "'" * value.startswith(("=", "+", "-", "@")) + printable(value)
    return value
