"""Results go to standard output; notes and errors to standard error."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from more_itertools import constrained_batches

from handrank.showing.blocks import printable

FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_CHARACTERS_AT_ONCE = 1 << 16


def set_up_streams() -> None:
    """Files and pipes get UTF-8 on every system. Notes to a closed standard error are dropped."""
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def has_colour() -> bool:
    return bool(sys.stdout and sys.stdout.isatty() and not os.environ.get("NO_COLOR"))


def write(lines: Iterable[str]) -> None:
    for batch in constrained_batches(lines, _CHARACTERS_AT_ONCE, strict=False):
        write_text("\n".join(batch) + "\n")


def write_text(text: str) -> None:
    """Like `write`, but adds no line ending."""
    with writing():
        print(text, end="", flush=True)


@contextmanager
def writing() -> Iterator[None]:
    """Ends the command if standard output fails, as on a full disk or a closed pipe."""
    try:
        yield
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        complain(f"can't write the result: {error.strerror}")
        sys.exit(BAD_INPUT)


def complain(problem: object) -> None:
    tell("error: " + "\n".join(map(printable, str(problem).split("\n"))))


def tell(text: str) -> None:
    """Prints to standard error, if it can."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Points a failed stream at nothing, since Python flushes it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
