"""This module writes a *record*, such as a result, as JSON. The data is that of its `to_dict()`.

Each key has a line, and so has each row or entry directly under a key. Anything deeper stays on its
row's line. That is easy to read, and lets a list of a million rows be written without ever being
in memory all at once.

>>> print(*json_lines(handrank.narrow("holdem", "KK", "Kh 9h 4c")), sep="\\n")
{
  "range": "KK",
  "combinations": 3,
  "of": 3,
  "weights": {
    "KsKd": 1.0,
    "KsKc": 1.0,
    "KdKc": 1.0
  }
}
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from more_itertools import mark_ends

from handrank.showing.records import Record, column_slices_of, is_list_of_rows, json_items_of


def json_lines(record: Record) -> Iterator[str]:
    """Yields the lines of a record's JSON."""
    yield "{"
    for _, is_last, (key, value) in mark_ends(json_items_of(record).items()):
        start = f"  {_encode(key)}: "
        comma = "" if is_last else ","
        if is_list_of_rows(value):
            yield start + "["
            yield from _item_lines(map(_encode, _rows_to_encode(value)))
            yield "  ]" + comma
        elif value and isinstance(value, dict):
            yield start + "{"
            entries = (f"{_encode(name)}: {_encode(item)}" for name, item in value.items())
            yield from _item_lines(entries)
            yield "  }" + comma
        else:
            yield start + _encode(value) + comma
    yield "}"


def _item_lines(items: Iterable[str]) -> Iterator[str]:
    """Yields an indented line for each item of a list or an object, with commas between them."""
    for _, is_last, item in mark_ends(items):
        yield f"    {item}" if is_last else f"    {item},"


def _rows_to_encode(rows: Any) -> Iterator[object]:
    """Yields each row of a list, as a record or as a dict.

    Some long lists can give their data by column, which is much quicker than making each record.
    """
    make_columns = column_slices_of(rows)
    if not make_columns:
        yield from rows
        return
    for columns in make_columns():
        for values in zip(*columns.values(), strict=True):
            yield dict(zip(columns, values, strict=True))


def _as_dict_or_list(value: Any) -> object:
    """Converts what the `json` module can't encode: a record, or a list that makes rows as read."""
    return json_items_of(value) if isinstance(value, Record) else list(value)


_encode = json.JSONEncoder(default=_as_dict_or_list).encode
