"""A user's file, as bids or as matchups of known hands."""

import re
from typing import NamedTuple, cast

from handrank.errors import InputError, Notify
from handrank.judging.showdown import show_down
from handrank.reading.arguments import file_meant
from handrank.reading.cards import reader_of
from handrank.reading.layouts import read_layout
from handrank.reading.marks import without_marks
from handrank.reading.source import Line, from_file
from handrank.rules.deck import Cards
from handrank.rules.layouts import Bids, Table
from handrank.rules.ruleset import Ruleset
from handrank.tutoring.diagnosis import BidsFile, MatchupsFile

MAX_LINES = 20_000
"""Each is judged once for every mistake, or every pair of them."""


class UsersFile(NamedTuple):
    content: BidsFile | MatchupsFile
    lines: list[Line]
    """One for each bid or matchup; none, if the file is one table."""

    @property
    def ten(self) -> str:
        """How it writes a ten."""
        return "0" if any(re.search(r"(?<!1)0[cdhs]", line.text) for line in self.lines) else "T"


def read_file(ruleset: Ruleset, name: str, notify: Notify) -> UsersFile:
    source = from_file(file_meant([name], notify) or name)
    unmarked = without_marks(reader_of(ruleset), source.lines)
    if len(unmarked) > MAX_LINES:
        raise unmarked[MAX_LINES].error(f"too many lines; expected at most {MAX_LINES:,}")
    layout = read_layout(ruleset, source, [], notify, lenient=True)
    if isinstance(layout, Bids):
        return UsersFile(BidsFile(layout.bids), unmarked[-len(layout.bids) :])
    if not layout.known:
        raise InputError(f"{source.name}: it has unknown cards; expected only known ones")
    tables = [layout] if isinstance(layout, Table) else layout.tables
    matchups = [[cast(Cards, p.cards + table.board) for p in table.players] for table in tables]
    first_wins = sum(show_down(ruleset, table).winners == [0] for table in tables)
    by_number = {line.number: line for line in unmarked}
    lines = [by_number[table.line] for table in tables if table.line]
    return UsersFile(MatchupsFile(matchups, first_wins), lines)
