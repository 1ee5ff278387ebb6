"""The result for one spot: an `Equity`, with a `HandEquity` for each hand.

A *spot* is one situation: the hands, the board and any stakes. Both records are views of the
engine's `Tally`, its counts of who won what. A `derived` field is worked out from the tally when it
is first read, so a program that reads only `equity` pays for nothing else.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from handrank.judging.showdown.places import PlacedHand
from handrank.showing.records import (
    ColumnSlice,
    Record,
    Sheet,
    column_slices_of,
    derived,
    fields_of,
    json_items_of,
    rows_of,
    sheet_of,
    with_a_column_each,
)
from handrank.showing.results import Result

_DECISION_KEYS = "call", "call_margin", "fold", "fold_margin", "gain", "gain_margin", "need"


@dataclass(frozen=True, kw_only=True, repr=False)
class HandEquity(PlacedHand):
    """How one hand fares. Its `name` is empty unless one was given.

    For a range, `cards` has one item, its text. In `to_dict`, that is the text itself.
    """

    # The derived fields read `_tally`, `_index`, `_deck` and `_cards`, which `compute.py` supplies.
    cards: tuple[str, ...] = derived(lambda hand: hand._deck.spell(hand._cards))
    combinations: int | None = None
    """For a range, how many combos it has before any card is removed."""
    wins: int = derived(lambda hand: hand._tally.wins(hand._index))
    """In how many deals the hand takes the whole pot."""
    ties: int = derived(lambda hand: hand._tally.ties(hand._index))
    """In how many deals the hand shares the pot."""
    equity: float = derived(lambda hand: hand._tally.equity(hand._index))
    """The hand's expected share of the pot."""
    margin: float | None = None
    """The 95% margin of a sampled equity; None if the equity is exact."""
    high: float | None = None
    """In a split-pot game, the equity from the first half, and from pots that aren't divided."""
    low: float | tuple[str, ...] | None = None  # type: ignore[assignment]
    """In a split-pot game with cards to come, the equity from the second half. If every card is
    known, the cards of the hand's low, or `()` if it has none."""
    categories: dict[str, float] | None = None
    """With `explain` and cards to come: how often the hand ends in each category."""
    outs: tuple[str, ...] | None = None
    """With `explain` and one card to come: the cards that would win the pot from behind."""
    stack: float | None = None
    """With stacks: the player's chips before the deal."""
    chips: float | None = None
    """With stacks or a pot: the chips that the player expects to have after the deal."""
    chips_margin: float | None = None
    prize_before: float | None = None
    """With prizes: the prize that the player expects, before the deal."""
    prize: float | None = None
    """With prizes: the prize that the player expects, once all in."""
    prize_margin: float | None = None

    def _json_items(self) -> dict[str, Any]:
        """Returns the JSON's keys and values, with a range's `cards` as its text."""
        items = PlacedHand._json_items(self)
        if self.high is not None and self.place is None:
            # In a split pot with cards to come, `low` is an equity, so it is moved after `high`.
            items["low"] = items.pop("low")
        if self.combinations:
            items["cards"] = self.cards[0]
        return items

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles or copies the hand's figures, without the tally that they come from."""
        return partial(type(self), **fields_of(self)), ()


@dataclass(frozen=True, slots=True, repr=False)
class Pot(Record):
    """The main pot or a side pot."""

    size: float
    hands: tuple[int, ...]
    """The numbers, from 1, of the hands that contend for the pot."""
    equities: tuple[float, ...]
    """The share of this pot that each of those hands expects."""
    margins: tuple[float, ...] | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Equity(Result):
    """How the hands fare against each other, in the order given."""

    # The derived fields read `_tally`, `_deck` and `_board`, which `compute.py` supplies.
    line: int | None = None
    """The number of the line of input, if this is one of several matchups."""
    exact: bool
    """Whether every deal was counted, not sampled."""
    deals: int
    ties: int = derived(lambda equity: equity._tally.split_pots)
    """In how many deals the pot is shared."""
    seed: int | None
    """The seed that repeats a sample, or the shuffle of `handrank.deal`; otherwise None."""
    board: tuple[str, ...] | None = derived(
        lambda equity: equity._deck.spell(equity._board) or None
    )
    hands: Sequence[HandEquity]
    pots: tuple[Pot, ...] | None = None
    """With stacks or a pot: the main pot, and then the side pots."""
    call: float | None = None
    """With `posted`: the first seat's expected chips, or prize, if it calls."""
    call_margin: float | None = None
    fold: float | None = None
    """With `posted`: the first seat's expected chips, or prize, if it folds."""
    fold_margin: float | None = None
    gain: float | None = None
    """With `call` or `posted`: how much better calling is than folding."""
    gain_margin: float | None = None
    need: float | None = None
    """The equity at which calling and folding are equal. With side pots there is none."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the JSON's keys and values, in which a hand with no name is called `Hand 2`."""

        def named_hand(index: int) -> dict[str, Any]:
            hand = self.hands[index]
            return json_items_of(hand) | {"name": _name_of(hand, index)}

        items = Record._json_items(self)
        # A long list of hands stays lazy. It keeps its *column slices*, if it has them: a quicker
        # way to get the JSON of many hands at once.
        items["hands"] = rows_of(named_hand, len(self.hands), column_slices_of(self.hands))
        if self.gain is not None:
            items["need"] = self.need  # With side pots it is null, but not left out.
        return items

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        return hand_rows(self)

    def _sheet(self) -> Sheet:
        """Returns the CSV, with a row for each hand.

        A showdown may have a million hands. All its rows have the same keys, so they needn't be
        kept in memory. It may also offer them as *slices*, which are many rows with a list of
        values for each key.
        """
        is_showdown = self.hands[0].place is not None
        sheet = sheet_of(self._csv_rows(), are_alike=is_showdown)
        slices = column_slices_of(self.hands)
        if not slices:
            return sheet
        return Sheet(sheet.header, map(self._with_deals_and_seed, slices()))

    def _with_deals_and_seed(self, hands: ColumnSlice) -> ColumnSlice:
        """Adds the two columns that every hand's row of CSV repeats."""
        row_count = len(hands["name"])
        return hands | {"deals": [self.deals] * row_count, "seed": [self.seed] * row_count}


def hand_rows(result: Record) -> Iterator[dict[str, Any]]:
    """Yields a row of CSV for each hand of an `Equity` or a `Matchup`.

    Every row repeats the result's line, deals and seed. Only the first hand may fold, so only its
    row has the figures for that decision.
    """
    items = json_items_of(result)
    line = {key: items[key] for key in ["line"] if key in items}
    method = {key: items[key] for key in ["deals", "seed"] if key in items}
    decision = {key: items[key] for key in _DECISION_KEYS if key in items}
    for hand in items["hands"]:
        yield with_a_column_each(line | json_items_of(hand) | decision | method)
        decision = dict.fromkeys(decision)  # The later rows have these columns, but empty.


def hand_names(equity: Equity) -> list[str]:
    """Returns each hand's name. A hand with none is called `Hand 2`, or the like."""
    return [_name_of(hand, index) for index, hand in enumerate(equity.hands)]


def _name_of(hand: HandEquity, index: int) -> str:
    return hand.name or f"Hand {index + 1}"
