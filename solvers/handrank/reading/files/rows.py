"""Reads the lines of an input in turn, giving a *row* for each: the list of that line's entries.

An entry is a hand, the board, the dead cards or a bid. Most lines are read by themselves, but the
top of a file needs context, and so does a label on a line of its own:

    Friday night      a title, which is skipped with a note
    Board:            a label, which is joined to the line below
    Js Ts 2c          a row with one entry, the board
    AsKs; QQ+         a row with two entries, which are hands

If a line at the top is a header, such as `name,hand`, then `columns.py` reads all the rest.

The *ledger* (`lines/ledger.py`) is told of each token, and refuses the input if one goes unused.

The *full reader*, `LineReader`, takes any line, but is slow. Two *quick readers* are tried first:
`clean_row`, for a plainly written line, and `RowTemplates`, for a line that differs from an earlier
one only in its cards. *The C course* is Duke's, whose test files have a matchup on each line.
"""

from collections.abc import Callable, Iterator
from functools import partial

from more_itertools import take

from handrank.errors import InputError, Notify, ignore, quoted
from handrank.reading.clean import clean_row
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.prose import without_english
from handrank.reading.lines.titles import (
    is_title,
    label_joined_to_next_line,
    significant_tokens,
    skip_title,
)
from handrank.reading.lines.tokens import Token, tokens_of
from handrank.reading.lines.words import NAME
from handrank.reading.source import Line, Source
from handrank.reading.template import RowTemplates
from handrank.reading.vocabulary import BID, HAND, SEAT
from handrank.rules.game import Game

Row = list[Entry]
Tokeniser = Callable[[Game, Line], list[Token]]

# The kinds of row, in the words that an error uses for them.
BID_ROW = "a hand and a bid"
HAND_ROW = "one hand alone"
MATCHUP_ROW = "a matchup of several hands"

MAX_TITLE_LINES = 20
_LINES_TO_TELL_A_COURSE_FILE = 100
_KIND_OF_LONE_ENTRY = {BID: BID_ROW, HAND: HAND_ROW, SEAT: MATCHUP_ROW}


def rows_in(
    game: Game, source: Source, notify: Notify, lenient: bool, tokenise: Tokeniser | None = None
) -> Iterator[Row]:
    """Yields the row of each line that has any entries.

    With `lenient`, a test file for the C course is read as that course reads it: a card may be
    repeated in a hand, and a line without `;` is skipped. `tokenise` replaces the usual tokeniser.
    """
    first_lines = source.lines[:_LINES_TO_TELL_A_COURSE_FILE] if lenient else []
    is_course_file = any(_is_course_line(game, line) for line in first_lines)
    return _RowReader(game, source, notify, tokenise or tokens_of, is_course_file).rows()


def kind_of_row(row: Row) -> str | None:
    """Returns `BID_ROW`, `HAND_ROW` or `MATCHUP_ROW`, or None if the row has no hand.

    A `SEAT` is a hand from a column such as `hero`, so even a lone one makes its row a matchup.
    """
    if len(row) == 1:
        return _KIND_OF_LONE_ENTRY.get(row[0].role)
    roles = [entry.role for entry in row]
    if SEAT in roles or roles.count(HAND) > 1:
        return MATCHUP_ROW
    return HAND_ROW if HAND in roles else None


def _is_course_line(game: Game, line: Line) -> bool:
    """Whether a line is a matchup with `;` between its hands, as the C course writes one."""
    if ";" not in line.text:
        return False
    reader = LineReader(game, in_file=True, forgive=ignore)
    return kind_of_row(reader.entries_if_any(tokens_of(game, line))) == MATCHUP_ROW


class _RowReader:
    """One pass through the lines of an input. The arguments are as for `rows_in`."""

    def __init__(
        self, game: Game, source: Source, notify: Notify, tokenise: Tokeniser, is_course_file: bool
    ) -> None:
        self._game = game
        self._source = source
        self._tokenise = tokenise
        self._is_course_file = is_course_file
        # With `forgive`, a card that is repeated in a hand gets a note, and not an error.
        forgive = notify if is_course_file else None
        self._reader = LineReader(game, in_file=source.is_file, forgive=forgive, notify=notify)
        self._templates = RowTemplates(self._reader)
        self._is_at_top = source.is_file
        """Whether this is a file with no hand so far, so that a title or a header may come."""
        self._titles: list[Line] = []
        self._last_joined = 0
        """The number of the last line that was read along with a label above it."""

    def rows(self) -> Iterator[Row]:
        """Yields the rows. Each line goes to the quick readers first, and then to the full one."""
        for index, line in enumerate(self._source.lines):
            if line.number <= self._last_joined:  # It has been read with the label above it.
                continue
            row = []
            if not self._is_course_file:
                row = clean_row(self._reader, line) or self._templates.read(line)
            if not row:
                tokens = self._tokens_to_read(index, line)
                if not tokens:
                    continue
                if self._is_at_top:
                    rows_below = self._rows_under_header(index, tokens)
                    if rows_below is not None:
                        self._is_at_top = False
                        yield from rows_below
                        break
                    if self._skip_if_title(index, line, tokens):
                        continue
                row = self._read_in_full(line, tokens)
            if self._is_at_top and kind_of_row(row):
                self._is_at_top = False
            yield row
        self._reader.ledger.check()
        if self._titles and self._is_at_top:
            raise self._only_titles_error()

    def _tokens_to_read(self, index: int, line: Line) -> list[Token]:
        """Returns a line's tokens, and enters them in the ledger. Returns [] to skip the line.

        If the line is only a label, such as `Board:`, the tokens include its cards from below. In a
        file for the C course, a line without `;` is skipped, unless it has a board or dead cards.
        """
        tokens = self._tokens_of(line)
        if not tokens:
            return []
        joined = label_joined_to_next_line(
            self._reader, tokens, partial(self._next_two_lines, index)
        )
        if joined:
            tokens = joined
            self._last_joined = joined[0].line.number
        ledger = self._reader.ledger
        ledger.enter(tokens)
        if self._is_course_file and ";" not in line.text and not self._is_board_or_dead(tokens):
            ledger.note(line, f"skipped {tokens[0].line.text!r}, which has no ';'", tokens)
            return []
        return tokens

    def _tokens_of(self, line: Line) -> list[Token]:
        """Returns a line's tokens, or [] if it is only a comment or a divider such as `-----`."""
        tokens = self._tokenise(self._game, line)
        return significant_tokens(self._game, line, tokens, self._source.is_file)

    def _next_two_lines(self, index: int) -> list[list[Token]]:
        """Returns the tokens of the next two lines that have any, after the line at `index`."""
        lines = self._source.lines
        later_tokens = (self._tokens_of(lines[later]) for later in range(index + 1, len(lines)))
        return take(2, filter(None, later_tokens))

    def _is_board_or_dead(self, tokens: list[Token]) -> bool:
        """Whether a line has cards, but no hand."""
        row = self._reader.entries_if_any(tokens)
        return kind_of_row(row) is None and any(entry.cards for entry in row)

    def _rows_under_header(self, index: int, tokens: list[Token]) -> Iterator[Row] | None:
        """Returns all the rows below the line at `index` if that is a header, or else None."""
        # A plainly written file never gets here, and starts sooner without these modules.
        from handrank.reading.files.columns import rows_under_header

        return rows_under_header(self._reader, tokens, self._source.lines[index + 1 :])

    def _skip_if_title(self, index: int, line: Line, tokens: list[Token]) -> bool:
        """Skips a line with a note if it is a title, and returns whether it was one."""
        if len(self._titles) >= MAX_TITLE_LINES:
            return False
        if not is_title(self._reader, tokens, partial(self._next_two_lines, index)):
            return False
        self._titles.append(line)
        skip_title(self._reader.ledger, line, tokens)
        return True

    def _read_in_full(self, line: Line, tokens: list[Token]) -> Row:
        """Returns a line's row from the full reader, and offers the line as a template.

        Only a file's lines below its first hand are offered, and not a label that was joined to the
        cards of a later line.
        """
        try:
            row = self._reader.entries(tokens)
        except InputError as error:
            if self._is_at_top and _looks_like_a_title(tokens):
                raise InputError(f"{error}\nIf this line is a title, put # before it.") from None
            raise
        was_joined = self._last_joined > line.number
        if self._source.is_file and not (self._is_at_top or was_joined):
            self._templates.learn(line, row)
        return row

    def _only_titles_error(self) -> InputError:
        """Returns the error for a file in which every line was taken for a title."""
        expected = "lines of hands"
        if self._game.example:
            expected += f", such as {quoted(self._game.example.splitlines()[0])}"
        return self._titles[0].error(f"there are no hands here; expected {expected}")


def _looks_like_a_title(tokens: list[Token]) -> bool:
    """Whether a line starts with a word and has no label, as `Notes on AsKs` does.

    A card that reads as English, such as the `As` of `As seen on TV`, is passed over.
    """
    return without_english(tokens)[0].kind == NAME and ":" not in tokens[0].line.text
