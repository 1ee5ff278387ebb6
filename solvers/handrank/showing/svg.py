"""This module draws a `Graph` block as SVG, to go inside a web page. `page.css` has its colours.

A graph has named lines, each with a value at each *step* of the horizontal axis. Lengths are in the
picture's own pixels, from its top left corner.
"""

from collections.abc import Iterator
from math import ceil, floor, log10
from typing import NamedTuple

from handrank.showing.blocks import Graph
from handrank.showing.markup import escaped

_WIDTH = 720
_HEIGHT = 320

# The edges of the plot. The axes' labels are to its left and below it.
_LEFT = 84
_RIGHT = 690
_TOP = 14
_BOTTOM = 292

_LINE_STYLES = 6
"""How many kinds of line `page.css` has. Each differs in its dashes, as well as in its colour."""
_MOST_GAPS = 5
"""The data spans at most this many of the gaps between an axis's ticks."""


class _PlotScale(NamedTuple):
    """The span of a plot's axes, which turns a point of the data into a place in the picture."""

    last_step: int
    lowest: float
    highest: float

    def x(self, step: float) -> str:
        """Returns a step's distance from the left of the picture, as text for an attribute."""
        offset = (_RIGHT - _LEFT) * step / self.last_step
        return f"{_LEFT + offset:.1f}"

    def y(self, value: float) -> str:
        """Returns a value's distance from the top of the picture, as text for an attribute."""
        offset = (_BOTTOM - _TOP) * (self.highest - value) / (self.highest - self.lowest)
        return f"{_TOP + offset:.1f}"


def graph_lines(graph: Graph) -> Iterator[str]:
    """Yields the markup of a graph and its legend. Its vertical axis always includes zero."""
    values = [0.0]
    for line in graph.lines.values():
        values += line
    ticks = _ticks(min(values), max(values))
    scale = _PlotScale(last_step=graph.steps[-1], lowest=ticks[0], highest=ticks[-1])

    title = escaped(graph.title)
    yield "<figure>"
    yield f'<svg class="graph" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">'
    yield from _value_axis(ticks, scale)
    yield from _step_axis(scale)
    yield from _plotted_lines(graph, scale)
    yield "</svg>"
    yield f'<p class="step-title">{escaped(graph.step_title)}</p>'
    yield f"<figcaption>{''.join(_legend_entries(graph))}</figcaption>"
    yield "</figure>"


def _value_axis(ticks: list[float], scale: _PlotScale) -> Iterator[str]:
    """Yields a horizontal rule and a label for each tick. The rule at zero is drawn stronger."""
    for tick in ticks:
        y = scale.y(tick)
        css_class = "axis" if tick == 0 else "grid"
        yield f'<path class="{css_class}" d="M{_LEFT} {y}H{_RIGHT}"/>'
        yield f'<text class="value" x="{_LEFT - 8}" y="{y}">{tick:,.12g}</text>'


def _step_axis(scale: _PlotScale) -> Iterator[str]:
    """Yields the labels of the horizontal axis, which has only whole numbers."""
    for step in _ticks(0, scale.last_step):
        # The last tick may lie beyond the data, and a short axis has ticks such as 0.5.
        if step <= scale.last_step and step % 1 == 0:
            yield f'<text class="step" x="{scale.x(step)}" y="{_HEIGHT - 6}">{step:,.0f}</text>'


def _plotted_lines(graph: Graph, scale: _PlotScale) -> Iterator[str]:
    for number, values in enumerate(graph.lines.values()):
        points = zip(graph.steps, values, strict=True)
        places = " ".join(f"{scale.x(step)},{scale.y(value)}" for step, value in points)
        yield f'<polyline class="{_line_class(number)}" points="{places}"/>'


def _legend_entries(graph: Graph) -> Iterator[str]:
    """Yields a short stroke of each line, with its name. As text, these can wrap on a phone."""
    for number, name in enumerate(graph.lines):
        stroke = f'<path class="{_line_class(number)}" d="M0 5h32"/>'
        yield f'<span><svg width="32" height="10">{stroke}</svg> {escaped(name)}</span>'


def _line_class(number: int) -> str:
    return f"line line{number % _LINE_STYLES}"


def _ticks(low: float, high: float) -> list[float]:
    """Returns two or more round numbers, evenly spaced, from `low` or below to `high` or above.

    The gap between them is 1, 2 or 5 times a power of ten.

    >>> _ticks(-16, 52)
    [-20.0, 0.0, 20.0, 40.0, 60.0]
    """
    least_gap = (high - low) / _MOST_GAPS or 1  # If `low` equals `high`, any gap will do.
    power_of_ten = 10.0 ** floor(log10(least_gap))
    round_gaps = [factor * power_of_ten for factor in (1, 2, 5, 10)]
    gap = min(round_gap for round_gap in round_gaps if round_gap >= least_gap)
    first = floor(low / gap)
    last = max(ceil(high / gap), first + 1)
    return [multiple * gap for multiple in range(first, last + 1)]
