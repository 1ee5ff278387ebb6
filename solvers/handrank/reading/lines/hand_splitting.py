"""This module splits a clause whose body has several hands, or has seats and then their board.

A *clause* is a label, perhaps empty, and the *body* of tokens after it. Tabs, quotes, brackets,
commas and spaces may all stand between the cards of one hand. So each kind of separator is tried in
turn, the surest first, and is accepted only if the pieces make sense as hands. In hold'em:

    As, Ks                one seat, since the pieces between commas are not hands
    [As, Ks], [Qd, Qc]    two seats, by their brackets
    AsKs QdQc 9h8h2s      two seats and their board, by the spaces
    AsKs,QdQc             one range, as other tools write it
    AsKs QdQc             refused, since it could be two seats or a range

A *seat* is a player's hole cards, and has one of the sizes in `game.hole`. A *whole hand* needs no
board, and has one of `game.whole_sizes`. `kind_of_hand` says which a body could be: `SEAT_SIZED`,
which includes any range, or `WHOLE_SIZED`. `game.board` is the size of a full board, or 0.

A body's *values* are its cards, numbers and *terms*, which are the words of a range. A clause's
`link` is the sign between its label and its body, and its role is `HAND` if it is a player's. The
separators are `COLUMNS` (tabs or bars), `GROUPS` (brackets or quotes), `COMMAS` and `SPACES`.
"""

import re
from itertools import accumulate

from handrank.deals import FLOP_SIZE, UNKNOWN
from handrank.errors import InputError
from handrank.reading.lines.bodies import (
    PLAIN_FIGURE,
    SEAT_SIZED,
    WHOLE_SIZED,
    are_spaced_ranks,
    ends_with_amount,
    is_list_of_combos,
    is_range,
    kind_of_hand,
    seat_or_board_error,
)
from handrank.reading.lines.labels import Clause
from handrank.reading.lines.separators import COLUMNS, COMMAS, GROUPS, SPACES, split_body
from handrank.reading.lines.tokens import QUOTES, Token, card_count, text_of, values_in
from handrank.reading.vocabulary import BOARD, HAND
from handrank.rules.game import Game


def split_into_hands(game: Game, clauses: list[Clause], in_file: bool) -> list[Clause]:
    """Returns a line's clauses, split so that each has one hand, or the board or dead cards.

    `in_file` is false for a command's argument, which is less readily taken for several seats.
    """
    is_only_hand = sum(clause.role == HAND for clause in clauses) == 1
    result = []
    for clause in clauses:
        if clause.role == HAND:
            result += _split_clause(game, clause, is_only_hand, in_file)
        else:
            result.append(clause)
    return _as_seats_and_board(game, result) or result  # As in `AsKs; QdQc; 9h8h2s`.


def _split_clause(game: Game, clause: Clause, is_only_hand: bool, in_file: bool) -> list[Clause]:
    """Returns a clause for each hand in this one's body. The first keeps the label.

    `is_only_hand` says that the line has no other player's clause. Only then is a body such as
    `AsKs QdQc 9h8h2s` read as seats and their board.
    """
    body = clause.body
    values = values_in(body)
    if len(values) < 2:
        return [clause]
    if are_spaced_ranks(game, values):  # `A 2 3` is one term in razz.
        return [clause]
    if ends_with_amount(body, clause.link):  # The 75 of `AhKh 75` is not a second player's range.
        return [clause]
    if body[-1].text == "\n":  # The tokens are from a range's own file, which is one seat.
        return [clause]

    # Within a range, commas and spaces only join the terms.
    separators = [COLUMNS, GROUPS] if is_range(game, body) else [COLUMNS, GROUPS, COMMAS, SPACES]
    for separator in separators:
        bodies = [piece for piece in split_body(body, separator) if values_in(piece)]
        if len(bodies) < 2:
            continue
        pieces = [clause._replace(body=bodies[0]), *(Clause([], other) for other in bodies[1:])]
        if separator == COLUMNS:
            hands = _hands_in_columns(game, clause, pieces)
        else:
            hands = _hands_in_pieces(game, clause, pieces, separator, is_only_hand, in_file)
        if hands:
            return hands

    # No separator gave several hands.
    if clause.link == ",":  # A spreadsheet's row, such as `Ann,QQ+,75`.
        _refuse_doubtful_figure(values[-1:], follows_name=False)
    return _split_in_two(game, clause)


def _hands_in_columns(game: Game, clause: Clause, cells: list[Clause]) -> list[Clause]:
    """Returns the cells between a clause's tabs or bars as hands, or [] if they make one hand.

    One hand may have a column for each card, or a column for its seat and another for the board.
    """
    bodies = [cell.body for cell in cells]
    kinds = [kind_of_hand(game, body) for body in bodies]
    has_two_hands = kinds.count(SEAT_SIZED) > 1 or kinds.count(WHOLE_SIZED) > 1
    has_range = is_range(game, clause.body) or any(is_list_of_combos(game, body) for body in bodies)
    # If every cell is too large for a seat, the cells can't be a seat and its board. They are taken
    # for mistyped hands, so that the error is about a hand's size.
    are_all_large = game.board and all(card_count(body) > max(game.hole) for body in bodies)
    if not (has_two_hands or has_range or are_all_large):
        return []
    _refuse_doubtful_figure(values_in(bodies[-1]), follows_name=bool(clause.label))
    return _with_last_as_seat_or_board(game, cells)


def _hands_in_pieces(
    game: Game,
    clause: Clause,
    pieces: list[Clause],
    separator: str,
    is_only_hand: bool,
    in_file: bool,
) -> list[Clause]:
    """Returns the hands of a clause that was cut at brackets, commas or spaces into `pieces`.

    It returns [] if the pieces are not hands, so that the next separator is tried.
    """
    kinds = {kind_of_hand(game, piece.body) for piece in pieces}
    # If whole hands have several sizes, two words that are each a hand could be one larger hand.
    could_be_one_hand = separator == SPACES and len(game.whole_sizes) > 1
    if kinds == {WHOLE_SIZED} and not could_be_one_hand:
        return pieces
    if kinds == {SEAT_SIZED}:
        return _seats_or_one_hand(game, clause, pieces, separator, in_file)

    seats_and_board = _as_seats_and_board(game, pieces) if is_only_hand else []
    if not seats_and_board:
        return []
    # `AsKs QdQc Jh ? ?` is more likely one hand with cards to come than two seats and a flop.
    is_board_in_pieces = len(seats_and_board) < len(pieces)
    if is_board_in_pieces and UNKNOWN in text_of(seats_and_board[-1].body):
        return [clause]
    if separator == SPACES and clause.label:  # `Ann: AsKs QdQc 9h8h2s`
        raise clause.body[0].line.error(
            "this could be one hand, or seats and a board; expected no name before several"
            " players' cards, or a space between every two cards of one hand"
        )
    return seats_and_board


def _seats_or_one_hand(
    game: Game, clause: Clause, pieces: list[Clause], separator: str, in_file: bool
) -> list[Clause]:
    """Decides whether pieces that could each be a seat are several seats, or one hand or range.

    It returns the pieces for several seats, or `[clause]` for one hand or range. If nothing shows
    which was meant, it refuses the clause, since a wrong guess would change who is playing.
    """
    are_single_words = all(len(values_in(piece.body)) == 1 for piece in pieces)
    sizes = {card_count(piece.body) for piece in pieces}
    are_words_of_one_size = are_single_words and len(sizes) == 1  # As a range's combos are.

    if separator == GROUPS and _mixes_lists_and_terms(pieces):
        has_single_card = any(len(token.cards) == 1 for token in clause.body)
        if clause.label and not has_single_card:  # `Bo: 99, 88, {QQ+}` is one player's range.
            return [clause]
        raise _hand_seats_or_range_error(clause)

    # In stud, the whole body may be one seat too. `Ann: As Ks, Qd Qc Jh` is taken for one, because
    # of its name. `Ann: AsKs,QdQc` is refused, since it is written as a range is. So is
    # `Ann: AsKs QdQcJh`, which is written as two seats are.
    if kind_of_hand(game, clause.body) == SEAT_SIZED and not is_range(game, clause.body):
        looks_like_several = are_words_of_one_size or (are_single_words and separator == SPACES)
        if clause.label and not looks_like_several:
            return [clause]
        raise _hand_seats_or_range_error(clause)

    if separator == COMMAS and are_words_of_one_size:
        # `AsKs,QdQc` is one range. No range is written as `As-Ks,Qd-Qc`, so that is two seats.
        is_range_of_combos = is_list_of_combos(game, clause.body)
        return [clause] if is_range_of_combos else pieces

    seats = _with_last_as_seat_or_board(game, pieces)
    are_bracketed = separator == GROUPS and clause.body[0].text not in QUOTES
    # A board at the end shows that the others are seats. So do the brackets of `[As Ks] [Qd Qc]`.
    if seats[-1].role == BOARD or are_bracketed:
        return seats
    if separator == GROUPS and clause.label and are_single_words:  # `Ann: "AA", "KK"` is a range.
        return [clause]
    if in_file and separator != SPACES:  # `As Ks, Qd Qc` is a row with a seat in each cell.
        return pieces
    raise _hand_seats_or_range_error(clause)


def _hand_seats_or_range_error(clause: Clause) -> InputError:
    return clause.body[0].line.error(
        "this could be one hand, several seats or a range; expected ';' between seats, commas in a"
        " range of joined cards such as AsKs,QdQc, or only spaces between the cards of one hand"
    )


def _mixes_lists_and_terms(pieces: list[Clause]) -> bool:
    """Whether one piece is in brackets, and another has a term in none: `99, 88, {QQ+}`."""
    has_list = False
    has_bare_term = False
    for piece in pieces:
        if any(token.text in "[{" for token in piece.body):
            has_list = True
        elif not any(token.text in QUOTES for token in piece.body):
            has_bare_term |= any(token.is_term for token in piece.body)
    return has_list and has_bare_term


def _refuse_doubtful_figure(cell: list[Token], follows_name: bool) -> None:
    """Refuses a row's last cell if it could be a range, or else a stack or an equity: `75`, `15%`.

    A pair such as `99` is taken for a range, unless the cell `follows_name` in a row of columns,
    where a stack is as likely as a second player.
    """
    text = text_of(cell)
    is_doubtful = cell[0].is_term and re.fullmatch(PLAIN_FIGURE, text)
    is_pair = len(set(text)) == 1  # One digit, repeated.
    if is_doubtful and (follows_name or not is_pair):
        raise cell[0].error(
            "could be an amount or a range; expected a header that names each column, or a name and"
            " a colon before a range"
        )


def _with_last_as_seat_or_board(game: Game, pieces: list[Clause]) -> list[Clause]:
    """Returns pieces that could all be seats, with the last made the board if its size says so.

    In Omaha, five cards after two seats of four are the board. Four could be either, and are
    refused.
    """
    *seats, last = pieces
    if len(seats) < 2 or any(kind_of_hand(game, piece.body) != SEAT_SIZED for piece in pieces):
        return pieces
    if is_range(game, last.body) or not _could_be_board(game, last.body):
        return pieces
    # A range spells out no cards, so it counts as the number that each player is dealt.
    seat_sizes = {card_count(seat.body) or game.dealt_size for seat in seats}
    if card_count(last.body) in seat_sizes:
        raise seat_or_board_error(last.body[0].line, text_of(values_in(last.body)))
    return [*seats, last._replace(role=BOARD)]


def _as_seats_and_board(game: Game, clauses: list[Clause]) -> list[Clause]:
    """Returns two or more seats and their board, if the clauses are that; and otherwise [].

    The board is all that follows the seats, so it may be in pieces, as in `9h8h2s Jd`.
    """
    if not game.board or len(clauses) < 3:
        return []
    seats = []
    for clause in clauses:
        if clause.role != HAND or kind_of_hand(game, clause.body) != SEAT_SIZED:
            break
        seats.append(clause)
    rest = clauses[len(seats) :]
    board = [token for clause in rest for token in clause.body]
    if len(seats) < 2 or any(clause.label for clause in rest) or not _could_be_board(game, board):
        return []
    return [*seats, Clause(label=[], body=board, role=BOARD)]


def _could_be_board(game: Game, body: list[Token]) -> bool:
    """Whether the game has a board, and the body has at least a flop and at most a full board."""
    return bool(game.board) and min(FLOP_SIZE, game.board) <= card_count(body) <= game.board


def _split_in_two(game: Game, clause: Clause) -> list[Clause]:
    """Returns two hands if an unlabelled body has twice a hand's cards, or else `[clause]`.

    Project Euler's lines of ten cards are like that. The game must have only one size of hand,
    `game.size`, and the cut must fall between two tokens.
    """
    if clause.label or game.hole or len(game.whole_sizes) > 1:
        return [clause]
    running_counts = list(accumulate(len(token.cards) for token in clause.body))
    if running_counts[-1] != 2 * game.size or game.size not in running_counts:
        return [clause]
    middle = running_counts.index(game.size) + 1
    return [Clause([], clause.body[:middle]), Clause([], clause.body[middle:])]
