"""What a program's error messages say of how it takes its input."""

import re
from collections.abc import Sequence

from handrank.tutoring.running.program import Ran

_SYNTAX = r"(?i)syntax ?error|IndentationError|TabError"
_NO_FILE = r"(?i)no such file|ENOENT|FileNotFound|NoSuchFile|(?:can.?t|cannot|not|to) (?:open|find)"
_NO_ARGUMENT = (
    r"(?i)\bargv\b|\bargs\b ?[\[.]|usage:|Index [01] out of bounds for length 0"
    r"|ERR_INVALID_ARG_TYPE|arguments are required"
    r"|index out of (?:range \[1\]|bounds: the len is 1)"
)
_NAMES = r"""'([^'\n]{1,200})'|"([^"\n]{1,200})"|([^\s:'"()]{1,200}\.[a-z]{1,5})(?![^\s:,])"""
_WHOLE_NAME = (
    r"(?:FileNotFound|NoSuchFile)Exception: (.{1,200}?)(?: \((?:No such|The system).*)?$"
    r"|ENOENT: .*, open '(.{1,200})'$"
)
"""Matches a missing file's name in Java's or Node's error, even with spaces or quotes in it."""
_CODE = r"(?i)Cannot find (?:module|package|symbol)|shared object"


def lacks_file(ran: Ran, command: Sequence[str]) -> bool:
    """Whether it says that it can't open a file, other than its own code."""
    lines = _lines_on_missing_files(ran)
    is_own = any(name.endswith(word) for name in missing_names(ran)[:1] for word in command[1:])
    return bool(lines) and not is_own


def missing_names(ran: Ran) -> list[str]:
    """Returns what may be the names of the files that it can't open, the likeliest first."""
    names: list[str] = []
    for line in _lines_on_missing_files(ran):
        names += map("".join, re.findall(_WHOLE_NAME, line))
        names += map("".join, reversed(re.findall(_NAMES, line)))
    return [name for name in names if name not in ("open", "r", "utf8")]


def lacks_argument(ran: Ran) -> bool:
    text = "\n".join(ran.err.splitlines()[-30:]) or ran.out[-1000:]
    return not re.search(_SYNTAX, text) and not ran.has_read and bool(re.search(_NO_ARGUMENT, text))


def _lines_on_missing_files(ran: Ran) -> list[str]:
    text = f"{ran.err}\n{ran.out[-1000:]}"
    if re.search(_SYNTAX, text):
        return []
    lines = text.splitlines()
    return [line for line in lines if re.search(_NO_FILE, line) and not re.search(_CODE, line)]
