"""Turns a file, a pipe, some text or a command's arguments into numbered lines of plain text.

All that depends on how the text was saved ends here: its encoding, its line endings, invisible
characters, and full-width letters. So do the limits on its size. Empty lines are dropped, but each
line keeps its number, so that an error can say where it is.

>>> for line in from_text("Ann: AsKs\\r\\n\\r\\n  Bo:\\xa0QQ+ ").lines:
...     print(line.place, repr(line.text))
source, line 1 'Ann: AsKs'
source, line 3 'Bo: QQ+'
"""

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
from handrank.feedback import listener

MAX_LINE_LENGTH = 100_000
MAX_LINES = 3_000_000
MAX_CHARACTERS = 300_000_000
_BYTES_AT_ONCE = 1 << 16
_END_KEYS = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
"""The keys that end what is typed at a terminal."""

_INVISIBLE = "[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad\ufeff]"
"""Matches an emoji selector, a zero-width or direction mark, a soft hyphen or a byte-order mark."""
_SPACE_OTHER_THAN_TAB = r"[^\S\t]"
_FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
"""Unicode has a full-width copy of each character from `!` to `~`, at a fixed offset."""
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_PLAIN_FORMS = _FULL_WIDTH_TO_ASCII | str.maketrans(_DASHES + "❤", "-" * len(_DASHES) + "♥")
"""The plain character for each one that an editor or a keyboard may put in its place."""


class Line(NamedTuple):
    """A line of input, and where it came from."""

    source: str
    """What messages call the file or the argument that the line is from."""
    number: int
    """The line's number, from 1. It is 0 for the value of an option, which has none."""
    text: str

    @property
    def place(self) -> str:
        """Where the line is, for a message: `day7.txt, line 3`, or `--board`."""
        return f"{self.source}, line {self.number}" if self.number else self.source

    def error(self, problem: object) -> InputError:
        """Returns an error that gives the line's place and text, and then the problem."""
        return InputError(f"{self.place}: {quoted(self.text)}: {problem}")


class Lines(Sequence[Line]):
    """The lines of one source. To save memory, each `Line` is made only when it is wanted."""

    def __init__(self, source: str, numbers: Sequence[int], texts: list[str]) -> None:
        self._source = source
        self.numbers = numbers
        self.texts = texts

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Lines(self._source, self.numbers[index], self.texts[index])
        return Line(self._source, self.numbers[index], self.texts[index])

    def __iter__(self) -> Iterator[Line]:
        return map(Line, repeat(self._source), self.numbers, self.texts)


class Source(NamedTuple):
    """A whole input."""

    name: str
    """What messages call the input: a path, `standard input`, `arguments` or `source`."""
    lines: Sequence[Line]
    """The lines that aren't empty."""
    is_file: bool
    """Whether the input may have a title and columns. A command's arguments have neither."""


def from_arguments(arguments: Iterable[str]) -> Source:
    """Returns a command's arguments as lines. An empty argument still takes a line's number."""
    texts = []
    for argument in arguments:
        texts += argument.splitlines() or [""]
    return Source("arguments", _numbered_lines("arguments", [texts]), is_file=False)


def from_text(text: str, most_lines: int = MAX_LINES) -> Source:
    """Returns the lines of a file that is already in memory."""
    pieces = list(_within_limits("source", [text], most_lines))
    return Source("source", _numbered_lines("source", split_into_lines(pieces)), is_file=True)


def from_file(path: str, most_lines: int = MAX_LINES) -> Source:
    """Returns the lines of a file, or of standard input if `path` is `-`."""
    name = name_of_file(path)
    with opened(path, expected="a text file of hands") as stream:
        # All the text is checked against the limits first, since cutting it into lines takes far
        # more time and memory. A file is then read again, but a pipe's text must be kept.
        pieces: Iterable[str]
        if stream.seekable():
            start = stream.tell()
            consume(_within_limits(name, decoded(stream), most_lines))
            stream.seek(start)
            pieces = _within_limits(name, decoded(stream), most_lines)
        else:
            pieces = list(_within_limits(name, decoded(stream), most_lines))
        return Source(name, _numbered_lines(name, split_into_lines(pieces)), is_file=True)


def next_typed_line() -> str | None:
    """Returns a player's next answer in `solve play` as soon as it is typed, or None at the end."""
    typed = sys.stdin.buffer.readline(MAX_LINE_LENGTH + 1) if sys.stdin else b""
    if len(typed) > MAX_LINE_LENGTH:
        raise InputError(f"the answer is too long; expected at most {MAX_LINE_LENGTH:,} characters")
    return tidy(typed.decode(errors="replace")) if typed else None


def name_of_file(path: str) -> str:
    """Returns what messages call the file at `path`, where `-` is standard input."""
    return "standard input" if path == "-" else path


@contextmanager
def opened(path: str, expected: str) -> Iterator[BufferedIOBase]:
    """Opens a file, or standard input for `-`. Any failure to open or read it is an `InputError`.

    `expected` says what the file should be, for the error's message.
    """
    name = name_of_file(path)
    is_piped = path == "-"
    if is_piped and sys.stdin is None:
        raise InputError(f"{name}: it is closed; expected {expected}")
    if not is_piped and os.path.isdir(path):
        raise InputError(f"{name}: this is a folder; expected {expected}")
    if is_piped and sys.stdin.isatty():
        listener().remark(f"reading standard input; type or paste it, and then press {_END_KEYS}")
    try:
        with open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{name}: can't read this file: {error.strerror}") from None


def decoded(stream: BufferedIOBase) -> Iterator[str]:
    """Yields a stream's text, a piece at a time.

    The bytes are taken as UTF-8, unless they start with the byte-order mark of UTF-16.
    """
    byte_pieces = iter(partial(stream.read1, _BYTES_AT_ONCE), b"")
    text_pieces, _encoding = iter_decode(byte_pieces, "utf-8")
    yield from text_pieces


def tidy(text: str) -> str:
    """Returns the text with plain characters and spaces, and with no spaces at either end."""
    return _with_plain_characters(text).strip()


def _with_plain_characters(text: str) -> str:
    """Drops invisible characters, and replaces unusual spaces, dashes and full-width letters."""
    if text.isascii() and text.isprintable():
        return text
    visible = re.sub(_INVISIBLE, "", text.translate(_PLAIN_FORMS))
    return re.sub(_SPACE_OTHER_THAN_TAB, " ", visible)


def _within_limits(name: str, pieces: Iterable[str], most_lines: int) -> Iterator[str]:
    """Yields the pieces of a text with plain line endings, and refuses a text that is too long.

    It stops early at a null character or a line that is too long, so that an endless binary stream
    isn't read to its end. `_checked_line` then refuses that line, and gives its number.
    """
    newlines = IncrementalNewlineDecoder(None, translate=True)
    finished_lines = 0
    characters = 0
    last_line_length = 0
    for piece in map(newlines.decode, pieces):
        finished_lines += piece.count("\n")
        characters += len(piece)
        if "\n" in piece:
            last_line_length = len(piece.rpartition("\n")[2])
        else:
            last_line_length += len(piece)
        yield piece
        if last_line_length > MAX_LINE_LENGTH or "\0" in piece:
            return
        line_count = finished_lines + 1 if last_line_length else finished_lines
        if line_count > most_lines or characters > MAX_CHARACTERS:
            raise InputError(
                f"{name}, line {min(finished_lines, most_lines) + 1}: the input is too long;"
                f" expected at most {most_lines:,} lines and {MAX_CHARACTERS:,} characters"
            )


def split_into_lines(pieces: Iterable[str]) -> Iterator[list[str]]:
    """Yields a list of the lines that end in each piece of a text, and then the last line."""
    unfinished = ""
    for piece in pieces:
        *finished, unfinished = (unfinished + piece).split("\n")
        yield finished
    yield [unfinished]


def _numbered_lines(name: str, groups: Iterable[list[str]]) -> Lines:
    """Numbers, checks and tidies the lines, and drops the empty ones.

    The lines come in groups, so that the usual file needs one check for thousands of lines.
    """
    numbers = array("L")
    kept: list[str] = []
    first_number = 1
    for texts in groups:
        if not _are_plain_and_short(texts):
            numbered = enumerate(texts, first_number)
            texts = [_checked_line(name, number, text) for number, text in numbered]
        # A tab at the start stays, since it may follow an empty cell.
        texts = [text.rstrip().lstrip(" ") for text in texts]
        numbers.extend(compress(count(first_number), texts))  # The numbers of non-empty lines.
        kept.extend(filter(None, texts))
        first_number += len(texts)
    return Lines(name, numbers, kept)


def _are_plain_and_short(texts: list[str]) -> bool:
    """Whether all the lines have only tabs and printable ASCII, and none is too long."""
    joined = "".join(texts).replace("\t", " ")
    longest = max(map(len, texts), default=0)
    return joined.isascii() and joined.isprintable() and longest <= MAX_LINE_LENGTH


def _checked_line(name: str, number: int, text: str) -> str:
    """Returns a line's text with plain characters, or refuses it if it is binary or too long."""
    if "\0" in text:
        raise Line(name, number, text[:20]).error(
            "this is a binary file, or text in another encoding; expected UTF-8 text, or"
            " UTF-16 with its byte-order mark"
        )
    if len(text) > MAX_LINE_LENGTH:
        problem = f"the line is too long; expected at most {MAX_LINE_LENGTH:,} characters"
        raise Line(name, number, text[:20] + "...").error(problem)
    return _with_plain_characters(text)
