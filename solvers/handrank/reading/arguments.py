"""The input of a whole job: text or a path from Python, or the command's arguments."""

import os
import re
import shlex
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from handrank.deals import Layout, Matchups, Spot
from handrank.errors import InputError, ignore, quoted
from handrank.feedback import note
from handrank.reading.files.layout import Tokenise, read_layout
from handrank.reading.library import Text, read_one_spot, read_options, unwrapped
from handrank.reading.lines.entries import Entry
from handrank.reading.lines.prose import could_be_hand
from handrank.reading.lines.tokens import text_of, tokens_of
from handrank.reading.lines.words import SIGN
from handrank.reading.source import (
    MAX_LINES,
    Line,
    Source,
    from_arguments,
    from_file,
    from_text,
    tidy,
)
from handrank.reading.vocabulary import VERSUS
from handrank.rules.game import Game

INPUTS = "inputs"
_LIKE_A_PATH = r"[/\\]|\.(?!.[cdhs]$)[A-Za-z]\w*+$"
_MOST_COURSE_LINES = 20_000


class CommandLine(NamedTuple):
    """The command's arguments: a file's name, one line each, or none for piped input."""

    arguments: list[str]
    lenient: bool = False
    """Whether to allow a repeated card and a line without `;`, as the C course does."""


Given = str | os.PathLike[str] | Iterable[str] | CommandLine
"""A file's text, its path, or its lines."""


def read_given(game: Game, given: Given, options: list[Entry]) -> Layout:
    if isinstance(given, CommandLine):
        return _read_arguments(game, given.arguments, options, given.lenient)
    try:
        return read_layout(game, source_of(given), options, note)
    except InputError as error:
        raise with_path_advice(error, given) from None


def read_spot(game: Game, hands: Iterable[Text] | CommandLine, board: Text, dead: Text) -> Spot:
    """Reads one table of seats, in a game with a board."""
    if not (game.board and game.deck.suits):
        lacks = "suits" if game.board else "board"
        raise InputError(
            f"{game.name} has no {lacks}; expected a game with a board, such as holdem"
        )
    if not isinstance(hands, CommandLine):
        layout: Layout = read_one_spot(game, hands, board, dead)
    elif isinstance(layout := read_given(game, hands, read_options(game, board, dead)), Matchups):
        if len(layout.tables) > 1:
            raise InputError(
                f"there are {len(layout.tables):,} matchups; expected one table to study"
            )
        [layout] = layout.tables
    if not (isinstance(layout, Spot) and layout.board):
        raise InputError("these are whole hands; expected seats, which play with the board")
    if layout.stakes:
        note("a study leaves out stacks and pots; for those, use solve with no command")
    return layout._replace(stakes=None)


def seat_text(game: Game, seat: Text | CommandLine) -> Text:
    """Returns one seat. If it is a command's argument, it may be `@FILE`, or `-` for a pipe."""
    if not isinstance(seat, CommandLine):
        text: Text = unwrapped(seat)
        return text
    _refuse_empty(game, seat.arguments)
    [text] = seat.arguments
    if tokenise := _with_files(seat.arguments):
        tokens = tokenise(game, Line("arguments", 1, tidy(text)))
        return text_of(tokens).rstrip().replace("\n", ",")
    return text


def source_of(given: Given, most_lines: int = MAX_LINES) -> Source:
    """Returns the lines of the input. A command line must name a file here."""
    if isinstance(given, CommandLine):
        return from_file(_file_meant(given.arguments) or given.arguments[0], most_lines)
    if isinstance(given, os.PathLike):
        return from_file(os.fspath(given), most_lines)
    lines = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(line, str) for line in lines):
        raise InputError(f"source: {given!r:.80}: expected text, a Path, or a list of lines")
    return from_text("\n".join(line.removesuffix("\n") for line in lines), most_lines)


def with_path_advice(error: InputError, given: Given) -> InputError:
    if isinstance(given, str) and os.path.isfile(given):
        return InputError(f"{error}\nA str is taken as text. For the file, pass Path({given!r}).")
    return error


def _read_arguments(
    game: Game, arguments: list[str], options: list[Entry], lenient: bool
) -> Layout:
    if path := _file_meant(arguments):
        source = from_file(path)
        try:
            return read_layout(game, source, options, note, lenient)
        except InputError as error:
            if lenient or not _is_course_file(game, source, options):
                raise
            raise InputError(
                f"{error}\nIf this is a test file for the C course, add --format course, which"
                " forgives a repeated card and a line without ';'."
            ) from None
    _refuse_empty(game, arguments)
    arguments = _without_versus(arguments)
    source = from_arguments(arguments)
    if tokenise := _with_files(arguments):
        return read_layout(game, source, options, note, lenient, tokenise)
    try:
        return read_layout(game, source, options, note, lenient)
    except InputError as error:
        raise InputError(_with_advice(game, arguments, options, error)) from None


def _without_versus(arguments: list[str]) -> list[str]:
    """Returns the seats of an unquoted `AsKs vs QQ+`. Any other arguments stay as they are."""
    between = {argument.lower() for argument in arguments[1::2]}
    return arguments[::2] if len(arguments) % 2 and between <= VERSUS else arguments


def _with_files(arguments: list[str]) -> Tokenise | None:
    """Returns a tokeniser that reads `@FILE` and `-`, if the arguments may have either."""
    if not any("@" in argument or argument.rstrip().endswith("-") for argument in arguments):
        return None
    from handrank.reading.ranges.files import tokens_with_files

    if sum(argument.strip() in ("-", "@-") for argument in arguments) > 1:
        raise InputError("arguments: - is given twice; expected one seat from standard input")
    find = cache(lambda name: _file_meant([name]))
    return cache(partial(tokens_with_files, find=find))


def _refuse_empty(game: Game, arguments: list[str]) -> None:
    """Refuses an argument that would be passed over, as an empty line of a file is.

    It is most likely a seat from an empty variable, or a piece of a term that a shell has split.
    """
    for number, argument in enumerate(arguments, 1):
        line = Line("arguments", number, tidy(argument))
        if not line.text or argument.endswith(": "):
            raise line.error("this seat is empty; expected a hand, a range or random")
        is_only_signs = re.fullmatch(r"[^\w\s*?#/;|]{1,2}", line.text) and line.text != "-"
        if is_only_signs and all(token.kind == SIGN for token in tokens_of(game, line)):
            raise line.error("this is no seat by itself; expected quotes around a seat with spaces")


def _file_meant(arguments: list[str]) -> str | None:
    if arguments in ([], ["-"]):
        return "-"
    if len(arguments) > 1:
        return None
    name = arguments[0]
    if os.path.lexists(name):
        return name
    if name == os.path.basename(name) and os.path.isfile(path := f"{INPUTS}/{name}"):
        note(f"reading {path}")
        return path
    return None


def _is_course_file(game: Game, source: Source, options: list[Entry]) -> bool:
    if not game.deck.suits or len(source.lines) > _MOST_COURSE_LINES:
        return False
    try:
        layout = read_layout(game, source, options, ignore, lenient=True)
    except InputError:
        return False
    return isinstance(layout, Matchups) and not any(table.board for table in layout.tables)


def _with_advice(game: Game, arguments: list[str], options: list[Entry], error: InputError) -> str:
    """Returns the error's text, with a hint on what was probably meant."""
    if _read_as_hands(game, arguments, []):
        return str(error)
    if len(arguments) == 1:
        name = arguments[0]
        if re.search(_LIKE_A_PATH, name) or not could_be_hand(
            game, tokens_of(game, Line("", 0, name))
        ):
            return f"there is no file {quoted(name, 300)}, and it isn't a hand of {game.name}"
        return f"{error}\nNor is there a file of that name."
    for path in filter(os.path.exists, arguments):
        advice = f"A file such as {quoted(path, 300)} must be the only argument."
        if game.takes_ranges:
            advice += f" If it holds a range, write {shlex.quote('@' + path)}"
        return f"{error}\n{advice}"
    joined = " ".join(arguments)
    tokens = tokens_of(game, Line("", 0, joined))
    if not any(token.is_term for token in tokens) and _read_as_hands(game, [joined], options):
        return f"{error}\nEach argument is one line, so put it in quotes: {shlex.quote(joined)}"
    if any(len(token.cards) == 1 and token.text in arguments for token in tokens):
        return f"{error}\nEach argument is one line, so put each hand's cards in quotes."
    return str(error)


def _read_as_hands(game: Game, arguments: list[str], options: list[Entry]) -> bool:
    try:
        read_layout(game, from_arguments(arguments), options, ignore)
    except InputError:
        return False
    return True
