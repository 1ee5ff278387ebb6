"""Makes the blocks, or pieces of display, that the reports on people's programs and tests share."""

from collections.abc import Sequence

from handrank.errors import counted
from handrank.showing.blocks import Block, Excerpt, Heading, Paragraph
from handrank.tutoring.mistakes.solver import AnyMistake

MOST_LINES_SHOWN = 10
_MOST_CHARACTERS_IN_A_LINE = 200


def mistake_blocks(mistake: AnyMistake) -> list[Block]:
    """Returns blocks with a mistake's name, what it does, and how to fix it."""
    return [
        Heading(mistake.name),
        Paragraph(mistake.does, indent=2),
        Paragraph(f"Fix: {mistake.fix}", indent=2),
    ]


def excerpt(title: str, lines: Sequence[str]) -> Excerpt:
    """Returns a block with the first few lines, cut short if long, and a count of the rest."""
    shown = [line[:_MOST_CHARACTERS_IN_A_LINE] for line in lines[:MOST_LINES_SHOWN]]
    left_out = len(lines) - len(shown)
    if left_out:
        shown.append(f"... and {counted(left_out, 'more line')}")
    return Excerpt(title, shown)
