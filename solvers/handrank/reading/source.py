"""Numbered lines of text, from a file, a pipe or the arguments."""

import os
import re
import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import compress, count, repeat
from typing import Any, NamedTuple

from more_itertools import consume
from webencodings import iter_decode

from handrank.errors import InputError, quoted

MAX_LINE_LENGTH = 100_000
MAX_LINES = 3_000_000
MAX_CHARACTERS = 300_000_000
_BYTES_AT_ONCE = 1 << 16

# Emoji selectors, zero-width and direction marks, soft hyphens, and stray byte-order marks.
_INVISIBLE = "[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad\ufeff]"
_SPACE = r"[^\S\t]"
# Full-width letters, dashes, and a heavy heart.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN_FORMS |= str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212❤", "------♥")


class Line(NamedTuple):
    """Some input and where it came from. An option's value has no line number."""

    source: str
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}" if self.number else self.source

    def error(self, problem: object) -> InputError:
        return InputError(f"{self.place}: {quoted(self.text)}: {problem}")


class Lines(Sequence[Line]):
    """It makes each `Line` when that is wanted, since millions would fill the memory."""

    def __init__(self, source: str, numbers: Sequence[int], texts: list[str]) -> None:
        self._source, self.numbers, self.texts = source, numbers, texts

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        kind = Lines if isinstance(index, slice) else Line
        return kind(self._source, self.numbers[index], self.texts[index])

    def __iter__(self) -> Iterator[Line]:
        return map(Line, repeat(self._source), self.numbers, self.texts)


class Source(NamedTuple):
    name: str
    lines: Sequence[Line]
    """The lines that aren't empty."""
    is_file: bool
    """Whether it may have a title, and cells that part seats. Arguments have neither."""


def from_arguments(arguments: Iterable[str]) -> Source:
    texts = (text for argument in arguments for text in argument.splitlines() or [""])
    return Source("arguments", _lines("arguments", [list(texts)]), is_file=False)


def from_text(text: str, most_lines: int = MAX_LINES) -> Source:
    """The lines of a file that is already in memory."""
    chunks = list(_within_limits("source", [text], most_lines))
    return Source("source", _lines("source", _split(chunks)), is_file=True)


def from_file(path: str, most_lines: int = MAX_LINES) -> Source:
    """The lines of a file, or of standard input if `path` is `-`."""
    name = name_of_file(path)
    with opened(path, expected="a text file of hands") as stream:
        # The limits are checked first, since lines take far more time and memory than text.
        chunks: Iterable[str] = _within_limits(name, decoded(stream), most_lines)
        if stream.seekable():
            start = stream.tell()
            consume(iter(chunks))
            stream.seek(start)
            chunks = _within_limits(name, decoded(stream), most_lines)
        else:
            chunks = list(chunks)
        return Source(name, _lines(name, _split(chunks)), is_file=True)


def name_of_file(path: str) -> str:
    """Returns what messages call the file at `path`, where `-` is standard input."""
    return "standard input" if path == "-" else path


@contextmanager
def opened(path: str, expected: str) -> Iterator[BufferedIOBase]:
    """Opens a file, or standard input for `-`. Any failure to open or read it is an `InputError`.

    `expected` says what the file should be, for the error's message.
    """
    name = name_of_file(path)
    piped = path == "-"
    if piped and sys.stdin is None:
        raise InputError(f"{name}: it is closed; expected {expected}")
    if not piped and os.path.isdir(path):
        raise InputError(f"{name}: this is a folder; expected {expected}")
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as stream:
            yield stream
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
    return re.sub(_SPACE, " ", re.sub(_INVISIBLE, "", text.translate(_PLAIN_FORMS)))


def decoded(stream: BufferedIOBase) -> Iterator[str]:
    chunks: Iterator[str] = iter_decode(iter(partial(stream.read1, _BYTES_AT_ONCE), b""), "utf-8")[
        0
    ]
    yield from chunks


def _within_limits(name: str, chunks: Iterable[str], most_lines: int) -> Iterator[str]:
    """Yields the text with plain line endings. It stops in a line that `_lines` will refuse."""
    newlines, lines, size, last_line = IncrementalNewlineDecoder(None, translate=True), 0, 0, 0
    for chunk in map(newlines.decode, chunks):
        lines, size = lines + chunk.count("\n"), size + len(chunk)
        last_line = len(chunk.rpartition("\n")[2]) + (0 if "\n" in chunk else last_line)
        yield chunk
        if last_line > MAX_LINE_LENGTH or "\0" in chunk:
            return
        if lines + bool(last_line) > most_lines or size > MAX_CHARACTERS:
            raise InputError(
                f"{name}, line {min(lines, most_lines) + 1}: the input is too long; expected at"
                f" most {most_lines:,} lines and {MAX_CHARACTERS:,} characters"
            )


def _split(chunks: Iterable[str]) -> Iterator[list[str]]:
    """Yields the lines, many at a time."""
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split("\n")
        yield lines
    yield [rest]


def _lines(name: str, batches: Iterable[list[str]]) -> Lines:
    numbers, kept, first = array("L"), list[str](), 1
    for texts in batches:
        whole, longest = "".join(texts).replace("\t", " "), max(map(len, texts), default=0)
        if not (whole.isascii() and whole.isprintable()) or longest > MAX_LINE_LENGTH:
            texts = [_checked(name, *each) for each in enumerate(texts, first)]
        # A tab at the start stays, since it may follow an empty cell.
        texts = [text.rstrip().lstrip(" ") for text in texts]
        numbers.extend(compress(count(first), texts))
        kept += filter(None, texts)
        first += len(texts)
    return Lines(name, numbers, kept)


def _checked(name: str, number: int, text: str) -> str:
    """Returns the text in its plain form."""
    if "\0" in text:
        raise Line(name, number, text[:20]).error(
            "this is a binary file, or text in another encoding; expected UTF-8 text, or"
            " UTF-16 with its byte-order mark"
        )
    if len(text) > MAX_LINE_LENGTH:
        problem = f"the line is too long; expected at most {MAX_LINE_LENGTH:,} characters"
        raise Line(name, number, text[:20] + "...").error(problem)
    return _plain(text)
