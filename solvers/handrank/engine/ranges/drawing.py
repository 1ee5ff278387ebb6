"""Prepares to draw several ranges fairly, so that each legal deal is as likely as its weight.

A deal's weight is the product of its combos' weights, and it is *legal* if it has no card twice.
The seats are drawn independently, and if any two clash, all are drawn again. Drawing again for only
one seat would be biased. Say that Ann has As Ah or Ks Kh, and Bo has As Kd or Qs Qh. There are
three legal deals, and Ann has her aces in one of them. If only Bo were drawn again after a clash,
she would have them half of the time.

With many narrow ranges, nearly every attempt would clash. So the seats are joined into *groups*,
whose legal deals are listed, and a group is drawn as one. Only different groups can then clash.
A group's deal is drawn by its weight, from an `AliasTable`.

`kernels/range_dealing.py` does the drawing for a sample. The little drawing that is done here only
estimates how many attempts are legal.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from handrank.engine.ranges.seat_deals import SeatDeals, every_legal_deal, share_a_card
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.lookup.multisets import Array

_SMALL_JOIN = 1 << 14
"""The most pairings of deals that are tried to add a seat to a group. It keeps the group small
enough for the processor's cache."""
_LARGE_JOIN = 1 << 22
"""The limit that is used instead if small groups clash too often. It keeps a group in memory."""
_ENOUGH_LEGAL_SHARE = 0.02
"""If this share of attempts is legal, larger groups aren't worth listing."""

_FEWEST_ROWS_SORTED = 1 << 12
"""Deals are sorted by weight at least this many at a time, so that many of one weight are found."""

# A *pilot* is a trial run, which stops once it has found enough legal deals or made too many tries.
_PILOT_LEGAL_DEALS = 100
_PILOT_ATTEMPTS = 1 << 22
_SMALLEST_PILOT_ROUND = 1 << 12
_LARGEST_PILOT_ROUND = 1 << 18


class AliasTable(NamedTuple):
    """Draws an entry by its weight in constant time, by Walker's alias method.

    Choose an entry evenly. Keep it with its chance, and otherwise take its alias. With the weights
    5, 2 and 1, entry 0 gets its own quarter of the draws, half of entry 2's, and all of the quarter
    of entry 3, which is padding. That makes 5/8.

    >>> table = AliasTable.of(np.array([5.0, 2.0, 1.0]))
    >>> table.chances.tolist()
    [1.0, 1.0, 0.5, 0.0]
    >>> table.aliases[2:].tolist()
    [0, 0]
    """

    chances: Array
    aliases: Array

    @classmethod
    def of(cls, weights: Array) -> "AliasTable":
        """Builds the alias table, padded to a power of two so that random bits choose evenly.

        The weights are scaled to a mean of 1. Each *light* entry, below 1, is then topped up to 1
        by one *heavy* entry, which is its alias. The heavy entries take turns: each tops up light
        ones until it has given all its excess. It usually gives a little more than that, and is
        then topped up itself by the next heavy entry. Running totals do all this without a loop.
        """
        size = max(1 << (len(weights) - 1).bit_length(), 2)  # At least one bit must choose.
        chances = np.zeros(size)
        chances[: len(weights)] = weights * (size / weights.sum())
        is_heavy = chances >= min(chances.max(), 1)  # Rounding could leave them all below 1.
        heavy = np.flatnonzero(is_heavy)
        light = np.flatnonzero(~is_heavy)

        # The last heavy entry gives whatever is still needed, so it has no item here.
        excess_so_far = np.cumsum(chances[heavy] - 1)[:-1]
        needed_so_far = np.cumsum([0, *(1 - chances[light])])
        needed_before = needed_so_far[:-1]  # For each light entry, by the light ones before it.

        aliases = np.arange(size)
        aliases[light] = heavy[np.searchsorted(excess_so_far, needed_before, side="right")]
        aliases[heavy[:-1]] = heavy[1:]
        given_so_far = needed_so_far[np.searchsorted(needed_before, excess_so_far)]
        overpaid = given_so_far - excess_so_far
        chances[heavy] = [*np.clip(1 - overpaid, 0, 1), 1]
        return cls(chances, aliases)

    def draw(self, random: "np.random.Generator", count: int) -> Array:
        """Returns `count` random entries."""
        entries = random.integers(len(self.chances), size=count)
        is_kept = random.random(count) < self.chances[entries]
        return np.where(is_kept, entries, self.aliases[entries])


class Group(NamedTuple):
    """Seats that are drawn together, from the list of their legal deals."""

    seats: list[int]
    """Indexes into `RangeDeals.seats`, in the order in which a deal has their cards."""
    deals: SeatDeals
    alias_table: AliasTable
    """Draws a row of `deals`."""


class RangeDeals:
    """The legal deals of all the ranges. A card is its index in the *stock* of cards left."""

    seats: Sequence[SeatDeals]
    """The deals of each seat that has a range, by itself."""
    groups: list[Group]
    legal_share: float
    """An estimate of how often the groups, drawn independently, make a legal deal."""

    def __init__(self, stock_size: int, seats: Sequence[SeatDeals]) -> None:
        """Joins the seats into small groups; or if those clash too often, into large ones."""
        self.seats = seats
        for most_pairings in (_SMALL_JOIN, _LARGE_JOIN):
            self.groups = _join_into_groups(stock_size, seats, most_pairings)
            self.legal_share = _estimate_legal_share(self.groups)
            if self.legal_share >= _ENOUGH_LEGAL_SHARE:
                break

    @cached_property
    def count(self) -> int:
        """How many legal deals there are: an estimate, if there are several groups."""
        # Every deal counts once, whatever its weight, so this pilot draws them all equally often.
        unweighted = [
            group._replace(alias_table=AliasTable.of(np.ones(group.deals.size)))
            for group in self.groups
        ]
        # A pilot that finds no legal deal doesn't prove that there is none.
        legal_share = max(_estimate_legal_share(unweighted), 1 / _PILOT_ATTEMPTS)
        return ceil(prod(group.deals.size for group in self.groups) * legal_share)

    def by_weight(self, most_rows: int) -> Iterator[tuple[float, Array]]:
        """Yields every legal deal, as pairs of a weight and at most `most_rows` deals that have it.

        An exact count can then judge many deals together, and multiply their counts by the one
        weight. Each deal is a row of cards. The same weight may come many times.
        """
        for deals in every_legal_deal(self.seats, max(most_rows, _FEWEST_ROWS_SORTED)):
            order = np.argsort(deals.weights, stable=True)
            weights, starts = np.unique(deals.weights[order], return_index=True)
            rows_by_weight = np.split(order, starts[1:])
            for weight, rows in zip(weights.tolist(), rows_by_weight, strict=True):
                for start in range(0, len(rows), most_rows):
                    yield weight, deals.cards[rows[start : start + most_rows]]


def _join_into_groups(
    stock_size: int, seats: Sequence[SeatDeals], most_pairings: int
) -> list[Group]:
    """Puts every seat into a group.

    A group starts with the narrowest seat that is left. It then adds the seat that would clash with
    it most, for as long as any can be added by trying at most `most_pairings` pairings of deals.
    """
    groups = []
    seats_left = sorted(range(len(seats)), key=lambda seat: seats[seat].size)
    while seats_left:
        members = [seats_left.pop(0)]
        deals = seats[members[0]]
        while addable := [
            seat for seat in seats_left if deals.size * seats[seat].size <= most_pairings
        ]:
            overlaps = [_overlap(stock_size, deals, seats[seat]) for seat in addable]
            added = addable[overlaps.index(max(overlaps))]
            seats_left.remove(added)
            members.append(added)
            deals = deals.combined_with(seats[added])
            if not deals.size:
                raise InputError(NO_LEGAL_DEAL)
        groups.append(Group(members, deals, AliasTable.of(deals.weights)))
    return groups


def _overlap(stock_size: int, group: SeatDeals, seat: SeatDeals) -> float:
    """Measures how much a seat clashes with a group, for comparison with other seats.

    The result is how many cards one deal of the seat shares with all the group's deals, on average.
    """
    group_deals_with_card = np.bincount(group.cards.ravel(), minlength=stock_size)
    seat_deals_with_card = np.bincount(seat.cards.ravel(), minlength=stock_size)
    return int(group_deals_with_card @ seat_deals_with_card) / seat.size


def _estimate_legal_share(groups: Sequence[Group]) -> float:
    """Estimates the share of attempts that are legal, from a *pilot*, which is a trial run.

    The pilot's seed is fixed, because the estimate decides how a job is done and cut into chunks.
    """
    if len(groups) == 1:
        return 1.0
    random = np.random.default_rng(0)
    attempts = 0
    legal = 0
    while legal < _PILOT_LEGAL_DEALS and attempts < _PILOT_ATTEMPTS:
        # Each round doubles the attempts so far, within limits.
        round_size = min(max(attempts, _SMALLEST_PILOT_ROUND), _LARGEST_PILOT_ROUND)
        legal += _count_legal_attempts(groups, random, round_size)
        attempts += round_size
    return legal / attempts


def _count_legal_attempts(
    groups: Sequence[Group], random: "np.random.Generator", attempts: int
) -> int:
    """Draws every group independently, `attempts` times. Returns how many deals are legal."""
    legal_so_far = np.zeros((attempts, 0), np.uint16)
    for group in groups:
        drawn = group.deals.cards[group.alias_table.draw(random, len(legal_so_far))]
        is_legal = ~share_a_card(legal_so_far, drawn)
        legal_so_far = np.hstack([legal_so_far, drawn])[is_legal]
    return len(legal_so_far)
