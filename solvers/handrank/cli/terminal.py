"""This module does the command's printing, and names its exit statuses.

Results go to standard output, and notes and errors to standard error. Either may be closed, or on a
full disk, and neither may then cause a traceback.
"""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from more_itertools import constrained_batches

from handrank.showing.blocks import printable

SUCCESS = 0
FINDING = 1
"""The job was done, and found something wrong, such as a program that fails `check`."""
BAD_INPUT = 2
# A shell reports a program that a signal has ended as 128 plus that signal's number.
INTERRUPTED = 130
PIPE_CLOSED = 141

_CHARACTERS_AT_ONCE = 1 << 16


def set_up_streams() -> None:
    """Makes output the same on every system: UTF-8 in files and pipes, with Unix line endings.

    A terminal keeps its own encoding, and gets an escape for any character that it lacks.
    """
    if not sys.stderr:  # It was closed when the command started, so notes are dropped.
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if sys.platform == "win32":  # Its console must be told to obey the codes for colour.
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def has_colour() -> bool:
    """Whether results are coloured: only on a terminal, and not if `NO_COLOR` is set."""
    return _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def is_input_a_terminal() -> bool:
    """Whether reading standard input would wait in silence for someone to type."""
    return _is_terminal(sys.stdin)


def _is_terminal(stream: TextIO | None) -> bool:
    # A stream is None if it was closed when the command started.
    return stream is not None and stream.isatty()


def write(lines: Iterable[str]) -> None:
    """Prints lines to standard output. There may be millions, so each write takes many lines."""
    # Without `strict=False`, a single line longer than the limit would be refused.
    for some_lines in constrained_batches(lines, _CHARACTERS_AT_ONCE, strict=False):
        write_text("\n".join(some_lines) + "\n")


def write_text(text: str) -> None:
    """Prints text to standard output at once, and adds no line ending."""
    with exit_if_output_fails():
        print(text, end="", flush=True)


@contextmanager
def exit_if_output_fails() -> Iterator[None]:
    """Ends the command if the code within can't print. A closed pipe, as in `| head`, is silent."""
    try:
        yield
    except OSError as error:
        _redirect_to_nothing(sys.stdout)
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        complain(f"can't write the result: {error.strerror}")
        sys.exit(BAD_INPUT)


def complain(problem: object) -> None:
    """Prints an error to standard error, with any control character in its lines spelt out."""
    lines = str(problem).split("\n")
    tell("error: " + "\n".join(map(printable, lines)))


def tell(text: str) -> None:
    """Prints a line to standard error, or drops it if that fails."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_nothing(sys.stderr)


def _redirect_to_nothing(stream: TextIO) -> None:
    """Points a failed stream at the null device, so that Python's flush at exit can't fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
