"""What is asked of the engine, and what a method must offer in order to do it.

A *method* is a way to go through the deals. It works in *chunks*, which are pieces of the job for
one thread or worker each. A hand's *claim* is what it wins in one deal, such as half of the pot.
"""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple, Protocol

from handrank.engine.deal_space import DealSpace
from handrank.engine.tally import Tally

CLAIMS: Final = "claims"
"""Count who wins how much of the pot."""
LEVELS: Final = "levels"
"""Count the claims, and how often each hand ends in each category or with each score."""
STRENGTHS: Final = "strengths"
"""Like `LEVELS`, but count each strength apart. With lookup tables, a strength is its number."""
BREAKDOWN: Final = "breakdown"
"""Like `LEVELS`, and also sum each seat's winnings by its combo and by the board's next card."""
FLOPS: Final = "flops"
"""Count the claims, and sum each seat's winnings by the flop. The whole board must be unknown."""
Wants = Literal["claims", "levels", "strengths", "breakdown", "flops"]

Sample = tuple[int, int, int]
"""A chunk of random deals: the job's seed, the chunk's number, and how many deals it has."""

ONE_CHUNK: Final = (None,)
"""The chunks of a method that counts all of a job's deals in one go."""


class Job(NamedTuple):
    """A question for the engine: which deals to go through, and what to count in them."""

    space: DealSpace
    """All the ways to deal one situation."""
    wants: Wants = CLAIMS
    similar_jobs: int = 1
    """How many jobs like this one the caller has. They share the cost of loading the kernels."""
    orders: tuple[tuple[int, ...], ...] = ()
    """Lists of hands, by their indexes, for side pots. For each deal the engine notes each hand's
    *lead*: whether it is ahead of all those before it in the list, even with the best, or behind.
    That tells who wins a pot among the first few of a list. It goes in `Tally.outcomes`."""

    @property
    def is_breakdown(self) -> bool:
        """Whether the job sums each seat's winnings by combo, next card or flop."""
        return self.wants in (BREAKDOWN, FLOPS)

    @property
    def lead_count(self) -> int:
        """How many leads a deal has: one for each hand in `orders`, for each half of the pot."""
        return len(self.space.game.halves) * sum(map(len, self.orders))


class Enumerator(Protocol):
    """A method that goes through every deal."""

    compiled: bool
    """Whether the method runs in kernels. They release the GIL, so threads can share the work."""

    def chunks(self) -> Iterable[Any]:
        """Cuts the job into chunks, which together have every deal exactly once."""

    def count(self, chunk: Any) -> Tally:
        """Returns the tally of one of the chunks."""


class Sampler(Protocol):
    """A method that deals at random."""

    compiled: bool
    """Whether the method runs in kernels, so that threads can share the work."""

    def chunk_size(self, trials: int) -> int:
        """Returns how many deals should make a chunk, in a sample of `trials` deals."""

    def sample(self, chunk: Sample) -> Tally:
        """Returns the tally of a chunk of random deals. The same chunk gives the same deals."""
