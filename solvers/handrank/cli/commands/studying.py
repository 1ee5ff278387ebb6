"""`study`."""

import sys
from typing import Annotated, Literal

import typer

from handrank.api import solving
from handrank.cli.commands.options import (
    BoardOption,
    Command,
    DeadOption,
    ExactOption,
    JobsOption,
    LinesArgument,
    MarginOption,
    RulesetArgument,
    SeedOption,
    TrialsOption,
    new_app,
)
from handrank.cli.formats import csv, json, study
from handrank.cli.listener import TerminalListener
from handrank.cli.terminal import write
from handrank.errors import InputError

app = new_app()
_RENDERS = {"text": study.render, "json": json.render, "csv": csv.render_study}


@app.command("study", cls=Command)
def study_spot(
    ruleset: RulesetArgument,
    lines: LinesArgument = None,
    board: BoardOption = None,
    dead: DeadOption = None,
    output: Annotated[
        Literal["text", "json", "csv"],
        typer.Option("--format", case_sensitive=False, help="How to print the result."),
    ] = "text",
    trials: TrialsOption = None,
    exact: ExactOption = False,
    margin: MarginOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
) -> None:
    """Break equities down by hand and by next card.

    \b
    Example: solve study holdem QQ+,AKs 22+,AJs+,KQs --board Jh9h4c
    A seat may be a hand, a range, or @FILE for a range that is in a file.
    """
    if not lines and sys.stdin and sys.stdin.isatty():
        raise InputError("expected seats, as in:\nsolve study holdem QQ+,AKs 15% --board Jh9h4c")
    with (terminal := TerminalListener()).listening():
        result = solving.study(
            ruleset,
            solving.CommandLine(lines or []),
            board or "",
            dead or "",
            trials=trials,
            exact=exact or None,
            margin=None if margin is None else margin / 100,
            seed=seed,
            jobs=jobs,
        )
    write(_RENDERS[output](result))
    terminal.exit_if_interrupted()
