"""Running the engine for `study` and `narrow`, which need a spot's equities broken down.

A *spot* is one situation, and a *seat* is a player's own cards. A *breakdown* sums the deals, and
each seat's winnings in them, by the seat's combo and by the board's next card.
"""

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
    """Who won, and how often each seat ended with each category or score."""
    seed: int | None
    """The seed of a sample; None if every deal was counted."""
    sums: BreakdownSums


def break_down(space: DealSpace, effort: Effort) -> Breakdown:
    """Returns the breakdown of a spot that has a board, by counting or sampling its deals."""
    exactly = Effort(exact=True, jobs=effort.jobs)
    if not space.slot_count:
        effort = exactly  # No card is unknown, so there is nothing to sample.
    sums = BreakdownSums(space)
    tally, seed = simulate(Job(space, BREAKDOWN), effort, _budget_for(space), on_chunk=sums.add)
    if not tally.claims:
        # The engine's sweep method takes the halves of a split pot one at a time, so it can't tell
        # who wins both. A second count finds the wins and ties, and is scaled to the same weight.
        claims = simulate(Job(space, CLAIMS), exactly).tally
        claims = claims.weighted(Fraction(tally.weight, claims.weight))
        tally = replace(tally, claims=claims.claims, counts=claims.counts)
    return Breakdown(tally, seed, sums)


def _budget_for(space: DealSpace) -> Budget:
    """Returns how long an exact count may take, before the engine samples instead."""
    seating = space.seating
    assert seating
    has_small_seats = all(len(seat) <= 2 for seat in seating.seats)
    is_after_flop = seating.to_come < FLOP_SIZE
    if len(seating.seats) == 2 and (has_small_seats or is_after_flop):
        return _HEADS_UP_BUDGET
    return _USUAL_BUDGET
