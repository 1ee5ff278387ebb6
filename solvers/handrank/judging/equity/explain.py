"""What `explain` adds to a table with cards to come.

What may become of a hand with cards to come: its categories, and its outs.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrank.deals import Spot, count_among
from handrank.engine.deal_space import DealSpace
from handrank.engine.tally import Tally
from handrank.errors import counted
from handrank.judging.equity.result import Equity
from handrank.judging.histograms import category_bars
from handrank.rules.choices import can_be_judged
from handrank.rules.game import by_category
from handrank.rules.memo import memo_of
from handrank.rules.pots import claims
from handrank.showing.blocks import Block, Heading, Paragraph, Sentence
from handrank.showing.grids import range_grid


class Prospects(NamedTuple):
    categories: dict[str, float]
    """How often the hand ends in each category, best first."""
    outs: list[int] | None
    """With one card to come, the cards that win it the pot. Empty if it is ahead already."""
    splits: list[int]
    """The cards that win it a share of the pot."""


def prospects_of(deal: DealSpace, tally: Tally) -> list[Prospects]:
    """Returns each hand's prospects. `tally` must have counted the levels."""
    last = deal.stock[::-1] if deal.slots == 1 else []
    winners = {card: _winners(deal, [card]) for card in set(last)}
    ahead = _winners(deal, []) if winners else []
    found = []
    for hand in range(len(deal.hands)):
        categories = by_category(deal.game, tally.chances_of(hand))
        good = [card for card in last if hand in winners[card] and ahead != [hand]]
        outs = [card for card in good if len(winners[card]) == 1]
        splits = [card for card in good if card not in outs and hand not in ahead]
        found.append(Prospects(categories, outs if winners else None, splits))
    return found


def _winners(deal: DealSpace, last: list[int]) -> list[int]:
    """Returns who wins with the card in `last`, or if that is empty, who is ahead before it."""
    hands = [
        [card for each in hand for card in ([each] if each >= 0 else last)] for hand in deal.hands
    ]
    game = deal.game
    board = deal.board - (not last and ~0 in deal.hands[0][len(deal.hands[0]) - deal.board :])
    for cards in hands:
        if not can_be_judged(game, len(cards) - board, board):
            return []
    memos = map(memo_of, game.halves)
    return list(claims([memo.strength(cards, board) for cards in hands] for memo in memos))


def explanation_of(
    equity: Equity, table: Spot, deal: DealSpace, every_prospects: Sequence[Prospects]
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
