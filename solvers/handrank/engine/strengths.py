"""Scores the hands in an array: by the game's lookup tables if it has them, or else by its rule.

A hand's *strength* here is a number, and the higher number wins. Strength 0 is a hand that doesn't
qualify. The two columns below are the hands As Ah Ad Ks Kh and As Ks Qs Js 9s:

>>> from handrank.registry import find
>>> hands = np.array([[51, 50, 49, 47, 46], [51, 47, 43, 39, 31]], np.uint8).T
>>> [strengths], levels = score_columns(find("holdem"), [hands])
>>> full_house, flush = strengths.tolist()
>>> full_house > flush
True

The lookups are made by *kernels*, which are compiled loops. A *step* is a kernel with its
arguments, and it works on a *batch* of 1,024 hands at a time. A `half` is a game, or the rule for
one half of a split pot.
"""

from collections.abc import Iterable, Sequence
from threading import get_ident
from typing import NamedTuple

import numpy as np

from handrank.engine.deal_space import Seating
from handrank.engine.jit.memory import WIDTH
from handrank.engine.jit.steps import Step, run_batches, step
from handrank.engine.kernels import batch_array, copying, gaps_in
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.scoring_steps import scorers_for
from handrank.feedback import with_progress
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.lifting import has_lookup_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels, Numbering
from handrank.rules.evaluator import NOTHING, Strength, no_category_error
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import memo_of

_HANDS_BETWEEN_REPORTS = 5000
"""How many hands plain Python scores before it reports its progress."""
_BYTE_VALUES = 256


class ScoredHands(NamedTuple):
    """The strengths of the hands in some arrays."""

    strengths: list[Array]
    """The strengths of each array's hands. If the game has no lookup tables, these numbers can be
    compared only with others from the same call."""
    levels: Levels
    """The level of each strength: its category, or in a game with points, its score."""


def score_columns(half: Game, arrays: Sequence[Array], board: int = 0) -> ScoredHands:
    """Scores arrays of hands, under a game or under one half of a split-pot game.

    Each array has a column for each hand, of which the last `board` cards are the board. A caller
    may blank out an impossible hand with zeros. The strength of such a column means nothing, unless
    the deck could really deal it.
    """
    lookup = lookup_of(half)
    if not lookup or not has_lookup_tables(half, {len(hands) for hands in arrays}, board):
        return _by_the_rule(half, arrays, board)
    # `has_gaps` is whether some hands fit no category. A hand may well have no low, but one that
    # fits no category of the high half is the rule's fault.
    may_be_unfit = lookup.has_gaps and not half.is_second_half
    by_array = []
    for hands in arrays:
        pipeline = _pipeline(half, len(hands), board, get_ident())
        columns = np.ascontiguousarray(hands)
        loading = step(copying.load_columns, columns, pipeline.left, pipeline.cards)
        strengths = pipeline.run([loading], hands.shape[1], lookup.dtype)
        if may_be_unfit and hands[:, strengths == 0].any():  # A column of zeros doesn't count.
            raise no_category_error(half)
        by_array.append(strengths)
    return ScoredHands(by_array, lookup.levels)


def score_rows(game: Game, hands: Array, board: int) -> Array | None:
    """Scores a user's array, with a row of any integers for each hand, by the game's lookup tables.

    Returns None if a row has a code that is not a card, or a card twice in a deck with no copies.
    """
    count, size = hands.shape
    pipeline = _pipeline(game, size, board, get_ident())
    left = pipeline.left
    cards = pipeline.cards
    is_bad = np.zeros(1, np.int64)
    must_differ = not (game.deck.endless or game.deck.has_copies)
    positions = (None,) * size  # A tuple's length is how a kernel is compiled for one size of hand.
    loading = step(copying.load_rows, hands.ravel(), positions, left, cards, is_bad)
    checking = step(copying.check_hands, pipeline.gaps, must_differ, left, cards, is_bad)
    strengths = pipeline.run([loading, checking], count, np.dtype(np.int32))
    if is_bad[0]:
        return None
    lookup = lookup_of(game)
    if lookup and lookup.has_gaps and not strengths.all():  # Some hand fits no category.
        raise no_category_error(game)
    return strengths


def sorted_keys(strengths: Array, highest: int) -> tuple[Array, int]:
    """Sorts each row's hands from the weakest. No strength may be above `highest`.

    Returns a *key* for each hand, and a number of bits. A key has the hand's index in that many low
    bits, and its strength above them.

    >>> keys, index_bits = sorted_keys(np.array([[9, 4, 7]], np.uint8), highest=9)
    >>> [divmod(key, 1 << index_bits) for key in keys[0].tolist()]
    [(4, 1), (7, 2), (9, 0)]
    """
    hand_count = strengths.shape[1]
    index_bits = hand_count.bit_length()
    fits_32_bits = highest < 1 << (32 - index_bits)
    dtype = np.uint32 if fits_32_bits else np.uint64  # Smaller keys sort quicker.
    keys: Array = np.left_shift(strengths, index_bits, dtype=dtype)
    keys |= np.arange(hand_count, dtype=dtype)
    keys.sort()
    return keys, index_bits


class _Pipeline(NamedTuple):
    """A batch, and the compiled steps that score it, for hands of one size in one game."""

    cards: Array
    """The batch, with a row for each card of a hand, and a column for each hand."""
    strengths: Array
    scoring_steps: list[Step]
    """The steps that turn `cards` into `strengths`."""
    left: Array
    """How many hands are still to be scored, as an array of one item."""
    gaps: Array
    """The runs of bytes that are not cards of the deck, each as its first value and its length."""

    def run(self, loading_steps: list[Step], count: int, dtype: np.dtype) -> Array:
        """Returns the strengths of `count` hands, which the steps load into `cards` by batches."""
        results = np.empty(count + WIDTH, dtype)[:count]  # The last vector may run over the end.
        self.left[0] = count
        storing = step(copying.store_strengths, self.strengths, self.left, results)
        run_batches([*loading_steps, *self.scoring_steps, storing], self.left)
        return results


@cached_in_game(64)
def _pipeline(half: Game, size: int, board: int, thread: int) -> _Pipeline:
    """Returns the pipeline for hands of `size` cards, of which the last `board` are the board.

    Making one takes as long as scoring thousands of hands, so it is kept. Threads can't share its
    arrays, so `thread` is an argument, only to give each thread its own place in the cache.
    """
    lookup = lookup_of(half)
    assert lookup
    rows = list(range(size))
    no_card_row = size  # An extra row, which a scorer uses to fill up a short seat or board.
    cards = batch_array(np.uint8, size + 1)
    cards[no_card_row] = NO_CARD
    strengths = batch_array(lookup.dtype, 1)
    has_full_board = 0 < board == half.board
    seating = Seating(board=rows[-board:], seats=[rows[:-board]]) if has_full_board else None
    scorers = scorers_for(half, [rows], board, seating, no_card_row)
    return _Pipeline(
        cards=cards[:size],
        strengths=strengths[0],
        scoring_steps=[scorer.step(cards, strengths) for scorer in scorers],
        left=np.zeros(1, np.int64),
        gaps=gaps_in(list(half.deck.copies), end=_BYTE_VALUES),
    )


def _by_the_rule(half: Game, arrays: Sequence[Array], board: int) -> ScoredHands:
    """Scores the arrays in plain Python, a hand at a time, and then numbers the strengths found."""
    memo = memo_of(half)
    deck = half.deck

    def strength_of(hand: list[int]) -> Strength:
        # A column of zeros is a blank, unless the deck can deal card 0 that many times.
        is_hand = any(hand) or deck.endless or len(hand) <= deck.copies.get(0, 0)
        return memo.strength(hand, board) if is_hand else NOTHING

    numbering = Numbering()
    starts = []
    for hands in arrays:
        starts.append(numbering.count)
        for some_hands in _slices_with_progress(hands):
            numbering.add(map(strength_of, some_hands.T.tolist()))
    numbers, levels = numbering.finish(half)
    _, *by_array = np.split(numbers, starts)  # A numbering's first item is always `NOTHING`.
    return ScoredHands(by_array, levels)


def _slices_with_progress(hands: Array) -> Iterable[Array]:
    """Returns the columns a few thousand at a time. If that takes several, it reports progress."""
    slices = np.array_split(hands, hands.shape[1] // _HANDS_BETWEEN_REPORTS + 1, axis=1)
    if len(slices) == 1:
        return slices
    return with_progress(slices, "judging each hand", step=1)
