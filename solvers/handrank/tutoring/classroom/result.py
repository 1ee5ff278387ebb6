"""This module defines the result of `grade`, and the blocks in which it is shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from handrank.errors import counted
from handrank.showing.blocks import Block, Column, Columns, Paragraph, Sentence
from handrank.showing.records import Record, fields_of
from handrank.showing.results import Result

_MAX_MISTAKES_SHOWN = 2


@dataclass(frozen=True, slots=True, repr=False)
class Grade(Record):
    """How one student's program did."""

    name: str
    """The program's path, as it was given."""
    passed: bool
    parts: tuple[int, ...]
    """The numbers of the parts that are right. A game with no parts has just part 1."""
    problem: str | None
    """The first problem, such as `wrong answer`, `crashed`, `not compiled` or `not run`."""
    mistakes: tuple[str, ...]
    """The names of the known mistakes that fit, in any part."""
    report: str = field(repr=False)
    """The text for the program's author."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the keys and values of the JSON, which has `problem` even when that is None."""
        return fields_of(self)


@dataclass(frozen=True, slots=True, repr=False)
class Grades(Result):
    """The result of `grade`."""

    seed: int
    programs: tuple[Grade, ...]
    """A grade for each program, in the order given."""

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


def grade_blocks(grades: Grades, feedback: Path | None, *, has_parts: bool) -> Iterator[Block]:
    """Yields a row for each program, and then a summary of the class.

    `feedback` is the folder that has the reports, if any. `has_parts` says that the game is a
    puzzle of several parts.
    """
    programs = grades.programs
    passing_rows = {row for row, grade in enumerate(programs) if grade.passed}
    columns = list(_grade_columns(programs, has_parts=has_parts))
    yield Columns(columns, winners=passing_rows)  # These rows are highlighted.
    yield Sentence()
    yield Sentence(
        f"{len(passing_rows)} of {counted(len(programs), 'program')} passed. Seed {grades.seed}."
    )
    common_mistakes = _common_mistakes(programs)
    if common_mistakes:
        yield Paragraph(f"Common mistakes: {', '.join(common_mistakes)}", hanging=2, is_list=True)
    if feedback:
        yield Sentence(f"The reports are in {feedback}.")
    elif len(passing_rows) < len(programs):
        yield Sentence("For a report on each, add --feedback FOLDER.")


def _grade_columns(programs: Sequence[Grade], *, has_parts: bool) -> Iterator[Column]:
    yield Column("Program", [grade.name for grade in programs])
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
