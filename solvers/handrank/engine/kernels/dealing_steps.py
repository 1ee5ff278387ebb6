"""Cuts one situation's deals into chunks, and chooses the steps that deal a chunk into batches.

A *step* is a compiled loop with its arguments, which works on a *batch* of 1,024 deals at a time.
A *chunk* is a piece of a job for one thread or worker. A sample's chunk is random deals, and an
exact count's is consecutive ones. Every sample is dealt here, even one that plain Python judges, so
a chunk has the same cards whichever method judges it.

A deal's unknown cards are its *slots*, and the cards left to fill them are the *stock*. Most steps
first give each slot a *pick*, which is an index among the cards that the earlier slots have left,
and then turn the picks into cards. A sample of QQ+ against As Ks, before the flop, has three steps:

    draw_ranges      writes the picks of slots 0 and 1, the combo of QQ+
    draw_picks       writes the picks of slots 2 to 6, the board
    picks_to_cards   turns all seven into cards, and skips As and Ks
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from handrank.engine.deal_space import DealSpace
from handrank.engine.jit.steps import Step, step
from handrank.engine.job import Sample
from handrank.engine.kernels import LANES, batch_array, dealing, gaps_in
from handrank.engine.kernels.generators import Generators
from handrank.engine.kernels.listing import as_picks, cursor_at, list_picks
from handrank.engine.kernels.range_dealing import RangeArrays, draw_ranges, range_arrays
from handrank.engine.ranges.seat_deals import every_legal_deal
from handrank.lookup.multisets import Array

SMALLEST_CHUNK = 1 << 23
"""The least work that is worth starting a chunk for, counted in hold'em hands."""
_LARGEST_CHUNK = 1 << 25
"""The most work in a chunk, so that Ctrl-C, which waits for a chunk, acts quickly."""
_CHUNKS_IN_A_JOB = 64
"""How many chunks to aim for, between those limits, so that the threads finish together."""

_FEWEST_SLOTS_TO_SHUFFLE = 100
_MOST_REJECTED_DRAWS_PER_DEAL = 2
"""At this average, only about one deal in seven has no rejected draw, and so can be kept."""
_NO_GAPS = gaps_in([], end=0)


class ExactChunk(NamedTuple):
    """A chunk of an exact count: some deals of the ranges, each with the same consecutive fillings.

    A *filling* is a way to deal the slots that no range holds.
    """

    range_picks: Array
    """A row of picks for each deal of the ranges. With no ranges, there is one empty row."""
    weights: Array | float
    """The weight of each row of `range_picks`, or one weight for them all."""
    first_filling: int
    deals: int
    """How many deals the chunk has in all."""

    def deal_weights(self) -> Array | float:
        """Returns the weight of each deal in turn, or one weight for them all."""
        if isinstance(self.weights, float):
            return self.weights
        return self.weights.repeat(self.deals // len(self.range_picks))


class Batch(NamedTuple):
    """The arrays that the dealing steps write. A *lane* is one of a batch's `LANES` deals."""

    cards: Array
    """The cards, by slot and lane."""
    weights: Array
    """For each lane, 1 if it has a deal, and 0 if it is to be ignored."""
    left: Array
    """How many deals are still to come, as an array of one item."""


class DealStream(NamedTuple):
    """The deals of one chunk, ready to be dealt a batch at a time."""

    steps: Callable[[Batch], list[Step]]
    """Returns the steps that fill this batch with the next deals, each time that they are run."""
    slots: int
    deals: int
    is_sample: bool = False

    def batches(self) -> Iterator[Array]:
        """Deals each batch in turn, and yields its cards by slot and deal."""
        batch = Batch(
            cards=batch_array(np.uint8, self.slots),
            weights=batch_array(np.int16),
            left=np.array([self.deals]),
        )
        steps = self.steps(batch)
        while batch.left[0]:
            for dealing_step in steps:
                dealing_step.run()
            yield batch.cards.compress(batch.weights, axis=1)  # Only the lanes that have a deal.


class DealSource:
    """The source of the deals of one `DealSpace`, whether they are sampled or counted."""

    def __init__(self, space: DealSpace) -> None:
        self.space = space

    def sample_chunk_size(self, trials: int) -> int:
        """Returns how many deals a chunk should have, in a sample of this many trials."""
        space = self.space
        # `cost_per_hand` is for Python, with hold'em as 1. Its square root is a rule of thumb for
        # compiled code: an Omaha hand costs 31, but takes only 6 lookups.
        work_per_deal = len(space.hands) * space.cost_per_hand**0.5
        if space.ranges:  # Each group of ranges is drawn again until the whole deal is legal.
            work_per_deal += len(space.ranges.groups) / space.ranges.legal_share
        even_share = trials * work_per_deal / _CHUNKS_IN_A_JOB
        work = min(max(even_share, SMALLEST_CHUNK), _LARGEST_CHUNK)
        return max(int(work / work_per_deal), LANES // 2)  # Fewer would waste most of a batch.

    def random_deals(self, chunk: Sample) -> DealStream:
        """Returns the random deals of one chunk of a sample."""
        seed, chunk_number, deals = chunk
        steps = partial(self._sampling_steps, seed, chunk_number)
        return DealStream(steps, self.space.slot_count, deals, is_sample=True)

    def exact_chunks(self, most_deals: int, mixes_weights: bool) -> Iterator[ExactChunk]:
        """Cuts all the deals into chunks of at most `most_deals`, for an exact count.

        Unless `mixes_weights`, the deals of a chunk all have the same weight.
        """
        fillings = self.space.fillings
        # A chunk has several deals of the ranges with all their fillings; or if the fillings are
        # too many, one deal of the ranges with some of them.
        most_rows = max(most_deals // fillings, 1)
        for weights, stock_indexes in self._deals_of_ranges(most_rows, mixes_weights):
            range_picks = as_picks(stock_indexes)
            for first in range(0, fillings, most_deals):
                deals = len(range_picks) * min(most_deals, fillings - first)
                yield ExactChunk(range_picks, weights, first_filling=first, deals=deals)

    def listed_deals(self, chunk: ExactChunk) -> DealStream:
        """Returns the consecutive deals of one chunk of an exact count."""
        return DealStream(partial(self._listing_steps, chunk), self.space.slot_count, chunk.deals)

    def _deals_of_ranges(
        self, most_rows: int, mixes_weights: bool
    ) -> Iterable[tuple[Array | float, Array]]:
        """Returns every legal deal of the ranges, at most `most_rows` at a time.

        Each item has the deals' weights, and a row of indexes into the stock for each deal.
        """
        ranges = self.space.ranges
        if not ranges:  # There is one way to deal no ranges: a row of no cards.
            return [(1.0, np.zeros((1, 0), np.int64))]
        if mixes_weights:
            return (
                (deals.weights, deals.cards) for deals in every_legal_deal(ranges.seats, most_rows)
            )
        return ranges.by_weight(most_rows)

    def _listing_steps(self, chunk: ExactChunk, batch: Batch) -> list[Step]:
        """Returns the steps that fill the batch with the chunk's deals, in order."""
        # These two arrays keep the step's place from one batch to the next.
        cursor = cursor_at(self.space.draws, chunk.first_filling)
        range_row = np.zeros(1, np.int64)
        picks = self._array_for_picks(batch)
        listing = step(
            list_picks, cursor, chunk.range_picks, range_row, picks, batch.weights, batch.left
        )
        return [listing, *self._steps_from_picks(picks, batch)]

    def _sampling_steps(self, seed: int, chunk_number: int, batch: Batch) -> list[Step]:
        """Returns the steps that fill the batch with random deals: the ranges, then the rest."""
        random = Generators.seeded(seed, chunk_number)
        if self._shuffles:
            picks = batch_array(np.uint16, self.space.slot_count)
            steps = self._shuffling_steps(random, picks, batch)
        else:
            picks = self._array_for_picks(batch)
            steps = self._picking_steps(random, picks, batch)
        ranges = self._range_arrays
        if ranges is None:
            return steps
        # `draw_ranges` needs two arrays of the ranges' cards: its attempts, and those it keeps.
        workspace = batch_array(np.uint32, 2, len(ranges.pairs))
        return [step(draw_ranges, ranges, random, workspace, picks, batch.weights), *steps]

    @property
    def _shuffles(self) -> bool:
        """Whether random deals are quicker to make by shuffling than by drawing picks.

        The time to turn picks into cards grows as the square of the number of slots, so with many
        slots a shuffle is quicker.

        That doesn't apply to an *endless* deck, whose cards can repeat, but another cost does. A
        pick comes from a draw of 16 random bits. The 65,536 values don't divide evenly among the
        cards, so the few left over are rejected, and with them the whole deal. With very many slots
        most deals would be lost, whereas a shuffle repeats only the rejected draw.
        """
        space = self.space
        if space.game.deck.endless:
            rejected_values = dealing.DRAW_VALUES % len(space.stock)
            rejected_draws_per_deal = space.slot_count * rejected_values / dealing.DRAW_VALUES
            return rejected_draws_per_deal > _MOST_REJECTED_DRAWS_PER_DEAL
        return space.slot_count - space.range_slot_count >= _FEWEST_SLOTS_TO_SHUFFLE

    def _picking_steps(self, random: Generators, picks: Array, batch: Batch) -> list[Step]:
        """Returns the steps that draw a pick for each slot after the ranges', and write cards."""
        space = self.space
        slots = range(space.range_slot_count, space.slot_count)
        cards_left = [len(space.stock) - (0 if space.game.deck.endless else slot) for slot in slots]
        drawing = step(
            dealing.draw_picks,
            np.array(cards_left, np.uint16),
            np.array([dealing.DRAW_VALUES % count for count in cards_left], np.uint16),
            random,
            space.range_slot_count,
            picks,
            batch.weights,
            batch.left,
        )
        return [drawing, *self._steps_from_picks(picks, batch)]

    def _shuffling_steps(self, random: Generators, picks: Array, batch: Batch) -> list[Step]:
        """Returns the steps that shuffle for the slots after the ranges', and write cards.

        A shuffle deals indexes into the stock, so the ranges' picks are first turned into those.
        """
        space = self.space
        order = np.arange(len(space.stock), dtype=np.uint16)
        shuffling = step(
            dealing.shuffle_and_deal,
            space.game.deck.endless,
            random,
            space.range_slot_count,
            order,
            picks,
            batch.weights,
            batch.left,
        )
        return [
            _to_stock_indexes(picks[: space.range_slot_count]),
            shuffling,
            self._to_cards(picks, batch),
        ]

    def _array_for_picks(self, batch: Batch) -> Array:
        """Returns where to write the batch's picks, which is usually in the place of its cards."""
        if self.space.game.deck.has_copies:  # Its stock may be too long for a pick to be a byte.
            return batch_array(np.uint16, len(batch.cards))
        return batch.cards

    def _steps_from_picks(self, picks: Array, batch: Batch) -> list[Step]:
        """Returns the steps that turn the picks, in `_array_for_picks`, into the batch's cards."""
        deck = self.space.game.deck
        if deck.has_copies:
            return [_to_stock_indexes(picks), self._to_cards(picks, batch)]
        # With no copies, an index becomes a card just by skipping the codes that the stock lacks.
        stock = self.space.stock
        gaps = gaps_in(stock, end=max(stock, default=0))
        return [step(dealing.picks_to_cards, deck.endless, gaps, picks)]

    def _to_cards(self, stock_indexes: Array, batch: Batch) -> Step:
        """Returns the step that writes the cards at these indexes into the stock to the batch."""
        stock = np.array(self.space.stock, np.uint8)
        return step(dealing.look_up_cards, stock, stock_indexes, batch.cards)

    @cached_property
    def _range_arrays(self) -> RangeArrays | None:
        """The ranges in the form that `draw_ranges` takes; None if there are no ranges."""
        return range_arrays(self.space.ranges) if self.space.ranges else None


def _to_stock_indexes(picks: Array) -> Step:
    """Returns the step that replaces picks by indexes into the stock."""
    # With no gaps to skip in the cards' codes, `picks_to_cards` stops at the indexes.
    is_endless = False
    return step(dealing.picks_to_cards, is_endless, _NO_GAPS, picks)
