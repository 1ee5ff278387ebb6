"""A *reducer* turns the deals of `methods/each_deal.py` into what a job wants."""

from typing import Protocol

from handrank.engine.kernels.dealer import Dealing
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array


class Reducer(Protocol):
    compiled: bool
    most_deals: int
    """The most that a chunk of a count should have."""
    keeps_deals: bool
    """Whether it holds a chunk's deals in arrays. If so, they may differ in weight."""

    def tally(self, dealing: Dealing, weights: Array | float) -> Tally: ...
