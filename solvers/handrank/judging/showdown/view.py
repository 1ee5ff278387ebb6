"""The blocks of a table whose cards are all known."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from more_itertools import run_length

from handrank.deals import UNKNOWN, each_form
from handrank.judging.showdown.places import Showdown, wins_bet
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.pots import share
from handrank.showing.blocks import (
    CARDS,
    FIGURES,
    WORDS,
    Block,
    CardLine,
    Column,
    Columns,
    Sentence,
)


def common_cards(board: str, dead: str) -> list[CardLine]:
    shown = {"Board": board if board.strip(f"{UNKNOWN} ") else "", "Dead": dead}
    return [CardLine(label, cards) for label, cards in shown.items() if cards]


def ranking(showdown: Showdown, explain: bool) -> Iterator[Block]:
    game, table, hands, places, split, alike = showdown
    rows = alike.order() if alike else None
    order = sorted(range(len(places)), key=places.__getitem__) if rows is None else rows.tolist()
    names, write = table.names, game.deck.write

    def column(title: str, cell: Callable[[int], str], kind: str = WORDS) -> Column:
        return Column(title, list(map(cell, order)), kind)

    has_spare = any(len(it.cards) + len(table.board) > game.size for it in each_form(table.players))
    has_best = has_spare or bool(table.board and not game.scoring)
    columns = [
        Column("Place", list(run_length.decode(_runs_of(places))), FIGURES),
        column("Hand", names.__getitem__),
    ]
    if alike and rows is not None:
        columns += (
            Column("Cards", alike.written(rows), CARDS),
            Column("Holds", alike.descriptions(rows)),
        )
        columns += [Column("Best", alike.best(rows), CARDS)] if has_best else []
    else:
        columns.append(column("Cards", lambda i: write(table.players[i].cards), CARDS))
        columns.append(column("Holds", lambda i: str(hands[i])))
        columns += [column("Best", lambda i: " ".join(hands[i].best), CARDS)] if has_best else []
    if split:
        shares = {index: f"{share(claim):.0%}" for index, claim in split.items()}
        columns.append(column("Share", lambda i: shares.get(i, ""), FIGURES))
    if explain and any(map(tiebreak_of, hands)):
        columns.append(column("Tiebreak", lambda i: tiebreak_of(hands[i])))
    yield from common_cards(write(table.board), write(table.dead))
    yield Columns(columns, range(len(showdown.winners) if len(hands) > 1 else 0))
    if explain and game.scoring:
        yield Sentence()
        yield Columns(
            [column("Hand", names.__getitem__), *points_columns([hands[i] for i in order])]
        )
        yield Sentence()
    if explain:
        yield from map(Sentence, _reasons(game, [(names[i], hands[i]) for i in order]))
    if len(hands) == 1 and (won := wins_bet(game, hands[0])) is not None:
        yield Sentence("You won the bet." if won else "You lost the bet.")


def _runs_of(places: Sequence[int]) -> list[tuple[str, int]]:
    return [(str(place), count) for place, count in sorted(Counter(places).items())]


def points_columns(hands: Sequence[Hand]) -> list[Column]:
    """Returns a column for each of a game's points, and one for their sum."""
    shares = [hand.points or {} for hand in hands]
    columns = [Column(name, [f"{it[name]:,}" for it in shares], FIGURES) for name in shares[0]]
    return [*columns, Column("Score", [f"{hand.score:,}" for hand in hands], FIGURES)]


def _reasons(game: Game, hands: Sequence[tuple[str, Hand]]) -> Iterator[str]:
    """Yields why each hand stands above the next. A split pot gets this for each half."""
    lows = [(name, low) for name, hand in hands if (low := hand.low)]
    for half, (title, named) in zip(game.halves, [("High", hands), ("Low", lows)], strict=False):
        if game.second_half:
            only = f"only {named[0][0]} has one." if len(named) == 1 else "nobody has one."
            yield f"{title}:" if len(named) > 1 else f"{title}: {only}"
        yield from _reasons_in_half(half, sorted(named, key=itemgetter(1), reverse=True))


def _reasons_in_half(game: Game, hands: Sequence[tuple[str, Hand]]) -> Iterator[str]:
    better = "lower" if game.lowest_wins else "higher"
    for (name, hand), (next_name, next_hand) in pairwise(hands):
        if hand == next_hand:
            same = "score" if game.scoring else "category and tiebreak"
            yield f"{name} ties with {next_name}: the same {same}."
        elif hand.score != next_hand.score:
            scores = f"{hand.score:,} is {better} than {next_hand.score:,}"
            yield f"{name} beats {next_name} on points: {scores}."
        elif hand.category != next_hand.category and not game.scoring:
            yield f"{name} beats {next_name}: {hand.category} ranks above {next_hand.category}."
        else:
            tiebreaks = f"{tiebreak_of(hand)} is {better} than {tiebreak_of(next_hand)}"
            yield f"{name} beats {next_name} on the tiebreak: {tiebreaks}."
