"""Reads the input of a whole job, from the command's arguments or a Python function's `source`.

A command's arguments may be the name of a file, as in `solve camel day7.txt`; or the lines
themselves, as in `solve holdem AsKs QQ+`; or absent, if the input is piped. This module finds the
lines, and `files/layout.py` reads them. If that fails, this module adds a hint at what was probably
meant, since the usual causes are a mistyped file name and missing quotes.

The result is a *layout*: hands with bids, one spot, or matchups, which are a spot on each line. A
*spot* is one situation: the players' cards, the board, dead cards and stakes. A *seat* is one
player's hole cards or range. An `Entry` is one thing that a line or an option gives, such as the
board. *The C course* is Duke's programming course, whose test files have a matchup on each line.
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from more_itertools import always_iterable, chunked

from handrank.deals import Layout, Matchups, Spot
from handrank.errors import InputError, MissingQuotesError, ignore, quoted
from handrank.feedback import note, option
from handrank.reading.files.layout import read_layout
from handrank.reading.files.rows import Tokeniser
from handrank.reading.library import (
    EMPTY_SEAT,
    RangeLike,
    Text,
    line_of_seat,
    read_one_spot,
    read_options,
    tokens_at_path,
    without_arrays,
)
from handrank.reading.lines.entries import Entry
from handrank.reading.lines.prose import could_be_hand
from handrank.reading.lines.tokens import Token, text_of, tokens_of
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
from handrank.reading.terms.any_term import is_unwanted_range
from handrank.reading.vocabulary import VERSUS_WORDS
from handrank.rules.game import Game

_INPUTS_FOLDER = "inputs"
"""A bare file name is also looked for in this folder."""
_LIKE_A_PATH = r"[/\\]|\.(?!.[cdhs]$)[A-Za-z]\w*+$"
"""Finds a slash or a file's extension, as in `day7.txt`. The end of `As.Kd` is a card instead."""
_STRAY_SIGNS = r"[^\w\s*?#/;|]{1,2}"
"""Matches a sign or two, such as the `+` of `QQ +`, but not a card, comment or separator."""
_MOST_WORDS_ON_A_LINE = 10
"""The longest line that is tried, in looking for where quotes are missing."""
_MOST_COURSE_LINES = 20_000
"""A longer file that is refused isn't read again, to see whether it is from the C course."""


class CommandLine(NamedTuple):
    """The command's arguments: a file's name, one line each, or none for piped input."""

    arguments: list[str]
    lenient: bool = False
    """Whether to allow a repeated card and a line without `;`, as the C course does."""


Given = str | os.PathLike[str] | Iterable[str] | CommandLine
"""A job's input: a file's text, its path or its lines; or else the command's arguments."""
NamedRanges = str | Iterable[str] | Mapping[str, RangeLike] | CommandLine | None
"""Some players' ranges: text such as `"Bo: TT+,AK"`, a list of those, or a dict by name."""


def read_job_input(game: Game, given: Given, options: list[Entry]) -> Layout:
    """Reads a job's input as bids, a spot or matchups.

    `options` are the board, dead cards and stakes that were given apart from the input.
    """
    if isinstance(given, CommandLine):
        path = file_meant(given.arguments)
        if path:
            return _read_named_file(game, path, options, lenient=given.lenient)
        return _read_lines_in_arguments(game, given, options)
    try:
        return read_layout(game, source_of(given), options, note)
    except InputError as error:
        raise with_path_advice(error, given) from None


def read_spot_to_study(
    game: Game, hands: Iterable[RangeLike] | CommandLine, board: Text, dead: Text
) -> Spot:
    """Reads the one spot that `study`, `narrow` or `flops` examines. Any stakes are left out.

    The game must have a board, and the players must be given as seats, and not as whole hands.
    """
    if not (game.board and game.deck.suits):
        lacking = "suits" if game.board else "board"
        raise InputError(
            f"{game.name} has no {lacking}; expected a game with a board, such as holdem"
        )
    if isinstance(hands, CommandLine):
        layout = read_job_input(game, hands, read_options(game, board, dead))
    else:
        layout = read_one_spot(game, hands, board, dead)
    if isinstance(layout, Matchups):
        if len(layout.spots) > 1:
            raise InputError(
                f"there are {len(layout.spots):,} matchups; expected one table to study"
            )
        [layout] = layout.spots
    # A spot of seats always has a board, with `?` for each card to come. Whole hands have none.
    if not (isinstance(layout, Spot) and layout.board):
        raise InputError(
            "these are whole hands, complete without a board; expected a seat for each player:"
            " hole cards, or a range"
        )
    if layout.stakes:
        note(f"a study leaves out stacks and pots; for those, use solve {game.name} by itself")
    return layout._replace(stakes=None)


def is_given(seat: object) -> bool:
    """Whether an optional seat is not its default, "". With `!=`, an array would give an array."""
    return not isinstance(seat, str) or seat != ""


def seat_text(game: Game, seat: Text | CommandLine) -> Text:
    """Returns a lone seat, such as the hand or the opponent of `advise`, as Python would pass it.

    In a command's argument, `@FILE` or `-` is replaced by the range in that file or in the pipe.
    """
    if not isinstance(seat, CommandLine):
        cards: Text = without_arrays(seat)
        return cards
    _refuse_empty_seats(game, seat.arguments)
    [text] = seat.arguments
    tokenise = _tokeniser_for_files(seat.arguments)
    if tokenise is None:
        return text
    return _as_one_line(tokenise(game, Line("arguments", 1, tidy(text))))


def opponent_text(game: Game, given: RangeLike | CommandLine, name: str) -> Text:
    """Returns an opponent's hand or range as text, in whatever form it came; or "" if there's none.

    `name` is what errors call the argument.
    """
    if isinstance(given, CommandLine):
        return seat_text(game, given)
    if isinstance(given, os.PathLike):
        return _as_one_line(tokens_at_path(game, name, given))
    return line_of_seat(game, name, given).text if is_given(given) else ""


def names_and_ranges(
    game: Game, argument: str, given: NamedRanges, example: str, names: Sequence[str] = ()
) -> Iterator[tuple[str, RangeLike]]:
    """Yields each player's name and range, from the argument of this name.

    A name ends at the first colon, unless it is one of the known `names`, which may have colons.
    """
    if isinstance(given, Mapping):
        yield from ((str(name), held) for name, held in given.items())
        return
    texts = given.arguments if isinstance(given, CommandLine) else always_iterable(given)
    for text in map(str, texts):
        known = [name for name in names if text.startswith(name + ":")]
        name = max(known, key=len, default=text.partition(":")[0])
        held = text[len(name) + 1 :].strip()
        if not held:
            expected = f"expected a player and a range, as in {example}"
            raise InputError(f"{option(argument)}: {quoted(text)}: {expected}")
        # From the command line, the range may name a file.
        is_typed = isinstance(given, CommandLine)
        yield name.strip(), seat_text(game, CommandLine([held])) if is_typed else held


def _as_one_line(tokens: list[Token]) -> str:
    """Returns the text of a seat's tokens, in which a file's lines become one list of terms."""
    return text_of(tokens).rstrip().replace("\n", ",")


def source_of(given: Given, most_lines: int = MAX_LINES) -> Source:
    """Returns the lines of a job's input. If that is a command line, it must name a file."""
    if isinstance(given, CommandLine):
        return from_file(file_meant(given.arguments) or given.arguments[0], most_lines)
    if isinstance(given, os.PathLike):
        return from_file(os.fspath(given), most_lines)
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    lines = list(given) if is_list else [given]
    texts = [line.removesuffix("\n") for line in lines if isinstance(line, str)]
    if len(texts) < len(lines):
        raise InputError(f"source: {given!r:.80}: expected text, a Path, or a list of lines")
    return from_text("\n".join(texts), most_lines)


def with_path_advice(error: InputError, given: Given) -> InputError:
    """Returns the error, with a hint if the input was a `str` that names a file."""
    if isinstance(given, str) and os.path.isfile(given):
        return InputError(f"{error}\nA str is taken as text. For the file, pass Path({given!r}).")
    return error


def file_meant(arguments: list[str]) -> str | None:
    """Returns the path that the arguments name, or `-` for a pipe, or None if they are lines."""
    if arguments in ([], ["-"]):
        return "-"
    if len(arguments) > 1:
        return None
    [name] = arguments
    if os.path.lexists(name):
        return name
    path = f"{_INPUTS_FOLDER}/{name}"
    is_bare_name = name == os.path.basename(name)
    if is_bare_name and os.path.isfile(path):
        note(f"reading {path}")
        return path
    return None


def _read_named_file(game: Game, path: str, options: list[Entry], *, lenient: bool) -> Layout:
    """Reads a command's file. An error suggests `--format course`, if that would help."""
    source = from_file(path)
    try:
        return read_layout(game, source, options, note, lenient=lenient)
    except InputError as error:
        if lenient or not _is_course_file(game, source, options):
            raise
        raise InputError(
            f"{error}\nIf this is a test file for the C course, add --format course, which"
            " forgives a repeated card and a line without ';'."
        ) from None


def _is_course_file(game: Game, source: Source, options: list[Entry]) -> bool:
    """Whether a lenient reading gives matchups of whole hands, as the C course's files have."""
    if not game.deck.suits or len(source.lines) > _MOST_COURSE_LINES:
        return False
    try:
        layout = read_layout(game, source, options, notify=ignore, lenient=True)
    except InputError:
        return False
    return isinstance(layout, Matchups) and not any(spot.board for spot in layout.spots)


def _read_lines_in_arguments(game: Game, command: CommandLine, options: list[Entry]) -> Layout:
    """Reads arguments that are each a line of input. An error gets a hint, if one can be found."""
    _refuse_empty_seats(game, command.arguments)
    arguments = _without_versus(command.arguments)
    source = from_arguments(arguments)
    tokenise = _tokeniser_for_files(arguments)
    try:
        return read_layout(game, source, options, note, command.lenient, tokenise)
    except InputError as error:
        if tokenise:  # Advice is found by reading again, and a pipe can be read only once.
            raise
        raise _with_advice(game, arguments, options, error) from None


def _refuse_empty_seats(game: Game, arguments: list[str]) -> None:
    """Refuses an argument with no cards in it, which would otherwise be skipped as a blank line.

    Such an argument is most likely a seat from an empty variable, as in `"Ann: $RANGE"`, or a piece
    of a term that the shell has split, as in `QQ +`.
    """
    for number, argument in enumerate(arguments, 1):
        line = Line("arguments", number, tidy(argument))
        if not line.text or argument.endswith(": "):
            raise line.error(EMPTY_SEAT)
        is_piped_seat = line.text == "-"
        may_be_stray = re.fullmatch(_STRAY_SIGNS, line.text) and not is_piped_seat
        if may_be_stray and all(token.kind == SIGN for token in tokens_of(game, line)):
            raise line.error(
                "this is no seat by itself; expected quotes around a player's hand or range that"
                " has spaces in it"
            )


def _without_versus(arguments: list[str]) -> list[str]:
    """Returns the seats of an unquoted `AsKs vs QQ+`. Any other arguments stay as they are."""
    seats = arguments[::2]
    links = arguments[1::2]
    is_matchup = len(seats) > len(links) and all(link.lower() in VERSUS_WORDS for link in links)
    return seats if is_matchup else arguments


def _tokeniser_for_files(arguments: list[str]) -> Tokeniser | None:
    """Returns a function that cuts a line into tokens, with a file's range in place of `@FILE`.

    A seat of `-` is read from standard input likewise. Returns None if no argument has either.
    """
    if not any("@" in argument or argument.rstrip().endswith("-") for argument in arguments):
        return None
    from handrank.reading.ranges.files import tokens_with_files

    if sum(argument.strip() in ("-", "@-") for argument in arguments) > 1:
        raise InputError("arguments: - is given twice; expected one seat from standard input")
    # A line may be tokenised twice. With the caches, a pipe is read once, and a note is given once.
    find = cache(lambda name: file_meant([name]))
    return cache(partial(tokens_with_files, find=find))


def _with_advice(
    game: Game, arguments: list[str], options: list[Entry], error: InputError
) -> InputError:
    """Returns the error for arguments that were refused, with a hint at what was meant."""
    is_fault_in_an_option = _are_readable(game, arguments, options=[])
    if is_fault_in_an_option:
        return error
    if len(arguments) == 1:
        [name] = arguments
        if _is_meant_as_a_file(game, name):
            return InputError(
                f"there is no file {quoted(name, 300)}, and it isn't a hand of {game.name}"
            )
        return InputError(f"{error}\nNor is there a file of that name.")
    if advice := _advice_on_a_file(game, arguments):
        return InputError(f"{error}\n{advice}")
    return _with_advice_on_quotes(game, arguments, options, error)


def _is_meant_as_a_file(game: Game, argument: str) -> bool:
    """Whether an argument looks like a path, or else looks nothing like a hand."""
    if re.search(_LIKE_A_PATH, argument):
        return True
    if is_unwanted_range(game, argument):
        return False
    return not could_be_hand(game, tokens_of(game, Line("", 0, argument)))


def _advice_on_a_file(game: Game, arguments: list[str]) -> str | None:
    """Returns a hint if one of several arguments names a file, as in `AsKs button.txt`."""
    path = next(filter(_is_a_file_name, arguments), None)
    if path is None:
        return None
    advice = f"A file such as {quoted(path, 300)} must be the only argument."
    if game.takes_ranges:
        advice += f" If it holds a range, write {shlex.quote('@' + path)}"
    return advice


def _is_a_file_name(argument: str) -> bool:
    return os.path.exists(argument) or os.path.isfile(f"{_INPUTS_FOLDER}/{argument}")


def _with_advice_on_quotes(
    game: Game, arguments: list[str], options: list[Entry], error: InputError
) -> InputError:
    """Returns the error, with a hint if the shell has split lines, as it does `As Ks Qs Js Ts`."""
    tokens = tokens_of(game, Line("", 0, " ".join(arguments)))
    lone_cards = {token.text for token in tokens if len(token.cards) == 1} & set(arguments)
    # Joining `QQ+` and `AKs` would make two players into one range, so that is never suggested.
    has_terms = any(token.is_term for token in tokens)
    for lines in _ways_to_join(arguments, joinable=lone_cards if has_terms else set(arguments)):
        if _are_readable(game, lines, options):
            first_joined = next(line for line in lines if line not in arguments)
            advice = "put it in quotes:" if len(lines) == 1 else "put each line in quotes, as in"
            message = f"{error}\nEach argument is one line, so {advice} {shlex.quote(first_joined)}"
            return MissingQuotesError(message, typed=arguments, meant=lines)
    if lone_cards:
        return InputError(
            f"{error}\nEach argument is one line, so put each hand's cards in quotes."
        )
    return error


def _ways_to_join(arguments: list[str], joinable: set[str]) -> Iterator[list[str]]:
    """Yields the arguments with each run of `joinable` ones as a line, and then as equal lines.

    >>> list(_ways_to_join(["As", "Ks", "Qd", "Qc", "JJ+"], {"As", "Ks", "Qd", "Qc"}))[:2]
    [['As Ks Qd Qc', 'JJ+'], ['As Ks', 'Qd Qc', 'JJ+']]
    """
    runs = [(can_join, list(run)) for can_join, run in groupby(arguments, joinable.__contains__)]
    for size in (len(arguments), *range(2, _MOST_WORDS_ON_A_LINE + 1)):
        lines: list[str] = []
        for can_join, run in runs:
            lines += map(" ".join, chunked(run, size if can_join else 1))
        if not set(lines) <= set(arguments):  # Something was joined.
            yield lines


def _are_readable(game: Game, arguments: list[str], options: list[Entry]) -> bool:
    """Whether the arguments can be read without an error. This is a trial, so it gives no notes."""
    try:
        read_layout(game, from_arguments(arguments), options, notify=ignore)
    except InputError:
        return False
    return True
