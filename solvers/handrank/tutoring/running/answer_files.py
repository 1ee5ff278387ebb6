"""Telling which files hold answers, so that no program is given a copy."""

import re
from contextlib import suppress
from pathlib import Path

KEY_NAME = "key.csv"
_KEY_IN_ANY_FORMAT = r"(?i)key\.(?:csv|tsv|xlsx?|ods)"
_CHARACTERS_READ = 1000
_BETWEEN_CELLS = r'[,;\t"]|  +'
_REPORT = r".+\n\n(?:(?:Passed|Failed)(?: part \d| and)*[:.]|Not checked: )"
_JSON = r'\{\s*"seed": ?\d+,\s*"(?:key|programs)":'


def holds_answers(file: Path) -> bool:
    """Whether a file is a key from `generate`, or a report from `grade`, under any name."""
    if re.fullmatch(_KEY_IN_ANY_FORMAT, file.name):
        return True
    start = ""
    with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as stream:
        start = stream.read(_CHARACTERS_READ)
    return _is_a_keys_header(start.partition("\n")[0]) or bool(
        re.match(f"{_REPORT}|{_JSON}", start)
    )


def _is_a_keys_header(line: str) -> bool:
    """Whether a line is the header of `key.csv`, even with added columns or other separators."""
    headings = {cell.strip().casefold() for cell in re.split(_BETWEEN_CELLS, line)}
    return bool(headings & {"name", "file"} and headings & {"part1", "part2", "wins"})
