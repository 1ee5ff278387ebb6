"""The steps that score hands, with the arrays that their kernels take."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.engine.deal_space import Seating
from handrank.engine.jit.steps import Step, step
from handrank.engine.kernels.board_scoring import score_seats
from handrank.engine.kernels.hand_scoring import (
    SYMBOLS_A_STEP,
    Choosing,
    HandTables,
    Indexing,
    score_hands,
)
from handrank.lookup import multisets
from handrank.lookup.board_tables import BOARD_WIDTH, BoardTables, board_places, board_tables
from handrank.lookup.lifting import lookups_for
from handrank.lookup.multisets import Array
from handrank.lookup.strength_tables import StrengthTables
from handrank.rules.game import Game, cached_in_game

Rows = Sequence[int]
"""Some cards, as the block's rows that hold them."""
_SHIFT = 10
"""With this shift, `Indexing.scale` divides every card's code exactly, and fits in 16 bits."""


class HandScorer(NamedTuple):
    choosing: Choosing
    indexing: Indexing
    tables: HandTables

    def step(self, cards: Array, strengths: Array) -> Step:
        return step(score_hands, *self, cards, strengths)


class SeatScorer(NamedTuple):
    choosing: Choosing
    board: Array
    tables: BoardTables

    def step(self, cards: Array, strengths: Array) -> Step:
        return step(score_seats, *self, cards, strengths)


def scorers_for(
    half: Game, hands: Sequence[Rows], board: int, seating: Seating | None, no_card: int
) -> Sequence[HandScorer | SeatScorer]:
    """Returns scorers that between them judge every hand. Each hand ends with `board` rows.

    `seating` has the same rows as seats and a full board, if they are that. The row `no_card` holds
    `NO_CARD`.
    """
    if not (seating and (tables := board_tables(half))):
        return _hand_scorers(half, hands, board)
    played = [seating.board[place] for place in board_places(half)]
    played += [no_card] * (BOARD_WIDTH - len(played))
    padded = [[*rows, no_card][: max(len(rows), 2)] for rows in seating.seats]
    return [SeatScorer(pairs_of(padded), np.array(played, np.uint32), tables)]


def _hand_scorers(half: Game, hands: Sequence[Rows], board: int) -> list[HandScorer]:
    scorers = []
    for size in sorted(set(map(len, hands))):
        alike = {hand: rows for hand, rows in enumerate(hands) if len(rows) == size}
        for number, (sets, indexing, tables) in enumerate(_laid_out(half, size - board, board)):
            chosen = {
                hand: [[rows[i] for i in each] for each in sets] for hand, rows in alike.items()
            }
            choosing = _choosing(chosen, are_first=not number)
            scorers.append(HandScorer(choosing, indexing, tables))
    return scorers


@cached_in_game()
def _laid_out(half: Game, own: int, board: int) -> list[tuple[Any, Indexing, HandTables]]:
    """Returns `lookups_for`, in the form that the kernel takes."""
    return [
        (
            sets,
            _indexing(half.deck, it),
            HandTables._make(getattr(it, n) for n in HandTables._fields),
        )
        for it, sets in lookups_for(half, own, board)
    ]


def pairs_of(seats: Sequence[Rows]) -> Choosing:
    return _choosing({seat: list(combinations(rows, 2)) for seat, rows in enumerate(seats)}, True)


def gaps_in(cards: Sequence[int], end: int) -> Array:
    """Returns the start and length of each run of codes below `end` that sorted `cards` lack."""
    gaps = [(a + 1, b - a - 1) for a, b in pairwise([-1, *cards, end]) if b - a > 1]
    return np.array(gaps, np.uint8).reshape(-1, 2)


def _choosing(by_hand: Mapping[int, Sequence[Rows]], are_first: bool) -> Choosing:
    lookups = [
        (rows, hand, are_first and not number)
        for hand, sets in by_hand.items()
        for number, rows in enumerate(sets)
    ]
    return Choosing(*(np.array(column, np.uint32) for column in zip(*lookups, strict=True)))


def _indexing(deck: Deck, tables: StrengthTables) -> Indexing:
    width, symbols = tables.terms.shape
    size = max(n for n in range(1, SYMBOLS_A_STEP + 1) if symbols**n <= 1 << 16)
    parts = np.zeros((max(ceil(width / size), 2), symbols**size), np.uint32)
    factors = np.zeros((len(parts), SYMBOLS_A_STEP), np.uint16)
    for part, start in enumerate(range(0, width, size)):
        terms = tables.terms[start : start + size]
        parts[part, : symbols ** len(terms)] = np.ravel(sum(np.ix_(*terms)))
        factors[part, : len(terms)] = symbols ** np.arange(len(terms))[::-1]
    suits = 1 if tables.by_card else deck.suit_codes
    shift = 0 if suits == 1 else _SHIFT
    keeps_wilds = tables.ordered or tables.by_card
    natural = [card for card in range(deck.card_codes) if keeps_wilds or card not in deck.wild]
    own = width - tables.shared
    pairs = multisets.swaps(own) + [(own + a, own + b) for a, b in multisets.swaps(tables.shared)]
    swaps = np.array([] if tables.ordered else pairs, np.uint32).reshape(-1, 2)
    wild = deck.rank_codes, gaps_in(natural, deck.card_codes)
    return Indexing(suits, ceil(2**shift / suits), shift, *wild, swaps, factors, parts, size)
