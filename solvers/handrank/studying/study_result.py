"""This module has the result of `study`, and says how it is shown to people and in CSV.

A *class* is a starting hand such as `AKs`, or in Omaha `AAKKds`. A *feature* is a kind of pair or
draw, such as `top pair`. A *seat* is a player's own cards, and its *live* combos are those that the
known cards leave it. A *block* is a heading, a sentence, a grid or the like, which the text and
HTML formats render.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import numpy as np

from handrank.deals import Spot
from handrank.judging.equity.result import Equity, HandEquity, hand_names
from handrank.judging.equity.view import EquityView
from handrank.judging.histograms import category_bars
from handrank.judging.showdown.places import Showdown
from handrank.rules.game import Game
from handrank.showing.blocks import (
    BARS,
    FIGURES,
    Block,
    Column,
    Columns,
    Graph,
    Heading,
    Question,
    Sentence,
    SideBySide,
)
from handrank.showing.grids import card_grid, class_grid, class_shares
from handrank.showing.records import Sheet, sheet_of
from handrank.showing.results import View
from handrank.studying.best_and_worst import best_and_worst
from handrank.studying.combos import live_beside_opponents

Shares = dict[str, float]
"""A fraction from 0 to 1, such as an equity or a chance, for each of some names."""

# How many of the best equities are named, and as many of the worst.
_NAMED_BELOW_GRID = 4
_NAMED_WITHOUT_GRID = 10

_PERCENTILES = range(101)
_WIDEST_USEFUL_MARGIN = 0.02
"""If sampled combos typically have wider margins, the best of them are only the luckiest."""
_WIDEST_MARGIN_IN_A_CURVE = 0.1
"""If they typically have wider margins than this, chance would visibly spread their curve out."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class HandStudy(HandEquity):
    """One seat of a study. Combos and classes that the other cards make impossible are left out."""

    by_combination: Shares | None = field(default=None, repr=False)
    """The seat's equity when it holds each combo, such as `AsKs`."""
    by_class: Shares | None = field(default=None, repr=False)
    """The seat's equity when it holds each class, such as `AKs`."""
    chances: Shares | None = field(default=None, repr=False)
    """The share of the deals in which the seat holds each combo."""
    holds: Shares | None = field(default=None, repr=False)
    """The share of the deals in which the seat has each category now, with cards still to come."""
    ends: Shares = field(repr=False)
    """The share of the deals in which the seat has each category at the showdown."""
    features: Shares | None = field(default=None, repr=False)
    """The share of the deals in which the seat has each feature now, such as `flush draw`."""
    feature_counts: dict[str, int] | None = field(default=None, repr=False)
    """How many of the live combos have each feature."""
    live: int | None = None
    """How many combos the board, the dead cards and the other seats' known cards leave."""
    margins: dict[str, Shares] | None = field(default=None, repr=False)
    """In a sample, the seat's 95% margins, under `by_combination`, `by_class` and `next`."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Study(Equity):
    """A spot's equities, broken down by what each seat holds and by the next card."""

    hands: Sequence[HandStudy]
    next: dict[str, tuple[float, ...]] | None = field(default=None, repr=False)
    """The seats' equities after each card that can come next."""
    next_chances: Shares | None = field(default=None, repr=False)
    """The chance that each of those cards comes next."""

    def _sheet(self) -> Sheet:
        """Returns the study's CSV, with a row for each figure of each seat."""
        return sheet_of(
            {"name": name, **row}
            for seat, name in enumerate(hand_names(self))
            for row in _seat_rows(self, seat)
        )


def _seat_rows(study: Study, seat: int) -> Iterator[dict[str, Any]]:
    """Yields the rows of CSV for one seat: its whole equity, and then each breakdown in turn."""
    hand = study.hands[seat]
    yield _csv_row(
        "equity", hand.cards, equity=hand.equity, chance=1.0, margin=hand.margin, count=hand.live
    )
    if hand.high is not None:  # The pot is split, so each half gets a row.
        # If all the cards are known, `low` has the cards of the low hand, and no equity.
        low = hand.low if isinstance(hand.low, float) else hand.equity - hand.high
        yield _csv_row("high", "", equity=hand.high)
        yield _csv_row("low", "", equity=low)

    yield from _equity_rows(hand, "by_combination", hand.by_combination or {}, hand.chances or {})
    yield from _equity_rows(hand, "by_class", hand.by_class or {}, chances={})
    yield from _equity_rows(hand, "next", _next_equities(study, seat), study.next_chances or {})

    for category, chance in (hand.holds or {}).items():
        yield _csv_row("holds", category, chance=chance)
    for category, chance in hand.ends.items():
        yield _csv_row("ends", category, chance=chance)
    if hand.features and hand.feature_counts:
        for feature, chance in hand.features.items():
            yield _csv_row("features", feature, chance=chance, count=hand.feature_counts[feature])


def _equity_rows(
    hand: HandStudy, json_key: str, equities: Shares, chances: Shares
) -> Iterator[dict[str, Any]]:
    """Yields a row of CSV for each of a seat's equities, with its chance and margin if known."""
    margins = _margins_of(hand, json_key)
    for item, equity in equities.items():
        yield _csv_row(json_key, item, equity, chance=chances.get(item), margin=margins.get(item))


def _csv_row(
    json_key: str,
    item: object,
    equity: float | None = None,
    chance: float | None = None,
    margin: float | None = None,
    count: int | None = None,
) -> dict[str, Any]:
    """Returns the cells for one `item`, such as a combo, that the JSON has under `json_key`."""
    return {
        "part": json_key,
        "item": item,
        "equity": equity,
        "chance": chance,
        "margin": margin,
        "count": count,
    }


class StudyView(View[Study]):
    """Shows a study: the whole equities as `solve` does, and then several sections on each seat."""

    def __init__(self, game: Game, spot: Spot, showdown: Showdown | None) -> None:
        self._game = game
        self._equity_view = EquityView(game, spot, showdown)
        self._spot = spot

    def question(self, result: Study) -> Question:
        """Returns what a web page opens with: the inputs of the equities, under a new title."""
        return self._equity_view.question(result)._replace(title=f"A study in {self._game.name}")

    def blocks(self, result: Study) -> Iterator[Block]:
        """Yields the whole equities, and then the sections of each seat in turn."""
        summary = list(self._equity_view.summary(result, with_counts=False))
        yield SideBySide([summary, list(_distribution_graph(result))])
        yield SideBySide([self._seat_blocks(result, seat) for seat in range(len(result.hands))])

    def _seat_blocks(self, result: Study, seat: int) -> list[Block]:
        name = hand_names(result)[seat]
        hand = result.hands[seat]
        return [
            *self._combo_section(result, name, seat),
            *self._next_card_section(name, hand, _next_equities(result, seat)),
            *self._category_section(name, hand),
        ]

    def _combo_section(self, result: Study, name: str, seat: int) -> Iterator[Block]:
        """Yields a seat's equities by class and by combo, unless it has only one combo."""
        hand = result.hands[seat]
        if not (hand.by_class and hand.by_combination) or len(hand.by_combination) == 1:
            return
        has_grid = len(self._spot.players[seat].cards) == 2
        if has_grid:
            yield Heading(f"{name}: equity by starting hand, in percent; suited above the diagonal")
            deck = self._game.deck
            live = live_beside_opponents(self._game, self._spot, seat)
            held = class_shares(deck, live.weight_by_combo())
            yield from class_grid(deck, hand.by_class, held, _equities_in_grids(result))
        else:
            yield Heading(f"{name}: equity by starting hand")
            class_margins = _margins_of(hand, "by_class")
            yield from best_and_worst(hand.by_class, _NAMED_WITHOUT_GRID, class_margins)
        yield from _margin_summary(_margins_of(hand, "by_class"), "starting hand")

        if not _has_combos_within(hand, _WIDEST_USEFUL_MARGIN):
            return
        margins = _margins_of(hand, "by_combination")
        if has_grid:
            yield from best_and_worst(hand.by_combination, _NAMED_BELOW_GRID, margins)
        else:
            yield Heading(f"{name}: equity by combo")
            yield from best_and_worst(hand.by_combination, _NAMED_WITHOUT_GRID, margins)

    def _next_card_section(self, name: str, hand: HandStudy, equities: Shares) -> Iterator[Block]:
        """Yields the grid of a seat's `equities` after each next card, if any card comes next."""
        if not equities:
            return
        margins = _margins_of(hand, "next")
        yield Heading(f"{name}: equity after each next card, in percent")
        yield from card_grid(self._game.deck, equities)
        yield from best_and_worst(equities, _NAMED_BELOW_GRID, margins)
        yield from _margin_summary(margins, "card")

    def _category_section(self, name: str, hand: HandStudy) -> Iterator[Block]:
        """Yields the charts of a seat's categories, and the columns of its pairs and draws."""
        yield Heading(f"{name}: what it holds")
        charts = {"now": hand.holds} if hand.holds else {}
        charts["at the showdown"] = hand.ends
        yield category_bars(self._game, charts)
        yield from _feature_columns(hand)


def _equities_in_grids(study: Study) -> list[float]:
    """Returns the equity of each class of each seat that has several combos."""
    with_grids = [hand for hand in study.hands if len(hand.by_combination or {}) > 1]
    return [equity for hand in with_grids for equity in (hand.by_class or {}).values()]


def _has_combos_within(hand: HandStudy, widest_margin: float) -> bool:
    """Whether a seat has several combos, whose equities are exact or typically within a margin."""
    if len(hand.by_combination or {}) < 2:
        return False
    margins = _margins_of(hand, "by_combination")
    return not margins or median(margins.values()) < widest_margin


def _distribution_graph(study: Study) -> Iterator[Block]:
    """Yields the *equity distribution*: a curve for each range, from its best combo down."""
    curves = {}
    for number, (name, hand) in enumerate(zip(hand_names(study), study.hands, strict=True), 1):
        if _has_combos_within(hand, _WIDEST_MARGIN_IN_A_CURVE):
            label = f"{name} (hand {number})" if name in curves else name  # Names may repeat.
            curves[label] = _equity_percentiles(hand)
    if curves:
        step_title = "percent of the range, from its best hands to its worst"
        yield Graph("Equity distribution, in percent", _PERCENTILES, curves, step_title)


def _equity_percentiles(hand: HandStudy) -> list[float]:
    """Returns the equity, in percent, of the combo at each percentile of a range, best first."""
    assert hand.by_combination
    assert hand.chances
    equities = np.fromiter(hand.by_combination.values(), float)
    chances = np.fromiter(hand.chances.values(), float)  # These are in the same order.
    best_first = np.argsort(-equities)
    share_so_far = chances[best_first].cumsum()
    # The last total is left out, since rounding could leave it just below 100%.
    places = np.searchsorted(share_so_far[:-1], np.array(_PERCENTILES) / 100)
    percentages: list[float] = (100 * equities[best_first[places]]).tolist()
    return percentages


def _feature_columns(hand: HandStudy) -> Iterator[Block]:
    """Yields a row for each feature that some live combo has, with its count and its chance."""
    if not (hand.features and hand.feature_counts):
        return
    counts = {feature: count for feature, count in hand.feature_counts.items() if count}
    if not counts:
        return
    shares = [hand.features[feature] for feature in counts]
    yield Sentence()
    yield Columns(
        [
            Column("Pairs and draws", list(counts)),
            Column(
                f"Of {hand.live:,} live combos",
                [f"{count:,}" for count in counts.values()],
                FIGURES,
            ),
            Column("Share", [f"{share:.1%}" for share in shares], FIGURES),
            Column(title="", cells=(), kind=BARS, shares=shares),
        ]
    )


def _margin_summary(margins: Shares, noun: str) -> Iterator[Block]:
    """Yields a sentence that sums up the margins of a sample, in percentage points."""
    if margins:
        points = [margin * 100 for margin in margins.values()]
        summary = f"typically ±{median(points):.1f}, and at most ±{max(points):.1f}"
        yield Sentence(f"Margins for a {noun}: {summary}.", indent=2)


def _margins_of(hand: HandStudy, json_key: str) -> Shares:
    """Returns the margins of a seat's equities under one key. An exact study has none."""
    return (hand.margins or {}).get(json_key, {})


def _next_equities(study: Study, seat: int) -> Shares:
    """Returns one seat's equity after each card that can come next."""
    return {card: equities[seat] for card, equities in (study.next or {}).items()}
