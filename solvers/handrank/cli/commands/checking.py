"""`diagnose`, `audit` and `check`. This file is imported only when one of them is wanted."""

from importlib import import_module
from types import ModuleType
from typing import Annotated, Literal

import typer

from handrank.api import teaching
from handrank.api.solving import CommandLine
from handrank.cli.commands.options import Command, RulesetArgument, SeedOption, TextOrJson, new_app
from handrank.cli.formats import json
from handrank.cli.listener import TerminalListener
from handrank.cli.terminal import FINDING, write

app = new_app()

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="Bids or matchups; - for standard input.")
]


def _text() -> ModuleType:
    """Returns the module of their text. It needs NumPy, and `solve --help` imports this file."""
    return import_module("handrank.cli.formats.findings")


@app.command(cls=Command)
def diagnose(
    ruleset: RulesetArgument,
    file: FileArgument,
    got: Annotated[
        int, typer.Option(metavar="N", help="Your total; for matchups, the first hand's wins.")
    ],
    part: Annotated[
        int | None, typer.Option(metavar="1|2", help="The part it answers.", show_default="either")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give the right total too.")] = False,
    output: TextOrJson = "text",
) -> None:
    """Find which mistake gives your wrong total.

    \b
    Example: solve diagnose camel day7.txt --got 250000000
    """
    with TerminalListener().listening():
        result = teaching.diagnose(ruleset, CommandLine([file]), got, part=part)
    write(json.indented(result) if output == "json" else _text().diagnosis_text(result, explain))
    if result.answer != got and not result.mistakes:
        raise typer.Exit(FINDING)


@app.command(cls=Command)
def audit(
    ruleset: RulesetArgument,
    file: FileArgument,
    complete: Annotated[
        bool, typer.Option("--complete", help="Print only lines to add, which catch the rest.")
    ] = False,
    output: TextOrJson = "text",
) -> None:
    """Find which mistakes your test file would miss.

    \b
    Example: solve audit holdem tests.txt --complete
    """
    with TerminalListener().listening():
        result = teaching.audit(ruleset, CommandLine([file]), complete=complete)
    write(json.indented(result) if output == "json" else _text().audit_text(result))
    if result.missed and not complete:
        raise typer.Exit(FINDING)


@app.command(cls=Command)
def check(
    ruleset: RulesetArgument,
    command: Annotated[
        list[str],
        typer.Argument(
            metavar="COMMAND", help="After --. It gets a file for '{}', or else piped input."
        ),
    ],
    part: Annotated[
        int | None,
        typer.Option(metavar="1|2", help="The part to check.", show_default="each that it prints"),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--input", metavar="NAME", help="The file that it opens. Yours stays as it is."
        ),
    ] = None,
    seed: SeedOption = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The limit on each run.")] = 10,
    ten: Annotated[Literal["T", "0", "10"], typer.Option(help="How it reads a poker ten.")] = "T",
    output: TextOrJson = "text",
) -> None:
    """Test your own program, and find what it gets wrong.

    For Camel Cards it gets bids, and prints the total of either part or both.
    Otherwise it gets matchups (hand; hand), and prints 1, 2 or tie for each, or a course's report.

    \b
    Example: solve check camel -- python day7.py '{}'
    Example: solve check camel --input input.txt -- python day7.py
    """
    with TerminalListener().listening():
        result = teaching.check(
            ruleset, command, part=part, seed=seed, timeout=timeout, ten=ten, input=name
        )
    write(json.indented(result) if output == "json" else _text().check_text(result))
    if not result.passed:
        raise typer.Exit(FINDING)
