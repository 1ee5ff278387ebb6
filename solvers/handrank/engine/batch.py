"""Judging an array of hands."""

from collections.abc import Sequence

import numpy as np
from more_itertools import duplicates_everseen
from numpy.typing import ArrayLike

from handrank.engine.costs import LOAD_SECONDS, PLAIN_SECONDS
from handrank.engine.lookups import lookup_of
from handrank.engine.multisets import Array
from handrank.engine.tables import has_tables
from handrank.errors import InputError
from handrank.rules.deck import Cards
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset


def strengths_of(ruleset: Ruleset, hands: ArrayLike) -> Array:
    if ruleset.split_with:
        raise InputError(f"{ruleset.name} splits the pot, so a hand has no single strength")
    board = 0 if ruleset.whole_sizes else ruleset.board
    seats = [own + board for own in sorted(ruleset.hole) if own + board >= ruleset.size]
    cards = _array(hands, ruleset.whole_sizes or seats)
    usable = has_tables(ruleset, {cards.shape[1]}, board, report=lambda done: None)
    lookup = lookup_of(ruleset) if usable else None
    if lookup and cards.size * PLAIN_SECONDS > LOAD_SECONDS:
        return _compiled(ruleset, cards, board)
    strength_of = memo_of(ruleset).strength
    found = [strength_of(_checked(ruleset, *row), board) for row in enumerate(cards.tolist())]
    numbers = lookup.numbers if lookup else {s: n for n, s in enumerate(sorted(set(found)), 1)}
    return np.array([numbers[each] for each in found], np.int32)


def _compiled(ruleset: Ruleset, cards: Array, board: int) -> Array:
    """For at least a block of hands."""
    from handrank.engine.arrays import stock_of, whole_judge
    from handrank.engine.kernels import NO_CARD, Block, jobs

    size, out = cards.shape[1], np.empty(len(cards), np.int32)
    positions = tuple(range(size))
    judge = whole_judge(ruleset, [positions], board, padding=size + NO_CARD)
    deck = stock_of(ruleset.deck.cards, ruleset.deck.endless, end=256)
    judged = jobs.evaluate(judge, Block.new(judge.tables, size, 1), cards, positions, deck, out)
    for row in range(judged, len(cards)):
        _checked(ruleset, row, cards[row].tolist())
    return out


def _array(hands: ArrayLike, sizes: Sequence[int]) -> Array:
    width = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
    expected = f"expected integers, a row of {width} for each hand"
    try:
        cards = np.asarray(hands)
    except ValueError:
        raise InputError(f"cards: the rows differ in length; {expected}") from None
    if cards.ndim != 2 or cards.shape[1] not in sizes or cards.dtype.kind not in "iu":
        raise InputError(f"cards: an array of {cards.dtype}, of shape {cards.shape}; {expected}")
    return np.ascontiguousarray(cards, cards.dtype.newbyteorder("="))


def _checked(ruleset: Ruleset, row: int, cards: Cards) -> Cards:
    deck = ruleset.deck
    for card in cards:
        if card not in deck.spellings:
            code = "4 * rank" if deck.endless else "4 * rank + suit"
            raise InputError(
                f"cards, row {row}: {card} is not a card of {ruleset.name}; expected {code},"
                f" from {deck.cards[0]} to {deck.cards[-1]}"
            )
    if not deck.endless and len(set(cards)) < len(cards):
        card = next(duplicates_everseen(cards))
        raise InputError(
            f"cards, row {row}: {card} ({deck.spellings[card]}) appears twice; expected it once"
        )
    return cards
