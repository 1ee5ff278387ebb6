"""What each job finds, ready for any output format."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from handrank.engine.effort import Effort
from handrank.errors import InputError, Notify
from handrank.judging.bids import Winnings, rank_bids
from handrank.judging.showdown import Showdown, show_down
from handrank.judging.tables import Outcome, settle
from handrank.rules.layouts import Bids, Layout, Matchups, Table
from handrank.rules.ruleset import Ruleset


class BidsReport(NamedTuple):
    parts: list[Winnings]
    bare: bool
    """One part was asked for by its number, so a script may be waiting for just the total."""


class TableReport(NamedTuple):
    ruleset: Ruleset
    outcome: Outcome
    shuffled_with: int | None = None
    """The seed, if the cards were dealt for the user."""


class TablesReport(NamedTuple):
    """Several matchups with cards to come."""

    ruleset: Ruleset
    outcomes: list[Outcome]


class MatchupsReport(NamedTuple):
    ruleset: Ruleset
    showdowns: list[Showdown]

    @property
    def wins(self) -> list[int]:
        """The matchups won outright, by position on the line."""
        won = Counter(winners[0] for each in self.showdowns if len(winners := each.winners) == 1)
        return [won[index] for index in range(max(len(each.hands) for each in self.showdowns))]

    @property
    def ties(self) -> int:
        return sum(len(each.winners) > 1 for each in self.showdowns)


Report = BidsReport | TableReport | TablesReport | MatchupsReport


def judge(
    parts: Sequence[Ruleset], layout: Layout, effort: Effort, notify: Notify, bare: bool = False
) -> Report:
    """Bids are totalled under each of `parts`; anything else is judged under the first."""
    ruleset = parts[0]
    match layout:
        case Bids():
            return BidsReport([rank_bids(part, layout.bids, notify) for part in parts], bare)
        case Table():
            return TableReport(ruleset, settle(ruleset, layout, effort, notify))
        case Matchups(tables) if layout.known:
            return MatchupsReport(ruleset, [show_down(ruleset, table) for table in tables])
        case Matchups(tables):
            return TablesReport(ruleset, _settle_each(ruleset, tables, effort, notify))


def was_interrupted(report: Report) -> bool:
    """Whether Ctrl-C cut the job short, leaving only what was done by then."""
    if isinstance(report, TablesReport):
        return report.outcomes[-1].interrupted
    return isinstance(report, TableReport) and report.outcome.interrupted


def _settle_each(
    ruleset: Ruleset, tables: list[Table], effort: Effort, notify: Notify
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for table in tables:
        try:
            outcomes.append(settle(ruleset, table, effort, notify, batch=len(tables)))
        except InputError as error:
            raise InputError(f"line {table.line}: {error}") from None
        except KeyboardInterrupt:
            if not outcomes:
                raise
            outcomes[-1] = outcomes[-1]._replace(interrupted=True)
        if outcomes[-1].interrupted:
            break
    return outcomes
