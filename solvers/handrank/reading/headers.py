"""Rows under a header, such as `name,hand` or `hero,villain,board`."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from more_itertools import first, padded

from handrank.errors import Notify, counted, quoted
from handrank.reading.clean import AlikeLines, clean_row, named_hands
from handrank.reading.entries import Entry, LineReader
from handrank.reading.hand_text import is_list_of_seats, is_range
from handrank.reading.labels import WEIGHT_LABEL, Part, meaning_of, with_role
from handrank.reading.leftovers import could_be_hand
from handrank.reading.source import Line
from handrank.reading.terms.weights import SPELLINGS
from handrank.reading.tokens import Token, card_count, text_of, tokens_of
from handrank.reading.vocabulary import (
    BID,
    BOARD_ORDER,
    DEAD,
    FOLDS,
    HAND,
    POSTED,
    SEAT,
    STACKS,
    STAKES,
)
from handrank.reading.words import CARDS, NAME, NEAR, RANDOM, SIGN
from handrank.rules.game import Game
from handrank.tables import MAX_STACKS

_NAME, _INDEX, _UNKNOWN = "name", "index", "unknown"
_CARDS = "(?:hole|pocket)?(?:hands?|range|cards?)|hole"
_SUMMARY = r"(?i)(?:(?:grand|sub)[ -]?)?(?:totals?|sum|all|average|avg|mean)(?: chips| stacks?)?\W*"
_HEADINGS = {
    _INDEX: "|unnamed0|index",
    _NAME: "(?:player)?names?[0-9]*|players?[0-9]*",
    STACKS: "(?:starting)?stacks?(?:size)?",
    POSTED: "posted",
    BID: "bids?|bet|wager|bidamount",
    HAND: f"(?:player)?(?:{_CARDS})|(?:hole)?card[0-9]+",
    SEAT: f"((?:hero|villain|opponent)[0-9]*|(?:player|seat|p|{_CARDS})(?:[0-9]+|[ab]))"
    f"(?:s?(?:{_CARDS})[0-9]*)?",
}
"""For each role, a pattern for a heading's letters and digits, in lower case."""
_FIGURE = r"[-+$]?[0-9.,]+%?"
"""In a cell this is no range, unless its heading says so."""


class _Column(NamedTuple):
    heading: str
    role: str
    owner: str = ""
    """Columns of one role and owner are joined, as `flop1,flop2,flop3` are."""


def rows_under(
    reader: LineReader, header: list[Token], lines: Sequence[Line], notify: Notify
) -> Iterator[list[Entry]] | None:
    """Returns the entries of each line, cut by their header; or None if `header` is not one."""
    game, text = reader.game, text_of(header)
    delimiter = max("\t|;,", key=text.rstrip(",;").count)
    headings = _cells(text, delimiter)
    has_hand = card_count(header) >= game.size or any(
        it.is_term or it.kind in (CARDS, RANDOM) or (it.kind == NEAR and it.nearly > 1)
        for it in header
    )
    if len(headings) < 2 or has_hand or re.search(r": ?\w", text):
        return None
    rows = {line: _cells(text_of(tokens_of(game, line)), delimiter) for line in lines[:20]}
    rows = {line: cells for line, cells in rows.items() if re.search(r"\w", "".join(cells))}
    if not (line := first((line for line, cells in rows.items() if len(cells) > 1), None)):
        return None
    cells = [tokens_of(game, line, cell) for cell in padded(rows[line], "", len(headings))]
    if not (columns := _columns(game, headings, cells)):
        body = tokens_of(game, line)
        fits = ", " not in text and all(it.text.count(",") == len(headings) - 1 for it in rows)
        if fits and '"' not in line.text and (is_range(game, body) or is_list_of_seats(game, body)):
            raise line.error(
                f"this could be one range, or a hand for each column of {quoted(text)}; expected"
                " headings such as hero,villain or p1,p2"
            )
        return None
    columns = _with_usable_stacks(columns, len(lines))
    for heading, role, _ in columns:
        if role == _UNKNOWN:
            notify(f"{header[0].line.place}: ignored the column {quoted(heading)}")
    alike, read = AlikeLines(reader), partial(_entries, reader, columns, delimiter)
    found = filter(None, (alike.row(line) or alike.learn(line, read(line)) for line in lines))
    roles = {column.role for column in columns}
    is_one_deal = HAND in roles and not roles.isdisjoint([DEAD, *BOARD_ORDER])
    return iter(_with_one_board(game, list(found))) if is_one_deal else found


def _columns(game: Game, headings: list[str], cells: list[list[Token]]) -> list[_Column]:
    """Returns [] if no column has hands. `cells` are those of the first row."""
    has_hands = bool(re.search(f"(?i){_CARDS}", " ".join(headings)))
    pairs = [
        (_column(game, it, cell, has_hands), cell)
        for it, cell in zip(headings, cells, strict=False)
    ]
    if any(column.role == HAND and _holds_cards(game, cell) for column, cell in pairs):
        # Beside `Cards`, a column `Hand` may have a number or a category.
        for index, (column, cell) in enumerate(pairs):
            is_other = cell and not (_holds_cards(game, cell) or any(it.nearly for it in cell))
            if column.role == HAND and is_other:
                pairs[index] = _Column(column.heading, _UNKNOWN), cell
    columns, roles = [column for column, _ in pairs], [column.role for column, _ in pairs]
    is_bid = [it.text.isdigit() for it in cells[1]] == [True]
    if roles == [HAND, _UNKNOWN] and is_bid and card_count(cells[0]) in game.whole_sizes:
        return [columns[0], _Column(headings[1], BID)]
    if SEAT in roles or sum(column[1:] == (HAND, "") for column in columns) > 1:
        return list(_as_matchups(columns))
    return columns if HAND in roles else []


def _with_usable_stacks(columns: list[_Column], rows: int) -> list[_Column]:
    """Only a table has stacks, in one column; and not if it is too long to be all in."""
    roles = [column.role for column in columns]
    is_table = HAND in roles and BID not in roles and rows <= MAX_STACKS
    if is_table and roles.count(STACKS) == 1 >= roles.count(POSTED):
        return columns
    return [it._replace(role=_UNKNOWN) if it.role in STAKES else it for it in columns]


def _cells(text: str, delimiter: str) -> list[str]:
    """Returns a row's cells, less empty ones at the end."""
    [cells] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _holds_cards(game: Game, cell: list[Token]) -> bool:
    is_figure = re.fullmatch(_FIGURE, text_of(cell)) and not (game.deck.endless or game.numbering)
    return not is_figure and any(it.cards or it.is_term or it.kind == RANDOM for it in cell)


def _column(game: Game, heading: str, cell: list[Token], has_hands: bool) -> _Column:
    role, is_sure = meaning_of(game, heading)
    if role != HAND and is_sure:
        is_other_table = heading.lower() == "table" and cell and not _holds_cards(game, cell)
        return _Column(heading, _UNKNOWN if is_other_table else role)
    letters = re.sub(r"[\W_]", "", heading.lower())
    if re.fullmatch("player[0-9]*", letters) and not has_hands and could_be_hand(game, cell):
        return _Column(heading, SEAT)
    for role, pattern in _HEADINGS.items():
        if found := re.fullmatch(pattern, letters):
            is_one_card = role == HAND and letters[-1].isdigit()
            owner = "cards" if is_one_card else found[1] if role == SEAT else ""
            return _Column(heading, role, owner)
    return _Column(heading, _UNKNOWN)


def _as_matchups(columns: list[_Column]) -> Iterator[_Column]:
    """Makes each column of hands a seat. Names are used only if each seat has a column of them."""
    seats = sum(column.role in (HAND, SEAT) for column in columns)
    names = sum(column.role == _NAME for column in columns)
    for index, column in enumerate(columns):
        if column.role in (HAND, SEAT):
            yield column._replace(role=SEAT, owner=column.owner or str(index))
        elif column.role == _NAME and names < seats:
            yield column._replace(role=_UNKNOWN)
        else:
            yield column


def _entries(reader: LineReader, columns: list[_Column], delimiter: str, line: Line) -> list[Entry]:
    game, roles = reader.game, [column.role for column in columns]
    if roles == [HAND, BID] and (row := clean_row(reader, line)) and row[0].role == BID:
        return row
    if roles == [_NAME, HAND] and (row := named_hands(reader, line, [line.text], delimiter)):
        return row
    tokens = tokens_of(game, line)
    if all(token.kind == SIGN for token in tokens):
        return []
    cells = _cells(text_of(tokens), delimiter)
    is_one_cell = len(cells) == 1 and (roles[0] != SEAT or ":" in cells[0])
    if is_one_cell or (roles in ([_NAME, HAND], [HAND, BID]) and len(cells) > len(roles)):
        return reader.entries(tokens)  # It doesn't fit the header, but is safe to read without.
    if len(cells) > len(columns):
        raise line.error(
            f"{counted(len(cells), 'cell')}; expected the {len(columns)} of the header, with quotes"
            f" around a cell that has {delimiter!r} in it"
        )
    names, parts, amounts = list[str](), dict[tuple[str, str], Part](), list[Entry]()
    for (heading, role, owner), text in zip(columns, padded(cells, ""), strict=False):
        cell = tokens_of(game, line, " " + text)
        if role == _NAME:
            names.append(text)
        elif role in STAKES:
            amounts.append(Entry(line, role, text, ()))
        elif role in (_INDEX, _UNKNOWN):
            _leave_out(game, heading, cell)
        else:
            label = [tokens[0].made(NAME, heading)]
            parts.setdefault((role, owner), Part(label, [], role, ":")).body.extend(cell)
    if any(entry.label for entry in amounts) and not any(part.body for part in parts.values()):
        if names and not any(names):
            raise line.error("this could be a total or a player; expected a name, or 'total'")
        # It sums up the rows above, or else it is a player who is not in the deal.
        return [] if re.fullmatch(_SUMMARY, " ".join(names)) else amounts
    filled = (part for part in parts.values() if part.body or part.role in (HAND, BID))
    named = [_named(game, part, names) for part in filled]
    named.sort(key=lambda part: part.role == BID)
    return reader.of_parts(list(chain(*(part.body for part in named))), named) + amounts


def _leave_out(game: Game, heading: str, cell: list[Token]) -> None:
    if cell and game.takes_ranges and re.fullmatch(WEIGHT_LABEL, heading):
        raise cell[0].error(f"could be a weight; expected one as in {SPELLINGS}")
    if text_of(cell).lower() in FOLDS and game.hole:
        raise cell[0].error("could make this hand dead; expected it in the name, as in 'Cy folds'")
    if could_be_hand(game, cell) and not re.fullmatch(_FIGURE, text_of(cell)):
        column = f"the column {quoted(heading)}" if heading else "a column with no heading"
        raise cell[0].line.error(
            f"{column} has the cards {quoted(text_of(cell))}; expected a heading that says whose"
            " they are, such as hand, hero, villain, p2, board or dead"
        )


def _named(game: Game, part: Part, names: list[str]) -> Part:
    """Gives a hand the next of the row's names, or else its heading's, as in `Hero's hand`."""
    if part.role not in (HAND, SEAT):
        return part
    [heading] = part.label
    name = re.sub(f"(?i)(?:'s)?[ _-]?(?:{_CARDS})[ _-]?[0-9]*$", "", heading.text)
    name = names.pop(0) if names else name if part.role == SEAT else ""
    label = tokens_of(game, heading.line, name) if name else [heading._replace(text="")]
    found = with_role(game, part._replace(label=label))
    return found._replace(role=part.role) if found.role == HAND else found


def _with_one_board(game: Game, rows: list[list[Entry]]) -> list[list[Entry]]:
    """Returns the rows of one deal, keeping only once a board or dead cards that they repeat.

    If the rows have different full boards, each row is made a whole hand instead.
    """
    boards = [sum((it.cards for it in row if it.role in BOARD_ORDER), ()) for row in rows]
    if len(set(boards)) > 1 and set(map(len, boards)) == {game.board} and game.whole_sizes:
        distinct = LineReader(game).distinct
        for row, board in zip(rows, boards, strict=True):
            hands = [it for it in row if it.role == HAND]
            row[:] = [it for it in row if it.role in (DEAD, *STAKES)]
            row += [it._replace(cards=distinct(it.line, it.cards + board)) for it in hands]
    seen = set[object]()
    for row in rows:
        row[:] = [it for it in row if it.role in (HAND, BID, *STAKES) or it[1:4] not in seen]
        seen.update(it[1:4] for it in row if it.role not in (HAND, BID))
    return rows
