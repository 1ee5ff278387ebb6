"""Rows under a header, such as `name,hand` or `hero,villain,board`."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from more_itertools import first, padded

from handrank.deals import MAX_STACKS
from handrank.errors import counted, quoted
from handrank.reading.clean import AlikeLines, clean_row, named_hands
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.hand_text import is_list_of_seats, is_range
from handrank.reading.lines.labels import (
    WEIGHT_LABEL,
    Part,
    is_backwards,
    meaning_of,
    with_role,
    words_of,
)
from handrank.reading.lines.ledger import Fate, is_card_or_term
from handrank.reading.lines.prose import could_be_hand, without_english
from handrank.reading.lines.tokens import Token, card_count, named, text_of, tokens_of, values_in
from handrank.reading.lines.words import NAME, NEAR, NUMBER, RANDOM, SIGN
from handrank.reading.source import Line
from handrank.reading.terms.weights import SPELLINGS
from handrank.reading.vocabulary import (
    BID,
    BOARD_ORDER,
    DEAD,
    FIGURE_HEADINGS,
    FOLDS,
    HAND,
    PLAYER,
    POSTED,
    SEAT,
    STACKS,
    STAKES,
)
from handrank.rules.game import Game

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


class _Column(NamedTuple):
    heading: str
    role: str
    owner: str = ""
    """Columns of one role and owner are joined, as `flop1,flop2,flop3` are."""
    has_figures: bool = False
    """Whether it is an ignored column in which a `99` is surely a number, and no pair."""


def rows_under(
    reader: LineReader, header: list[Token], lines: Sequence[Line]
) -> Iterator[list[Entry]] | None:
    """Returns the entries of each line, cut by their header; or None if `header` is not one."""
    game, text = reader.game, text_of(header)
    delimiter = max("\t|;,", key=text.rstrip(",;").count)
    headings = _cells(text, delimiter)
    has_hand = card_count(header) >= game.size or any(
        is_card_or_term(token) or (token.kind == NEAR and token.nearly > 1)
        for token in without_english(header)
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
    columns = list(_with_figures_told(game, columns, rows))
    reader.ledger.record(Fate.MARK, header)
    for column in columns:
        if column.role == _UNKNOWN:
            reader.ledger.note(header[0].line, f"ignored the column {column.heading!r}", header)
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
    if SEAT in roles or sum(column.role == HAND and not column.owner for column in columns) > 1:
        return list(_as_matchups(columns))
    return columns if HAND in roles else []


def _with_usable_stacks(columns: list[_Column], rows: int) -> list[_Column]:
    """Only a table has stacks, in one column; and not if it is too long to be all in."""
    roles = [column.role for column in columns]
    is_table = HAND in roles and BID not in roles and rows <= MAX_STACKS
    if is_table and roles.count(STACKS) == 1 >= roles.count(POSTED):
        return columns
    return [it._replace(role=_UNKNOWN) if it.role in STAKES else it for it in columns]


def _with_figures_told(
    game: Game, columns: list[_Column], rows: dict[Line, list[str]]
) -> Iterator[_Column]:
    """Marks the ignored columns that hold figures, by their headings or by the first `rows`."""
    for place, column in enumerate(columns):
        if column.role in (_INDEX, _UNKNOWN):
            is_row_number = column.role == _INDEX and place == 0
            says_figures = not FIGURE_HEADINGS.isdisjoint(words_of(column.heading))
            cells = (tokens_of(game, line, row[place]) for line, row in rows.items() if row[place:])
            shows_figures = any(_is_plainly_a_figure(game, column, cell) for cell in cells)
            column = column._replace(has_figures=is_row_number or says_figures or shows_figures)
        yield column


def _is_plainly_a_figure(game: Game, column: _Column, cell: list[Token]) -> bool:
    """Whether a cell is a number that no one would write as a range, such as `100` or `46.2%`."""
    text = text_of(cell)
    if not re.fullmatch(_FIGURE, text):
        return False
    is_equity = "." in text and not re.fullmatch(PLAYER, column.heading)
    is_range = all(token.is_term for token in values_in(cell)) and not is_backwards(game, text)
    return is_equity or not is_range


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
    if re.fullmatch("player[0-9]*", letters) and not has_hands:
        is_one_term = len(cell) == 1 and cell[0].is_term and not is_backwards(game, cell[0].text)
        if is_one_term or could_be_hand(game, cell):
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
    names: list[list[Token]] = []
    parts: dict[tuple[str, str], Part] = {}
    amounts: list[Entry] = []
    for column, text in zip(columns, padded(cells, ""), strict=False):
        cell = tokens_of(game, line, " " + text)
        reader.ledger.enter(cell)
        if column.role == _NAME:
            names.append(cell)
        elif column.role in STAKES:
            amounts.append(Entry(line, column.role, text, ()))
            reader.ledger.record(Fate.AMOUNT, cell)
        elif column.role in (_INDEX, _UNKNOWN):
            _leave_out(reader, column, cell)
        else:
            empty = Part([tokens[0].made(NAME, column.heading)], [], column.role, ":")
            parts.setdefault((column.role, column.owner), empty).body.extend(cell)

    if any(entry.label for entry in amounts) and not any(part.body for part in parts.values()):
        return _without_a_hand(reader, names, amounts)
    filled = (part for part in parts.values() if part.body or part.role in (HAND, BID))
    if BID in roles:
        _leave_out_names(reader, names)
        names = []
    labelled = [_named(game, part, names) for part in filled]
    labelled.sort(key=lambda part: part.role == BID)
    _leave_out_names(reader, names)  # These are the names that no hand took.
    return reader.of_parts([], labelled) + amounts


def _without_a_hand(
    reader: LineReader, names: list[list[Token]], amounts: list[Entry]
) -> list[Entry]:
    """Reads a row that has only amounts: a total, or a player who is not in the deal."""
    if names and not any(names):
        raise amounts[0].line.error(
            "this could be a total or a player; expected a name, or 'total'"
        )
    _leave_out_names(reader, names)
    is_total = re.fullmatch(_SUMMARY, " ".join(map(text_of, names)))
    return [] if is_total else amounts


def _leave_out_names(reader: LineReader, names: list[list[Token]]) -> None:
    """Gives a fate to names that the result won't print. A number there only says which row."""
    for name in names:
        numbers = [token for token in name if token.kind == NUMBER]
        reader.ledger.record(Fate.AMOUNT, numbers)
        _note_any_cards(reader, [token for token in name if token.kind != NUMBER], "a name")


def _leave_out(reader: LineReader, column: _Column, cell: list[Token]) -> None:
    """Gives a fate to a cell of an ignored column, or refuses it if it could change the deal."""
    game = reader.game
    text = text_of(cell)
    if cell and game.takes_ranges and re.fullmatch(WEIGHT_LABEL, column.heading):
        raise cell[0].error(f"could be a weight; expected one as in {SPELLINGS}")
    if text.lower() in FOLDS and game.hole:
        raise cell[0].error("could make this hand dead; expected it in the name, as in 'Cy folds'")

    place = f"the column {quoted(column.heading)}" if column.heading else "a column with no heading"
    if re.fullmatch(_FIGURE, text):
        if not column.has_figures and any(token.is_term for token in cell):
            raise cell[0].line.error(
                f"{quoted(text)}, in {place}, could be a range or a number; expected a heading such"
                " as villain or p2 for a range, or such as amount or id for a number"
            )
        reader.ledger.record(Fate.AMOUNT, cell)
    elif could_be_hand(game, cell):
        raise cell[0].line.error(
            f"{place} has the cards {quoted(text)}; expected a heading that says whose they are,"
            " such as hand, hero, villain, p2, board or dead; or else no cards in that column"
        )
    else:
        figures = [token for token in cell if token.kind == NUMBER and column.has_figures]
        reader.ledger.record(Fate.AMOUNT, figures)
        _note_any_cards(reader, [token for token in cell if token not in figures], place)


def _note_any_cards(reader: LineReader, tokens: list[Token], place: str) -> None:
    """Leaves out some words, with a note of any that could be a card or a term."""
    reader.ledger.record(Fate.MARK, tokens)
    if doubtful := list(filter(is_card_or_term, tokens)):
        reader.ledger.note(doubtful[0].line, f"ignored {named(doubtful)} in {place}", doubtful)


def _named(game: Game, part: Part, names: list[list[Token]]) -> Part:
    """Gives a hand the next of the row's names, or else its heading's, as in `Hero's hand`."""
    if part.role not in (HAND, SEAT):
        return part
    [heading] = part.label
    label = []
    if names:
        label = names.pop(0)
    elif part.role == SEAT:
        name = re.sub(f"(?i)(?:'s)?[ _-]?(?:{_CARDS})[ _-]?[0-9]*$", "", heading.text)
        label = tokens_of(game, heading.line, name)
    found = with_role(game, part._replace(label=label or [heading._replace(text="")]))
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
