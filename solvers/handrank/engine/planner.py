"""The one place that decides whether a job is counted or sampled, and by which method.

The user has the first word, with `exact` or `trials`. Otherwise a job is counted if its `Budget`
has time for that, or if it has no more deals than a sample would. For example, `AsKs` against
`QdQc` is counted, in well under the default two seconds. Against five random hands it would take
years, so it is sampled.

A *method* is a way to go through the deals. `PLAIN` is ordinary Python. The others mostly use
*kernels* (compiled loops) and the game's lookup tables, which are far quicker, but slow to load. A
job's `space` is all its deals, and an `Effort` has the user's options.

Times are the fixed estimates of `costs.py`, never measurements, so that a job has the same plan on
every machine.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from importlib import import_module
from math import comb, inf
from typing import Any, NamedTuple

from handrank.deals import UNKNOWN, Spot
from handrank.engine import costs
from handrank.engine.abilities import has_loaded_tables, note_on_plain_python, runs_compiled
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import STRENGTHS, Enumerator, Job
from handrank.engine.methods import by_runouts
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import note, option
from handrank.lookup.disk_cache import is_cached_on_disk
from handrank.rules.game import Game

_SECONDS_IN_A_DAY = 86_400

_SECONDS_FOR_MANY_JOBS = 8
"""The time that the jobs of `plans_for` share."""
_FEWEST_TRIALS = 200
"""The least size of a sample, however many jobs share the time."""

_EXPECTED_REPEATS = 100
"""A process that has done small jobs of a built-in game is expected to do this many times more."""

_RARE_LEGAL_SHARE = 1e-3
"""Legal deals are rare if less than this share of the draws from the ranges have no card twice."""
_MOST_SECONDS_DRAWING = 15
"""Where legal deals are rare, a sample may spend this long drawing them."""


class Method(NamedTuple):
    """One way to go through a job's deals: a class in `methods/`."""

    cost: Callable[[Job], float]
    """Returns the seconds that the method would take to count a job, or infinity if it can't."""
    module: str
    class_name: str
    can_sample: bool = False


PLAIN = "plain"
EACH_DEAL = "each deal"
BY_RUNOUTS = "by runouts"
METHODS = {
    PLAIN: Method(costs.plain, "plain", "Plain", can_sample=True),
    EACH_DEAL: Method(costs.each_deal, "each_deal", "EachDeal", can_sample=True),
    BY_RUNOUTS: Method(by_runouts.cost, "by_runouts", "ByRunouts"),
    "by class": Method(costs.by_class, "by_class.board_counter", "BoardCounter"),
    "sweep": Method(costs.sweep, "sweep.sweeper", "Sweeper"),
    "known sweep": Method(costs.known_sweep, "sweep.known_sweeper", "KnownSweeper"),
    "by census": Method(costs.by_census, "one_hand", "ByCensus"),
    "by ranks": Method(costs.by_ranks, "one_hand", "ByRanks"),
}


class MethodError(Exception):
    """The method that a test asked for can't do the job."""


@cache
def method_class(name: str) -> Callable[[Job], Any]:
    """Returns the class of a method. It is imported only when needed, since most need NumPy."""
    method = METHODS[name]
    module = import_module(f"handrank.engine.methods.{method.module}")
    return getattr(module, method.class_name)  # type: ignore[no-any-return]


class Budget(NamedTuple):
    """How long a job may take, where the user hasn't said."""

    seconds_to_count: float = 2.0
    """A job is counted if that takes no longer than this."""
    sample_size: Callable[[Job], int] | None = None
    """A function that says how many trials a longer job gets. If this is None, the job is sampled
    until it reaches the user's margin."""


USUAL_BUDGET = Budget()
NO_TIME_LIMIT = Budget(seconds_to_count=inf)


class Plan(NamedTuple):
    """How to do one job: by which method, and whether to count every deal or to sample."""

    method: str
    """A key of `METHODS`."""
    is_exact: bool
    trials: int | None = None
    """The size of a sample. With None, sampling goes on until the margin is small enough."""
    started: Enumerator | None = None
    """The method itself, if the planner had to set it up to learn that it can do the job."""


_COUNT_IN_PYTHON = Plan(PLAIN, is_exact=True)


def plan_for(job: Job, effort: Effort, budget: Budget = USUAL_BUDGET) -> Plan:
    """Decides how to do one job. Raises `InputError` if it can't be done in any sensible time."""
    if effort.asks_for_sample:
        return _plan_to_sample(job, effort, budget)
    space = job.space

    # Two kinds of job are over sooner than the methods could be compared. In the first, only the
    # rest of the board is unknown, apart from at most one small range.
    if should_count_runouts(space.game, space.spot, effort):
        runouts = by_runouts.ByRunouts(job)
        if runouts.is_possible:
            return Plan(BY_RUNOUTS, is_exact=True, started=runouts)
    if not space.count:
        raise InputError(NO_LEGAL_DEAL)
    # The second is a job too small to load the lookup tables for. That depends on earlier jobs, so
    # it excludes weighted ranges, where the choice of method could change an answer's last digits.
    if not effort.method and space.least_weight == 1 and _is_quicker_in_python(job, space.count):
        return _COUNT_IN_PYTHON

    method, seconds = quickest_method(job, effort.method)
    if effort.exact and seconds > _SECONDS_IN_A_DAY:
        raise InputError(
            f"counting some {Decimal(space.count):.0e} deals would take days; sample them instead,"
            f" with {option('trials')} or {option('margin')}"
        )
    if not effort.exact and seconds > budget.seconds_to_count:
        sample_size = _fixed_trials(job, effort, budget) or effort.most_trials
        if space.count > sample_size:  # Otherwise a sample would have no fewer deals.
            return _plan_to_sample(job, effort, budget)
    _note_if_slow(job, effort, space.count)
    return Plan(method, is_exact=True)


def plans_for(jobs: Sequence[Job], effort: Effort) -> list[tuple[Plan, float]]:
    """Decides how to do jobs of one game whose answers are wanted together, as in draw advice.

    Returns a plan for each job, with its rough seconds for a progress bar. If counting them all
    would take too long, each job gets an equal share of the time, and the longest are sampled.
    """
    if effort.asks_for_sample:
        # A job with no unknown cards has only one deal, so it is counted all the same.
        exactly = Effort(exact=True, method=effort.method)
        return [(plan_for(job, effort if job.space.slot_count else exactly), 1) for job in jobs]
    if not effort.method and _are_all_quicker_in_python(jobs):
        return [(_COUNT_IN_PYTHON, 1)] * len(jobs)

    jobs = [job._replace(similar_jobs=len(jobs)) for job in jobs]
    times = [quickest_method(job, effort.method)[1] for job in jobs]
    seconds_per_job = _SECONDS_FOR_MANY_JOBS / len(jobs)

    def sample_size(job: Job) -> int:
        trials = min(int(seconds_per_job / costs.one_trial(job)), effort.most_trials)
        return max(trials, _FEWEST_TRIALS)

    can_count_all = sum(times) <= _SECONDS_FOR_MANY_JOBS
    budget = NO_TIME_LIMIT if can_count_all else Budget(seconds_per_job, sample_size)
    # The longest job is planned first, so that a refusal speaks of that one.
    longest_first = sorted(range(len(jobs)), key=lambda index: -times[index])
    plans = {index: plan_for(jobs[index], effort, budget) for index in longest_first}
    return [
        (plans[index], seconds if plans[index].is_exact else seconds_per_job)
        for index, seconds in enumerate(times)
    ]


def quickest_method(job: Job, required: str | None = None) -> tuple[str, float]:
    """Returns the method that would count a job soonest, and its seconds, loading included.

    If a method is `required`, no other is considered.
    """
    names = [required] if required else METHODS
    seconds, name = min((METHODS[name].cost(job), name) for name in names)
    if seconds == inf:
        raise MethodError(f"the method {name!r} can't count this job")
    if name != PLAIN:
        seconds += costs.LOAD_SECONDS / job.similar_jobs
    return name, seconds


def should_count_runouts(game: Game, spot: Spot, effort: Effort, spot_count: int = 1) -> bool:
    """Whether to try the method of `by_runouts.py` on `spot_count` situations like `spot`.

    That method is a short cut for counting who wins on each *runout* (the rest of the board), so it
    serves none of the options tested below. It needs the lookup tables, and a few small spots are
    not worth loading them for. The choice affects only the speed, never an answer.
    """
    if effort.asks_for_sample or effort.explain or effort.cluster or effort.method:
        return False
    if not spot.board:
        return False
    if has_loaded_tables(game):
        return True
    runouts = comb(len(game.deck.cards), spot.board.count(UNKNOWN))
    hands_to_judge = spot_count * len(spot.players) * runouts
    return hands_to_judge > costs.load(game) / costs.PLAIN_SECONDS


def _plan_to_sample(job: Job, effort: Effort, budget: Budget) -> Plan:
    """Chooses the method for a sample: the kernels, unless Python is quicker or the only way."""
    trials = _fixed_trials(job, effort, budget)
    most_trials = trials or effort.most_trials
    _check_legal_deals_can_be_found(job.space, most_trials)
    if effort.method:
        method = effort.method
        if not METHODS[method].can_sample or METHODS[method].cost(job) == inf:
            raise MethodError(f"the method {method!r} can't sample this job")
    elif _is_quicker_in_python(job, most_trials):
        method = PLAIN
    else:
        method = EACH_DEAL if costs.each_deal(job) < inf else PLAIN
        _note_if_slow(job, effort, most_trials)
    return Plan(method, is_exact=False, trials=trials)


def _fixed_trials(job: Job, effort: Effort, budget: Budget) -> int | None:
    """Returns the size that a sample of the job would have, or None if its margin decides that."""
    if effort.trials or not budget.sample_size:
        return effort.trials
    return budget.sample_size(job)


def _is_quicker_in_python(job: Job, deals: int) -> bool:
    """Whether judging this many deals in Python is quicker than loading the lookup tables.

    A program that asks many small questions does better to load the tables, so each call adds its
    time to a total that is kept in the game. The result thus depends on earlier jobs, and may be
    used only where the method can't change an answer.
    """
    game = job.space.game
    # A breakdown (by combo, next card or flop) or a count of each strength loads the tables anyway.
    if job.is_breakdown or job.wants == STRENGTHS or has_loaded_tables(game):
        return False
    seconds = costs.in_python(job.space, deals) * job.similar_jobs
    seconds_so_far: float = game.caches.get(_is_quicker_in_python, 0)
    game.caches[_is_quicker_in_python] = seconds_so_far + seconds
    # A built-in game's tables come from the cache, so little is lost by loading them early.
    repeats = _EXPECTED_REPEATS if is_cached_on_disk(game) else 1
    return seconds + repeats * seconds_so_far <= costs.load(game)


def _are_all_quicker_in_python(jobs: Sequence[Job]) -> bool:
    """Whether Python can count all the jobs before the lookup tables could be loaded."""
    first = jobs[0]
    game = first.space.game
    # Jobs that count each strength apart, or that have ranges, are left to `plan_for`.
    if first.wants == STRENGTHS or first.space.range_slot_count or has_loaded_tables(game):
        return False
    seconds = sum(costs.in_python(job.space, job.space.count) for job in jobs)
    return seconds <= costs.load(game)


def _note_if_slow(job: Job, effort: Effort, deals: int) -> None:
    """Tells the user if a long job has to run as plain Python."""
    is_long = costs.in_python(job.space, deals) > costs.LOAD_SECONDS
    if is_long and not effort.method and not runs_compiled(job.space):
        note(note_on_plain_python(job.space.game))


def _check_legal_deals_can_be_found(space: DealSpace, trials: int) -> None:
    """Refuses a sample if nearly every random deal of the ranges gives two players one card."""
    if not space.ranges:
        return
    legal_share = space.ranges.legal_share
    if legal_share >= _RARE_LEGAL_SHARE:
        return
    problem = "the ranges overlap so much that their legal deals are too many to list"
    if not legal_share:
        raise InputError(
            f"{problem}, and millions of random tries found none; expected wider ranges, or fewer"
            " players"
        )
    most_trials = int(_MOST_SECONDS_DRAWING / costs.one_legal_draw(space.ranges))
    if trials > most_trials:
        raise InputError(
            f"{problem}, and only about 1 random try in {1 / legal_share:,.0f} is legal; expected"
            f" wider ranges, fewer players, or {option('trials')} {most_trials} at most"
        )
