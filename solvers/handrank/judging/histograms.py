"""Showing how often a hand has each category or score, in few enough rows to read."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from more_itertools import map_reduce

from handrank.rules.game import Game
from handrank.showing.blocks import Bars

MOST_ROWS = 40


def category_bars(game: Game, charts: Mapping[str, Mapping[str, float]]) -> Bars:
    """Returns bar charts of how often a hand ends in each category.

    `charts` has, by each chart's title, the share for each category's name. In a game with points
    the names are scores, such as `12 points`. If those are too many, neighbouring scores share a
    bar.
    """
    if not game.scoring:
        return Bars(charts)
    name_of_score = {_score_in(name): name for shares in charts.values() for name in shares}
    rows = group_scores(name_of_score, game.lowest_wins)
    grouped_charts = {}
    for title, shares in charts.items():
        grouped_charts[title] = {
            label: sum(shares.get(name_of_score[score], 0) for score in scores)
            for label, scores in rows.items()
        }
    return Bars(grouped_charts)


def _score_in(name: str) -> int:
    """Returns the number in a name such as `1,200 points`."""
    return int(name.split()[0].replace(",", ""))


def group_scores(scores: Collection[int], lowest_wins: bool) -> dict[str, list[int]]:
    """Groups scores into at most `MOST_ROWS` ranges of one width, the narrowest that will do.

    Returns the scores in each range by the range's label, best first.
    >>> rows = group_scores(range(100), lowest_wins=True)
    >>> len(rows), rows["5 to 9"]
    (20, [5, 6, 7, 8, 9])
    """
    for width in _round_widths():
        if len({score // width for score in scores}) <= MOST_ROWS:
            break
    best_first = sorted(scores, reverse=not lowest_wins)
    rows_by_start = map_reduce(best_first, lambda score: score // width * width)
    if width == 1:
        return {f"{start:,}": row for start, row in rows_by_start.items()}
    return {f"{start:,} to {start + width - 1:,}": row for start, row in rows_by_start.items()}


def _round_widths() -> Iterator[int]:
    """Yields 1, 2, 5, 10, 20, 50 and so on."""
    for power in count():
        for step in 1, 2, 5:
            yield step * 10**power
