"""The totals that many model solvers give for one file of bids."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from handrank.deals import Bid
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.searching import Mistakes, ModelKeys
from handrank.tutoring.mistakes.solver import TIE_RULES, Solver, tie_keys


class BidTotals:
    def __init__(self, game: Game, bids: Sequence[Bid]) -> None:
        self._game, self._bids, self._ties = game, bids, cache(self._find_ties)
        self._keys, amounts = ModelKeys(game, [it.cards for it in bids]), [it.amount for it in bids]
        is_small = max(amounts) * len(amounts) ** 2 < 1 << 62
        self._amounts = np.array(amounts, np.int64 if is_small else object)

    def of(self, mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
        """If these mistakes make new ties, there is a total for each way to order them."""
        keys = self._keys.of(mistakes)
        order, ties = _sorted(keys, self._ties(TIE_RULES[0]))
        for rule in TIE_RULES if mistakes and ties > self._right_ties else TIE_RULES[:1]:
            solver = Solver(self._game, mistakes, rule)
            ranked = order if rule == TIE_RULES[0] else _sorted(keys, self._ties(rule))[0]
            if any(isinstance(each, Mistake) and each.ranks for each in mistakes):
                ranked = np.array(solver.reordered(ranked.tolist()), int)
            amounts = self._amounts
            if any(isinstance(each, Mistake) and each.bids for each in mistakes):
                amounts = np.array(solver.amounts(amounts.tolist()), amounts.dtype)
            yield solver, int(amounts.take(ranked) @ np.arange(1, len(ranked) + 1))

    @cached_property
    def _right_ties(self) -> int:
        return len(self._bids) - len(np.unique(self._keys.of(())))

    def _find_ties(self, rule: str) -> Array:
        keys = tie_keys(self._game, self._bids, rule)
        return np.array(sorted(range(len(keys)), key=keys.__getitem__))


def _sorted(keys: Array, ties: Array) -> tuple[Array, int]:
    """Returns the keys' indexes from the lowest key, and how many keys equal the one before.

    Equal keys go as their indexes do in `ties`. With a key's place there packed into its low bits,
    NumPy sorts ten times as fast as it finds an order.
    """
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 62:
        keys = np.unique(keys, return_inverse=True)[1]
    packed = np.sort(keys.take(ties) << bits | np.arange(len(keys)))
    repeats = np.count_nonzero(packed[1:] ^ packed[:-1] < 1 << bits)
    return ties.take(packed & (1 << bits) - 1), int(repeats)
