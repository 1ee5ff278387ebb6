"""JSON, for programs. Its keys are a contract."""

import json
from collections.abc import Iterable, Iterator

from more_itertools import mark_ends

from handrank.cli.formats import records
from handrank.cli.formats.records import Record
from handrank.judging.reports import BidsReport, MatchupsReport, Report, TableReport, TablesReport
from handrank.judging.showdown import Showdown
from handrank.judging.tables import Outcome
from handrank.rules.layouts import Table
from handrank.rules.ruleset import Ruleset


def render(report: Report, explain: bool) -> Iterator[str]:
    match report:
        case BidsReport(parts):
            answers = [part.total for part in parts]
            return json_lines({"answers": answers}, "hands", records.of_bids(parts[0], explain))
        case TableReport(ruleset, outcome, seed):
            head = _table(ruleset, outcome) | ({} if seed is None else {"seed": seed})
            return json_lines(head, "hands", records.of_outcome(ruleset, outcome, explain))
        case TablesReport(ruleset, outcomes):
            tables = (
                {"line": outcome.table.line}
                | _table(ruleset, outcome)
                | {"hands": list(records.of_outcome(ruleset, outcome, explain))}
                for outcome in outcomes
            )
            return json_lines({}, "tables", tables)
        case MatchupsReport(ruleset, showdowns):
            matchups = (_matchup(ruleset, showdown, explain) for showdown in showdowns)
            return json_lines({"wins": report.wins, "ties": report.ties}, "matchups", matchups)


def json_text(record: object) -> list[str]:
    return [json.dumps(record, indent=2)]


def json_lines(head: Record, key: str, items: Iterable[Record]) -> Iterator[str]:
    """`head`, and `items` under `key`: one a line, so that a long list is never held whole."""
    yield "{"
    yield from (f"  {json.dumps(name)}: {json.dumps(value)}," for name, value in head.items())
    yield f"  {json.dumps(key)}: ["
    for _, last, item in mark_ends(items):
        yield f"    {json.dumps(item)}{'' if last else ','}"
    yield "  ]\n}"


def _table(ruleset: Ruleset, outcome: Outcome) -> Record:
    equity = outcome.equity
    head: Record = {"exact": equity.exact, "deals": equity.deals, "ties": equity.ties}
    return head | ({} if equity.exact else {"seed": equity.seed}) | _board(ruleset, outcome.table)


def _matchup(ruleset: Ruleset, showdown: Showdown, explain: bool) -> Record:
    return {
        "line": showdown.table.line,
        "winners": [index + 1 for index in showdown.winners],
        **_board(ruleset, showdown.table),
        "hands": list(records.of_showdown(ruleset, showdown, explain)),
    }


def _board(ruleset: Ruleset, table: Table) -> Record:
    return {"board": ruleset.deck.spell(table.board)} if table.board else {}
