"""Running a job.

It is cut into chunks whose random streams depend only on the seed and the chunk's number. No choice
depends on the machine or on timing, so one input and seed always give one answer.
"""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import Enumerator, Job, Sampler
from handrank.engine.planner import QUICK_SECONDS, enumerator_for, sampler_for
from handrank.engine.tally import Tally
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import Progress, listener

PILOT_TRIALS = 1_000
_ESTIMATES_SHOWN = 3
Keep = Callable[[Any], None] | None
"""A function that is given each chunk's tally, in order."""


class Simulation(NamedTuple):
    tally: Tally
    seed: int | None
    """None if the tally is exact."""


def simulate(
    job: Job, effort: Effort, keep: Keep = None, patience: float = QUICK_SECONDS
) -> Simulation:
    """Counts or samples a job's deals. `patience` is as in `enumerator_for`."""
    if effort.cluster:
        effort.cluster.send_whole(job.space.game)
    if enumerator := enumerator_for(job, effort, patience):
        return _count_all(job.space, enumerator, effort, keep)
    return _sample_enough(job.space, sampler_for(job, effort), effort, keep)


def _count_all(space: DealSpace, enumerator: Enumerator, effort: Effort, keep: Keep) -> Simulation:
    total, chunks = Tally(), enumerator.chunks()
    with closing(_run(enumerator.count, chunks, enumerator.compiled, effort)) as tallies:
        for tally in tallies:
            total += tally
            if keep:
                keep(tally)
            listener().progress(Progress(total.deals / space.count, "counting every deal"))
    if not total.deals:
        raise InputError(NO_LEGAL_DEAL)
    return Simulation(total, None)


def _sample_enough(space: DealSpace, sampler: Sampler, effort: Effort, keep: Keep) -> Simulation:
    total, numbers, hands = Tally(), count(), len(space.hands)
    try:
        while (goal := _goal(total, effort, hands)) > total.deals:
            # A small sample's margin is rough, so grow at most 16-fold before checking it again.
            trials = min(goal - total.deals, effort.trials or 15 * total.deals or PILOT_TRIALS)
            size = sampler.chunk_size(trials)
            sizes = (min(size, trials - done) for done in range(0, trials, size))
            chunks = ((effort.seed, next(numbers), each) for each in sizes)
            with closing(_run(sampler.sample, chunks, sampler.compiled, effort)) as tallies:
                for tally in tallies:
                    total += tally
                    if keep:
                        keep(tally)
                    listener().progress(
                        Progress(total.deals / goal, "sampling", partial(_estimate, total, hands))
                    )
    except KeyboardInterrupt:
        if not total.deals:
            raise
        listener().on_ctrl_c()
    return Simulation(total, effort.seed)


def _estimate(sample: Tally, hands: int) -> str:
    equities = [f"{sample.equity(hand):.3%}" for hand in range(min(hands, _ESTIMATES_SHOWN))]
    more = " ..." if hands > len(equities) else ""
    return f"{'  '.join(equities)}{more}  ±{sample.margin(0) * 100:.3f}"


def _goal(tally: Tally, effort: Effort, hands: int) -> int:
    """Returns how many trials the job needs in all, judging by the sample so far."""
    if effort.trials or not tally.deals or tally.outcomes:  # Any side pot may be close.
        return effort.most_trials
    excess = max(map(tally.margin, range(hands))) / effort.margin
    # A margin falls with the square root of the trials.
    return tally.deals if excess <= 1 else ceil(tally.deals * 1.002 * excess**2)


def _run(
    work: Callable[[Any], Tally],
    chunks: Iterable[Any],
    compiled: bool,
    effort: Effort,
) -> Generator[Tally, None, None]:
    if effort.cluster:
        yield from effort.cluster.map(work, chunks)
    elif not compiled:
        yield from map(work, chunks)
    else:
        from handrank.engine.workers.threads import in_threads

        yield from in_threads(work, chunks, effort.jobs)
