"""What stakes add to the result for one table."""

from dataclasses import replace
from functools import partial
from typing import Any

from handrank.engine.tally import Tally
from handrank.judging.equity.result import Equity, Pot
from handrank.rules.pots import share
from handrank.stakes.expectations import Expectations
from handrank.stakes.payoffs import Leads, Payoffs


def with_chips(equity: Equity, payoffs: Payoffs, tally: Tally, is_sample: bool) -> Equity:
    expected = Expectations(payoffs, tally, is_sample)
    if payoffs.stakes.prizes:
        payoffs.find_prizes(list(tally.outcomes))
    hands = enumerate(equity.hands)
    staked = tuple(replace(hand, **_about_stack(payoffs, expected, seat)) for seat, hand in hands)
    return replace(equity, hands=staked, **_about_stakes(payoffs, expected))


def _about_stack(payoffs: Payoffs, expected: Expectations, seat: int) -> dict[str, Any]:
    """Returns fields of a `HandEquity`."""
    stakes, found = payoffs.stakes, dict[str, Any]()
    if stakes.call is None:
        found["chips"], found["chips_margin"] = expected.mean(seat, partial(payoffs.chips, seat))
    if stakes.stacks:
        found["stack"] = float(stakes.stacks[seat])
    if stakes.prizes:
        found["prize_before"] = payoffs.prize_before(seat)
        found["prize"], found["prize_margin"] = expected.mean(seat, partial(payoffs.prize, seat))
    return found


def _about_stakes(payoffs: Payoffs, expected: Expectations) -> dict[str, Any]:
    """Returns fields of an `Equity`."""
    stakes, found = payoffs.stakes, dict[str, Any]()
    if stakes.call is None:
        pots = range(len(payoffs.all_in.contested))
        found["pots"] = tuple(_pot(payoffs, expected, number) for number in pots)
    if stakes.posted:
        found["call"], found["call_margin"] = expected.mean(0, payoffs.calling)
        found["fold"], found["fold_margin"] = expected.mean(0, payoffs.folding)
    if stakes.posted or stakes.call is not None:
        gain = expected.mean(0, lambda leads: payoffs.calling(leads) - payoffs.folding(leads))
        found |= {"gain": gain.value, "gain_margin": gain.margin, "need": expected.need()}
    return found


def _pot(payoffs: Payoffs, expected: Expectations, number: int) -> Pot:
    def share_of(seat: int, leads: Leads) -> float:
        return share(payoffs.claims(leads)[number].get(seat, (0,)))

    size, seats = payoffs.all_in.pots[number]
    means = [expected.mean(seat, partial(share_of, seat)) for seat in sorted(seats)]
    margins = tuple(mean.margin for mean in means if mean.margin is not None)
    hands = tuple(seat + 1 for seat in sorted(seats))
    return Pot(float(size), hands, tuple(mean.value for mean in means), margins or None)
