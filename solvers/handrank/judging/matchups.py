"""Matchups whose cards are all known: the winner of each, and a count of the wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from handrank.judging.showdown import PlacedHand, Showdown, show_down
from handrank.results import Result, rows
from handrank.rules.game import Game
from handrank.rules.layouts import Table


@dataclass(frozen=True, slots=True, repr=False)
class Matchup(Result[None]):
    line: int
    winners: tuple[int, ...]
    """Their positions on the line, from 1."""
    board: tuple[str, ...] | None
    hands: tuple[PlacedHand, ...]


@dataclass(frozen=True, slots=True, repr=False)
class MatchupWins(Result[list[Showdown]]):
    wins: tuple[int, ...]
    """The matchups won outright, by position on the line."""
    ties: int
    matchups: Sequence[Matchup]


def matchup_wins(game: Game, tables: list[Table], explain: bool) -> MatchupWins:
    showdowns = [show_down(game, table) for table in tables]
    won = Counter(winners[0] for each in showdowns if len(winners := each.winners) == 1)
    return MatchupWins(
        wins=tuple(won[index] for index in range(max(len(each.hands) for each in showdowns))),
        ties=len(showdowns) - won.total(),
        matchups=rows(lambda index: _matchup(showdowns[index], explain), len(showdowns)),
    )._with(showdowns)


def _matchup(showdown: Showdown, explain: bool) -> Matchup:
    table, spell = showdown.table, showdown.game.deck.spell
    hands = (
        PlacedHand(name=name, cards=spell(player.cards), **showdown.about_hand(index, explain))
        for index, (name, player) in enumerate(zip(table.names, table.players, strict=True))
    )
    winners = tuple(index + 1 for index in showdown.winners)
    return Matchup(table.line, winners, spell(table.board) or None, tuple(hands))
