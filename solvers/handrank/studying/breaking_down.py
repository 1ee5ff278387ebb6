"""Running the engine for a study: the equities, and each seat's sums by combo and next card."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from handrank.deals import FLOP_SIZE
from handrank.engine.breakdown_sums import BreakdownSums
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import BREAKDOWN, CLAIMS, Job
from handrank.engine.planner import Budget
from handrank.engine.run import simulate
from handrank.engine.tally import Tally

_USUAL_BUDGET = Budget(seconds_to_count=3)
_HEADS_UP_BUDGET = Budget(seconds_to_count=100)
"""The budget for the commonest studies, in which people expect exact figures: two seats, either of
two cards each or from the flop on."""


class Breakdown(NamedTuple):
    tally: Tally
    """Who won, and how often each seat ended on each level."""
    seed: int | None
    """The seed of a sample; None if every deal was counted."""
    sums: BreakdownSums


def break_down(space: DealSpace, effort: Effort) -> Breakdown:
    """Counts or samples the deals of a spot, which must have a board."""
    exactly = Effort(exact=True, jobs=effort.jobs)
    if not space.slot_count:
        effort = exactly  # There is only one deal, so there is nothing to sample.
    sums = BreakdownSums(space)
    tally, seed = simulate(Job(space, BREAKDOWN), effort, _budget_for(space), on_chunk=sums.add)
    if not tally.claims:
        # A sweep takes the halves of a split pot one at a time, so it can't tell who wins both.
        claims = simulate(Job(space, CLAIMS), exactly).tally
        claims = claims.weighted(Fraction(tally.weight, claims.weight))
        tally = replace(tally, claims=claims.claims, counts=claims.counts)
    return Breakdown(tally, seed, sums)


def _budget_for(space: DealSpace) -> Budget:
    seating = space.seating
    assert seating
    has_small_seats = all(len(seat) <= 2 for seat in seating.seats)
    if len(seating.seats) == 2 and (has_small_seats or seating.to_come < FLOP_SIZE):
        return _HEADS_UP_BUDGET
    return _USUAL_BUDGET
