"""This module renders blocks as text, which fits in 80 columns of a terminal where it can.

A *block* is one piece of a result's display, such as a heading or a grid (see `blocks.py`). A
*share* is a fraction from 0 to 1, and `printable` spells out any control characters in a text.

Colour is only decoration: the text says as much without it. A *style* is the number or numbers of
an ANSI escape code, such as `31;1` for bold red.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from textwrap import wrap

from handrank.showing.blocks import (
    BARS,
    CARDS,
    FIGURES,
    Bars,
    Block,
    CardLine,
    Column,
    Columns,
    EquityGrid,
    Excerpt,
    Heading,
    NextCommand,
    Paragraph,
    RangeGrid,
    Sentence,
    SideBySide,
    TextOnly,
    Verdict,
    printable,
)
from handrank.showing.colours import ColourScale

# Each width is a number of columns on the screen.
_SCREEN_WIDTH = 80
_WIDEST_CELL = 60
"""A longer cell overflows its column, rather than widen every row."""
_GRID_CELL_WIDTH = 5
_NARROWEST_BAR = 5
_LONE_CHART_WIDTH = 40
_NARROWEST_LABEL = len("three of a kind")
"""Charts of poker's categories line up with one another, whichever categories they show."""
_WIDEST_LABEL = 28

_GAP = "  "
_NO_BREAK_SPACE = "\xa0"
_EIGHTHS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")
"""The end of a bar, by how many eighths of a column it fills."""

_BOLD = "1"
_GREEN = "32"
_CYAN = "36"
_SUIT_STYLES = {"c": "32;1", "d": "94;1", "h": "31;1", "s": _BOLD}
"""Green clubs, blue diamonds and red hearts, as in the four-colour deck of online poker."""

_CARD = r"\b\w(?P<suit>[cdhs])\b"
"""A card that is a word by itself: both in `As Kd`, and neither in `AsKd`."""
_SPACE_WITHIN_ITEM = "(?<![,:]) "
"""A space that follows no comma or colon: only the second in `Best: AA 85%, KK`."""


def text_lines(blocks: Iterable[Block], in_colour: bool = False) -> Iterator[str]:
    """Yields the lines of some blocks, with a blank line before each heading but an opening one."""
    renderer = _TextRenderer(in_colour)
    for index, block in enumerate(_one_after_another(blocks)):
        if index > 0 and isinstance(block, Heading):
            yield ""
        yield from renderer.lines(block)


def _one_after_another(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields the blocks, with the contents of each `SideBySide` and `TextOnly` in its place."""
    for block in blocks:
        if isinstance(block, SideBySide):
            yield from chain.from_iterable(block.sections)
        elif isinstance(block, TextOnly):
            yield from block.blocks
        else:
            yield block


class _TextRenderer:
    """Turns blocks into lines of text, with or without colour."""

    def __init__(self, in_colour: bool) -> None:
        self._in_colour = in_colour

    def lines(self, block: Block) -> Iterable[str]:
        """Returns the lines for any one block."""
        match block:
            case Heading(text):
                return [self._styled(line, _BOLD) for line in _wrap_paragraph(Paragraph(text))]
            case Sentence(text, indent):
                return [" " * indent + printable(text)]
            case Verdict(text):
                return [printable(text)]
            case Paragraph():
                return _wrap_paragraph(block)
            case CardLine(label, cards, remark):
                line = f"{self._with_card_colours(cards)}  {printable(remark)}".rstrip()
                return [f"{printable(label)}: {line}" if label else line]
            case Excerpt("", lines):
                return map(printable, lines)
            case Excerpt(title, lines):
                return [f"{title}:", *(f"  {printable(line)}" for line in lines)]
            case NextCommand():
                return [_GAP + printable(block.text)]
            case Columns():
                return self._columns_lines(block)
            case Bars(charts) if charts.get(""):  # The key is a title, which a lone chart lacks.
                return self._lone_chart_lines(block)
            case Bars():
                return self._titled_charts_lines(block)
            case EquityGrid():
                return self._equity_grid_lines(block)
            case RangeGrid():
                return _range_grid_lines(block)
            case _:  # The other blocks are only for a web page.
                return []

    def _columns_lines(self, block: Columns) -> Iterator[str]:
        """Yields the line of a block's titles, and then a line for each row.

        There may be a million rows, so `map` does the work of each. Rich's tables would take
        minutes over those, and would cut cells short to fit.
        """
        rows = zip(*self._padded_columns(block), strict=True)
        lines = map(str.rstrip, map(_GAP.join, rows))
        yield self._styled(next(lines), _BOLD)
        if self._in_colour:
            for index, line in enumerate(lines):
                yield self._styled(line, _GREEN) if index in block.winners else line
        else:
            yield from lines

    def _padded_columns(self, block: Columns) -> Iterator[Iterable[str]]:
        """Yields each column's title and cells, at one width. Bars take the rest of the screen."""
        # A winner's whole line is green, and the code that ends a card's colour would end that too.
        colours_cards = self._in_colour and not block.winners
        width_used = 0
        for column in block.columns:
            if column.kind == BARS:
                room = max(_SCREEN_WIDTH - 1 - width_used, _NARROWEST_BAR)
                yield ["", *(self._coloured_bar(share, room) for share in column.shares)]
                continue
            width, cells = _pad_column(column)
            width_used += width + len(_GAP)
            if column.kind == CARDS and colours_cards:
                cells = map(self._with_card_colours, cells)
            yield cells

    def _lone_chart_lines(self, bars: Bars) -> Iterator[str]:
        """Yields a label, a percentage and a wide bar for each row of a chart with no title."""
        shares = bars.charts[""]
        label_width = max(len(label) for label in shares)
        for label in bars.labels:
            bar = self._coloured_bar(shares[label], _LONE_CHART_WIDTH)
            yield f"  {printable(label):<{label_width}}  {shares[label]:7.2%}  {bar}"

    def _titled_charts_lines(self, bars: Bars) -> Iterator[str]:
        """Yields charts side by side under their titles. Each takes half the room after a label."""
        labels = bars.labels
        longest_label = max((len(label) for label in labels), default=0)
        label_width = min(max(longest_label, _NARROWEST_LABEL), _WIDEST_LABEL)
        margin = _GAP + " " * label_width
        chart_width = (_SCREEN_WIDTH - len(margin)) // 2
        bar_width = chart_width - len("  100.0% ")

        titles = [(_GAP + title).ljust(chart_width) for title in bars.charts]
        yield (margin + "".join(titles)).rstrip()
        for label in labels:
            line = _GAP + printable(label)[:label_width].ljust(label_width)
            for chart in bars.charts.values():
                bar = _bar(chart[label], bar_width)
                padding = " " * (bar_width - len(bar))
                line += f"  {chart[label]:6.1%} {self._styled(bar, _CYAN)}{padding}"
            yield line.rstrip()

    def _equity_grid_lines(self, grid: EquityGrid) -> Iterator[str]:
        """Yields a grid's headings, and then its rows. Each row's title is one character."""
        margin = _GAP + " "
        width = min((_SCREEN_WIDTH - len(margin)) // len(grid.headings), _GRID_CELL_WIDTH)
        yield margin + "".join(heading.rjust(width) for heading in grid.headings)
        scale = grid.colour_scale
        for title, names in grid.rows.items():
            cells = [self._equity_cell(grid.equities.get(name), scale, width) for name in names]
            yield _GAP + title + "".join(cells)

    def _equity_cell(self, equity: float | None, scale: ColourScale, width: int) -> str:
        """Returns a whole percentage, in black on its colour; or a dot, if there is no equity."""
        if equity is None:
            return ".".rjust(width)
        black_on_background = f"30;48;5;{scale.in_terminal(equity)}"
        return self._styled(f"{equity * 100:{width}.0f}", black_on_background)

    def _with_card_colours(self, text: str) -> str:
        """Returns the text with each card in the colour of its suit."""
        return re.sub(_CARD, lambda card: self._styled(card[0], _SUIT_STYLES[card["suit"]]), text)

    def _coloured_bar(self, share: float, width: int) -> str:
        return self._styled(_bar(share, width), _CYAN)

    def _styled(self, text: str, style: str) -> str:
        """Returns the text between the ANSI codes that start and end a style, if colour is on."""
        if self._in_colour and text:
            return f"\x1b[{style}m{text}\x1b[0m"
        return text


def _pad_column(column: Column) -> tuple[int, Iterable[str]]:
    """Returns a column's width, and its title and cells with spaces to fill that width."""
    cells = [column.title, *column.cells]
    # There may be a million cells, so they are checked all at once.
    all_text = "".join(cells)
    if not all_text.isprintable():
        cells = list(map(printable, cells))

    padded_lengths: Iterable[int]
    if all_text.isascii():
        width = min(max(map(len, cells)), _WIDEST_CELL)
        padded_lengths = repeat(width)
    else:
        # Python pads by characters, but a character may take two columns, or none.
        cell_widths = list(map(_width_on_screen, cells))
        width = min(max(cell_widths), _WIDEST_CELL)
        padded_lengths = (
            len(cell) + width - cell_width
            for cell, cell_width in zip(cells, cell_widths, strict=True)
        )
    pad = str.rjust if column.kind == FIGURES else str.ljust
    return width, map(pad, cells, padded_lengths)


def _width_on_screen(text: str) -> int:
    """Returns how many columns of a terminal the text takes."""
    # Rich is slow to import, so it is not asked about `±`, which is common and one column wide.
    if text.replace("±", "").isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _range_grid_lines(grid: RangeGrid) -> Iterator[str]:
    """Yields a range's grid of starting hands: `AKs` if it has all, `AKs*` if some, else a dot."""
    labels = {name: name + "*" if share < 1 else name for name, share in grid.held.items()}
    for names in grid.rows:
        cells = [labels.get(name, ".").ljust(_GRID_CELL_WIDTH) for name in names]
        yield (_GAP + "".join(cells)).rstrip()


def _bar(share: float, width: int) -> str:
    """Returns a bar that fills this `share` of `width` columns. Any share above zero is visible.

    >>> _bar(0.25, 10), _bar(0.0001, 10)
    ('██▌', '▏')
    """
    if not share:
        return ""
    eighths = max(round(share * width * 8), 1)
    return "█" * (eighths // 8) + _EIGHTHS[eighths % 8]


def _wrap_paragraph(paragraph: Paragraph) -> list[str]:
    """Returns the lines of a paragraph, indented, and broken to fit the screen."""
    text = printable(paragraph.text)
    if paragraph.is_list:
        # `wrap` never breaks a line at a no-break space, so each item stays whole.
        text = re.sub(_SPACE_WITHIN_ITEM, _NO_BREAK_SPACE, text)
    lines = wrap(
        text,
        _SCREEN_WIDTH,
        initial_indent=" " * paragraph.indent,
        subsequent_indent=" " * (paragraph.indent + paragraph.hanging),
        break_on_hyphens=False,
    )
    return [line.replace(_NO_BREAK_SPACE, " ") for line in lines]
