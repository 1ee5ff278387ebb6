"""What a bet pays for each category."""

from collections.abc import Sequence

from handrank.rules.ruleset import Ruleset

MAX_PAYOUT = 10**9

Paytable = Sequence[float]
"""Payouts from the best category down. It may stop short of the weakest."""


def by_rung(ruleset: Ruleset, pays: Paytable, otherwise: int) -> list[float]:
    return [*[otherwise] * (len(ruleset.ladder) - len(pays)), *reversed(pays)]


def problem_with(ruleset: Ruleset, pays: Paytable) -> str | None:
    if len(pays) > (most := len(ruleset.ladder)):
        found = f"this paytable has {len(pays)} payouts"
        return f"{found}; expected at most {most}, one for each category of {ruleset.name}"
    if not all(0 <= payout <= MAX_PAYOUT for payout in pays):
        return f"expected payouts from 0 to {MAX_PAYOUT:,}"
    return None


def listed(ruleset: Ruleset, pays: Paytable) -> str:
    """`straight flush 5, three of a kind 4, straight 1`."""
    paid = zip(reversed(ruleset.rungs), pays, strict=False)
    return ", ".join(f"{category.name} {payout}" for category, payout in paid) or "none"
