"""`odds`, `edge`, `advise` and `play`. This file is imported only when one of them is wanted."""

from typing import Annotated, Any

import typer

from handrank.api import betting
from handrank.cli.commands.options import Command, RulesetArgument, SeedOption, TextOrJson, new_app
from handrank.cli.formats import json, wagers
from handrank.cli.listener import TerminalListener
from handrank.cli.terminal import write

app = new_app()


def _paytable(purpose: str, shown_default: str | bool = False) -> Any:
    text = f"{purpose}, from the best category down; or by name, as in 'flush=5'."
    return typer.Option(metavar="PAYOUTS", help=text, show_default=shown_default)


PaysOption = Annotated[
    str | None, _paytable("A machine's payouts for one, or a raise's to one", "the game's")
]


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
    with (terminal := TerminalListener()).listening():
        result = betting.odds(ruleset, pays=pays, seed=seed)
    write(json.indented(result) if output == "json" else wagers.odds_text(result))
    terminal.exit_if_interrupted()


@app.command(cls=Command)
def edge(
    ruleset: RulesetArgument,
    pays: PaysOption = None,
    bonus: Annotated[str | None, _paytable("A dealer's ante bonus: to one", "the game's")] = None,
    output: TextOrJson = "text",
) -> None:
    """Find the house edge of a whole game, at best play.

    \b
    Example: solve edge jacks-or-better --pays 800-50-25-8-5-4-3-2-1
    """
    with TerminalListener().listening():
        result = betting.edge(ruleset, bonus=bonus, pays=pays)
    write(json.indented(result) if output == "json" else wagers.edge_text(result))


@app.command(cls=Command)
def advise(
    ruleset: RulesetArgument,
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="The cards dealt to you.")],
    pays: PaysOption = None,
    dealer: Annotated[str, typer.Option(metavar="CARDS", help="What the dealer shows.")] = "",
    output: TextOrJson = "text",
) -> None:
    """Rank the ways to hold a hand, or to play or fold it.

    \b
    Example: solve advise jacks-or-better 'Ah Kh Qh Jh 9h'
    """
    with TerminalListener().listening():
        result = betting.advise(ruleset, " ".join(hand), pays=pays, dealer=dealer)
    write(json.render(result) if output == "json" else wagers.hand_and_advice_text(result))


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

    with TerminalListener().listening():
        sitting = betting.sit_down(ruleset, chips, seed)
    play_at_terminal(*sitting)
