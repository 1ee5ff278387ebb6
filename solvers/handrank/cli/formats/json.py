"""JSON, for programs: the result's `to_dict()`. Its keys are a contract."""

import json
from collections.abc import Iterator
from typing import Any

from more_itertools import mark_ends

from handrank.results import Result, batches_of, entries_of

_dumps = json.JSONEncoder(
    default=lambda it: entries_of(it) if isinstance(it, Result) else list(it)
).encode


def render(result: Result[Any] | dict[str, Any]) -> Iterator[str]:
    """Yields the JSON of a result whose last key is a list, an item a line, to save memory."""
    *head, (key, items) = entries_of(result).items()
    yield "{"
    yield from (f"  {_dumps(name)}: {_dumps(value)}," for name, value in head)
    yield f"  {_dumps(key)}: ["
    if batches := batches_of(items):
        items = (
            dict(zip(batch, row, strict=True))
            for batch in batches()
            for row in zip(*batch.values(), strict=True)
        )
    for _, last, item in mark_ends(items):
        yield f"    {_dumps(item)}{'' if last else ','}"
    yield "  ]\n}"


def indented(result: Result[Any]) -> list[str]:
    """Returns the JSON of a small result, fully indented."""
    return [json.dumps(result.to_dict(), indent=2)]
