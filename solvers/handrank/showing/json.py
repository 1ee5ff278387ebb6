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
    """Each key has a line, and so has each row of a list. So a long list is never all in memory."""
    yield "{"
    for _, is_last, (key, value) in mark_ends(entries_of(record).items()):
        comma = "" if is_last else ","
        if is_list_of_rows(value):
            yield f"  {_dumps(key)}: ["
            for _, is_last_row, row in mark_ends(_rows_in(value)):
                yield f"    {_dumps(row)}{'' if is_last_row else ','}"
            yield f"  ]{comma}"
        else:
            yield f"  {_dumps(key)}: {_dumps(value)}{comma}"
    yield "}"


def _rows_in(rows: Any) -> Iterator[object]:
    if not (batches := batches_of(rows)):
        yield from rows
        return
    for batch in batches():
        yield from (dict(zip(batch, row, strict=True)) for row in zip(*batch.values(), strict=True))
