"""The text of a study. It fits in 80 columns, and says as much without its colours."""

from collections.abc import Iterator, Mapping
from statistics import median
from typing import TYPE_CHECKING

from handrank.cli.formats import charts, text
from handrank.cli.terminal import BOLD, printable, styled, wrapped
from handrank.results import details_of
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.judging.studies import HandStudy, Study

_FEW, _LISTED = 4, 10
"""How many of the best and the worst are named: below a grid, and in place of one."""


def render(study: "Study") -> Iterator[str]:
    game, table, *_ = details_of(study)
    yield from text.one_table(study, with_counts=False)
    for seat, (name, hand) in enumerate(zip(map(printable, table.names), study.hands, strict=True)):
        yield from _holdings(game, name, hand, size=len(table.players[seat].cards))
        if study.next:
            equities = {card: each[seat] for card, each in study.next.items()}
            yield from _heading(f"{name}: equity after each next card, in percent")
            yield from charts.card_grid(game.deck, equities)
            yield from _extremes(equities, _FEW)
            yield from _margin(hand, "next", "card")
        yield from _heading(f"{name}: what it holds")
        stages = {"now": hand.holds, "at the showdown": hand.ends}
        yield from charts.bars_beside({title: each for title, each in stages.items() if each})
        if hand.features and any(hand.features.values()):
            yield from ["", *charts.bars_beside({"pairs and draws": hand.features})]


def _holdings(game: Game, name: str, hand: "HandStudy", size: int) -> Iterator[str]:
    if not (hand.by_class and hand.by_combination) or len(hand.by_combination) == 1:
        return
    if size == 2:
        yield from _heading(f"{name}: equity by class, in percent; suited above the diagonal")
        yield from charts.class_grid(game.deck, hand.by_class)
    else:
        yield from _heading(f"{name}: equity by class")
        yield from _extremes(hand.by_class, _LISTED)
    yield from _margin(hand, "by_class", "class")
    # In a sample of a wide range, the best of its combinations would only be the luckiest.
    if not hand.margins or median(hand.margins["by_combination"].values()) < 0.02:
        if size != 2:
            yield from _heading(f"{name}: equity by combination")
        yield from _extremes(hand.by_combination, _FEW if size == 2 else _LISTED)


def _heading(title: str) -> list[str]:
    return ["", *(styled(line, BOLD) for line in wrapped(title))]


def _extremes(equities: Mapping[str, float], most: int) -> Iterator[str]:
    """Names the best and the worst, unless all are equal."""
    best, worst = (
        sorted(equities, key=lambda it: sign * round(equities[it], 9)) for sign in (-1, 1)
    )
    if best == worst:
        yield f"  All have {equities[best[0]]:.1%}."
        return
    middle = (equities[best[0]] + equities[worst[0]]) / 2
    for title, names, is_above in ("Best: ", best, True), ("Worst:", worst, False):
        shown = [name for name in names[:most] if (equities[name] > middle) == is_above]
        listed = ", ".join(f"{name}={equities[name]:.1%}" for name in shown)
        yield from (line.replace("=", " ") for line in wrapped(listed, f"  {title} ", " " * 9))


def _margin(hand: "HandStudy", key: str, noun: str) -> Iterator[str]:
    if hand.margins:
        points = [margin * 100 for margin in hand.margins[key].values()]
        usual, most = median(points), max(points)
        yield f"  Margins for a {noun}: typically ±{usual:.1f}, and at most ±{most:.1f}."
