"""This module renders blocks as a web page, which has no script and loads nothing from elsewhere.

A *block* is one piece of a result's display, such as a heading or a grid (see `blocks.py`). The
*question* is the title and the user's inputs, with which a page opens. A *share* is from 0 to 1.

All of a block's text is escaped, since it may be a user's own. The classes and the `--share`
variable in the markup are those that `page.css` styles. `pictures.py` and `svg.py` draw the grids
and the graphs.
"""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import islice, zip_longest

from more_itertools import partition

from handrank.errors import counted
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
    HandGains,
    Heading,
    Links,
    Mosaic,
    NextCommand,
    PageOnly,
    Paragraph,
    Question,
    RangeGrid,
    Sentence,
    SideBySide,
    TextOnly,
    Verdict,
)
from handrank.showing.markup import escaped, table_lines, table_row, with_card_markup
from handrank.showing.pictures import (
    equity_grid_lines,
    gain_grid_lines,
    mosaic_lines,
    range_grid_lines,
)
from handrank.showing.svg import graph_lines

_INPUTS_AFTER_THE_HANDS = 7
"""A question ends with at most a board, dead cards and five stakes. Its hands may be thousands."""
_LONGEST_OPEN_QUESTION = 16
"""A question with more inputs than this is folded away until the reader clicks on it."""

_CARD_OR_UNKNOWN = r"(?:[0-9A-Z][a-z]|\?[0-9]*)"
_ONLY_CARDS = re.compile(
    rf"(?<![^:;] )(?<!\S)(?:{_CARD_OR_UNKNOWN}(?: {_CARD_OR_UNKNOWN})+|[2-9TJQKA][cdhs])(?=;|$)"
)
"""Matches the cards in `As Kd` and in `Ed: As ?; board: 5h`. It matches nothing in `As in stud`,
in the name `Ed`, or in the range `AsKd,QQ`, which stays as it can be typed."""

_CHARACTERS_ON_A_PHONE = 38
"""Columns that need more characters than this, with one for each gap, don't fit in 390 pixels."""
_NARROWEST_CARDS = 6
"""A column of cards or ranges can wrap anywhere, but needs this many characters to be readable."""
_ROWS_MEASURED = 1000
"""How many rows at each end of a long column are looked at, to tell how wide it is."""


def page_lines(question: Question, blocks: Iterable[Block]) -> Iterator[str]:
    """Yields the lines of a whole page."""
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<meta name="color-scheme" content="light dark">'
    yield f"<title>{escaped(question.title)}</title>\n</head>\n<body>"
    yield from fragment_lines(question, blocks)
    yield "</body>\n</html>"


def fragment_lines(
    question: Question, blocks: Iterable[Block], most_rows: int | None = None
) -> Iterator[str]:
    """Yields the body of a page with its styles, which a notebook can show as it is.

    If `most_rows` is given, the question and each `Columns` block show at most that many rows.
    """
    yield f'<div class="handrank">\n<style>\n{page_styles()}</style>'
    yield f"<h1>{escaped(question.title)}</h1>"
    yield from answer_lines(question, blocks, most_rows)
    yield "</div>"


def page_styles() -> str:
    return (files(__package__) / "page.css").read_text(encoding="utf-8")


def answer_lines(
    question: Question, blocks: Iterable[Block], most_rows: int | None
) -> Iterator[str]:
    """Yields what follows a page's title. It belongs in an element of the class `handrank`."""
    others, verdicts = partition(lambda block: isinstance(block, Verdict), _unwrapped(blocks))
    for verdict in verdicts:
        yield from _block_lines(verdict, most_rows)
    yield from _question_lines(question, most_rows)
    for block in _without_repeats(others, question):
        yield from _block_lines(block, most_rows)


def _unwrapped(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields the blocks, with the contents of each `PageOnly` in its place."""
    for block in blocks:
        if isinstance(block, PageOnly):
            yield from block.blocks
        else:
            yield block


def _question_lines(question: Question, most_rows: int | None) -> Iterator[str]:
    """Yields the box that lists the question's inputs and its notes, if it has any."""
    count = len(question.given)
    if not count:
        return
    is_folded = count > _LONGEST_OPEN_QUESTION
    if is_folded:
        yield '<details class="question"><summary>The whole question</summary>'
    else:
        yield '<div class="question">'
    rows = (
        f"<tr><th>{escaped(label)}</th><td>{_input_markup(text)}</td></tr>"
        for label, text in question.given
    )
    yield from _shortened_table("", rows, count, most_rows)
    for note in question.notes:
        yield f'<p class="note">{escaped(note)}.</p>'
    yield "</details>" if is_folded else "</div>"


def _input_markup(text: str) -> str:
    """Returns the markup for an input, which may be cards or any other text."""
    return _ONLY_CARDS.sub(lambda cards: with_card_markup(cards[0]), escaped(text))


def _without_repeats(blocks: Iterable[Block], question: Question) -> Iterator[Block]:
    """Yields the blocks, less those that repeat the question, even within a `SideBySide`."""
    for block in blocks:
        if isinstance(block, SideBySide):
            yield SideBySide([list(_without_repeats(part, question)) for part in block.sections])
        elif not _repeats_question(block, question):
            yield block


def _repeats_question(block: Block, question: Question) -> bool:
    """Whether a block is a line of cards that the question has shown already, such as the board."""
    if not isinstance(block, CardLine):
        return False
    return (block.label, block.cards) in question.given[-_INPUTS_AFTER_THE_HANDS:]


def _block_lines(block: Block, most_rows: int | None) -> Iterable[str]:
    """Returns the markup for any one block."""
    match block:
        case Heading(text):
            return [f"<h2>{escaped(text)}</h2>"]
        case Sentence("") | Paragraph("") | TextOnly():  # A page needs no blank lines.
            return []
        case Verdict(text):
            return [f'<p class="verdict">{escaped(text)}</p>']
        case Paragraph(text, indent, has_cards=True):
            return [_paragraph(with_card_markup(text), indent)]
        case Sentence(text, indent) | Paragraph(text, indent):
            return [_paragraph(escaped(text), indent)]
        case CardLine(label, cards, remark):
            start = f"{escaped(label)}: " if label else ""
            return [f"<p>{start}{with_card_markup(cards)}&ensp;{escaped(remark)}</p>"]
        case Excerpt(title, lines):
            caption = f"<p>{escaped(title)}:</p>" if title else ""
            text = "\n".join(map(escaped, lines))
            return [caption, f"<pre>{text}</pre>"]
        case NextCommand():
            return [_paragraph(escaped(block.text), indent=2)]
        case Links(addresses):
            links = [
                f'<a href="{escaped(to)}">{escaped(text)}</a>' for text, to in addresses.items()
            ]
            return ['<p class="links">', *links, "</p>"]
        case Columns():
            return _columns_lines(block, most_rows)
        case Bars():
            return table_lines("charts", _bar_rows(block))
        case EquityGrid():
            return equity_grid_lines(block)
        case RangeGrid(gains=HandGains() as gains):
            return gain_grid_lines(block, gains)
        case RangeGrid():
            return range_grid_lines(block)
        case Mosaic():
            return mosaic_lines(block)
        case Graph(title):
            return [f"<h2>{escaped(title)}</h2>", *graph_lines(block)]
        case SideBySide(sections):
            return _side_by_side_lines(sections, most_rows)
        case PageOnly(blocks):
            return [line for inner in blocks for line in _block_lines(inner, most_rows)]


def _paragraph(markup: str, indent: int) -> str:
    opening = '<p class="indented">' if indent else "<p>"
    return f"{opening}{markup}</p>"


def _side_by_side_lines(
    sections: Iterable[Iterable[Block]], most_rows: int | None
) -> Iterator[str]:
    yield '<div class="side-by-side">'
    for blocks in sections:
        yield "<section>"
        for block in blocks:
            yield from _block_lines(block, most_rows)
        yield "</section>"
    yield "</div>"


def _columns_lines(block: Columns, most_rows: int | None) -> Iterator[str]:
    """Yields a `Columns` block.

    One that is too wide for a phone is *stacked* there: each row's cells wrap onto several lines,
    and each has its column's title above it.
    """
    is_stacked = sum(_least_width(column) + 1 for column in block.columns) > _CHARACTERS_ON_A_PHONE
    css_class = "columns stacked" if is_stacked else "columns"
    count_with_titles = 1 + len(block.columns[0].cells)
    rows = _columns_rows(block, is_stacked)
    yield '<div class="wide">'
    yield from _shortened_table(css_class, rows, count_with_titles, most_rows)
    yield "</div>"


def _least_width(column: Column) -> int:
    """Returns how many characters a column needs, if its text is wrapped wherever it may be."""
    if column.kind == BARS:
        return 0
    if column.kind == CARDS:
        return _NARROWEST_CARDS
    cells = [*column.cells[:_ROWS_MEASURED], *column.cells[-_ROWS_MEASURED:]]
    unbroken = cells if column.kind == FIGURES else " ".join(cells).split()
    return max(map(len, [*column.title.split(), *unbroken]), default=0)


def _columns_rows(block: Columns, is_stacked: bool) -> Iterator[str]:
    """Yields the row of a `Columns` block's titles, and then each row of its cells."""
    yield table_row(
        f'<th class="{column.kind}">{escaped(column.title)}</th>' for column in block.columns
    )
    cells_by_column = [_column_cells(column, is_stacked) for column in block.columns]
    for index, cells in enumerate(zip(*cells_by_column, strict=True)):
        opening = '<tr class="winner">' if index in block.winners else "<tr>"
        yield f"{opening}{''.join(cells)}</tr>"


def _column_cells(column: Column, is_stacked: bool) -> Iterator[str]:
    """Yields a `<td>` for each row of a column, which may have text, a bar, or both."""
    title = f' data-title="{escaped(column.title)}"' if is_stacked else ""
    markup_of = with_card_markup if column.kind == CARDS else escaped
    for text, share in zip_longest(column.cells, column.shares):
        if share is None:
            yield f'<td class="{column.kind}"{title}>{markup_of(text)}</td>'
        else:
            yield _cell_with_bar(text or "", share, column.kind, title)


def _bar_rows(bars: Bars) -> Iterator[str]:
    """Yields a row of the charts' titles, if they have any, and then a row for each label."""
    if any(title for title in bars.charts):
        yield table_row(f"<th>{escaped(title)}</th>" for title in ["", *bars.charts])
    for label in bars.labels:
        shares = [chart[label] for chart in bars.charts.values()]
        cells = [_cell_with_bar(f"{share:.1%}", share) for share in shares]
        yield table_row([f"<th>{escaped(label)}</th>", *cells])


def _shortened_table(
    css_class: str, rows: Iterable[str], count: int, most_rows: int | None
) -> Iterator[str]:
    """Yields a `<table>` of the first `most_rows` of `count` rows, and a line on any left out."""
    yield from table_lines(css_class, islice(rows, most_rows))
    if most_rows and count > most_rows:
        yield f"<p>... and {counted(count - most_rows, 'more row')}</p>"


def _cell_with_bar(text: str, share: float, css_class: str = "", attributes: str = "") -> str:
    """Returns a `<td>` that has a bar behind its text, across this `share` of its width."""
    opening = f'<td class="shaded {css_class}" style="--share:{share:.1%}"{attributes}>'
    return f"{opening}{escaped(text)}</td>"
