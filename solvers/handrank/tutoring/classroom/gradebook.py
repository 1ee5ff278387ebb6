"""This module makes a gradebook: a copy of the roster, with each student's score."""

import csv
import re
from collections.abc import Mapping
from io import StringIO

from handrank.showing.csv import safe_cell, with_mark_for_excel
from handrank.tutoring.classroom.rosters import POINTS_POSSIBLE, Roster, Student

_FULL_MARKS = 100
_SIGNED_NUMBER = r"[-+]?[\d.,]*"
"""Matches a mark such as `-1.5`, or a lone dash. Neither is a formula."""


def gradebook_text(roster: Roster, scores: Mapping[Student, float]) -> str:
    """Returns the roster as CSV, with a last column `Score`. Each score is given from 0 to 1."""
    score_of_row = {student.row: score for student, score in scores.items()}
    width = max(map(len, roster.rows))
    text = StringIO()
    writer = csv.writer(text, delimiter=roster.separator, lineterminator="\n")
    for index, cells in enumerate(roster.rows):
        if index == 0:
            last_cell = "Score"
        elif index in score_of_row:
            last_cell = f"{round(score_of_row[index] * _FULL_MARKS, 2):g}"
        elif cells and cells[0].strip().casefold() == POINTS_POSSIBLE:
            last_cell = str(_FULL_MARKS)  # Canvas takes the new column's maximum from this row.
        else:
            last_cell = ""
        safe = [cell if re.fullmatch(_SIGNED_NUMBER, cell) else safe_cell(cell) for cell in cells]
        padding = [""] * (width - len(cells))
        writer.writerow([*safe, *padding, last_cell])
    return with_mark_for_excel(text.getvalue())
