"""Dealing each deal in the kernels, a block at a time. It serves any table, counted or sampled."""

from collections.abc import Callable, Iterator

from handrank.engine.job import BREAKDOWN, FLOPS, Job, Sample
from handrank.engine.kernels.dealer import Dealer, Stretch
from handrank.engine.reducers import Reducer
from handrank.engine.reducers.breakdown import Breakdown
from handrank.engine.reducers.claims import ClaimCounter
from handrank.engine.tally import Tally

_REDUCERS: dict[str, Callable[[Job], Reducer]] = {BREAKDOWN: Breakdown, FLOPS: Breakdown}
"""`ClaimCounter` serves the other jobs."""


class EachDeal:
    def __init__(self, job: Job) -> None:
        self._dealer, self._reducer = Dealer(job.space), _REDUCERS.get(job.wants, ClaimCounter)(job)
        self.compiled = self._reducer.compiled

    def chunk_size(self, trials: int) -> int:
        reducer = self._reducer
        return reducer.most_deals if reducer.keeps_deals else self._dealer.sample_size(trials)

    def sample(self, chunk: Sample) -> Tally:
        return self._reducer.tally(self._dealer.sampling(chunk), 1.0)

    def chunks(self) -> Iterator[Stretch]:
        return self._dealer.stretches(self._reducer.most_deals, self._reducer.keeps_deals)

    def count(self, chunk: Stretch) -> Tally:
        return self._reducer.tally(self._dealer.counting(chunk), chunk.each_weight())
