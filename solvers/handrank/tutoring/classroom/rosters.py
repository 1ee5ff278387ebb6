"""A class's names: one on each line, or in a spreadsheet's columns."""

import csv
import os
import re
from collections.abc import Collection

from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.reading.source import Line, from_file, from_text

MOST_NAMES, _MOST_LINES, _MOST_TITLES = 2000, 20_000, 5
_NOT_NAMES = "# ", "```"
_HEADING = r"(?i)(?:(?:student|full|first|last|given|family|sur)[ _]?)?names?|students?"


def roster_of(given: object) -> list[str]:
    """`given` is a file's path, or the lines themselves."""
    if isinstance(given, str | os.PathLike):
        source = from_file(os.fsdecode(given), _MOST_LINES)
    elif isinstance(given, Collection) and all(isinstance(each, str) for each in given):
        source = from_text("\n".join(given), _MOST_LINES)
    else:
        raise InputError(f"{option('for_')} is {given!r:.60}; expected a file, or a list of names")
    lines = [
        it for it in source.lines if it.text.strip(',;\t"') and not it.text.startswith(_NOT_NAMES)
    ]
    try:
        names = _under_header(lines)
    except csv.Error as error:
        raise InputError(f"{source.name}: {error}; expected a name on each line") from None
    if names is None:
        names = [re.sub(r'^"([^"]*)"$', r"\1", line.text.strip(",;\t ")) for line in lines]
    if not 0 < len(names) <= MOST_NAMES:
        raise InputError(
            f"{source.name}: it has {len(names):,} names; expected 1 to {MOST_NAMES:,}, one a line"
        )
    return names


def _under_header(lines: list[Line]) -> list[str] | None:
    """Returns None if there is no header. Several columns of names are joined."""
    for index, line in enumerate(lines[: _MOST_TITLES + 1]):
        separator = max(",;\t", key=line.text.count)
        rows = csv.reader((f"{it.text}\n" for it in lines[index:]), delimiter=separator)
        header = next(rows)
        columns = [n for n, cell in enumerate(header) if re.fullmatch(_HEADING, cell.strip())]
        if not columns:
            continue
        for title in lines[:index]:
            note(f"{title.place} is above the header, and is taken for a title")
        if len(header) == 1:
            return [", ".join(filter(None, map(str.strip, row))) for row in rows]
        names = []
        for row in rows:
            names.append(" ".join(word for n in columns if n < len(row) for word in row[n].split()))
            if not names[-1]:
                raise lines[index + rows.line_num - 1].error("this row has no name; expected one")
        return names
    return None
