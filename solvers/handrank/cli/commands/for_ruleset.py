"""`solve RULESET ...`: one command for each ruleset, made when it is asked for."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperCommand, TyperOption

from handrank.cli.commands.options import (
    BoardOption,
    Command,
    DeadOption,
    ExactOption,
    ExplainOption,
    FormatOption,
    JobsOption,
    LinesArgument,
    MarginOption,
    SeedOption,
    TrialsOption,
    new_app,
)
from handrank.cli.formats import Format
from handrank.cli.main_job import MainJob, example_command, run

if TYPE_CHECKING:
    from handrank.rules.game import Game


def command_for(game: "Game", name: str) -> TyperCommand:
    """Returns the command for one game. `name` is what the user typed for it."""
    app = new_app()

    @app.command(name, cls=Command, help=_help(game, name))
    def main_job(
        lines: LinesArgument = None,
        board: BoardOption = None,
        dead: DeadOption = None,
        part: Annotated[
            int | None, typer.Option(metavar="1|2", help="Only this part: just its total.")
        ] = None,
        explain: ExplainOption = False,
        output: FormatOption = Format.TEXT,
        trials: TrialsOption = None,
        exact: ExactOption = False,
        margin: MarginOption = None,
        seed: SeedOption = None,
        jobs: JobsOption = None,
        cluster: Annotated[
            str | None,
            typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
        ] = None,
    ) -> None:
        how = part, explain, output, trials, exact, margin, seed, jobs, cluster
        run(MainJob(game, name, lines, board, dead, *how))

    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    applies = {"board": game.board, "dead": not game.deck.endless, "part": game.parts}
    for option in command.params:
        if isinstance(option, TyperOption):
            option.hidden = not applies.get(option.name or "", True)
    return command


def _help(game: "Game", name: str) -> str:
    lines = "\n".join(f"    {line}" for line in game.example.splitlines())
    text = (
        f"{game.description}\n\n"
        f"\b\nAn example, as a file:\n{lines}\n\n"
        f"\b\nThe same, as arguments:\n    {example_command(game, name)}\n\n"
        "A line is a hand and its bid, a hand of a table, or a matchup: hand; hand."
        " ? is an unknown card, and ?0 is the same unknown card wherever it appears."
    )
    if not game.takes_ranges:
        return text
    wide = "A23 or AA" if game.deals_up else "AA**,KK**ds"
    terms = "QQ+,A9s-A6s,AQo:0.5 or 15%" if game.takes_pairs else wide
    return f"{text} A seat may be a range, such as {terms}; or @FILE, for one that is in a file."
