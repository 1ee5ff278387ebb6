"""This module renders blocks as a web page, which has no script and loads nothing from elsewhere.

A *block* is one piece of a result's display, such as a heading or a grid (see `blocks.py`). The
*question* is the title and the user's inputs, with which a page opens. A *share* is from 0 to 1.

All of a block's text passes through `_escaped`, since it may be a user's own. The classes and the
`--hue` and `--share` variables in the markup are those that `page.css` styles.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import islice, zip_longest

from handrank.errors import counted
from handrank.showing.blocks import (
    CARDS,
    WORDS,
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
    Question,
    RangeGrid,
    Sentence,
    printable,
)
from handrank.showing.svg import svg_lines

_INPUTS_AFTER_THE_HANDS = 7
"""A question ends with at most a board, dead cards and five stakes. Its hands may be thousands."""
_LONGEST_OPEN_QUESTION = 16
"""A question with more inputs than this is folded away until the reader clicks on it."""
_GREEN_HUE = 125
"""The hue, in degrees, for an equity of 100%. That for 0% is 0, which is red."""
_CARD = re.compile(r"(?<!\S)\w(?P<suit>[cdhs])(?![^\s;])")
"""A card that is a word by itself: all three in `As Kd; Qh`, and none in `AsKd`."""


def page_lines(question: Question, blocks: Iterable[Block]) -> Iterator[str]:
    """Yields the lines of a whole page."""
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<meta name="color-scheme" content="light dark">'
    yield f"<title>{_escaped(question.title)}</title>\n</head>\n<body>"
    yield from fragment_lines(question, blocks)
    yield "</body>\n</html>"


def fragment_lines(
    question: Question, blocks: Iterable[Block], most_rows: int | None = None
) -> Iterator[str]:
    """Yields the body of a page with its styles, which a notebook can show as it is.

    If `most_rows` is given, the question and each `Columns` block show at most that many rows.
    """
    styles = (files(__package__) / "page.css").read_text()
    yield f'<div class="handrank">\n<style>\n{styles}</style>'
    yield f"<h1>{_escaped(question.title)}</h1>"
    yield from _question_lines(question, most_rows)
    for block in blocks:
        if not _repeats_question(block, question):
            yield from _block_lines(block, most_rows)
    yield "</div>"


def _question_lines(question: Question, most_rows: int | None) -> Iterator[str]:
    """Yields the box that lists the question's inputs, if it has any."""
    count = len(question.given)
    rows = (
        f"<tr><th>{_escaped(label)}</th><td>{_with_card_colours(text)}</td></tr>"
        for label, text in question.given
    )
    if count > _LONGEST_OPEN_QUESTION:
        yield '<details class="question"><summary>The whole question</summary>'
        yield from _shortened_table("", rows, count, most_rows)
        yield "</details>"
    elif count:
        yield '<div class="question">'
        yield from _shortened_table("", rows, count, most_rows)
        yield "</div>"


def _repeats_question(block: Block, question: Question) -> bool:
    """Whether a block is a line of cards that the question has shown already, such as the board."""
    if not isinstance(block, CardLine):
        return False
    return (block.label, block.cards) in question.given[-_INPUTS_AFTER_THE_HANDS:]


def _block_lines(block: Block, most_rows: int | None) -> Iterable[str]:
    """Returns the markup for any one block."""
    match block:
        case Heading(text):
            return [f"<h2>{_escaped(text)}</h2>"]
        case Sentence("") | Paragraph(""):  # A blank line is only for the text format.
            return []
        case Sentence(text, indent) | Paragraph(text, indent):
            opening = '<p class="indented">' if indent else "<p>"
            return [f"{opening}{_escaped(text)}</p>"]
        case CardLine(label, cards, remark):
            start = f"{_escaped(label)}: " if label else ""
            return [f"<p>{start}{_with_card_colours(cards)}&ensp;{_escaped(remark)}</p>"]
        case Excerpt(title, lines):
            caption = f"<p>{_escaped(title)}:</p>" if title else ""
            text = "\n".join(map(_escaped, lines))
            return [caption, f"<pre>{text}</pre>"]
        case Columns():
            return _columns_lines(block, most_rows)
        case Bars():
            return _html_table("charts", _bar_rows(block))
        case EquityGrid():
            return _html_table("grid", _equity_grid_rows(block))
        case RangeGrid():
            return _html_table("grid", _range_grid_rows(block))
        case Mosaic(caption):
            return [f"<p>{_escaped(caption)}</p>", *_html_table("mosaic", _mosaic_rows(block))]
        case Graph(title):
            return [f"<h2>{_escaped(title)}</h2>", *svg_lines(block)]


def _columns_lines(block: Columns, most_rows: int | None) -> Iterator[str]:
    """Yields a `Columns` block, in a box that scrolls sideways on a narrow screen."""
    count_with_titles = 1 + len(block.columns[0].cells)
    yield '<div class="wide">'
    yield from _shortened_table("columns", _columns_rows(block), count_with_titles, most_rows)
    yield "</div>"


def _columns_rows(block: Columns) -> Iterator[str]:
    """Yields the row of a `Columns` block's titles, and then each row of its cells."""
    yield _row(
        f'<th class="{column.kind}">{_escaped(column.title)}</th>' for column in block.columns
    )
    cells_by_column = [_column_cells(column) for column in block.columns]
    for index, cells in enumerate(zip(*cells_by_column, strict=True)):
        opening = '<tr class="winner">' if index in block.winners else "<tr>"
        yield f"{opening}{''.join(cells)}</tr>"


def _column_cells(column: Column) -> Iterator[str]:
    """Yields a `<td>` for each row of a column, which may have text, a bar, or both."""
    for text, share in zip_longest(column.cells, column.shares):
        if share is not None:
            yield _cell_with_bar(text or "", share, column.kind)
        elif column.kind == WORDS:
            yield f"<td>{_escaped(text)}</td>"
        elif column.kind == CARDS:
            yield f"<td>{_with_card_colours(text)}</td>"
        else:
            yield f'<td class="{column.kind}">{_escaped(text)}</td>'


def _bar_rows(bars: Bars) -> Iterator[str]:
    """Yields a row of the charts' titles, if they have any, and then a row for each label."""
    if any(title for title in bars.charts):
        yield _row(f"<th>{_escaped(title)}</th>" for title in ["", *bars.charts])
    for label in bars.labels:
        shares = [chart[label] for chart in bars.charts.values()]
        cells = [_cell_with_bar(f"{share:.1%}", share) for share in shares]
        yield _row([f"<th>{_escaped(label)}</th>", *cells])


def _equity_grid_rows(grid: EquityGrid) -> Iterator[str]:
    """Yields a grid's rows. Each cell shows its own name, so the grid's headings are left out."""
    for names in grid.rows.values():
        yield _row(_equity_cell(name, grid.equities.get(name)) for name in names)


def _equity_cell(name: str, equity: float | None) -> str:
    """Returns a coloured cell with a name above a whole percentage. Its tooltip has more digits."""
    label = f"<small>{_escaped(name)}</small>"
    if equity is None:
        return f'<td class="empty">{label}</td>'
    attributes = f'{_colour_style(equity)} title="{equity:.2%}"'
    return f'<td class="equity" {attributes}>{label}{equity * 100:.0f}</td>'


def _range_grid_rows(grid: RangeGrid) -> Iterator[str]:
    for names in grid.rows:
        yield _row(_range_cell(name, grid.held.get(name)) for name in names)


def _range_cell(name: str, share: float | None) -> str:
    """Returns the cell of a starting hand, filled as far as its `share` in the range."""
    if share is None:
        return f'<td class="empty">{_escaped(name)}</td>'
    return _cell_with_bar(name, share)


def _mosaic_rows(mosaic: Mosaic) -> Iterator[str]:
    """Yields each row of squares. A square is an empty `<i>`, with its figures in a tooltip."""
    for title, equities in mosaic.rows.items():
        squares = "".join(
            f'<i {_colour_style(equity)} title="{_escaped(name)}: {equity:.1%}"></i>'
            for name, equity in equities.items()
        )
        yield f"<tr><th>{_escaped(title)}</th><td>{squares}</td></tr>"


def _shortened_table(
    css_class: str, rows: Iterable[str], count: int, most_rows: int | None
) -> Iterator[str]:
    """Yields a `<table>` of the first `most_rows` of `count` rows, and a line on any left out."""
    yield from _html_table(css_class, islice(rows, most_rows))
    if most_rows and count > most_rows:
        yield f"<p>... and {counted(count - most_rows, 'more row')}</p>"


def _html_table(css_class: str, rows: Iterable[str]) -> Iterator[str]:
    yield f'<table class="{css_class}">'
    yield from rows
    yield "</table>"


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>"


def _cell_with_bar(text: str, share: float, css_class: str = "") -> str:
    """Returns a `<td>` that has a bar behind its text, across this `share` of its width."""
    return f'<td class="shaded {css_class}" style="--share:{share:.1%}">{_escaped(text)}</td>'


def _colour_style(equity: float) -> str:
    """Returns the attribute that colours an element by an equity, from red to green."""
    return f'style="--hue:{equity * _GREEN_HUE:.0f}"'


def _with_card_colours(text: str) -> str:
    """Returns the markup for some text, with each card in the colour of its suit."""
    return _CARD.sub(r'<span class="card \g<suit>">\g<0></span>', _escaped(text))


def _escaped(text: str) -> str:
    """Returns text in a form that is safe in an element or in a quoted attribute."""
    return escape(printable(text))
