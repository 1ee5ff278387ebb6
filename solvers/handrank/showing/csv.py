"""Rows as CSV, for spreadsheets."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain
from typing import Any

from handrank.showing.blocks import printable
from handrank.showing.records import Sheet

_FORMULA_SIGNS = "=", "+", "-", "@"


def csv_lines(sheet: Sheet) -> Iterator[str]:
    """Yields many lines at a time."""
    for batch in chain([{key: [key] for key in sheet.header}], sheet.batches):
        columns = (_cells(batch[key]) for key in sheet.header)
        csv.writer(text := StringIO(), lineterminator="\n").writerows(zip(*columns, strict=True))
        yield text.getvalue().removesuffix("\n")


def _cells(column: list[Any]) -> Iterable[object]:
    """Like `_cell` for each value. It is quick if none needs a change."""
    kinds = set(map(type, column))
    if kinds == {tuple} and isinstance(next(chain(*column[:1]), 0), str):
        column, kinds = list(map(" ".join, column)), {str}
    if kinds == {str}:
        text = "".join(column)
        if text.isprintable() and not any(sign in text for sign in _FORMULA_SIGNS):
            return column
    return column if kinds.isdisjoint([str, tuple]) else map(_cell, column)


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading `'`."""
    if isinstance(value, tuple):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.startswith(_FORMULA_SIGNS) else printable(value)
