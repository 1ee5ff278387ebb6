"""This module makes the result of `icm`: what each player's stack in a tournament is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum, isclose
from typing import Any

from handrank.showing.blocks import FIGURES, Block, Column, Columns, Paragraph, Question
from handrank.showing.records import Record, json_items_of
from handrank.showing.results import FixedView, Result
from handrank.stakes.figures import format_amounts
from handrank.stakes.prize_model import prizes_after


@dataclass(frozen=True, slots=True, repr=False)
class StackPrize(Record):
    """One player's stack in a tournament, and the prize that they can expect with it."""

    name: str
    """The name that was given, or else one such as `Player 2`."""
    stack: float
    prize: float
    chop: float
    """What the player would get if the prizes were divided now, by chips."""


@dataclass(frozen=True, slots=True, repr=False)
class Prizes(Result):
    """Every player's expected prize, by the independent chip model."""

    players: tuple[StackPrize, ...]
    """The players, in the order in which their stacks were given."""

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns a row of CSV for each player."""
        return map(json_items_of, self.players)


def prizes_of(names: Sequence[str], stacks: Sequence[float], prizes: Sequence[float]) -> Prizes:
    """Returns the result of `icm`, with its display.

    `names` has "" for a player with no name, and `prizes` has first place first.
    """
    expected_prizes = prizes_after(stacks, stacks, prizes)
    chops = _chip_chop(stacks, prizes, expected_prizes)
    full_names = [name or f"Player {number}" for number, name in enumerate(names, 1)]
    players = tuple(map(StackPrize, full_names, stacks, expected_prizes, chops))

    inputs = [
        ("Stacks", "  ".join(format_amounts(stacks))),
        ("Prizes", "  ".join(format_amounts(prizes))),
    ]
    # The display repeats the question and its inputs, and then has a row for each player.
    question = Question("Prizes by the independent chip model (ICM)", inputs)
    player_numbers = [str(number) for number in range(1, len(stacks) + 1)]
    columns = [
        Column("Player", full_names) if any(names) else Column("Player", player_numbers, FIGURES),
        Column("Stack", format_amounts(stacks), FIGURES),
        _column_of_shares("Share of chips", stacks),
        Column("Prize (ICM)", format_amounts(expected_prizes), FIGURES),
        _column_of_shares("Share of prizes", expected_prizes),
        Column("Chip chop", format_amounts(chops), FIGURES),
    ]
    blocks = [Columns(columns), *_remarks_on_chops(players, first_prize=prizes[0])]
    return Prizes(players)._with_view(FixedView(question, blocks))


def _chip_chop(
    stacks: Sequence[float], prizes: Sequence[float], expected_prizes: Sequence[float]
) -> list[float]:
    """Returns each player's chop: the least prize they can get, and the rest shared by chips.

    A player with no chips is out, and keeps the prize for their place, from `expected_prizes`.

    >>> _chip_chop([75, 25, 0], prizes=[50, 30, 20], expected_prizes=[45, 35, 20])
    [45.0, 35.0, 20]
    """
    players_left = sum(stack > 0 for stack in stacks)
    prizes_left = prizes[:players_left]
    least = prizes_left[-1] if len(prizes_left) == players_left else 0
    rest = fsum(prize - least for prize in prizes_left)
    chips = fsum(stacks)
    return [
        least + rest * stack / chips if stack else expected_prize
        for stack, expected_prize in zip(stacks, expected_prizes, strict=True)
    ]


def _remarks_on_chops(players: Sequence[StackPrize], first_prize: float) -> Iterator[Block]:
    """Yields a remark on each chop that is more than the player could win by playing on."""
    for player in players:
        if player.chop > first_prize and not isclose(player.chop, first_prize):
            yield Paragraph(f"The chip chop gives {player.name} more than first prize.")


def _column_of_shares(title: str, amounts: Sequence[float]) -> Column:
    """Returns a column with each amount as a percentage of their total."""
    total = sum(amounts)
    shares = [amount / total for amount in amounts]
    return Column(title, [f"{share:.2%}" for share in shares], FIGURES, shares)
