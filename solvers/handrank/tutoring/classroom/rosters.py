"""This module reads a roster: the students of a class, one on each line or in a spreadsheet.

>>> roster_of(["Ann Lee", "Day, Bo"], "roster").names
['Ann Lee', 'Day, Bo']
>>> roster_of(["ID;First name;Last name", "1;Ann;Lee", "2;Bo;Day"], "roster").names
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
from handrank.tutoring.classroom.exports import CANVAS, MOODLE

POINTS_POSSIBLE = "points possible"
_CANVAS_OWN_ROWS = (POINTS_POSSIBLE, "student, test", "test student", "")
"""The names, in lower case, of the rows in Canvas's gradebook that are no students."""
_MAX_NAMES = 2000
_MAX_ROSTER_LINES = 20_000
_MAX_TITLE_LINES = 5
"""How many lines may come above a spreadsheet's header."""
_SEPARATORS = ",;\t"
_STARTS_OF_OTHER_LINES = ("# ", "```")
"""How a comment starts, and the fence round a list that was pasted from Markdown."""
_HEADING_OF_NAMES = r"(?i)(?:(?:student|full|first|last|given|family|sur)[ _]?)?names?|students?"
"""Matches `Name`, `First name`, `last_name`, `Surname` and `Student`, but not `Username`."""
_OTHER_HEADING = r"ID|(?i:e-?mail(?: address)?|user ?name|login|(?:student|user|login)[ _]?id)"
"""Matches a heading that is nobody's name. `Id` may be a surname, so `ID` must be in capitals."""


class Student(NamedTuple):
    """A student in a roster."""

    name: str
    row: int
    """The student's index in the roster's `rows`."""
    id: str | None = None
    system: str | None = None
    """The course system whose exports would have this `id`."""
    other_names: tuple[str, ...] = ()
    """What else the student's work may be named for, such as a username."""


class Roster(NamedTuple):
    """A class, and the spreadsheet that lists it."""

    students: list[Student]
    rows: list[list[str]]
    """The cells of the header and of each row below it, whether that is a student's or not."""
    separator: str = ","

    @property
    def names(self) -> list[str]:
        return [student.name for student in self.students]


class _SheetRow(NamedTuple):
    """A row of a spreadsheet."""

    cells: list[str]
    line: Line
    """The line on which the row ends. A cell in quotes may have several."""


def roster_of(given: object, option_name: str) -> Roster:
    """Reads a roster that is `given` as a file's path or as its lines, in the option so named."""
    source = _roster_source(given, option_name)
    lines = [line for line in source.lines if _may_have_name(line)]
    try:
        roster = _roster_in_spreadsheet(lines)
    except csv.Error as error:
        raise InputError(f"{source.name}: {error}; expected a name on each line") from None
    if roster is None:
        _refuse_header_without_names(lines)
        roster = _roster_of_names([_whole_line_as_name(line) for line in lines])
    count = len(roster.students)
    if not 1 <= count <= _MAX_NAMES:
        raise InputError(
            f"{source.name}: it has {count:,} names; expected 1 to {_MAX_NAMES:,}, one a line"
        )
    return roster


def _refuse_header_without_names(lines: Sequence[Line]) -> None:
    """Refuses a spreadsheet such as `ID,Email`, whose rows would otherwise be taken for names."""
    for line in lines[: _MAX_TITLE_LINES + 1]:
        cells = re.split(f"[{_SEPARATORS}]", line.text)
        if any(re.fullmatch(_OTHER_HEADING, cell.strip('" ')) for cell in cells):
            raise line.error("this header has no column of names; expected one headed Name")


def _roster_of_names(names: Sequence[str], heading: str = "Name") -> Roster:
    students = [Student(name, row) for row, name in enumerate(names, 1)]
    return Roster(students, [[cell] for cell in (heading, *names)])


def _roster_source(given: object, option_name: str) -> Source:
    """Returns the non-empty lines of a roster that is `given` as a path, or as a list of lines."""
    if isinstance(given, str | os.PathLike):
        return from_file(os.fsdecode(given), _MAX_ROSTER_LINES)
    if isinstance(given, Collection) and all(isinstance(line, str) for line in given):
        return from_text("\n".join(given), _MAX_ROSTER_LINES)
    raise InputError(f"{option(option_name)} is {given!r:.60}; expected a file, or a list of names")


def _may_have_name(line: Line) -> bool:
    """Whether a line is other than a comment, a fence, or a spreadsheet's row of empty cells."""
    is_empty_row = not line.text.strip(_SEPARATORS + '"')
    return not is_empty_row and not line.text.startswith(_STARTS_OF_OTHER_LINES)


def _whole_line_as_name(line: Line) -> str:
    """Returns a line without the quotes and empty cells of a spreadsheet, as in `"Lee, Ann",,`."""
    text = line.text.strip(_SEPARATORS + " ")
    return re.sub(r'^"([^"]*)"$', r"\1", text)


def _roster_in_spreadsheet(lines: list[Line]) -> Roster | None:
    """Returns the students under a header such as `Name`, or None if there is no such header.

    Each of the first few lines is tried as the header, since a title may come above it.
    """
    for header_index in range(min(len(lines), _MAX_TITLE_LINES + 1)):
        separator = max(_SEPARATORS, key=lines[header_index].text.count)
        rows = _sheet_rows(lines[header_index:], separator)
        header = next(rows).cells
        headings = [heading.strip().casefold() for heading in header]
        if not _name_columns(headings):
            continue
        for title in lines[:header_index]:
            note(f"{title.place} is above the header, and is taken for a title")
        body = list(rows)
        if len(header) == 1:
            return _roster_of_names([_name_in_whole_row(row) for row in body], header[0])
        students = (_student_in(row, index, headings) for index, row in enumerate(body, 1))
        cells = [header, *(row.cells for row in body)]
        return Roster(list(filter(None, students)), cells, separator)
    return None


def _sheet_rows(lines: Sequence[Line], separator: str) -> Iterator[_SheetRow]:
    """Yields the lines as rows of CSV."""
    reader = csv.reader((f"{line.text}\n" for line in lines), delimiter=separator)
    for cells in reader:
        yield _SheetRow(cells, lines[reader.line_num - 1])


def _name_columns(headings: Sequence[str]) -> list[int]:
    """Returns the columns that have a student's name, such as a first and a last name."""
    is_from_github = "github_username" in headings  # Its `name` is from a profile, and often blank.
    pattern = "identifier" if is_from_github else _HEADING_OF_NAMES
    return [column for column, heading in enumerate(headings) if re.fullmatch(pattern, heading)]


def _student_in(row: _SheetRow, index: int, headings: Sequence[str]) -> Student | None:
    """Returns the student in a row, or None for a row that Canvas adds of its own."""
    name_cells = [
        row.cells[column] for column in _name_columns(headings) if column < len(row.cells)
    ]
    name = " ".join(" ".join(name_cells).split())
    is_from_canvas = "student" in headings and "id" in headings
    if is_from_canvas and name.casefold() in _CANVAS_OWN_ROWS:
        return None
    if not name:
        raise row.line.error("this row has no name; expected one")
    cell = dict(zip(headings, map(str.strip, row.cells), strict=False))
    if "github_username" in headings:
        other_names = (cell.get("github_username", ""), cell.get("name", ""))
        return Student(name, index, other_names=other_names)
    # Moodle's `Identifier` is a word in the course's language, and a number: `Participant 4101`.
    participant = re.fullmatch(r"\D+ ?(\d+)", cell.get("identifier", ""))
    if participant:
        return Student(name, index, participant[1], MOODLE)
    return Student(name, index, cell.get("id") or None, CANVAS)


def _name_in_whole_row(row: _SheetRow) -> str:
    """Returns a row's name, in a sheet of one column.

    A comma there is part of the name, as in `Lee, Ann`, so the cells are joined up again.
    """
    return ", ".join(cell.strip() for cell in row.cells if cell.strip())
