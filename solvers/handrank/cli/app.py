"""This module chooses the parser for a command line, and turns bad input into a message."""

import sys

from handrank.cli.running import run
from handrank.cli.shortcut import parse_ordinary_line
from handrank.cli.terminal import BAD_INPUT, complain, set_up_streams
from handrank.cli.usage import with_quoted_command
from handrank.errors import InputError, MissingQuotesError


def run_command_line(words: list[str]) -> None:
    """Runs the command in the `words` that follow `solve`, and exits with its status.

    A quick parser of our own reads an ordinary line. Typer reads any other, such as `--help`.
    """
    set_up_streams()
    try:
        line = parse_ordinary_line(words)
        if line:
            sys.exit(run(line.command, line.values))

        # Typer is slow to import, so it gets only the lines that the quick parser gives up on.
        from handrank.cli.typer_app import app

        # On Windows, Typer would take `????` for a pattern of file names.
        app(words, windows_expand_args=False)
    except MissingQuotesError as error:
        complain(with_quoted_command(error, words))
        sys.exit(BAD_INPUT)
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
