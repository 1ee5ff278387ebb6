"""Sweeps one *open* seat against one *known* hand, where a hand is as good as its best two cards.

A *seat* is a player's own cards, and the open one has unknown cards. `Sweeper` lists its hands and
the boards, and turns three *measures* into a tally: the weight of the deals in which a seat wins,
wins or ties, and meets its opponent at all. This subclass finds those measures in a quicker way. It
keeps them for each *half* of a split pot, and by *level*, which is a hand's category or its score.

An Omaha seat has up to 148,995 hands beside a known one and a flop, but they are made of only 990
pairs of cards. So on each board only the pairs are scored. And since every hand meets the same
opponent, nothing needs sorting: each pair's *result* is whether it loses, ties or wins.

A pair's *code* on a board is `(strength << 2) | result`. So the highest code among a hand's pairs
has both the hand's strength and its result. A pair that holds a card of the board gets the highest
code of all, whose result is a clash. Against a known hand of strength 50:

    pair      strength   result      code
    As Ks     70         2, wins     282
    As Qh     50         1, ties     201
    Ks Qh     31         0, loses    124

So a hand with just these three pairs has the code 282: it wins, with strength 70.
"""

from functools import cached_property, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.engine.abilities import TWO_CARDS
from handrank.engine.jit.control import loop, vectors
from handrank.engine.jit.operands import Variable, maximum
from handrank.engine.jit.steps import step
from handrank.engine.job import BREAKDOWN
from handrank.engine.methods.sweep.sweep_kernel import MEASURES, MET, SweptSums
from handrank.engine.methods.sweep.sweeper import ScoredHalf, Sweeper, hands_on_boards
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import sort_keys_of

_LOSES = 0
_TIES = 1
_WINS = 2
_CLASHES = 3
_LEGAL_RESULTS = (_LOSES, _TIES, _WINS)
_RESULT_BITS = 2
_RESULT_MASK = (1 << _RESULT_BITS) - 1

_OPEN_MEASURES = np.array([[0, 0, 1], [0, 1, 1], [1, 1, 1]], float)
"""By result and measure, whether the open seat beats, beats or ties, and meets the known hand."""
_KNOWN_MEASURES = _OPEN_MEASURES[::-1]
"""The measures of the known seat, which wins where the open seat loses."""
_BOTH_MEASURES = np.stack([_OPEN_MEASURES, _KNOWN_MEASURES], axis=-1)

_BOARDS_PER_VECTOR = 8
_MOST_BOARDS_PER_CHUNK = 1 << 9
_MOST_HANDS_PER_CHUNK = 1 << 24


class _Pairs(NamedTuple):
    """The distinct pairs of cards in the open seat's hands."""

    cards: Array
    """A column for each pair."""
    of_hand: Array
    """A row for each hand, with the index of each of its pairs."""


class KnownSweeper(Sweeper):
    """A `Sweeper` that scores only the open seat's pairs of cards, and the known hand."""

    @cached_property
    def _open_seat(self) -> int:
        """The index of the seat that has unknown cards, which `space` calls slots."""
        return 0 if self.space.slots_of(0) else 1

    @property
    def _known_seat(self) -> int:
        return 1 - self._open_seat

    @cached_property
    def _pairs(self) -> _Pairs:
        """The distinct pairs of cards in the open seat's hands, which are all that it scores."""
        hands = self._seat_cards[self._open_seat]
        hand_count = hands.shape[1]
        # These have the first pair of every hand, then the second pair of every hand, and so on.
        all_pairs = np.hstack([np.array(rows) for rows in combinations(hands, TWO_CARDS)])
        all_pairs = np.sort(all_pairs, axis=0)
        _, distinct, indexes = np.unique(
            sort_keys_of(all_pairs), return_index=True, return_inverse=True
        )
        of_hand = np.ascontiguousarray(indexes.reshape(-1, hand_count).T, np.uint32)
        return _Pairs(all_pairs[:, distinct], of_hand)

    @property
    def _boards_per_chunk(self) -> int:
        """How many boards a thread takes at once: fewer for a wider seat, but at least one."""
        return min(_MOST_BOARDS_PER_CHUNK, _MOST_HANDS_PER_CHUNK // self._hand_count + 1)

    def _hands_to_score(self, runouts: Array, boards: Array) -> tuple[list[Array], Array]:
        """Returns the cards to score, which are the pairs and the known hand on each board.

        It also returns which are *live*, by board and then by pair, with the known hand last. A
        live pair holds no card of the board. `runouts` has a row for each board, with its new cards
        as indexes into `_stock`, the cards left to deal.
        """
        pairs = self._pairs.cards
        is_live = np.ones((len(runouts), pairs.shape[1] + 1), bool)
        for card_by_board in self._stock.take(runouts.T):
            is_live[:, :-1] &= (pairs[:, None] != card_by_board[:, None]).all(axis=0)
        arrays = [
            hands_on_boards(pairs, boards, is_live[:, :-1]),
            hands_on_boards(self._seat_cards[self._known_seat], boards, is_live[:, -1:]),
        ]
        return arrays, is_live

    def _sweep(self, half: ScoredHalf, board_weights: Array) -> SweptSums:
        """Compares each hand with the known one on each board, for one half of the pot.

        `board_weights` says how many boards each one stands for. Returns the seats' measures.
        """
        level_of = half.levels.indexes.astype(np.uint32)
        level_count = len(half.levels.values)
        by_hand, by_level = self._sum_results(half, board_weights, level_of)

        # Until the end, the last axis of each sum has the open seat first.
        by_board = np.tensordot(by_level.sum(axis=1), _BOTH_MEASURES, axes=1)
        open_levels = by_level.sum(axis=(0, 2))
        known_strengths = half.strengths[:, -1]
        known_levels = np.bincount(level_of[known_strengths], by_board[:, MET, 1], level_count)
        both_levels = np.column_stack([open_levels, known_levels])

        # This puts the seats back in their own order, by reversing them if the open one is second.
        seats = slice(None) if self._open_seat == 0 else slice(None, None, -1)
        wants_hands = self._wants == BREAKDOWN
        return SweptSums(
            by_hand=self._measures_by_hand(by_hand)[..., seats] if wants_hands else None,
            by_board=by_board[..., seats],
            by_level=both_levels[..., seats] if self._wants_levels else None,
        )

    def _sum_results(
        self, half: ScoredHalf, board_weights: Array, level_of: Array
    ) -> tuple[Array, Array]:
        """Runs the kernel, and returns the weight of the open seat's legal deals in two arrays.

        The first is by hand and result, and the second by board, level and result.
        """
        codes = _codes_of_pairs(half)
        pairs_of_hand = self._pairs.of_hand
        open_hands = self._hands_of_seat[self._open_seat]
        weights = np.ascontiguousarray(self._contenders.weights[open_hands, self._open_seat])
        by_hand = np.zeros((len(pairs_of_hand), len(_LEGAL_RESULTS)))
        by_level = np.zeros((len(board_weights), len(half.levels.values), 1 << _RESULT_BITS))
        hand_codes = np.empty_like(codes[0])
        pair_columns = tuple(range(pairs_of_hand.shape[1]))
        step(
            _compare_hands,
            codes,
            hand_codes,
            pairs_of_hand,
            pair_columns,
            weights,
            board_weights,
            level_of,
            by_hand,
            by_level,
        ).run()
        return by_hand, by_level[..., :_CLASHES] * board_weights[:, None, None]

    def _measures_by_hand(self, results: Array) -> Array:
        """Turns weights by open hand and result into sums by hand, measure and seat.

        The open seat comes first.
        """
        sums = np.zeros((self._hand_count, len(MEASURES), 2))
        open_hands = self._hands_of_seat[self._open_seat]
        known_hand = self._hands_of_seat[self._known_seat]
        sums[open_hands, :, 0] = results @ _BOTH_MEASURES[..., 0]
        sums[known_hand, :, 1] = results.sum(axis=0) @ _BOTH_MEASURES[..., 1]
        return sums


def _codes_of_pairs(half: ScoredHalf) -> Array:
    """Returns the codes by pair and board. The boards are padded to a whole number of vectors."""
    known = half.strengths[:, -1]
    pairs = half.strengths.T[:-1].astype(np.uint32, order="C")
    # A tie passes one of these tests, and a win both, which gives `_LOSES`, `_TIES` or `_WINS`.
    results = (pairs >= known).astype(np.uint32) + (pairs > known)
    top_strength = len(half.levels.indexes) - 1
    clash = np.uint32((top_strength << _RESULT_BITS) | _CLASHES)
    # A pair that holds a card of the board was given strength 0.
    codes = np.where(pairs, (pairs << _RESULT_BITS) | results, clash)
    padding = -len(known) % _BOARDS_PER_VECTOR
    return np.pad(codes, ((0, 0), (0, padding)))


def _compare_hands(
    codes: Array,
    hand_codes: Array,
    pairs_of_hand: Array,
    pair_columns: tuple[int, ...],
    weights: Array,
    board_weights: Array,
    level_of: Array,
    by_hand: Array,
    by_level: Array,
) -> None:
    """The kernel: finds each hand's result on each board, and sums the hands' weights.

    This function runs once, to emit machine code (see `engine/jit/__init__.py`). `loop` is a loop
    in that code, and `vectors` is one that takes several boards at a time.

    It writes `by_hand[hand, result]`, in which a board counts `board_weights` times. It adds to
    `by_level[board, level, result]`, in which a board counts once, and clashes are included.

    `codes` is by pair and board, and `hand_codes` is a workspace like one of its rows. Of
    `pair_columns`, only the length is used: it tells the compiler how many pairs a hand has.
    """
    board_count = board_weights.shape[0]
    for hand in loop(pairs_of_hand.shape[0]):
        rows = [codes[pairs_of_hand[hand, column]] for column in range(len(pair_columns))]
        weight = weights[hand]
        boards_by_result = {result: Variable(0.0) for result in _LEGAL_RESULTS}
        for boards in vectors(board_count, _BOARDS_PER_VECTOR):
            hand_codes[boards] = reduce(maximum, (row[boards] for row in rows))
        for board in loop(board_count):
            code = hand_codes[board]
            board_result = code & _RESULT_MASK
            by_level[board, level_of[code >> _RESULT_BITS], board_result] += weight
            for result, total in boards_by_result.items():
                total += (board_result == result).astype(float) * board_weights[board]
        for result, total in boards_by_result.items():
            by_hand[hand, result] = total * weight
