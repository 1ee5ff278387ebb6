"""Blocks as text. It fits in 80 columns where it can, and says as much without its colours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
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
    Graph,
    Heading,
    Mosaic,
    Paragraph,
    RangeGrid,
    Sentence,
    printable,
)

WIDTH = 80
_WIDEST_CELL = 60
"""A longer cell overflows, rather than widen every row."""
_BAR_WIDTH, _LONGEST_LABEL = 40, 28
_EIGHTHS = " ▏▎▍▌▋▊▉"
_BOLD, _GREEN, _CYAN = "1", "32", "36"
_SUITS = {"c": "32;1", "d": "94;1", "h": "31;1"}
"""Four colours, as in online card rooms. Spades keep the default."""
_RED_TO_GREEN = 203, 209, 215, 221, 227, 191, 155, 119, 77
"""Among a terminal's 256 colours."""


def text_lines(blocks: Iterable[Block], in_colour: bool = False) -> Iterator[str]:
    writer = _Writer(in_colour)
    for index, block in enumerate(blocks):
        if index and isinstance(block, Heading):
            yield ""
        yield from writer.lines(block)


class _Writer:
    def __init__(self, in_colour: bool) -> None:
        self._in_colour = in_colour

    def lines(self, block: Block) -> Iterable[str]:
        match block:
            case Heading(text):
                return [self._styled(line, _BOLD) for line in _wrapped(Paragraph(text))]
            case Sentence(text, indent):
                return [" " * indent + printable(text)]
            case Paragraph():
                return _wrapped(block)
            case CardLine(label, cards, remark):
                line = f"{self._cards(cards)}  {printable(remark)}".rstrip()
                return [f"{printable(label)}: {line}" if label else line]
            case Excerpt("", lines):
                return map(printable, lines)
            case Excerpt(title, lines):
                return [f"{title}:", *(f"  {printable(line)}" for line in lines)]
            case Columns():
                return self._columns(block)
            case Bars():
                return self._bars(block)
            case EquityGrid():
                return self._equity_grid(block)
            case Graph() | Mosaic():
                return []
            case RangeGrid(rows, held):
                # A star marks a class that is held only in part.
                marked = {name: name + ("*" if share < 1 else "") for name, share in held.items()}
                cells = ((marked.get(name, ".").ljust(5) for name in row) for row in rows)
                return [f"  {''.join(row)}".rstrip() for row in cells]

    def _columns(self, table: Columns) -> Iterator[str]:
        """Rich's tables would take minutes over a million rows, and cut cells to fit."""
        padded, taken = list[Iterable[str]](), 0
        for column in table.columns:
            if column.kind == BARS:
                room = max(WIDTH - 1 - taken, 5)
                padded.append(["", *(self._bar(share, room) for share in column.shares)])
            else:
                width, cells = self._padded(column, has_winners=bool(table.winners))
                padded.append(cells)
                taken += width + 2
        rows = map(str.rstrip, map("  ".join, zip(*padded, strict=True)))
        yield self._styled(next(rows), _BOLD)
        if self._in_colour:
            for index, row in enumerate(rows):
                yield self._styled(row, _GREEN) if index in table.winners else row
        else:
            yield from rows

    def _padded(self, column: Column, has_winners: bool) -> tuple[int, Iterable[str]]:
        """Returns a column's width, and its title and cells with spaces to fill that."""
        cells: Sequence[str] = [column.title, *column.cells]
        if not (text := "".join(cells)).isprintable():
            cells = list(map(printable, cells))
        lengths: Iterable[int]
        if text.isascii():
            lengths = repeat(width := min(max(map(len, cells)), _WIDEST_CELL))
        else:
            widths = list(map(_width_of, cells))
            width = min(max(widths), _WIDEST_CELL)
            lengths = (width + len(cell) - own for cell, own in zip(cells, widths, strict=True))
        padded = map(str.rjust if column.kind == FIGURES else str.ljust, cells, lengths)
        is_coloured = column.kind == CARDS and self._in_colour and not has_winners
        return width, map(self._cards, padded) if is_coloured else padded

    def _bars(self, bars: Bars) -> Iterator[str]:
        """One chart with no title is wide. Otherwise there is room for two, side by side."""
        if shares := bars.charts.get(""):
            width = max(map(len, shares))
            for label in bars.labels:
                drawn = self._bar(shares[label], _BAR_WIDTH)
                yield f"  {printable(label):<{width}}  {shares[label]:7.2%}  {drawn}"
            return
        width = min(max(map(len, [*bars.labels, "three of a kind"])), _LONGEST_LABEL)
        room = (WIDTH - 2 - width) // 2 - len("  100.0% ")
        yield (" " * (2 + width) + "".join(f"  {it:<{room + 7}}" for it in bars.charts)).rstrip()
        for label in bars.labels:
            line = f"  {printable(label):<{width}.{width}}"
            for share in (chart[label] for chart in bars.charts.values()):
                line += f"  {share:6.1%} {self._bar(share, room)}"
                line += " " * (room - len(_bar(share, room)))
            yield line.rstrip()

    def _equity_grid(self, grid: EquityGrid) -> Iterator[str]:
        width = min((WIDTH - 3) // len(grid.headings), 5)

        def cell(equity: float | None) -> str:
            if equity is None:
                return ".".rjust(width)
            colour = _RED_TO_GREEN[round(equity * (len(_RED_TO_GREEN) - 1))]
            return self._styled(f"{equity * 100:{width}.0f}", f"30;48;5;{colour}")

        yield "   " + "".join(heading.rjust(width) for heading in grid.headings)
        for title, names in grid.rows.items():
            yield f"  {title}" + "".join(cell(grid.equities.get(name)) for name in names)

    def _cards(self, text: str) -> str:
        return re.sub(
            r"\b\w([cdhs])\b", lambda it: self._styled(it[0], _SUITS.get(it[1], _BOLD)), text
        )

    def _bar(self, share: float, width: int) -> str:
        return self._styled(_bar(share, width), _CYAN)

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._in_colour and text else text


def _bar(share: float, width: int) -> str:
    """Returns a bar of `share` times `width` columns. Any share above zero is visible."""
    whole, eighths = divmod(max(round(share * width * 8), 1), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip() if share else ""


def _wrapped(paragraph: Paragraph) -> list[str]:
    text, indent, hanging, is_list = paragraph
    # No line is broken at a no-break space.
    text = re.sub("(?<![,:]) ", "\xa0", printable(text)) if is_list else printable(text)
    first, later = " " * indent, " " * (indent + hanging)
    lines = wrap(text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]


def _width_of(cell: str) -> int:
    """Returns how many columns of a terminal it takes."""
    if cell.replace("±", "").isascii():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)
