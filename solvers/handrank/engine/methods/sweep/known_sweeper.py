"""A sweep of a seat against one known hand, where a hand is as good as its best two cards.

In Omaha, a board needs only a thousand pairs of cards scored for all its hands, and since each is
compared with the same opponent, they need no sorting.
"""

from functools import cached_property, reduce
from itertools import combinations

import numpy as np

from handrank.engine.abilities import TWO_CARDS
from handrank.engine.jit.control import loop
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Value, Variable, maximum
from handrank.engine.jit.steps import step
from handrank.engine.job import BREAKDOWN
from handrank.engine.methods.sweep.sweep_kernel import MET, OUTCOMES, Sums
from handrank.engine.methods.sweep.sweeper import Sweeper, on_boards
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels, keys_of

_LOSES, _TIES, _WINS, _CLASHES = _RESULTS = range(4)
_RESULT_BITS, _LANES = 2, 8
_BOARDS_IN_A_CHUNK, _HANDS_IN_A_CHUNK = 1 << 9, 1 << 24
_AS_OUTCOMES = np.array(
    [[[0, 1], [0, 1], [1, 1]], [[0, 0], [1, 1], [1, 1]], [[1, 0], [1, 0], [1, 1]]], float
)
"""For each result but a clash, and each of the `OUTCOMES`: whether the open seat has that outcome,
and whether the known one has."""


class KnownSweeper(Sweeper):
    @cached_property
    def _open(self) -> int:
        """The seat that is not known."""
        return 0 if self.space.slots_of(0) else 1

    @cached_property
    def _pairs(self) -> tuple[Array, Array]:
        """A column of cards for each pair in the open seat; and for each hand, a row of its own."""
        own = self._own[self._open]
        cards = np.sort(np.hstack([np.array(it) for it in combinations(own, TWO_CARDS)]), axis=0)
        _, firsts, which = np.unique(keys_of(cards), return_index=True, return_inverse=True)
        return cards[:, firsts], np.ascontiguousarray(which.reshape(-1, own.shape[1]).T, np.uint32)

    @property
    def _chunk_size(self) -> int:
        return min(_BOARDS_IN_A_CHUNK, _HANDS_IN_A_CHUNK // len(self._hands.weights) + 1)

    def _hands_on(self, boards: Array, shared: Array) -> tuple[list[Array], Array]:
        """They are the pairs, and then the known hand."""
        pairs, known = self._pairs[0], self._own[1 - self._open]
        is_live = np.ones((len(boards), pairs.shape[1] + 1), bool)
        for card in self._stock.take(boards.T):
            is_live[:, :-1] &= (pairs[:, None] != card[:, None]).all(axis=0)
        hands = on_boards(pairs, shared, is_live[:, :-1]), on_boards(known, shared, is_live[:, -1:])
        return list(hands), is_live

    def _swept(self, strengths: Array, levels: Levels, counts: Array) -> Sums:
        pairs, known = strengths.T[:-1].astype(np.uint32, order="C"), strengths[:, -1]
        results = (pairs >= known).astype(np.uint32) + (pairs > known)
        clash = np.uint32((len(levels.indexes) - 1) << _RESULT_BITS | _CLASHES)
        codes = np.where(pairs, pairs << _RESULT_BITS | results, clash)
        codes = np.pad(codes, ((0, 0), (0, -len(counts) % _LANES)))
        hands, level_of = self._pairs[1], levels.indexes.astype(np.uint32)
        weights = np.ascontiguousarray(self._hands.weights[self._seats[self._open], self._open])
        by_hand = np.zeros((len(hands), _CLASHES))
        by_level = np.zeros((len(counts), len(levels.values), len(_RESULTS)))
        places = tuple(range(hands.shape[1]))
        step(
            _compare,
            codes,
            codes[0].copy(),
            hands,
            places,
            weights,
            counts,
            level_of,
            by_hand,
            by_level,
        ).run()

        by_level = by_level[..., :_CLASHES] * counts[:, None, None]
        by_board = np.tensordot(by_level.sum(axis=1), _AS_OUTCOMES, 1)
        theirs = np.bincount(level_of[known], by_board[:, MET, 1], len(levels.values))
        both = np.column_stack([by_level.sum(axis=(0, 2)), theirs])
        in_order = np.s_[..., :: -1 if self._open else 1]
        return Sums(
            by_hand=self._by_hand(by_hand)[in_order] if self._wants == BREAKDOWN else None,
            by_board=by_board[in_order],
            by_level=both[in_order] if self._has_levels else None,
        )

    def _by_hand(self, results: Array) -> Array:
        """Its last axis has the open seat first."""
        found = np.zeros((len(self._hands.weights), len(OUTCOMES), 2))
        found[self._seats[self._open], :, 0] = results @ _AS_OUTCOMES[..., 0]
        found[self._seats[1 - self._open], :, 1] = results.sum(axis=0) @ _AS_OUTCOMES[..., 1]
        return found


def _compare(
    codes: Array,
    best: Array,
    hands: Array,
    places: tuple[Value, ...],
    weights: Array,
    counts: Array,
    level_of: Array,
    by_hand: Array,
    by_level: Array,
) -> None:
    """Sums the weight of each result: by hand, and by board and level.

    A pair's code on a board is its strength and then its result, so a hand's is its pairs' highest.
    `best` is for working in, with an item for each board.
    """
    for hand in loop(hands.shape[0]):
        rows, weight = [codes[hands[hand, n]] for n in range(len(places))], weights[hand]
        totals = [Variable(0.0) for _ in range(_CLASHES)]
        for start in loop(counts.shape[0], step=_LANES):
            some = Lanes(start, _LANES)
            best[some] = reduce(maximum, (row[some] for row in rows))
        for board in loop(counts.shape[0]):
            result = (code := best[board]) & _CLASHES
            by_level[board, level_of[code >> _RESULT_BITS], result] += weight
            for each, total in enumerate(totals):
                total += (result == each).astype(float) * counts[board]
        for each, total in enumerate(totals):
            by_hand[hand, each] = total * weight
