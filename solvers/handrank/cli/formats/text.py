"""Text, for people."""

from collections import Counter
from collections.abc import Iterator

from handrank.cli.formats import working
from handrank.cli.formats.columns import columns
from handrank.cli.terminal import printable
from handrank.errors import counted
from handrank.judging.reports import BidsReport, MatchupsReport, Report, TableReport, TablesReport
from handrank.judging.showdown import Showdown, wins_bet
from handrank.judging.tables import Outcome
from handrank.rules.hand import tiebreak_of
from handrank.rules.layouts import UNKNOWN, Player, Table
from handrank.rules.pots import share
from handrank.rules.ruleset import Ruleset

_LONGEST_RANGE = 24


def render(report: Report, explain: bool) -> Iterator[str]:
    match report:
        case BidsReport():
            yield from _bids(report, explain)
        case TableReport(ruleset, outcome, seed):
            yield from _table(ruleset, outcome, explain)
            if seed is not None:
                yield f"Dealt with seed {seed}."
        case TablesReport(ruleset, outcomes):
            for index, outcome in enumerate(outcomes):
                yield "\n" * bool(index) + f"Line {outcome.table.line}"
                yield from _table(ruleset, outcome, explain)
        case MatchupsReport():
            yield from _explained_matchups(report) if explain else _matchups(report)
            yield from _tally(report)


def _bids(report: BidsReport, explain: bool) -> Iterator[str]:
    for number, part in enumerate(report.parts, 1):
        if explain:
            yield from [""] * (number > 1)
            yield from working.bids(part)
        label = f"Part {number}" if len(report.parts) > 1 else "Total winnings"
        yield str(part.total) if report.bare else f"{label}: {part.total}"


def _table(ruleset: Ruleset, outcome: Outcome, explain: bool) -> Iterator[str]:
    if outcome.showdown:
        yield from _ranking(ruleset, outcome.showdown, explain)
        return
    yield from _common_cards(ruleset, outcome.table)
    yield from _equities(ruleset, outcome)
    if explain:
        yield from working.equities(ruleset, outcome)


def _common_cards(ruleset: Ruleset, table: Table) -> Iterator[str]:
    if set(table.board) - {UNKNOWN}:
        yield f"Board: {ruleset.deck.write(table.board)}"
    if table.dead:
        yield f"Dead: {ruleset.deck.write(table.dead)}"


def _ranking(ruleset: Ruleset, showdown: Showdown, explain: bool) -> Iterator[str]:
    table, hands, places = showdown.table, showdown.hands, showdown.places
    names = list(map(printable, table.names))
    order = sorted(range(len(hands)), key=places.__getitem__)
    content = {
        ">Place": lambda i: str(places[i]),
        "Hand": names.__getitem__,
        "Cards": lambda i: ruleset.deck.write(table.players[i].cards),
        "Holds": lambda i: str(hands[i]),
    }
    if table.board or any(len(player.cards) > ruleset.size for player in table.players):
        content["Best"] = lambda i: " ".join(hands[i].best)
    if split := showdown.split:
        content[">Share"] = lambda i: f"{share(split[i]):.0%}" if i in split else ""
    if explain:
        content["Tiebreak"] = lambda i: tiebreak_of(hands[i])
    rows = [[cell(index) for cell in content.values()] for index in order]
    yield from _common_cards(ruleset, table)
    yield from columns(list(content), rows, winners=range(len(showdown.winners) * (len(hands) > 1)))
    if explain:
        yield from working.ranking(ruleset, [(names[index], hands[index]) for index in order])
    if len(hands) == 1 and (won := wins_bet(ruleset, hands[0])) is not None:
        yield "You won the bet." if won else "You lost the bet."


def _equities(ruleset: Ruleset, outcome: Outcome) -> Iterator[str]:
    table, equity = outcome.table, outcome.equity
    narrowest = min(hand.margin or 1 for hand in equity.hands)
    digits = 2 if narrowest >= 0.0001 else 4
    rows = [
        [
            printable(name),
            _cards(ruleset, player),
            f"{hand.wins:,}",
            f"{hand.ties:,}",
            f"{hand.equity:.{digits}%}",
            "" if hand.margin is None else f"±{hand.margin * 100:.{digits}f}",
        ]
        for name, player, hand in zip(table.names, table.players, equity.hands, strict=True)
    ]
    best = max(hand.equity for hand in equity.hands)
    leaders = {index for index, hand in enumerate(equity.hands) if hand.equity == best}
    header = ["Hand", "Cards", ">Wins", ">Ties", ">Equity", "" if equity.exact else ">Margin"]
    yield from columns(header, rows, leaders)
    deals = counted(equity.deals, "deal")
    if equity.exact:
        ranges = (player.range for player in table.players if player.range)
        weighted = any(min(each.weights.values()) < 1 for each in ranges)
        yield f"Exact: all {deals}{', weighted' * weighted}."
    else:
        yield f"Sampled: {deals}, seed {equity.seed}. Margins are 95%, in points."


def _cards(ruleset: Ruleset, player: Player) -> str:
    if not player.range:
        return ruleset.deck.write(player.cards)
    text = " ".join(player.range.text.split())
    text = text if len(text) <= _LONGEST_RANGE else text[: _LONGEST_RANGE - 3] + "..."
    return f"{text} ({len(player.range.weights)})"


def _matchups(report: MatchupsReport) -> Iterator[str]:
    rows = []
    for showdown in report.showdowns:
        held = (
            f"{printable(player.name)}: {hand}" if player.name else str(hand)
            for player, hand in zip(showdown.table.players, showdown.hands, strict=True)
        )
        rows.append([str(showdown.table.line), _verdict(showdown), *held])
    positions = [f"Hand {number}" for number in range(1, max(map(len, rows)) - 1)]
    return columns([">Line", "Winner", *positions], rows)


def _explained_matchups(report: MatchupsReport) -> Iterator[str]:
    for index, showdown in enumerate(report.showdowns):
        yield "\n" * bool(index) + f"Line {showdown.table.line}"
        yield from _ranking(report.ruleset, showdown, explain=True)


def _verdict(showdown: Showdown) -> str:
    names = showdown.table.names
    winners = printable(", ".join(names[index] for index in showdown.winners))
    if len(showdown.winners) == 1:
        return winners
    if showdown.split:
        return f"split: {winners}"
    return "tie" if len(showdown.winners) == len(names) else f"tie: {winners}"


def _tally(report: MatchupsReport) -> Iterator[str]:
    """By name, since a player may change sides from line to line."""
    wins = Counter[str]()
    for showdown in report.showdowns:
        winners = showdown.winners
        for index, name in enumerate(showdown.table.names):
            wins[name] += winners == [index]
    yield ""
    yield from (f"{printable(name)}: {counted(count, 'win')}" for name, count in wins.items())
    yield f"Ties: {report.ties:,}"
