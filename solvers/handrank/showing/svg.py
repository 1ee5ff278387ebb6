"""A graph, drawn for a page."""

from collections.abc import Iterator
from html import escape
from math import ceil, floor, log10

from handrank.showing.blocks import Graph, printable

_WIDTH, _HEIGHT = 720, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 690, 30, 292
_MOST_TICKS = 6


def svg_lines(graph: Graph) -> Iterator[str]:
    values = [0.0, *(value for line in graph.lines.values() for value in line)]
    ticks, last = _ticks(min(values), max(values)), graph.steps[-1]

    def across(step: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * step / last:.1f}"

    def down(value: float) -> str:
        return f"{_TOP + (_BOTTOM - _TOP) * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.1f}"

    size = f'viewBox="0 0 {_WIDTH} {_HEIGHT}"'
    yield f'<svg class="graph" {size} role="img" aria-label="{escape(printable(graph.title))}">'
    for tick in ticks:
        yield f'<path class="{"grid" if tick else "axis"}" d="M{_LEFT} {down(tick)}H{_RIGHT}"/>'
        yield f'<text class="value" x="{_LEFT - 8}" y="{down(tick)}">{tick:,.12g}</text>'
    for step in (each for each in _ticks(0, last) if each <= last and each % 1 == 0):
        yield f'<text class="step" x="{across(step)}" y="{_HEIGHT - 6}">{step:,.0f}</text>'
    for number, (name, line) in enumerate(graph.lines.items()):
        points = (f"{across(x)},{down(y)}" for x, y in zip(graph.steps, line, strict=True))
        start = _LEFT + 120 * number
        yield f'<polyline class="line line{number}" points="{" ".join(points)}"/>'
        yield f'<path class="line line{number}" d="M{start} 10h24"/>'
        yield f'<text x="{start + 30}" y="14">{escape(printable(name))}</text>'
    yield "</svg>"


def _ticks(low: float, high: float) -> list[float]:
    """Returns round numbers, evenly spaced, from `low` or below to `high` or above."""
    least = (high - low) / (_MOST_TICKS - 1) or 1
    power = 10.0 ** floor(log10(least))
    gap = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
    first = floor(low / gap)
    return [number * gap for number in range(first, max(ceil(high / gap), first + 1) + 1)]
