"""The command's arguments: one file, a pipe, or a line each."""

import os
import re

from handrank.errors import InputError, Notify, ignore, quoted
from handrank.reading.cards import reader_of
from handrank.reading.layouts import read_layout
from handrank.reading.lines import Entry
from handrank.reading.ranges import looks_like_range
from handrank.reading.source import from_arguments, from_file
from handrank.reading.typos import could_be_hand
from handrank.rules.layouts import Layout
from handrank.rules.ruleset import Ruleset

INPUTS = "inputs"
_LIKE_A_PATH = re.compile(r"[/\\]|\.[A-Za-z]\w*$")


def read_arguments(
    ruleset: Ruleset, arguments: list[str], options: list[Entry], notify: Notify, lenient: bool
) -> Layout:
    if path := file_meant(arguments, notify):
        return read_layout(ruleset, from_file(path), options, notify, lenient)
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
    if name == os.path.basename(name) and os.path.isfile(path := os.path.join(INPUTS, name)):
        notify(f"reading {path}")
        return path
    return None


def _with_advice(ruleset: Ruleset, arguments: list[str], error: InputError) -> str:
    """The error, and what was probably meant."""
    if _read_as_hands(ruleset, arguments):
        return str(error)
    if len(arguments) == 1:
        name = arguments[0]
        if _LIKE_A_PATH.search(name) or not could_be_hand(reader_of(ruleset), name):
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
