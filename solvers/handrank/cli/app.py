"""The commands. A ruleset's name is a command too."""

import gc
import io
import sys
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from handrank import rulesets
from handrank.cli.main_job import command_for
from handrank.cli.options import COURSE_TRIALS, ExplainOption, Format, FormatOption, SeedOption
from handrank.cli.terminal import BAD_INPUT, complain, write
from handrank.engine.effort import Effort
from handrank.errors import InputError, unknown_name
from handrank.judging.dealing import deal_and_judge


class Commands(TyperGroup):
    """Loads a ruleset only when it is named. Typer keeps its context's type private, hence Any."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*rulesets.names(), *self.commands]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name.lower() in rulesets.names():
            return command_for(rulesets.find(cmd_name))
        if cmd_name in self.commands or ctx.resilient_parsing:
            return self.commands.get(cmd_name)
        raise unknown_name("ruleset or command", cmd_name, self.list_commands(ctx))


app = typer.Typer(cls=Commands, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        write([f"handrank {version('handrank')}"])
        raise typer.Exit


@app.callback(invoke_without_command=True, subcommand_metavar="RULESET [FILE | LINE...]")
def solve(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Rank card hands, and find their equities.

    Start with one of these, or with solve RULESET --help:

        solve camel day7.txt
        solve holdem AsKs QdQc --board JsTs4d
    """
    if context.invoked_subcommand is None:
        write([context.get_help()])


@app.command("list")
def list_rulesets(
    output: Annotated[
        Literal["text", "json"],
        typer.Option("--format", case_sensitive=False, help="How to print the list."),
    ] = "text",
) -> None:
    """List the rulesets."""
    from handrank.cli.formats.columns import columns
    from handrank.cli.formats.json import json_lines

    found = [
        {"name": name, "description": rulesets.find(name).description, "source": "built-in"}
        for name in rulesets.names()
    ]
    if output == "json":
        write(json_lines({}, "rulesets", found))
    else:
        rows = [[each["name"], each["source"], each["description"]] for each in found]
        write(columns(["Ruleset", "Source", "Description"], rows))


@app.command()
def deal(
    ruleset: Annotated[
        str, typer.Argument(metavar="RULESET", help="The game.", autocompletion=rulesets.names)
    ],
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many hands.", show_default="the game's")
    ] = None,
    seed: SeedOption = None,
    explain: ExplainOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Shuffle, deal and judge one round."""
    effort = Effort(COURSE_TRIALS if output is Format.COURSE else None, seed=seed)
    output.show(deal_and_judge(rulesets.find(ruleset), players, effort), explain)


def main() -> None:
    # A large file is millions of small tuples with no cycles; looking for some doubles its time.
    gc.set_threshold(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    try:
        app()
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
