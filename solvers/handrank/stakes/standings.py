"""The result of `icm`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.showing.blocks import FIGURES, Column, Columns, Question
from handrank.showing.records import Record, entries_of
from handrank.showing.results import Fixed, Result
from handrank.stakes.figures import in_figures
from handrank.stakes.prize_model import prizes_after


@dataclass(frozen=True, slots=True, repr=False)
class StackPrize(Record):
    stack: float
    prize: float
    """The expected prize."""


@dataclass(frozen=True, slots=True, repr=False)
class Prizes(Result):
    players: tuple[StackPrize, ...]
    """In the order given."""

    def _rows(self) -> Iterator[dict[str, Any]]:
        return map(entries_of, self.players)


def prizes_of(stacks: Sequence[float], prizes: Sequence[float]) -> Prizes:
    expected = prizes_after(stacks, stacks, prizes)
    columns = [Column("Player", [str(number + 1) for number in range(len(stacks))], FIGURES)]
    for title, share, amounts in ("Stack", "Of chips", stacks), ("Prize", "Of prizes", expected):
        shares = [each / sum(amounts) for each in amounts]
        columns.append(Column(title, in_figures(amounts), FIGURES))
        columns.append(Column(share, [f"{each:.2%}" for each in shares], FIGURES, shares))
    given = [("Stacks", "  ".join(in_figures(stacks))), ("Prizes", "  ".join(in_figures(prizes)))]
    view = Fixed(Question("Prizes by the independent chip model", given), [Columns(columns)])
    return Prizes(tuple(map(StackPrize, stacks, expected)))._with(view)
