"""Filling the tables of a rule that reads the order dealt, such as that of Camel Cards."""

from itertools import compress, product

import numpy as np
from more_itertools import chunked

from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.limits import (
    ASKING,
    MAX_ENTRIES,
    MAX_QUESTIONS,
    MAX_SLOW_ORDERS,
    TooLargeError,
)
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.strength_tables import Kind, Lookup, StrengthTables, rank_codes_of
from handrank.rules.evaluator import Strength, shapes, strongest, tiebreak
from handrank.rules.game import Game
from handrank.rules.memo import Outline, memo_of, outlines
from handrank.rules.shape import HiddenFactError, Shape

_AT_ONCE = 1 << 15


def lookup_by_order(game: Game) -> Lookup:
    deck, size, numbering = game.deck, game.size, Numbering()
    orders = len(deck.ranks) ** size
    if (deck.wild and deck.suits) or orders * (1 + bool(deck.suits)) > MAX_QUESTIONS:
        raise TooLargeError
    powers = deck.rank_codes ** np.arange(size)
    terms = np.outer(powers, np.arange(deck.rank_codes))
    count, places = deck.rank_codes**size, []
    if count > MAX_ENTRIES:
        raise TooLargeError
    possible = set(outlines(game, size))
    for done, labels in enumerate(
        chunked(map("".join, product(deck.ranks, repeat=size)), _AT_ONCE)
    ):
        listener().progress(Progress(done * _AT_ONCE / orders, ASKING))
        ranks = rank_codes_of(deck, labels, size)
        for flush in (False, True) if deck.suits else (False,):
            kept, found = _in_order(game, labels, ranks, flush, possible)
            numbering.add(found)
            places.append(powers @ ranks[:, kept] + count * flush)
    numbers, levels = numbering.finish(game)
    strengths = np.zeros(count * (1 + bool(deck.suits)), numbers.dtype)
    strengths[np.hstack(places)] = numbers[1:]
    tables = StrengthTables(
        terms.astype(np.uint32), strengths, count * bool(deck.suits), ordered=True
    )
    return Lookup({Kind(size): tables}, levels, liftable=False, has_gaps=not numbers[1:].all())


def _in_order(
    game: Game, labels: list[str], ranks: Array, flush: bool, possible: set[Outline]
) -> tuple[Array, list[Strength]]:
    """Returns which of these orders can be dealt with or without a flush, and their strengths."""
    deck, memo = game.deck, memo_of(game)
    numbers = multisets.number_of(deck.rank_codes, ranks)
    _, firsts, outline_of = np.unique(numbers, return_index=True, return_inverse=True)
    cards = [deck.code(each, 0).tobytes() for each in ranks.T[firsts]]
    kinds = [
        "".join(sorted(deck.symbols_of(each), key=deck.rank_code.__getitem__)) for each in cards
    ]
    kept = np.array([(kind, flush) in possible for kind in kinds])[outline_of]
    rungs = [memo.outline_rung(kind, flush) if (kind, flush) in possible else 0 for kind in kinds]
    hands = list(compress(labels, kept.tolist()))

    def by_tiebreak(dealt: str, outline: int) -> Strength:
        shape = Shape()
        shape.dealt = dealt
        return rungs[outline], tiebreak(game, shape)  # type: ignore[return-value]

    def in_full(dealt: str, outline: int) -> Strength:
        return strongest(game, shapes(game, kinds[outline], flush, dealt))[0]

    try:
        if None not in rungs:
            return kept, list(map(by_tiebreak, hands, outline_of[kept].tolist()))
    except HiddenFactError:
        pass
    if len(deck.ranks) ** game.size > MAX_SLOW_ORDERS:
        raise TooLargeError
    return kept, list(map(in_full, hands, outline_of[kept].tolist()))
