"""The result of a study."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from handrank.judging.equity.result import Equity, HandEquity, names_in
from handrank.showing.records import Sheet, sheet_of

Shares = dict[str, float]
_COLUMNS = "name", "part", "item", "equity", "chance", "margin", "count"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class HandStudy(HandEquity):
    """One seat of a study. What the other cards make impossible is left out."""

    by_combination: Shares | None = field(default=None, repr=False)
    by_class: Shares | None = field(default=None, repr=False)
    """Its equity when it holds each combination, such as `AsKs`; or each class, such as `AKs`."""
    chances: Shares | None = field(default=None, repr=False)
    """The share of the deals in which it holds each combination."""
    holds: Shares | None = field(default=None, repr=False)
    ends: Shares = field(repr=False)
    """The share of the deals in which it has each category: now, and at the showdown."""
    features: Shares | None = field(default=None, repr=False)
    feature_counts: dict[str, int] | None = field(default=None, repr=False)
    """How many of the live combinations have each feature."""
    live: int | None = None
    """How many combinations the board, the dead cards and other seats' known cards leave it."""
    margins: dict[str, Shares] | None = field(default=None, repr=False)
    """In a sample, the 95% margins of `by_combination`, `by_class`, and its part of `next`."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Study(Equity):
    hands: Sequence[HandStudy]
    next: dict[str, tuple[float, ...]] | None = field(default=None, repr=False)
    """The seats' equities after each card that can come next."""
    next_chances: Shares | None = field(default=None, repr=False)

    def _sheet(self) -> Sheet:
        """It has a row for each figure of each seat. Its `part` is the figure's key in the JSON."""
        return sheet_of(
            dict(zip(_COLUMNS, (name, *row), strict=True))
            for seat, name in enumerate(names_in(self))
            for row in self._figures(seat)
        )

    def _figures(self, seat: int) -> Iterator[tuple[Any, ...]]:
        hand, after = self.hands[seat], {k: each[seat] for k, each in (self.next or {}).items()}
        yield "equity", hand.cards, hand.equity, 1.0, hand.margin, hand.live
        if hand.high is not None:
            low = hand.low if isinstance(hand.low, float) else hand.equity - hand.high
            yield from [
                ("high", "", hand.high, None, None, None),
                ("low", "", low, None, None, None),
            ]
        for part, equities, chances in (
            ("by_combination", hand.by_combination, hand.chances),
            ("by_class", hand.by_class, None),
            ("next", after, self.next_chances),
            *((part, None, getattr(hand, part)) for part in ("holds", "ends", "features")),
        ):
            counts = hand.feature_counts if part == "features" else None
            figures = (
                equities or {},
                chances or {},
                (hand.margins or {}).get(part, {}),
                counts or {},
            )
            for item in equities or chances or ():
                yield part, item, *(each.get(item) for each in figures)
