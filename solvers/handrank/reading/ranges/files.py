"""A seat that is in a file, `@FILE`, or in a pipe, `-`. Only a command's arguments may have one."""

import os
import re
from collections.abc import Callable
from itertools import takewhile

from handrank.errors import InputError
from handrank.feedback import note
from handrank.reading.lines.entries import LineReader
from handrank.reading.lines.labels import meaning_of
from handrank.reading.lines.ledger import Ledger
from handrank.reading.lines.prose import could_be_hand
from handrank.reading.lines.titles import skip_title
from handrank.reading.lines.tokens import Token, tokens_of, values_in
from handrank.reading.lines.words import DECIMAL, NAME, NUMBER, SIGN
from handrank.reading.source import Line, from_file
from handrank.reading.terms.weights import SPELLINGS
from handrank.reading.vocabulary import HAND
from handrank.rules.game import Game

_AT = rf"(?<![^\s:;])@(?! |{DECIMAL}%?(?:[\s,;]|$))"
"""It is not the `@` of a weight, as in `AQs @75`."""
_END_OF_NAME = r"(?i)(?=\s*+;|\s++vs?\.?\s)"


def tokens_with_files(game: Game, line: Line, find: Callable[[str], str | None]) -> list[Token]:
    """Returns the line's tokens, with each file's in its place. `find` returns a file's path."""
    label, _, seat = line.text.rpartition(":")
    if seat.strip() == "-" and meaning_of(game, label).role == HAND:
        return tokens_of(game, line, line.text.removesuffix("-")) + _tokens_in(game, "-")
    tokens, rest = list[Token](), line.text
    while game.takes_ranges and (at := re.search(_AT, rest)):
        before, name, after = rest[: at.start()], rest[at.end() :], ""
        if not find(os.path.expanduser(name)):
            name, after, *_ = *re.split(_END_OF_NAME, name, maxsplit=1), ""
        path = find(os.path.expanduser(name))
        if not path and re.search(r"[\s:]", name) and not before and not re.search(r"[./\\]", name):
            break  # It is a player's name, as in `@ann: AsKs`.
        tokens += tokens_of(game, line, before)
        if values_in(
            takewhile(lambda it: it.text.lower() not in (":", ";", "v", "vs", "vs."), tokens[::-1])
        ):
            raise line.error(f"@{name} is a whole seat; expected only a name before it")
        tokens, rest = tokens + _tokens_in(game, path or name), after
    return tokens + tokens_of(game, line, rest) if tokens else tokens_of(game, line)


def _tokens_in(game: Game, path: str) -> list[Token]:
    """Each line ends with a token of its own, which parts terms as a comma does."""
    source, rows = from_file(path), list[list[Token]]()
    for line in source.lines:
        tokens = tokens_of(game, line)
        if not any(map(values_in, rows[-1:])):
            # The seat's name is in the command, so one in the file is left out.
            words = list(takewhile(lambda token: token.kind in (NAME, SIGN), tokens))
            ends = [index for index, token in enumerate(words, 1) if token.text in ":="]
            tokens = tokens[ends[0] :] if ends and ends[0] > 1 else tokens
            if _is_title(game, tokens):
                skip_title(Ledger(game, note), line, tokens)
                continue
        if tokens:
            rows.append(tokens)
    if not any(map(values_in, rows)):
        raise InputError(f"{source.name}: there are no terms; expected a range or a hand")
    pairs = [held for row in rows if len(held := values_in(row)) == 2 and held[1].kind == NUMBER]
    if len(pairs) == len(rows) > 1 and not any(token.text in ":@" for token in rows[0]):
        for _, number in pairs:
            if len(set(number.text)) > 1:
                raise number.error(f"could be a term or a weight; expected one as in {SPELLINGS}")
    return [
        token.made(SIGN, ",") if token.text in ";|\t" else token
        for row in rows
        for token in (*row, row[-1].made(SIGN, "\n")._replace(gap=""))
    ]


def _is_title(game: Game, tokens: list[Token]) -> bool:
    """Whether a line above the range only describes it. `Button 99,88` has some of its terms."""
    if not any(token.kind == NAME for token in tokens) or could_be_hand(game, tokens):
        return False
    entries = LineReader(game, in_file=True).entries_if_any(tokens)
    return not any(entry.terms for entry in entries)
