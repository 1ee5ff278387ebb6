"""Running many jobs of one game, whose answers are wanted together."""

from collections.abc import Sequence
from itertools import accumulate

from handrank.engine import costs
from handrank.engine.abilities import is_loaded
from handrank.engine.effort import Effort
from handrank.engine.job import STRENGTHS, Job
from handrank.engine.planner import PLAIN, quickest
from handrank.engine.run import Simulation, simulate
from handrank.feedback import PartOfJob, listening

BATCH_SECONDS = 8
FEWEST_TRIALS = 200


def simulate_each(jobs: Sequence[Job], effort: Effort, doing: str) -> list[Simulation]:
    """By default they take about `BATCH_SECONDS` at most: the longest are sampled, if need be."""
    plans, found = _plans(jobs, effort), dict[int, Simulation]()
    # The longest goes first, since it is the likeliest to be refused.
    order = sorted(range(len(jobs)), key=lambda index: -plans[index][1])
    total = sum(seconds for _, seconds in plans)
    for index, done in zip(
        order, accumulate((plans[it][1] for it in order), initial=0.0), strict=False
    ):
        own_effort, seconds = plans[index]
        with listening(PartOfJob(done / total, seconds / total, doing)):
            found[index] = simulate(jobs[index], own_effort)
    return [found[index] for index in range(len(jobs))]


def _plans(jobs: Sequence[Job], effort: Effort) -> list[tuple[Effort, float]]:
    """Returns how to do each job, and roughly how long that takes."""
    exactly = Effort(exact=True, jobs=effort.jobs, method=effort.method)
    if effort.trials or effort.exact is False:
        return [(effort if job.space.slots else exactly, 1) for job in jobs]
    if not effort.method and _are_small(jobs):
        return [(Effort(exact=True, method=PLAIN), 1)] * len(jobs)
    times = [quickest(job._replace(similar_jobs=len(jobs)), effort.method)[1] for job in jobs]
    if effort.exact or sum(times) <= BATCH_SECONDS:
        return [(exactly, seconds) for seconds in times]
    share, plans = BATCH_SECONDS / len(jobs), []
    for job, seconds in zip(jobs, times, strict=True):
        trials = max(min(int(share / costs.a_trial(job)), effort.most_trials), FEWEST_TRIALS)
        if seconds <= share or job.space.count <= trials:
            plans.append((exactly, seconds))
        else:
            plans.append((Effort(trials, seed=effort.seed, jobs=effort.jobs), share))
    return plans


def _are_small(jobs: Sequence[Job]) -> bool:
    """Whether Python can count them all before the lookup tables could be loaded."""
    first = jobs[0]
    if first.wants == STRENGTHS or first.space.ranged or is_loaded(first.space.game):
        return False
    seconds = sum(costs.in_python(job.space, job.space.count) for job in jobs)
    return seconds <= costs.load(first.space.game)
