"""This module has the result of `advise`, and says how it is shown.

The choices are *holds* (the cards to keep), or in a table game, actions such as folding or betting.
A hand `is_seat` if it is only hole cards, and not yet a whole hand with a category. A *block* is a
piece of the display, in text or HTML.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from handrank.showing.records import Record, json_items_of
from handrank.showing.results import Result, View


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Decision(Record):
    """One choice and its value. The choice is an `action`, or else the cards to `hold`."""

    action: str | None = None
    """`fold`, `check` or `bet`; or against a dealer with one raise, `play`."""
    bet: int | None = None
    """The size of the bet, in antes."""
    hold: tuple[str, ...] | None = None
    places: tuple[int, ...] | None = None
    """Where the held cards are in the hand, counting from 1, if the order of the cards matters."""
    value: float
    margin: float | None = None
    """The 95% margin of a sampled value."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advice(Result):
    """The choices that a hand has, the best first."""

    pays: dict[str, float] | None
    """The paytable that the values rest on, by category: a machine's, or a table game's."""
    exact: bool = True
    seed: int | None = None
    """The seed that repeats the sampled values, or None if all are exact."""
    choices: tuple[Decision, ...]

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Returns a row of CSV for each choice."""
        return map(json_items_of, self.choices)


class ValueUnit(NamedTuple):
    """What the values of some choices measure, and how they are printed."""

    meaning: str
    """The end of the sentence "A value is ...", such as `the mean score`."""
    format_spec: str
    """The specification for Python's `format`, such as `.4%`."""


class AdviceView(View[Advice]):
    """Shows the hand, a row for each choice, and then what the values mean."""

    def __init__(
        self,
        game: Game,
        hand: HandToPlay,
        unit: ValueUnit,
        footnotes: Sequence[str] = (),
        dealer_shows: str = "",
        draws: int = 1,
    ) -> None:
        """Keeps what the display needs beyond the advice itself.

        `footnotes` are sentences on what the values assume, such as a paytable. `dealer_shows` has
        the dealer's face-up cards in a table game. `draws` is how many draws are to come.
        """
        self._game = game
        # The view keeps no opponent, since a range's combos would stay in memory with it.
        self._cards = hand.cards
        opponents_range = hand.opponent.range if hand.opponent else None
        self._range_notes = opponents_range.notes if opponents_range else ()
        self._is_seat = hand.is_seat
        self._board = game.deck.write(card for card in hand.board if card != UNKNOWN)
        self._unit = unit
        self._footnotes = footnotes
        self._dealer_shows = dealer_shows
        self._draws = draws

    def question(self, result: Advice) -> Question:
        """Returns the title and the non-empty inputs that head the HTML page, without `result`."""
        inputs = {
            "Game": self._game.description,
            "Hand": self._hand_text(),
            "Board": self._board,
            "The dealer shows": self._dealer_shows,
        }
        given = [(label, text) for label, text in inputs.items() if text]
        return Question(f"Advice in {self._game.name}", given, self._range_notes)

    def blocks(self, result: Advice) -> Iterator[Block]:
        """Yields the cards, the choices, the meaning of a value, and then any notes."""
        category = "" if self._is_seat else str(Hand(self._game, self._cards))
        yield CardLine(label="", cards=self._hand_text(), remark=category)
        if self._board:
            yield CardLine("Board", self._board)
        yield Columns(list(self._columns(result)))

        meaning = self._unit.meaning
        if self._draws > 1:
            meaning += f", with the best hold at each of {self._draws} draws"
        yield Paragraph(f"Each value is {meaning}.")
        if not result.exact:
            yield from _about_sampling(result)
        for footnote in self._footnotes:
            yield Paragraph(footnote, is_list=True)

    def _hand_text(self) -> str:
        """Returns the hand with spaces between its cards, even dice, which usually have none."""
        return " ".join(self._game.deck.spell(self._cards))

    def _columns(self, advice: Advice) -> Iterator[Column]:
        """Yields the columns of the choices: value, any margin, the choice, and any places."""
        choices = advice.choices
        yield Column("Value", [self._value_text(choice.value) for choice in choices], FIGURES)
        if _has_margins(advice):
            yield Column("Margin", [self._margin_text(choice) for choice in choices], FIGURES)
        yield Column(self._title_for(choices[0]), list(map(_choice_text, choices)), CARDS)
        if choices[0].places is not None:
            places = [" ".join(map(str, choice.places or ())) for choice in choices]
            yield Column("Places", places)

    def _value_text(self, value: float) -> str:
        return format(value, self._unit.format_spec)

    def _margin_text(self, choice: Decision) -> str:
        return "" if choice.margin is None else "±" + self._value_text(choice.margin)

    def _title_for(self, choice: Decision) -> str:
        """Returns the title of the column of choices, given any one of them."""
        if choice.action:
            return "Action"
        return "Keep" if self._is_seat else "Hold"


def _choice_text(choice: Decision) -> str:
    """Returns a choice as it is printed: `bet 2x`, `fold`, `Ah Kh`, or `none` for an empty hold."""
    if choice.action:
        return f"{choice.action} {choice.bet}x" if choice.bet else choice.action
    return " ".join(choice.hold) if choice.hold else "none"


def _about_sampling(advice: Advice) -> Iterator[Block]:
    """Yields the seed of sampled advice, and a warning if the best choice is in doubt."""
    if not _has_margins(advice):
        yield Paragraph(f"Some are sampled, with seed {advice.seed}. {NO_MARGIN_FOR_SCORES}")
        return
    yield Sentence(f"Those with a 95% margin are sampled, with seed {advice.seed}.")
    if len(advice.choices) > 1:
        best, second = advice.choices[:2]
        # The margins of separate samples add in quadrature. An exact value has none.
        margin_of_difference = hypot(best.margin or 0, second.margin or 0)
        if abs(best.value - second.value) <= margin_of_difference:
            yield Sentence("The first two are within the margin, so either may be the best.")


def _has_margins(advice: Advice) -> bool:
    return any(choice.margin is not None for choice in advice.choices)


def best_choice_blocks(advice: Advice, most: int) -> list[Block]:
    """Returns the blocks for only the `most` best choices, and for what their values mean.

    They are the hint in `play`, whose player can see the cards and the paytable already.
    """
    best_few = replace(advice, choices=advice.choices[:most])
    blocks = advice._view.blocks(best_few)
    # After the lines of cards, `AdviceView.blocks` yields these two, and then only notes.
    choices, meaning, *_ = (block for block in blocks if not isinstance(block, CardLine))
    return [choices, meaning]
