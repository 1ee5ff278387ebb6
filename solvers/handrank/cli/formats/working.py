"""What `--explain` adds to the text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING

from handrank.cli.formats import charts
from handrank.cli.formats.columns import columns
from handrank.cli.terminal import printable, wrapped
from handrank.errors import counted
from handrank.results import details_of
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.layouts import count_among

if TYPE_CHECKING:
    from handrank.judging.bids import Ranking
    from handrank.judging.equities import Equity


def bids(part: "Ranking") -> Iterator[str]:
    rows = []
    for rank, index in enumerate(part.order, 1):
        cards, bid = part.bids[index]
        hand = Hand(part.game, cards)
        written = part.game.deck.write(cards)
        rows.append(
            [
                str(rank),
                written,
                printable(hand.category),
                tiebreak_of(hand),
                str(bid),
                str(rank * bid),
            ]
        )
    return columns([">Rank", "Cards", "Category", "Tiebreak", ">Bid", ">Rank x bid"], rows)


def ranking(game: Game, hands: Sequence[tuple[str, Hand]]) -> Iterator[str]:
    """Yields why each hand stands above the next. A split pot gets this for each half."""
    lows = [(name, low) for name, hand in hands if (low := hand.low)]
    for half, (title, named) in zip(game.halves, [("High", hands), ("Low", lows)], strict=False):
        if game.second_half:
            only = f"only {named[0][0]} has one." if len(named) == 1 else "nobody has one."
            yield f"{title}:" if len(named) > 1 else f"{title}: {only}"
        yield from _reasons(half, sorted(named, key=itemgetter(1), reverse=True))


def _reasons(game: Game, hands: Sequence[tuple[str, Hand]]) -> Iterator[str]:
    better = "lower" if game.lowest_wins else "higher"
    for (name, hand), (next_name, next_hand) in pairwise(hands):
        if hand == next_hand:
            yield f"{name} ties with {next_name}: the same category and tiebreak."
        elif hand.category != next_hand.category:
            yield f"{name} beats {next_name}: {hand.category} ranks above {next_hand.category}."
        else:
            tiebreaks = f"{tiebreak_of(hand)} is {better} than {tiebreak_of(next_hand)}"
            yield f"{name} beats {next_name} on the tiebreak: {tiebreaks}."


def equities(equity: "Equity") -> Iterator[str]:
    game, table, _, deal, every_prospects = details_of(equity)
    assert deal
    names = list(map(printable, table.names))
    for seat, (name, prospects) in enumerate(zip(names, every_prospects, strict=True)):
        if hands := table.players[seat].range:
            count, live = (
                count_among(each, hands.weights) for each in (game.deck.cards, deal.stock)
            )
            sentence = (
                f"\n{name}'s range has {counted(count, 'combination')}, {live:,} of them live"
            )
            yield sentence + (":" if hands.width == 2 else ".")
            yield from charts.range_grid(game.deck, hands) if hands.width == 2 else ()
        yield f"\n{name} ends with:"
        yield from charts.bars(prospects.categories)
        for noun, cards in ("out", prospects.outs), ("splitting card", prospects.splits):
            if cards:
                listed = f"{counted(len(cards), noun)}: {' '.join(game.deck.spell(cards))}"
                yield from wrapped(listed, "  ", "    ")
    yield ""
    if deal.groups:
        stock = "each any of the" if game.deck.endless else "from the"
        unknown = counted(deal.slots - deal.ranged, "unknown card")
        yield f"{unknown}, {stock} {len(deal.stock) - deal.ranged} left in the deck:"
    for size, seats in deal.groups:
        holders = ", ".join(names[seat] for seat in seats)
        yield f"  {size} {'shared by' if len(seats) > 1 else 'held by'} {holders}"
    yield "Equity is (pots won + shares of split pots) / deals:"
    deals = equity.deals
    for name, hand in zip(names, equity.hands, strict=True):
        shares = max(hand.equity * deals - hand.wins, 0) if hand.ties else 0
        yield f"  {name}: ({hand.wins:,} + {shares:,.2f}) / {deals:,} = {hand.equity:.4%}"
