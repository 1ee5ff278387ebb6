"""Numbered lines of text, from a file, a pipe or the arguments."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from typing import NamedTuple

from webencodings import iter_decode

from handrank.errors import InputError, quoted
from handrank.rules.layouts import Range

MAX_LINE_LENGTH = 100_000
MAX_LINES = 3_000_000
MAX_CHARACTERS = 300_000_000
_BYTES_AT_ONCE = 1 << 16

# Emoji selectors, zero-width and direction marks, soft hyphens, and stray byte-order marks.
_INVISIBLE = "[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad\ufeff]"
_SPACE = r"[^\S\t]"


class Segment(NamedTuple):
    """A piece of a line, not yet read: one hand, some of the board, dead cards, or a bid."""

    role: str
    """One of the roles in `labels.py`."""
    label: str
    text: str
    range: Range | None = None
    """A seat's range, if that was read from a file."""


class Line(NamedTuple):
    """Some input and where it came from. An option's value has no line number."""

    source: str
    number: int
    text: str
    segments: tuple[Segment, ...] = ()
    """Its cells, if a header says what they are or it names a range's file."""

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}" if self.number else self.source

    def error(self, problem: object) -> InputError:
        return InputError(f"{self.place}: {quoted(self.text)}: {problem}")


class Source(NamedTuple):
    name: str
    lines: list[Line]
    """The lines that aren't empty."""
    may_have_title: bool


def from_arguments(arguments: Iterable[str]) -> Source:
    texts = (text for argument in arguments for text in argument.splitlines() or [""])
    return Source("arguments", list(_lines("arguments", texts)), may_have_title=False)


def from_text(text: str) -> Source:
    """The lines of a file that is already in memory."""
    return Source("source", list(_lines("source", _split([text]))), may_have_title=True)


def from_file(path: str) -> Source:
    """The lines of a file, or of standard input if `path` is `-`."""
    piped = path == "-"
    name = "standard input" if piped else path
    if piped and sys.stdin is None:
        raise InputError(f"{name}: it is closed; expected a text file of hands")
    if not piped and os.path.isdir(path):
        raise InputError(f"{name}: this is a folder; expected a text file of hands")
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as stream:
            chunks, _ = iter_decode(iter(partial(stream.read1, _BYTES_AT_ONCE), b""), "utf-8")
            return Source(name, list(_lines(name, _split(chunks))), may_have_title=True)
    except OSError as error:
        raise InputError(f"{name}: can't read this file: {error.strerror}") from None


def next_typed_line() -> str | None:
    """Returns the next line of standard input as soon as it is typed, or None at the end."""
    typed = sys.stdin.buffer.readline(MAX_LINE_LENGTH + 1) if sys.stdin else b""
    if len(typed) > MAX_LINE_LENGTH:
        raise InputError(f"the answer is too long; expected at most {MAX_LINE_LENGTH:,} characters")
    return tidy(typed.decode(errors="replace")) if typed else None


def tidy(text: str) -> str:
    """The text without invisible characters, and with plain spaces."""
    return _plain(text).strip()


def _plain(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return re.sub(_SPACE, " ", re.sub(_INVISIBLE, "", text))


def _split(chunks: Iterable[str]) -> Iterator[str]:
    """Yields the lines of some text. It stops at a line that is too long, to bound the memory."""
    newlines, rest = IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in chunks:
        *lines, rest = (rest + newlines.decode(chunk)).split("\n")
        yield from lines
        if len(rest) > MAX_LINE_LENGTH:
            break
    if rest:
        yield rest


def _lines(name: str, texts: Iterable[str]) -> Iterator[Line]:
    size = 0
    for number, text in enumerate(texts, 1):
        size += len(text) + 1
        if "\0" in text:
            raise Line(name, number, text[:20]).error(
                "this is a binary file, or text in another encoding; expected UTF-8 text, or"
                " UTF-16 with its byte-order mark"
            )
        if len(text) > MAX_LINE_LENGTH:
            problem = f"the line is too long; expected at most {MAX_LINE_LENGTH:,} characters"
            raise Line(name, number, text[:20] + "...").error(problem)
        if number > MAX_LINES or size > MAX_CHARACTERS:
            raise Line(name, number, text).error(
                f"the input is too long; expected at most {MAX_LINES:,} lines"
                f" and {MAX_CHARACTERS:,} characters"
            )
        # A tab at the start stays, since it may follow an empty cell.
        if text := _plain(text).rstrip().lstrip(" "):
            yield Line(name, number, text)
