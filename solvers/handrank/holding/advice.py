"""The choices that a hand has, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.blocks import (
    CARDS,
    FIGURES,
    Block,
    CardLine,
    Column,
    Columns,
    Paragraph,
    Question,
)
from handrank.showing.records import Record, entries_of
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Decision(Record):
    """One choice and its value: an `action` (`play` or `fold`), or the cards to `hold`."""

    action: str | None = None
    hold: tuple[str, ...] | None = None
    value: float


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advice(Result):
    pays: dict[str, float] | None
    """The paytable of the holds, or of a raise. Without one, a hold is worth the hands it beats."""
    choices: tuple[Decision, ...]

    def _rows(self) -> Iterator[dict[str, Any]]:
        return map(entries_of, self.choices)


class Unit(NamedTuple):
    """What a choice's value is."""

    meaning: str
    style: str
    """As for `format`."""


class AdviceView(View[Advice]):
    def __init__(
        self, game: Game, hand: Hand, unit: Unit, terms: Sequence[str] = (), shown: str = ""
    ) -> None:
        """`terms` has a sentence on each paytable that the values rest on."""
        self._game, self._hand, self._unit, self._terms, self._shown = (
            game,
            hand,
            unit,
            terms,
            shown,
        )

    def question(self, result: Advice) -> Question:
        given = [("Game", self._game.description), ("Hand", " ".join(self._hand.cards))]
        given += [("The dealer shows", self._shown)] if self._shown else []
        return Question(f"Advice in {self._game.name}", given)

    def blocks(self, result: Advice) -> Iterator[Block]:
        choices = result.choices
        values = Column("Value", [format(it.value, self._unit.style) for it in choices], FIGURES)
        texts = [each.action or " ".join(each.hold or ["none"]) for each in choices]
        yield CardLine("", " ".join(self._hand.cards), str(self._hand))
        yield Columns([values, Column("Action" if choices[0].action else "Hold", texts, CARDS)])
        yield Paragraph(f"A value is {self._unit.meaning}.")
        yield from (Paragraph(sentence, is_list=True) for sentence in self._terms)


def in_brief(advice: Advice, most: int) -> list[Block]:
    """Returns only the best choices, for a player who knows the hand and the terms."""
    _, choices, unit, *_ = advice._view.blocks(replace(advice, choices=advice.choices[:most]))
    return [choices, unit]
