"""CSV, for spreadsheets: a row for each hand."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from types import SimpleNamespace
from typing import Any

from handrank.cli.terminal import printable
from handrank.results import Result, batches_of, entries_of

_FORMULA_SIGNS = "=", "+", "-", "@"


def render(result: Result[Any]) -> Iterator[str]:
    first = next(_rows(result))
    # Rows differ in their columns only with cards to come, when there are few enough to scan.
    typical = [first] if "category" in first and not hasattr(result, "tables") else _rows(result)
    header = list(dict.fromkeys(chain.from_iterable(typical)))
    # `writerow` returns what the file's `write` does: here, the line itself.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="")
    yield writer.writerow(header)
    if batches := batches_of(entries_of(result).get("hands", ())):
        for batch in batches():
            same = {key: [first[key]] * len(batch["name"]) for key in header if key not in batch}
            columns = (_cells(same.get(key) or batch[key]) for key in header)
            yield from map(writer.writerow, zip(*columns, strict=True))
        return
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


def _cells(column: list[Any]) -> Iterable[object]:
    """Like `_cell` for each value of a column, of one type. It is quick if none needs a change."""
    if isinstance(column[0], tuple):
        column = list(map(" ".join, column))
    if not isinstance(column[0], str):
        return column
    text = "".join(column)
    is_safe = text.isprintable() and not any(sign in text for sign in _FORMULA_SIGNS)
    return column if is_safe else map(_cell, column)


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading `'`."""
    if isinstance(value, tuple):
        value = " ".join(value)
    if isinstance(value, str):
        return "'" * value.startswith(_FORMULA_SIGNS) + printable(value)
    return value
