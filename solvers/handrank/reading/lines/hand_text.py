"""The grammar of a part's body: one hand, or several; a range; or seats and their board.

Tabs, quotes, brackets, commas and spaces may all stand between the cards of one hand. So they part
hands only where each piece would be a hand.
"""

import re
from itertools import accumulate, pairwise, takewhile

from handrank.deals import FLOP_SIZE, UNKNOWN
from handrank.errors import InputError, quoted
from handrank.reading.lines.labels import Part
from handrank.reading.lines.tokens import (
    CLOSERS,
    OPENERS,
    QUOTES,
    Token,
    card_count,
    text_of,
    values_in,
)
from handrank.reading.lines.words import CARDS, NUMBER, QUALIFIER, RANDOM, SIGN, TAG
from handrank.reading.source import Line
from handrank.reading.vocabulary import BOARD, HAND
from handrank.rules.game import Game

_RANGE_SIGNS = "!&@:"
_SEAT, _WHOLE = "seat", "whole"
_CUTS = _COLUMNS, _GROUPS, _COMMAS, _SPACES = "columns", "groups", "commas", "spaces"
"""Where a body may be cut, the surest first."""


def is_range(game: Game, body: list[Token]) -> bool:
    """Whether a body is meant as a range of terms, even a mistyped one, rather than as cards."""
    if not game.takes_ranges or not (held := values_in(body)):
        return False
    if any(token.text in _RANGE_SIGNS or token.kind == TAG for token in body) or are_ranks(
        game, held
    ):
        return True
    if len(held) == 1:
        is_qualified = any(token.kind == QUALIFIER for token in body) and held[0].kind != CARDS
        return held[0].is_term or is_qualified
    # Beside loose cards, `JJ` is a mistyped card.
    is_loose = any(len(it.cards) == 1 for it in (held[:1] if "," in text_of(body) else held))
    has_term = any(token.is_term or token.kind == RANDOM for token in held)
    return has_term and not (is_loose or ends_with_amount(body))


def are_ranks(game: Game, held: list[Token]) -> bool:
    """Whether these are a term for a wide seat with its ranks apart, as in `A 2 3`."""
    ranks = {*game.deck.ranks.upper(), "10", "*"}
    is_bare = len(held) == 1 and not held[0].text.isalpha()
    return (
        game.takes_ranges
        and not (game.takes_pairs or is_bare)
        and all(it.text.upper() in ranks for it in held)
    )


def ends_with_amount(body: list[Token], link: str = "") -> bool:
    """Whether it is as in `AhKh 75`. `AhKh,22` is a range, unless it is a row: `Ann,AhKh,22`."""
    *cards, last = values_in(body)
    if not cards or last.kind != NUMBER or any(token.kind != CARDS for token in cards):
        return False
    if any(token.text in _RANGE_SIGNS for token in body):
        return False
    are_hands = all(len(token.cards) > 1 for token in cards) and "," in text_of(body)
    return not (are_hands and (len(cards) > 1 or (last.is_term and link != ",")))


def is_list_of_seats(game: Game, body: list[Token]) -> bool:
    """Whether it is a range of exact hands, as in `AsKs,QdQc`."""
    pieces = list(map(values_in, _pieces(body, _COMMAS))) if game.takes_ranges else []
    if len(pieces) < 2 or any(re.search(r"[-./?]", it.text) for it in body if it.cards):
        return False
    are_seats = all(len(it) == 1 and _kind(game, it) == _SEAT for it in pieces)
    return are_seats and _kind(game, body) != _SEAT


def seat_or_board(line: Line, text: str) -> InputError:
    return line.error(
        f"{quoted(text)} could be a seat or the board; expected 'board:' before a board, or a name"
        " before a seat"
    )


def cut_into_hands(game: Game, parts: list[Part], in_file: bool) -> list[Part]:
    """Returns a part for each hand. Two or more seats may be followed by their board."""
    is_alone, found = sum(part.role == HAND for part in parts) == 1, []
    for part in parts:
        found += _hands_in(game, part, is_alone, in_file) if part.role == HAND else [part]
    return _with_board(game, found) or found


def _hands_in(game: Game, part: Part, is_alone: bool, in_file: bool) -> list[Part]:
    body, held = part.body, values_in(part.body)
    if len(held) < 2 or are_ranks(game, held) or ends_with_amount(body, part.link):
        return [part]
    if body[-1].text == "\n":  # It is from a file, which has one seat.
        return [part]
    ranged = is_range(game, body)
    for cut in _CUTS[:2] if ranged else _CUTS:
        start, *others = pieces = [each for each in _pieces(body, cut) if values_in(each)]
        parts = [part._replace(body=start), *(Part([], each) for each in others)]
        kinds = [_kind(game, each) for each in pieces]
        if not others:
            continue
        if cut == _COLUMNS:
            are_large = game.board and min(map(card_count, pieces)) > max(game.hole)
            are_hands = max(kinds.count(_SEAT), kinds.count(_WHOLE)) > 1
            are_hands |= any(is_list_of_seats(game, each) for each in pieces)
            if ranged or are_hands or (are_large and _kind(game, body) != _SEAT):
                _refuse_figure(values_in(pieces[-1]), bool(part.label))
                return _with_last_told(game, parts)
        elif set(kinds) == {_WHOLE} and (cut != _SPACES or len(game.whole_sizes) == 1):
            return parts
        elif set(kinds) == {_SEAT}:
            return _seats(game, part, parts, cut, in_file)
        elif is_alone and (with_board := _with_board(game, parts)):
            if len(with_board) < len(parts) and UNKNOWN in text_of(with_board[-1].body):
                return [part]
            if cut == _SPACES and part.label:
                raise body[0].line.error(
                    "this could be one hand, or seats and a board; expected no name before seats,"
                    " or a space between every two cards of one hand"
                )
            return with_board
    if part.link == ",":
        _refuse_figure(held[-1:], follows_name=False)
    return _halves(game, part)


def _refuse_figure(cell: list[Token], follows_name: bool) -> None:
    """A row's last cell could be a stack or an equity. `99` is taken for the pair, in a matchup."""
    text = text_of(cell)
    if (
        cell[0].is_term
        and re.fullmatch("[0-9.]+ ?%?", text)
        and (follows_name or len(set(text)) > 1)
    ):
        raise cell[0].error(
            "could be an amount or a range; expected a header that names each column, or a name and"
            " a colon before a range"
        )


def _seats(game: Game, whole: Part, parts: list[Part], cut: str, in_file: bool) -> list[Part]:
    """Decides what a body is, if each of its pieces could be a seat."""
    are_joined = all(len(values_in(part.body)) == 1 for part in parts)
    are_alike = are_joined and len({card_count(part.body) for part in parts}) == 1
    are_bracketed = cut == _GROUPS and whole.body[0].text not in QUOTES
    if cut == _GROUPS and _mixes_lists_and_terms(parts):
        has_loose_cards = any(len(token.cards) == 1 for token in whole.body)
        if whole.label and not has_loose_cards:  # `Bo: 99, 88, {QQ+}` is one player's range.
            return [whole]
    elif _kind(game, whole.body) == _SEAT and not is_range(game, whole.body):  # As in stud.
        if whole.label and not (are_alike or (are_joined and cut == _SPACES)):
            return [whole]
    elif cut == _COMMAS and are_alike:
        return [whole] if is_list_of_seats(game, whole.body) else parts
    elif (told := _with_last_told(game, parts))[-1].role == BOARD or are_bracketed:
        return told
    elif cut == _GROUPS and whole.label and are_joined:
        return [whole]  # It is a list without its brackets.
    elif in_file and cut != _SPACES:
        return parts
    raise whole.body[0].line.error(
        "this could be one hand, several seats or a range; expected ';' between seats, commas in a"
        " range of joined cards such as AsKs,QdQc, or only spaces between the cards of one hand"
    )


def _mixes_lists_and_terms(parts: list[Part]) -> bool:
    """Whether some of the parts are in brackets, and others are terms with nothing around them."""
    has_list = any(token.text in "[{" for part in parts for token in part.body)
    bare = (
        part.body
        for part in parts
        if not any(token.text in "[{" or token.text in QUOTES for token in part.body)
    )
    return has_list and any(token.is_term for body in bare for token in body)


def _with_last_told(game: Game, parts: list[Part]) -> list[Part]:
    """Decides by its size whether the last piece is a seat or the board, as Omaha needs."""
    *seats, last = parts
    if len(seats) < 2 or any(_kind(game, it.body) != _SEAT for it in parts):
        return parts
    if is_range(game, last.body) or not _could_be_board(game, last.body):
        return parts
    if card_count(last.body) in {card_count(seat.body) or game.dealt_size for seat in seats}:
        raise seat_or_board(last.body[0].line, text_of(values_in(last.body)))
    return [*seats, last._replace(role=BOARD)]


def _with_board(game: Game, parts: list[Part]) -> list[Part]:
    """Returns two or more seats and then a board, if the parts are that. Otherwise []."""
    seats = list(takewhile(lambda it: it.role == HAND and _kind(game, it.body) == _SEAT, parts))
    rest = parts[len(seats) :]
    board = [token for part in rest for token in part.body]
    if len(seats) < 2 or any(part.label for part in rest) or not _could_be_board(game, board):
        return []
    return [*seats, Part([], board, BOARD)]


def _halves(game: Game, part: Part) -> list[Part]:
    """Two hands' worth of cards are two hands, in a game with one size of hand."""
    counts = list(accumulate(len(token.cards) for token in part.body))
    is_double = counts[-1] == 2 * game.size and game.size in counts
    if game.hole or part.label or len(game.whole_sizes) > 1 or not is_double:
        return [part]
    cut = counts.index(game.size) + 1
    return [Part([], part.body[:cut]), Part([], part.body[cut:])]


def _could_be_board(game: Game, body: list[Token]) -> bool:
    return bool(game.board) and min(FLOP_SIZE, game.board) <= card_count(body) <= game.board


def _kind(game: Game, body: list[Token]) -> str:
    """Returns `_SEAT` or `_WHOLE` if the body is such a hand, or else "". One card is neither."""
    if is_range(game, body):
        return _SEAT
    is_random = [token.kind for token in values_in(body)] == [RANDOM]
    size = game.dealt_size if is_random else card_count(body)
    return _SEAT if size in game.hole and size > 1 else _WHOLE if size in game.whole_sizes else ""


def _pieces(body: list[Token], cut: str) -> list[list[Token]]:
    """Returns the pieces that have more than signs."""
    if cut == _GROUPS:
        cuts = _ends_of_groups(body)
    elif cut == _COLUMNS:
        sign = "|" if any(token.text == "|" for token in body[1:-1]) else "\t"
        cuts = [a.text != "," and b.text == sign for a, b in pairwise(body)]
    else:
        cuts = [it.text in ",\n" if cut == _COMMAS else it.kind != SIGN for it in body[1:]]
    starts = [0, *(index for index, is_cut in enumerate(cuts, 1) if is_cut), len(body)]
    pieces = (body[start:end] for start, end in pairwise(starts))
    return [piece for piece in pieces if any(token.kind != SIGN for token in piece)]


def _ends_of_groups(body: list[Token]) -> list[bool]:
    """Says of each token whether it ends a list or a quoted cell. A range's `(` starts neither."""
    has_terms = any(token.is_term or token.text in _RANGE_SIGNS for token in body)
    openers, closers = ("[{", "]}") if has_terms else (OPENERS, CLOSERS)
    # A label may have taken the opening quote.
    is_quoted = (text := text_of(body)).count('"') % 2 == 1 and not re.search(r'[,\s]"$', text)
    depth, depths = int(is_quoted), []
    for token in body:
        if token.text in '"\u201c\u201d' and (is_quoted or not depth):
            is_quoted, depth = not is_quoted, depth - 1 if is_quoted else 1
        depth += (token.text in openers) - (token.text in closers)
        depths.append(depth)
    placed = list(zip(body, depths, strict=True))
    of_words = [depth for token, depth in placed if token.kind != SIGN]
    closers += '"\u201d'
    outer = min(of_words + [depth for token, depth in placed[:-1] if token.text in f",{closers}"])
    inner = max(of_words)
    return [
        depth == outer < inner and (b.text in f",{openers}" or a.text in closers)
        for (a, depth), (b, _) in pairwise(placed)
    ]
