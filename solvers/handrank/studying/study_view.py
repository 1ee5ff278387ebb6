"""How a study is shown."""

from collections.abc import Iterator
from statistics import median

from handrank.deals import Spot
from handrank.judging.equity.result import names_in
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
    Heading,
    Question,
    Sentence,
)
from handrank.showing.grids import card_grid, class_grid
from handrank.showing.results import View
from handrank.studying.best_and_worst import best_and_worst
from handrank.studying.study_result import HandStudy, Study

_FEW, _LISTED = 4, 10
"""How many of the best and the worst are named: below a grid, and in place of one."""


class StudyView(View[Study]):
    def __init__(self, game: Game, table: Spot, showdown: Showdown | None) -> None:
        self._game, self._equities = game, EquityView(game, table, showdown)
        self._sizes = [len(player.cards) for player in table.players]

    def question(self, result: Study) -> Question:
        return self._equities.question(result)._replace(title=f"A study in {self._game.name}")

    def blocks(self, result: Study) -> Iterator[Block]:
        yield from self._equities.summary(result, with_counts=False)
        for seat, (name, hand) in enumerate(zip(names_in(result), result.hands, strict=True)):
            yield from self._holdings(name, hand, self._sizes[seat])
            if result.next:
                equities = {card: each[seat] for card, each in result.next.items()}
                yield Heading(f"{name}: equity after each next card, in percent")
                yield from card_grid(self._game.deck, equities)
                yield from best_and_worst(equities, _FEW, (hand.margins or {}).get("next"))
                yield from _margin(hand, "next", "card")
            yield Heading(f"{name}: what it holds")
            stages = {"now": hand.holds, "at the showdown": hand.ends}
            yield category_bars(self._game, {title: it for title, it in stages.items() if it})
            yield from _feature_columns(hand)

    def _holdings(self, name: str, hand: HandStudy, size: int) -> Iterator[Block]:
        if not (hand.by_class and hand.by_combination) or len(hand.by_combination) == 1:
            return
        margins, most = hand.margins or {}, _FEW if size == 2 else _LISTED
        if size == 2:
            yield Heading(f"{name}: equity by class, in percent; suited above the diagonal")
            yield from class_grid(self._game.deck, hand.by_class)
        else:
            yield Heading(f"{name}: equity by class")
            yield from best_and_worst(hand.by_class, _LISTED, margins.get("by_class"))
        yield from _margin(hand, "by_class", "class")
        # In a sample of a wide range, the best of its combinations would only be the luckiest.
        if not hand.margins or median(hand.margins["by_combination"].values()) < 0.02:
            if size != 2:
                yield Heading(f"{name}: equity by combination")
            yield from best_and_worst(hand.by_combination, most, margins.get("by_combination"))


def _feature_columns(hand: HandStudy) -> Iterator[Block]:
    counts = {name: count for name, count in (hand.feature_counts or {}).items() if count}
    if shares := [(hand.features or {})[name] for name in counts]:
        yield Sentence()
        yield Columns(
            [
                Column("Pairs and draws", list(counts)),
                Column(f"Of {hand.live:,} live", [f"{it:,}" for it in counts.values()], FIGURES),
                Column("Share", [f"{each:.1%}" for each in shares], FIGURES),
                Column("", (), BARS, shares),
            ]
        )


def _margin(hand: HandStudy, key: str, noun: str) -> Iterator[Block]:
    if hand.margins:
        points = [margin * 100 for margin in hand.margins[key].values()]
        usual, most = median(points), max(points)
        yield Sentence(f"Margins for a {noun}: typically ±{usual:.1f}, and at most ±{most:.1f}.", 2)
