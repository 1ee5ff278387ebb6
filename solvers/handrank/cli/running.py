"""This module runs a parsed command: it calls the library, prints, and chooses the exit status.

Both parsers, Typer and the quicker one in `shortcut.py`, end here. So a command does the same
whichever of them read it. A *finding* is a result that reports a fault, such as a failed `check`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from handrank.cli.listener import TerminalListener
from handrank.cli.options import Option
from handrank.cli.terminal import FINDING, SUCCESS, has_colour, write
from handrank.showing.results import TEXT, is_finding, lines_of


class Command(NamedTuple):
    """All that the parsers and `run` need to know about one command."""

    help: str
    """The text of `--help`, whose first line is a summary. Typer wraps each paragraph again, unless
    its first line is `\\b`."""
    call: Callable[..., Any]
    """The function that does the job. It gets each value that was typed, as a keyword."""
    arguments: tuple[Option, ...] = ()
    options: tuple[Option, ...] = ()
    call_takes_format: bool = False
    """Whether `call` also gets the output's format, as `output_format`."""
    show: Callable[[Any], None] | None = None
    """The function that presents what `call` returned, if that is not a `Result`."""
    after_dashes: Option | None = None
    """The option that gets the words after `--`. By default those are arguments."""


def run(command: Command, typed: dict[str, Any]) -> int:
    """Runs a command and prints its result. Returns the exit status.

    `typed` has the value of each argument and option that the user gave, by its name. The library's
    own defaults apply to the rest.
    """
    keywords = _library_keywords(command, typed)
    output_format = keywords.pop("format", TEXT)
    if command.call_takes_format:
        keywords["output_format"] = output_format

    terminal = TerminalListener()
    with terminal.listening():  # This shows the job's notes and progress on standard error.
        result = command.call(**keywords)

    if command.show:
        command.show(result)
        status = SUCCESS
    else:
        write(lines_of(result, output_format, has_colour()))
        status = FINDING if is_finding(result) else SUCCESS
    terminal.exit_if_interrupted()
    return status


def _library_keywords(command: Command, typed: dict[str, Any]) -> dict[str, Any]:
    """Returns the typed values in the library's terms: `--margin 0.5` is `margin=0.005`."""
    keywords = dict(typed)
    for option in (*command.arguments, *command.options):
        if option.to_library and option.name in typed:
            keywords[option.name] = option.to_library(typed[option.name])
    return keywords
