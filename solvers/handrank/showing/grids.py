"""This module makes the blocks for two grids: that of starting hands, and that of single cards.

A *class* is a starting hand such as `AKs`, which stands for all its combos. The grid of classes is
the usual one, with the pairs on the diagonal and the suited hands above them:

    AA   AKs  AQs
    AKo  KK   KQs
    AQo  KQo  QQ

The grid of cards has a row for each suit, and a column for each rank. A *block* is a piece of a
result's display, which the text and HTML formats render. A *share* is a fraction from 0 to 1.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Deck
from handrank.deals import Combo
from handrank.showing.blocks import Block, EquityGrid, HandGains, Paragraph, RangeGrid


def class_shares(deck: Deck, weights: Mapping[Combo, float]) -> dict[str, float]:
    """Returns how much of each class is in a range: the mean weight of all the class's combos.

    Classes that have none of the combos are left out.
    """
    shares = {}
    for name, combos in pairs_by_class(deck).items():
        share = fsum(weights.get(combo, 0) for combo in combos) / len(combos)
        if share:
            shares[name] = share
    return shares


def range_grid(
    deck: Deck, weights: Mapping[Combo, float], dropped: Mapping[Combo, float] | None = None
) -> RangeGrid:
    """Returns the grid of classes for a range, with any weight that was `dropped` from it."""
    rows = list(class_rows(deck).values())
    dropped_shares = None if dropped is None else class_shares(deck, dropped)
    return RangeGrid(rows, class_shares(deck, weights), dropped_shares)


def share_grid(
    deck: Deck, shares: Mapping[str, float], gains: HandGains | None = None
) -> Iterator[Block]:
    """Yields the grid of classes for a range that is given as a share of each class.

    A class that has no cell, such as one with a joker, is listed below the grid.
    """
    rows = class_rows(deck)
    yield RangeGrid(list(rows.values()), shares, gains=gains)
    left_over = _names_without_cell(shares, rows)
    if left_over:
        yield Paragraph("  ".join(left_over), indent=2)


def class_grid(
    deck: Deck,
    equities: Mapping[str, float],
    held: Mapping[str, float] | None = None,
    compared_with: Sequence[float] = (),
) -> Iterator[Block]:
    """Yields the grid of classes, with the equity of each class that has one.

    The last two arguments are the fields of `EquityGrid`, for the grid of a player's range.
    """
    rows = class_rows(deck)
    return _equity_blocks(EquityGrid(_ranks_from_top(deck), rows, equities, held, compared_with))


def card_grid(deck: Deck, equities: Mapping[str, float]) -> Iterator[Block]:
    """Yields the grid of cards, with the equity for each card that has one."""
    ranks = _ranks_from_top(deck)
    rows = {suit: [rank + suit for rank in ranks] for suit in reversed(deck.suits)}
    return _equity_blocks(EquityGrid(ranks, rows, equities))


def _equity_blocks(grid: EquityGrid) -> Iterator[Block]:
    """Yields a grid of equities, and below it any that have no cell, such as a joker's."""
    yield grid
    left_over = _names_without_cell(grid.equities, grid.rows)
    if left_over:
        percentages = [f"{name}:{grid.equities[name] * 100:.0f}" for name in left_over]
        yield Paragraph("  ".join(percentages), indent=2)


def _names_without_cell(
    figures: Mapping[str, float], rows: Mapping[str, Sequence[str]]
) -> list[str]:
    """Returns the names that have a figure but no cell in the grid, to be listed below it."""
    cells = {name for row in rows.values() for name in row}
    return [name for name in figures if name not in cells]


def class_rows(deck: Deck) -> dict[str, list[str]]:
    """Returns the names in the grid of classes, by the rank that heads each row."""
    ranks = _ranks_from_top(deck)
    rows = {}
    for index, rank in enumerate(ranks):
        offsuit = [higher + rank + "o" for higher in ranks[:index]]
        suited = [rank + lower + "s" for lower in ranks[index + 1 :]]
        rows[rank] = [*offsuit, rank + rank, *suited]
    return rows


def _ranks_from_top(deck: Deck) -> list[str]:
    """Returns the ranks in the order in which classes are spelt: from the ace, even in lowball."""
    return sorted(deck.ranks, key=lambda rank: deck.rank_code[rank], reverse=True)
