"""Ante and play against a dealer: the exact value of every hand, and so the house's edge.

A player who doesn't fold stakes the ante again. If the dealer doesn't qualify, the ante wins and
that stake is returned; otherwise both ride on the better hand.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.engine.census import census_of, census_size
from handrank.engine.effort import Watch, unwatched
from handrank.engine.multisets import Array
from handrank.errors import InputError
from handrank.rules.deck import JOKER, Cards
from handrank.rules.hand import Hand, shape_in, strength_of
from handrank.rules.paytables import Paytable, by_rung
from handrank.rules.ruleset import Ruleset

MAX_HANDS = 400_000
PLAY, FOLD = "play", "fold"
FOLD_GAIN = -1.0


class Action(NamedTuple):
    name: str
    value: float


class Edge(NamedTuple):
    edge: float
    """A fraction of the ante."""
    deals: int
    hands: int
    played: int
    weakest: Hand | None
    """The weakest hand worth playing."""
    exceptions: int
    """How many hands as strong as that are better folded, for the cards they deny the dealer."""


def qualifies(ruleset: Ruleset, hand: Hand) -> bool:
    """In lowball, the dealer needs those ranks or lower."""
    needed = [ruleset.deck.values[label] for label in ruleset.dealer_needs]
    rung, _ = strength_of(hand)
    ranks = list(shape_in(hand).ranks[: len(needed)])
    if ruleset.lowest_wins:
        return not needed or (rung == len(ruleset.ladder) - 1 and ranks <= needed)
    return rung > 0 or ranks >= needed


class Dealer:
    """Gains are in antes."""

    def __init__(self, ruleset: Ruleset, bonus: Paytable, watch: Watch = unwatched) -> None:
        if (hands := census_size(ruleset)) > MAX_HANDS:
            raise InputError(
                f"{ruleset.name} has {hands:,} hands, too many to set each against the dealer's;"
                f" expected at most {MAX_HANDS:,}"
            )
        self._ruleset, self._census = ruleset, census_of(ruleset, watch)
        cards, strengths, rungs = self._census
        qualified = [qualifies(ruleset, Hand(ruleset, hand)) for hand in cards.T.tolist()]
        strengths = strengths.astype(np.int64)
        # A dealer's hand that doesn't qualify has the key 0.
        limits = [np.array(1), strengths, strengths + 1, strengths.max() + 1]
        out, beaten, matched, every = _opponents_below(cards, strengths * qualified, limits)
        wins = out + 2 * (beaten - out) - 2 * (every - matched)
        self._gains = wins / every + np.array(by_rung(ruleset, bonus, otherwise=0))[rungs]
        self._deals = int(every.sum())

    def ranked(self, hand: Cards) -> list[Action]:
        gain = float(self._gains[self._census.index_of(hand, self._ruleset.ordered)])
        return sorted([Action(FOLD, FOLD_GAIN), Action(PLAY, gain)], key=lambda each: -each.value)

    def edge(self) -> Edge:
        cards, strengths, _ = self._census
        plays, weakest, exceptions = self._gains > FOLD_GAIN, None, 0
        if plays.any():
            index = np.flatnonzero(plays)[strengths[plays].argmin()]
            weakest = Hand(self._ruleset, cards[:, index].tolist())
            exceptions = int((~plays & (strengths >= strengths[index])).sum())
        edge = -float(np.maximum(self._gains, FOLD_GAIN).mean())
        return Edge(edge, self._deals, len(plays), int(plays.sum()), weakest, exceptions)


def _opponents_below(cards: Array, keys: Array, limits: list[Array]) -> Array:
    """By limit and hand: how many hands share no card with it, and have a key below the limit.

    By inclusion and exclusion: all the hands, less those that have each of its cards, plus those
    that have each two, and so on. Sorted by those cards and then by key, each term is a slice.
    """
    rows, span = np.sort(cards, axis=0).astype(np.int64), max(map(np.max, limits))
    counts = np.zeros((len(limits), len(keys)), np.int64)
    for shared in range(len(rows) + 1):
        digits = (JOKER + 1) ** np.arange(shared)
        subsets = combinations(range(len(rows)), shared)
        starts = span * np.array([digits @ rows[list(subset)] for subset in subsets])
        listed = np.sort(starts + keys, axis=None)
        first = listed.searchsorted(starts)
        for count, limit in zip(counts, limits, strict=True):
            count += (-1) ** shared * (listed.searchsorted(starts + limit) - first).sum(axis=0)
    return counts
