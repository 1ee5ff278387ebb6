"""Results go to standard output; notes and errors to standard error."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from itertools import islice

import typer

from handrank.errors import Notify

FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def printable(text: str) -> str:
    """A user's text with control characters spelt out, so that a terminal won't obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def write(lines: Iterable[str]) -> None:
    """Prints lines, without their colours unless to a terminal."""
    colour = False if os.environ.get("NO_COLOR") else None
    lines = iter(lines)
    try:
        while batch := list(islice(lines, 1000)):
            typer.echo("\n".join(batch), color=colour)
    except OSError as error:
        # Python flushes again as it exits, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(PIPE_CLOSED) from None
        complain(f"can't write the result: {error.strerror}")
        raise typer.Exit(BAD_INPUT) from None


def new_notifier() -> Notify:
    """Prints each distinct note once."""
    return cache(lambda note: typer.echo(f"note: {printable(note)}", err=True))


def complain(problem: object) -> None:
    typer.echo("error: " + "\n".join(map(printable, str(problem).split("\n"))), err=True)
