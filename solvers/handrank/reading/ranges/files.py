"""This module reads a seat from a file, written `@FILE`, or from standard input, written `-`.

The file's tokens are put in the place of its name, as by an include directive, so the rest of the
reader needs to know nothing of files. In `Button: @open.txt; AsKs`, the tokens of `open.txt` go
between the `:` and the `;`. Only a command's own arguments may name a file. Python gives a `Path`.

A *seat* is one player's hole cards or range. A *term* is one word of a range, and a *value* is any
token that could say what someone holds: cards, a term or a number.
"""

import os
import re
from collections.abc import Callable

from handrank.errors import InputError
from handrank.feedback import note
from handrank.reading.lines.entries import LineReader
from handrank.reading.lines.labels import meaning_of
from handrank.reading.lines.ledger import Ledger
from handrank.reading.lines.prose import could_be_hand
from handrank.reading.lines.titles import skip_title
from handrank.reading.lines.tokens import VALUE_KINDS, Token, tokens_of, values_in
from handrank.reading.lines.words import DECIMAL, NAME, NUMBER, SIGN
from handrank.reading.source import Line, from_file
from handrank.reading.terms.weights import WEIGHT_SPELLINGS
from handrank.reading.vocabulary import HAND
from handrank.rules.game import Game

_AT_BEFORE_FILE = rf"(?<![^\s:;])@(?! |{DECIMAL}%?(?:[\s,;]|$))"
"""Matches an `@` that starts a word, unless it starts a weight, as in `AQs @75`."""
_END_OF_SEAT = r"(?i)\s*+;|\s++vs?\.?\s"
"""Matches the `;` or ` vs ` that ends a file's name, with any spaces before it."""


def tokens_with_files(game: Game, line: Line, find: Callable[[str], str | None]) -> list[Token]:
    """Returns an argument's tokens, with those of each file that it names in that name's place.

    `find` returns the path of the file that a name means, or None if there is no such file.
    """
    label, _, seat = line.text.rpartition(":")
    # A player's `-` is standard input, but `Board: -` says that there is no board.
    if seat.strip() == "-" and meaning_of(game, label).role == HAND:
        return tokens_of(game, line, line.text.removesuffix("-")) + tokens_in_file(game, "-")

    tokens: list[Token] = []
    rest = line.text
    while game.takes_ranges and (at_sign := re.search(_AT_BEFORE_FILE, rest)):
        before = rest[: at_sign.start()]
        name, after = _split_off_file_name(rest[at_sign.end() :], find)
        path = find(os.path.expanduser(name))
        if not path and not before and _is_like_player_and_hand(name):  # `@ann: AsKs`
            break
        tokens += tokens_of(game, line, before)
        if _last_seat_has_values(tokens):
            raise line.error(
                f"@{name} is a whole seat, one player's range; expected only a name before it"
            )
        tokens += tokens_in_file(game, path or name)
        rest = after
    if not tokens:  # No file was named.
        return tokens_of(game, line)
    return tokens + tokens_of(game, line, rest)


def _split_off_file_name(text: str, find: Callable[[str], str | None]) -> tuple[str, str]:
    """Splits the text after an `@` into a file's name, and what follows the seat.

    The whole text is tried first, since a file may well be called `button vs blind.txt`.
    """
    if find(os.path.expanduser(text)):
        return text, ""
    end_of_seat = re.search(_END_OF_SEAT, text)
    if not end_of_seat:
        return text, ""
    return text[: end_of_seat.start()], text[end_of_seat.start() :]


def _is_like_player_and_hand(text: str) -> bool:
    """Whether the text after an `@` is like `ann: AsKs`: several words, and no sign of a path."""
    return bool(re.search(r"[\s:]", text)) and not re.search(r"[./\\]", text)


def _last_seat_has_values(tokens: list[Token]) -> bool:
    """Whether any card or term comes after the last label or separator, as in `Ann: AA`."""
    for token in reversed(tokens):
        if token.text.lower() in (":", ";", "v", "vs", "vs."):
            return False
        if token.kind in VALUE_KINDS:
            return True
    return False


def tokens_in_file(game: Game, path: str) -> list[Token]:
    """Returns the tokens of a range's file, as one seat.

    Each line ends with a newline token, which separates terms as a comma does. Signs that would
    separate seats become commas.
    """
    rows = _rows_in_file(game, path)
    _refuse_column_of_weights(rows)
    tokens = []
    for row in rows:
        tokens += [token.with_kind(SIGN, ",") if token.text in ";|\t" else token for token in row]
        tokens.append(row[-1].with_kind(SIGN, "\n")._replace(gap=""))
    return tokens


def _rows_in_file(game: Game, path: str) -> list[list[Token]]:
    """Returns the tokens of each line that has any, less a title or a name above the range."""
    source = from_file(path)
    rows: list[list[Token]] = []
    for line in source.lines:
        tokens = tokens_of(game, line)
        follows_terms = rows and values_in(rows[-1])
        if not follows_terms:  # Only above the range may there be a name or a title.
            tokens = _without_name(tokens)
            if _is_title(game, tokens):
                skip_title(Ledger(game, note), line, tokens)
                continue
        if tokens:
            rows.append(tokens)
    if not any(values_in(row) for row in rows):
        raise InputError(f"{source.name}: there are no terms; expected a range or a hand")
    return rows


def _without_name(tokens: list[Token]) -> list[Token]:
    """Drops a name such as `Button:` from the start of a line.

    The seat's name comes from the command's argument, and not from the file.
    """
    for index, token in enumerate(tokens):
        if token.kind not in (NAME, SIGN):
            break
        if token.text in ":=":
            return tokens[index + 1 :] if index > 0 else tokens
    return tokens


def _is_title(game: Game, tokens: list[Token]) -> bool:
    """Whether a line above the range only describes it, and so may be skipped.

    `Button 99,88` is not a title, since its numbers can be read as terms.
    """
    if not any(token.kind == NAME for token in tokens) or could_be_hand(game, tokens):
        return False
    entries = LineReader(game, in_file=True).entries_if_any(tokens)
    return not any(entry.terms for entry in entries)


def _refuse_column_of_weights(rows: list[list[Token]]) -> None:
    """Refuses a file whose every line is a term and a bare number, such as `AQs,75`.

    The numbers are probably weights, and would silently be read as terms. Pairs, such as `99`, are
    not suspect, and nor are numbers that are marked as weights by a `:` or an `@`.
    """
    if len(rows) < 2 or any(token.text in ":@" for token in rows[0]):
        return
    numbers = []
    for row in rows:
        values = values_in(row)
        if len(values) != 2 or values[1].kind != NUMBER:
            return
        numbers.append(values[1])
    for number in numbers:
        is_pair = len(set(number.text)) == 1
        if not is_pair:
            raise number.error(
                f"could be a term or a weight; expected one as in {WEIGHT_SPELLINGS}"
            )
