"""The steps that deal cards into a block. Every sample uses them, whichever method judges it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from math import comb
from typing import NamedTuple

import numpy as np
from more_itertools import chunked, nth_combination_with_replacement

from handrank.engine.deal_space import DealSpace
from handrank.engine.jit.steps import Step, step
from handrank.engine.job import Sample
from handrank.engine.kernels import LANES, batch_array, dealing
from handrank.engine.kernels.range_dealing import ALIAS_BITS, RangeArrays, draw_ranges
from handrank.engine.kernels.scoring_steps import gaps_in
from handrank.engine.ranges.drawing import RangeDeals
from handrank.engine.ranges.seat_deals import all_together
from handrank.lookup.multisets import Array

# Hands in a chunk: enough to be worth starting, and few enough for Ctrl-C to act quickly.
SMALLEST_CHUNK, _LARGEST_CHUNK = 1 << 23, 1 << 25
_CHUNKS_IN_A_JOB = 64
MANY_SLOTS = 100


class Stretch(NamedTuple):
    """A chunk of an exact count: consecutive deals."""

    held: Array
    """The picks of some deals of the ranges, a row each."""
    weights: Array | float
    """The weight of each of those, or of all."""
    start: int
    """The index of the first way to fill the other slots."""
    deals: int

    def each_weight(self) -> Array | float:
        if isinstance(self.weights, float):
            return self.weights
        return self.weights.repeat(self.deals // len(self.held))


class Batch(NamedTuple):
    """What the dealing steps write."""

    cards: Array
    """A row for each slot."""
    weights: Array
    left: Array
    """Its one item is how many deals are still to come."""


class Dealing(NamedTuple):
    """Some deals, ready to be dealt."""

    steps: Callable[[Batch], list[Step]]
    """Returns the steps that fill a block with the next of them."""
    slots: int
    deals: int
    is_sample: bool = False

    def blocks(self) -> Iterator[Array]:
        """Yields their cards, with a row for each slot and a column for each deal."""
        into = Batch(
            batch_array(np.uint8, self.slots), batch_array(np.int16), np.array([self.deals])
        )
        steps = self.steps(into)
        while into.left[0]:
            for each in steps:
                each.run()
            yield into.cards.compress(into.weights, axis=1)


class Dealer:
    def __init__(self, space: DealSpace) -> None:
        self.space = space

    def sample_size(self, trials: int) -> int:
        """How many of a job's trials make a chunk."""
        space, ranges = self.space, self.space.ranges
        each = len(space.hands) * space.effort_a_hand**0.5
        each += len(ranges.groups) / ranges.legal_share if ranges else 0
        work = min(max(trials * each / _CHUNKS_IN_A_JOB, SMALLEST_CHUNK), _LARGEST_CHUNK)
        return max(int(work / each), LANES // 2)

    def sampling(self, chunk: Sample) -> Dealing:
        return Dealing(partial(self._drawing, chunk), self.space.slots, chunk[2], is_sample=True)

    def counting(self, chunk: Stretch) -> Dealing:
        return Dealing(partial(self._listing, chunk), self.space.slots, chunk.deals)

    def stretches(self, size: int, mixes_weights: bool) -> Iterator[Stretch]:
        """Cuts all the deals into chunks of at most this size."""
        fillings = self.space.fillings
        for weights, places in self._deals_of_ranges(max(size // fillings, 1), mixes_weights):
            held = _as_picks(places)
            for start in range(0, fillings, size):
                yield Stretch(held, weights, start, len(held) * min(size, fillings - start))

    def _deals_of_ranges(self, most: int, mixed: bool) -> Iterable[tuple[Array | float, Array]]:
        if not (ranges := self.space.ranges):
            return [(1.0, np.zeros((1, 0), np.int64))]
        if mixed:
            return ((ways.weights, ways.cards) for ways in all_together(ranges.seats, most))
        return ranges.by_weight(most)

    def _drawing(self, chunk: Sample, into: Batch) -> list[Step]:
        (seed, number, _), space = chunk, self.space
        random, endless = dealing.Generators.seeded(seed, number), space.game.deck.endless
        if not self._shuffles:
            picks, turning = self._turning(into)
            drawing = len(space.stock), endless, random, space.ranged, picks, *into[1:]
            steps = [step(dealing.draw_picks, *drawing), *turning]
        else:
            picks, order = (
                batch_array(np.uint16, space.slots),
                np.arange(len(space.stock), dtype=np.uint16),
            )
            steps = [
                step(dealing.picks_to_cards, False, gaps_in([], 0), picks[: space.ranged]),
                step(
                    dealing.shuffle_and_deal, endless, random, space.ranged, order, picks, *into[1:]
                ),
                step(dealing.look_up_cards, np.array(space.stock, np.uint8), picks, into.cards),
            ]
        if ranges := self._ranges:
            drawn = batch_array(np.uint32, 2, len(ranges.pairs))
            steps.insert(0, step(draw_ranges, ranges, random, drawn, picks, into.weights))
        return steps

    def _listing(self, chunk: Stretch, into: Batch) -> list[Step]:
        picks, turning = self._turning(into)
        state = _cursor_at(self.space, chunk.start), chunk.held, np.zeros(1, np.int64)
        return [step(dealing.next_picks, *state, picks, *into[1:]), *turning]

    @property
    def _shuffles(self) -> bool:
        """Whether shuffling is quicker than picks. Those take time as the square of the slots; or
        in an endless deck, are slow only once most deals would have an unfair draw."""
        space = self.space
        if space.game.deck.endless:
            return space.slots * (0x10000 % len(space.stock)) > 2 * 0x10000
        return space.slots - space.ranged >= MANY_SLOTS

    def _turning(self, into: Batch) -> tuple[Array, list[Step]]:
        """Returns the array for the picks, and the steps that turn those into cards."""
        stock, deck, cards = self.space.stock, self.space.game.deck, into.cards
        if not deck.has_copies:
            gaps = gaps_in(stock, max(stock, default=0))
            return cards, [step(dealing.picks_to_cards, deck.endless, gaps, cards)]
        picks = batch_array(np.uint16, len(cards))
        return picks, [
            step(dealing.picks_to_cards, False, gaps_in([], 0), picks),
            step(dealing.look_up_cards, np.array(stock, np.uint8), picks, cards),
        ]

    @cached_property
    def _ranges(self) -> RangeArrays | None:
        return _laid_out(self.space.ranges) if self.space.ranges else None


def _laid_out(ranges: RangeDeals) -> RangeArrays:
    groups = ranges.groups
    sizes = [len(group.aliases.chances) for group in groups]
    starts = np.cumsum([0, *sizes[:-1]])
    pairs, holdings, listed = {}, [], 0
    for number, group in enumerate(groups):
        places = iter(group.ways.cards.T.astype(np.uint32))
        for seat in group.seats:
            for part, cards in enumerate(
                chunked(islice(places, ranges.seats[seat].cards.shape[1]), 2)
            ):
                pairs[seat, part] = number, listed - starts[number], len(cards)
                holdings.append(cards[0] | cards[-1] << 16)
                listed += group.ways.size
    chances = np.hstack([group.aliases.chances for group in groups])
    aliases = np.hstack([group.aliases.aliases for group in groups]) + starts.repeat(sizes)
    certain = 2 ** (64 - ALIAS_BITS)
    return RangeArrays(
        starts=starts.astype(np.uint64),
        shifts=np.array([65 - size.bit_length() for size in sizes], np.uint64),
        aliases=(np.minimum(chances * certain, certain - 1).astype(np.uint64) << ALIAS_BITS)
        | aliases.astype(np.uint64),
        pairs=np.array([pairs[each] for each in sorted(pairs)]),
        holdings=np.hstack(holdings),
    )


def _as_picks(places: Array) -> Array:
    """Turns each row's indexes into the stock into indexes among the cards that are left."""
    picks = places.astype(np.int64, order="C")
    for slot in range(1, places.shape[1]):
        picks[:, slot] -= (places[:, :slot] < places[:, slot, None]).sum(axis=1)
    return picks


def _cursor_at(space: DealSpace, index: int) -> Array:
    """Returns the cursor for `next_picks`, at this way to fill the slots that no range holds."""
    slots: list[tuple[int, int, bool]] = []
    for size, left in reversed(space.runs):
        index, place = divmod(index, comb(left, size))
        picks = nth_combination_with_replacement(range(left - size + 1), size, place)
        slots[:0] = [(pick, left - size, i > 0) for i, pick in enumerate(picks)]
    return np.array(slots, np.int64).reshape(-1, 3).T.copy()
