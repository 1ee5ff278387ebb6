"""What is asked of the engine, and what each of its methods offers."""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple, Protocol

from handrank.engine.deal import Deal
from handrank.engine.tally import Tally

CLAIMS: Final = "claims"
"""Who wins how much of the pot."""
RUNGS: Final = "rungs"
"""That, and how often each hand ends in each category."""
PARTS: Final = "parts"
"""Both of those, and the sums of `parts.py`: by what each seat holds, and by the next card."""

Sample = tuple[int, int, int]
"""A chunk of random deals: a seed, the chunk's number, and how many deals."""


class Job(NamedTuple):
    deal: Deal
    wants: Literal["claims", "rungs", "parts"] = CLAIMS
    batch: int = 1
    """How many such jobs the caller has. They share the cost of loading the kernels."""


class Enumerator(Protocol):
    compiled: bool
    """Whether it gains from threads."""

    def chunks(self) -> Iterable[Any]:
        """Cuts the job into chunks, which together have every deal exactly once."""

    def count(self, chunk: Any) -> Tally: ...


class Sampler(Protocol):
    compiled: bool

    def chunk_size(self, trials: int) -> int:
        """How many of a job's trials make a chunk."""

    def sample(self, chunk: Sample) -> Tally: ...
