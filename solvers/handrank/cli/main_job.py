"""`solve RULESET ...`: one command for each ruleset, made when it is asked for."""

import shlex
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperCommand, TyperOption

from handrank.cli.options import (
    COURSE_TRIALS,
    Command,
    ExplainOption,
    Format,
    FormatOption,
    SeedOption,
    new_app,
)
from handrank.cli.progress import progress_bar
from handrank.cli.terminal import new_notifier, stopped_early
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.judging.reports import judge, was_interrupted
from handrank.reading.arguments import read_arguments
from handrank.reading.layouts import read_options
from handrank.registry import parts_of
from handrank.rules.layouts import Bids
from handrank.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from handrank.engine.cluster import Cluster


def command_for(ruleset: Ruleset, name: str) -> TyperCommand:
    """`name` is what the user typed for it."""
    app = new_app()

    @app.command(name, cls=Command, help=_help(ruleset, name))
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
        notify, course = new_notifier(), output is Format.COURSE
        fraction = None if margin is None else margin / 100
        effort = Effort(trials, exact or None, fraction, seed, jobs)
        if course and trials is None and not exact:
            effort = Effort(COURSE_TRIALS, seed=seed, jobs=jobs)
            if margin is not None:
                notify("--format course ignores --margin; use --trials")
        if not lines and sys.stdin and sys.stdin.isatty():
            raise InputError(
                f"expected a file, piped input or hands, as in:\n{_example(ruleset, name)}"
            )
        parts = parts_of(ruleset, part)
        options = read_options(parts[0], board or [], dead or [], prefix="--")
        layout = read_arguments(parts[0], lines or [], options, notify, lenient=course)
        if isinstance(layout, Bids) and (trials or margin):
            notify("bids have no unknown cards, so nothing is sampled")
        effort.categories = explain
        with _connected(cluster) as effort.cluster, progress_bar() as effort.watch:
            report = judge(parts, layout, effort, notify, bare=part is not None)
        output.show(report, explain)
        if was_interrupted(report):
            raise stopped_early()

    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    applies = {"board": ruleset.board, "dead": not ruleset.deck.endless, "part": ruleset.parts}
    for option in command.params:
        if isinstance(option, TyperOption):
            option.hidden = not applies.get(option.name or "", True)
    return command


def _connected(address: str | None) -> AbstractContextManager["Cluster | None"]:
    if address is None:
        return nullcontext()
    from handrank.engine.cluster import connected

    return connected(address)


def _example(ruleset: Ruleset, name: str) -> str:
    return shlex.join(["solve", name, *ruleset.example.splitlines()])


def _help(ruleset: Ruleset, name: str) -> str:
    lines = "\n".join(f"    {line}" for line in ruleset.example.splitlines())
    text = (
        f"{ruleset.description}\n\n"
        f"\b\nAn example, as a file:\n{lines}\n\n"
        f"\b\nThe same, as arguments:\n    {_example(ruleset, name)}\n\n"
        "A line is a hand and its bid, a hand of a table, or a matchup: hand; hand."
        " ? is an unknown card, and ?0 is the same unknown card wherever it appears."
    )
    ranges = " A seat may be a range, such as QQ+,AKs,A9s-A6s,AQo:0.5 or random."
    return text + ranges * ruleset.takes_ranges
