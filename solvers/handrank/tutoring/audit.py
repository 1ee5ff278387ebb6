"""Auditing a test file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from more_itertools import unique_everseen

from handrank.errors import counted
from handrank.showing.blocks import Block, Excerpt, Heading, Paragraph, Question, Sentence
from handrank.showing.results import Fixed, Result
from handrank.tutoring.mistakes.solver import AnyMistake
from handrank.tutoring.mistakes.view import excerpt
from handrank.tutoring.tasks.users_file import UsersFile


@dataclass(frozen=True, slots=True, repr=False)
class Audit(Result):
    caught: tuple[str, ...]
    missed: tuple[str, ...]
    """A family is missed if any of its likely members is."""
    gaps: tuple[str, ...]
    """The rule's comparisons that the file never decides."""
    lines: tuple[str, ...] | None
    """With `complete`: lines to add to the file, for the mistakes that it misses and its gaps."""

    @property
    def _is_finding(self) -> bool:
        return bool(self.missed) and self.lines is None

    def _rows(self) -> Iterator[dict[str, Any]]:
        kinds = self._entries().items()
        return ({"kind": kind, "item": item} for kind, items in kinds for item in items)


def audit_file(file: UsersFile, complete: bool) -> Audit:
    found, game = file.task.coverage(file.items), file.task.game
    missed = tuple(dict.fromkeys(each.name for each in found.missed))
    caught = tuple(dict.fromkeys(each.name for each in found.caught if each.name not in missed))
    lines = tuple(map(file.task.line, found.added)) if complete else None
    audit = Audit(caught, missed, tuple(found.gaps), lines)
    question = Question(f"An audit of tests for {game.name}", [("File", file.name)])
    blocks = _blocks(audit, found.missed) if lines is None else [Excerpt("", lines)]
    return audit._with(Fixed(question, blocks))


def _blocks(audit: Audit, missed: list[AnyMistake]) -> Iterator[Block]:
    known = counted(len(audit.caught) + len(audit.missed), "known mistake")
    yield Sentence(f"This file catches {len(audit.caught)} of {known}.")
    if audit.caught:
        yield from (Sentence(), Paragraph(f"Caught: {', '.join(audit.caught)}"))
    if missed:
        yield Heading("Missed:")
        for mistake in unique_everseen(missed, lambda each: each.name):
            yield Paragraph(f"{mistake.name}: {mistake.does}", 2, 2)
    if audit.gaps:
        yield from (Sentence(), excerpt("No line tests", audit.gaps))
    if missed or audit.gaps:
        yield from (Sentence(), Sentence("For lines that catch these, add --complete."))
