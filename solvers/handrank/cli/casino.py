"""`odds`, `edge`, `advise` and `play`. This file is imported only when one of them is wanted."""

from typing import Annotated, Any

import typer

from handrank import registry
from handrank.cli.options import Command, RulesetArgument, SeedOption, TextOrJson, new_app
from handrank.cli.progress import progress_bar
from handrank.cli.terminal import new_notifier, stopped_early, write
from handrank.engine.effort import Effort
from handrank.reading.paytables import read_paytable

# `solve --help` imports this file too, so what needs NumPy is imported within the commands.

app = new_app()


def _paytable(purpose: str, shown_default: str | bool = False) -> Any:
    text = f"{purpose}, from the best category down."
    return typer.Option(metavar="PAYOUTS", help=text, show_default=shown_default)


@app.command(cls=Command)
def odds(
    ruleset: RulesetArgument,
    pays: Annotated[str | None, _paytable("Add the house edge of this paytable: to one")] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="Repeat a sample, if hands are too many to count."),
    ] = None,
    output: TextOrJson = "text",
) -> None:
    """Count how often each category is dealt.

    \b
    Example: solve odds threecard --pays 40-30-6-4-1
    """
    from handrank.casino.odds import odds_report
    from handrank.cli.formats import casino
    from handrank.cli.formats.json import json_text

    rules, effort = registry.find(ruleset), Effort(seed=seed)
    paytable = None if pays is None else read_paytable(rules, "--pays", pays)
    with progress_bar() as effort.watch:
        report = odds_report(rules, paytable, effort, new_notifier())
    write(json_text(casino.odds_json(report)) if output == "json" else casino.odds_text(report))
    if report.halves[-1].interrupted:
        raise stopped_early()


@app.command(cls=Command)
def edge(
    ruleset: RulesetArgument,
    bonus: Annotated[str | None, _paytable("The ante bonus: to one", "the game's")] = None,
    output: TextOrJson = "text",
) -> None:
    """Find the house edge of the ante and play bets.

    \b
    Example: solve edge threecard --bonus 4-3-1
    """
    from handrank.casino.betting import DEALER, betting_of
    from handrank.casino.dealer import Dealer
    from handrank.cli.formats import casino
    from handrank.cli.formats.json import json_text

    rules = registry.find(ruleset)
    betting_of(rules, [DEALER], "ante and play bets; for a paytable's edge, use solve odds --pays")
    pays = rules.bonus if bonus is None else read_paytable(rules, "--bonus", bonus)
    with progress_bar() as watch:
        found = Dealer(rules, pays, watch).edge()
    as_json = output == "json"
    write(json_text(casino.edge_json(found)) if as_json else casino.edge_text(rules, pays, found))


@app.command(cls=Command)
def advise(
    ruleset: RulesetArgument,
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="The cards dealt to you.")],
    pays: Annotated[
        str | None, _paytable("Value a draw by this machine's paytable: for one", "the game's")
    ] = None,
    output: TextOrJson = "text",
) -> None:
    """Rank the ways to hold a hand, or to play or fold it.

    \b
    Example: solve advise jacks-or-better 'Ah Kh Qh Jh 9h'
    """
    from handrank.casino.advice import advice_on
    from handrank.cli.formats import casino
    from handrank.cli.formats.json import json_lines

    rules = registry.find(ruleset)
    paytable = None if pays is None else read_paytable(rules, "--pays", pays)
    with progress_bar() as watch:
        advice = advice_on(rules, " ".join(hand), paytable, watch)
    if output == "json":
        write(json_lines({}, "choices", casino.advice_json(rules, advice)))
    else:
        write([casino.described(advice.hand), *casino.advice_text(rules, advice)])


@app.command(cls=Command)
def play(
    ruleset: RulesetArgument,
    chips: Annotated[int, typer.Option(metavar="N", help="Your stack at the start.")] = 100,
    seed: SeedOption = None,
) -> None:
    """Play for chips, with advice if you ask.

    \b
    Example: solve play draw --chips 250
    """
    from handrank.cli.playing import play_at_terminal

    play_at_terminal(registry.find(ruleset), chips, Effort(seed=seed).seed)
