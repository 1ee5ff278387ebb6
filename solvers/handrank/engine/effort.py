"""The user's options that say how much work a simulation does, and where it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from math import ceil
from numbers import Integral, Real
from random import SystemRandom
from typing import TYPE_CHECKING

from handrank.engine.tally import Z95
from handrank.errors import InputError
from handrank.feedback import option

if TYPE_CHECKING:
    from handrank.engine.workers.cluster import Cluster

DEFAULT_MARGIN = 0.0005
MIN_MARGIN = 1e-7
MAX_TRIALS = 10**15
MAX_SEED = 2**64 - 1
MAX_JOBS = 1024


class Effort:
    """How to do a job: the options of `handrank.equity` and the like, once they are checked.

    `trials` is the size of a sample, `margin` is how precise a sample must be instead, and `exact`
    is whether to count every deal. Where none is given, the planner decides. `jobs` is the number
    of threads, and `explain` is whether the result is to have details such as outs.
    """

    cluster: "Cluster | None" = None
    """The Dask cluster that runs the job, if it is not to run here."""

    def __init__(
        self,
        trials: int | None = None,
        exact: bool | None = None,
        margin: float | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        *,
        explain: bool = False,
        method: str | None = None,
    ) -> None:
        """`method` is for tests: it names one of the planner's `METHODS` to use, even if slower."""
        self.margin = DEFAULT_MARGIN if margin is None else _checked_margin(margin)
        self.trials = None if trials is None else whole_number("trials", trials, 1, MAX_TRIALS)
        self.exact = None if exact is None else bool(exact)
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self.jobs = None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self.explain = bool(explain)
        self.method = method
        if trials or margin:
            _check_only_one(trials=trials, exact=exact, margin=margin)

    @property
    def asks_for_sample(self) -> bool:
        """Whether the user wants a sample, even if the deals could be counted."""
        return self.trials is not None or self.exact is False

    @contextmanager
    def on_cluster(self, address: str | None) -> Iterator[None]:
        """Connects to the Dask cluster at `address`, if any, and sends the work there."""
        if address is None:
            yield
            return
        from handrank.engine.workers.cluster import cluster_connection

        with cluster_connection(address) as self.cluster:
            yield

    @cached_property
    def seed(self) -> int:
        """The seed that was given, or else a new one that is short enough to type."""
        return SystemRandom().randrange(10**9) if self._seed is None else self._seed

    @property
    def most_trials(self) -> int:
        """The trials that were asked for, or else enough to reach the margin for any equity."""
        # A margin is `Z95 * deviation / sqrt(trials)`, and the standard deviation of a share of the
        # pot is at most a half.
        return self.trials or ceil((Z95 / 2 / self.margin) ** 2)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Returns the value of the option `name`, or refuses it if it is not from `low` to `high`."""
    # `int` is named first, since testing for `Integral` takes ten times as long.
    if isinstance(value, (int, Integral)) and not isinstance(value, bool):
        number = int(value)
        if low <= number <= high:
            return number
    raise InputError(
        f"{option(name)} is {value!r:.60}; expected a whole number from {low} to {high:,}"
    )


def _checked_margin(margin: float) -> float:
    """Returns the margin, which is a fraction. The error speaks in percentage points."""
    if not (isinstance(margin, Real) and MIN_MARGIN <= margin < 1):
        raise InputError(
            f"{option('margin')} is out of range; expected at least {MIN_MARGIN * 100:.5f}"
            " points and less than 100 (in Python, as a fraction)"
        )
    return float(margin)


def _check_only_one(**options: object) -> None:
    """Refuses the options if more than one of them was given."""
    given = [option(name) for name, value in options.items() if value]
    if len(given) > 1:
        raise InputError(f"{' and '.join(given)} don't go together; expected one of them")
