"""Aligned columns. Rich's tables would take minutes over a million rows, and cut cells to fit."""

from collections.abc import Container, Iterator, Sequence
from itertools import zip_longest

from handrank.cli.terminal import BOLD, GREEN, styled

_WIDEST = 60
"""A longer cell overflows, rather than widen every row."""


def columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], winners: Container[int] = ()
) -> Iterator[str]:
    """Yields aligned rows. A heading that starts with `>` aligns right. Winners are green."""
    titles = [title.lstrip(">") for title in header]
    cells = zip_longest(titles, *rows, fillvalue="")
    widths = [min(max(map(_width, column)), _WIDEST) for column in cells]

    def aligned(row: Sequence[str]) -> str:
        padded = []
        for cell, width, title in zip(row, widths, header, strict=False):
            gap = " " * (width - _width(cell))
            padded.append(gap + cell if title.startswith(">") else cell + gap)
        return "  ".join(padded).rstrip()

    yield styled(aligned(titles), BOLD)
    for index, row in enumerate(rows):
        yield styled(aligned(row), GREEN) if index in winners else aligned(row)


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)
