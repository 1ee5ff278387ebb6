"""The general method, which judges each deal separately, in compiled kernels.

A *deal* is one way to fill in the unknown cards. A job is either *counted*, over every deal, or
*sampled*, over random ones; and it is cut into *chunks*, which threads can share. A `DealSource`
supplies the cards, and a *reducer* judges the deals and adds them up into whatever the job wants.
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
    """Whatever turns a chunk of deals into a tally of who won."""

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
    """Samples a job with `chunk_size` and `sample`, or counts it with `chunks` and `count`."""

    def __init__(self, job: Job) -> None:
        self._source = DealSource(job.space)
        # A breakdown wants winnings by combo, next card or flop, as well as each hand's total.
        self._reducer: Reducer = BreakdownReducer(job) if job.is_breakdown else ClaimCounter(job)
        self.compiled = self._reducer.compiled

    def chunk_size(self, trials: int) -> int:
        """Returns how many deals should make a chunk, in a sample of `trials` deals."""
        if self._reducer.keeps_deals:  # The chunk must fit in the reducer's arrays.
            return self._reducer.most_deals
        return self._source.sample_chunk_size(trials)

    def sample(self, chunk: Sample) -> Tally:
        """Returns the tally of one chunk of random deals."""
        # A heavier combo is drawn more often, so every deal of a sample has the same weight.
        return self._reducer.tally(self._source.random_deals(chunk), weights=1.0)

    def chunks(self) -> Iterator[ExactChunk]:
        """Cuts an exact count into chunks, which together have every deal once."""
        return self._source.exact_chunks(
            self._reducer.most_deals, mixes_weights=self._reducer.keeps_deals
        )

    def count(self, chunk: ExactChunk) -> Tally:
        """Returns the tally of one of the `chunks`, with each deal weighted as its combos are."""
        return self._reducer.tally(self._source.listed_deals(chunk), chunk.deal_weights())
