"""Decides whether a line is a header, as a spreadsheet has, and what each of its columns holds.

A column's *role* comes from its heading. Where the heading is unclear, the first rows decide:

    name,hand,age           a name, a hand, and a column to ignore
    hero,villain,board      two seats and their board, so each row is a matchup
    player1,player2         two seats if the first row has hands; otherwise names

The roles are those of entries (`HAND`, `SEAT`, `BID`, `BOARD` and so on), and three more that are
defined here. `HAND` is a hand on a row of its own, and `SEAT` is one of several in a matchup.

A cell is a list of *tokens*, which are its words and signs. A *term* is an item of a range, such as
`QQ+`, and a *figure* is a number. The hard cases are those such as `99`, which could be either.
"""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from more_itertools import first, padded

from handrank.deals import MAX_STACKS
from handrank.errors import quoted
from handrank.reading.lines.bodies import is_list_of_combos, is_range
from handrank.reading.lines.labels import (
    check_hands_label,
    has_low_rank_first,
    has_word,
    meaning_of,
    words_of,
)
from handrank.reading.lines.ledger import is_card_or_term
from handrank.reading.lines.prose import could_be_hand, without_english
from handrank.reading.lines.tokens import Token, card_count, text_of, tokens_of, values_in
from handrank.reading.lines.words import NEAR_MISS, RANDOM
from handrank.reading.source import Line
from handrank.reading.vocabulary import (
    BID,
    FIGURE_HEADINGS,
    HAND,
    POSTED,
    SEAT,
    STACKS,
    STAKES,
    STARTER_WORDS,
    USUAL_PLAYER_NAME,
)
from handrank.rules.game import Game

NAME_COLUMN = "name"
INDEX_COLUMN = "index"
"""The role of a column of row numbers, such as pandas writes. It is ignored without a note."""
IGNORED_COLUMN = "ignored"

CARDS_WORD = "(?:hole|pocket)?(?:hands?|range|cards?)|hole"
"""Matches a word for a player's cards, in lower case: `hand`, `holecards`, `range`."""
FIGURE_CELL = r"[-+$]?[0-9.,]+%?"
"""Matches a cell that has only a number: `100`, `-$1,500`, `46.2%`."""

_SEAT_NAME = f"(?:hero|villain|opponent)[0-9]*|(?:player|seat|p|{CARDS_WORD})(?:[0-9]+|[ab])"
_HEADING_BY_ROLE = {
    INDEX_COLUMN: "|unnamed0|index",  # An empty heading, or `Unnamed: 0`
    NAME_COLUMN: "(?:player)?names?[0-9]*|players?[0-9]*",  # `Player name`, `name2`
    STACKS: "(?:starting)?stacks?(?:size)?",
    POSTED: "posted",
    BID: "bids?|bet|wager|bidamount",
    HAND: f"(?:player)?(?:{CARDS_WORD})|(?:hole)?card[0-9]+",  # `Hole cards`, `card1`
    SEAT: f"(?P<owner>{_SEAT_NAME})(?:s?(?:{CARDS_WORD})[0-9]*)?",  # `hand2`, `Hero's card 1`
}
"""A pattern for the letters and digits of each role's headings, in lower case."""
_DELIMITERS = "\t|;,"
_SAMPLE_SIZE = 20
"""How many of the lines below a header are looked at, to tell what its columns hold."""

Cell = list[Token]


class InputColumn(NamedTuple):
    """One column of a file that has a header."""

    heading: str
    role: str
    owner: str = ""
    """Whose cards the column has, if several columns may be theirs, as `p1card1,p1card2` are."""
    has_figures: bool = False
    """Whether the column is an ignored one in which `99` is surely a number, and not a pair."""


class HeaderRow(NamedTuple):
    """A file's columns, and the character that separates them."""

    columns: list[InputColumn]
    delimiter: str


def read_header(game: Game, tokens: list[Token], lines_below: Sequence[Line]) -> HeaderRow | None:
    """Returns the header that a line's tokens make, or None if they don't head any hands."""
    text = text_of(tokens)
    # The delimiter is the commonest of the candidates, not counting any at the end of the line.
    delimiter = max(_DELIMITERS, key=text.rstrip(",;").count)
    headings = cells_of(text, delimiter)
    has_a_label = re.search(r": ?\w", text)  # As in `Ann: folds, Bo: calls`.
    if len(headings) < 2 or has_a_label or _has_cards(game, tokens):
        return None

    sample = _sample_rows(game, lines_below, delimiter)
    # The first row is the first line with several cells. A line such as `board: ...` has one.
    first_line = first((line for line, cells in sample.items() if len(cells) > 1), None)
    if first_line is None:
        return None
    first_texts = padded(sample[first_line], "", len(headings))
    first_cells = [tokens_of(game, first_line, cell_text) for cell_text in first_texts]
    columns = _columns_of(game, headings, first_cells)
    if not columns:
        _refuse_columns_like_a_range(game, text, len(headings), list(sample), first_line)
        return None
    columns = _without_unusable_stakes(columns, row_count=len(lines_below))
    return HeaderRow(_with_figures_marked(game, columns, sample), delimiter)


def cells_of(text: str, delimiter: str) -> list[str]:
    """Returns the cells of a line, without quotes, and without any empty cells at the end.

    >>> cells_of('Ann, "QQ+,AKs",,', ",")
    ['Ann', 'QQ+,AKs']
    """
    [cells] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _has_cards(game: Game, tokens: list[Token]) -> bool:
    """Whether a line has a card, a term of a range, or a mistyped hand, as no header does."""
    if card_count(tokens) >= game.size:
        return True
    # `without_english` drops a card that reads as a word, such as the `As` of `As dealt`. A *near
    # miss* is mistyped cards, and counts only if it would be several, as `AsKx` would.
    return any(
        is_card_or_term(token) or (token.kind == NEAR_MISS and token.near_miss_size > 1)
        for token in without_english(tokens)
    )


def _sample_rows(game: Game, lines: Sequence[Line], delimiter: str) -> dict[Line, list[str]]:
    """Returns the cells of the first few lines, leaving out comments and lines of separators."""
    sample = {}
    for line in lines[:_SAMPLE_SIZE]:
        cells = cells_of(text_of(tokens_of(game, line)), delimiter)
        if re.search(r"\w", "".join(cells)):
            sample[line] = cells
    return sample


def _refuse_columns_like_a_range(
    game: Game, header_text: str, column_count: int, lines: list[Line], first_line: Line
) -> None:
    """Refuses `AsKs,QdQc` under unknown headings such as `us,them`.

    The headings would be skipped as a title, and then the two seats would be read as one range.
    Nothing is refused if the headings are spaced as prose is, if the lines don't have a cell for
    each heading, or if the first row uses quotes.
    """
    is_like_a_title = ", " in header_text
    fit_the_header = all(line.text.count(",") == column_count - 1 for line in lines)
    if is_like_a_title or not fit_the_header or '"' in first_line.text:
        return
    tokens = tokens_of(game, first_line)
    if is_range(game, tokens) or is_list_of_combos(game, tokens):
        raise first_line.error(
            f"this could be one range, or a hand for each column of {quoted(header_text)}; expected"
            " headings such as hero,villain or p1,p2"
        )


def _columns_of(game: Game, headings: list[str], first_cells: list[Cell]) -> list[InputColumn]:
    """Returns the columns, given the cells of the first row. Returns [] if none has hands."""
    mentions_cards = bool(re.search(f"(?i){CARDS_WORD}", " ".join(headings)))
    first_cells = first_cells[: len(headings)]
    columns = [
        _column_of(game, heading, cell, header_mentions_cards=mentions_cards)
        for heading, cell in zip(headings, first_cells, strict=True)
    ]
    columns = _without_false_hand_columns(game, columns, first_cells)

    roles = [column.role for column in columns]
    if roles == [HAND, IGNORED_COLUMN] and _are_hand_and_number(game, *first_cells):
        return [columns[0], InputColumn(headings[1], BID)]  # As under `hand,score`.
    # Columns with an owner, such as `card1,card2`, are pieces of one hand.
    separate_hands = sum(column.role == HAND and not column.owner for column in columns)
    if SEAT in roles or separate_hands > 1:
        return _as_matchup_columns(columns)
    return columns if HAND in roles else []


def _column_of(
    game: Game, heading: str, first_cell: Cell, *, header_mentions_cards: bool
) -> InputColumn:
    """Returns the column that a heading names, judging by the heading and the first cell."""
    meaning = meaning_of(game, heading)
    # `table` may mean the board, or the name of a poker room's table. `cut` may be a share.
    may_have_no_cards = heading.lower() in ("table", *STARTER_WORDS)
    has_hand = _has_hand(game, first_cell)
    if meaning.role != HAND and (meaning.is_sure or may_have_no_cards):  # `flop` or `dead`
        has_something_else = may_have_no_cards and first_cell and not has_hand
        return InputColumn(heading, IGNORED_COLUMN if has_something_else else meaning.role)
    if has_hand:
        check_hands_label(game, first_cell[0].line, heading)

    letters = re.sub(r"[\W_]", "", heading.lower())
    # `player1` heads names if there is a `hand1` too. Otherwise it may head the hands themselves.
    may_head_hands = re.fullmatch("player[0-9]*", letters) and not header_mentions_cards
    if may_head_hands and (_is_one_term(game, first_cell) or could_be_hand(game, first_cell)):
        return InputColumn(heading, SEAT)

    for role, pattern in _HEADING_BY_ROLE.items():
        match = re.fullmatch(pattern, letters)
        if not match:
            continue
        if role == SEAT:
            return InputColumn(heading, SEAT, match["owner"])
        if role == HAND and letters[-1].isdigit():  # `card1` and `card2` make one hand.
            return InputColumn(heading, HAND, owner="cards")
        return InputColumn(heading, role)
    # A game may be named after the hand that it scores.
    is_named_after_game = has_hand and has_word(heading, game.name)
    return InputColumn(heading, HAND if is_named_after_game else IGNORED_COLUMN)


def _is_one_term(game: Game, cell: Cell) -> bool:
    """Whether a cell is one term of a range, such as `99`.

    `25` doesn't count, since anyone who meant five-two would write the higher rank first.
    """
    return len(cell) == 1 and cell[0].is_term and not has_low_rank_first(game, cell[0].text)


def _has_hand(game: Game, cell: Cell) -> bool:
    """Whether a cell has cards, a range or `random`. A number counts only if cards are digits."""
    # A deck without suits has hands such as `23456`, and some games give each card a number.
    cards_may_be_digits = game.deck.endless or game.numbering
    if re.fullmatch(FIGURE_CELL, text_of(cell)) and not cards_may_be_digits:
        return False
    return any(token.cards or token.is_term or token.kind == RANDOM for token in cell)


def _without_false_hand_columns(
    game: Game, columns: list[InputColumn], first_cells: list[Cell]
) -> list[InputColumn]:
    """Ignores a column that is headed like a hand but has none, if another column does have one.

    Under `Hand,Cards`, the first column may have the hand's number, or a category such as `flush`.
    """
    pairs = list(zip(columns, first_cells, strict=True))
    if not any(column.role == HAND and _has_hand(game, cell) for column, cell in pairs):
        return columns
    checked = []
    for column, cell in pairs:
        may_be_mistyped = any(token.near_miss_size for token in cell)
        has_something_else = cell and not (_has_hand(game, cell) or may_be_mistyped)
        if column.role == HAND and has_something_else:
            column = InputColumn(column.heading, IGNORED_COLUMN)
        checked.append(column)
    return checked


def _are_hand_and_number(game: Game, left: Cell, right: Cell) -> bool:
    """Whether two cells could be a whole hand and its bid."""
    return card_count(left) in game.whole_sizes and len(right) == 1 and right[0].text.isdigit()


def _as_matchup_columns(columns: list[InputColumn]) -> list[InputColumn]:
    """Makes each column of hands a seat. Names are used only if each seat has a column of them."""
    seat_count = sum(column.role in (HAND, SEAT) for column in columns)
    name_count = sum(column.role == NAME_COLUMN for column in columns)
    changed = []
    for index, column in enumerate(columns):
        if column.role in (HAND, SEAT):
            # A column with no owner gets a unique one, so that it is a seat by itself.
            column = column._replace(role=SEAT, owner=column.owner or str(index))
        elif column.role == NAME_COLUMN and name_count < seat_count:
            column = column._replace(role=IGNORED_COLUMN)
        changed.append(column)
    return changed


def _without_unusable_stakes(columns: list[InputColumn], row_count: int) -> list[InputColumn]:
    """Ignores the columns of amounts, unless they give the stacks of the players in one spot.

    That needs a player on each row, one column of stacks, and at most one of what each has posted.
    """
    roles = [column.role for column in columns]
    is_one_spot = HAND in roles and BID not in roles and row_count <= MAX_STACKS
    if is_one_spot and roles.count(STACKS) == 1 and roles.count(POSTED) <= 1:
        return columns
    return [
        column._replace(role=IGNORED_COLUMN) if column.role in STAKES else column
        for column in columns
    ]


def _with_figures_marked(
    game: Game, columns: list[InputColumn], sample: dict[Line, list[str]]
) -> list[InputColumn]:
    """Sets `has_figures` on the ignored columns whose headings or first rows show numbers."""
    marked = []
    for index, column in enumerate(columns):
        if column.role in (INDEX_COLUMN, IGNORED_COLUMN):
            has_row_numbers = column.role == INDEX_COLUMN and index == 0
            heading_says_so = not FIGURE_HEADINGS.isdisjoint(words_of(column.heading))  # `age`
            cells_show_it = any(
                _is_plainly_a_figure(game, column, tokens_of(game, line, cells[index]))
                for line, cells in sample.items()
                if index < len(cells)
            )
            column = column._replace(
                has_figures=has_row_numbers or heading_says_so or cells_show_it
            )
        marked.append(column)
    return marked


def _is_plainly_a_figure(game: Game, column: InputColumn, cell: Cell) -> bool:
    """Whether a cell is a number that no one would write as a range, such as `100` or `46.2%`."""
    text = text_of(cell)
    if not re.fullmatch(FIGURE_CELL, text):
        return False
    # Under a heading such as `BTN`, `46.2%` could well be that player's range.
    if "." in text and not re.fullmatch(USUAL_PLAYER_NAME, column.heading):
        return True
    could_be_range = all(token.is_term for token in values_in(cell))
    return has_low_rank_first(game, text) or not could_be_range  # Five-two is `52`, never `25`.
