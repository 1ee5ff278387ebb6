"""Drawing ranges fairly: each legal deal of all of them is as likely as the product of its weights.

Seats are drawn independently, and all are drawn again if any two clash; redrawing only the one that
clashed would be biased. To make clashes rarer, seats are joined into groups whose legal ways are
listed, and a group is drawn as one.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from handrank.engine.ranges.seat_deals import SeatDeals, all_together, clash
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.lookup.multisets import Array

_SMALL_JOIN, _LARGE_JOIN = 1 << 14, 1 << 22
"""The most pairs that one join tries: few enough for the processor's cache, or for memory."""
_OFTEN = 0.02
"""If this share of attempts is legal, larger groups aren't worth listing."""
_PILOT_ATTEMPTS, _PILOT_BATCH, _ENOUGH_LEGAL = 1 << 22, 1 << 12, 100


class Aliases(NamedTuple):
    """An alias table, for drawing by weight in constant time (Walker's method).

    Choose an entry evenly. Keep it with its chance, and otherwise take its alias.
    """

    chances: Array
    aliases: Array

    @classmethod
    def of(cls, weights: Array) -> "Aliases":
        """Builds the table, padded to a power of two so that random bits choose an entry evenly."""
        size = max(1 << (len(weights) - 1).bit_length(), 2)
        chances, aliases = np.zeros(size), np.arange(size)
        chances[: len(weights)] = weights * (size / weights.sum())
        is_over = chances >= min(chances.max(), 1)
        over, under = np.flatnonzero(is_over), np.flatnonzero(~is_over)
        # Each entry over 1 gives its excess to those under 1. If it gives too much, it takes the
        # difference from the next entry over 1.
        spare, needed = np.cumsum(chances[over] - 1)[:-1], np.cumsum([0, *1 - chances[under]])
        aliases[under] = over[np.searchsorted(spare, needed[:-1], side="right")]
        given = needed[np.searchsorted(needed[:-1], spare)]
        chances[over] = [*np.clip(1 - (given - spare), 0, 1), 1]
        aliases[over[:-1]] = over[1:]
        return cls(chances, aliases)

    def draw(self, random: "np.random.Generator", count: int) -> Array:
        entries = random.integers(len(self.chances), size=count)
        kept = random.random(count) < self.chances[entries]
        return np.where(kept, entries, self.aliases[entries])


class Group(NamedTuple):
    seats: list[int]
    ways: SeatDeals
    aliases: Aliases


class RangeDeals:
    """The legal deals of a table's ranges. Here a card is its index in the stock."""

    def __init__(self, stock: int, seats: Sequence[SeatDeals]) -> None:
        """`stock` is how many cards there are."""
        self._stock, self.seats = stock, seats
        for most in _SMALL_JOIN, _LARGE_JOIN:
            self.groups = [Group(*each, Aliases.of(each[1].weights)) for each in self._joined(most)]
            self.legal_share = _legal_share(self.groups)
            if self.legal_share >= _OFTEN:
                break

    @cached_property
    def count(self) -> int:
        """How many legal deals there are: an estimate, if there are several groups."""
        even = [each._replace(aliases=Aliases.of(np.ones(each.ways.size))) for each in self.groups]
        share = max(_legal_share(even), 1 / _PILOT_ATTEMPTS)
        return ceil(prod(group.ways.size for group in self.groups) * share)

    def by_weight(self, most: int) -> Iterator[tuple[float, Array]]:
        """Yields every legal deal, in batches of one weight: that weight, and up to `most` rows."""
        for ways in all_together(self.seats, max(most, _PILOT_BATCH)):
            order = np.argsort(ways.weights, stable=True)
            weights, firsts = np.unique(ways.weights[order], return_index=True)
            for weight, alike in zip(weights.tolist(), np.split(order, firsts[1:]), strict=True):
                yield from (
                    (weight, ways.cards[alike[i : i + most]]) for i in range(0, len(alike), most)
                )

    def _joined(self, most: int) -> Iterator[tuple[list[int], SeatDeals]]:
        """Yields the groups. Each starts at the narrowest seat, and adds those that overlap
        most."""
        left = sorted(range(len(self.seats)), key=lambda seat: self.seats[seat].size)
        while left:
            seats = [left.pop(0)]
            ways = self.seats[seats[0]]
            while fitting := [seat for seat in left if ways.size * self.seats[seat].size <= most]:
                seat = max(fitting, key=lambda seat: _overlap(self._stock, ways, self.seats[seat]))
                left.remove(seat)
                seats, ways = [*seats, seat], ways.joined(self.seats[seat])
                if not ways.size:
                    raise InputError(NO_LEGAL_DEAL)
            yield seats, ways


def _overlap(stock: int, a: SeatDeals, b: SeatDeals) -> float:
    """Returns a measure of how often a hand from `a` and a hand from `b` share a card."""
    ours, theirs = (np.bincount(each.cards.ravel(), minlength=stock) for each in (a, b))
    return int(ours @ theirs) / b.size


def _attempt(groups: Sequence[Group], random: "np.random.Generator", attempts: int) -> Array:
    """Draws every group independently, `attempts` times. Returns the deals with no card twice."""
    cards = np.zeros((attempts, 0), np.uint16)
    for group in groups:
        drawn = group.ways.cards[group.aliases.draw(random, len(cards))]
        cards = np.hstack([cards, drawn])[~clash(cards, drawn)]
    return cards


def _legal_share(groups: Sequence[Group]) -> float:
    """Estimates the share of attempts that are legal, from a trial run with a fixed seed."""
    if len(groups) == 1:
        return 1.0
    random, attempts, legal = np.random.default_rng(0), 0, 0
    while legal < _ENOUGH_LEGAL and attempts < _PILOT_ATTEMPTS:
        batch = min(max(attempts, _PILOT_BATCH), 1 << 18)
        attempts, legal = attempts + batch, legal + len(_attempt(groups, random, batch))
    return legal / attempts
