"""Running a command line, and turning bad input into a message."""

import sys

from handrank.cli.running import run
from handrank.cli.shortcut import ordinary_line
from handrank.cli.terminal import BAD_INPUT, complain, set_up_streams
from handrank.errors import InputError


def main() -> None:
    set_up_streams()
    try:
        if line := ordinary_line(sys.argv[1:]):
            sys.exit(run(*line))
        from handrank.cli.typer_app import app

        # On Windows, Typer would take `????` for a pattern of file names.
        app(windows_expand_args=False)
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
