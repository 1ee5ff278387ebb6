"""Numbered lines, from a file, a pipe or the arguments, without comments and blank lines."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from handrank.errors import InputError, quoted

MAX_LINE_LENGTH = 100_000
MAX_LINES = 3_000_000
MAX_CHARACTERS = 300_000_000

_COMMENT = re.compile(r"(?:^|\s)#.*")
# Emoji selectors, zero-width and direction marks, soft hyphens, and stray byte-order marks.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad\ufeff]")
_SPACE = re.compile(r"[^\S\t]")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SEPARATORS = ' \t,;|"-=_*\x1a'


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


class Source(NamedTuple):
    name: str
    lines: list[Line]
    may_have_title: bool


def from_arguments(arguments: Iterable[str]) -> Source:
    texts = (text for argument in arguments for text in argument.splitlines() or [""])
    return Source("arguments", list(_lines("arguments", texts)), may_have_title=False)


def from_file(path: str) -> Source:
    """The lines of a file, or of standard input if `path` is `-`."""
    piped = path == "-"
    name = "standard input" if piped else path
    if piped and sys.stdin is None:
        raise InputError(f"{name}: it is closed; expected a text file of hands")
    try:
        # Undecodable bytes are let through as surrogates, so that their line can be named.
        with open(
            sys.stdin.fileno() if piped else path,
            encoding="utf-8-sig",
            errors="surrogateescape",
            closefd=not piped,
        ) as stream:
            texts = iter(partial(stream.readline, MAX_LINE_LENGTH + 1), "")
            return Source(name, list(_lines(name, texts)), may_have_title=True)
    except IsADirectoryError:
        raise InputError(f"{name}: this is a folder; expected a text file of hands") from None
    except OSError as error:
        raise InputError(f"{name}: can't read this file: {error.strerror}") from None


def next_typed_line() -> str | None:
    """From standard input, as soon as it is typed; None at the end."""
    typed = sys.stdin.buffer.readline(MAX_LINE_LENGTH + 1) if sys.stdin else b""
    if len(typed) > MAX_LINE_LENGTH:
        raise InputError(f"the answer is too long; expected at most {MAX_LINE_LENGTH:,} characters")
    return tidy(typed.decode(errors="replace")) if typed else None


def tidy(text: str) -> str:
    """The text without invisible characters, and with plain spaces."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return _SPACE.sub(" ", _INVISIBLE.sub("", text)).strip()


def _lines(name: str, texts: Iterable[str]) -> Iterator[Line]:
    size = 0
    for number, raw in enumerate(texts, 1):
        size += len(raw)
        text = raw.rstrip("\n")
        if not (text.isascii() and text.isprintable()):
            if _NOT_TEXT.search(text):
                raise Line(name, number, text[:20]).error(
                    "this is a binary file, or text in another encoding; expected UTF-8 text"
                )
            text = tidy(text)
        if len(raw) > MAX_LINE_LENGTH and len(raw.rstrip("\n")) > MAX_LINE_LENGTH:
            problem = f"the line is too long; expected at most {MAX_LINE_LENGTH:,} characters"
            raise Line(name, number, text[:20] + "...").error(problem)
        if number > MAX_LINES or size > MAX_CHARACTERS:
            raise Line(name, number, text).error(
                f"the input is too long; expected at most {MAX_LINES:,} lines"
                f" and {MAX_CHARACTERS:,} characters"
            )
        if "#" in text:
            text = _COMMENT.sub("", text)
        if text.strip(_SEPARATORS):
            yield Line(name, number, text.strip())
