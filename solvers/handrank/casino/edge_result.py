"""The house's edge in a whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.errors import counted
from handrank.rules.game import Game
from handrank.showing.blocks import Block, Heading, Paragraph, Question, Sentence
from handrank.showing.records import Record
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class FirstChoice(Record):
    """One option of a table game's first decision."""

    action: str
    bet: int
    chance: float
    """How often it is the best."""
    hands: dict[str, float] | None = None
    """In a game with a board, the same for each class of seats that ever takes it."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Edge(Result):
    edge: float
    """The house's, as a fraction of the ante or the coin."""
    return_: float | None = None
    """On a machine, the mean payout for one coin."""
    variance: float | None = None
    """That of the payout; or at a table, of a round's gain in antes."""
    average_bet: float | None = None
    """At a table, the antes that a round stakes in all."""
    deals: int
    weakest: tuple[str, ...] | None = None
    """Against a dealer, the weakest hand worth playing, if any is."""
    bonus: dict[str, float] | None = None
    pays: dict[str, float] | None = None
    """The paytables of an ante bonus; and of a machine, a winning raise or a table."""
    strategy: tuple[FirstChoice, ...] | None = None
    finals: dict[str, float] | None = None
    contributions: dict[str, float] | None = None
    """On a machine, the chance of ending in each category, and its part of the return."""

    def _entries(self) -> dict[str, Any]:
        return Record._entries(self) | self._weakest_entry()

    def _weakest_entry(self) -> dict[str, Any]:
        has_whole_hands = self.strategy and self.strategy[0].hands is None
        return {"weakest": self.weakest} if has_whole_hands else {}

    def _rows(self) -> list[dict[str, Any]]:
        if not (self.finals and self.contributions):
            stakes = {"average_bet": self.average_bet, "variance": self.variance}
            return [{"edge": self.edge, "deals": self.deals} | self._weakest_entry() | stakes]
        pays, parts = self.pays or {}, self.contributions
        return [
            {"category": name, "pays": pays.get(name, 0), "chance": it, "contribution": parts[name]}
            for name, it in self.finals.items()
        ]


@dataclass
class TableView(View[Edge]):
    game: Game
    strategy: Sequence[Block]
    rules: str
    paytables: Sequence[str]

    def question(self, result: Edge) -> Question:
        given = [("Game", self.game.description), ("Terms", self.rules)]
        return Question(f"The house edge of {self.game.name}", given)

    def blocks(self, result: Edge) -> Iterator[Block]:
        yield Sentence(f"House edge: {edge_in_words(result.edge, 'ante')}")
        yield from self.strategy
        if any(isinstance(block, Heading) for block in self.strategy):
            yield Sentence()
        staked = result.average_bet or 1
        share = f"the edge is {result.edge / staked:.4%} of that"
        yield Sentence(f"Average total bet: {staked:.4f} antes; {share}.")
        yield Sentence(f"Variance: {result.variance:,.4f}.")
        yield from (Paragraph(sentence, is_list=True) for sentence in self.paytables)
        yield Sentence(f"Exact: all {counted(result.deals, 'deal')}.")


def edge_in_words(edge: float, stake: str, margin: float | None = None) -> str:
    """Returns `2.3167% of the stake.`"""
    margin_text = "" if margin is None else f" ±{margin * 100:.4f}"
    remark = ", which favours the player" if edge < 0 else ""
    return f"{edge:.4%}{margin_text} of the {stake}{remark}."
