"""`list`, `new` and `deal`."""

import shlex
from typing import Annotated

import typer

from handrank.api import listing, solving
from handrank.cli.commands.options import (
    Command,
    ExplainOption,
    FormatOption,
    RulesetArgument,
    SeedOption,
    TextOrJson,
    new_app,
)
from handrank.cli.formats import Format, json
from handrank.cli.formats.columns import columns
from handrank.cli.listener import TerminalListener
from handrank.cli.terminal import printable, write

app = new_app()


@app.command("list", cls=Command)
def list_rulesets(output: TextOrJson = "text") -> None:
    """List the rulesets."""
    found = listing.list_rulesets()
    if output == "json":
        write(json.render(found.to_dict()))
    else:
        cells = ((each.name, each.source, each.error or each.description) for each in found)
        rows = [list(map(printable, row)) for row in cells]
        write(columns(["Ruleset", "Source", "Description"], rows))


@app.command(cls=Command)
def new(name: Annotated[str, typer.Argument(metavar="NAME", help="Such as my_game.")]) -> None:
    """Write NAME.py, a working ruleset to edit."""
    path = str(listing.write_template(name))
    write([printable(f"Wrote {path}. Try it: solve deal {shlex.quote(path)}")])


@app.command(cls=Command)
def deal(
    ruleset: RulesetArgument,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many hands.", show_default="the game's")
    ] = None,
    seed: SeedOption = None,
    explain: ExplainOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Shuffle, deal and judge one round.

    \b
    Example: solve deal holdem --players 6
    """
    with TerminalListener().listening():
        result = solving.deal(ruleset, players=players, seed=seed, explain=explain)
    output.show(result, explain)
