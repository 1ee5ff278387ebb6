"""The compiled simulator: it lays a deal out as arrays, and runs kernels on chunks of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import comb
from typing import NamedTuple

import numpy as np
from more_itertools import nth_combination_with_replacement

from handrank.engine.deal import Deal
from handrank.engine.kernels import LANES, dealing, lanes
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.steps import Step, run_blocks, step
from handrank.engine.ranges.drawing import Group
from handrank.engine.simulators.counting_steps import Numbers, Scoreboard
from handrank.engine.simulators.scoring_steps import (
    HandScorer,
    SeatScorer,
    gaps_in,
    hand_scorers,
    seat_scorer,
)
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array

# Lookups in a chunk: enough to be worth starting, and few enough for Ctrl-C to act quickly.
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1 << 22, 1 << 24
_CHUNKS_IN_A_JOB = 64

Picking = Callable[[Array, Array, Array], list[Step]]
"""Returns the steps that fill a block's picks and weights, and that count down the deals left."""


class Chunk(NamedTuple):
    """Consecutive deals of an exact count, all of one weight."""

    weight: float
    held: Array
    """The picks of some deals of the ranges, a row each."""
    start: int
    """The index of the first way to fill the other slots."""
    deals: int


class CompiledSimulator:
    """A block has a row for each slot, and then a constant row for each known card."""

    compiled = True

    def __init__(self, deal: Deal, with_rungs: bool) -> None:
        self.deal, self.numbers = deal, Numbers.of(deal.game, with_rungs)
        self.known = sorted({NO_CARD, *(card for card in chain(*deal.hands) if card >= 0)})
        self.scorers: list[Sequence[HandScorer | SeatScorer]] = []
        """For each half of the pot."""
        for half in deal.game.halves:
            on_board = None
            if seating := deal.seating:
                seats, [no_card] = list(map(self._rows, seating.seats)), self._rows([NO_CARD])
                on_board = seat_scorer(half, seats, self._rows(seating.board), no_card)
            hands = list(map(self._rows, deal.hands))
            self.scorers.append([on_board] if on_board else hand_scorers(half, hands, deal.board))
        self.lookups = sum(len(scorer.choosing.rows) for scorer in chain(*self.scorers))

    def chunk_size(self, trials: int) -> int:
        ranges, lookups = self.deal.ranges, float(self.lookups)
        if ranges:
            lookups += len(ranges.groups) / ranges.legal_share
        work = min(max(trials * lookups / _CHUNKS_IN_A_JOB, _SMALLEST_CHUNK), _LARGEST_CHUNK)
        return max(int(work / lookups), LANES // 2)

    def sample(self, chunk: tuple[int, int, int]) -> Tally:
        (seed, number, trials), deal = chunk, self.deal
        random = dealing.Generators.seeded(seed, number)
        stock = len(deal.stock), deal.game.deck.endless

        def picking(picks: Array, weights: Array, left: Array) -> list[Step]:
            steps = [step(dealing.draw_picks, *stock, random, deal.ranged, picks, weights, left)]
            if ranges := self._ranges:
                steps.insert(
                    0, step(dealing.draw_ranges, _with_scratch(ranges), random, picks, weights)
                )
            return steps

        return self._run(picking, trials)

    def chunks(self) -> Iterator[Chunk]:
        deal, size = self.deal, max(_SMALLEST_CHUNK // self.lookups, 1)
        together = max(size // deal.fillings, 1)
        for weight, places in deal.ranges.by_weight(together) if deal.ranges else [(1.0, None)]:
            held = np.zeros((1, 0), np.int64) if places is None else _as_picks(places)
            for start in range(0, deal.fillings, size):
                yield Chunk(weight, held, start, len(held) * min(size, deal.fillings - start))

    def count(self, chunk: Chunk) -> Tally:
        state = _cursor_at(self.deal, chunk.start), chunk.held, np.zeros(1, np.int64)
        tally = self._run(lambda *block: [step(dealing.next_picks, *state, *block)], chunk.deals)
        return tally.weighted(chunk.weight)

    def _run(self, picking: Picking, deals: int) -> Tally:
        deal, board, left = self.deal, Scoreboard(self.deal, self.numbers), np.array([deals])
        cards = lanes(np.uint8, deal.slots + len(self.known))
        cards[deal.slots :] = np.array(self.known)[:, None]
        picks, turning = self._picks_and_turning(cards[: deal.slots])
        steps = picking(picks, board.scores.weights, left) + turning
        for half, scorers in enumerate(self.scorers):
            strengths = board.scores.strengths[half * len(deal.hands) :]
            steps += [scorer.step(cards, strengths) for scorer in scorers]
        run_blocks(steps + board.steps, left)
        return board.tally(board.scores.counts, deals, deals)

    def _picks_and_turning(self, cards: Array) -> tuple[Array, list[Step]]:
        """Returns the array for the picks, and the steps that turn those into `cards`."""
        stock, deck = self.deal.stock, self.deal.game.deck
        if not deck.has_copies:
            return cards, [
                step(dealing.picks_to_cards, deck.endless, gaps_in(stock, stock[-1]), cards)
            ]
        picks = lanes(np.uint16, len(cards))
        return picks, [
            step(dealing.picks_to_cards, False, gaps_in([], 0), picks),
            step(dealing.look_up_cards, np.array(stock, np.uint8), picks, cards),
        ]

    def _rows(self, cards: Sequence[int]) -> list[int]:
        return [~card if card < 0 else self.deal.slots + self.known.index(card) for card in cards]

    @cached_property
    def _ranges(self) -> dealing.RangeArrays | None:
        return _laid_out(self.deal.ranges.groups) if self.deal.ranges else None


def _laid_out(groups: Sequence[Group]) -> dealing.RangeArrays:
    sizes = [len(group.aliases.chances) for group in groups]
    starts = np.cumsum([0, *sizes[:-1]])
    seats, holdings, listed = {}, [], 0
    for number, group in enumerate(groups):
        places = group.ways.cards.T.astype(np.uint32)
        for seat, low, high in zip(group.seats, places[::2], places[1::2], strict=True):
            seats[seat] = number, listed - starts[number]
            holdings.append(low | high << 16)
            listed += group.ways.size
    chances = np.hstack([group.aliases.chances for group in groups])
    aliases = np.hstack([group.aliases.aliases for group in groups]) + starts.repeat(sizes)
    bits, certain, unset = dealing.ALIAS_BITS, 2 ** (64 - dealing.ALIAS_BITS), np.empty(0)
    return dealing.RangeArrays(
        starts=starts.astype(np.uint64),
        shifts=np.array([65 - size.bit_length() for size in sizes], np.uint64),
        aliases=(np.minimum(chances * certain, certain - 1).astype(np.uint64) << bits)
        | aliases.astype(np.uint64),
        seats=np.array([seats[seat] for seat in sorted(seats)]),
        holdings=np.hstack(holdings),
        entries=unset,
        drawn=unset,
        legal=unset,
    )


def _with_scratch(ranges: dealing.RangeArrays) -> dealing.RangeArrays:
    return ranges._replace(
        entries=lanes(np.uint32, len(ranges.starts) + 1),
        drawn=lanes(np.uint32, len(ranges.seats)),
        legal=lanes(np.uint16),
    )


def _as_picks(places: Array) -> Array:
    """Turns each row's indexes into the stock into indexes among the cards that are left."""
    picks = places.astype(np.int64, order="C")
    for slot in range(1, places.shape[1]):
        picks[:, slot] -= (places[:, :slot] < places[:, slot, None]).sum(axis=1)
    return picks


def _cursor_at(deal: Deal, index: int) -> Array:
    """Returns the cursor for `next_picks`, at this way to fill the slots that no range holds."""
    slots: list[tuple[int, int, bool]] = []
    for size, left in reversed(deal.runs):
        index, place = divmod(index, comb(left, size))
        picks = nth_combination_with_replacement(range(left - size + 1), size, place)
        slots[:0] = [(pick, left - size, i > 0) for i, pick in enumerate(picks)]
    return np.array(slots, np.int64).reshape(-1, 3).T.copy()
