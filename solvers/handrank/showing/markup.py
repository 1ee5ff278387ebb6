"""This module has the small pieces of HTML that the page, its pictures and its graphs share.

Any text of a block may be a user's own, so it must pass through `escaped`, or `with_card_markup`.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape

from handrank.showing.blocks import printable

_SUIT_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
_CARD = "[0-9A-Z][cdhs]"
_RUN_OF_CARDS = re.compile(rf"(?<!\w)(?:{_CARD})+(?!\w)")
"""Matches `As` and `AsKd`, but no part of the starting hands `AKs` and `AAKKds`."""


def escaped(text: str) -> str:
    """Returns text in a form that is safe in an element or in a quoted attribute."""
    return escape(printable(text))


def with_suit_symbols(text: str) -> str:
    """Returns a text with a symbol for the suit of each card. It is not escaped.

    >>> with_suit_symbols("AsKd, AKs, Th")
    'A♠K♦, AKs, T♥'
    """
    return _RUN_OF_CARDS.sub(lambda run: run[0].translate(_SUIT_SYMBOLS), text)


def with_card_markup(text: str) -> str:
    """Returns the markup for a text, in which each card has its suit's symbol and colour."""
    return _RUN_OF_CARDS.sub(_markup_of_run, escaped(text))


def _markup_of_run(run: re.Match[str]) -> str:
    return "".join(
        f'<span class="card {suit}">{rank}{suit.translate(_SUIT_SYMBOLS)}</span>'
        for rank, suit in zip(run[0][::2], run[0][1::2], strict=True)
    )


def table_lines(css_class: str, rows: Iterable[str]) -> Iterator[str]:
    yield f'<table class="{css_class}">'
    yield from rows
    yield "</table>"


def table_row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>"
