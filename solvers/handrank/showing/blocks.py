"""This module defines the *blocks*: the pieces from which a result is shown to people.

A block says what to show, and `text.py` and `html.py` each decide how it looks:

>>> from handrank.showing.text import text_lines
>>> hands = Column("Hand", ["Ann", "Bo"])
>>> equities = Column("Equity", ["46.2%", "53.8%"], FIGURES)
>>> for line in text_lines([CardLine("Board", "Js 9s 4d"), Columns([hands, equities])]):
...     print(line)
Board: Js 9s 4d
Hand  Equity
Ann    46.2%
Bo     53.8%

Blocks hold only text and numbers, so that they can be pickled. Their text may be a user's own, and
is not escaped: that is the job of each format. A *share* is a fraction from 0 to 1.
"""

import shlex
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from handrank.showing.colours import ColourScale

# The kinds of `Column`. Each is also a class in `page.css`.
WORDS = "words"
"""A column of plain text, aligned on the left."""
FIGURES = "figures"
"""A column of numbers, aligned on the right."""
CARDS = "cards"
"""A column of text in which each card has the colour of its suit, and on a page its symbol."""
BARS = "bars"
"""A column with no text, and a bar for each of its `shares`."""

ABOUT_MARGINS = "Margins are 95% confidence limits."
"""The sentence that follows the figures of a sample."""

_NEGLIGIBLE_SHARE = 1e-12
"""A share no larger than this is taken for a rounding error in a zero."""


class Heading(NamedTuple):
    """The title of the blocks that follow."""

    text: str


class Sentence(NamedTuple):
    """Text that is never wrapped, so that a script can find it on one line.

    `Sentence()` is a blank line. Here and in a `Paragraph`, `indent` is a number of spaces.
    """

    text: str = ""
    indent: int = 0


class Verdict(NamedTuple):
    """A sentence that answers the user's question. A web page moves it to the top."""

    text: str


class Paragraph(NamedTuple):
    """Text that is wrapped to fit a terminal."""

    text: str
    indent: int = 0
    hanging: int = 0
    """How many more spaces indent the lines after the first."""
    is_list: bool = False
    """Whether a line may end only after a comma or a colon, so that no item is split."""
    has_cards: bool = False
    """Whether the text names cards, which a web page then shows with their suits' symbols."""


class CardLine(NamedTuple):
    """Cards on a line of their own, as in `Ann: As Ad Kh 7c 2d  pair of aces`."""

    label: str
    """Whose cards they are. It may be empty."""
    cards: str
    remark: str = ""


class Excerpt(NamedTuple):
    """Lines of a file, or of a program's output, which are never wrapped.

    With an empty `title`, the text format prints the bare lines, so that they can be piped.
    """

    title: str
    lines: Sequence[str]


class NextCommand(NamedTuple):
    """A `solve` command that looks further into the block before it."""

    words: Sequence[str]
    """The words after `solve`."""

    @property
    def text(self) -> str:
        return shlex.join(["solve", *self.words])


class Links(NamedTuple):
    """A row of links, which only `solve web` has."""

    addresses: Mapping[str, str]
    """Each link's address, by its text."""


class Column(NamedTuple):
    """One column of a `Columns` block."""

    title: str
    cells: Sequence[str]
    kind: str = WORDS
    """`WORDS`, `FIGURES`, `CARDS` or `BARS`."""
    shares: Sequence[float] = ()
    """The length of each cell's bar. The text format draws bars only in a column of `BARS`."""


class Columns(NamedTuple):
    """Columns of equal length, side by side under their titles."""

    columns: Sequence[Column]
    winners: Container[int] = ()
    """The indexes of the rows that are highlighted."""


class Bars(NamedTuple):
    """One bar chart with an empty title, or up to two titled charts side by side."""

    charts: Mapping[str, Mapping[str, float]]
    """By each chart's title, the share for each label. All the charts have the same labels."""

    @property
    def labels(self) -> list[str]:
        """The labels that are worth a row, because they have a bar in some chart."""
        charts = list(self.charts.values())
        return [
            label
            for label in charts[0]
            if any(chart[label] > _NEGLIGIBLE_SHARE for chart in charts)
        ]


class EquityGrid(NamedTuple):
    """A grid of starting hands or of cards, with an equity in each cell."""

    headings: Sequence[str]
    """The title of each column."""
    rows: Mapping[str, Sequence[str]]
    """By each row's title, the names of its cells, such as `AKs` or `Ah`."""
    equities: Mapping[str, float]
    """The equity for each name. A cell whose name is missing here is left empty."""
    held: Mapping[str, float] | None = None
    """For a range, the share of each starting hand that is in it. A page fills that much of the
    cell. By default every cell is full."""
    compared_with: Sequence[float] = ()
    """The equities of other grids beside this one, so that a colour means the same in each."""

    @property
    def colour_scale(self) -> ColourScale:
        return ColourScale.over([*self.equities.values(), *self.compared_with])


class HandGains(NamedTuple):
    """What each starting hand gains by being played. A loss is below 0."""

    by_hand: Mapping[str, float]
    unit: str


class RangeGrid(NamedTuple):
    """The grid of starting hands, marked with those that are in a range."""

    rows: Sequence[Sequence[str]]
    """The names of each row's cells, such as `AKs`."""
    held: Mapping[str, float]
    """By name, the share of each starting hand that is in the range. Shares of 0 are left out."""
    dropped: Mapping[str, float] | None = None
    """For a narrowed range, the share of each starting hand that was taken out of it."""
    gains: HandGains | None = None
    """If these are given, a page colours each cell by its gain, in the range or not."""


class Mosaic(NamedTuple):
    """Rows of small squares, each coloured by an equity. The text format leaves it out."""

    caption: str
    rows: Mapping[str, Mapping[str, float]]
    """By each row's title, the name and equity of each of its squares."""


class Graph(NamedTuple):
    """A line graph. The text format leaves it out."""

    title: str
    steps: Sequence[int]
    """The points of the horizontal axis, in rising order."""
    lines: Mapping[str, Sequence[float]]
    """By each line's name, its value at each of the `steps`."""
    step_title: str
    """What the steps count, for the horizontal axis."""


class SideBySide(NamedTuple):
    """Sections that a wide page shows next to each other. In text, each follows the one before."""

    sections: Sequence[Sequence["Block"]]


class PageOnly(NamedTuple):
    """Blocks that the text format leaves out."""

    blocks: Sequence["Block"]


class TextOnly(NamedTuple):
    """Blocks that a web page leaves out, such as advice on what to type next."""

    blocks: Sequence["Block"]


Block = (
    Heading
    | Sentence
    | Verdict
    | Paragraph
    | CardLine
    | Excerpt
    | NextCommand
    | Links
    | Columns
    | Bars
    | EquityGrid
    | RangeGrid
    | Graph
    | Mosaic
    | SideBySide
    | PageOnly
    | TextOnly
)


class Question(NamedTuple):
    """What the user asked. A web page opens with it, since its reader didn't type the command."""

    title: str
    given: Sequence[tuple[str, str]]
    """The label and text of each input, such as `("Board", "Js 9s 4d")`."""
    notes: Sequence[str] = ()
    """How the inputs were read, such as which hands `40%` stands for."""


def printable(text: str) -> str:
    r"""Returns a user's text with its control characters spelt out, so that no terminal obeys them.

    >>> print(printable("Ann\x1b[2J"))
    Ann\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char).strip("'") for char in text)
