"""A command's record, as Typer's own kind of command."""

import re
from collections.abc import Container
from inspect import Parameter, Signature
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperArgument, TyperCommand

from handrank.api.games import names
from handrank.cli.options import RULESET, Option
from handrank.cli.running import Command, run
from handrank.cli.terminal import writing


def for_typer(name: str, command: Command, hidden: Container[str] = ()) -> TyperCommand:
    """`hidden` has the names of any options to leave out of the help."""

    def call(**values: Any) -> None:
        raise typer.Exit(run(command, {k: v for k, v in values.items() if v is not None}))

    parameters = [_parameter(each, _argument(each)) for each in command.arguments]
    parameters += [_parameter(it, _option(it, it.name in hidden)) for it in command.options]
    vars(call)["__signature__"] = Signature(parameters)
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    # The help is plain, since Rich would read a user's text as markup.
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=_PlainCommand, help=command.help)(call)
    made = typer.main.get_command(app)
    assert isinstance(made, TyperCommand)
    return made


def _argument(argument: Option) -> object:
    completion = names if argument is RULESET else None
    return typer.Argument(metavar=argument.metavar, help=argument.help, autocompletion=completion)


def _option(option: Option, is_hidden: bool) -> object:
    choices = "|".join(option.kind) if isinstance(option.kind, tuple) else None
    return typer.Option(
        option.flag,
        metavar=choices or option.metavar,
        help=f"{option.help} By default, {option.usual}." if option.usual else option.help,
        case_sensitive=False,
        hidden=is_hidden,
    )


def _parameter(option: Option, details: object) -> Parameter:
    kind: Any = list[str] if option.kind is list else option.kind
    kind = Literal[kind] if isinstance(kind, tuple) else kind
    if option.is_required:
        return Parameter(option.name, Parameter.KEYWORD_ONLY, annotation=Annotated[kind, details])
    annotation = Annotated[kind | None, details]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, annotation=annotation, default=None)


class _PlainCommand(TyperCommand):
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
