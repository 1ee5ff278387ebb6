"""Choosing how to break a table down, and running that."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from handrank.engine import costs
from handrank.engine.breakdown.by_deal import DealByDeal
from handrank.engine.breakdown.parts import Parts
from handrank.engine.breakdown.subset_sweep import SubsetSweeper
from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.methods import (
    QUICK_SECONDS,
    check_legal_deals_can_be_found,
    is_worth_counting,
    runs_compiled,
    seconds_to_count,
    sweeps_by_subsets,
    without_tables,
)
from handrank.engine.simulate import count_all, sample_enough, simulate
from handrank.engine.tally import Tally
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import note

HEADS_UP_SECONDS = 100
"""Two seats on a flop are counted even if that takes so long. In hold'em it takes a moment."""
_TURN_AND_RIVER = 2


class Breakdown(NamedTuple):
    tally: Tally
    """It has the rungs too."""
    seed: int | None
    """None if it is exact."""
    parts: Parts


def break_down(deal: Deal, effort: Effort) -> Breakdown:
    """The deal must have a board."""
    assert deal.seating
    if not deal.count:
        raise InputError(NO_LEGAL_DEAL)
    parts, compiled = Parts(deal), runs_compiled(deal)
    if not compiled:
        note(without_tables(deal.game))
    by_deal, by_sweep = costs.breaking_down(deal, compiled), _seconds_to_sweep(deal, compiled)
    is_heads_up = len(deal.hands) == 2 and deal.seating.to_come <= _TURN_AND_RIVER
    allowed = HEADS_UP_SECONDS if is_heads_up else QUICK_SECONDS
    if deal.slots and not is_worth_counting(deal, effort, min(by_deal, by_sweep), allowed):
        check_legal_deals_can_be_found(deal, effort.most_trials)
        return Breakdown(*sample_enough(deal, DealByDeal(deal, compiled), effort, parts.add), parts)
    sweeps = by_sweep < (inf if effort.simulator == "subset sweep" else by_deal)
    if effort.simulator == "plain" or not sweeps:
        return Breakdown(*count_all(deal, DealByDeal(deal, compiled), effort, parts.add), parts)
    tally, _ = count_all(deal, SubsetSweeper(deal, compiled), effort, parts.add)
    if deal.game.second_half:
        # A sweep takes the halves one at a time, so it can't tell who wins both.
        counted, _ = simulate(deal, Effort(exact=True, jobs=effort.jobs))
        scale = Fraction(tally.weight, counted.weight)
        tally = replace(tally, pots={key: count * scale for key, count in counted.pots.items()})
    return Breakdown(tally, None, parts)


def _seconds_to_sweep(deal: Deal, compiled: bool) -> float:
    if not sweeps_by_subsets(deal):
        return inf
    seconds = costs.sweeping_subsets(deal, compiled)
    return seconds + seconds_to_count(deal, Effort()) if deal.game.second_half else seconds
