"""What the parts of the page share: the fields that were sent, and the messages that go back.

A part is a generator that takes a `PageForm`. It yields `Described` as soon as it knows what the
form should show, and `Answers` once it has results. Later answers replace earlier ones.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handrank.api.page_support import Game, cards_in, grid_of
from handrank.errors import InputError
from handrank.feedback import flag_of, option
from handrank.showing.blocks import Block, NextCommand
from handrank.showing.results import Result
from handrank.web.games import GameShelf
from handrank.web.uploads import Uploads


class FieldError(InputError):
    """Bad input that is to be shown beside one field."""

    def __init__(self, field_name: str, message: str) -> None:
        super().__init__(message)
        self.field_name = field_name


@dataclass
class PageForm:
    """The text of the page's fields, by their names."""

    fields: Mapping[str, str]
    shelf: GameShelf
    uploads: Uploads
    labels: dict[str, str] = field(default_factory=dict)
    """A field's name, by what the library calls it at the start of an error, such as `hand 2`."""

    def __getitem__(self, name: str) -> str:
        """Returns a field's text, which is empty if the field wasn't sent."""
        return self.fields.get(name, "").strip()

    def game(self) -> Game:
        with blaming("game"):
            return self.shelf.game_named(self["game"])

    def filled(self, *names: str) -> dict[str, Any]:
        """Returns the text of those of these fields that aren't empty, as a call's keywords."""
        self.labels |= {option(name): name for name in names}
        return {name: self[name] for name in names if self[name]}

    def numbered(self, prefix: str) -> list[str]:
        """Returns the names of the fields such as `player1` and `player2`, in order."""
        names = [name for name in self.fields if re.fullmatch(f"{prefix}[0-9]{{1,2}}", name)]
        return sorted(names, key=lambda name: int(name.removeprefix(prefix)))

    def field_error(self, error: InputError) -> FieldError:
        """Returns an error with the field that it starts by naming, if it names any."""
        if isinstance(error, FieldError):
            return error
        for label in sorted(self.labels, key=len, reverse=True):
            if re.match(rf"{re.escape(label)}\b", str(error)):
                return FieldError(self.labels[label], str(error).removeprefix(f"{label}: "))
        return FieldError("", str(error))


@contextmanager
def blaming(field_name: str) -> Iterator[None]:
    """Shows any bad input within beside this field."""
    try:
        yield
    except InputError as error:
        raise FieldError(field_name, str(error)) from None


class Described(NamedTuple):
    """What some fields' controls should show, such as the cards in a picker."""

    by_field: dict[str, dict[str, Any]]


class Answer(NamedTuple):
    """One result, and the command that gives it."""

    result: Result
    command: NextCommand
    change_blocks: Callable[[Iterable[Block]], Iterable[Block]] = iter
    """Returns the result's blocks as the page shows them, such as with links for its commands."""
    hidden_folder: str = ""
    """The start of the paths of any uploaded files, which is left out of what is shown."""


class Answers(NamedTuple):
    """All the results that a pane should now show."""

    answers: Sequence[Answer]


Message = Described | Answers
Part = Callable[[PageForm], Iterator[Message]]


def command_of(*words: str, **options: str | bool | Sequence[str]) -> NextCommand:
    """Returns a command with some options. An option with a list is given once for each item.

    >>> command_of("pushfold", "holdem", stacks="9,9", calls=["BB: AA"], explain=True).text
    "solve pushfold holdem --stacks 9,9 --calls 'BB: AA' --explain"
    """
    all_words = list(words)
    for name, value in options.items():
        if isinstance(value, bool):
            all_words += [flag_of(name)] if value else []
        else:
            for text in [value] if isinstance(value, str) else value:
                all_words += [flag_of(name), text]
    return NextCommand(all_words)


def describe_hands(game: Game, text: str) -> dict[str, Any]:
    """Returns what a field's picker and grid show. An error is left for the question to find."""
    described: dict[str, Any] = {"cards": cards_in(game, text), "grid": None}
    with suppress(InputError):
        grid = grid_of(game, "range", text)
        described["grid"] = grid and grid._asdict()
    return described
