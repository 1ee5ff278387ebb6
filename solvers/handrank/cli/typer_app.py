"""This module is the full parser, with help, completion and complaints about usage. It uses Typer.

Typer expects a fixed set of decorated functions. But here any ruleset's name is a command, even the
path of a plugin, and the commands are records in `commands.py`. So `_CommandGroup` looks each name
up as it is needed, and `_typer_command` makes the function that Typer expects from the record.

The *main job* is the command that a ruleset's name stands for, as in `solve holdem AsKs QdQc`.

Typer's types for a context and a help formatter are private, so they are `Any` here.
"""

import re
from collections.abc import Container
from inspect import Parameter, Signature
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from handrank.api.command_support import Game, find, names
from handrank.cli.commands import (
    COMMANDS,
    COMMANDS_BY_AUDIENCE,
    command_named,
    example_command,
    main_job,
)
from handrank.cli.grouping import group_words
from handrank.cli.options import RULESET, Option
from handrank.cli.running import Command, run
from handrank.cli.terminal import exit_if_output_fails, write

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

_VALIDATOR_JARGON = "^Value error, |, unable to parse.*"
"""What to cut from Typer's complaint about a value, as in `..., unable to parse string`."""


class _CommandGroup(TyperGroup):
    """All that may follow `solve`: the named commands, and the main job of any ruleset."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parses as usual, with no traceback if help or a completion script can't be printed."""
        with exit_if_output_fails():
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Returns the name and the command for the first of `args`, and the words for it to parse.

        Typer calls this to run a command, and also to complete a word at the shell's prompt.
        """
        name, *words = args
        is_completing = ctx.resilient_parsing
        # Completing a word must never run a plugin's code.
        is_built_in = name in COMMANDS or name in names()
        if name.startswith("-") or (is_completing and not is_built_in):
            return super().resolve_command(ctx, args)

        if not is_completing:
            # This rejoins lists that the shell has split, such as `--board Kh 7s 2c`.
            grouped = group_words(name, command_named(name), words)
            if grouped:
                words = grouped.for_typer()
        if name in COMMANDS:
            return super().resolve_command(ctx, [name, *words])
        return name, _main_job_with_help(name), words

    def list_commands(self, ctx: Any) -> list[str]:
        """Returns the first words that the shell may complete."""
        return [*names(), *COMMANDS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Returns the command of this name, or None.

        For a ruleset it is only a description to list. `resolve_command` makes the one that runs.
        """
        if cmd_name in names():
            return TyperCommand(cmd_name, help=find(cmd_name).description)
        if cmd_name in COMMANDS:
            return _typer_command(cmd_name, COMMANDS[cmd_name])
        return None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Writes the lists in `solve --help`: the commands by audience, and then the rulesets."""
        for title, commands in COMMANDS_BY_AUDIENCE.items():
            summaries = [(name, COMMANDS[name].help.splitlines()[0]) for name in commands]
            _write_section(formatter, title, summaries)
        _write_section(formatter, "Rulesets", [(name, find(name).description) for name in names()])


# The help is plain, here and in each command, since Rich would read a user's text as markup.
app = typer.Typer(cls=_CommandGroup, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(is_asked_for: bool) -> None:
    """Prints the version and ends the command, if `--version` was given."""
    if is_asked_for:
        from importlib.metadata import version

        write([f"handrank {version('handrank')}"])
        raise typer.Exit


# Typer calls this before any command, or alone if there is none. Its docstring is the help.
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


def _main_job_with_help(ruleset: str) -> TyperCommand:
    """Returns the command `solve RULESET`, with help that lists only the options its game uses."""
    game = find(ruleset, others=list(COMMANDS))
    hidden = []
    if not game.board:
        hidden.append("board")
    if game.deck.endless:  # As with dice, no card is ever used up.
        hidden.append("dead")
    if not game.parts:  # Only a puzzle, such as Camel Cards, has parts.
        hidden.append("part")
    command = main_job(ruleset)._replace(help=_help_for_game(game, ruleset))
    return _typer_command(ruleset, command, hidden)


def _help_for_game(game: Game, ruleset: str) -> str:
    """Returns the text of `solve RULESET --help`. `ruleset` is the game as the user typed it."""
    example_file = "\n".join(f"    {line}" for line in game.example.splitlines())
    # Typer doesn't wrap a paragraph whose first line is `\b`.
    text = (
        f"{game.description}\n\n"
        f"\b\nAn example, as a file:\n{example_file}\n\n"
        f"\b\nThe same, as arguments:\n    {example_command(ruleset)}\n\n"
        "A line is a hand and its bid, a hand of a table, or a matchup: hand; hand."
        " ? is an unknown card, and ?0 is the same unknown card wherever it appears."
    )
    if not game.takes_ranges:
        return text
    if game.takes_pairs:  # A player has two cards, as in hold'em.
        ranges = "QQ+,A9s-A6s,AQo:0.5 or 15%"
    elif game.deals_up:  # A player's first cards are given and the rest are dealt, as in stud.
        ranges = "A23 or AA"
    else:
        ranges = "AA**,KK**ds"
    return f"{text} A seat may be a range, such as {ranges}; or @FILE, for one that is in a file."


def _typer_command(name: str, command: Command, hidden: Container[str] = ()) -> TyperCommand:
    """Returns Typer's form of a command. `hidden` names any options to leave out of its help."""

    def call(**values: Any) -> None:
        """Runs the command, and exits with its status. Typer passes None for what wasn't typed."""
        typed = {key: value for key, value in values.items() if value is not None}
        raise typer.Exit(run(command, typed))

    # Typer learns the parameters from a function's signature, so `call` is given one.
    parameters = [_parameter(argument, _typer_argument(argument)) for argument in command.arguments]
    for option in command.options:
        parameters.append(_parameter(option, _typer_option(option, option.name in hidden)))
    vars(call)["__signature__"] = Signature(parameters)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}

    # An app with just one command turns into that command, and not into a group.
    own_app = typer.Typer(add_completion=False, rich_markup_mode=None)
    own_app.command(name, cls=_PlainCommand, help=command.help)(call)
    typer_command = typer.main.get_command(own_app)
    assert isinstance(typer_command, TyperCommand)
    return typer_command


def _parameter(option: Option, typer_details: object) -> Parameter:
    """Returns a parameter as one would write it for Typer.

    For `--seed`, it is `seed: Annotated[int | None, typer.Option(...)] = None`.
    """
    kind: Any = Literal[option.choices] if option.choices else option.kind
    if option.is_repeatable:
        kind = list[kind]
    if option.is_required:
        annotation = Annotated[kind, typer_details]
        return Parameter(option.name, Parameter.KEYWORD_ONLY, annotation=annotation)
    or_none = Annotated[kind | None, typer_details]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, annotation=or_none, default=None)


def _typer_argument(argument: Option) -> object:
    """Returns Typer's description of an argument. The shell can complete a ruleset's name."""
    completion = names if argument is RULESET else None
    return typer.Argument(metavar=argument.metavar, help=argument.help, autocompletion=completion)


def _typer_option(option: Option, is_hidden: bool) -> object:
    """Returns Typer's description of an option, with its default in its help."""
    text = option.help
    if option.default_in_words:
        text += f" By default, {option.default_in_words}."
    metavar = "|".join(option.choices) if option.choices else option.metavar
    return typer.Option(
        option.flag, metavar=metavar, help=text, case_sensitive=False, hidden=is_hidden
    )


class _PlainCommand(TyperCommand):
    """A command that keeps Python's types, and the jargon of Typer's validator, from the user."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Writes the lists of arguments and options in the help. An argument shows no type."""
        arguments = []
        options = []
        for parameter in self.get_params(ctx):
            if isinstance(parameter, TyperArgument):
                arguments.append((parameter.metavar, parameter.help))
            elif row := parameter.get_help_record(ctx):  # A hidden option has none.
                options.append(row)
        if arguments:
            _write_section(formatter, "Arguments", arguments)
        _write_section(formatter, "Options", options)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parses as usual, with plainer complaints, and no traceback if help can't be printed."""
        try:
            with exit_if_output_fails():
                return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            error.message = re.sub(_VALIDATOR_JARGON, "", error.message)
            raise


def _write_section(formatter: Any, title: str, rows: list[Any]) -> None:
    """Writes a titled section of the help. Each row is a name and its description."""
    with formatter.section(title):
        formatter.write_dl(rows)
