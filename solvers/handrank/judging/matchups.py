"""Matchups whose cards are all known: the winner of each, and a count of the wins."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from handrank.deals import Matchups
from handrank.errors import counted
from handrank.judging.equity.result import hand_rows
from handrank.judging.showdown.places import PlacedHand, Showdown
from handrank.judging.showdown.series import Series, series_of
from handrank.judging.showdown.view import ranking
from handrank.rules.game import Game
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Heading, Question, Sentence
from handrank.showing.records import Record, Sheet, rows, sheet_of
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, repr=False)
class Matchup(Record):
    line: int
    winners: tuple[int, ...]
    """Their positions on the line, from 1."""
    board: tuple[str, ...] | None
    hands: tuple[PlacedHand, ...]


@dataclass(frozen=True, slots=True, repr=False)
class MatchupWins(Result):
    wins: tuple[int, ...]
    """The matchups won outright, by position on the line."""
    ties: int
    matchups: Sequence[Matchup]

    def _sheet(self) -> Sheet:
        return sheet_of(chain.from_iterable(map(hand_rows, self.matchups)), are_alike=True)


class _MatchupsView(View[MatchupWins]):
    def __init__(self, game: Game, matchups: Matchups, series: Series, explain: bool) -> None:
        self._game, self._matchups, self._series, self._explain = game, matchups, series, explain

    def question(self, result: MatchupWins) -> Question:
        game, tables = self._game, self._matchups.tables
        given = [(f"Line {table.line}", table.written(game.deck)) for table in tables]
        return Question(f"Matchups in {game.name}", [("Game", game.description), *given])

    def blocks(self, result: MatchupWins) -> Iterator[Block]:
        if self._explain:
            for showdown in self._series.each:
                yield Heading(f"Line {showdown.table.line}")
                yield from ranking(showdown, explain=True)
        else:
            yield self._verdicts()
        # The wins go by name, since a player may change sides from line to line.
        wins = Counter[str]()
        for showdown, count in self._series.counted():
            winners = showdown.winners
            for index, name in enumerate(showdown.table.names):
                wins[name] += count if winners == [index] else 0
        yield Sentence()
        yield from (Sentence(f"{name}: {counted(count, 'win')}") for name, count in wins.items())
        yield Sentence(f"Ties: {result.ties:,}")

    def course(self, result: MatchupWins) -> Iterable[str]:
        from handrank.judging.equity.course import matchups_report

        return matchups_report(self._game, self._series) or super().course(result)

    def _verdicts(self) -> Columns:
        verdicts = list(map(_verdict, self._series.typical))
        return Columns(
            [
                Column("Line", list(map(str, self._matchups.lines)), FIGURES),
                Column("Winner", list(map(verdicts.__getitem__, self._series.which))),
                *(Column(f"Hand {n}", cells) for n, cells in enumerate(self._series.held(), 1)),
            ]
        )


def _verdict(showdown: Showdown) -> str:
    names = showdown.table.names
    winners = ", ".join(names[index] for index in showdown.winners)
    if len(showdown.winners) == 1:
        return winners
    if showdown.split:
        return f"split: {winners}"
    return "tie" if len(showdown.winners) == len(names) else f"tie: {winners}"


def matchup_wins(game: Game, matchups: Matchups, explain: bool) -> MatchupWins:
    series, won = series_of(game, matchups.tables), Counter[int]()
    for showdown, count in series.counted():
        if len(winners := showdown.winners) == 1:
            won[winners[0]] += count
    return MatchupWins(
        wins=tuple(won[index] for index in range(max(len(it.hands) for it in series.typical))),
        ties=len(series.each) - won.total(),
        matchups=rows(lambda index: _matchup(series.each[index], explain), len(series.each)),
    )._with(_MatchupsView(game, matchups, series, explain))


def _matchup(showdown: Showdown, explain: bool) -> Matchup:
    table, spell = showdown.table, showdown.game.deck.spell
    hands = (
        PlacedHand(name=name, cards=spell(player.cards), **showdown.about_hand(index, explain))
        for index, (name, player) in enumerate(zip(table.names, table.players, strict=True))
    )
    winners = tuple(index + 1 for index in showdown.winners)
    return Matchup(table.line, winners, spell(table.board) or None, tuple(hands))
