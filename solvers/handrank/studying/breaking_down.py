"""Running the job of a study."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from handrank.deals import FLOP_SIZE
from handrank.engine.breakdown_sums import BreakdownSums
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import BREAKDOWN, Job
from handrank.engine.run import simulate
from handrank.engine.tally import Tally

STUDY_SECONDS, HEADS_UP_SECONDS = 3, 100
"""A study is counted if that takes no longer. The second is for two seats: from the flop on, or
if they have two cards each."""


class BrokenDown(NamedTuple):
    tally: Tally
    """It has the levels too."""
    seed: int | None
    """None if it is exact."""
    parts: BreakdownSums


def break_down(deal: DealSpace, effort: Effort) -> BrokenDown:
    """The deal must have a board."""
    assert deal.seating
    _, seats, to_come = deal.seating
    is_heads_up = len(seats) == 2 and (to_come < FLOP_SIZE or max(map(len, seats)) <= 2)
    patience = HEADS_UP_SECONDS if is_heads_up else STUDY_SECONDS
    parts, exactly = BreakdownSums(deal), Effort(exact=True, jobs=effort.jobs)
    tally, seed = simulate(
        Job(deal, BREAKDOWN), effort if deal.slots else exactly, parts.add, patience
    )
    if not tally.pots:  # It is a sweep of a split pot, which can't tell who wins both halves.
        counted, _ = simulate(Job(deal), exactly)
        scale = Fraction(tally.weight, counted.weight)
        tally = replace(tally, pots={key: count * scale for key, count in counted.pots.items()})
    return BrokenDown(tally, seed, parts)
