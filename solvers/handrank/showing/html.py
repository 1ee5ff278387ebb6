"""Blocks as a web page. It has no script, and loads nothing from elsewhere."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files
from itertools import chain, islice, starmap, zip_longest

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

_LONGEST_OPEN_QUESTION = 16
"""A question with more items is folded up."""
_GREENEST_HUE = 125


def page_lines(question: Question, blocks: Iterable[Block]) -> Iterator[str]:
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<meta name="color-scheme" content="light dark">'
    yield f"<title>{_safe(question.title)}</title>\n</head>\n<body>"
    yield from fragment_lines(question, blocks)
    yield "</body>\n</html>"


def fragment_lines(
    question: Question, blocks: Iterable[Block], most_rows: int | None = None
) -> Iterator[str]:
    """Yields the page's body, with its styles. A table with more than `most_rows` is cut short."""
    styles = (files(__package__) / "page.css").read_text()
    yield f'<div class="handrank">\n<style>\n{styles}</style>'
    yield f"<h1>{_safe(question.title)}</h1>"
    rows = (f"<tr><th>{_safe(a)}</th><td>{_cards(b)}</td></tr>" for a, b in question.given)
    table = _table("", rows, count := len(question.given), most_rows)
    if count > _LONGEST_OPEN_QUESTION:
        yield '<details class="question"><summary>The whole question</summary>'
        yield from chain(table, ["</details>"])
    elif count:
        yield from chain(['<div class="question">'], table, ["</div>"])
    for block in blocks:
        if not (isinstance(block, CardLine) and block[:2] in question.given[-2:]):
            yield from _lines(block, most_rows)
    yield "</div>"


def _lines(block: Block, most_rows: int | None) -> Iterable[str]:
    match block:
        case Heading(text):
            return [f"<h2>{_safe(text)}</h2>"]
        case Sentence(text, indent) | Paragraph(text, indent):
            opening = '<p class="indented">' if indent else "<p>"
            return [f"{opening}{_safe(text)}</p>"] if text else []
        case CardLine(label, cards, remark):
            start = f"{_safe(label)}: " if label else ""
            return [f"<p>{start}{_cards(cards)}&ensp;{_safe(remark)}</p>"]
        case Excerpt(title, lines):
            text = "\n".join(map(_safe, lines))
            return [f"<p>{_safe(title)}:</p>" if title else "", f"<pre>{text}</pre>"]
        case Columns():
            return chain(['<div class="wide">'], _columns(block, most_rows), ["</div>"])
        case Bars():
            return _bars(block)
        case EquityGrid():
            return _equity_grid(block)
        case RangeGrid():
            return _range_grid(block)
        case Mosaic(caption, rows):
            return [f"<p>{_safe(caption)}</p>", *_table("mosaic", starmap(_squares, rows.items()))]
        case Graph():
            return [f"<h2>{_safe(block.title)}</h2>", *svg_lines(block)]


def _table(
    kind: str, rows: Iterable[str], count: int = 0, most: int | None = None
) -> Iterator[str]:
    yield from chain([f'<table class="{kind}">'], islice(rows, most), ["</table>"])
    if most and count > most:
        yield f"<p>... and {counted(count - most, 'more row')}</p>"


def _columns(table: Columns, most_rows: int | None) -> Iterator[str]:
    titles = "".join(f'<th class="{it.kind}">{_safe(it.title)}</th>' for it in table.columns)
    rows = (
        f'<tr class="winner">{cells}</tr>' if index in table.winners else f"<tr>{cells}</tr>"
        for index, cells in enumerate(map("".join, zip(*map(_cells, table.columns), strict=True)))
    )
    count = 1 + len(table.columns[0].cells)
    return _table("columns", chain([f"<tr>{titles}</tr>"], rows), count, most_rows)


def _cells(column: Column) -> Iterator[str]:
    for text, share in zip_longest(column.cells, column.shares):
        if share is not None:
            yield _shaded(_safe(text or ""), share, column.kind)
        elif column.kind in (WORDS, CARDS):
            yield f"<td>{_cards(text) if column.kind == CARDS else _safe(text)}</td>"
        else:
            yield f'<td class="{column.kind}">{_safe(text)}</td>'


def _bars(bars: Bars) -> Iterator[str]:
    titles = "".join(f"<th>{_safe(title)}</th>" for title in bars.charts)
    rows = [f"<tr><th></th>{titles}</tr>"] if any(bars.charts) else []
    for label in bars.labels:
        cells = (_shaded(f"{chart[label]:.1%}", chart[label]) for chart in bars.charts.values())
        rows.append(f"<tr><th>{_safe(label)}</th>{''.join(cells)}</tr>")
    return _table("charts", rows)


def _equity_grid(grid: EquityGrid) -> Iterator[str]:
    def cell(name: str) -> str:
        label = f"<small>{_safe(name)}</small>"
        if (equity := grid.equities.get(name)) is None:
            return f'<td class="empty">{label}</td>'
        colour = f'style="--hue:{equity * _GREENEST_HUE:.0f}" title="{equity:.2%}"'
        return f'<td class="equity" {colour}>{label}{equity * 100:.0f}</td>'

    return _table("grid", (f"<tr>{''.join(map(cell, row))}</tr>" for row in grid.rows.values()))


def _squares(title: str, equities: Mapping[str, float]) -> str:
    squares = (
        f'<i style="--hue:{equity * _GREENEST_HUE:.0f}" title="{_safe(name)}: {equity:.1%}"></i>'
        for name, equity in equities.items()
    )
    return f"<tr><th>{_safe(title)}</th><td>{''.join(squares)}</td></tr>"


def _range_grid(grid: RangeGrid) -> Iterator[str]:
    def cell(name: str) -> str:
        if name in grid.held:
            return _shaded(_safe(name), grid.held[name])
        return f'<td class="empty">{_safe(name)}</td>'

    return _table("grid", (f"<tr>{''.join(map(cell, row))}</tr>" for row in grid.rows))


def _shaded(markup: str, share: float, kind: str = "") -> str:
    return f'<td class="shaded {kind}" style="--share:{share:.1%}">{markup}</td>'


def _cards(text: str) -> str:
    """Colours each card that is a word by itself."""
    return re.sub(
        r"(?<!\S)\w([cdhs])(?![^\s;])", r'<span class="card \1">\g<0></span>', _safe(text)
    )


def _safe(text: str) -> str:
    return escape(printable(text))
