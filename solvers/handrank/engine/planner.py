"""Choosing how to do a job: by counting or by sampling, and by which method."""

from collections.abc import Callable
from decimal import Decimal
from importlib import import_module
from math import comb, inf
from typing import NamedTuple, cast

from handrank.deals import UNKNOWN, Spot
from handrank.engine import costs
from handrank.engine.abilities import is_loaded, runs_compiled, without_tables
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import STRENGTHS, Enumerator, Job, Sampler
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import note, option
from handrank.lookup.keeping import is_kept
from handrank.rules.game import Game

QUICK_SECONDS, DAY_SECONDS = 2.0, 86_400
REPEATS = 100
"""A process that has had small jobs of a built-in game is expected to have so many times more."""
RARE, MOST_SECONDS_DRAWING = 1e-3, 15
"""If fewer draws of the ranges than `RARE` are legal, a job that needs longer is refused."""


class Method(NamedTuple):
    cost: Callable[[Job], float]
    """Returns the seconds that it would take to count a job's deals, or infinity if it can't."""
    module: str
    kind: str
    """Its class is imported only when it is wanted, since most need NumPy."""
    samples: bool = False

    def start(self, job: Job) -> Enumerator:
        module = import_module(f"handrank.engine.methods.{self.module}")
        return cast(Enumerator, getattr(module, self.kind)(job))


PLAIN, EACH_DEAL = "plain", "each deal"
METHODS = {
    PLAIN: Method(costs.plain, "plain", "Plain", samples=True),
    EACH_DEAL: Method(costs.each_deal, "each_deal", "EachDeal", samples=True),
    "by class": Method(costs.by_class, "by_class.board_counter", "BoardCounter"),
    "sweep": Method(costs.sweep, "sweep.sweeper", "Sweeper"),
    "known sweep": Method(costs.known_sweep, "sweep.known_sweeper", "KnownSweeper"),
    "by census": Method(costs.by_census, "one_hand", "ByCensus"),
    "by ranks": Method(costs.by_ranks, "one_hand", "ByRanks"),
}


class MethodError(Exception):
    """The method that was asked for can't do the job."""


def enumerator_for(job: Job, effort: Effort, patience: float = QUICK_SECONDS) -> Enumerator | None:
    """Returns a method that will count the deals, or None if they should be sampled.

    By default they are counted if that takes no more seconds than `patience`.
    """
    space = job.space
    if effort.trials or effort.exact is False:
        return None
    if not space.count:
        raise InputError(NO_LEGAL_DEAL)
    # Weights are added in floating point, so the method could change an answer's last digits.
    if not effort.method and space.least_weight == 1 and _is_small(job, space.count):
        return METHODS[PLAIN].start(job)
    name, seconds = quickest(job, effort.method)
    if effort.exact and seconds > DAY_SECONDS:
        raise InputError(
            f"counting some {Decimal(space.count):.0e} deals would take days; sample them instead,"
            f" with {option('trials')} or {option('margin')}"
        )
    if not (effort.exact or seconds <= patience or space.count <= effort.most_trials):
        return None
    _note_if_slow(job, effort, space.count)
    return METHODS[name].start(job)


def quickest(job: Job, asked: str | None = None) -> tuple[str, float]:
    """Returns the method that counts a job soonest, and its seconds, with those of loading."""
    seconds, name = min((METHODS[name].cost(job), name) for name in ([asked] if asked else METHODS))
    if seconds == inf:
        raise MethodError(f"the method {name!r} can't count this job")
    return name, seconds + (0 if name == PLAIN else costs.LOAD_SECONDS / job.similar_jobs)


def sampler_for(job: Job, effort: Effort) -> Sampler:
    _check_legal_deals_can_be_found(job.space, effort.most_trials)
    if name := effort.method:
        if not METHODS[name].samples or METHODS[name].cost(job) == inf:
            raise MethodError(f"the method {name!r} can't sample this job")
    elif _is_small(job, effort.most_trials):
        name = PLAIN
    else:
        name = EACH_DEAL if costs.each_deal(job) < inf else PLAIN
        _note_if_slow(job, effort, effort.most_trials)
    return cast(Sampler, METHODS[name].start(job))


def counts_as_spots(game: Game, table: Spot, effort: Effort, batch: int) -> bool:
    """Whether `many_runouts.py` should count so many tables like this. It changes no answer."""
    if effort.trials or effort.exact is False or effort.explain:
        return False
    if effort.cluster or effort.method or not table.board:
        return False
    if is_loaded(game):
        return True
    hands = batch * len(table.players) * comb(len(game.deck.cards), table.board.count(UNKNOWN))
    return hands > costs.load(game) / costs.PLAIN_SECONDS


def _is_small(job: Job, deals: int) -> bool:
    """Whether so many deals are quicker to judge in Python than the lookup tables are to load.

    It depends on what the process has done before, so it must make no difference to an answer.
    """
    game = job.space.game
    if job.is_breakdown or job.wants == STRENGTHS or is_loaded(game):
        return False
    seconds = costs.in_python(job.space, deals) * job.similar_jobs
    before: float = game.caches.get(_is_small, 0)
    game.caches[_is_small] = before + seconds
    return seconds + (REPEATS if is_kept(game) else 1) * before <= costs.load(game)


def _note_if_slow(job: Job, effort: Effort, deals: int) -> None:
    is_long = costs.in_python(job.space, deals) > costs.LOAD_SECONDS
    if is_long and not (effort.method or runs_compiled(job.space)):
        note(without_tables(job.space.game))


def _check_legal_deals_can_be_found(space: DealSpace, trials: int) -> None:
    if not space.ranges or (share := space.ranges.legal_share) >= RARE:
        return
    problem = "the ranges overlap so much that their legal deals are too many to list"
    if not share:
        raise InputError(
            f"{problem}, and millions of random tries found none; expected wider ranges, or fewer"
            " seats"
        )
    if (most := int(MOST_SECONDS_DRAWING / costs.drawing(space, 1))) < trials:
        raise InputError(
            f"{problem}, and only about 1 random try in {1 / share:,.0f} is legal; expected wider"
            f" ranges, fewer seats, or {option('trials')} {most} at most"
        )
