"""The one way to score hands that are in arrays: by lookup tables, or else by the rule itself."""

from collections.abc import Sequence
from threading import get_ident
from typing import NamedTuple

import numpy as np

from handrank.engine.deal_space import Seating
from handrank.engine.jit.memory import WIDTH
from handrank.engine.jit.steps import Step, run_batches, step
from handrank.engine.kernels import batch_array, rows
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.scoring_steps import gaps_in, scorers_for
from handrank.feedback import with_progress
from handrank.lookup.lifting import has_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels, Numbering
from handrank.lookup.questions import lookup_of
from handrank.rules.evaluator import NOTHING, Strength, unfit
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import memo_of

_JUDGED_AT_ONCE = 5000


class Scored(NamedTuple):
    strengths: list[Array]
    """For each array of hands. Without lookup tables, they compare only within one call."""
    levels: Levels


def scored(half: Game, arrays: Sequence[Array], board: int = 0) -> Scored:
    """Each array has a column for each hand, of which the last `board` cards are the board.

    A column of zeros is no hand, unless the deck could deal it. Its strength means nothing.
    """
    if not ((lookup := lookup_of(half)) and has_tables(half, set(map(len, arrays)), board)):
        return _by_the_rule(half, arrays, board)
    found = []
    for hands in arrays:
        scoring = _scoring(half, len(hands), board, get_ident())
        load = step(rows.load_columns, np.ascontiguousarray(hands), scoring.left, scoring.cards)
        found.append(strengths := scoring.run([load], hands.shape[1], lookup.dtype))
        if lookup.has_gaps and not half.is_second_half and hands[:, strengths == 0].any():
            raise unfit(half)
    return Scored(found, lookup.levels)


def scored_rows(game: Game, hands: Array, board: int) -> Array | None:
    """Like `scored`, for a user's rows of any integers, in a game that has lookup tables.

    Returns None if a row has a number that is no card, or a card twice in a deck with no copies.
    """
    (count, size), deck, bad = hands.shape, game.deck, np.zeros(1, np.int64)
    scoring = _scoring(game, size, board, get_ident())
    left, cards, distinct = scoring.left, scoring.cards, not (deck.endless or deck.has_copies)
    load = step(rows.load_rows, hands.ravel(), (None,) * size, left, cards, bad)
    check = step(rows.check_rows, scoring.gaps, distinct, left, cards, bad)
    strengths = scoring.run([load, check], count, np.dtype(np.int32))
    if not bad[0] and (lookup := lookup_of(game)) and lookup.has_gaps and not strengths.all():
        raise unfit(game)
    return None if bad[0] else strengths


class _Scoring(NamedTuple):
    """The `steps` turn a block of `cards` into `strengths`."""

    cards: Array
    strengths: Array
    steps: list[Step]
    left: Array
    """Its one item is how many hands are still to come."""
    gaps: Array
    """The codes that are no cards, as from `gaps_in`."""

    def run(self, loading: list[Step], count: int, dtype: np.dtype) -> Array:
        found, self.left[0] = np.empty(count + WIDTH, dtype)[:count], count
        store = step(rows.store_rows, self.strengths, self.left, found)
        run_batches([*loading, *self.steps, store], self.left)
        return found


@cached_in_game(64)
def _scoring(half: Game, size: int, board: int, thread: int) -> _Scoring:
    """Laying the steps out takes as long as thousands of hands, so each thread keeps its own."""
    lookup, hand = lookup_of(half), list(range(size))
    assert lookup
    cards, strengths = batch_array(np.uint8, size + 1), batch_array(lookup.dtype, 1)
    cards[size] = NO_CARD
    seating = Seating.of(hand[-board:], [hand[:-board]]) if 0 < board == half.board else None
    steps = [it.step(cards, strengths) for it in scorers_for(half, [hand], board, seating, size)]
    gaps = gaps_in(list(half.deck.copies), 256)
    return _Scoring(cards[:size], strengths[0], steps, np.zeros(1, np.int64), gaps)


def _by_the_rule(half: Game, arrays: Sequence[Array], board: int) -> Scored:
    numbering, memo, deck, starts = Numbering(), memo_of(half), half.deck, []

    def strength_of(hand: list[int]) -> Strength:
        is_hand = any(hand) or deck.endless or len(hand) <= deck.copies.get(0, 0)
        return memo.strength(hand, board) if is_hand else NOTHING

    for hands in arrays:
        starts.append(numbering.count)
        parts = np.array_split(hands, hands.shape[1] // _JUDGED_AT_ONCE + 1, axis=1)
        for part in with_progress(parts, "judging each hand", 1) if parts[1:] else parts:
            numbering.add(map(strength_of, part.T.tolist()))
    numbers, levels = numbering.finish(half)
    return Scored(np.split(numbers, starts)[1:], levels)
