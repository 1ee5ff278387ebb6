"""This module writes a result's rows as CSV, for spreadsheets.

A tuple, such as a hand's cards, becomes one cell. Text that a spreadsheet would run as a formula
gets a leading `'`:

>>> from handrank.showing.records import sheet_of
>>> for lines in csv_lines(sheet_of([{"name": "=Ann", "cards": ("As", "Kd"), "wins": 7}])):
...     print(lines)
name,cards,wins
'=Ann,As Kd,7
"""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from handrank.showing.blocks import printable
from handrank.showing.records import Sheet, as_one_cell

_FORMULA_SIGNS = ("=", "+", "-", "@")
"""A spreadsheet takes a cell that starts with any of these for a formula."""


def csv_lines(sheet: Sheet) -> Iterator[str]:
    """Yields the header, and then the rows. For speed, one string may hold many lines.

    The rows come in *slices*: many rows at a time, as a list of values for each column's title.
    """
    yield _csv_text([[title] for title in sheet.header])
    for columns in sheet.slices:
        yield _csv_text([columns[title] for title in sheet.header])


def _csv_text(columns: list[list[Any]]) -> str:
    """Returns the CSV for some rows, which are given by column, with no final line ending."""
    rows = zip(*map(_safe_cells, columns), strict=True)
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")


def _safe_cells(column: list[Any]) -> Iterable[object]:
    """Returns the `safe_cell` of each value in a column.

    A file may have a million rows, so the usual kinds of column are checked as a whole.
    """
    types = set(map(type, column))
    if types.isdisjoint([str, tuple]):  # Numbers and None are safe as they are.
        return column
    if types == {tuple} and _is_tuple_of_text(column[0]):  # This is usually each hand's cards.
        column = list(map(" ".join, column))
        types = {str}
    if types == {str} and _is_harmless("".join(column)):
        return column
    return map(safe_cell, column)


def _is_tuple_of_text(values: tuple[object, ...]) -> bool:
    """Whether a tuple holds text. Its first item is taken to be like the rest."""
    return bool(values) and isinstance(values[0], str)


def _is_harmless(text: str) -> bool:
    """Whether the text has no control character, and no sign of a formula anywhere."""
    return text.isprintable() and not any(sign in text for sign in _FORMULA_SIGNS)


def safe_cell(value: object) -> object:
    """Returns a value as one cell that is not a formula, and has no control character."""
    value = as_one_cell(value)
    if not isinstance(value, str):
        return value
    if value.startswith(_FORMULA_SIGNS):
        return "'" + printable(value)
    return printable(value)


def with_mark_for_excel(text: str) -> str:
    """Returns a CSV file's text, with the byte-order mark that Excel needs to read UTF-8."""
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"
