"""What `explain` adds to a table with cards to come."""

from collections.abc import Iterator, Sequence

from handrank.engine.deal import Deal
from handrank.errors import counted
from handrank.judging.equity_result import Equity
from handrank.judging.histograms import category_bars
from handrank.judging.prospects import Prospects
from handrank.showing.blocks import Block, Heading, Paragraph, Sentence
from handrank.showing.grids import range_grid
from handrank.tables import Table, count_among


def working_of(
    equity: Equity, table: Table, deal: Deal, every_prospects: Sequence[Prospects]
) -> Iterator[Block]:
    deck, names = deal.game.deck, table.names
    for name, player, prospects in zip(names, table.players, every_prospects, strict=True):
        if hands := player.range:
            count, live = (count_among(each, hands.weights) for each in (deck.cards, deal.stock))
            size = f"{name}'s range has {counted(count, 'combination')}, {live:,} of them live"
            if hands.width == 2:
                yield from (Heading(f"{size}:"), range_grid(deck, hands))
            else:
                yield from (Sentence(), Sentence(f"{size}."))
        yield Heading(f"{name} ends with{' a score of' if deal.game.scoring else ''}:")
        yield category_bars(deal.game, {"": prospects.categories})
        for noun, cards in ("out", prospects.outs), ("splitting card", prospects.splits):
            if cards:
                yield Paragraph(f"{counted(len(cards), noun)}: {' '.join(deck.spell(cards))}", 2, 2)
    yield Sentence()
    if deal.groups:
        stock = "each any of the" if deck.endless else "from the"
        unknown = counted(deal.slots - deal.ranged, "unknown card")
        yield Sentence(f"{unknown}, {stock} {len(deal.stock) - deal.ranged} left in the deck:")
    for slots, seats in deal.groups:
        holders = ", ".join(names[seat] for seat in seats)
        yield Sentence(f"{slots} {'shared by' if len(seats) > 1 else 'held by'} {holders}", 2)
    yield Sentence("Equity is (pots won + shares of split pots) / deals:")
    for name, hand in zip(names, equity.hands, strict=True):
        shares = max(hand.equity * equity.deals - hand.wins, 0) if hand.ties else 0
        sum_ = f"({hand.wins:,} + {shares:,.2f}) / {equity.deals:,}"
        yield Sentence(f"{name}: {sum_} = {hand.equity:.4%}", 2)
