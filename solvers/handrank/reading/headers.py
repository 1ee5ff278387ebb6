"""Rows under a header, such as `name,hand` or `hero,villain,board`."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from more_itertools import padded

from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.hand_text import is_random
from handrank.reading.labels import BID, DEAD, HAND, SEAT, is_keyword, role_of
from handrank.reading.lines import LineReader, read_line, reads
from handrank.reading.ranges.weights import is_weight_label, misspelt_weight
from handrank.reading.ranges.words import are_terms, looks_like_range
from handrank.reading.source import Line, Segment
from handrank.reading.typos import cards_in, could_be_hand

_NAME, _INDEX, _UNKNOWN = "name", "index", "unknown"
_CARDS = "(?:hole|pocket)?(?:hands?|range|cards?)|hole"
_HEADINGS = {
    _INDEX: "|unnamed0|index",
    _NAME: "(?:player)?names?[0-9]*|players",
    BID: "bids?|bet|wager|bidamount",
    HAND: f"(?:player)?(?:{_CARDS})|(?:hole)?card[0-9]+",
    SEAT: f"((?:hero|villain|opponent)[0-9]*|(?:player|seat|p|{_CARDS})(?:[0-9]+|[ab]))"
    f"(?:s?(?:{_CARDS})[0-9]*)?",
}
"""For each role, a pattern for a heading's letters and digits, in lower case."""


class _Column(NamedTuple):
    heading: str
    role: str
    owner: str = ""
    """Columns of one role and owner are joined, as `flop1,flop2,flop3` are."""


def rows_under(
    reader: LineReader, header: Line, rows: list[Line], notify: Notify
) -> list[Line] | None:
    """Returns the rows, cut into segments by their header; or None if `header` is not one."""
    delimiter = max("\t|;,", key=header.text.count)
    headings = _cells(header.text, delimiter)
    first = next((c for row in rows[:5] if len(c := _cells(row.text, delimiter)) > 1), [])
    if len(headings) < 2 or not first or any(_is_no_heading(reader, each) for each in headings):
        return None
    columns = [
        _column(reader, h, cell) for h, cell in zip(headings, first + headings, strict=False)
    ]
    roles = [column.role for column in columns]
    if HAND not in roles and SEAT not in roles:
        _refuse_if_merged(reader, header, rows, len(headings))
        return None
    if roles in ([HAND, BID], [HAND, _UNKNOWN]) and reads(reader.bid, rows[0]):
        if _UNKNOWN in roles:
            notify(f"{header.place}: the column {quoted(headings[1])} is taken for the bids")
        return rows  # They need no header, and are read faster without.
    if SEAT in roles or sum(column[1:] == (HAND, "") for column in columns) > 1:
        columns = list(_as_matchups(columns))
    for heading, role, _ in columns:
        if role == _UNKNOWN:
            notify(f"{header.place}: ignored the column {quoted(heading)}")
    found = [read_line(_Row(reader, columns, delimiter).read, row) for row in rows]
    return _with_one_board(reader, found) if HAND in roles and SEAT not in roles else found


def _cells(text: str, delimiter: str) -> list[str]:
    """Returns a row's cells, less empty ones at the end. A leading `|` makes an empty first
    cell."""
    if '"' in text:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_no_heading(reader: LineReader, cell: str) -> bool:
    """Whether a cell is cards, perhaps mistyped. Short headings such as `p2` aren't doubted."""
    is_long = len(cell) > 3 and not (cell.isdigit() or cell.startswith("Unnamed"))
    return _holds_cards(reader, cell) or (is_long and could_be_hand(reader.hands.card_reader, cell))


def _column(reader: LineReader, heading: str, first_cell: str) -> _Column:
    if is_keyword(heading) and (role := role_of(reader.game, heading)) != HAND:
        is_other_table = heading.lower() == "table" and not _holds_cards(reader, first_cell)
        return _Column(heading, _UNKNOWN if is_other_table and first_cell else role)
    letters = re.sub(r"[\W_]", "", heading.lower())
    if re.fullmatch("player[0-9]*", letters):  # It may head names or hands.
        return _Column(heading, SEAT if _holds_cards(reader, first_cell) else _NAME)
    for role, pattern in _HEADINGS.items():
        if found := re.fullmatch(pattern, letters):
            is_one_card = role == HAND and letters[-1].isdigit()
            return _Column(heading, role, found[1] if role == SEAT else "cards" * is_one_card)
    return _Column(heading, _UNKNOWN)


def _as_matchups(columns: list[_Column]) -> Iterator[_Column]:
    """Makes each column of hands a seat. Names are used only if each seat has a column of them."""
    seats = sum(column.role in (HAND, SEAT) for column in columns)
    names = sum(column.role == _NAME for column in columns)
    for index, column in enumerate(columns):
        if column.role in (HAND, SEAT):
            yield column._replace(role=SEAT, owner=column.owner or str(index))
        else:
            yield (
                column._replace(role=_UNKNOWN) if column.role == _NAME and names < seats else column
            )


class _Row(NamedTuple):
    reader: LineReader
    columns: list[_Column]
    delimiter: str

    def read(self, row: Line) -> Line:
        cells = _cells(row.text, self.delimiter)
        if self._is_plain(cells):
            return row
        if len(cells) > len(self.columns):
            raise InputError(
                f"{counted(len(cells), 'cell')}; expected the {len(self.columns)} of the header,"
                f" with quotes around a cell that has {self.delimiter!r} in it"
            )
        names, texts, labels = [], dict[tuple[str, str], str](), dict[tuple[str, str], str]()
        for (heading, role, owner), cell in zip(self.columns, padded(cells, ""), strict=False):
            if role == _NAME:
                names.append(cell)
            elif role in (_INDEX, _UNKNOWN):
                self._pass_over(heading, cell)
            else:
                texts[role, owner] = f"{texts.get((role, owner), '')} {cell}".strip()
                labels.setdefault((role, owner), heading)
        segments = [self._segment(key[0], labels[key], text, names) for key, text in texts.items()]
        kept = (segment for segment in segments if segment.text or segment.role in (HAND, BID))
        return row._replace(segments=tuple(sorted(kept, key=lambda segment: segment.role == BID)))

    def _is_plain(self, cells: list[str]) -> bool:
        """Whether a row that doesn't fit the header can safely be read as if there were none."""
        roles = [column.role for column in self.columns]
        is_in_order = roles in ([_NAME, HAND], [HAND, BID])
        is_one_cell = len(cells) == 1 and (roles[0] != SEAT or ":" in cells[0])
        return is_one_cell or (is_in_order and len(cells) > len(roles))

    def _segment(self, role: str, heading: str, text: str, names: list[str]) -> Segment:
        if role not in (HAND, SEAT):
            return Segment(role, heading, text)
        is_name = role == SEAT and not re.match(f"(?i){_CARDS}", heading)
        name = re.sub(f"(?i)(?:'s)?[ _-]?(?:{_CARDS})[ _-]?[0-9]*$", "", heading) * is_name
        segment = self.reader.cutter.names.segment(names.pop(0) if names else name, text)
        return segment._replace(role=role) if segment.role == HAND else segment

    def _pass_over(self, heading: str, cell: str) -> None:
        if cell and self.reader.game.takes_ranges and is_weight_label(heading):
            raise misspelt_weight(f"{heading}: {cell}")
        if _holds_cards(self.reader, cell):
            column = f"the column {quoted(heading)}" if heading else "a column with no heading"
            raise InputError(
                f"{column} has the cards {quoted(cell)}; expected a heading that says whose they"
                " are, such as hand, hero, villain, p2, board or dead"
            )


def _holds_cards(reader: LineReader, cell: str) -> bool:
    if not cell or re.fullmatch(r"[-+$]?[0-9.,]+%?", cell):
        return False
    cards = reader.hands.card_reader
    words = cards.words(cell)
    if cards_in(cards, cell) or is_random(words):
        return True
    if reader.game.takes_ranges and words and are_terms(cards, words):
        return True
    return len(words) == reader.game.size and all(cards.count(word) == 1 for word in words)


def _with_one_board(reader: LineReader, rows: list[Line]) -> list[Line]:
    """Returns the rows of one deal, keeping only once a board or dead cards that they repeat.

    If the rows have different full boards, each row is made a whole hand instead.
    """
    boards = {
        " ".join(segment.text for segment in row.segments if segment.role not in (HAND, DEAD, BID))
        for row in rows
    }
    sizes = set(map(reader.hands.card_reader.count_in, boards))
    if len(boards) > 1 and sizes == {reader.game.board} and reader.game.whole_sizes:
        return list(map(_as_whole_hand, rows))
    if not any(boards) and not any(
        segment.role == DEAD for row in rows for segment in row.segments
    ):
        return rows
    seen, kept = set[Segment](), []
    for row in rows:
        segments = [
            segment for segment in row.segments if not (segment.role != BID and segment in seen)
        ]
        seen.update(segment for segment in segments if segment.role != HAND and segment.label)
        kept.append(row._replace(segments=tuple(segments)))
    return kept


def _as_whole_hand(row: Line) -> Line:
    others = [segment for segment in row.segments if segment.role in (DEAD, BID)]
    held = [segment for segment in row.segments if segment not in others]
    name = "".join(segment.label for segment in held if segment.role == HAND)
    hand = Segment(HAND, name, " ".join(segment.text for segment in held))
    return row._replace(segments=(hand, *others))


def _refuse_if_merged(reader: LineReader, header: Line, rows: list[Line], columns: int) -> None:
    """Refuses a row like `AsKs,QdQc` under `Ann,Bo`, which would be misread as one range."""
    is_csv = ", " not in header.text and all(row.text.count(",") == columns - 1 for row in rows)
    if is_csv and '"' not in rows[0].text and looks_like_range(reader.game, rows[0].text):
        raise rows[0].error(
            f"this could be one range, or a hand for each column of {quoted(header.text)}; expected"
            " headings such as hero,villain or p1,p2"
        )
