"""This module reads a roster: the names of a class, one on each line or in a spreadsheet's columns.

>>> roster_of(["Ann Lee", "Day, Bo"])
['Ann Lee', 'Day, Bo']
>>> roster_of(["ID;First name;Last name", "1;Ann;Lee", "2;Bo;Day"])
['Ann Lee', 'Bo Day']
"""

import csv
import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.reading.source import Line, Source, from_file, from_text

_MAX_NAMES = 2000
_MAX_ROSTER_LINES = 20_000
_MAX_TITLE_LINES = 5
"""How many lines may come above a spreadsheet's header."""
_SEPARATORS = ",;\t"
_STARTS_OF_OTHER_LINES = ("# ", "```")
"""How a comment starts, and the fence round a list that was pasted from Markdown."""
_HEADING_OF_NAMES = r"(?i)(?:(?:student|full|first|last|given|family|sur)[ _]?)?names?|students?"
"""Matches `Name`, `First name`, `last_name`, `Surname` and `Student`, but not `Username`."""


class _SheetRow(NamedTuple):
    """A row of a spreadsheet."""

    cells: list[str]
    line: Line
    """The line on which the row ends. A cell in quotes may have several."""


def roster_of(given: object) -> list[str]:
    """Returns the names in a roster, which is `given` as a file's path or as its lines."""
    source = _roster_source(given)
    lines = [line for line in source.lines if _may_have_name(line)]
    try:
        names = _names_in_spreadsheet(lines)
    except csv.Error as error:
        raise InputError(f"{source.name}: {error}; expected a name on each line") from None
    if names is None:
        names = [_whole_line_as_name(line) for line in lines]
    if not 1 <= len(names) <= _MAX_NAMES:
        raise InputError(
            f"{source.name}: it has {len(names):,} names; expected 1 to {_MAX_NAMES:,}, one a line"
        )
    return names


def _roster_source(given: object) -> Source:
    """Returns the non-empty lines of a roster that is `given` as a path, or as a list of lines."""
    if isinstance(given, str | os.PathLike):
        return from_file(os.fsdecode(given), _MAX_ROSTER_LINES)
    if isinstance(given, Collection) and all(isinstance(line, str) for line in given):
        return from_text("\n".join(given), _MAX_ROSTER_LINES)
    raise InputError(f"{option('for_')} is {given!r:.60}; expected a file, or a list of names")


def _may_have_name(line: Line) -> bool:
    """Whether a line is other than a comment, a fence, or a spreadsheet's row of empty cells."""
    is_empty_row = not line.text.strip(_SEPARATORS + '"')
    return not is_empty_row and not line.text.startswith(_STARTS_OF_OTHER_LINES)


def _whole_line_as_name(line: Line) -> str:
    """Returns a line without the quotes and empty cells of a spreadsheet, as in `"Lee, Ann",,`."""
    text = line.text.strip(_SEPARATORS + " ")
    return re.sub(r'^"([^"]*)"$', r"\1", text)


def _names_in_spreadsheet(lines: list[Line]) -> list[str] | None:
    """Returns the names under a header such as `Name`, or None if there is no such header.

    Each of the first few lines is tried as the header, since a title may come above it.
    """
    for header_index in range(min(len(lines), _MAX_TITLE_LINES + 1)):
        rows = _sheet_rows(lines[header_index:])
        headings = next(rows).cells
        name_columns = [
            column
            for column, heading in enumerate(headings)
            if re.fullmatch(_HEADING_OF_NAMES, heading.strip())
        ]
        if not name_columns:
            continue
        for title in lines[:header_index]:
            note(f"{title.place} is above the header, and is taken for a title")
        if len(headings) == 1:
            return [_name_in_whole_row(row) for row in rows]
        return [_name_in_columns(row, name_columns) for row in rows]
    return None


def _sheet_rows(lines: Sequence[Line]) -> Iterator[_SheetRow]:
    """Yields the lines as rows of CSV, split at the separator that the first line has most of."""
    separator = max(_SEPARATORS, key=lines[0].text.count)
    reader = csv.reader((f"{line.text}\n" for line in lines), delimiter=separator)
    for cells in reader:
        yield _SheetRow(cells, lines[reader.line_num - 1])


def _name_in_whole_row(row: _SheetRow) -> str:
    """Returns a row's name, in a sheet of one column.

    A comma there is part of the name, as in `Lee, Ann`, so the cells are joined up again.
    """
    return ", ".join(cell.strip() for cell in row.cells if cell.strip())


def _name_in_columns(row: _SheetRow, columns: Sequence[int]) -> str:
    """Returns the name in some columns of a row, such as a first and a last name, joined."""
    cells = [row.cells[column] for column in columns if column < len(row.cells)]
    words = " ".join(cells).split()
    if not words:
        raise row.line.error("this row has no name; expected one")
    return " ".join(words)
