"""Running the kernel of `class_kernel.py`, which counts every runout for known seats.

A *seat* is a player's own cards, and a *runout* is the rest of the board. The kernel is compiled
code. It takes a row of cards for each situation, or *spot*: the board, filled up to five cards with
`NO_CARD`, and then the seats. For each hand it counts the runouts in some *columns*: one for each
*claim* (a way to win some of the pot), and if the job wants them, one for each category or score.

The kernel makes five *passes* over a spot: one for each suit, and one, `NO_SUIT`, for ranks alone.
"""

from itertools import accumulate, pairwise
from math import comb
from threading import local
from typing import Any

import numpy as np

from handrank.cards.deck import Cards
from handrank.deals import RunoutGroup
from handrank.engine.jit.steps import aligned_zeros, step, step_addresses
from handrank.engine.job import CLAIMS
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.counting_steps import CountColumns, Scoreboard
from handrank.engine.kernels.scoring_steps import pair_lookups
from handrank.engine.methods.by_class.board_classes import classes_of
from handrank.engine.methods.by_class.class_kernel import (
    NO_SUIT,
    RUN_WIDTH,
    ClassStrengths,
    ClassWorkspace,
    RunoutArrays,
    count_classes,
)
from handrank.engine.tally import Tally
from handrank.lookup.board_tables import BOARD_WIDTH, board_tables
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game

_EVERY_PASS = (2 << NO_SUIT) - 1
"""A bit for each of the five passes."""
_SPOTS_AT_ONCE = 256
_MOST_COMBOS = comb(52, 2)
"""The size of the widest range. A counter of claims has room for that many spots at once."""


class RunoutCounter:
    """Counts spots with the same sizes of seat, and the same number of cards to come."""

    def __init__(self, game: Game, seat_sizes: tuple[int, ...], to_come: int, wants: str) -> None:
        self.columns = CountColumns(game, len(seat_sizes), wants)
        self.seats = list(pairwise(accumulate(seat_sizes, initial=BOARD_WIDTH)))
        """Where each seat's cards start and end, in a spot's row."""
        self.padding = bytes([NO_CARD]) * (BOARD_WIDTH - game.board + to_come)
        """The start of a spot's row, which the board's known cards follow."""
        self._row_size = BOARD_WIDTH + sum(seat_sizes)
        self._capacity = _MOST_COMBOS if wants == CLAIMS else _SPOTS_AT_ONCE
        """How many spots the kernel's arrays hold."""
        # Each half of a split pot has its own lookup tables. The caller has checked that they
        # exist.
        self._board_tables = tuple(filter(None, map(board_tables, game.halves)))
        self._to_come = to_come
        self._flush_size = game.size
        self._whole_deck = sum(1 << card for card in game.deck.cards)
        self._unseen_count = len(game.deck.cards) - self._row_size + len(self.padding)
        """How many cards of the deck are in no seat, and not yet on the board."""
        self._by_thread = local()

    def runouts_per_spot(self, dead: Cards) -> int:
        """Returns in how many ways a spot's board can be completed, without these dead cards."""
        return comb(self._unseen_count - len(dead), self._to_come)

    def tally_of(self, rows: bytes, dead: Cards) -> Tally:
        """Returns one tally for the spots with these rows, such as one for each combo of a range.

        A row is skipped if a seat's card is dead, or is in the row twice. For a small question,
        NumPy's indexing would take longer than the kernel does, so the kernel's arrays are reached
        through memory views.
        """
        kernel = self._kernel()
        spot_count = len(rows) // self._row_size
        kernel.spot_count[0] = spot_count
        kernel.free[0] = self._free_cards(dead)
        kernel.cards[: len(rows)] = rows
        kernel.passes[:spot_count] = bytes([_EVERY_PASS]) * spot_count
        kernel.step.run()
        deals = kernel.legal_count[0] * self.runouts_per_spot(dead)
        return self.columns.tally(kernel.totals, deals, deals)

    def counts_of(self, group: RunoutGroup) -> Array:
        """Returns the counts of a group's spots, by spot, hand and column."""
        known = np.frombuffer(group.known, np.uint8).reshape(len(group.indexes), -1)
        rows = np.full((len(known), self._row_size), NO_CARD, np.uint8)
        rows[:, len(self.padding) :] = known
        return self.counts(rows, self._free_cards(group.dead))

    def counts(self, rows: Array, free: int, passes: Array | int = _EVERY_PASS) -> Array:
        """Returns the counts by spot, hand and column, for any number of `rows` of cards.

        `free` has a bit for each card that is not dead; the board's bits don't matter. `passes`
        has a bit for each pass to make, either for each spot or once for them all.
        """
        kernel = self._kernel()
        arrays = kernel.arrays
        passes = np.broadcast_to(passes, len(rows))
        counts = np.empty((len(rows), arrays.counts.shape[1]), np.int64)
        for start in range(0, len(rows), self._capacity):
            stop = min(start + self._capacity, len(rows))
            spot_count = stop - start
            arrays.spot_count[0] = spot_count
            arrays.free[0] = free
            arrays.cards[:spot_count] = rows[start:stop]
            arrays.passes[:spot_count] = passes[start:stop]
            kernel.step.run()
            counts[start:stop] = arrays.counts[:spot_count]
        return counts.reshape(len(rows), len(self.seats), -1)

    def _free_cards(self, dead: Cards) -> int:
        """Returns a bit for each card of the deck that is not dead."""
        free = self._whole_deck
        for card in dead:
            free -= 1 << card
        return free

    def _kernel(self) -> "_ReadyKernel":
        """Returns this thread's own kernel. Setting one up takes longer than counting a flop."""
        try:
            kernel: _ReadyKernel = self._by_thread.kernel
        except AttributeError:
            kernel = self._set_up_kernel()
            self._by_thread.kernel = kernel
        return kernel

    def _set_up_kernel(self) -> "_ReadyKernel":
        """Makes all the arrays that the kernel works in, and binds the kernel to them."""
        scoreboard = Scoreboard(self.columns)
        scores = scoreboard.scores
        classes = classes_of(self._to_come, self._flush_size)

        def strengths_array(length: int) -> Array:
            """Returns zeros, with a row for each seat in each half of the pot."""
            # The kernel reads a whole vector at a time, so there is ample room past the end.
            room = length + 2 * RUN_WIDTH
            return aligned_zeros(scores.strengths.dtype, len(scores.strengths), room)

        workspace = ClassWorkspace(
            plan=pair_lookups([range(start, end) for start, end in self.seats]),
            halves=self._board_tables,
            classes=classes,
            strengths=ClassStrengths(
                by_ranks=strengths_array(classes.multisets + len(classes.numbers)),
                by_set=strengths_array(len(classes.sets)),
            ),
            scores=scores,
            counts_by_pass=np.empty((NO_SUIT + 1, scores.counts.size), np.int64),
            counting_steps=step_addresses(scoreboard.steps),
        )
        arrays = RunoutArrays(
            spot_count=np.zeros(1, np.int64),
            free=np.zeros(1, np.int64),
            cards=np.empty((self._capacity, self._row_size), np.uint8),
            passes=np.empty(self._capacity, np.uint8),
            counts=np.empty((self._capacity, scores.counts.size), np.int64),
            totals=np.empty(scores.counts.size, np.int64),
            legal_count=np.zeros(1, np.int64),
        )
        return _ReadyKernel(workspace, arrays, scoreboard)

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the threads' kernels, whose addresses mean nothing to a cluster's workers."""
        return vars(self) | {"_by_thread": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restores a pickled counter, whose threads will set up kernels of their own."""
        vars(self).update(state, _by_thread=local())


class _ReadyKernel:
    """The kernel, bound to its arrays as a *step*; and memory views of them for `tally_of`."""

    def __init__(
        self, workspace: ClassWorkspace, arrays: RunoutArrays, scoreboard: Scoreboard
    ) -> None:
        self.step = step(count_classes, workspace, arrays)
        self.arrays = arrays
        self.spot_count = arrays.spot_count.data
        self.free = arrays.free.data
        self.cards = arrays.cards.reshape(-1).data
        self.passes = arrays.passes.data
        self.legal_count = arrays.legal_count.data
        self.totals = arrays.totals.reshape(scoreboard.scores.counts.shape)
        # The kernel has only the addresses of the scoreboard's steps, so they must be kept alive.
        self._scoreboard = scoreboard


@cached_in_game(16)
def runout_counter(
    game: Game, seat_sizes: tuple[int, ...], to_come: int, wants: str
) -> RunoutCounter:
    """Returns a cached `RunoutCounter`, so that later questions reuse its threads' kernels."""
    return RunoutCounter(game, seat_sizes, to_come, wants)
