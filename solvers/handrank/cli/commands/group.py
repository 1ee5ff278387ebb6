"""The commands. A ruleset's name is a command too."""

from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from handrank.api.listing import find, names
from handrank.cli.commands.for_ruleset import command_for
from handrank.cli.terminal import write, writing

_WHERE_TO_BEGIN = """\
Usage: solve RULESET FILE, or solve RULESET LINE...

Rank card hands, and find their equities. Start with one of these:

  solve camel day7.txt                     both answers to Camel Cards
  solve holdem AsKs QdQc --board JsTs4d    each hand's equity
  solve study holdem 9% AK --board Jh9h4c  which hands are ahead, and what helps
  solve deal omaha                         a round, dealt and judged
  solve edge jacks-or-better               a machine's return, at best play
  solve odds threecard                     how often each category is dealt
  solve advise draw 'Ah Kh Qh Jh 2c'       which cards to hold
  solve play draw                          a game against the computer
  solve check camel -- python day7.py      what your own program gets wrong
  solve diagnose camel day7.txt --got N    which mistake gives your wrong total
  solve new my_game                        a ruleset of your own, to edit

solve --help lists every command and ruleset."""

_MODULE_OF = {
    "study": "studying",
    **dict.fromkeys(["list", "new", "deal"], "games"),
    **dict.fromkeys(["odds", "edge", "advise", "play"], "gambling"),
    **dict.fromkeys(["diagnose", "audit", "check"], "checking"),
}
"""Each command's module is imported only when it is wanted, to keep start-up quick."""


@cache
def _commands_in(module: str) -> Any:
    return typer.main.get_group(import_module(f"handrank.cli.commands.{module}").app).commands


class Commands(TyperGroup):
    """The commands and the rulesets. Typer's context type is private, hence `Any`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with writing():  # Typer prints help, and scripts for completion, from here.
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return [*names(), *_MODULE_OF]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Returns a command. A ruleset's has only its description, for help and completion."""
        if cmd_name in names():
            summary = find(cmd_name).description
            return TyperCommand(cmd_name, help=summary)
        if cmd_name in _MODULE_OF:
            return _commands_in(_MODULE_OF[cmd_name])[cmd_name]
        return None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections = {"Commands": list(_MODULE_OF), "Rulesets": names()}
        for title, listed in sections.items():
            helps = ((name, self.get_command(ctx, name).help) for name in listed)
            with formatter.section(title):
                formatter.write_dl([(name, text.partition("\n")[0]) for name, text in helps])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        (name, *rest), commands = args, list(_MODULE_OF)
        # Completing a word must never run a plugin's code.
        completing = ctx.resilient_parsing and name not in names()
        if name in commands or name.startswith("-") or completing:
            return super().resolve_command(ctx, args)
        return name, command_for(find(name, others=commands), name), rest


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
