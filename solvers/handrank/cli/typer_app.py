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
from handrank.cli.usage import with_example

_WHERE_TO_BEGIN = """\
Usage: solve RULESET FILE, or solve RULESET HAND..., or solve COMMAND ...

Rank card hands, and find their equities. A ruleset is a game, such as holdem.
Start with one of these:

  solve web                                 most of these, in your browser
  solve camel day7.txt                      both answers to Camel Cards
  solve holdem AsKs QdQc --board JsTs4d     each hand's equity
  solve study holdem 9% AK --board Jh9h4c   which hands are ahead, what helps
  solve flops holdem 9% AK                  which flops favour each range
  solve icm 50,30,20 --prizes 70,30         what stacks are worth, by ICM
  solve review histories/ --player Ann      a session's winnings and all-in EV
  solve deal omaha                          a random round, and who wins it
  solve edge jacks-or-better                a casino game's house edge
  solve odds threecard                      how often each kind of hand comes
  solve advise draw 'Ah Kh Qh Jh 2c'        which cards to hold
  solve play draw                           a game against the computer
  solve check camel -- python day7.py       what your own program gets wrong
  solve diagnose camel day7.txt --got 9000  which mistake gives a wrong answer
  solve grade camel class/*.py              every student's program, checked
  solve new my_game                         a game of your own, to edit

solve --help lists every command and game. Add --help to any of them for more."""

_PLAINER_COMPLAINTS = {
    "^Value error, |, unable to parse.*": "",
    "Input should be a valid integer.*": "expected an integer in plain digits, such as 2 or 1000",
    "Input should be a valid number.*": "expected a plain number, such as 2 or 0.5",
}
"""For each piece of jargon in Typer's complaints about a value, what to put in its place."""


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
@app.callback(invoke_without_command=True, subcommand_metavar="RULESET|COMMAND ...")
def solve(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Rank card hands, and find their equities.

    Start with a game (a RULESET from the list below, or your own .py file), and then a file or each
    player's hand. Or start with a command. Add --help after either to see what it takes.

    \b
    Example: solve camel day7.txt
    Example: solve holdem AsKs QQ+ --board Js9s4d
    Example: solve study --help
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
    paragraphs = [
        game.description,
        f"\b\nAn example, as a file:\n{example_file}",
        f"\b\nThe same, as arguments:\n    {example_command(ruleset)}",
        _help_on_lines(game),
        _help_on_cards(game),
    ]
    return "\n\n".join(paragraphs)


def _help_on_lines(game: Game) -> str:
    """Returns the paragraph of a game's help that says what a line may be, and what it gives."""
    sentences = [
        "Give each player's hand on a line, with or without a name, to see who wins; or each"
        " player's equity, if cards are still to come.",
        "To compare many pairs of hands, write 'hand; hand' on each line.",
    ]
    bids = (
        "Give a complete hand and its bid on each line, to add up each bid times its hand's rank."
    )
    if game.parts:  # Bids are what a puzzle is for.
        sentences.insert(0, bids)
    elif game.whole_sizes and len(game.halves) == 1:
        sentences.append(bids)
    return " ".join([*sentences, "As an argument, a line with spaces needs quotes."])


def _help_on_cards(game: Game) -> str:
    """Returns the paragraph of a game's help that says how to write cards, and any ranges."""
    deck = game.deck
    card = (
        f"a rank ({deck.ranks}) and a suit ({deck.suits})" if deck.suits else f"one of {deck.ranks}"
    )
    text = (
        f"A card is {card}. ? is an unknown card, and ?0 is the same unknown card wherever it"
        " appears."
    )
    if not game.takes_ranges:
        return text
    if game.takes_pairs:  # A player has two cards, as in hold'em.
        ranges = "QQ+,A9s-A6s,AQo:0.5 or 15%"
    elif game.deals_up:  # A player's first cards are given and the rest are dealt, as in stud.
        ranges = "A23 or AA"
    else:
        ranges = "AA**,KK**ds"
    return (
        f"{text} A player may have a range, such as {ranges}; or @FILE, for a range that is in a"
        " file; or random, for any hand."
    )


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
            for jargon, plain in _PLAINER_COMPLAINTS.items():
                error.message = re.sub(jargon, plain, error.message)
            if not error.message:  # An argument is missing, and Typer says only which.
                error.message = with_example("", self.help or "")
            raise


def _write_section(formatter: Any, title: str, rows: list[Any]) -> None:
    """Writes a titled section of the help. Each row is a name and its description."""
    with formatter.section(title):
        formatter.write_dl(rows)
