"""`solve RULESET ...`: one command for each ruleset, made when it is asked for."""

import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperCommand, TyperOption

from handrank.api.solving import CommandLine, solve
from handrank.cli.commands.options import (
    Command,
    ExplainOption,
    Format,
    FormatOption,
    SeedOption,
    new_app,
)
from handrank.cli.listener import TerminalListener
from handrank.errors import InputError

if TYPE_CHECKING:
    from handrank.rules.game import Game


def command_for(game: "Game", name: str) -> TyperCommand:
    """Returns the command for one game. `name` is what the user typed for it."""
    app = new_app()

    @app.command(name, cls=Command, help=_help(game, name))
    def main_job(
        lines: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="FILE | LINE",
                help="A file, or - for standard input; or the lines themselves.",
                show_default=False,
            ),
        ] = None,
        board: Annotated[
            list[str] | None, typer.Option(metavar="CARDS", help="The board so far.")
        ] = None,
        dead: Annotated[
            list[str] | None, typer.Option(metavar="CARDS", help="Cards never to be dealt.")
        ] = None,
        part: Annotated[
            int | None, typer.Option(metavar="1|2", help="Only this part: just its total.")
        ] = None,
        explain: ExplainOption = False,
        output: FormatOption = Format.TEXT,
        trials: Annotated[
            int | None, typer.Option(metavar="N", help="Sample exactly this many deals.")
        ] = None,
        exact: Annotated[bool, typer.Option("--exact", help="Count every deal.")] = False,
        margin: Annotated[
            float | None,
            typer.Option(
                metavar="POINTS",
                help="Unless counting is quick, sample to this 95% margin.",
                show_default="0.05",
            ),
        ] = None,
        seed: SeedOption = None,
        jobs: Annotated[
            int | None, typer.Option(metavar="N", help="Threads to use.", show_default="all cores")
        ] = None,
        cluster: Annotated[
            str | None,
            typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
        ] = None,
    ) -> None:
        terminal, course = TerminalListener(), output is Format.COURSE
        if course and trials is None and not exact:
            from handrank.cli.formats.course import TRIALS

            if margin is not None:
                terminal.note("--format course ignores --margin; use --trials")
            trials, margin = TRIALS, None
        if not lines and sys.stdin and sys.stdin.isatty():
            raise InputError(
                f"expected a file, piped input or hands, as in:\n{_example(game, name)}"
            )
        with terminal.listening():
            result = solve(
                game,
                CommandLine(lines or [], lenient=course),
                board=board or "",
                dead=dead or "",
                part=part,
                explain=explain,
                trials=trials,
                exact=exact or None,
                margin=None if margin is None else margin / 100,
                seed=seed,
                jobs=jobs,
                cluster=cluster,
            )
        output.show(result, explain, bare=part is not None)
        terminal.exit_if_interrupted()

    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    applies = {"board": game.board, "dead": not game.deck.endless, "part": game.parts}
    for option in command.params:
        if isinstance(option, TyperOption):
            option.hidden = not applies.get(option.name or "", True)
    return command


def _example(game: "Game", name: str) -> str:
    return shlex.join(["solve", name, *game.example.splitlines()])


def _help(game: "Game", name: str) -> str:
    lines = "\n".join(f"    {line}" for line in game.example.splitlines())
    text = (
        f"{game.description}\n\n"
        f"\b\nAn example, as a file:\n{lines}\n\n"
        f"\b\nThe same, as arguments:\n    {_example(game, name)}\n\n"
        "A line is a hand and its bid, a hand of a table, or a matchup: hand; hand."
        " ? is an unknown card, and ?0 is the same unknown card wherever it appears."
    )
    ranges = " A seat may be a range, such as QQ+,AKs,A9s-A6s,AQo:0.5 or random."
    return text + ranges * game.takes_ranges
