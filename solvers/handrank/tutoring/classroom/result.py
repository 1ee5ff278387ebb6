"""The result of `grade`, and how it is shown."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from handrank.errors import counted
from handrank.showing.blocks import Block, Column, Columns, Paragraph, Sentence
from handrank.showing.records import Record, entries_of, fields_of
from handrank.showing.results import Result

_MOST_MISTAKES_SHOWN = 2


@dataclass(frozen=True, slots=True, repr=False)
class Grade(Record):
    name: str
    """The program's path, as it was given."""
    passed: bool
    parts: tuple[int, ...]
    """Those that are right. A game with no parts has just part 1."""
    problem: str | None
    """As in a `Check`, or else `not compiled` or `not run`."""
    mistakes: tuple[str, ...]
    report: str = field(repr=False)
    """The text for its author."""

    def _entries(self) -> dict[str, Any]:
        return fields_of(self)


@dataclass(frozen=True, slots=True, repr=False)
class Grades(Result):
    seed: int
    programs: tuple[Grade, ...]

    @property
    def _is_finding(self) -> bool:
        return not all(each.passed for each in self.programs)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for each in map(entries_of, self.programs):
            yield {key: value for key, value in each.items() if key != "report"}


def grade_blocks(grades: Grades, has_parts: bool, feedback: Path | None) -> Iterator[Block]:
    programs = grades.programs
    columns = [
        Column("Program", [each.name for each in programs]),
        Column("Result", [each.problem or "passed" for each in programs]),
        Column("Right parts", [" ".join(map(str, each.parts)) for each in programs]),
        Column("Mistakes", [_few(each.mistakes) for each in programs]),
    ]
    passed = {index for index, each in enumerate(programs) if each.passed}
    yield Columns([it for it in columns if has_parts or it.title != "Right parts"], passed)
    yield Sentence()
    yield Sentence(
        f"{len(passed)} of {counted(len(programs), 'program')} passed. Seed {grades.seed}."
    )
    counts = Counter(name for each in programs for name in each.mistakes[:1])
    if common := [f"{name} ({count})" for name, count in counts.most_common() if count > 1]:
        yield Paragraph(f"Common mistakes: {', '.join(common)}", hanging=2, is_list=True)
    if feedback:
        yield Sentence(f"The reports are in {feedback}.")
    elif len(passed) < len(programs):
        yield Sentence("For a report on each, add --feedback FOLDER.")


def _few(names: tuple[str, ...]) -> str:
    more = ["..."] if len(names) > _MOST_MISTAKES_SHOWN else []
    return ", ".join([*names[:_MOST_MISTAKES_SHOWN], *more])
