"""Lines that only describe those below them: a title, or a label on a line of its own."""

import re
from collections.abc import Callable

from more_itertools import padded

from handrank.deals import FLOP_SIZE
from handrank.errors import quoted
from handrank.reading.lines.entries import LineReader
from handrank.reading.lines.labels import meaning_of
from handrank.reading.lines.ledger import Ledger, is_card_or_term
from handrank.reading.lines.prose import could_be_hand, without_english
from handrank.reading.lines.tokens import VALUES, Token, card_count, text_of, values_in
from handrank.reading.lines.words import NAME, NUMBER, QUALIFIER, SIGN, VERSUS
from handrank.reading.source import Line
from handrank.reading.vocabulary import AMOUNTS, BOARD, COUNTED, DEAD, FLOP, HAND, PLAYER
from handrank.rules.game import Game

Following = Callable[[], list[list[Token]]]
"""Returns the tokens of the next two lines that have any."""


def significant(game: Game, line: Line, tokens: list[Token], in_file: bool) -> list[Token]:
    """Returns a line's tokens, or none if it has only signs, as a rule across the page does."""
    stars = line.text.replace(" ", "")
    is_seat = len(stars) == game.dealt_size or (len(stars) <= 2 and values_in(tokens))
    if not (stars.strip("*\t") or is_seat):
        if in_file and len(stars) not in game.hole:
            return []
        if in_file or not values_in(tokens):
            raise line.error(
                "this could be a seat, or a rule across the page; expected random, or ---"
            )
    return tokens if any(token.kind != SIGN for token in tokens) else []


def is_title(reader: LineReader, tokens: list[Token], following: Following) -> bool:
    game = reader.game
    prose = without_english(tokens)
    *names, last = words = [token for token in prose if token.kind != SIGN]
    label, colon, _ = text_of(tokens).partition(":")
    role, is_sure = meaning_of(game, label)
    is_labelled = colon and (re.fullmatch(PLAYER, label.strip()) or (role != HAND and is_sure))
    if is_labelled or could_be_hand(game, tokens) or all(it.kind in VALUES for it in words):
        return False
    if card_count(prose) < card_count(tokens) and _gives_a_role(game, prose):  # As in `Ah is dead`.
        return False
    if colon and label.strip().lower() in COUNTED and len(words) == 2:  # As in `Day: 22`.
        return True
    if last.kind == NUMBER and names[-1].text.lower() in AMOUNTS:
        return False
    if last.is_term and (colon or names[-1].kind == QUALIFIER):
        return False
    has_term = any(token.is_term for token in words)
    if not (has_term or (colon and last.kind in VALUES)) or not reader.entries_if_any(tokens):
        return True
    is_odd_number = len(set(last.text)) > 1 and len(values_in(words)) == 1
    if colon or re.fullmatch(PLAYER, text_of(names)) or not is_odd_number:
        return False
    # `Alice 76` is a player, if she is one of a list of players with names.
    for below in following()[:1]:
        if below[0].line.number > last.line.number + 1 or not _is_labelled(below):
            raise last.line.error(
                f"this could be a title, or a player with the range {last.text}; expected # before"
                " a title, or a colon after a name"
            )
    return False


def skip_title(ledger: Ledger, line: Line, tokens: list[Token]) -> None:
    """Leaves out a title, with a note that shows any card or term in it."""
    is_doubtful = any(map(is_card_or_term, tokens))
    title = repr(line.text) if is_doubtful else quoted(line.text)
    ledger.note(line, f"skipped {title} as a title", tokens)


def joined_to_label(reader: LineReader, tokens: list[Token], following: Following) -> list[Token]:
    """If the line is only a label, and the next is its cards, returns the two as one line."""
    if any(token.kind != NUMBER or token.is_term for token in values_in(without_english(tokens))):
        return []
    game, label = reader.game, text_of(tokens).removesuffix(":")
    (role, is_sure), has_colon = meaning_of(game, label), tokens[-1].text == ":"
    if ":" in label or not (has_colon or (role != HAND and is_sure)):
        return []
    first, second = padded(([] if _is_labelled(it) else it for it in following()), list[Token](), 2)
    count, is_hand = card_count(first), _is_hand(reader, first)
    fewest = FLOP_SIZE if role in (BOARD, FLOP) else 1
    if role == HAND:
        if second or not is_hand:
            return []
    elif count < fewest or (count > game.board and role != DEAD):
        return []
    elif second and is_hand:
        raise first[0].line.error(
            f"this could be a hand, or the cards of {quoted(label)} above it; expected a label and"
            " its cards on one line"
        )
    line = first[0].line._replace(text=f"{label}: {first[0].line.text}")
    both = [*tokens[: -1 if has_colon else None], tokens[-1].made(SIGN, ":"), *first]
    return [token._replace(line=line) for token in both]


def _gives_a_role(game: Game, words: list[Token]) -> bool:
    role, is_sure = meaning_of(game, text_of(words))
    return role != HAND and is_sure


def _is_labelled(tokens: list[Token]) -> bool:
    first = next(token for token in without_english(tokens) if token.kind != SIGN)
    is_matchup = any(token.kind == VERSUS or token.text == ";" for token in tokens)
    return first.kind == NAME or is_matchup or (":" in text_of(tokens) and not first.is_term)


def _is_hand(reader: LineReader, tokens: list[Token]) -> bool:
    return [entry.role for entry in reader.entries_if_any(tokens)] == [HAND]
