"""The result of `flops`, and how it is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from more_itertools import map_reduce

from handrank.deals import Spot
from handrank.errors import counted
from handrank.rules.game import Game
from handrank.showing.blocks import (
    FIGURES,
    Block,
    Column,
    Columns,
    Heading,
    Mosaic,
    Question,
    Sentence,
)
from handrank.showing.records import Record
from handrank.showing.results import Result, View
from handrank.studying.best_and_worst import best_and_worst

_LISTED = 8


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Flop(Record):
    board: tuple[str, ...]
    count: int
    """How many flops it stands for: those that differ only in suits that no seat tells apart."""
    chance: float
    """Their share of the deals."""
    equities: tuple[float, ...]
    margins: tuple[float, ...] | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Texture(Record):
    name: str
    chance: float
    equities: tuple[float, ...]
    margins: tuple[float, ...] | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Flops(Result):
    exact: bool
    deals: int
    seed: int | None
    equities: tuple[float, ...]
    """Before the flop. Each list of equities, or of a sample's margins, has one for each seat."""
    margins: tuple[float, ...] | None
    textures: tuple[Texture, ...]
    flops: tuple[Flop, ...] = field(repr=False)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for flop in self.flops:
            row = {"board": flop.board, "count": flop.count, "chance": flop.chance}
            for name, figures in ("equity", flop.equities), ("margin", flop.margins or ()):
                row |= {f"{name} {seat}": each for seat, each in enumerate(figures, 1)}
            yield row


class FlopsView(View[Flops]):
    def __init__(self, game: Game, table: Spot) -> None:
        write, self._game, self._names = game.deck.write, game, table.names
        seats = (player.written(game.deck) for player in table.players)
        self._given = [("Game", game.description), *zip(table.names, seats, strict=True)]
        self._given += [("Dead", write(table.dead))] if table.dead else []

    def question(self, result: Flops) -> Question:
        return Question(f"Every flop in {self._game.name}", self._given)

    def blocks(self, result: Flops) -> Iterator[Block]:
        every = Texture(name="all", chance=1, equities=result.equities, margins=result.margins)
        yield Columns(list(self._columns([every, *result.textures])))
        flops, deals = counted(len(result.flops), "kind"), counted(result.deals, "deal")
        if result.exact:
            yield Sentence(f"Exact: all {deals}, on {flops} of flop.")
        else:
            yield Sentence(f"Sampled: {deals}, seed {result.seed}. Margins are 95%, in points.")
        for seat, name in enumerate(self._names):
            equities = {"".join(it.board): it.equities[seat] for it in result.flops}
            margins = {"".join(it.board): it.margins[seat] for it in result.flops if it.margins}
            yield Heading(f"{name}: equity by flop")
            yield from best_and_worst(equities, _LISTED, margins)
            if not seat or len(self._names) > 2:  # Of two seats, one's picture tells the other's.
                rows = map_reduce(equities.items(), lambda item: item[0][0], reducefunc=dict)
                yield Mosaic(
                    "Each square is a flop, by its top card: red is bad, and green good.", rows
                )

    def _columns(self, textures: Sequence[Texture]) -> Iterator[Column]:
        yield Column("Flops", [each.name for each in textures])
        yield Column("Chance", [f"{each.chance:.2%}" for each in textures], FIGURES)
        for seat, name in enumerate(self._names):
            equities = [each.equities[seat] for each in textures]
            yield Column(name, [f"{each:.2%}" for each in equities], FIGURES, equities)
        if textures[0].margins:
            yield Column(
                "Margin", [f"±{max(it.margins or [0]) * 100:.2f}" for it in textures], FIGURES
            )
