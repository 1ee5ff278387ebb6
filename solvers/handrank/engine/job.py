"""What is asked of the engine, and what each of its methods offers."""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple, Protocol

from handrank.engine.deal_space import DealSpace
from handrank.engine.tally import Tally

CLAIMS: Final = "claims"
"""Who wins how much of the pot."""
LEVELS: Final = "levels"
"""That, and how often each hand ends on each level: in each category, or with each score."""
STRENGTHS: Final = "strengths"
"""The same, with each strength as a level. If the game has lookup tables, it is its number."""
BREAKDOWN: Final = "parts"
"""Claims and levels, and sums by what each seat holds and by the next card."""
FLOPS: Final = "flops"
"""Claims, and those sums by the flop. No card of the board may be known."""
Wants = Literal["claims", "levels", "strengths", "parts", "flops"]

Sample = tuple[int, int, int]
"""A chunk of random deals: a seed, the chunk's number, and how many deals."""


class Job(NamedTuple):
    space: DealSpace
    wants: Wants = CLAIMS
    similar_jobs: int = 1
    """How many such jobs the caller has. They share the cost of loading the kernels."""
    orders: tuple[tuple[int, ...], ...] = ()
    """Lists of hands whose `leads` are counted too, as `Tally.outcomes`. From those follows who
    wins a pot among the first few of a list."""

    @property
    def is_breakdown(self) -> bool:
        return self.wants in (BREAKDOWN, FLOPS)

    @property
    def leads(self) -> int:
        """How many an outcome has."""
        return len(self.space.game.halves) * sum(map(len, self.orders))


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
