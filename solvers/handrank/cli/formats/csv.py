"""CSV, for spreadsheets: a row for each hand."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from types import SimpleNamespace

from handrank.cli.formats import records
from handrank.cli.formats.records import Record
from handrank.cli.terminal import printable
from handrank.judging.reports import BidsReport, MatchupsReport, Report, TableReport, TablesReport
from handrank.judging.tables import Outcome
from handrank.rules.ruleset import Ruleset


def render(report: Report, explain: bool) -> Iterator[str]:
    # Only with cards to come do the rows differ in their columns.
    alike = isinstance(report, BidsReport | MatchupsReport) or (
        isinstance(report, TableReport) and report.outcome.showdown is not None
    )
    typical = islice(_rows(report, explain), 1 if alike else None)
    header = list(dict.fromkeys(chain.from_iterable(typical)))
    # `writerow` returns what the file's `write` does: here, the line itself.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="")
    yield writer.writerow(header)
    for row in _rows(report, explain):
        yield writer.writerow([_cell(row.get(column)) for column in header])


def _rows(report: Report, explain: bool) -> Iterator[Record]:
    match report:
        case BidsReport(parts):
            yield from records.of_bids(parts[0], explain)
        case TableReport(ruleset, outcome, seed):
            dealt = {} if seed is None else {"seed": seed}
            yield from (row | dealt for row in _table(ruleset, outcome, explain))
        case TablesReport(ruleset, outcomes):
            for outcome in outcomes:
                line = {"line": outcome.table.line}
                yield from (line | row for row in _table(ruleset, outcome, explain))
        case MatchupsReport(ruleset, showdowns):
            for showdown in showdowns:
                line = {"line": showdown.table.line}
                yield from (line | row for row in records.of_showdown(ruleset, showdown, explain))


def _table(ruleset: Ruleset, outcome: Outcome, explain: bool) -> Iterator[Record]:
    equity = outcome.equity
    method = {"deals": equity.deals} | ({} if equity.exact else {"seed": equity.seed})
    for row in records.of_outcome(ruleset, outcome, explain):
        categories = row.pop("categories", {})
        yield row | method | categories


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading quote."""
    if isinstance(value, tuple):
        value = " ".join(value)
    if isinstance(value, str):
        return "'" * value.startswith(("=", "+", "-", "@")) + printable(value)
    return value
