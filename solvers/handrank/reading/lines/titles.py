"""This module finds the lines that give no hand, board or other cards of their own.

Those are a rule across the page (`-----`), a title above the first hand (`Friday night`), and a
label whose cards are on the next line (`Board:`). A title is skipped with a note. Skipping a hand
would change the result, so a line that could be one, even mistyped, is never a title.

A *value* is a token that could say what someone holds: cards, a number, or a *term*, which is one
word of a range. A label's *role* is `HAND` for a player's cards, or else marks a board or dead
cards. A *seat* is a player's hole cards: `game.dealt_size` of them, or any size in `game.hole`.
"""

import re
from collections.abc import Callable

from more_itertools import padded

from handrank.deals import FLOP_SIZE
from handrank.errors import quoted
from handrank.reading.lines.entries import LineReader
from handrank.reading.lines.labels import meaning_of
from handrank.reading.lines.ledger import Ledger, is_card_or_term
from handrank.reading.lines.prose import could_be_hand, without_english
from handrank.reading.lines.tokens import VALUE_KINDS, Token, card_count, text_of, values_in
from handrank.reading.lines.words import NAME, NUMBER, QUALIFIER, SIGN, VERSUS
from handrank.reading.source import Line
from handrank.reading.vocabulary import (
    AMOUNT_WORDS,
    BOARD,
    DEAD,
    FLOP,
    HAND,
    TITLE_WORDS,
    USUAL_PLAYER_NAME,
)
from handrank.rules.game import Game

NextLines = Callable[[], list[list[Token]]]
"""A function that returns the tokens of the next two lines that have any, or of as many as are
left. It is a function since few lines need to look ahead."""


def significant_tokens(game: Game, line: Line, tokens: list[Token], in_file: bool) -> list[Token]:
    """Returns a line's tokens, or [] if it is only signs, as a rule across the page is.

    A line of stars could be such a rule, or a seat in which each `*` is any card. It is a seat if
    it has one or two stars, or as many as are dealt. In a file, it is refused if the game has
    another size of seat with that many cards, and is otherwise a rule. `in_file` is false for a
    command's argument.
    """
    text = line.text.replace(" ", "")
    is_only_stars = not text.strip("*\t")
    is_seat = len(text) == game.dealt_size or (len(text) <= 2 and values_in(tokens))
    if is_only_stars and not is_seat:
        if in_file and len(text) not in game.hole:
            return []
        # An argument is never a rule, so it is read as a seat if it can be: `*****` in Omaha.
        if in_file or not values_in(tokens):
            raise line.error(
                "these stars could be a seat of unknown cards, or a rule that divides the page;"
                " expected random for a player, or --- for a dividing line"
            )
    return tokens if any(token.kind != SIGN for token in tokens) else []


def is_title(reader: LineReader, tokens: list[Token], next_lines: NextLines) -> bool:
    """Whether a line above the first hand is a title, to be skipped. Refuses one that is doubtful.

    The hard lines end with a number, since `76` is also the range seven-six.
    """
    game = reader.game
    label, colon, _ = text_of(tokens).partition(":")
    words = [token for token in without_english(tokens) if token.kind != SIGN]
    if colon and _is_known_label(game, label):
        return False  # `Hero: ...` or `Board: ...`, whatever follows.
    if _may_hold_cards(game, tokens, words):
        return False
    if colon and label.strip().lower() in TITLE_WORDS and len(words) == 2:  # `Day: 22`
        return True

    # Lines such as these would change the result, so they must be read, or get an error.
    *earlier_words, last = words
    if last.kind == NUMBER and earlier_words[-1].text.lower() in AMOUNT_WORDS:  # `Bet 75`
        return False
    if last.is_term and (colon or earlier_words[-1].kind == QUALIFIER):  # `Ann: 99`, `except 22`
        return False

    could_be_player = any(word.is_term for word in words) or (colon and last.kind in VALUE_KINDS)
    if not could_be_player or not reader.entries_if_any(tokens):
        return True
    # The line can be read as a player. Without a colon, as in `Alice 76`, that is still in doubt.
    if not colon:
        _check_name_and_number(words, next_lines)
    return False


def skip_title(ledger: Ledger, line: Line, tokens: list[Token]) -> None:
    """Leaves out a title, with a note that quotes it.

    A long title is cut short, unless it has a card or a term. The `ledger`, which refuses any token
    that is not accounted for, lets such a token be left out only if the note shows it.
    """
    has_card_or_term = any(is_card_or_term(token) for token in tokens)
    title = repr(line.text) if has_card_or_term else quoted(line.text)
    ledger.note(line, f"skipped {title} as a title", tokens)


def label_joined_to_next_line(
    reader: LineReader, tokens: list[Token], next_lines: NextLines
) -> list[Token]:
    """If this line is only a label and the next has its cards, returns both as one; or else [].

    `Board` and then `Js 9s 4d` become `Board: Js 9s 4d`, with the number of the second line.
    """
    # A label may have a number in it, as `Flop (pot 100)` does, but nothing that could be played.
    values = values_in(without_english(tokens))
    if any(token.kind != NUMBER or token.is_term for token in values):
        return []
    label = text_of(tokens).removesuffix(":")
    has_colon = tokens[-1].text == ":"
    # A lone label ends with its only colon. Just a word such as `Board` may do without the colon.
    if ":" in label or not (has_colon or _surely_names_role(reader.game, label)):
        return []
    body = _body_on_next_line(reader, label, next_lines)
    if not body:
        return []

    label_tokens = tokens[:-1] if has_colon else tokens
    colon = tokens[-1].with_kind(SIGN, ":")
    line = body[0].line._replace(text=f"{label}: {body[0].line.text}")
    return [token._replace(line=line) for token in [*label_tokens, colon, *body]]


def _may_hold_cards(game: Game, tokens: list[Token], words: list[Token]) -> bool:
    """Whether a line may have a hand, or other cards.

    `words` are its tokens, less the signs and the cards that read as English.
    """
    if could_be_hand(game, tokens) or all(word.kind in VALUE_KINDS for word in words):
        return True
    # In `Ah is dead`, the `Ah` reads as English, but the other words say that it is a card.
    has_card_as_word = card_count(words) < card_count(tokens)
    return has_card_as_word and _surely_names_role(game, text_of(without_english(tokens)))


def _check_name_and_number(words: list[Token], next_lines: NextLines) -> None:
    """Refuses a first line such as `Alice 76`, if it could be a title as well as a player.

    It is surely a player if the name is a usual one (`Hero 76`), if the number is a pair or one of
    several terms, or if another named player comes straight below.
    """
    *name, number = words
    is_pair = len(set(number.text)) == 1
    is_only_value = len(values_in(words)) == 1
    if is_pair or not is_only_value or re.fullmatch(USUAL_PLAYER_NAME, text_of(name)):
        return
    lines_below = next_lines()
    if not lines_below:  # A title would leave the file with no hands.
        return
    below = lines_below[0]
    is_straight_below = below[0].line.number <= number.line.number + 1
    if not (is_straight_below and _has_label_or_matchup(below)):
        raise number.line.error(
            f"this could be a title, or a player with the range {number.text}; expected # before a"
            " title, or a colon after a name"
        )


def _body_on_next_line(reader: LineReader, label: str, next_lines: NextLines) -> list[Token]:
    """Returns the next line's tokens if they are the cards for this lone label, or else []."""
    game = reader.game
    role = meaning_of(game, label).role
    # A line that has a label of its own, or is missing at the end of the file, counts as [].
    unlabelled = [[] if _has_label_or_matchup(tokens) else tokens for tokens in next_lines()]
    body, line_after = padded(unlabelled, list[Token](), 2)
    is_hand = [entry.role for entry in reader.entries_if_any(body)] == [HAND]
    if role == HAND:
        # Above several unlabelled lines, a label such as `Hands:` is a title for them all.
        return body if is_hand and not line_after else []

    count = card_count(body)
    fewest = FLOP_SIZE if role in (BOARD, FLOP) and game.board >= FLOP_SIZE else 1
    is_too_many = role != DEAD and count > game.board
    if count < fewest or is_too_many:
        return []
    if is_hand and line_after:  # An empty `Dead:` may be above a list of hands.
        raise body[0].line.error(
            f"this could be a hand, or the cards of {quoted(label)} above it; expected a label and"
            " its cards on one line"
        )
    return body


def _is_known_label(game: Game, label: str) -> bool:
    """Whether a label is a usual name for a player, or is surely for the board or dead cards."""
    return bool(re.fullmatch(USUAL_PLAYER_NAME, label.strip())) or _surely_names_role(game, label)


def _surely_names_role(game: Game, label: str) -> bool:
    """Whether a label is surely for the board or the dead cards, and can't be a player's name."""
    meaning = meaning_of(game, label)
    return meaning.role != HAND and meaning.is_sure


def _has_label_or_matchup(tokens: list[Token]) -> bool:
    """Whether a line is complete in itself, so that it takes no label from the line above."""
    first_word = next(token for token in without_english(tokens) if token.kind != SIGN)
    is_matchup = any(token.kind == VERSUS or token.text == ";" for token in tokens)
    has_labels_colon = ":" in text_of(tokens) and not first_word.is_term  # Not as in `AQs:0.5`.
    return first_word.kind == NAME or is_matchup or has_labels_colon
