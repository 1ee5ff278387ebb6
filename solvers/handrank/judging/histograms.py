"""Showing how often a hand has each category or score, in few enough rows to read."""

from collections.abc import Collection, Mapping
from itertools import count

from more_itertools import map_reduce

from handrank.rules.game import Game
from handrank.showing.blocks import Bars

MOST_ROWS = 40


def score_rows(scores: Collection[int], lowest_wins: bool) -> dict[str, list[int]]:
    """Returns the scores in each row, by its label, best first. Many go in ranges of one width."""
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(it for it in widths if len({score // it for score in scores}) <= MOST_ROWS)
    rows = map_reduce(sorted(scores, reverse=not lowest_wins), lambda score: score // width * width)
    return {
        f"{low:,}" + (f" to {low + width - 1:,}" if width > 1 else ""): each
        for low, each in rows.items()
    }


def category_bars(game: Game, charts: Mapping[str, Mapping[str, float]]) -> Bars:
    """Each chart has shares that `by_category` has named."""
    if not game.scoring:
        return Bars(charts)
    name_of = {int(it.split()[0].replace(",", "")): it for each in charts.values() for it in each}
    rows = score_rows(name_of, game.lowest_wins).items()
    return Bars(
        {
            title: {label: sum(chart.get(name_of[it], 0) for it in row) for label, row in rows}
            for title, chart in charts.items()
        }
    )
