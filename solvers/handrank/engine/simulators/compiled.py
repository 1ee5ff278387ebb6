"""The compiled simulator: it lays a deal out as arrays, and hands chunks of it to the kernels."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import comb

import numpy as np
from more_itertools import nth_combination_with_replacement

from handrank.engine.deal import Deal
from handrank.engine.kernels import LANES, NO_CARD, Block, dealing, jobs
from handrank.engine.ranges.drawing import Group
from handrank.engine.simulators.kernel_inputs import Scoring, seat_judges, stock_of, whole_judge
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array
from handrank.lookup.tables import BOARD_WIDTH

# Lookups in a chunk: enough to be worth starting, and few enough for Ctrl-C to act quickly.
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1 << 22, 1 << 24
_CHUNKS_IN_A_JOB = 64

Chunk = tuple[float, Array, int]
"""A weight, the cursor at its first deal, and how many deals to count from there."""


class CompiledSimulator:
    compiled = True

    def __init__(self, deal: Deal, with_rungs: bool) -> None:
        def rows(cards: Sequence[int]) -> list[int]:
            return [~card if card < 0 else deal.slots + card for card in cards]

        self.deal, self.board = deal, None
        game, seating, padding = deal.game, deal.seating, deal.slots + NO_CARD
        if seating and (judges := seat_judges(game, list(map(rows, seating.seats)), padding)):
            short = BOARD_WIDTH - len(seating.board)
            self.board = np.array(rows(seating.board) + [padding] * short, np.uint32)
        else:
            hands = list(map(rows, deal.hands))
            judges = [whole_judge(half, hands, deal.board, padding) for half in game.halves]
        stock = stock_of(deal.stock, game.deck.endless, end=max(deal.stock))
        self.plan = jobs.Plan(judges[0], stock, deal.slots)
        self.low = judges[1] if game.second_half else None
        self.lookups = sum(len(judge.rows) for judge in judges)
        self.scoring = Scoring(deal, with_rungs)

    def chunk_size(self, trials: int) -> int:
        ranges, lookups = self.deal.ranges, float(self.lookups)
        if ranges:
            lookups += len(ranges.groups) / ranges.legal_share
        work = min(max(trials * lookups / _CHUNKS_IN_A_JOB, _SMALLEST_CHUNK), _LARGEST_CHUNK)
        return max(int(work / lookups), LANES // 2)

    def sample(self, chunk: tuple[int, int, int]) -> Tally:
        seed, number, trials = chunk
        random = dealing.Generators.seeded(seed, number)
        if ranges := self._ranges:
            ranges = ranges._replace(entries=ranges.entries.copy(), legal=ranges.legal.copy())
        return self._run(jobs.sample, trials, random, ranges)

    def chunks(self) -> Iterator[Chunk]:
        deal, size = self.deal, _SMALLEST_CHUNK // self.lookups
        for weight, held in deal.ranges.each() if deal.ranges else [(1.0, ())]:
            for start in range(0, deal.fillings, size):
                yield weight, _cursor_at(deal, held, start), min(size, deal.fillings - start)

    def count(self, chunk: Chunk) -> Tally:
        weight, cursor, deals = chunk
        return self._run(jobs.count, deals, cursor.copy()).weighted(weight)

    def _run(self, kernel: Callable[..., None], deals: int, *arguments: object) -> Tally:
        judged = len(self.deal.hands) * len(self.deal.game.halves)
        block = Block.new(self.plan.high.tables, self.deal.slots, judged)
        scores = self.scoring.blank()
        kernel(self.plan, self.low, self.board, block, scores, deals, *arguments)
        return self.scoring.tally(scores.counts, deals, deals)

    @cached_property
    def _ranges(self) -> dealing.RangeArrays | None:
        return _laid_out(self.deal.ranges.groups, self.deal.stock) if self.deal.ranges else None


def _laid_out(groups: Sequence[Group], stock: Sequence[int]) -> dealing.RangeArrays:
    sizes = [len(group.aliases.chances) for group in groups]
    starts = np.cumsum([0, *sizes[:-1]])
    seats, holdings, listed = {}, [], 0
    for number, group in enumerate(groups):
        places = np.searchsorted(stock, np.arange(NO_CARD + 1)).astype(np.uint16)[group.ways.cards]
        for seat, low, high in zip(group.seats, places.T[::2], places.T[1::2], strict=True):
            seats[seat] = number, listed - starts[number]
            holdings.append(low | high << 8)
            listed += group.ways.size
    chances = np.hstack([group.aliases.chances for group in groups])
    aliases = np.hstack([group.aliases.aliases for group in groups]) + starts.repeat(sizes)
    bits, certain = dealing.ALIAS_BITS, 2 ** (64 - dealing.ALIAS_BITS)
    return dealing.RangeArrays(
        starts=starts.astype(np.uint64),
        shifts=np.array([65 - size.bit_length() for size in sizes], np.uint64),
        aliases=(np.minimum(chances * certain, certain - 1).astype(np.uint64) << bits)
        | aliases.astype(np.uint64),
        masks=np.hstack([np.resize(g.ways.masks, n) for g, n in zip(groups, sizes, strict=True)]),
        seats=np.array([seats[seat] for seat in sorted(seats)]),
        holdings=np.hstack(holdings),
        entries=np.empty((len(groups), LANES), np.uint32),
        legal=np.arange(LANES, dtype=np.uint16),
    )


def _cursor_at(deal: Deal, held: Sequence[int], index: int) -> Array:
    """Returns the cursor for `next_picks` at the deal with this index.

    The cards `held` by the ranges stay fixed. Only the other unknown cards are counted through.
    """
    wheels: list[tuple[int, int, bool]] = []
    for size, left in reversed(deal.runs):
        index, place = divmod(index, comb(left, size))
        picks = nth_combination_with_replacement(range(left - size + 1), size, place)
        wheels[:0] = [(pick, left - size, i > 0) for i, pick in enumerate(picks)]
    stuck = [deal.stock.index(c) - sum(gone < c for gone in held[:i]) for i, c in enumerate(held)]
    return np.array([(pick, pick, False) for pick in stuck] + wheels, np.int64).T.copy()
