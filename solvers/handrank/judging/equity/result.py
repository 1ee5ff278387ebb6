"""The result for one table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handrank.judging.showdown.places import PlacedHand
from handrank.showing.records import Record, Sheet, batches_of, entries_of, rows, sheet_of, spread
from handrank.showing.results import Result

_DECISION = "call", "call_margin", "fold", "fold_margin", "gain", "gain_margin", "need"


@dataclass(frozen=True, kw_only=True, repr=False)
class HandEquity(PlacedHand):
    """How one hand fares. Its `name` is empty unless one was given.

    For a range, `cards` has one item, its text. In `to_dict`, that is the text itself.
    """

    combinations: int | None = None
    """For a range, how many hands it has before any card is removed."""
    wins: int
    """The deals in which it takes the whole pot."""
    ties: int
    """The deals in which it shares the pot."""
    equity: float
    """Its expected share of the pot."""
    margin: float | None
    """The 95% margin of a sampled equity; None if that is exact."""
    high: float | None = None
    """In a split-pot game, its equity from the first half, and from pots that aren't divided."""
    low: float | tuple[str, ...] | None = None  # type: ignore[assignment]
    """With cards to come, its equity from the second half. Otherwise as in `PlacedHand`."""
    categories: dict[str, float] | None = None
    """With `explain` and cards to come: how often it ends in each category."""
    outs: tuple[str, ...] | None = None
    """With `explain` and one card to come: the cards that would win it the pot from behind."""
    stack: float | None = None
    chips: float | None = None
    """With stacks or a pot: its chips before the deal, and those that it expects afterwards."""
    chips_margin: float | None = None
    prize_before: float | None = None
    prize: float | None = None
    """With prizes: the prize that it expects, before the deal and afterwards."""
    prize_margin: float | None = None

    def _entries(self) -> dict[str, Any]:
        entries = PlacedHand._entries(self)
        if self.high is not None and self.place is None:
            entries["low"] = entries.pop("low")  # An equity, so it follows `high`.
        return entries | ({"cards": self.cards[0]} if self.combinations else {})


@dataclass(frozen=True, slots=True, repr=False)
class Pot(Record):
    size: float
    hands: tuple[int, ...]
    """The numbers of those that contend for it, from 1."""
    equities: tuple[float, ...]
    margins: tuple[float, ...] | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Equity(Result):
    """How a table's hands fare, in the order given."""

    line: int | None = None
    """Its line, if it is one of several matchups."""
    exact: bool
    deals: int
    ties: int
    """The deals with a split pot."""
    seed: int | None
    """Repeats a sample, or the shuffle of `handrank.deal`; otherwise None."""
    board: tuple[str, ...] | None = None
    hands: Sequence[HandEquity]
    pots: tuple[Pot, ...] | None = None
    """With stacks or a pot: the main pot, and then the side pots."""
    call: float | None = None
    call_margin: float | None = None
    fold: float | None = None
    """With `posted`: the first seat's expected chips, or prize, if it calls and if it folds."""
    fold_margin: float | None = None
    gain: float | None = None
    """With `call` or `posted`: how much better calling is than folding."""
    gain_margin: float | None = None
    need: float | None = None
    """The equity at which the two are equal. With side pots there is none."""

    def _entries(self) -> dict[str, Any]:
        def named(index: int) -> dict[str, Any]:
            hand = self.hands[index]
            return entries_of(hand) | {"name": hand.name or f"Hand {index + 1}"}

        hands = rows(named, len(self.hands), batches_of(self.hands))
        need = {} if self.gain is None else {"need": self.need}
        return Record._entries(self) | {"hands": hands} | need

    def _rows(self) -> Iterator[dict[str, Any]]:
        return hand_rows(self)

    def _sheet(self) -> Sheet:
        sheet = sheet_of(self._rows(), are_alike=self.hands[0].place is not None)
        if not (batches := batches_of(self.hands)):
            return sheet
        same = {"deals": self.deals, "seed": self.seed}.items()
        whole = (it | {key: [value] * len(it["name"]) for key, value in same} for it in batches())
        return Sheet(sheet.header, whole)


def hand_rows(deal: Record) -> Iterator[dict[str, Any]]:
    """Yields each hand's JSON, with the line, deals and seed of its table or matchup."""
    whole = entries_of(deal)
    line, method = (
        {k: whole[k] for k in keys if k in whole} for keys in (["line"], ["deals", "seed"])
    )
    decision = {key: whole[key] for key in _DECISION if key in whole}
    for hand in map(entries_of, whole["hands"]):
        yield spread(line | hand | decision | method)
        decision = dict.fromkeys(decision)  # It is the first hand's.


def names_in(equity: Equity) -> list[str]:
    return [hand.name or f"Hand {number}" for number, hand in enumerate(equity.hands, 1)]
