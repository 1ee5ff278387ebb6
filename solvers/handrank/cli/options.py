"""The options that several commands share."""

from enum import StrEnum
from importlib import import_module
from typing import Annotated, Literal

import typer

from handrank import registry
from handrank.cli.terminal import write
from handrank.judging.reports import Report

COURSE_TRIALS = 10_000


def new_app() -> typer.Typer:
    """Its help is plain: Rich's would show flags as taking a value, and read text as markup.

    A paragraph of help is refilled unless its first line is a backspace.
    """
    return typer.Typer(add_completion=False, rich_markup_mode=None)


class Format(StrEnum):
    """Each is a module of `formats`, with a function `render`."""

    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    COURSE = "course"

    def show(self, report: Report, explain: bool) -> None:
        write(import_module(f"handrank.cli.formats.{self}").render(report, explain))


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
TextOrJson = Annotated[
    Literal["text", "json"],
    typer.Option("--format", case_sensitive=False, help="How to print the result."),
]
RulesetArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULESET",
        help="A name from solve list, or a plugin's file.",
        autocompletion=registry.names,
    ),
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help="Repeat the random cards of an earlier run.")
]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Show the working.")]
