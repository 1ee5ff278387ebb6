"""This module makes the result of `icm`: each player's stack and expected prize in a tournament."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.showing.blocks import FIGURES, Column, Columns, Question
from handrank.showing.records import Record, json_items_of
from handrank.showing.results import FixedView, Result
from handrank.stakes.figures import format_amounts
from handrank.stakes.prize_model import prizes_after


@dataclass(frozen=True, slots=True, repr=False)
class StackPrize(Record):
    """One player's stack in a tournament, and the prize that they can expect with it."""

    stack: float
    prize: float


@dataclass(frozen=True, slots=True, repr=False)
class Prizes(Result):
    """Every player's expected prize, by the independent chip model."""

    players: tuple[StackPrize, ...]
    """The players, in the order in which their stacks were given."""

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns a row of CSV for each player, with their stack and their prize."""
        return map(json_items_of, self.players)


def prizes_of(stacks: Sequence[float], prizes: Sequence[float]) -> Prizes:
    """Returns the result of `icm`, with its display. `prizes` has first place first."""
    expected_prizes = prizes_after(stacks, stacks, prizes)
    players = tuple(map(StackPrize, stacks, expected_prizes))

    inputs = [
        ("Stacks", "  ".join(format_amounts(stacks))),
        ("Prizes", "  ".join(format_amounts(prizes))),
    ]
    # The display repeats the question and its inputs, and then has a row for each player.
    question = Question("Prizes by the independent chip model", inputs)
    player_numbers = [str(number) for number in range(1, len(stacks) + 1)]
    columns = [
        Column("Player", player_numbers, FIGURES),
        Column("Stack", format_amounts(stacks), FIGURES),
        _column_of_shares("Of chips", stacks),
        Column("Prize", format_amounts(expected_prizes), FIGURES),
        _column_of_shares("Of prizes", expected_prizes),
    ]
    return Prizes(players)._with_view(FixedView(question, [Columns(columns)]))


def _column_of_shares(title: str, amounts: Sequence[float]) -> Column:
    """Returns a column with each amount as a percentage of their total."""
    total = sum(amounts)
    shares = [amount / total for amount in amounts]
    return Column(title, [f"{share:.2%}" for share in shares], FIGURES, shares)
