"""CSV, for spreadsheets: a row for each hand."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from handrank.cli.terminal import printable
from handrank.results import Result, batches_of, details_of, entries_of

if TYPE_CHECKING:
    from handrank.judging.studies import Study

_FORMULA_SIGNS = "=", "+", "-", "@"
# `writerow` returns what the file's `write` does: here, the line itself.
_line_of = csv.writer(SimpleNamespace(write=str), lineterminator="").writerow


def render(result: Result[Any]) -> Iterator[str]:
    first = next(_rows(result))
    # Rows differ in their columns only with cards to come, when there are few enough to scan.
    typical = [first] if "place" in first and not hasattr(result, "tables") else _rows(result)
    header = list(dict.fromkeys(chain.from_iterable(typical)))
    yield _line_of(map(_cell, header))
    if batches := batches_of(entries_of(result).get("hands", ())):
        for batch in batches():
            same = {key: [first[key]] * len(batch["name"]) for key in header if key not in batch}
            columns = (_cells(same.get(key) or batch[key]) for key in header)
            yield from map(_line_of, zip(*columns, strict=True))
        return
    for row in _rows(result):
        yield _line_of([_cell(row.get(column)) for column in header])


def render_study(study: "Study") -> Iterator[str]:
    """Yields a row for each figure of each seat. Its `part` is the figure's key in the JSON."""
    yield _line_of(["name", "part", "item", "equity", "chance", "margin"])
    for seat, (name, hand) in enumerate(
        zip(details_of(study).table.names, study.hands, strict=True)
    ):
        after = {card: equities[seat] for card, equities in (study.next or {}).items()}
        margins = hand.margins or {}
        rows: list[tuple[object, ...]] = [("equity", hand.cards, hand.equity, 1.0, hand.margin)]
        if hand.high is not None:
            low = hand.low if isinstance(hand.low, float) else hand.equity - hand.high
            rows += [("high", "", hand.high, None, None), ("low", "", low, None, None)]
        for part, equities, chances in (
            ("by_combination", hand.by_combination, hand.chances),
            ("by_class", hand.by_class, None),
            ("next", after, study.next_chances),
            *((part, None, getattr(hand, part)) for part in ("holds", "ends", "features")),
        ):
            figures = equities or {}, chances or {}, margins.get(part, {})
            items = equities or chances or ()
            rows += [(part, item, *(each.get(item) for each in figures)) for item in items]
        yield from (_line_of(map(_cell, (name, *row))) for row in rows)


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
            # A category must not take the place of a column of the same name.
            yield row | {f"{k} (category)" if k in row else k: v for k, v in categories.items()}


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
