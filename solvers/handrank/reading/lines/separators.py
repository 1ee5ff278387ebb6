"""This module cuts a *body*, the tokens after a label, into pieces at one kind of separator.

    separator   body                 pieces
    COLUMNS     As Ks | Qd Qc        As Ks    and   | Qd Qc
    GROUPS      [As, Ks], [Qd, Qc]   [As, Ks]   and   [Qd, Qc]
    COMMAS      As Ks, Qd Qc         As Ks    and   , Qd Qc
    SPACES      AsKs QdQc            AsKs     and   QdQc

Any of these may also stand between the cards of one hand, so the caller must decide whether the
pieces make sense as hands.
"""

import re
from itertools import pairwise

from handrank.reading.lines.tokens import CLOSERS, OPENERS, Token, text_of
from handrank.reading.lines.words import SIGN

COLUMNS = "columns"
"""Bars, or else tabs."""
GROUPS = "groups"
"""The ends of lists in brackets, and of quoted cells."""
COMMAS = "commas"
SPACES = "spaces"

RANGE_OPERATORS = "!&@:"
"""The signs that only a range has in it."""
_DOUBLE_QUOTES = '"\u201c\u201d'
_CLOSING_QUOTES = '"\u201d'


def split_body(body: list[Token], separator: str) -> list[list[Token]]:
    """Returns the pieces of a body between its separators, leaving out those with only signs."""
    if separator == COLUMNS:
        cuts = _cuts_between_columns(body)
    elif separator == GROUPS:
        cuts = _cuts_between_groups(body)
    elif separator == COMMAS:  # A range's own file has a newline token after each line.
        cuts = [index for index, token in enumerate(body) if token.text in ",\n"]
    else:  # Spaces are not tokens, so each word starts a piece.
        cuts = [index for index, token in enumerate(body) if token.kind != SIGN]
    pieces = (body[start:end] for start, end in pairwise([0, *cuts, len(body)]))
    return [piece for piece in pieces if any(token.kind != SIGN for token in piece)]


def _cuts_between_columns(body: list[Token]) -> list[int]:
    """Returns the index of each bar, or if there is none within the body, of each tab.

    A bar or a tab that follows a comma only lines up a list, as in `QQ+,<tab>AKs`.
    """
    sign = "|" if any(token.text == "|" for token in body[1:-1]) else "\t"
    return [
        index
        for index, (before, token) in enumerate(pairwise(body), 1)
        if token.text == sign and before.text != ","
    ]


def _cuts_between_groups(body: list[Token]) -> list[int]:
    """Returns the indexes at which to cut a body so that each list or quoted cell is a piece.

    The cuts are at the outermost depth that has more than brackets. In `[[As, Ks], [Qd, Qc]]` that
    is the depth of the middle comma. `[As, Ks]` has nothing deeper than its comma, so it isn't cut.
    """
    is_range = any(token.is_term or token.text in RANGE_OPERATORS for token in body)
    # In a range, parentheses are part of the grammar, and make no list.
    openers = "[{" if is_range else OPENERS
    closers = "]}" if is_range else CLOSERS
    depths = _depths_after(body, openers, closers)

    group_ends = closers + _CLOSING_QUOTES
    word_depths = [depths[index] for index, token in enumerate(body) if token.kind != SIGN]
    boundary_depths = [
        depths[index] for index, token in enumerate(body[:-1]) if token.text in "," + group_ends
    ]
    outermost = min(word_depths + boundary_depths)
    if outermost == max(word_depths):  # No word is in a deeper list.
        return []
    # At that depth, cut after each group's end, and before each comma or opening bracket.
    return [
        index + 1
        for index, (token, after) in enumerate(pairwise(body))
        if depths[index] == outermost and (token.text in group_ends or after.text in "," + openers)
    ]


def _depths_after(body: list[Token], openers: str, closers: str) -> list[int]:
    """Returns how many brackets and quotes are open after each token.

    Quotes count only outside brackets. Those in `["As", "Ks"]` are around cards, and not cells.
    """
    is_quoted = _starts_within_quotes(body)
    depth = 1 if is_quoted else 0
    depths = []
    for token in body:
        if token.text in _DOUBLE_QUOTES:
            if is_quoted:
                is_quoted = False
                depth -= 1
            elif depth == 0:
                is_quoted = True
                depth = 1
        depth += (token.text in openers) - (token.text in closers)
        depths.append(depth)
    return depths


def _starts_within_quotes(body: list[Token]) -> bool:
    """Whether the label took the body's opening quote, as it does in `"Ann: As Ks","Qd Qc"`.

    An odd quote at the very end, after a comma or a space, opens the next label instead.
    """
    text = text_of(body)
    return text.count('"') % 2 == 1 and not re.search(r'[,\s]"$', text)
