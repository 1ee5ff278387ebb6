"""`diagnose`, `audit` and `check`. This file is imported only when one of them is wanted."""

from typing import Annotated, Literal

import typer

from handrank import registry
from handrank.cli.formats import findings
from handrank.cli.options import Command, RulesetArgument, SeedOption, TextOrJson, new_app
from handrank.cli.terminal import FINDING, new_notifier, write
from handrank.engine.effort import Effort
from handrank.errors import InputError, Notify
from handrank.rules.ruleset import Ruleset
from handrank.tutoring import diagnosis
from handrank.tutoring.audit import audit_bids, audit_matchups
from handrank.tutoring.check import check as check_program
from handrank.tutoring.exercises import Judging, Totalling
from handrank.tutoring.files import read_file
from handrank.tutoring.solver import mistakes_of

app = new_app()

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="Bids or matchups; - for standard input.")
]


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
    notify, rules = new_notifier(), registry.find(ruleset)
    registry.parts_of(rules, part)  # Refuses a part that the game lacks.
    parts, found = registry.parts_of(rules), read_file(rules, file, notify)
    if not found.lines:
        raise InputError(f"{file}: this is one table, with no total; expected bids or matchups")
    _note_if_no_mistakes(rules, notify)
    result = diagnosis.diagnose(parts, part and part - 1, found.content, got)
    if output == "json":
        write(findings.diagnosis_json(result, found, got))
    else:
        write(findings.diagnosis_text(result, found, got, len(parts) > 1, explain))
    if result.right_for is None and not result.findings:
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
    notify, rules = new_notifier(), registry.find(ruleset)
    found = read_file(rules, file, notify)
    if complete and not found.lines:
        raise InputError(f"{file}: this is one table; --complete expects bids or matchups")
    _note_if_no_mistakes(rules, notify)
    if isinstance(found.content, diagnosis.BidsFile):
        result = audit_bids(rules, found.content.bids)
    else:
        result = audit_matchups(rules, found.content.matchups)
    lines = [
        *map(Totalling(rules).line, result.bids),
        *map(Judging(rules, found.ten).line, result.matchups),
    ]
    if output == "json":
        write(findings.audit_json(result, lines if complete else None))
    else:
        write(lines if complete else findings.audit_text(result))
    if result.missed and not complete:
        raise typer.Exit(FINDING)


@app.command(cls=Command)
def check(
    ruleset: RulesetArgument,
    command: Annotated[
        list[str],
        typer.Argument(
            metavar="COMMAND", help="After --. It gets a file for {}, or else piped input."
        ),
    ],
    part: Annotated[
        int | None, typer.Option(metavar="1|2", help="The part it answers.", show_default="1")
    ] = None,
    seed: SeedOption = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.01, max=86_400, help="The limit on each run.")
    ] = 10,
    ten: Annotated[Literal["T", "0", "10"], typer.Option(help="How it reads a poker ten.")] = "T",
    output: TextOrJson = "text",
) -> None:
    """Test your own program, and shrink what fails.

    For Camel Cards it gets bids, and the last whole number that it prints is its answer.
    Otherwise it gets matchups (hand; hand), and prints 1, 2 or tie for each, or a course's report.

    \b
    Example: solve check camel --part 2 -- python day7.py {}
    """
    rules, seed = registry.parts_of(registry.find(ruleset), part)[0], Effort(seed=seed).seed
    _note_if_no_mistakes(rules, new_notifier())
    result = check_program(rules, command, seed, timeout, ten)
    write((findings.check_json if output == "json" else findings.check_text)(result, seed))
    if result.failure:
        raise typer.Exit(FINDING)


def _note_if_no_mistakes(ruleset: Ruleset, notify: Notify) -> None:
    if not mistakes_of(ruleset):
        notify(f"{ruleset.name} has no known mistakes")
