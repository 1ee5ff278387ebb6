"""Judging an array of hands."""

import numpy as np
from more_itertools import duplicates_everseen
from numpy.typing import ArrayLike

from handrank.engine.simulate import SMALL_JOB
from handrank.engine.tables import CARD_BITS, Array, lookup_of
from handrank.errors import InputError
from handrank.rules.deck import Cards
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset


def strengths_of(ruleset: Ruleset, hands: ArrayLike) -> Array:
    cards = _array(ruleset, hands)
    lookup = lookup_of(ruleset, cards.shape[1])
    if lookup and cards.size > SMALL_JOB:
        from handrank.engine import kernels

        bits = np.where(np.isin(range(len(CARD_BITS)), ruleset.deck.cards), CARD_BITS, 0)
        out = np.empty(len(cards), np.int32)
        judged = kernels.evaluate(lookup.tables, cards, bits, not ruleset.deck.endless, out)
        if judged < len(cards):
            _checked(ruleset, judged, cards[judged].tolist())
        return out
    strength_of = memo_of(ruleset).strength
    found = [strength_of(_checked(ruleset, *row)) for row in enumerate(cards.tolist())]
    numbers = lookup.numbers if lookup else {each: n for n, each in enumerate(sorted(set(found)))}
    return np.array([numbers[each] for each in found], np.int32)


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
