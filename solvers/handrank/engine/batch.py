"""Judging an array of hands."""

import numpy as np
from more_itertools import duplicates_everseen
from numpy.typing import ArrayLike

from handrank.engine.costs import LOAD_SECONDS, PLAIN_SECONDS
from handrank.engine.multisets import Array
from handrank.engine.tables import lookup_of, whole_tables
from handrank.errors import InputError
from handrank.rules.deck import Cards
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset


def strengths_of(ruleset: Ruleset, hands: ArrayLike) -> Array:
    cards = _array(ruleset, hands)
    lookup = lookup_of(ruleset)
    if lookup and cards.size * PLAIN_SECONDS > LOAD_SECONDS:
        return _compiled(ruleset, cards)
    strength_of = memo_of(ruleset).strength
    found = [strength_of(_checked(ruleset, *row)) for row in enumerate(cards.tolist())]
    numbers = lookup.numbers if lookup else {s: n for n, s in enumerate(sorted(set(found)), 1)}
    return np.array([numbers[each] for each in found], np.int32)


def _compiled(ruleset: Ruleset, cards: Array) -> Array:
    """For at least a block of hands."""
    from handrank.engine.arrays import choices_of, stock_of
    from handrank.engine.kernels import NO_CARD, Block, jobs

    size, out = cards.shape[1], np.empty(len(cards), np.int32)
    tables = whole_tables(ruleset, size)
    positions, block = tuple(range(size)), Block.new(tables, size, 1)
    choices = choices_of([positions], tables.width, padding=size + NO_CARD)
    deck = stock_of(ruleset.deck.cards, ruleset.deck.endless, end=256)
    judged = jobs.evaluate(tables, choices, block, cards, positions, deck, out)
    for row in range(judged, len(cards)):
        _checked(ruleset, row, cards[row].tolist())
    return out


def _array(ruleset: Ruleset, hands: ArrayLike) -> Array:
    sizes = ruleset.whole_sizes
    width = f"{sizes[0]} to {sizes[-1]}" if ruleset.spare else ruleset.size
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
