"""Choosing between counting and sampling, and between the two simulators; and running the job.

A job is cut into chunks whose random streams depend only on the seed and the chunk's number. No
choice here depends on the machine or on timing, so one input and seed always give one answer.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import count
from math import ceil
from typing import NamedTuple, Protocol

from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.plain import PlainSimulator
from handrank.engine.tally import Tally, Task
from handrank.errors import InputError, Notify

# Work is counted in hands judged.
SMALL_JOB = 100_000
"""The plain simulator does this much in about the time that Numba takes to load."""
SMALL_SAMPLE, SMALL_TABLE = 10_000, 25
"""So many trials, of so many hands, are small too: they never wait for a first compile."""
QUICK_SECONDS, DAY_SECONDS = 1, 86_400
PLAIN_RATE, COMPILED_RATE = 100_000, 100_000_000
"""Roughly how many hands a second each simulator judges in a count, on one core."""
PILOT_TRIALS = 1_000


class Simulator(Protocol):
    chunk_size: int
    releases_gil: bool

    def sample(self, seed: int, chunk: int, trials: int) -> Tally:
        """One chunk of random deals."""

    def counts(self) -> Iterable[Task]:
        """Tasks that between them go through every deal once."""


class Simulation(NamedTuple):
    tally: Tally
    seed: int | None
    """None if the tally is exact."""


def simulate(deal: Deal, effort: Effort, notify: Notify, batch: int = 1) -> Simulation:
    """`batch` is how many such deals the caller has, since they share the cost of loading Numba."""
    if _should_count(deal, effort):
        simulator = _simulator(deal, deal.count * batch, notify)
        return Simulation(_total(simulator, simulator.counts(), effort.jobs), None)
    simulator = _simulator(deal, effort.most_trials * batch, notify)
    tally, chunks = Tally(), count()
    while trials := _trials_to_add(tally, effort, len(deal.hands)):
        tally += _total(simulator, _samples(simulator, effort.seed, chunks, trials), effort.jobs)
    return Simulation(tally, effort.seed)


def _should_count(deal: Deal, effort: Effort) -> bool:
    if effort.trials or effort.exact is False:
        return False
    if deal.count <= effort.most_trials or _is_small(deal, deal.count):
        return True
    from handrank.engine.tables import lookup_of

    rate = COMPILED_RATE if lookup_of(deal.ruleset, _largest_hand(deal)) else PLAIN_RATE
    seconds = deal.count * len(deal.hands) // rate
    if effort.exact and seconds > DAY_SECONDS:
        raise InputError(
            f"counting all {Decimal(deal.count):.1e} deals would take days; sample them instead,"
            " with --trials or --margin"
        )
    return effort.exact or seconds < QUICK_SECONDS


def _is_small(deal: Deal, deals: int) -> bool:
    hands = len(deal.hands)
    return deals * hands <= SMALL_JOB or (deals <= SMALL_SAMPLE and hands <= SMALL_TABLE)


def _largest_hand(deal: Deal) -> int:
    return max(map(len, deal.hands))


def _simulator(deal: Deal, deals: int, notify: Notify) -> Simulator:
    if _is_small(deal, deals):
        return PlainSimulator(deal)
    from handrank.engine.tables import lookup_of

    if not (lookup := lookup_of(deal.ruleset, _largest_hand(deal))):
        notify(f"no table fits the rule of {deal.ruleset.name}, so it runs slower, as plain Python")
        return PlainSimulator(deal)
    from handrank.engine.compiled import CompiledSimulator

    return CompiledSimulator(deal, lookup.tables)


def _trials_to_add(tally: Tally, effort: Effort, hands: int) -> int:
    if effort.trials:
        return effort.trials - tally.deals
    if not tally.deals:
        return min(PILOT_TRIALS, effort.most_trials)
    excess = max(map(tally.margin, range(hands))) / effort.margin
    if excess <= 1:
        return 0
    # A margin falls with the root of the trials. A small sample's is rough, so don't leap on it.
    return ceil(tally.deals * min(1.002 * excess**2 - 1, 15))


def _samples(simulator: Simulator, seed: int, chunks: Iterator[int], trials: int) -> Iterator[Task]:
    for done in range(0, trials, simulator.chunk_size):
        yield partial(
            simulator.sample, seed, next(chunks), min(simulator.chunk_size, trials - done)
        )


def _total(simulator: Simulator, tasks: Iterable[Task], jobs: int | None) -> Tally:
    if jobs == 1 or not simulator.releases_gil:
        return sum((task() for task in tasks), Tally())
    from handrank.engine.threads import in_threads

    return sum(in_threads(tasks, jobs), Tally())
