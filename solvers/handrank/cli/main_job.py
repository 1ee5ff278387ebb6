"""Running `solve RULESET ...`, once its command line is read."""

import shlex
import sys
from typing import TYPE_CHECKING, NamedTuple

from handrank.api.solving import CommandLine, solve
from handrank.cli.formats import Format
from handrank.cli.listener import TerminalListener
from handrank.errors import InputError

if TYPE_CHECKING:
    from handrank.rules.game import Game


class MainJob(NamedTuple):
    game: "Game"
    name: str
    """What the user typed for the game."""
    lines: list[str] | None = None
    board: list[str] | None = None
    dead: list[str] | None = None
    part: int | None = None
    explain: bool = False
    output: Format = Format.TEXT
    trials: int | None = None
    exact: bool = False
    margin: float | None = None
    """In points, where the library takes a fraction."""
    seed: int | None = None
    jobs: int | None = None
    cluster: str | None = None


def run(job: MainJob) -> None:
    terminal, course = TerminalListener(), job.output is Format.COURSE
    if course and job.trials is None and not job.exact:
        from handrank.cli.formats.course import TRIALS

        if job.margin is not None:
            terminal.note("--format course ignores --margin; use --trials")
        job = job._replace(trials=TRIALS, margin=None)
    if not job.lines and sys.stdin and sys.stdin.isatty():
        example = example_command(job.game, job.name)
        raise InputError(f"expected a file, piped input or hands, as in:\n{example}")
    with terminal.listening():
        result = solve(
            job.name,
            CommandLine(job.lines or [], lenient=course),
            board=job.board or "",
            dead=job.dead or "",
            part=job.part,
            explain=job.explain,
            trials=job.trials,
            exact=job.exact or None,
            margin=None if job.margin is None else job.margin / 100,
            seed=job.seed,
            jobs=job.jobs,
            cluster=job.cluster,
        )
    job.output.show(result, job.explain, bare=job.part is not None)
    terminal.exit_if_interrupted()


def example_command(game: "Game", name: str) -> str:
    return shlex.join(["solve", name, *game.example.splitlines()])
