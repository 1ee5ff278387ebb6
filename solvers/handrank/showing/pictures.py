"""This module renders the coloured pictures of a web page: its grids, and its map of flops.

Each comes with a legend. A *share* is a fraction from 0 to 1. A grid's cell is filled from the
bottom, by the share of its starting hand that is in the range, so one combo doesn't look like six.
`page.css` draws that from the variables `--colour`, `--held` and `--dropped`.
"""

from collections.abc import Iterable, Iterator

from handrank.showing.blocks import EquityGrid, HandGains, Mosaic, RangeGrid
from handrank.showing.colours import ColourScale, gain_in_css, gradient_in_css
from handrank.showing.markup import escaped, table_lines, table_row, with_suit_symbols

_THINNEST_FILL = 0.06
"""The least share of a cell that is filled, so that a tiny weight can still be seen."""
_ABOUT_FILLS = "A cell is filled by how much of that hand is in the range; the rest is grey."


def equity_grid_lines(grid: EquityGrid) -> Iterator[str]:
    """Yields a grid of equities. Each cell shows its own name, so the headings are left out."""
    scale = grid.colour_scale
    rows = [
        table_row(_equity_cell(grid, name, scale) for name in names) for names in grid.rows.values()
    ]
    legend = [_scale_legend(scale)]
    if grid.held is not None:
        legend.append(_ABOUT_FILLS)
    return _picture_lines("grid", rows, legend, columns=len(grid.headings))


def _equity_cell(grid: EquityGrid, name: str, scale: ColourScale) -> str:
    """Returns a coloured cell with a name above a whole percentage. Its tooltip has more digits."""
    label = f"<small>{escaped(with_suit_symbols(name))}</small>"
    if name not in grid.equities:
        return f'<td class="empty">{label}</td>'
    equity = grid.equities[name]
    style = f"--colour:{scale.in_css(equity)}"
    tooltip = f"{equity:.2%}"
    if grid.held is not None:
        held = grid.held.get(name, 0)
        style += f";--held:{_fill(held):.0%}"
        tooltip += f"; {held:.0%} of its combos"
    attributes = f'style="{style}" title="{tooltip}" data-name="{escaped(name)}"'
    return f'<td class="filled" {attributes}>{label}{equity * 100:.0f}</td>'


def range_grid_lines(grid: RangeGrid) -> Iterator[str]:
    """Yields the grid of a range, with any part of it that was dropped."""
    rows = [table_row(_range_cell(grid, name) for name in names) for names in grid.rows]
    legend = [_ABOUT_FILLS]
    if grid.dropped is not None:
        legend = ['<i class="kept"></i>kept', '<i class="dropped"></i>dropped', *legend]
    return _picture_lines("grid", rows, legend, columns=len(grid.rows))


def _range_cell(grid: RangeGrid, name: str) -> str:
    """Returns the cell of a starting hand, with the dropped share on top of the held one."""
    held = grid.held.get(name, 0)
    dropped = (grid.dropped or {}).get(name, 0)
    if not (held or dropped):
        return f'<td class="empty">{escaped(name)}</td>'
    style = f"--held:{_fill(held):.0%};--dropped:{_fill(dropped):.0%}"
    tooltip = f"{held:.0%} of its combos"
    if grid.dropped is not None:
        tooltip += f" kept, and {dropped:.0%} dropped"
    return f'<td class="filled" style="{style}" title="{tooltip}">{escaped(name)}</td>'


def gain_grid_lines(grid: RangeGrid, gains: HandGains) -> Iterator[str]:
    """Yields the grid of a range, with every hand coloured by its gain. The others are faint."""
    largest = max(map(abs, gains.by_hand.values())) or 1
    rows = [
        table_row(_gain_cell(name, grid.held.get(name, 0), gains, largest) for name in names)
        for names in grid.rows
    ]
    legend = [
        f'<i style="background:{gain_in_css(0.3)}"></i>gains',
        f'<i style="background:{gain_in_css(-0.3)}"></i>loses',
        f"against folding, in {escaped(gains.unit)}.",
        "Bold hands are in the range; * marks one that is in it some of the time.",
    ]
    return _picture_lines("grid gains", rows, legend, columns=len(grid.rows))


def _gain_cell(name: str, held: float, gains: HandGains, largest: float) -> str:
    """Returns a coloured cell with a name above a gain. `largest` is the largest gain or loss."""
    if name not in gains.by_hand:
        return f'<td class="empty">{escaped(name)}</td>'
    gain = gains.by_hand[name]
    label = f"<small>{escaped(name)}{'*' if 0 < held < 1 else ''}</small>"
    figure = f"{gain:z.2f}" if abs(gain) < 10 else f"{gain:.0f}"
    css_class = "filled" if held else "filled unplayed"
    is_indifferent = held and figure == "0.00"  # Its sign is only the solver's rounding.
    style = f"--colour:{gain_in_css((abs(gain) if is_indifferent else gain) / largest)}"
    tooltip = f"{gain:+z.4f}; played {held:.0%} of the time"
    return f'<td class="{css_class}" style="{style}" title="{tooltip}">{label}{figure}</td>'


def _fill(share: float) -> float:
    """Returns how much of a cell to fill for a share."""
    return max(share, _THINNEST_FILL) if share else 0


def mosaic_lines(mosaic: Mosaic) -> Iterator[str]:
    """Yields rows of squares. A square is an empty `<i>`, with its figures in a tooltip."""
    scale = ColourScale.over([equity for row in mosaic.rows.values() for equity in row.values()])
    rows = []
    for title, equities in mosaic.rows.items():
        squares = "".join(
            f'<i style="--colour:{scale.in_css(equity)}"'
            f' title="{escaped(with_suit_symbols(name))}: {equity:.1%}"></i>'
            for name, equity in equities.items()
        )
        rows.append(f"<tr><th>{escaped(title)}</th><td>{squares}</td></tr>")
    return _picture_lines("mosaic", rows, [_scale_legend(scale), escaped(mosaic.caption)])


def _scale_legend(scale: ColourScale) -> str:
    """Returns a strip of the scale's colours, between its lowest and highest values."""
    if scale.is_flat:
        return f'<i style="background:{scale.in_css(scale.lowest)}"></i>{scale.lowest:.1%}'
    strip = f'<i class="scale" style="background:{gradient_in_css()}"></i>'
    return f"{scale.lowest:.1%} {strip}{scale.highest:.1%}"


def _picture_lines(
    css_class: str, rows: Iterable[str], legend: Iterable[str], columns: int = 1
) -> Iterator[str]:
    """Yields a table above its legend. The text of a grid shrinks to fit its `columns`."""
    yield f'<figure style="--columns:{columns}">'
    yield from table_lines(css_class, rows)
    yield f"<figcaption>{''.join(f'<span>{item}</span>' for item in legend)}</figcaption>"
    yield "</figure>"
