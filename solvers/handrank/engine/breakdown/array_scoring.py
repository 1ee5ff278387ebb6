"""Scoring arrays of hands, without the checks that `evaluate_many` makes."""

from collections.abc import Sequence
from threading import get_ident

import numpy as np

from handrank.engine.compiling.steps import Step
from handrank.engine.kernels import LANES, block
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.simulators.scoring_steps import hand_scorers, seat_scorer
from handrank.lookup.lifting import has_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.questions import lookup_of
from handrank.rules.evaluator import NOTHING, Strength, unfit
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import memo_of


def scored(half: Game, seats: Sequence[Array], board: int) -> tuple[list[Array], Array]:
    """Returns each seat's strengths, which compare within one call, and each strength's rung.

    A seat has a column for each hand, of which the last `board` cards are the board. A column of
    zeros is no hand, unless the deck could deal it; its strength means nothing.
    """
    if not ((lookup := lookup_of(half)) and has_tables(half, set(map(len, seats)), board)):
        return _in_python(half, seats, board)
    strengths = [_in_kernels(half, hands, board) for hands in seats]
    if lookup.has_gaps and not half.is_second_half:
        for hands, found in zip(seats, strengths, strict=True):
            if hands[:, found == 0].any():
                raise unfit(half)
    return strengths, lookup.rungs


def _in_python(half: Game, seats: Sequence[Array], board: int) -> tuple[list[Array], Array]:
    numbering, memo, copies = Numbering(), memo_of(half), half.deck.copies.get(0, 0)

    def strength_of(hand: list[int]) -> Strength:
        return memo.strength(hand, board) if any(hand) or len(hand) <= copies else NOTHING

    starts = [numbering.add(map(strength_of, hands.T.tolist())) for hands in seats]
    numbers, rungs = numbering.finish()
    return np.split(numbers, starts)[1:], rungs


def _in_kernels(half: Game, hands: Array, board: int) -> Array:
    cards, strengths, steps = _scoring(half, len(hands), board, get_ident())
    found = np.empty(hands.shape[1], strengths.dtype)
    for start in range(0, len(found), LANES):
        part = found[start : start + LANES]
        cards[:, : len(part)] = hands[:, start : start + LANES]
        for each in steps:
            each.run()
        part[:] = strengths[: len(part)]
    return found


@cached_in_game(64)
def _scoring(half: Game, size: int, board: int, thread: int) -> tuple[Array, Array, list[Step]]:
    """Returns a block of cards, its strengths, and the steps between. Each thread has its own."""
    lookup, rows = lookup_of(half), range(size)
    assert lookup
    cards, strengths = block(np.uint8, size + 1), block(lookup.kind, 1)
    cards[size] = NO_CARD
    on_board = board == half.board and seat_scorer(half, [rows[:-board]], rows[-board:], size)
    scorers = [on_board] if on_board else hand_scorers(half, [rows], board)
    return cards[:size], strengths[0], [each.step(cards, strengths) for each in scorers]
