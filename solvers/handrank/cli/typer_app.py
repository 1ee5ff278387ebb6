"""The full parser, with help and completion. A ruleset's name is a command too."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from handrank.api.games import find, names
from handrank.cli.commands import COMMANDS, example_of, main_job
from handrank.cli.sorting_words import sorted_words
from handrank.cli.terminal import write, writing
from handrank.cli.typer_commands import for_typer

_BY_AUDIENCE = {
    "Commands for poker players": "study narrow flops icm review",
    "For casino players and game designers": "odds edge advise play",
    "For puzzle solvers and students": "check diagnose audit",
    "For teachers": "grade generate",
    "For inventors of games": "list new deal",
}
_WHERE_TO_BEGIN = """\
Usage: solve RULESET FILE, or solve RULESET LINE...

Rank card hands, and find their equities. Start with one of these:

  solve camel day7.txt                     both answers to Camel Cards
  solve holdem AsKs QdQc --board JsTs4d    each hand's equity
  solve study holdem 9% AK --board Jh9h4c  which hands are ahead, and what helps
  solve flops holdem 9% AK                 which flops favour each range
  solve icm 50,30,20 --prizes 70,30        what a tournament's stacks are worth
  solve review histories/ --player Ann     a night's winnings, and its luck
  solve deal omaha                         a round, dealt and judged
  solve edge jacks-or-better               a machine's return, at best play
  solve odds threecard                     how often each category is dealt
  solve advise draw 'Ah Kh Qh Jh 2c'       which cards to hold
  solve play draw                          a game against the computer
  solve check camel -- python day7.py      what your own program gets wrong
  solve diagnose camel day7.txt --got N    which mistake gives your wrong total
  solve grade camel class/*.py             a whole class's programs, checked
  solve new my_game                        a ruleset of your own, to edit

solve --help lists every command and ruleset."""


class Commands(TyperGroup):
    """The commands and the rulesets. Typer's context type is private, hence `Any`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with writing():  # Typer prints help, and scripts for completion, from here.
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return [*names(), *COMMANDS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Returns a command. A ruleset's has only its description, for help and completion."""
        if cmd_name in names():
            summary = find(cmd_name).description
            return TyperCommand(cmd_name, help=summary)
        return for_typer(cmd_name, COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections = {
            title: [(name, COMMANDS[name].help.partition("\n")[0]) for name in commands.split()]
            for title, commands in _BY_AUDIENCE.items()
        }
        sections["Rulesets"] = [(name, find(name).description) for name in names()]
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        (name, *rest), commands = args, list(COMMANDS)
        # Completing a word must never run a plugin's code.
        completing = ctx.resilient_parsing and name not in names()
        if name.startswith("-") or (completing and name not in commands):
            return super().resolve_command(ctx, args)
        if not ctx.resilient_parsing:
            words = sorted_words(name, COMMANDS.get(name) or main_job(name), rest)
            rest = words.spelt_out() if words else rest
        if name in commands:
            return super().resolve_command(ctx, [name, *rest])
        return name, _command_for(name), rest


def _command_for(name: str) -> TyperCommand:
    """Returns the main job for one game, with its own help. `name` is what the user typed."""
    game = find(name, others=list(COMMANDS))
    lines = "\n".join(f"    {line}" for line in game.example.splitlines())
    text = (
        f"{game.description}\n\n"
        f"\b\nAn example, as a file:\n{lines}\n\n"
        f"\b\nThe same, as arguments:\n    {example_of(name)}\n\n"
        "A line is a hand and its bid, a hand of a table, or a matchup: hand; hand."
        " ? is an unknown card, and ?0 is the same unknown card wherever it appears."
    )
    if game.takes_ranges:
        wide = "A23 or AA" if game.deals_up else "AA**,KK**ds"
        terms = "QQ+,A9s-A6s,AQo:0.5 or 15%" if game.takes_pairs else wide
        text += f" A seat may be a range, such as {terms}; or @FILE, for one that is in a file."
    applies = {"board": game.board, "dead": not game.deck.endless, "part": game.parts}
    hidden = [option for option, does in applies.items() if not does]
    return for_typer(name, main_job(name)._replace(help=text), hidden)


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
