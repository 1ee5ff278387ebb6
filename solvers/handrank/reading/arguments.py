"""The command's arguments: one file, a pipe, or a line each."""

import os
import re

from handrank.errors import InputError, Notify, ignore, quoted
from handrank.reading.cards import reader_of
from handrank.reading.layouts import read_layout
from handrank.reading.lines import Entry
from handrank.reading.ranges import looks_like_range
from handrank.reading.source import Source, from_arguments, from_file
from handrank.reading.typos import could_be_hand
from handrank.rules.layouts import Layout, Matchups
from handrank.rules.ruleset import Ruleset

INPUTS = "inputs"
_LIKE_A_PATH = r"[/\\]|\.(?!.[cdhs]$)[A-Za-z]\w*+$"
_MOST_COURSE_LINES = 20_000


def read_arguments(
    ruleset: Ruleset, arguments: list[str], options: list[Entry], notify: Notify, lenient: bool
) -> Layout:
    if path := file_meant(arguments, notify):
        source = from_file(path)
        try:
            return read_layout(ruleset, source, options, notify, lenient)
        except InputError as error:
            if lenient or not _is_course_file(ruleset, source, options):
                raise
            raise InputError(
                f"{error}\nIf this is a test file for the C course, add --format course, which"
                " forgives a repeated card and a line without ';'."
            ) from None
    try:
        return read_layout(ruleset, from_arguments(arguments), options, notify, lenient)
    except InputError as error:
        raise InputError(_with_advice(ruleset, arguments, error)) from None


def file_meant(arguments: list[str], notify: Notify) -> str | None:
    if arguments in ([], ["-"]):
        return "-"
    if len(arguments) > 1:
        return None
    name = arguments[0]
    if os.path.lexists(name):
        return name
    if name == os.path.basename(name) and os.path.isfile(path := f"{INPUTS}/{name}"):
        notify(f"reading {path}")
        return path
    return None


def _is_course_file(ruleset: Ruleset, source: Source, options: list[Entry]) -> bool:
    if not ruleset.suits or len(source.lines) > _MOST_COURSE_LINES:
        return False
    try:
        layout = read_layout(ruleset, source, options, ignore, lenient=True)
    except InputError:
        return False
    return isinstance(layout, Matchups) and not any(table.board for table in layout.tables)


def _with_advice(ruleset: Ruleset, arguments: list[str], error: InputError) -> str:
    """The error, and what was probably meant."""
    if _read_as_hands(ruleset, arguments):
        return str(error)
    if len(arguments) == 1:
        name = arguments[0]
        if re.search(_LIKE_A_PATH, name) or not could_be_hand(reader_of(ruleset), name):
            return f"there is no file {quoted(name, 300)}, and it isn't a hand of {ruleset.name}"
        return f"{error}\nNor is there a file of that name."
    if files := [name for name in arguments if name == "-" or os.path.exists(name)]:
        return f"{error}\nA file such as {quoted(files[0], 300)} must be the only argument."
    joined = " ".join(arguments)
    if not looks_like_range(ruleset, joined) and _read_as_hands(ruleset, [joined]):
        return f"{error}\nEach argument is one line, so put it in quotes: {quoted(joined)}"
    if any(reader_of(ruleset).count(word) == 1 for word in arguments):
        return f"{error}\nEach argument is one line, so put each hand's cards in quotes."
    return str(error)


def _read_as_hands(ruleset: Ruleset, arguments: list[str]) -> bool:
    try:
        read_layout(ruleset, from_arguments(arguments), [], ignore)
    except InputError:
        return False
    return True
