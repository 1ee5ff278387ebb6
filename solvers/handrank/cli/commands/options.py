"""The options that several commands share."""

import re
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperArgument, TyperCommand

from handrank.api.listing import names
from handrank.cli.formats import Format
from handrank.cli.terminal import writing


def new_app() -> typer.Typer:
    """Returns a Typer app with plain help, since Rich would read a user's text as markup.

    A paragraph of help is refilled unless its first line is a backspace.
    """
    return typer.Typer(add_completion=False, rich_markup_mode=None)


class Command(TyperCommand):
    """Keeps Python's types, and the words of Typer's validator, out of help and errors."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[object, object]]] = {}
        for each in self.get_params(ctx):
            if isinstance(each, TyperArgument):
                sections.setdefault("Arguments", []).append((each.metavar, each.help))
            elif row := each.get_help_record(ctx):
                sections.setdefault("Options", []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            with writing():  # Typer prints help from here.
                return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            error.message = re.sub("^Value error, |, unable to parse.*", "", error.message)
            raise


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
        autocompletion=names,
    ),
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help="Repeat the random cards of an earlier run.")
]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Show the working.")]
LinesArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE | LINE",
        help="A file, or - for standard input; or the lines themselves.",
        show_default=False,
    ),
]
BoardOption = Annotated[list[str] | None, typer.Option(metavar="CARDS", help="The board so far.")]
DeadOption = Annotated[
    list[str] | None, typer.Option(metavar="CARDS", help="Cards never to be dealt.")
]
TrialsOption = Annotated[
    int | None, typer.Option(metavar="N", help="Sample exactly this many deals.")
]
ExactOption = Annotated[bool, typer.Option("--exact", help="Count every deal.")]
MarginOption = Annotated[
    float | None,
    typer.Option(
        metavar="POINTS",
        help="Unless counting is quick, sample to this 95% margin.",
        show_default="0.05",
    ),
]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to use.", show_default="all cores")
]
