"""What the results of all the public functions share: each can show itself in any format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from handrank.errors import InputError
from handrank.showing.blocks import Block, Question
from handrank.showing.records import Record, Sheet, fields_of, sheet_of

R = TypeVar("R")
TEXT, JSON, CSV, HTML, COURSE = "text", "json", "csv", "html", "course"
COURSE_TRIALS = 10_000
_MOST_ROWS_IN_A_NOTEBOOK = 1000


class View(ABC, Generic[R]):
    """How a result is shown to people. It has whatever that needs beyond the result's JSON."""

    @abstractmethod
    def question(self, result: R) -> Question: ...

    @abstractmethod
    def blocks(self, result: R) -> Iterable[Block]: ...

    def course(self, result: R) -> Iterable[str]:
        """Returns the lines that a course's exercise expects. Any refusal comes before them."""
        raise InputError(
            "--format course has no form for this input; expected a table, matchups of five-card"
            " poker hands, or one hand of three cards"
        )


class Fixed(View[Any]):
    """A view whose blocks are made already."""

    def __init__(self, question: Question, blocks: Iterable[Block]) -> None:
        self._question, self._blocks = question, list(blocks)

    def question(self, result: object) -> Question:
        return self._question

    def blocks(self, result: object) -> Iterable[Block]:
        return self._blocks


class Result(Record):
    """A record that a public function returns. `str` gives the text that the command prints."""

    __slots__ = ("_view",)
    _view: View[Any]

    def _with(self, view: View[Any]) -> Self:
        object.__setattr__(self, "_view", view)
        return self

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1."""
        return False

    def _rows(self) -> Iterable[dict[str, Any]]:
        """Its rows of CSV. They may differ in their keys."""
        return [{k: v for k, v in self._entries().items() if not isinstance(v, dict)}]

    def _sheet(self) -> Sheet:
        return sheet_of(self._rows())

    def __str__(self) -> str:
        return "\n".join(lines_of(self, TEXT))

    def _repr_html_(self) -> str:
        from handrank.showing.html import fragment_lines

        question, blocks = self._view.question(self), self._view.blocks(self)
        return "\n".join(fragment_lines(question, blocks, _MOST_ROWS_IN_A_NOTEBOOK))

    def __reduce__(self) -> tuple[object, ...]:
        """A view may hold a plugin's code, which can't always be pickled. Its blocks can."""
        view = Fixed(self._view.question(self), self._view.blocks(self))
        return _restored, (type(self), fields_of(self), view)


def _restored(kind: type[Result], fields: dict[str, Any], view: Fixed) -> Result:
    return kind(**fields)._with(view)


def blocks_of(result: Result) -> Iterable[Block]:
    return result._view.blocks(result)


def course_of(result: Result) -> Iterable[str]:
    return result._view.course(result)


def question_of(result: Result) -> Question:
    return result._view.question(result)


def is_finding(result: Result) -> bool:
    return result._is_finding


def lines_of(result: Result, form: str, in_colour: bool = False) -> Iterable[str]:
    """Returns the result in one of the formats. Each is imported only when it is wanted."""
    if form == JSON:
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
    from handrank.showing.text import text_lines

    return text_lines(blocks_of(result), in_colour)
