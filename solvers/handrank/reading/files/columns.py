"""Reads the lines under a header, cell by cell. `header.py` says what each column holds.

Under `name,hand,age`, the line `Ann,AsKs,31` gives a *row* with one entry: Ann's hand. To make it,
the cells become *clauses*, just as if the line had been `Ann: AsKs`. A clause has a *label* (`Ann`)
and a *body* (`AsKs`), and the `LineReader` makes an entry of it.

A column's *role* says what it holds. `HAND` is a player on a row of their own, and `SEAT` is one of
several on a row, as under `hero,villain`. `STAKES` are the roles of amounts, such as stacks.

The `31` is left out, but never silently. Each token is entered in the *ledger* (`lines/ledger.py`),
which refuses the input unless the token is then given a *fate*, or is named in a note. `Fate.MARK`
is for a word that isn't played, and `Fate.AMOUNT` for any number that is surely not a range.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from more_itertools import padded

from handrank.deals import WrittenCards
from handrank.errors import counted, quoted
from handrank.reading.clean import clean_named_hands, clean_row
from handrank.reading.files.header import (
    CARDS_WORD,
    FIGURE_CELL,
    IGNORED_COLUMN,
    INDEX_COLUMN,
    NAME_COLUMN,
    Cell,
    HeaderRow,
    InputColumn,
    cells_of,
    read_header,
)
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.labels import WEIGHT_LABEL, Clause, with_role
from handrank.reading.lines.ledger import Fate, is_card_or_term
from handrank.reading.lines.prose import could_be_hand
from handrank.reading.lines.tokens import Token, quoted_texts, text_of, tokens_of
from handrank.reading.lines.words import NAME, NUMBER, SIGN
from handrank.reading.source import Line
from handrank.reading.template import RowTemplates
from handrank.reading.terms.weights import WEIGHT_SPELLINGS
from handrank.reading.vocabulary import BID, BOARD_ORDER, DEAD, FOLDS, HAND, SEAT, STAKES
from handrank.rules.game import Game

_TOTAL_ROW_NAME = (
    r"(?i)(?:(?:grand|sub)[ -]?)?(?:totals?|sum|all|average|avg|mean)(?: chips| stacks?)?\W*"
)
"""Matches the name on a row that sums up the others: `Total`, `Grand total:`, `Average stack`."""
_AFTER_THE_OWNER = f"(?i)(?:'s)?[ _-]?(?:{CARDS_WORD})[ _-]?[0-9]*$"
"""Matches what follows the player in a seat's heading, such as the `'s hand` of `Hero's hand`."""


def rows_under_header(
    reader: LineReader, tokens: list[Token], lines_below: Sequence[Line]
) -> Iterator[list[Entry]] | None:
    """Returns the rows of the lines below a header, or None if `tokens` aren't a header."""
    header = read_header(reader.game, tokens, lines_below)
    if header is None:
        return None
    reader.ledger.record(Fate.MARK, tokens)
    for column in header.columns:
        if column.role == IGNORED_COLUMN:
            reader.ledger.note(tokens[0].line, f"ignored the column {column.heading!r}", tokens)

    rows = _ColumnReader(reader, header).rows(lines_below)
    roles = {column.role for column in header.columns}
    # Under `hand,board`, the rows may all repeat one board, or each have a board of their own.
    has_shared_cards_on_rows = HAND in roles and not roles.isdisjoint([DEAD, *BOARD_ORDER])
    if has_shared_cards_on_rows:
        all_rows = _with_boards_joined_to_hands(reader.game, list(rows))
        return iter(_with_shared_cards_once(all_rows))
    return rows


class _SortedCells(NamedTuple):
    """The cells of one line, sorted by what they hold."""

    names: list[Cell]
    clauses: list[Clause]
    """The cards and any bid. Each clause's label is its heading, and its body may be empty."""
    amounts: list[Entry]
    """The player's stack, and what they have posted. Each amount's text is its entry's label."""


class _ColumnReader:
    """Reads the lines under one header."""

    def __init__(self, reader: LineReader, header: HeaderRow) -> None:
        self._reader = reader
        self._game = reader.game
        self._ledger = reader.ledger
        self._columns = header.columns
        self._delimiter = header.delimiter
        self._roles = [column.role for column in header.columns]

    def rows(self, lines: Sequence[Line]) -> Iterator[list[Entry]]:
        """Yields the row of each line that has any entries.

        A line that differs from an earlier one only in its cards is read from that line's template,
        which is much quicker.
        """
        templates = RowTemplates(self._reader)
        for line in lines:
            row = templates.read(line)
            if not row:
                row = self._read_if_clean(line) or self._read_in_full(line)
                templates.learn(line, row)
            if row:
                yield row

    def _read_if_clean(self, line: Line) -> list[Entry]:
        """Quickly reads a plainly written line under `hand,bid` or `name,hand`, or returns []."""
        if self._roles == [HAND, BID]:
            row = clean_row(self._reader, line)
            return row if row and row[0].role == BID else []
        if self._roles == [NAME_COLUMN, HAND]:
            return clean_named_hands(self._reader, line, [line.text], after_name=self._delimiter)
        return []

    def _read_in_full(self, line: Line) -> list[Entry]:
        """Returns a line's row, or [] if the line has only separators or is a total."""
        tokens = tokens_of(self._game, line)
        if all(token.kind == SIGN for token in tokens):
            return []
        texts = cells_of(text_of(tokens), self._delimiter)
        if self._is_clear_without_header(texts):
            return self._reader.entries(tokens)
        if len(texts) > len(self._columns):
            raise line.error(
                f"{counted(len(texts), 'cell')}; expected the {len(self._columns)} of the header,"
                f" with quotes around a cell that has {self._delimiter!r} in it"
            )

        cells = self._sort_cells(line, tokens[0], texts)
        has_amounts = any(entry.label for entry in cells.amounts)
        if has_amounts and not any(clause.body for clause in cells.clauses):
            return self._row_without_cards(cells)
        return self._card_entries(cells) + cells.amounts

    def _is_clear_without_header(self, texts: list[str]) -> bool:
        """Whether a line with these cells doesn't fit the header, but has one meaning without it.

        Examples are `board: 2c3c4c` below the players, and `Ann,As,Ks` under `name,hand`.
        """
        if len(texts) == 1:
            # Under `hero,villain`, a lone `AsKs` is a matchup whose second cell is empty.
            return self._roles[0] != SEAT or ":" in texts[0]
        # Under these two columns, the extra cells come from a hand with a cell for each card.
        return len(texts) > 2 and self._roles in ([NAME_COLUMN, HAND], [HAND, BID])

    def _sort_cells(self, line: Line, first_token: Token, texts: list[str]) -> _SortedCells:
        """Sorts a line's cells by their columns' roles, and leaves out the ignored columns.

        `first_token` only lends its position to the labels that are made from the headings.
        """
        names = []
        clauses: dict[tuple[str, str], Clause] = {}
        amounts = []
        for column, text in zip(self._columns, padded(texts, ""), strict=False):
            # The space keeps a cell apart from the one before, if the two are joined below.
            cell = tokens_of(self._game, line, " " + text)
            self._ledger.enter(cell)
            if column.role == NAME_COLUMN:
                names.append(cell)
            elif column.role in STAKES:
                amounts.append(Entry(line, column.role, label=text, cards=()))
                self._ledger.record(Fate.AMOUNT, cell)
            elif column.role in (INDEX_COLUMN, IGNORED_COLUMN):
                self._leave_out_cell(column, cell)
            else:
                # Columns with one role and owner make one clause, as `flop1,flop2,flop3` do.
                key = (column.role, column.owner)
                if key not in clauses:
                    heading = first_token.with_kind(NAME, column.heading)
                    clauses[key] = Clause(label=[heading], body=[], role=column.role, link=":")
                clauses[key].body.extend(cell)
        return _SortedCells(names, list(clauses.values()), amounts)

    def _card_entries(self, cells: _SortedCells) -> list[Entry]:
        """Returns the entries for a line's cards and bid. The hands take the names in turn."""
        unused_names = list(cells.names)
        if BID in self._roles:  # The result of bids shows no names.
            self._leave_out_names(unused_names)
            unused_names = []
        clauses = []
        for clause in cells.clauses:
            # A board or a seat may be left empty. An empty hand or bid is kept, to be refused.
            if not clause.body and clause.role not in (HAND, BID):
                continue
            if clause.role in (HAND, SEAT):
                name = unused_names.pop(0) if unused_names else self._name_in_heading(clause)
                clause = self._with_name(clause, name)
            clauses.append(clause)
        # The reader expects a bid after its hand.
        clauses.sort(key=lambda clause: clause.role == BID)
        self._leave_out_names(unused_names)
        # The cells' tokens are in the ledger already, so there are no more to enter.
        return self._reader.entries_of_clauses(tokens=[], clauses=clauses)

    def _name_in_heading(self, hand: Clause) -> Cell:
        """Returns the name in a seat's heading, such as the `Hero` of `Hero's hand`, or else []."""
        if hand.role != SEAT:
            return []
        [heading] = hand.label
        return tokens_of(self._game, heading.line, re.sub(_AFTER_THE_OWNER, "", heading.text))

    def _with_name(self, hand: Clause, name: Cell) -> Clause:
        """Labels a hand with a name. A name such as `Board` or `Cy folds` changes its role."""
        [heading] = hand.label
        empty_label = [heading._replace(text="")]  # An error takes its line from the label.
        labelled = with_role(self._game, hand._replace(label=name or empty_label))
        # `with_role` says `HAND` for any player, so a `SEAT` must get its own role back.
        is_a_players_name = labelled.role == HAND
        return labelled._replace(role=hand.role) if is_a_players_name else labelled

    def _row_without_cards(self, cells: _SortedCells) -> list[Entry]:
        """Returns the row of a line that has amounts and no cards, such as `Cy,,500`.

        That is the stack of a player who isn't in the deal, unless the name is one such as `Total`,
        which gives []. A blank name could be either, so it is refused.
        """
        is_name_left_blank = cells.names and not any(cells.names)
        if is_name_left_blank:
            line = cells.amounts[0].line
            raise line.error("this could be a total or a player; expected a name, or 'total'")
        self._leave_out_names(cells.names)
        is_total = re.fullmatch(_TOTAL_ROW_NAME, " ".join(map(text_of, cells.names)))
        return [] if is_total else cells.amounts

    def _leave_out_names(self, names: list[Cell]) -> None:
        """Gives a fate to the tokens of names that the result won't print.

        A number in a name only identifies the row. It is surely not a range, so it is an `AMOUNT`.
        """
        for name in names:
            self._ledger.record(Fate.AMOUNT, [token for token in name if token.kind == NUMBER])
            self._leave_out_words([token for token in name if token.kind != NUMBER], "a name")

    def _leave_out_cell(self, column: InputColumn, cell: Cell) -> None:
        """Leaves out a cell of an ignored column, or refuses it if it may be meant to count."""
        game = self._game
        text = text_of(cell)
        # Ignoring a column headed `weight`, or a cell that says `folds`, could change the result.
        if cell and game.takes_ranges and re.fullmatch(WEIGHT_LABEL, column.heading):
            raise cell[0].error(f"could be a weight; expected one as in {WEIGHT_SPELLINGS}")
        has_hole_cards = bool(game.hole)
        if text.lower() in FOLDS and has_hole_cards:
            raise cell[0].error(
                "could make this hand dead; expected it in the name, as in 'Cy folds'"
            )

        place = "a column with no heading"
        if column.heading:
            place = f"the column {quoted(column.heading)}"
        is_only_a_number = re.fullmatch(FIGURE_CELL, text)
        if is_only_a_number:
            # `99` could be a pair of nines, unless the column is known to hold numbers.
            if not column.has_figures and any(token.is_term for token in cell):
                raise cell[0].line.error(
                    f"{quoted(text)}, in {place}, could be a range or a number; expected a heading"
                    " such as villain or p2 for a range, or such as amount or id for a number"
                )
            self._ledger.record(Fate.AMOUNT, cell)
        elif could_be_hand(game, cell):
            raise cell[0].line.error(
                f"{place} has the cards {quoted(text)}; expected a heading that says whose they"
                " are, such as hand, hero, villain, p2, board or dead; or else no cards in that"
                " column"
            )
        else:  # The cell has words, and perhaps numbers, as in `22 times`.
            numbers = [token for token in cell if token.kind == NUMBER and column.has_figures]
            self._ledger.record(Fate.AMOUNT, numbers)
            self._leave_out_words([token for token in cell if token not in numbers], place)

    def _leave_out_words(self, tokens: list[Token], place: str) -> None:
        """Leaves out some words, with a note of any that could be a card or a term of a range."""
        self._ledger.record(Fate.MARK, tokens)
        doubtful = [token for token in tokens if is_card_or_term(token)]
        if doubtful:
            self._ledger.note(
                doubtful[0].line, f"ignored {quoted_texts(doubtful)} in {place}", doubtful
            )


def _with_boards_joined_to_hands(game: Game, rows: list[list[Entry]]) -> list[list[Entry]]:
    """Joins each row's board to its hand, if the rows have full boards that aren't all the same.

    Such rows under `hand,board` can't be the players of one spot. They are whole hands to rank.
    The rows are left as they are in a game that has no whole hands, such as Omaha.
    """
    boards = list(map(_board_in_row, rows))
    are_all_full = all(len(board) == game.board for board in boards)
    boards_differ = len(set(boards)) > 1
    if not (boards_differ and are_all_full and game.whole_sizes):
        return rows
    reader = LineReader(game)
    joined_rows = []
    for row, board in zip(rows, boards, strict=True):
        others = [entry for entry in row if entry.role in (DEAD, *STAKES)]
        whole_hands = [
            entry._replace(cards=reader.without_repeats(entry.line, entry.cards + board))
            for entry in row
            if entry.role == HAND
        ]
        joined_rows.append(others + whole_hands)
    return joined_rows


def _board_in_row(row: list[Entry]) -> WrittenCards:
    return tuple(card for entry in row if entry.role in BOARD_ORDER for card in entry.cards)


def _with_shared_cards_once(rows: list[list[Entry]]) -> list[list[Entry]]:
    """Keeps only the first row's copy of a board or dead cards that several rows repeat."""
    seen: set[tuple[str, str, WrittenCards]] = set()
    trimmed_rows = []
    for row in rows:
        kept = [entry for entry in row if (entry.role, entry.label, entry.cards) not in seen]
        trimmed_rows.append(kept)
        for entry in kept:
            if entry.role not in (HAND, BID, *STAKES):
                seen.add((entry.role, entry.label, entry.cards))
    return trimmed_rows
