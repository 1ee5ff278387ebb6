"""A user's file, as bids or as matchups of known hands."""

import re
from collections.abc import Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.errors import InputError, ignore
from handrank.feedback import note
from handrank.judging.bids import rank_bids
from handrank.judging.showdown import show_down
from handrank.reading.arguments import Given, source_of, with_path_advice
from handrank.reading.find_layout import layout_of, rows_in
from handrank.reading.source import Line, Source
from handrank.rules.game import Game
from handrank.rules.layouts import Bid, Bids, Table
from handrank.tutoring.solver import Showing, Solver

MAX_LINES, MAX_LINES_WITH_BLANKS = 20_000, 100_000
"""The longest file taken. Each line is judged again for every mistake, or pair of them."""


class Proof(NamedTuple):
    """The fewest lines that come out differently, by their indexes."""

    lines: list[int]
    right: list[int]
    wrong: list[int]
    """For bids, these two are those lines from rank 1 up. For a matchup, they are its winners."""


class BidsFile(NamedTuple):
    """A file of bids, whose answer is its total winnings."""

    bids: Sequence[Bid]

    def right_answer(self, game: Game) -> int:
        return rank_bids(game, self.bids, ignore).total

    @property
    def hands(self) -> list[Cards]:
        return [bid.cards for bid in self.bids]

    def answer_of(self, lines: list[int]) -> int:
        """Returns the total of a proof's lines, given from rank 1 up."""
        return sum(rank * self.bids[line].amount for rank, line in enumerate(lines, 1))

    def proof(self, right: Solver, wrong: Solver) -> Proof | None:
        """Returns the last line, or two neighbours in the right order, if the solvers differ
        there."""
        neighbours = map(sorted, pairwise(right.order(self.bids)))
        for lines in chain([[len(self.bids) - 1]], neighbours):
            bids = [self.bids[line] for line in lines]
            if (one := right.order(bids)) != (other := wrong.order(bids)):
                return Proof(lines, [lines[i] for i in one], [lines[i] for i in other])
        return None


class MatchupsFile(NamedTuple):
    """A file of matchups, whose answer is how many the first hand wins."""

    matchups: Sequence[Showing]
    first_wins: int

    def right_answer(self, game: Game) -> int:
        return self.first_wins

    @property
    def hands(self) -> list[Cards]:
        return list(chain(*self.matchups))

    def answer_of(self, winners: list[int]) -> int:
        """Returns how many of a proof's one line the first hand wins."""
        return int(winners == [0])

    def proof(self, right: Solver, wrong: Solver) -> Proof | None:
        for line, hands in enumerate(self.matchups):
            if (one := right.winners(hands)) != (other := wrong.winners(hands)):
                return Proof([line], list(one), list(other))
        return None


class UsersFile(NamedTuple):
    name: str
    content: BidsFile | MatchupsFile
    lines: list[Line]
    """The line of each bid or matchup. It is empty if the file is one table."""

    @property
    def ten(self) -> str:
        """How the file writes a ten: `T` or `0`."""
        return "0" if any(re.search(r"(?<!1)0[cdhs]", line.text) for line in self.lines) else "T"


def read_file(game: Game, given: Given) -> UsersFile:
    try:
        return _read(game, source_of(given, MAX_LINES_WITH_BLANKS))
    except InputError as error:
        raise with_path_advice(error, given) from None


def _read(game: Game, source: Source) -> UsersFile:
    rows = [row for _, row in islice(rows_in(game, source, note, lenient=True), MAX_LINES + 1)]
    read = [row[0].line for row in rows]
    if len(rows) > MAX_LINES:
        raise read[MAX_LINES].error(f"too many lines; expected at most {MAX_LINES:,}")
    layout = layout_of(game, source, rows, [], note)
    if isinstance(layout, Bids):
        return UsersFile(source.name, BidsFile(layout.bids), read)
    if not layout.known:
        raise InputError(f"{source.name}: it has unknown cards; expected only known ones")
    tables = [layout] if isinstance(layout, Table) else layout.tables
    matchups = [[cast(Cards, p.cards + table.board) for p in table.players] for table in tables]
    first_wins = sum(show_down(game, table).winners == [0] for table in tables)
    by_number = {line.number: line for line in read}
    lines = [by_number[table.line] for table in tables if table.line]
    return UsersFile(source.name, MatchupsFile(matchups, first_wins), lines)
