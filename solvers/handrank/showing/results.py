"""What the results of all the public functions share: each can show itself in any format.

A `Result` has only the fields of its JSON. Whatever else it needs for text and HTML is in its
`View`, which turns it into *blocks*: headings, sentences, columns and so on. `lines_of` hands those
to a format.

A result's own methods are private, so that users see only its fields, `to_dict` and `to_frame`. The
code that makes a result calls `_with_view` on it, and subclasses override the methods for CSV and
for findings. Code that shows a result goes through the functions at the end of this file.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from handrank.errors import InputError
from handrank.showing.blocks import Block, Question
from handrank.showing.records import Record, Sheet, fields_of, sheet_of

if TYPE_CHECKING:
    import pandas

ShownResult = TypeVar("ShownResult")

TEXT = "text"
JSON = "json"
CSV = "csv"
HTML = "html"
GRADESCOPE = "gradescope"
"""The JSON that Gradescope expects of an autograder."""
COURSE = "course"
"""The format with the exact text that two programming courses expect of students' programs."""
COURSE_TRIALS = 10_000
"""How many deals `--format course` samples by default, as the program of one course, in C, does."""

_MOST_ROWS_IN_A_NOTEBOOK = 1000


class View(ABC, Generic[ShownResult]):
    """How one kind of result is shown to people."""

    @abstractmethod
    def question(self, result: ShownResult) -> Question:
        """Returns what was asked. A page starts with it, since its reader saw no command."""

    @abstractmethod
    def blocks(self, result: ShownResult) -> Iterable[Block]:
        """Returns the answer, as the headings, sentences and columns that a format renders."""

    def course(self, result: ShownResult) -> Iterable[str]:
        """Returns the lines of `--format course`, or refuses a result that no course asks for.

        This default refuses. An override that may refuse must do so before its first line.
        """
        raise InputError(
            "--format course has no form for this input; expected the hands of one deal, matchups"
            " of five-card poker hands, or one hand of three cards"
        )


class FixedView(View[Any]):
    """A view whose question and blocks have been made already, so it ignores the result."""

    def __init__(self, question: Question, blocks: Iterable[Block]) -> None:
        self._question = question
        self._blocks = list(blocks)

    def question(self, result: object) -> Question:
        return self._question

    def blocks(self, result: object) -> Iterable[Block]:
        return self._blocks


class Result(Record):
    """A record that a public function returns. `str` gives the text that the command prints."""

    __slots__ = ("_view",)
    _view: View[Any]

    def to_frame(self) -> "pandas.DataFrame":
        """The rows and columns of `--format csv`, as a DataFrame. This needs pandas.

        >>> import handrank
        >>> handrank.narrow("holdem", "KK:0.5,QQ", "Kh 9h 4c", keep="set").to_frame()
          combination  weight
        0        KsKd     0.5
        1        KsKc     0.5
        2        KdKc     0.5
        """
        from handrank.showing.frame import frame_of

        return frame_of(self._sheet())

    def _with_view(self, view: View[Any]) -> Self:
        """Gives a new result its view, and returns the same result."""
        object.__setattr__(self, "_view", view)  # A result is frozen, so `=` would be refused.
        return self

    @property
    def _is_finding(self) -> bool:
        """Whether the result reports a fault, so that the command should exit with status 1."""
        return False

    def _csv_rows(self) -> Iterable[dict[str, Any]]:
        """Returns the result's rows of CSV, which may differ in their keys.

        By default there is one row, with each item of the JSON but the dicts, which fit no cell.
        """
        items = self._json_items().items()
        return [{key: value for key, value in items if not isinstance(value, dict)}]

    def _sheet(self) -> Sheet:
        """Returns the result as CSV. A result with very many rows overrides this to save memory."""
        return sheet_of(self._csv_rows())

    def __str__(self) -> str:
        return "\n".join(lines_of(self, TEXT))

    def _repr_html_(self) -> str:
        """Returns the HTML that a notebook shows for the result."""
        from handrank.showing.html import fragment_lines

        lines = fragment_lines(question_of(self), blocks_of(self), _MOST_ROWS_IN_A_NOTEBOOK)
        return "\n".join(lines)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the result with its view's blocks, since a view may hold a plugin's code."""
        view = FixedView(question_of(self), blocks_of(self))
        return _restored, (type(self), fields_of(self), view)


def _restored(kind: type[Result], fields: dict[str, Any], view: FixedView) -> Result:
    """Makes a result again, from what was pickled."""
    return kind(**fields)._with_view(view)


def question_of(result: Result) -> Question:
    """Returns the title and the user's inputs, with which a result's web page opens."""
    return result._view.question(result)


def blocks_of(result: Result) -> Iterable[Block]:
    """Returns a result's display, for a format to render or for a larger result to include."""
    return result._view.blocks(result)


def course_of(result: Result) -> Iterable[str]:
    """Returns the lines of a result in `--format course`."""
    return result._view.course(result)


def is_finding(result: Result) -> bool:
    """Whether the result reports a fault, such as a program that failed its check."""
    return result._is_finding


def lines_of(result: Result, form: str, in_colour: bool = False) -> Iterable[str]:
    """Returns the lines of a result in the format `form`. Only that format's code is imported.

    `in_colour` affects only text. Raises `ValueError` for an unknown format.
    """
    if form == TEXT:
        from handrank.showing.text import text_lines

        return text_lines(blocks_of(result), in_colour)
    if form in (JSON, GRADESCOPE):
        from handrank.showing.json import json_lines

        return json_lines(result)
    if form == CSV:
        from handrank.showing.csv import csv_lines

        return csv_lines(result._sheet())
    if form == HTML:
        from handrank.showing.html import page_lines

        return page_lines(question_of(result), blocks_of(result))
    if form == COURSE:
        return course_of(result)
    raise ValueError(f"there is no format {form!r}")
