"""What a result is made of, for people. Blocks hold only text and numbers, so they can be pickled.

Their text is as the user wrote it. Each format makes it safe.
"""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

WORDS, FIGURES, CARDS, BARS = "words", "figures", "cards", "bars"


class Heading(NamedTuple):
    text: str


class Sentence(NamedTuple):
    """It stays on one line, so that a script can find it."""

    text: str = ""
    """If it is empty, this is a gap."""
    indent: int = 0


class Paragraph(NamedTuple):
    text: str
    indent: int = 0
    hanging: int = 0
    """How much more the later lines are indented."""
    is_list: bool = False
    """Whether a line may end only after a comma or a colon."""


class CardLine(NamedTuple):
    label: str
    cards: str
    remark: str = ""


class Excerpt(NamedTuple):
    """Lines of a file, or of a program's output."""

    title: str
    lines: Sequence[str]


class Column(NamedTuple):
    title: str
    cells: Sequence[str]
    kind: str = WORDS
    shares: Sequence[float] = ()
    """The length of each cell's bar, from 0 to 1. Text draws them only in a column of `BARS`."""


class Columns(NamedTuple):
    columns: Sequence[Column]
    winners: Container[int] = ()
    """The indexes of the rows that stand out."""


class Bars(NamedTuple):
    charts: Mapping[str, Mapping[str, float]]
    """For each chart's title, a share for each label. All have the same labels."""

    @property
    def labels(self) -> list[str]:
        """Those that have a bar in some chart."""
        first, *_ = charts = self.charts.values()
        return [label for label in first if any(chart[label] > 1e-12 for chart in charts)]


class EquityGrid(NamedTuple):
    headings: Sequence[str]
    rows: Mapping[str, Sequence[str]]
    """For each row's title, the name of each cell."""
    equities: Mapping[str, float]
    """By name. A cell that has none is empty."""


class RangeGrid(NamedTuple):
    rows: Sequence[Sequence[str]]
    held: Mapping[str, float]
    """By name, the share of each class that is in the range."""


class Mosaic(NamedTuple):
    """Only a page shows it."""

    caption: str
    rows: Mapping[str, Mapping[str, float]]
    """For each row's title, equities by name."""


class Graph(NamedTuple):
    """Only a page shows it."""

    title: str
    steps: Sequence[int]
    lines: Mapping[str, Sequence[float]]
    """By name, a value at each of the `steps`."""


Block = (
    Heading
    | Sentence
    | Paragraph
    | CardLine
    | Excerpt
    | Columns
    | Bars
    | EquityGrid
    | RangeGrid
    | Graph
    | Mosaic
)


class Question(NamedTuple):
    """What was asked, in full. A page gives it, since its reader didn't type the command."""

    title: str
    given: Sequence[tuple[str, str]]
    """Each item's label and text."""


def printable(text: str) -> str:
    """Returns a user's text with control characters spelt out, so that nothing obeys them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
