"""The grids of a deck: of two-card classes, with suited hands above the pairs; and of cards."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Deck
from handrank.deals import Range
from handrank.showing.blocks import Block, EquityGrid, Paragraph, RangeGrid


def range_grid(deck: Deck, hands: Range) -> RangeGrid:
    weights, classes = hands.weights, pairs_by_class(deck).items()
    held = {name: fmean(weights.get(each, 0) for each in pairs) for name, pairs in classes}
    return RangeGrid(list(_classes(deck).values()), {k: v for k, v in held.items() if v})


def share_grid(deck: Deck, shares: Mapping[str, float]) -> Iterator[Block]:
    """Like `range_grid`, from each class's share. Any that fit no cell are listed below."""
    yield RangeGrid(rows := list(_classes(deck).values()), shares)
    if others := [name for name in shares if not any(name in row for row in rows)]:
        yield Paragraph("  ".join(others), 2)


def class_grid(deck: Deck, equities: Mapping[str, float]) -> Iterator[Block]:
    return _equity_grid(deck, _classes(deck), equities)


def card_grid(deck: Deck, equities: Mapping[str, float]) -> Iterator[Block]:
    rows = {suit: [rank + suit for rank in _ranks(deck)] for suit in deck.suits[::-1]}
    return _equity_grid(deck, rows, equities)


def _equity_grid(
    deck: Deck, rows: Mapping[str, list[str]], equities: Mapping[str, float]
) -> Iterator[Block]:
    """What fits no cell, such as a joker, is listed below."""
    yield EquityGrid(_ranks(deck), rows, equities)
    placed = set().union(*rows.values())
    if others := [f"{name}:{it * 100:.0f}" for name, it in equities.items() if name not in placed]:
        yield Paragraph("  ".join(others), 2)


def _ranks(deck: Deck) -> list[str]:
    return sorted(deck.ranks, key=deck.rank_code.__getitem__, reverse=True)


def _classes(deck: Deck) -> dict[str, list[str]]:
    ranks = _ranks(deck)
    return {
        a: [b + a + "o" for b in ranks[:row]] + [a + a] + [a + b + "s" for b in ranks[row + 1 :]]
        for row, a in enumerate(ranks)
    }
