"""Running the kernel of `class_kernel.py`, which counts every runout for known seats.

The kernel takes a row of cards for each spot: the board, filled up with `NO_CARD`, and then the
seats. It gives each spot's counts, as `CountColumns` describes them.
"""

from itertools import accumulate, pairwise
from threading import local
from typing import Any

import numpy as np

from handrank.deals import RunoutGroup
from handrank.engine.jit.steps import aligned_zeros, step, step_addresses
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.counting_steps import CountColumns, Scoreboard
from handrank.engine.kernels.scoring_steps import pair_lookups
from handrank.engine.methods.by_class import class_kernel
from handrank.engine.methods.by_class.board_classes import classes_of
from handrank.engine.methods.by_class.class_kernel import NO_SUIT, RUN_WIDTH, RunoutArrays
from handrank.lookup.board_tables import BOARD_WIDTH, board_tables
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game

EVERY_PASS = (2 << NO_SUIT) - 1
_SPOTS_AT_ONCE = 256


class RunoutCounter:
    """Counts spots with the same sizes of seat, and the same number of cards to come."""

    def __init__(self, game: Game, sizes: tuple[int, ...], to_come: int, wants: str) -> None:
        self.columns = CountColumns(game, len(sizes), wants)
        self.seats = list(pairwise(accumulate(sizes, initial=BOARD_WIDTH)))
        """Where each seat's cards start and end, in a row of `RunoutArrays.cards`."""
        self._halves = tuple(filter(None, map(board_tables, game.halves)))
        self._shape = to_come, game.size
        self._deck = sum(1 << card for card in game.deck.cards)
        self._thread = local()

    def counts_of(self, group: RunoutGroup) -> Array:
        known = np.frombuffer(group.known, np.uint8).reshape(len(group.indexes), -1)
        cards, unknown = np.empty((len(known), self.seats[-1][1]), np.uint8), -known.shape[1]
        cards[:, :unknown], cards[:, unknown:] = NO_CARD, known
        return self.counts(cards, self._deck - sum([1 << card for card in group.dead]))

    def counts(self, cards: Array, free: Array | int, passes: Array | int = EVERY_PASS) -> Array:
        """Returns the counts by spot, hand and column. The arguments are as in `RunoutArrays`."""
        if len(cards) > _SPOTS_AT_ONCE:
            rows = cards, *(np.broadcast_to(each, len(cards)) for each in (free, passes))
            parts = (slice(at, at + _SPOTS_AT_ONCE) for at in range(0, len(cards), _SPOTS_AT_ONCE))
            return np.vstack([self.counts(*(each[part] for each in rows)) for part in parts])
        if not hasattr(self._thread, "ready"):
            self._thread.ready = self._ready()
        counting, spots, count, _ = self._thread.ready
        count[0] = size = len(cards)
        spots.cards[:size], spots.free[:size], spots.passes[:size] = cards, free, passes
        counting.run()
        found: Array = spots.counts[:size].reshape(size, len(self.seats), -1).copy()
        return found

    def _ready(self) -> tuple[object, ...]:
        """Lays out the arrays. That takes longer than a flop, so each thread keeps them."""
        board, classes = Scoreboard(self.columns), classes_of(*self._shape)
        rows, kind = len(board.scores.strengths), board.scores.strengths.dtype
        widths = classes.multisets + len(classes.numbers), len(classes.sets)
        work = class_kernel.ClassWorkspace(
            pair_lookups([range(*span) for span in self.seats]),
            self._halves,
            classes,
            class_kernel.ClassStrengths(
                *(aligned_zeros(kind, rows, width + 2 * RUN_WIDTH) for width in widths)
            ),
            board.scores,
            step_addresses(board.steps),
        )
        spots = RunoutArrays(
            cards=np.empty((_SPOTS_AT_ONCE, self.seats[-1][1]), np.uint8),
            free=np.empty(_SPOTS_AT_ONCE, np.int64),
            passes=np.empty(_SPOTS_AT_ONCE, np.int64),
            counts=np.empty((_SPOTS_AT_ONCE, board.scores.counts.size), np.int64),
        )
        count = np.zeros(1, np.int64)
        return step(class_kernel.count_classes, work, spots, count), spots, count, board

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_thread": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _thread=local())


runout_counter = cached_in_game(16)(RunoutCounter)
