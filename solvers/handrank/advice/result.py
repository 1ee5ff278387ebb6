"""The choices that a hand has, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from handrank.deals import UNKNOWN, HandToPlay
from handrank.engine.margins import NO_MARGIN_FOR_SCORES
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
    Sentence,
)
from handrank.showing.records import Record, entries_of
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Decision(Record):
    """One choice and its value: an `action`, or the cards to `hold`."""

    action: str | None = None
    """`fold`, `check` or `bet`; or against a dealer with one raise, `play`."""
    bet: int | None = None
    """In antes."""
    hold: tuple[str, ...] | None = None
    places: tuple[int, ...] | None = None
    """If the order of the cards matters, where in the hand those are, from 1."""
    value: float
    margin: float | None = None
    """The 95% margin of a sampled value."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advice(Result):
    pays: dict[str, float] | None
    """The paytable of the holds, or of a raise."""
    exact: bool = True
    seed: int | None = None
    """It repeats the values that were sampled, if any were."""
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
        self,
        game: Game,
        holding: HandToPlay,
        unit: Unit,
        terms: Sequence[str] = (),
        shown: str = "",
        draws: int = 1,
    ) -> None:
        """`terms` has a sentence on each paytable that the values rest on."""
        self._game, self._cards, self._is_seat = game, holding.cards, holding.is_seat
        self._board = game.deck.write(card for card in holding.board if card != UNKNOWN)
        self._terms, self._shown, self._style = terms, shown, unit.style
        later = f", with the best hold at each of {draws} draws" if draws > 1 else ""
        self._meaning = unit.meaning + later

    def question(self, result: Advice) -> Question:
        given = {"Game": self._game.description, "Hand": self._written()}
        given |= {"Board": self._board, "The dealer shows": self._shown}
        return Question(f"Advice in {self._game.name}", [it for it in given.items() if it[1]])

    def blocks(self, result: Advice) -> Iterator[Block]:
        yield CardLine(
            "", self._written(), "" if self._is_seat else str(Hand(self._game, self._cards))
        )
        if self._board:
            yield CardLine("Board", self._board)
        yield Columns(list(self._columns(result)))
        yield Paragraph(f"A value is {self._meaning}.")
        yield from self._on_sampling(result)
        yield from (Paragraph(sentence, is_list=True) for sentence in self._terms)

    def _written(self) -> str:
        return " ".join(self._game.deck.spell(self._cards))

    def _columns(self, result: Advice) -> Iterator[Column]:
        choices = result.choices
        yield Column("Value", [format(it.value, self._style) for it in choices], FIGURES)
        if _has_margins(result):
            margins = [
                f"±{it.margin:{self._style}}" if it.margin is not None else "" for it in choices
            ]
            yield Column("Margin", margins, FIGURES)
        title = "Action" if choices[0].action else "Keep" if self._is_seat else "Hold"
        yield Column(title, list(map(_in_words, choices)), CARDS)
        if choices[0].places is not None:
            yield Column("Places", [" ".join(map(str, it.places or ())) for it in choices])

    def _on_sampling(self, result: Advice) -> Iterator[Block]:
        if result.exact:
            return
        if not _has_margins(result):
            yield Paragraph(f"Some are sampled, with seed {result.seed}. {NO_MARGIN_FOR_SCORES}")
            return
        yield Sentence(f"Those with a 95% margin are sampled, with seed {result.seed}.")
        for best, second in pairwise(result.choices[:2]):
            if abs(best.value - second.value) <= hypot(best.margin or 0, second.margin or 0):
                yield Sentence("The first two are within the margin, so either may be the best.")


def _has_margins(advice: Advice) -> bool:
    return any(choice.margin is not None for choice in advice.choices)


def _in_words(choice: Decision) -> str:
    if choice.action:
        return f"{choice.action} {choice.bet}x" if choice.bet else choice.action
    return " ".join(choice.hold or ["none"])


def in_brief(advice: Advice, most: int) -> list[Block]:
    """Returns only the best choices, for a player who knows the hand and the terms."""
    blocks = advice._view.blocks(replace(advice, choices=advice.choices[:most]))
    choices, unit, *_ = (it for it in blocks if not isinstance(it, CardLine))
    return [choices, unit]
