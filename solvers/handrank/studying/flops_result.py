"""This module has the result of `flops`, and says how it is shown to people and in CSV.

Every tuple of `equities` has an item for each *seat*, or player. In a sample, `margins` has their
95% margins; in an exact count it is None. The *blocks* that the view yields are headings, sentences
and columns, which the text and HTML formats render.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from handrank.deals import Spot
from handrank.errors import counted
from handrank.rules.game import Game
from handrank.showing.blocks import (
    ABOUT_MARGINS,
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

_FLOPS_NAMED = 8
"""How many of a seat's best flops are named, and as many of its worst."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Flop(Record):
    """The equities on one flop, and on those that differ only in suits that no seat tells apart."""

    board: tuple[str, ...]
    count: int
    """How many flops this one stands for."""
    chance: float
    """The share of the deals that have any of those flops."""
    equities: tuple[float, ...]
    margins: tuple[float, ...] | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Texture(Record):
    """The equities over all the flops of one texture, such as `monotone` or `paired`."""

    name: str
    chance: float
    """The share of the deals whose flop has this texture."""
    equities: tuple[float, ...]
    margins: tuple[float, ...] | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Flops(Result):
    """The seats' equities on every flop, and by texture."""

    exact: bool
    deals: int
    seed: int | None
    """The seed that repeats a sample, or None if the count is exact."""
    equities: tuple[float, ...]
    """Each seat's equity before the flop."""
    margins: tuple[float, ...] | None
    hits: tuple[dict[str, float], ...] = field(repr=False)
    """For each seat, the share of the deals in which it flops each category, pair and draw."""
    hits_margin: float | None
    """If `hits` is from a sample, a 95% margin that holds for any of its shares."""
    textures: tuple[Texture, ...]
    flops: tuple[Flop, ...] = field(repr=False)

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row of CSV for each flop, with a column for each seat's equity and margin."""
        for flop in self.flops:
            row = {"board": flop.board, "count": flop.count, "chance": flop.chance}
            for number, equity in enumerate(flop.equities, start=1):
                row[f"equity {number}"] = equity
            for number, margin in enumerate(flop.margins or (), start=1):
                row[f"margin {number}"] = margin
            yield row


class FlopsView(View[Flops]):
    """Shows the equities by texture, and then each seat's best and worst flops."""

    def __init__(self, game: Game, spot: Spot) -> None:
        self._game = game
        self._names = spot.names
        self._range_notes = spot.range_notes
        self._given = [("Game", game.description)]
        for name, player in zip(spot.names, spot.players, strict=True):
            self._given.append((name, player.written(game.deck)))
        if spot.dead:
            self._given.append(("Dead", game.deck.write(spot.dead)))

    def question(self, result: Flops) -> Question:
        """Returns the title and the inputs that a web page opens with. `result` is unused."""
        return Question(f"Every flop in {self._game.name}", self._given, self._range_notes)

    def blocks(self, result: Flops) -> Iterator[Block]:
        """Yields a row for all the flops and for each texture, and then a section on each seat."""
        overall = Texture(name="all", chance=1, equities=result.equities, margins=result.margins)
        yield Columns(list(self._texture_columns([overall, *result.textures])))

        deals = counted(result.deals, "deal")
        if result.exact:
            yield Sentence(f"Exact: all {deals}, on {counted(len(result.flops), 'kind')} of flop.")
        else:
            yield Sentence(f"Sampled: {deals}, seed {result.seed}. {ABOUT_MARGINS}")

        yield from self._hits_section(result)
        for seat in range(len(self._names)):
            yield from self._seat_section(result.flops, seat)

    def _hits_section(self, result: Flops) -> Iterator[Block]:
        """Yields how often each seat flops each category, pair and draw that any of them can."""
        names = dict.fromkeys(name for hits in result.hits for name in hits)
        flopped = [name for name in names if any(hits.get(name) for hits in result.hits)]
        if not flopped:
            return
        columns = [Column("Hand or draw", flopped)]
        for seat_name, hits in zip(self._names, result.hits, strict=True):
            shares = [hits.get(name, 0) for name in flopped]
            cells = [f"{share:.2%}" for share in shares]
            columns.append(Column(seat_name, cells, FIGURES, shares=shares))
        yield Heading("How often each player hits the flop")
        yield Columns(columns)
        yield Sentence("A category, such as two pair, counts the board's own pair too.")
        if result.hits_margin:
            yield Sentence(f"These are sampled, to within ±{result.hits_margin * 100:.2f}.")

    def _texture_columns(self, textures: Sequence[Texture]) -> Iterator[Column]:
        """Yields the columns for some textures. A row's margin is the widest of any seat's."""
        yield Column("Flops", [texture.name for texture in textures])
        yield Column("Chance", [f"{texture.chance:.2%}" for texture in textures], FIGURES)
        for seat, name in enumerate(self._names):
            equities = [texture.equities[seat] for texture in textures]
            cells = [f"{equity:.2%}" for equity in equities]
            yield Column(name, cells, FIGURES, shares=equities)
        margins = [max(texture.margins) for texture in textures if texture.margins]
        if margins:
            yield Column("Margin", [f"±{margin * 100:.2f}" for margin in margins], FIGURES)

    def _seat_section(self, flops: Sequence[Flop], seat: int) -> Iterator[Block]:
        """Yields a seat's best and worst flops, and for a web page, a picture of them all."""
        equities = {"".join(flop.board): flop.equities[seat] for flop in flops}
        margins = {"".join(flop.board): flop.margins[seat] for flop in flops if flop.margins}
        yield Heading(f"{self._names[seat]}: equity by flop")
        yield from best_and_worst(equities, _FLOPS_NAMED, margins)
        # Heads-up, the second seat's picture would only be the negative of the first's.
        if seat == 0 or len(self._names) > 2:
            yield _flop_mosaic(equities)


def _flop_mosaic(equities: dict[str, float]) -> Mosaic:
    """Returns a picture of the equities on flops such as `Ks9h4c`, with a row for each top rank."""
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for flop, equity in equities.items():
        rows[flop[0]][flop] = equity
    caption = "Each square is a flop, in the row of its top card."
    return Mosaic(caption, dict(rows))
