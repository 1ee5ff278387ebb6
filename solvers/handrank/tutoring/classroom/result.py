"""This module defines the result of `grade`, and the blocks in which it is shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from handrank.errors import counted
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Paragraph, Sentence
from handrank.showing.records import Record, fields_of
from handrank.showing.results import Result

MISSING = "missing"
"""The problem of a student in the roster who handed in nothing."""
_MAX_MISTAKES_SHOWN = 2


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Grade(Record):
    """How one student's program did."""

    name: str
    """The work's path, as it was given; in an export, with the student's name after it."""
    passed: bool = False
    parts: tuple[int, ...] = ()
    """The numbers of the parts that are right. A game with no parts has just part 1."""
    problem: str | None
    """The first problem, such as `wrong answer`, `crashed`, `not run` or `missing`."""
    mistakes: tuple[str, ...] = ()
    """The names of the known mistakes that fit, in any part."""
    report: str = field(repr=False)
    """The text for the program's author."""
    student: str
    """The name in the roster; or else in the export; or else that of the file or folder."""
    id: str | None
    score: float = 0.0
    """The share of the required parts that are right."""
    reason: str | None = None
    """Why the program was not run."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the keys and values of the JSON, which has `problem` even when that is None."""
        return fields_of(self)


@dataclass(frozen=True, slots=True, repr=False)
class Grades(Result):
    """The result of `grade`."""

    seed: int
    programs: tuple[Grade, ...]
    """A grade for each program, in the order given; and then one for each missing student."""

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1."""
        return not all(grade.passed for grade in self.programs)

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row of CSV for each program, without the report, which is too long."""
        for grade in self.programs:
            row = fields_of(grade)
            del row["report"]
            yield row


def grade_blocks(
    grades: Grades, feedback: Path | None, gradebook: Path | None, *, has_parts: bool
) -> Iterator[Block]:
    """Yields a row for each program, and then a summary of the class.

    `feedback` and `gradebook` are where those were written, if they were. `has_parts` says that the
    game is a puzzle of several parts.
    """
    programs = grades.programs
    passing_rows = {row for row, grade in enumerate(programs) if grade.passed}
    columns = list(_grade_columns(programs, has_parts=has_parts))
    yield Columns(columns, winners=passing_rows)  # These rows are highlighted.
    yield Sentence()
    for grade in programs:
        if grade.reason:
            yield Paragraph(f"{grade.name} was not run: {grade.reason}.", hanging=2)
    missing_count = sum(grade.problem == MISSING for grade in programs)
    handed_in = counted(len(programs) - missing_count, "program")
    missing = f" {counted(missing_count, 'student')} handed in nothing." if missing_count else ""
    yield Sentence(f"{len(passing_rows)} of {handed_in} passed.{missing} Seed {grades.seed}.")
    common_mistakes = _common_mistakes(programs)
    if common_mistakes:
        yield Paragraph(f"Common mistakes: {', '.join(common_mistakes)}", hanging=2, is_list=True)
    if gradebook:
        yield Sentence(f"The gradebook is {gradebook}.")
    if feedback:
        yield Sentence(f"The reports are in {feedback}.")
    elif len(passing_rows) < len(programs):
        yield Sentence("For a report on each, add --feedback FOLDER.")


def _grade_columns(programs: Sequence[Grade], *, has_parts: bool) -> Iterator[Column]:
    # Where the students are known only by their paths, the paths say more.
    if all(grade.id is None and grade.student in grade.name for grade in programs):
        yield Column("Program", [grade.name for grade in programs])
    else:
        yield Column("Student", [grade.student for grade in programs])
    scores = ["" if grade.problem == MISSING else f"{grade.score:.0%}" for grade in programs]
    yield Column("Score", scores, kind=FIGURES)
    yield Column("Result", [grade.problem or "passed" for grade in programs])
    if has_parts:
        yield Column("Right parts", [" ".join(map(str, grade.parts)) for grade in programs])
    yield Column("Mistakes", [_first_few(grade.mistakes) for grade in programs])


def _first_few(mistakes: Sequence[str]) -> str:
    """Returns the names of the first few mistakes, with `...` if there are more."""
    text = ", ".join(mistakes[:_MAX_MISTAKES_SHOWN])
    return f"{text}, ..." if len(mistakes) > _MAX_MISTAKES_SHOWN else text


def _common_mistakes(programs: Sequence[Grade]) -> list[str]:
    """Returns each mistake that several programs make, with their number, the commonest first.

    Only a program's first mistake counts, since the others often describe the same fault.
    """
    counts = Counter(grade.mistakes[0] for grade in programs if grade.mistakes)
    return [f"{name} ({count})" for name, count in counts.most_common() if count > 1]
