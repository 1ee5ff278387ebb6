"""The options that say how much work a simulation does, and where."""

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
    """The options of `handrank.equity`, checked."""

    cluster: "Cluster | None" = None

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
        """`explain` also counts how often each hand ends in each category.

        A `method` of `engine/planner.py` is used even if another is quicker. It is for tests.
        """
        self.explain, self.method = bool(explain), method
        if margin is not None and not (isinstance(margin, Real) and MIN_MARGIN <= margin < 1):
            raise InputError(
                f"{option('margin')} is out of range; expected at least {MIN_MARGIN * 100:.5f}"
                " points and less than 100 (in Python, as a fraction)"
            )
        self.trials = None if trials is None else whole_number("trials", trials, 1, MAX_TRIALS)
        self.exact = None if exact is None else bool(exact)
        self.margin = float(margin or 0) or DEFAULT_MARGIN
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self.jobs = None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        if bool(trials) + bool(exact) + bool(margin) > 1:
            asked = {"trials": trials, "exact": exact, "margin": margin}
            given = [option(name) for name, value in asked.items() if value]
            raise InputError(f"{' and '.join(given)} don't go together; expected one of them")

    @cached_property
    def seed(self) -> int:
        """The seed given, or a new one that is short enough to type."""
        return SystemRandom().randrange(10**9) if self._seed is None else self._seed

    @property
    def most_trials(self) -> int:
        """The trials asked for, or else enough to reach the margin for any equity."""
        return self.trials or ceil((Z95 / 2 / self.margin) ** 2)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if (
        isinstance(value, int | Integral)
        and not isinstance(value, bool)
        and low <= int(value) <= high
    ):
        return int(value)
    raise InputError(
        f"{option(name)} is {value!r:.60}; expected a whole number from {low} to {high:,}"
    )
