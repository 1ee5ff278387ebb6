"""A record as JSON, for programs. It is the record's `to_dict()`, whose keys are a contract."""

import json
from collections.abc import Iterator
from typing import Any

from more_itertools import mark_ends

from handrank.showing.records import Record, batches_of, entries_of, is_list_of_rows

_dumps = json.JSONEncoder(
    default=lambda it: entries_of(it) if isinstance(it, Record) else list(it)
).encode


def json_lines(record: Record) -> Iterator[str]:
    """The top two levels have a line for each item. So a long list is never all in memory."""
    yield "{"
    for _, is_last, (key, value) in mark_ends(entries_of(record).items()):
        start, comma = f"  {_dumps(key)}: ", "" if is_last else ","
        if is_list_of_rows(value):
            yield from _spread(f"{start}[", map(_dumps, _rows_in(value)), f"]{comma}")
        elif value and isinstance(value, dict):
            items = (f"{_dumps(name)}: {_dumps(each)}" for name, each in value.items())
            yield from _spread(f"{start}{{", items, f"}}{comma}")
        else:
            yield f"{start}{_dumps(value)}{comma}"
    yield "}"


def _spread(opening: str, items: Iterator[str], closing: str) -> Iterator[str]:
    yield opening
    yield from (f"    {item}{'' if is_last else ','}" for _, is_last, item in mark_ends(items))
    yield f"  {closing}"


def _rows_in(rows: Any) -> Iterator[object]:
    if not (batches := batches_of(rows)):
        yield from rows
        return
    for batch in batches():
        yield from (dict(zip(batch, row, strict=True)) for row in zip(*batch.values(), strict=True))
