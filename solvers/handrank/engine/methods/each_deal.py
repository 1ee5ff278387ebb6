"""The method that deals every deal in the kernels, a batch at a time.

It serves any spot, counted or sampled. A `DealSource` supplies the cards, and a *reducer* judges
the deals and adds them up into whatever the job wants.
"""

from collections.abc import Iterator
from typing import Protocol

from handrank.engine.job import Job, Sample
from handrank.engine.kernels.dealing_steps import DealSource, DealStream, ExactChunk
from handrank.engine.reducers.breakdown import BreakdownReducer
from handrank.engine.reducers.claims import ClaimCounter
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array


class Reducer(Protocol):
    compiled: bool
    """Whether the reducer judges hands in kernels, so that threads can share the work."""
    most_deals: int
    """The most deals that a chunk of an exact count should have."""
    keeps_deals: bool
    """Whether the reducer holds all of a chunk's deals in arrays. If so, a chunk must be small, and
    its deals may differ in weight."""

    def tally(self, dealing: DealStream, weights: Array | float) -> Tally:
        """Judges a chunk of deals. `weights` has the weight of each deal, or one for them all."""


class EachDeal:
    def __init__(self, job: Job) -> None:
        self._dealer = DealSource(job.space)
        self._reducer: Reducer = BreakdownReducer(job) if job.is_breakdown else ClaimCounter(job)
        self.compiled = self._reducer.compiled

    def chunk_size(self, trials: int) -> int:
        if self._reducer.keeps_deals:
            return self._reducer.most_deals
        return self._dealer.sample_chunk_size(trials)

    def sample(self, chunk: Sample) -> Tally:
        # A heavier combo is drawn more often, so every deal of a sample has the same weight.
        return self._reducer.tally(self._dealer.random_deals(chunk), weights=1.0)

    def chunks(self) -> Iterator[ExactChunk]:
        return self._dealer.exact_chunks(self._reducer.most_deals, self._reducer.keeps_deals)

    def count(self, chunk: ExactChunk) -> Tally:
        return self._reducer.tally(self._dealer.listed_deals(chunk), chunk.deal_weights())
