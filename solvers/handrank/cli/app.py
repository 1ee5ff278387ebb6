"""The commands. A ruleset's name is a command too."""

import gc
import shlex
import sys
from functools import cache
from importlib import import_module
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from handrank import registry
from handrank.cli.main_job import command_for
from handrank.cli.options import (
    COURSE_TRIALS,
    Command,
    ExplainOption,
    Format,
    FormatOption,
    RulesetArgument,
    SeedOption,
    TextOrJson,
)
from handrank.cli.terminal import BAD_INPUT, complain, printable, set_up_streams, write
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.judging.dealing import deal_and_judge

_WHERE_TO_BEGIN = """\
Usage: solve RULESET FILE, or solve RULESET LINE...

Rank card hands, and find their equities. Start with one of these:

  solve camel day7.txt                   both answers to Camel Cards
  solve holdem AsKs QdQc --board JsTs4d  each hand's equity
  solve deal omaha                       a round, dealt and judged
  solve odds threecard                   how often each category is dealt
  solve advise draw 'Ah Kh Qh Jh 2c'     which cards to hold
  solve play draw                        a game against the computer
  solve diagnose camel day7.txt --got N  which mistake gives your wrong total
  solve new my_game                      a ruleset of your own, to edit

solve --help lists every command and ruleset."""

_MODULE_OF = {
    **dict.fromkeys(["odds", "edge", "advise", "play"], "casino"),
    **dict.fromkeys(["diagnose", "audit", "check"], "tutoring"),
}
"""These commands are imported only when they are wanted, to keep start-up quick."""


@cache
def _commands_in(module: str) -> Any:
    group = typer.main.get_command(import_module(f"handrank.cli.{module}").app)
    return cast(TyperGroup, group).commands


class Commands(TyperGroup):
    """Loads a ruleset only when it is named. Typer keeps its context's type private, hence Any."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*registry.names(), *self.commands, *_MODULE_OF]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """For the help and for completion, which need only a line on each game."""
        if cmd_name in registry.names():
            summary = registry.find(cmd_name).description
            return TyperCommand(cmd_name, help=summary)
        if cmd_name in _MODULE_OF:
            return _commands_in(_MODULE_OF[cmd_name])[cmd_name]
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections = {"Commands": [*self.commands, *_MODULE_OF], "Rulesets": registry.names()}
        for title, names in sections.items():
            helps = ((name, self.get_command(ctx, name).help) for name in names)
            with formatter.section(title):
                formatter.write_dl([(name, text.partition("\n")[0]) for name, text in helps])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        (name, *rest), commands = args, [*self.commands, *_MODULE_OF]
        # Completing a word must never run a plugin's code.
        completing = ctx.resilient_parsing and name not in registry.names()
        if name in commands or name.startswith("-") or completing:
            return super().resolve_command(ctx, args)
        return name, command_for(registry.find(name, others=commands), name), rest


app = typer.Typer(cls=Commands, pretty_exceptions_enable=False, rich_markup_mode=None)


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

    A RULESET is one of those below, or a plugin. solve RULESET --help shows its input and options.
    """
    if context.invoked_subcommand is None:
        write([_WHERE_TO_BEGIN])


@app.command("list", cls=Command)
def list_rulesets(output: TextOrJson = "text") -> None:
    """List the rulesets."""
    from handrank.cli.formats.columns import columns
    from handrank.cli.formats.json import json_lines

    found = list(registry.listings())
    if output == "json":
        records = ({k: v for k, v in each._asdict().items() if v or k != "error"} for each in found)
        write(json_lines({}, "rulesets", records))
    else:
        cells = ((each.name, each.source, each.description or each.error) for each in found)
        rows = [list(map(printable, row)) for row in cells]
        write(columns(["Ruleset", "Source", "Description"], rows))


@app.command(cls=Command)
def new(name: Annotated[str, typer.Argument(metavar="NAME", help="Such as my_game.")]) -> None:
    """Write NAME.py, a working ruleset to edit."""
    from handrank.registry.template import write_template

    path = str(write_template(name))
    write([printable(f"Wrote {path}. Try it: solve deal {shlex.quote(path)}")])


@app.command(cls=Command)
def deal(
    ruleset: RulesetArgument,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many hands.", show_default="the game's")
    ] = None,
    seed: SeedOption = None,
    explain: ExplainOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Shuffle, deal and judge one round.

    \b
    Example: solve deal holdem --players 6
    """
    effort = Effort(COURSE_TRIALS if output is Format.COURSE else None, seed=seed)
    output.show(deal_and_judge(registry.find(ruleset), players, effort), explain)


def main() -> None:
    # A large file is millions of small tuples with no cycles; looking for some doubles its time.
    gc.set_threshold(1_000_000)
    set_up_streams()
    try:
        # On Windows, Typer would take `????` for a pattern of file names.
        app(windows_expand_args=False)
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
