"""How much work a simulation is asked for."""

from collections.abc import Callable
from functools import cached_property
from math import ceil
from numbers import Integral, Real
from random import SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from handrank.engine.tally import Z95, Tally
from handrank.errors import InputError

if TYPE_CHECKING:
    from handrank.engine.cluster import Cluster

DEFAULT_MARGIN = 0.0005
MIN_MARGIN = 1e-7
MAX_TRIALS = 10**15
MAX_SEED = 2**64 - 1
MAX_JOBS = 1024


class Progress(NamedTuple):
    done: float
    """Roughly what share of the job."""
    doing: str
    hands: int = 0
    sample: Tally | None = None
    """What was sampled so far. Part of an exact count is no estimate, so it isn't given."""


Watch = Callable[[Progress], None]


def unwatched(progress: Progress) -> None:
    """The `Watch` of a caller with nowhere to show progress."""


class Effort:
    """The options of `handrank.equity`, checked; and those that only the command sets."""

    categories = False
    """Whether to count how often each hand ends in each category."""
    cluster: "Cluster | None" = None
    watch: Watch = staticmethod(unwatched)

    def __init__(
        self,
        trials: int | None = None,
        exact: bool | None = None,
        margin: float | None = None,
        seed: int | None = None,
        jobs: int | None = None,
    ) -> None:
        if margin is not None and not (isinstance(margin, Real) and MIN_MARGIN <= margin < 1):
            raise InputError(
                f"the margin is out of range; expected at least {MIN_MARGIN * 100:.5f} points and"
                " less than 100 (in Python, as a fraction)"
            )
        self.trials = None if trials is None else whole_number("trials", trials, 1, MAX_TRIALS)
        self.exact = exact
        self.margin = margin or DEFAULT_MARGIN
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self.jobs = None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        asked = {"trials": trials, "exact": exact, "margin": margin}
        if len(given := [name for name, value in asked.items() if value]) > 1:
            raise InputError(f"{' and '.join(given)} don't go together; expected one of them")

    @cached_property
    def seed(self) -> int:
        """The seed given, or a new one that is short enough to type."""
        return SystemRandom().randrange(10**9) if self._seed is None else self._seed

    @property
    def most_trials(self) -> int:
        """The trials asked for, or those that reach the margin at worst: for an even chance."""
        return self.trials or ceil((Z95 / 2 / self.margin) ** 2)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if (
        isinstance(value, int | Integral)
        and not isinstance(value, bool)
        and low <= int(value) <= high
    ):
        return int(value)
    raise InputError(f"{name} is {value!r:.60}; expected a whole number from {low} to {high:,}")
