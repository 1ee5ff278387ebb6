"""This module reads a file of a tournament's stacks, for `icm`.

The file has a player on each line, or is a spreadsheet's table with a header. It may also have a
title, comments and a line of prizes. Any other line is refused, since it may be a mistyped player.

>>> from handrank.reading.source import from_text
>>> file = read_stack_file(from_text('name,chips\\nAnn,"6,100"\\nBo,3900\\nprizes: 70, 30'))
>>> [(stack.name, stack.amount) for stack in file.stacks], file.prizes.values
([('Ann', '6,100'), ('Bo', '3900')], (Fraction(70, 1), Fraction(30, 1)))
"""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from more_itertools import first, padded

from handrank.errors import InputError, quoted
from handrank.feedback import note
from handrank.reading.amounts.named_stacks import (
    EXPECTED_PLAYER,
    WrittenStack,
    has_names,
    named_stacks_in,
)
from handrank.reading.amounts.numbers import Amounts, amount_words, read_amounts
from handrank.reading.source import Line, Source
from handrank.reading.vocabulary import TITLE_WORDS

_DELIMITERS = ("\t", ";", "|", ",")

_COMMENT = r"^(?:#(?![0-9]+ ?:|[,;|\t])|//|--).*|\s(?:#(?![0-9]+\b.*[0-9])|//).*"
"""Matches a comment. The `#` of `Player #1: 500`, or of the header `#,name,stack`, starts none."""
_LIST_MARK = r"^(?:[-*•]|[0-9]{1,3}[.)]) +(?=\D)"
_PRIZES = r"(?i)\W*+(?:prizes?|payouts?)[:=,;|\s]++(?P<amounts>\W*+[0-9].*)"
_STACKS_LABEL = r"(?i)^stacks? ?[:=] *(?=.)"
_STACK_HEADING = r"(?:starting|current)?(?:chips?)?(?:stacks?(?:sizes?)?|chips?|counts?)"
_NAME_HEADINGS = ("(?:player|nick|screen|user|full)?names?|nick", "players?", "seat")
"""Patterns for the heading of the names, with the surest first."""
_OTHER_FACT = (
    r"(?i)\W*+(?:blinds?|antes?|level|(?:average|avg\.?)(?: stack)?|players(?: left)?|entries|pot"
    r"|prize ?pool|buy-?in|date)[:=,;|\s]\W*+[0-9].*"
)
"""Matches a line such as `Blinds: 100/200`, whose number is no stack."""
_NUMBERED_TITLE = rf"(?i)(?:^|[-,:] )(?:{'|'.join(sorted(TITLE_WORDS))}) #?[0-9]{{1,2}}[,;]*$"
"""Finds the end of `Event 12` or `Final table, day 2`."""
_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}"
_YEAR = "20(?!00)[0-4][0-9]"


class StackFile(NamedTuple):
    """The contents of a file of stacks."""

    stacks: list[WrittenStack]
    prizes: Amounts | None


class _Header(NamedTuple):
    """A table's header. Its columns are given by their indexes."""

    delimiter: str
    headings: list[str]
    stack_column: int
    name_column: int | None


def read_stack_file(source: Source) -> StackFile:
    """Returns the players of a file, and any prizes."""
    lines = []
    prizes = None
    for line in map(_without_decoration, source.lines):
        if given := re.fullmatch(_PRIZES, line.text):
            if prizes:
                raise line.error(f"prizes is given here too: {prizes.line.place}; expected it once")
            prizes = read_amounts(line, given["amounts"].replace('"', "").strip(",;| "))
        elif re.fullmatch(_OTHER_FACT, line.text):
            note(f"{line.place}: skipped {quoted(line.text)}, which is not a player")
        elif re.search(r"\w", line.text):  # It isn't an empty row, or a rule across the page.
            lines.append(line)

    stacks = _stacks_in_table(lines) or _stacks_on_lines(lines)
    if not stacks:
        raise InputError(f"{source.name}: there are no stacks; {EXPECTED_PLAYER}")
    return StackFile(stacks, prizes)


def gives_prizes(text: str) -> bool:
    """Whether some text is a line such as `prizes: 70, 30`."""
    return bool(re.fullmatch(_PRIZES, text))


def _without_decoration(line: Line) -> Line:
    """Returns a line without its comment, its list mark, or the label `stacks:`."""
    text = line.text
    for pattern in _COMMENT, _LIST_MARK, _STACKS_LABEL:
        text = re.sub(pattern, "", text)
    return line._replace(text=text.rstrip())


def _stacks_in_table(lines: list[Line]) -> list[WrittenStack]:
    """Returns the stacks under a header, or [] if there is no header above the first player."""
    for index, line in enumerate(lines):
        if header := _header_on(line):
            for title in lines[:index]:
                _skip_title(title)
            _note_other_columns(line, header)
            rows = [row for row in lines[index + 1 :] if row.text != line.text]
            return [_stack_in_row(row, header) for row in rows]
        if any(stack.link in _DELIMITERS for stack in named_stacks_in(line)):
            break
    return []


def _header_on(line: Line) -> _Header | None:
    """Returns the header on a line, if it has several cells and one is a heading for stacks."""
    delimiter = first((sign for sign in _DELIMITERS if sign in line.text), None)
    if delimiter is None:
        return None
    headings = _cells_of(line, delimiter)
    words = [re.sub(r"\(.*\)|[\W_]", "", heading.lower()) for heading in headings]
    stack_columns = [
        index for index, word in enumerate(words) if re.fullmatch(_STACK_HEADING, word)
    ]
    if not stack_columns or any(word[:1].isdigit() for word in words):
        return None
    if len(stack_columns) > 1:
        raise line.error("several columns could be the stacks; expected one, headed stack or chips")
    name_columns = (
        index
        for pattern in _NAME_HEADINGS
        for index, word in enumerate(words)
        if re.fullmatch(pattern, word)
    )
    [stack_column] = stack_columns
    only_other_column = 1 - stack_column if len(headings) == 2 else None
    return _Header(delimiter, headings, stack_column, first(name_columns, only_other_column))


def _cells_of(line: Line, delimiter: str) -> list[str]:
    cells = next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _note_other_columns(line: Line, header: _Header) -> None:
    for index, heading in enumerate(header.headings):
        if heading and index not in (header.stack_column, header.name_column):
            note(f"{line.place}: ignored the column {quoted(heading)}")


def _stack_in_row(line: Line, header: _Header) -> WrittenStack:
    """Returns the player in a row of a table."""
    width = len(header.headings)
    cells = list(padded(_cells_of(line, header.delimiter), "", width))
    if any(cells[width:]):
        raise line.error(
            f"{len(cells)} cells; expected {width}, as in the header, and quotes around a cell"
            f" with {header.delimiter!r} in it"
        )
    amount = cells[header.stack_column]
    if not amount:
        raise line.error("its stack is missing; expected one for each player")
    name = "" if header.name_column is None else cells[header.name_column]
    # A total's label may be in any column.
    label = first((cell for cell in cells if cell.lower().startswith("total")), "")
    return WrittenStack(line, name or label, amount, header.delimiter, is_cell=True)


def _stacks_on_lines(lines: list[Line]) -> list[WrittenStack]:
    """Returns the stacks of a file with no header. Only above them may there be a title."""
    stacks: list[WrittenStack] = []
    for line in lines:
        if not has_names(line.text):
            stacks += _unnamed_stacks(line, is_only_line=not stacks and line is lines[-1])
        elif not stacks and re.search(_NUMBERED_TITLE, line.text):
            _skip_title(line)
        elif players := named_stacks_in(line):
            if len(players) > 1 and len(lines) > 1 and not players[0].link:
                raise line.error(f"this could be one player or several; {EXPECTED_PLAYER}")
            stacks += players
        elif stacks or not _is_title(line.text):
            raise line.error(f"this is not a player; {EXPECTED_PLAYER}, or # before a remark")
        else:
            _skip_title(line)
    if any(stack.name and not is_total(stack) for stack in stacks):
        _check_named(stacks)
        _refuse_possible_title(stacks)
    return stacks


def _unnamed_stacks(line: Line, is_only_line: bool) -> list[WrittenStack]:
    """Returns the stack on a line that has no name. A file's only line may have a whole list."""
    text = line.text.replace('"', "").strip(",;| \t")
    if not is_only_line:
        return [WrittenStack(line, "", text)]
    return [WrittenStack(line, "", word) for word in amount_words(line, text, fewest_expected=2)]


def is_total(stack: WrittenStack) -> bool:
    """Whether a name and a stack are the sum of the others, by the name: `Total chips`."""
    return bool(re.fullmatch(r"(?i)(?:grand )?totals?(?: chips)?:?|sum|chips in play", stack.name))


def _is_title(text: str) -> bool:
    """Whether a line that is not a player can't be a mistyped one, as `Ann: 61OO` is."""
    if not re.search("[0-9]", text) or re.search(_DATE, text):
        return True
    return not TITLE_WORDS.isdisjoint(re.findall("[a-z]+", text.lower()))


def _skip_title(line: Line) -> None:
    note(f"{line.place}: skipped {quoted(line.text)} as a title")


def _check_named(stacks: Sequence[WrittenStack]) -> None:
    """Refuses a line that has no name as the others do, or whose name has no sure end."""
    for stack in stacks:
        if not stack.name:
            raise stack.line.error(f"this number has no name, as the others do; {EXPECTED_PLAYER}")
    if any(stack.link == "," for stack in stacks):
        for stack in stacks:
            if not stack.link and "," in stack.amount:  # `Team 2,500`
                raise stack.line.error(
                    "this comma could mark thousands, or end the name; expected a colon after the"
                    " name"
                )


def _refuse_possible_title(stacks: Sequence[WrittenStack]) -> None:
    """Refuses a first line such as `Spring Open 2024`, which reads as a name and a stack."""
    top, *others = stacks
    if top.link or not others or re.search("[0-9]", top.name):
        return
    gaps = [after.line.number - before.line.number for before, after in pairwise(stacks)]
    stands_apart = gaps[0] > max(gaps[1:], default=gaps[0])
    is_unlike_others = stands_apart or all(stack.link for stack in others)
    has_title_words = " " in top.name or top.name.lower() in TITLE_WORDS
    is_year = bool(re.fullmatch(_YEAR, top.amount))
    # Any one of these is common enough for a player.
    if is_unlike_others + has_title_words + is_year > 1:
        raise top.line.error(
            "this could be a title or a player; expected # before a title, or a colon after a name"
        )
