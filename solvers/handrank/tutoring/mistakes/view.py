"""How a known mistake, or some lines, are shown."""

from collections.abc import Sequence

from handrank.errors import counted
from handrank.showing.blocks import Block, Excerpt, Heading, Paragraph
from handrank.tutoring.mistakes.solver import AnyMistake

MOST_LINES_SHOWN, _LONGEST_LINE_SHOWN = 10, 200


def described(mistake: AnyMistake) -> list[Block]:
    return [Heading(mistake.name), Paragraph(mistake.does, 2), Paragraph(f"Fix: {mistake.fix}", 2)]


def excerpt(title: str, lines: Sequence[str]) -> Excerpt:
    shown = [line[:_LONGEST_LINE_SHOWN] for line in lines[:MOST_LINES_SHOWN]]
    if more := len(lines) - len(shown):
        shown.append(f"... and {counted(more, 'more line')}")
    return Excerpt(title, shown)
