"""Every command runs through `run`: it calls the library, prints, and chooses the status."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from handrank.cli.listener import TerminalListener
from handrank.cli.options import Option
from handrank.cli.terminal import FINDING, has_colour, write
from handrank.showing.results import TEXT, Result, is_finding, lines_of


def print_result(result: Result, form: str) -> int:
    write(lines_of(result, form, has_colour()))
    return FINDING if is_finding(result) else 0


class Command(NamedTuple):
    help: str
    """Its first line is a summary. A paragraph is refilled unless its first line is `\\b`."""
    call: Callable[..., Any]
    """It is given the format, and then each argument and option that was typed, by name."""
    arguments: tuple[Option, ...]
    options: tuple[Option, ...]
    show: Callable[[Any, str], int] = print_result
    """It is given what `call` returned, and the format. It returns the exit status."""
    after_dashes: Option | None = None
    """The option that gets the words after `--`, if they are not arguments."""


def run(command: Command, given: dict[str, Any]) -> int:
    """`given` has the value of each argument and option that was typed."""
    values = dict(given)
    for option in (*command.arguments, *command.options):
        if option.for_library and option.name in given:
            values[option.name] = option.for_library(given[option.name])
    form = values.pop("format", TEXT)
    with (terminal := TerminalListener()).listening():
        result = command.call(form, **values)
    status = command.show(result, form)
    terminal.exit_if_interrupted()
    return status


def is_waiting_for_typing(lines: list[str] | None) -> bool:
    """Whether there is no input, so that the command would wait in silence."""
    return not lines and bool(sys.stdin) and sys.stdin.isatty()
