"""Odds, edges and advice, as text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

import typer

from handrank.casino.advice import Advice
from handrank.casino.dealer import Action, Edge
from handrank.casino.odds import Odds, OddsReport
from handrank.cli.formats.charts import bar
from handrank.cli.formats.columns import columns
from handrank.cli.formats.records import Record
from handrank.cli.terminal import WIDTH, printable, wrapped
from handrank.errors import counted
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable, listed
from handrank.rules.ruleset import Ruleset

_SUIT_COLOURS = {"c": "green", "d": "bright_blue", "h": "red"}


def odds_text(report: OddsReport) -> Iterator[str]:
    ruleset, halves, bet, seed = report
    for title, odds in zip(["High", "Low"], halves, strict=False):
        yield from _odds_table(odds, title if ruleset.split_with else "Category", bet and bet.pays)
        hands = counted(odds.total, "hand")
        if odds.exact:
            yield f"Exact: all {hands} of {_dealt(ruleset, odds)}."
        else:
            yield f"Sampled: {hands}, seed {seed}. Margins are 95%, in points."
        yield from [""] * (odds is not halves[-1])
    if bet:
        margin = "" if bet.margin is None else f" ±{bet.margin * 100:.4f}"
        yield f"House edge: {bet.edge:.4%}{margin} of the stake{_in_your_favour(bet.edge)}."


def _odds_table(odds: Odds, title: str, pays: Paytable | None) -> Iterator[str]:
    counts, most = [count for _, count in odds.rows], max(count for _, count in odds.rows)
    content = {
        title: [printable(name) for name, _ in odds.rows],
        ">Count": [f"{count:,}" for count in counts],
        ">Chance": [f"{count / odds.total:.4%}" for count in counts],
        ">1 in": [f"{odds.total / count:,.2f}" if count else "-" for count in counts],
    }
    if not odds.exact:
        content[">Margin"] = [f"±{odds.margin(count) * 100:.4f}" for count in counts]
    if pays:
        content[">Pays"] = [*map(str, pays), *["loses"] * (len(counts) - len(pays))]
    taken = sum(max(map(len, [name, *cells])) + 2 for name, cells in content.items())
    content[""] = [bar(count / most, width=max(WIDTH - 1 - taken, 5)) for count in counts]
    return columns(list(content), list(zip(*content.values(), strict=True)))


def _dealt(ruleset: Ruleset, odds: Odds) -> str:
    if ruleset.board and not ruleset.plays_any:
        return f"{counted(ruleset.dealt_size, 'card')} and a board of {ruleset.board}"
    return counted(ruleset.dealt_size + ruleset.board, "card") + ", in every order" * odds.ordered


def odds_json(report: OddsReport) -> Record:
    record, *lows = (_odds_record(odds, report.seed) for odds in report.halves)
    record |= {"low": lows[0]} if lows else {}
    if bet := report.bet:
        record |= {"edge": bet.edge} | ({} if bet.margin is None else {"margin": bet.margin})
    return record


def _odds_record(odds: Odds, seed: int) -> Record:
    counts = Counter[str]()
    for name, count in odds.rows:
        counts[name] += count
    record: Record = {"exact": odds.exact, "total": odds.total, "counts": counts}
    return record | ({} if odds.exact else {"seed": seed})


def edge_text(ruleset: Ruleset, bonus: Paytable, edge: Edge) -> Iterator[str]:
    yield f"House edge: {edge.edge:.4%} of the ante{_in_your_favour(edge.edge)}."
    if edge.weakest and edge.played < edge.hands:
        ranks = "-".join(card if card == "Jk" else card[0] for card in edge.weakest.best)
        strategy = f"play {ranks} ({edge.weakest.category}) or better, and fold the rest"
        strategy += f". That plays {edge.played / edge.hands:.2%} of hands"
    else:
        strategy = f"{'play' if edge.played else 'fold'} every hand"
    yield from wrapped(f"Best strategy: {strategy}.")
    if edge.exceptions:
        folded = counted(edge.exceptions, "hand")
        yield from wrapped(f"Of those as strong, it folds {folded}: solve advise tells which.")
    yield from wrapped(f"Ante bonus, to one: {listed(ruleset, bonus)}.")
    yield f"Exact: all {counted(edge.deals, 'deal')}."


def edge_json(edge: Edge) -> Record:
    weakest = edge.weakest and edge.weakest.best
    return {"edge": edge.edge, "deals": edge.deals, "weakest": weakest}


def _in_your_favour(edge: float) -> str:
    return ", which favours the player" * (edge < 0)


def advice_text(ruleset: Ruleset, advice: Advice, most: int | None = None) -> Iterator[str]:
    if isinstance(advice.choices[0], Action):
        title, style, meaning = "Action", "+.4f", "the expected gain, in antes"
    elif advice.pays is None:
        title, style = "Hold", ".4%"
        meaning = "the expected share of all hands that the final hand beats"
    else:
        title, style = "Hold", ".4f"
        meaning = f"the expected payout of one coin, at {'-'.join(map(str, advice.pays))}"
    rows = [
        [
            format(choice.value, style),
            choice.name
            if isinstance(choice, Action)
            else coloured(ruleset.deck.spell(choice.cards)),
        ]
        for choice in advice.choices[:most]
    ]
    yield from columns([">Value", title], rows)
    yield from wrapped(f"A value is {meaning}.")


def advice_json(ruleset: Ruleset, advice: Advice) -> Iterator[Record]:
    for choice in advice.choices:
        if isinstance(choice, Action):
            yield {"action": choice.name, "value": choice.value}
        else:
            yield {"hold": ruleset.deck.spell(choice.cards), "value": choice.value}


def described(hand: Hand) -> str:
    return f"{coloured(hand.cards)}  {printable(str(hand))}"


def coloured(cards: Sequence[str]) -> str:
    """In the four colours of online card rooms; spades are the terminal's own."""
    styled = (typer.style(card, fg=_SUIT_COLOURS.get(card[1:]), bold=True) for card in cards)
    return " ".join(styled) or "none"
