"""Audits a test file: says which known mistakes it would catch, and what it leaves untested.

A file *catches* a mistake if a solver with that mistake would answer it wrongly. A *gap* is a
comparison that the rule makes, such as `flush against straight`, and that no line decides. Both
are found in `inputs/coverage.py`. This file sums them up by name, and shows them.

Many variants of a mistake may share one name, as the wrong orders of the ranks share `card-order`.
A name counts as caught only if the file catches every likely variant.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from more_itertools import unique_everseen

from handrank.errors import counted
from handrank.showing.blocks import Block, Excerpt, Heading, Paragraph, Question, Sentence
from handrank.showing.results import FixedView, Result
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.report_blocks import excerpt
from handrank.tutoring.tasks.users_file import UsersFile


@dataclass(frozen=True, slots=True, repr=False)
class Audit(Result):
    """The result of `audit`: what a test file catches, and what it lacks."""

    caught: tuple[str, ...]
    """The names of the mistakes that the file catches."""
    missed: tuple[str, ...]
    """The names of the mistakes that it misses, even if in only one of their variants."""
    gaps: tuple[str, ...]
    """The rule's comparisons that the file never decides."""
    lines: tuple[str, ...] | None
    """With `complete`: lines to add to the file, for the mistakes that it misses and its gaps."""

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1, since the file misses a mistake.

        It doesn't if the user asked for the lines that would mend that.
        """
        return bool(self.missed) and self.lines is None

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row of CSV for each item of each field, with the field's name as its `kind`."""
        for kind, items in self._json_items().items():
            for item in items:
                yield {"kind": kind, "item": item}


def audit_file(file: UsersFile, complete: bool) -> Audit:
    """Audits a file. With `complete`, the result has the lines to add, and shows only those."""
    task = file.task  # This knows whether the file has bids or matchups, and how to write more.
    coverage = task.coverage(file.items)
    missed_mistakes = _one_of_each_name(coverage.missed)
    missed = tuple(mistake.name for mistake in missed_mistakes)
    caught = tuple(
        mistake.name for mistake in _one_of_each_name(coverage.caught) if mistake.name not in missed
    )
    lines = tuple(map(task.line, coverage.added)) if complete else None
    audit = Audit(caught, missed, tuple(coverage.gaps), lines)
    # The question heads an HTML page. An excerpt with no title prints bare lines, fit for piping.
    question = Question(f"An audit of tests for {task.game.name}", [("File", file.name)])
    blocks = _report_blocks(audit, missed_mistakes) if lines is None else [Excerpt("", lines)]
    return audit._with_view(FixedView(question, blocks))


def _one_of_each_name(mistakes: Iterable[AnyMistake]) -> list[AnyMistake]:
    """Keeps the first mistake of each name, which then stands for all its variants."""
    return list(unique_everseen(mistakes, key=lambda mistake: mistake.name))


def _report_blocks(audit: Audit, missed: list[AnyMistake]) -> Iterator[Block]:
    """Yields the report: the names caught, a description of each mistake missed, and the gaps.

    An empty `Sentence` is a blank line.
    """
    known = counted(len(audit.caught) + len(audit.missed), "known mistake")
    yield Sentence(f"This file catches {len(audit.caught)} of {known}.")
    if audit.caught:
        yield Sentence()
        yield Paragraph(f"Caught: {', '.join(audit.caught)}")
    if missed:
        yield Heading("Missed:")
        for mistake in missed:
            yield Paragraph(f"{mistake.name}: {mistake.does}", indent=2, hanging=2)
    if audit.gaps:
        yield Sentence()
        yield excerpt("No line of the file tests", audit.gaps)
    if missed or audit.gaps:
        yield Sentence()
        yield Sentence("For extra lines that would catch these, add --complete.")
