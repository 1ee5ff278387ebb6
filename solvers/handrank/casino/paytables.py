"""What a bet pays for each category."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.rules.game import Game

MAX_PAYOUT = 10**9

Paytable = Sequence[float]
"""Payouts from the best category down. It may stop short of the weakest."""


class OwnTable(NamedTuple):
    """A game's own paytable for some bet, which a typed one changes or replaces."""

    pays: Paytable = ()
    rest: int | None = None
    """What the categories below those pay. None if they lose the stake."""
    is_machine: bool = False


def by_rung(game: Game, pays: Paytable, otherwise: int) -> list[float]:
    """Returns each category's payout, weakest first. Those not listed get `otherwise`."""
    return [*[otherwise] * (len(game.ladder) - len(pays)), *reversed(pays)]


def by_name(game: Game, pays: Paytable) -> dict[str, float]:
    """Returns the payout of each category that the paytable lists, best first."""
    return {each.name: payout for each, payout in zip(reversed(game.rungs), pays, strict=False)}


def problem_with(game: Game, pays: Paytable) -> str | None:
    if len(pays) > (most := len(game.ladder)):
        found = f"this paytable has {len(pays)} payouts"
        return f"{found}; expected at most {most}, one for each category of {game.name}"
    if not all(0 <= payout <= MAX_PAYOUT for payout in pays):
        return f"expected payouts from 0 to {MAX_PAYOUT:,}"
    return None


def listed(game: Game, pays: Paytable) -> str:
    """Returns the paytable in words: `straight flush 5, three of a kind 4, straight 1`."""
    paid = zip(reversed(game.rungs), pays, strict=False)
    return ", ".join(f"{category.name} {payout}" for category, payout in paid) or "none"
