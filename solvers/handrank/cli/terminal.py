"""Results go to standard output; notes and errors to standard error."""

import io
import os
import sys
from collections.abc import Iterable
from itertools import islice
from textwrap import wrap
from typing import TextIO

import typer

FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
WIDTH = 80


def set_up_streams() -> None:
    """Files and pipes get UTF-8 on every system. Notes to a closed standard error are dropped."""
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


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
    try:
        typer.echo(text, nl=False, color=False if os.environ.get("NO_COLOR") else None)
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(PIPE_CLOSED) from None
        complain(f"can't write the result: {error.strerror}")
        raise typer.Exit(BAD_INPUT) from None


def complain(problem: object) -> None:
    tell("error: " + "\n".join(map(printable, str(problem).split("\n"))))


def tell(text: str) -> None:
    """Prints to standard error, if it can. `typer.echo` would cut into a progress bar."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Points a failed stream at nothing, since Python flushes it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
