"""Results go to standard output; notes and errors to standard error."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from textwrap import wrap
from typing import TextIO

FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
WIDTH = 80
BOLD, BLACK, RED, GREEN, CYAN, BRIGHT_BLUE = 1, 30, 31, 32, 36, 94
_STYLE = "\x1b\\[[0-9;]*m"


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


def styled(text: str, *styles: int | str) -> str:
    """Like `typer.style`, which the main job would have to wait for Typer to get."""
    return "".join(f"\x1b[{style}m" for style in styles) + f"{text}\x1b[0m"


def unstyled(text: str) -> str:
    return re.sub(_STYLE, "", text)


def printable(text: str) -> str:
    """A user's text with control characters spelt out, so that a terminal won't obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def wrapped(text: str, indent: str = "", later: str = "") -> list[str]:
    """A sentence, made printable and cut into lines. `later` indents all but the first."""
    return wrap(
        printable(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=later or indent,
        break_on_hyphens=False,
    )


def write(lines: Iterable[str]) -> None:
    """Prints lines, without their colours unless to a terminal."""
    lines = iter(lines)
    while batch := list(islice(lines, 1000)):
        write_text("\n".join(batch) + "\n")


def write_text(text: str) -> None:
    """Like `write`, but adds no line ending."""
    has_colour = sys.stdout and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    with writing():
        print(text if has_colour else unstyled(text), end="", flush=True)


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
