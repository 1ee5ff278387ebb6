"""Running a job as the planner decides: in chunks, on threads or a cluster, with progress.

A *method* is a way to go through the deals, a *chunk* is a piece of the job for one thread or
worker, and a `Tally` counts who won. A chunk's random numbers depend only on the seed and the
chunk's number, and nothing depends on the machine or on timing. So one input and seed always give
one answer.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from handrank.engine.effort import Effort
from handrank.engine.job import ONE_CHUNK, Enumerator, Job, Sample, Sampler
from handrank.engine.planner import USUAL_BUDGET, Budget, Plan, method_class, plan_for, plans_for
from handrank.engine.tally import Tally
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import Progress, StageListener, listener, listening

PILOT_TRIALS = 1_000
"""The size of the first sample, whose margin tells roughly how many trials are needed."""
_MOST_GROWTH = 15
"""A small sample's margin is rough, so it is checked again after this many times more trials."""
_SPARE_TRIALS = 1.002
"""Sampling aims a little past the margin, so that it seldom falls just short."""
_ESTIMATES_SHOWN = 3
"""How many hands have their equity shown beside the progress bar."""

OnChunk = Callable[[Any], None]
"""A function that is given each chunk's tally, in order."""


class Simulation(NamedTuple):
    tally: Tally
    seed: int | None
    """The seed of a sample; None if every deal was counted."""


def simulate(
    job: Job, effort: Effort, budget: Budget = USUAL_BUDGET, on_chunk: OnChunk | None = None
) -> Simulation:
    """Counts or samples the deals of a job. This is the way into the engine.

    `effort` has the user's options. Where they leave it open, `budget` says how long a count may
    take before a sample is made instead.
    """
    if effort.cluster:
        effort.cluster.register_plugin_code(job.space.game)
    return _follow_plan(plan_for(job, effort, budget), job, effort, on_chunk)


def simulate_each(jobs: Sequence[Job], effort: Effort, doing: str) -> list[Simulation]:
    """Does several jobs of one game, with one progress bar for them all, labelled `doing`.

    It serves draw advice, which has no option for a cluster, so no plugin's code need be sent.
    """
    plans = plans_for(jobs, effort)
    total_seconds = sum(seconds for _, seconds in plans)
    simulations = []
    share_done = 0.0
    for job, (plan, seconds) in zip(jobs, plans, strict=True):
        share = seconds / total_seconds
        with listening(StageListener(start=share_done, share=share, doing=doing)):
            simulations.append(_follow_plan(plan, job, effort, on_chunk=None))
        share_done += share
    return simulations


def _follow_plan(plan: Plan, job: Job, effort: Effort, on_chunk: OnChunk | None) -> Simulation:
    """Starts the plan's method, and has it count or sample the job."""
    method: Any = plan.started or method_class(plan.method)(job)
    if not plan.is_exact:
        return Simulation(_sample(method, plan.trials, job, effort, on_chunk), effort.seed)
    tally = _count(method, job, effort, on_chunk)
    if not tally.deals:
        raise InputError(NO_LEGAL_DEAL)
    return Simulation(tally, None)


def _count(method: Enumerator, job: Job, effort: Effort, on_chunk: OnChunk | None) -> Tally:
    """Returns the tally of every deal."""
    chunks = method.chunks()
    if chunks is ONE_CHUNK and not (on_chunk or effort.cluster):
        # The loop below would take longer than many jobs of one chunk do.
        return method.count(None)
    total = Tally()
    with closing(_tallies_of(chunks, method.count, method.compiled, effort)) as tallies:
        for tally in tallies:
            total += tally
            if on_chunk:
                on_chunk(tally)
            listener().progress(Progress(total.deals / job.space.count, "counting every deal"))
    return total


def _sample(
    method: Sampler, trials: int | None, job: Job, effort: Effort, on_chunk: OnChunk | None
) -> Tally:
    """Returns the tally of `trials` random deals; or if that is None, of enough for the margin.

    After Ctrl-C, this returns the sample so far, unless the listener raises the interrupt again.
    """
    total = Tally()
    hands = len(job.space.hands)
    chunk_numbers = count()
    goal = trials or effort.most_trials
    try:
        while total.deals < goal:
            more = goal - total.deals
            if not trials:  # Start with the pilot, and then grow by stages, checking the margin.
                more = min(more, _MOST_GROWTH * total.deals or PILOT_TRIALS)
            chunks = _random_chunks(more, method.chunk_size(more), effort.seed, chunk_numbers)
            with closing(_tallies_of(chunks, method.sample, method.compiled, effort)) as tallies:
                for tally in tallies:
                    total += tally
                    if on_chunk:
                        on_chunk(tally)
                    estimate = partial(_estimate_so_far, total, hands)
                    listener().progress(Progress(total.deals / goal, "sampling", estimate))
            if not trials:
                goal = _trials_for_margin(total, effort, hands)
    except KeyboardInterrupt:
        if not total.deals:
            raise
        listener().on_ctrl_c()
    return total


def _random_chunks(
    trials: int, chunk_size: int, seed: int, chunk_numbers: Iterator[int]
) -> Iterator[Sample]:
    """Cuts `trials` deals into chunks. Each takes a new number, and so gets deals of its own."""
    for done in range(0, trials, chunk_size):
        yield seed, next(chunk_numbers), min(chunk_size, trials - done)


def _trials_for_margin(sample: Tally, effort: Effort, hands: int) -> int:
    """Returns how many trials in all will bring every hand's margin down to the one wanted."""
    if sample.outcomes:
        # There are side pots, and any of them may be close even if the main pot is not.
        return effort.most_trials
    times_too_wide = max(map(sample.margin, range(hands))) / effort.margin
    if times_too_wide <= 1:
        return sample.deals
    # A margin falls with the square root of the trials.
    return ceil(sample.deals * _SPARE_TRIALS * times_too_wide**2)


def _estimate_so_far(sample: Tally, hands: int) -> str:
    """Returns the first few equities and a margin, to show beside the progress bar."""
    equities = [f"{sample.equity(hand):.3%}" for hand in range(min(hands, _ESTIMATES_SHOWN))]
    more = " ..." if hands > len(equities) else ""
    return f"{'  '.join(equities)}{more}  ±{sample.margin(0) * 100:.3f}"


def _tallies_of(
    chunks: Iterable[Any], work: Callable[[Any], Tally], is_compiled: bool, effort: Effort
) -> Generator[Tally, None, None]:
    """Yields `work(chunk)` for each chunk, in order. Closing the generator stops the work."""
    if effort.cluster:
        yield from effort.cluster.map(work, chunks)
    elif is_compiled:
        from handrank.engine.workers.threads import in_threads

        yield from in_threads(work, chunks, effort.jobs)
    else:
        # Python code holds the GIL, so threads would gain nothing.
        yield from map(work, chunks)
