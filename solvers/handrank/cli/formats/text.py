"""Text, for people."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from handrank.cli.formats import working
from handrank.cli.formats.columns import columns
from handrank.cli.terminal import printable
from handrank.errors import counted
from handrank.judging.showdown import Showdown, wins_bet
from handrank.results import details_of
from handrank.rules.game import Game
from handrank.rules.hand import tiebreak_of
from handrank.rules.layouts import UNKNOWN, Player, Table
from handrank.rules.pots import share

if TYPE_CHECKING:
    from handrank.judging.bids import Winnings
    from handrank.judging.equities import Equity

_LONGEST_RANGE = 24


def render(result: Any, explain: bool, bare: bool) -> Iterator[str]:
    """Yields the text of any result of `solve`. With `bare`, a total of bids has no label."""
    if hasattr(result, "answers"):
        yield from _bids(result, explain, bare)
    elif hasattr(result, "matchups"):
        showdowns = details_of(result)
        yield from _explained_matchups(showdowns) if explain else _matchups(showdowns)
        yield from _tally(showdowns, result.ties)
    elif hasattr(result, "tables"):
        for index, equity in enumerate(result.tables):
            yield "\n" * bool(index) + f"Line {equity.line}"
            yield from one_table(equity, explain)
    else:
        yield from one_table(result, explain)
        if result.exact and result.seed is not None:
            yield f"Dealt with seed {result.seed}."


def _bids(winnings: "Winnings", explain: bool, bare: bool) -> Iterator[str]:
    for number, part in enumerate(details_of(winnings), 1):
        if explain:
            yield from [""] * (number > 1)
            yield from working.bids(part)
        label = f"Part {number}" if len(winnings.answers) > 1 else "Total winnings"
        yield str(part.total) if bare else f"{label}: {part.total}"


def one_table(equity: "Equity", explain: bool = False, with_counts: bool = True) -> Iterator[str]:
    outcome = details_of(equity)
    if outcome.showdown:
        yield from _ranking(outcome.showdown, explain)
        return
    yield from _common_cards(outcome.game, outcome.table)
    yield from _equities(outcome.game, outcome.table, equity, with_counts)
    if explain:
        yield from working.equities(equity)


def _common_cards(game: Game, table: Table) -> Iterator[str]:
    if set(table.board) - {UNKNOWN}:
        yield f"Board: {game.deck.write(table.board)}"
    if table.dead:
        yield f"Dead: {game.deck.write(table.dead)}"


def _ranking(showdown: Showdown, explain: bool) -> Iterator[str]:
    game, table, hands, places, *_ = showdown
    names = list(map(printable, table.names))
    order = sorted(range(len(hands)), key=places.__getitem__)
    content = {
        ">Place": lambda i: str(places[i]),
        "Hand": names.__getitem__,
        "Cards": lambda i: game.deck.write(table.players[i].cards),
        "Holds": lambda i: printable(str(hands[i])),
    }
    if table.board or any(len(player.cards) > game.size for player in table.players):
        content["Best"] = lambda i: " ".join(hands[i].best)
    if split := showdown.split:
        content[">Share"] = lambda i: f"{share(split[i]):.0%}" if i in split else ""
    if explain:
        content["Tiebreak"] = lambda i: tiebreak_of(hands[i])
    rows = [[cell(index) for cell in content.values()] for index in order]
    yield from _common_cards(game, table)
    yield from columns(list(content), rows, winners=range(len(showdown.winners) * (len(hands) > 1)))
    if explain:
        yield from map(printable, working.ranking(game, [(names[i], hands[i]) for i in order]))
    if len(hands) == 1 and (won := wins_bet(game, hands[0])) is not None:
        yield "You won the bet." if won else "You lost the bet."


def _equities(game: Game, table: Table, equity: "Equity", with_counts: bool) -> Iterator[str]:
    narrowest = min(hand.margin or 1 for hand in equity.hands)
    digits = 2 if narrowest >= 0.0001 else 4
    content = {
        "Hand": list(map(printable, table.names)),
        "Cards": [_cards(game, player) for player in table.players],
    }
    if any(hand.category for hand in equity.hands):
        content["Holds"] = [printable(hand.category or "") for hand in equity.hands]
    for key in ("wins", "ties") * with_counts:
        content[f">{key.title()}"] = [f"{getattr(hand, key):,}" for hand in equity.hands]
    for key in "equity", *("high", "low") * bool(game.second_half):
        content[f">{key.title()}"] = [f"{getattr(hand, key):.{digits}%}" for hand in equity.hands]
    if not equity.exact:
        content[">Margin"] = [f"±{(hand.margin or 0) * 100:.{digits}f}" for hand in equity.hands]
    best = max(hand.equity for hand in equity.hands)
    leaders = {index for index, hand in enumerate(equity.hands) if hand.equity == best}
    yield from columns(list(content), list(zip(*content.values(), strict=True)), leaders)
    deals = counted(equity.deals, "deal")
    if equity.exact:
        ranges = (player.range for player in table.players if player.range)
        weighted = any(min(each.weights.values()) < 1 for each in ranges)
        yield f"Exact: all {deals}{', weighted' * weighted}."
    else:
        yield f"Sampled: {deals}, seed {equity.seed}. Margins are 95%, in points."


def _cards(game: Game, player: Player) -> str:
    if not player.range:
        return game.deck.write(player.cards)
    text = " ".join(player.range.text.split())
    text = text if len(text) <= _LONGEST_RANGE else text[: _LONGEST_RANGE - 3] + "..."
    return f"{printable(text)} ({player.range.size(game.deck):,})"


def _matchups(showdowns: list[Showdown]) -> Iterator[str]:
    rows = []
    for showdown in showdowns:
        held = (
            printable(f"{player.name}: {hand}" if player.name else str(hand))
            for player, hand in zip(showdown.table.players, showdown.hands, strict=True)
        )
        rows.append([str(showdown.table.line), _verdict(showdown), *held])
    positions = [f"Hand {number}" for number in range(1, max(map(len, rows)) - 1)]
    return columns([">Line", "Winner", *positions], rows)


def _explained_matchups(showdowns: list[Showdown]) -> Iterator[str]:
    for index, showdown in enumerate(showdowns):
        yield "\n" * bool(index) + f"Line {showdown.table.line}"
        yield from _ranking(showdown, explain=True)


def _verdict(showdown: Showdown) -> str:
    names = showdown.table.names
    winners = printable(", ".join(names[index] for index in showdown.winners))
    if len(showdown.winners) == 1:
        return winners
    if showdown.split:
        return f"split: {winners}"
    return "tie" if len(showdown.winners) == len(names) else f"tie: {winners}"


def _tally(showdowns: list[Showdown], ties: int) -> Iterator[str]:
    """Yields the wins by name, since a player may change sides from line to line."""
    wins = Counter[str]()
    for showdown in showdowns:
        winners = showdown.winners
        for index, name in enumerate(showdown.table.names):
            wins[name] += winners == [index]
    yield ""
    yield from (f"{printable(name)}: {counted(count, 'win')}" for name, count in wins.items())
    yield f"Ties: {ties:,}"
