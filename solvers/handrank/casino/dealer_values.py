"""Ante and play against a dealer: the exact value of every hand, and so the house's edge.

A player who doesn't fold stakes the ante again. If the dealer doesn't qualify, the ante wins and
the second stake is returned. Otherwise the better hand wins both.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.errors import InputError
from handrank.lookup.census import census_of, census_size, ways_to_deal
from handrank.lookup.multisets import Array
from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.hand import Hand, shape_in, strength_of
from handrank.rules.paytables import Paytable, by_rung

MAX_HANDS = 400_000
PLAY, FOLD = "play", "fold"
FOLD_GAIN = -1.0


class Strategy(NamedTuple):
    game: Game
    bonus: Paytable
    hands: int
    played: int
    weakest: Hand | None
    exceptions: int
    """How many hands at least as strong as `weakest` are still better folded."""


@dataclass(frozen=True, slots=True, repr=False)
class Edge(Result[Strategy]):
    edge: float
    """The house's, as a fraction of the ante."""
    deals: int
    weakest: tuple[str, ...] | None
    """The weakest hand worth playing, if any is."""

    def _entries(self) -> dict[str, Any]:
        return Result._entries(self) | {"weakest": self.weakest}


def qualifies(game: Game, needs: str, hand: Hand) -> bool:
    """Whether the dealer's hand is at least the ranks `needs`; or in lowball, at most."""
    needed = [game.deck.values[label] for label in needs]
    rung, _ = strength_of(hand)
    ranks = list(shape_in(hand).ranks[: len(needed)])
    if game.lowest_wins:
        return not needed or (rung == len(game.ladder) - 1 and ranks <= needed)
    return rung > 0 or ranks >= needed


class DealerValues:
    """The expected gain of playing each hand against the dealer, in antes."""

    def __init__(self, game: Game, needs: str, bonus: Paytable) -> None:
        if (hands := census_size(game)) > MAX_HANDS:
            raise InputError(
                f"{game.name} has {hands:,} hands, too many to set each against the dealer's;"
                f" expected at most {MAX_HANDS:,}"
            )
        self._game, self._bonus, self._census = game, bonus, census_of(game)
        cards, strengths, rungs, ways = self._census
        self._ways = np.ones(len(rungs)) if ways is None else ways
        qualified = [qualifies(game, needs, Hand(game, hand)) for hand in cards.T.tolist()]
        strengths = strengths.astype(np.int64)
        # A dealer's hand that doesn't qualify has the key 0.
        limits = [np.array(1), strengths, strengths + 1, strengths.max() + 1]
        out, beaten, matched, every = _opponents_below(
            game, cards, self._ways, strengths * qualified, limits
        )
        wins = out + 2 * (beaten - out) - 2 * (every - matched)
        self._gains = wins / every + np.array(by_rung(game, bonus, otherwise=0))[rungs]
        self._deals = round(every @ self._ways)

    def ranked(self, hand: Cards) -> list[tuple[str, float]]:
        gain = float(self._gains[self._census.index_of(hand, self._game.ordered)])
        return sorted([(FOLD, FOLD_GAIN), (PLAY, gain)], key=lambda each: -each[1])

    def edge(self) -> Edge:
        cards, strengths, ways = self._census.cards, self._census.strengths, self._ways
        plays, weakest, exceptions = self._gains > FOLD_GAIN, None, 0
        if plays.any():
            index = np.flatnonzero(plays)[strengths[plays].argmin()]
            weakest = Hand(self._game, cards[:, index].tolist())
            exceptions = round(ways[~plays & (strengths >= strengths[index])].sum())
        edge = -float(np.average(np.maximum(self._gains, FOLD_GAIN), weights=ways))
        hands, played = round(ways.sum()), round(ways[plays].sum())
        strategy = Strategy(self._game, self._bonus, hands, played, weakest, exceptions)
        return Edge(edge, self._deals, weakest.best if weakest else None)._with(strategy)


def _opponents_below(
    game: Game, cards: Array, ways: Array, keys: Array, limits: list[Array]
) -> Array:
    """For each limit and hand, counts the hands with a lower key that share no card with it.

    It uses inclusion and exclusion: all the hands, less those that have each of its cards, plus
    those that have each two, and so on. Sorted by those cards and then by key, each term is a
    slice.
    """
    rows, span = np.sort(cards, axis=0), max(map(np.max, limits))
    counts = np.zeros((len(limits), len(keys)))
    for shared in range(len(rows) + 1):
        digits = game.deck.card_codes ** np.arange(shared)
        subsets = [rows[list(subset)] for subset in combinations(range(len(rows)), shared)]
        starts = span * np.array([digits @ subset for subset in subsets])
        order = np.argsort(listed := (starts + keys).ravel())
        listed, passed = listed[order], np.append(0, np.tile(ways, len(subsets))[order].cumsum())
        first = passed[listed.searchsorted(starts)]
        # A slice counts the hands with any copies of those cards, but only the player's own clash.
        copies = np.array([ways_to_deal(game.deck, subset) for subset in subsets])
        for count, limit in zip(counts, limits, strict=True):
            found = (passed[listed.searchsorted(starts + limit)] - first) / copies
            count += (-1) ** shared * found.sum(axis=0)
    return counts
