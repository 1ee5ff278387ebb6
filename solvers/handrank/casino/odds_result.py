"""The result of `odds`, and how it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from handrank.casino.edge_result import edge_in_words
from handrank.casino.paytables import Paytable, listed
from handrank.engine.tally import margin_of
from handrank.errors import counted
from handrank.rules.game import Game
from handrank.showing.blocks import BARS, FIGURES, Block, Column, Columns, Question, Sentence
from handrank.showing.results import Result, View


class Counts(NamedTuple):
    rows: list[tuple[str, int]]
    """Each category's name and count, best first."""
    hands: int
    """How many hands the game has."""
    ordered: bool
    """Whether each order of the same cards is a hand of its own."""
    own: int
    board: int
    """The cards of a hand. Those of the board count as its own, if the rule treats them so."""

    @property
    def total(self) -> int:
        return sum(count for _, count in self.rows)

    @property
    def exact(self) -> bool:
        return self.total == self.hands

    def margin(self, count: int) -> float:
        """Returns the 95% margin of a sampled category's chance, given its count."""
        return margin_of(self.total, count, squares=count)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Odds(Result):
    exact: bool
    total: int
    counts: dict[str, int]
    """By category, best first."""
    seed: int | None
    """The seed that repeats a sample, or None if the counts are exact."""
    low: "Odds | None" = None
    """In a split-pot game, the same for the second half."""
    pays: dict[str, float] | None = None
    edge: float | None = None
    """With a paytable, the house's edge as a fraction of the stake."""
    margin: float | None = None
    """The 95% margin of a sampled edge."""

    def _rows(self) -> Iterator[dict[str, Any]]:
        for name, count in self.counts.items():
            row = {"category": name, "count": count, "chance": count / self.total}
            row |= {"pays": self.pays.get(name)} if self.pays else {}
            yield {"half": "high"} | row if self.low else row
        if self.low:
            yield from ({"half": "low"} | row for row in self.low._rows())


@dataclass
class OddsView(View[Odds]):
    game: Game
    halves: dict[str, Counts]
    """By the title of their categories."""
    seed: int
    pays: Paytable | None = None
    has_draw: bool = False

    def question(self, result: Odds) -> Question:
        given = [("Game", self.game.description)]
        given += [("It pays, to one", listed(self.game, self.pays))] if self.pays else []
        return Question(f"The odds of {self.game.name}", given)

    def blocks(self, result: Odds) -> Iterator[Block]:
        for index, (title, odds) in enumerate(self.halves.items()):
            if index:
                yield Sentence()
            yield Columns(list(self._columns(title, odds)))
            hands = counted(odds.total, "hand")
            if odds.exact:
                yield Sentence(f"Exact: all {hands} of {_dealt(odds)}.")
            else:
                yield Sentence(f"Sampled: {hands}, seed {self.seed}. Margins are 95%, in points.")
        if result.edge is not None:
            title = "House edge with no draw" if self.has_draw else "House edge"
            yield Sentence(f"{title}: {edge_in_words(result.edge, 'stake', result.margin)}")

    def _columns(self, title: str, odds: Counts) -> Iterator[Column]:
        (names, counts), total = zip(*odds.rows, strict=True), odds.total
        yield Column(title, names)
        yield Column("Count", [f"{count:,}" for count in counts], FIGURES)
        yield Column("Chance", [f"{count / total:.4%}" for count in counts], FIGURES)
        yield Column("1 in", [f"{total / it:,.2f}" if it else "-" for it in counts], FIGURES)
        if not odds.exact:
            yield Column("Margin", [f"±{odds.margin(it) * 100:.4f}" for it in counts], FIGURES)
        if pays := self.pays:
            yield Column("Pays", [*map(str, pays), *["loses"] * (len(counts) - len(pays))], FIGURES)
        yield Column("", (), BARS, [count / max(counts) for count in counts])


def _dealt(odds: Counts) -> str:
    cards = counted(odds.own, "card")
    if odds.board:
        return f"{cards} and a board of {odds.board}"
    return f"{cards}, in every order" if odds.ordered else cards
