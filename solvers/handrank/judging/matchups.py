"""Matchups whose cards are all known, as in Project Euler 54: who wins each, and how often.

A *matchup* is one line of hands, and its `Showdown` has those hands judged. A file may have a
million lines, but few distinct results. So `series.representatives` has a showdown to stand for all
the lines with the same names and winners, and the counts are made from those.

A *block* is a piece of the display, such as a sentence or some columns, for text or for HTML.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from handrank.deals import Matchups
from handrank.errors import counted
from handrank.judging.equity.result import hand_rows
from handrank.judging.showdown.places import PlacedHand, Showdown
from handrank.judging.showdown.series import ShowdownSeries, series_of
from handrank.judging.showdown.view import ranking_blocks
from handrank.rules.game import Game
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Heading, Question, Sentence
from handrank.showing.records import Record, Sheet, rows_of, sheet_of
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, repr=False)
class Matchup(Record):
    """One line of a file of matchups."""

    line: int
    winners: tuple[int, ...]
    """The positions on the line, from 1, of the hands that get a share of the pot."""
    board: tuple[str, ...] | None
    hands: tuple[PlacedHand, ...]


@dataclass(frozen=True, slots=True, repr=False)
class MatchupWins(Result):
    """The result for a file of matchups whose cards are all known."""

    wins: tuple[int, ...]
    """For each position on a line, how many matchups the hand there won outright."""
    ties: int
    matchups: Sequence[Matchup]

    def _sheet(self) -> Sheet:
        """Returns the CSV, with a row for each hand of each matchup.

        Every row has the same keys (`are_alike`), so the rows needn't all be kept in memory.
        """
        return sheet_of(chain.from_iterable(map(hand_rows, self.matchups)), are_alike=True)


def matchup_wins(game: Game, matchups: Matchups, explain: bool) -> MatchupWins:
    """Judges every matchup, and counts the wins of each position."""
    series = series_of(game, matchups.spots)
    wins = [0] * max(len(showdown.hands) for showdown in series.representatives)
    for showdown, count in series.representative_counts():
        winners = showdown.winners
        if len(winners) == 1:
            wins[winners[0]] += count

    def matchup_at(index: int) -> Matchup:
        return _matchup_of(series.showdowns[index], explain)

    return MatchupWins(
        wins=tuple(wins),
        ties=len(series.showdowns) - sum(wins),
        matchups=rows_of(matchup_at, len(series.showdowns)),  # A long list is made as it is read.
    )._with_view(_MatchupsView(game, matchups, series, explain))


def _matchup_of(showdown: Showdown, explain: bool) -> Matchup:
    """Returns the row of the result for one line."""
    spot = showdown.spot
    spell = showdown.game.deck.spell
    hands = []
    for index, name in enumerate(spot.names):
        cards = spell(spot.players[index].cards)
        hands.append(PlacedHand(name=name, cards=cards, **showdown.fields_of_hand(index, explain)))
    winners = tuple(index + 1 for index in showdown.winners)
    return Matchup(spot.line, winners, board=spell(spot.board) or None, hands=tuple(hands))


class _MatchupsView(View[MatchupWins]):
    """Shows `MatchupWins` to people."""

    def __init__(
        self, game: Game, matchups: Matchups, series: ShowdownSeries, explain: bool
    ) -> None:
        self._game = game
        self._matchups = matchups
        self._series = series
        self._explain = explain

    def question(self, result: MatchupWins) -> Question:
        """Returns the title and the inputs that open an HTML page: the game, and every line."""
        game = self._game
        lines = [(f"Line {spot.line}", spot.written(game.deck)) for spot in self._matchups.spots]
        return Question(f"Matchups in {game.name}", [("Game", game.description), *lines])

    def blocks(self, result: MatchupWins) -> Iterator[Block]:
        """Yields each line's winner, or with `explain` its whole ranking; and then the totals."""
        if self._explain:
            for showdown in self._series.showdowns:
                yield Heading(f"Line {showdown.spot.line}")
                yield from ranking_blocks(showdown, explain=True)
        else:
            yield self._row_for_each_line()
        yield Sentence()
        for name, wins in self._wins_by_name().items():
            yield Sentence(f"{name}: {counted(wins, 'win')}")
        yield Sentence(f"Ties: {result.ties:,}")

    def course(self, result: MatchupWins) -> Iterable[str]:
        """Returns the lines of `--format course`: the text that a C course expects of its students.

        That exists only for ordinary five-card poker. For any other game, the base class raises an
        error.
        """
        from handrank.judging.course import matchups_report

        return matchups_report(self._game, self._series) or super().course(result)

    def _row_for_each_line(self) -> Columns:
        """Returns each line's number, its winner, and what each of its hands holds."""
        verdicts = [_verdict(showdown) for showdown in self._series.representatives]
        verdict_by_line = list(map(verdicts.__getitem__, self._series.representative_index))
        columns = [
            Column("Line", list(map(str, self._matchups.lines)), FIGURES),
            Column("Winner", verdict_by_line),
        ]
        for position, cells in enumerate(self._series.descriptions(), 1):
            columns.append(Column(f"Hand {position}", cells))
        return Columns(columns)

    def _wins_by_name(self) -> Counter[str]:
        """Counts outright wins by name, since a player may change position from line to line."""
        wins: Counter[str] = Counter()
        for showdown, count in self._series.representative_counts():
            winners = showdown.winners
            for index, name in enumerate(showdown.spot.names):
                # Adding 0 lists a player who never wins.
                wins[name] += count if winners == [index] else 0
        return wins


def _verdict(showdown: Showdown) -> str:
    """Returns who won a matchup, for its row: `Ann`, `tie: Ann, Bo`, or if all tie, `tie`.

    In a split-pot game, such as Omaha hi-lo, several winners needn't have equal hands or equal
    shares. They are written `split: Ann, Bo`.
    """
    names = showdown.spot.names
    winners = [names[index] for index in showdown.winners]
    if len(winners) == 1:
        return winners[0]
    if showdown.split:
        return f"split: {', '.join(winners)}"
    return "tie" if len(winners) == len(names) else f"tie: {', '.join(winners)}"
