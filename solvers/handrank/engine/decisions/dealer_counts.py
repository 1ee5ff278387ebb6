"""Counting the dealer's hands that each of the player's meets, for each set of cards shown.

The player's hands are taken from the weakest. A kernel keeps how many of the dealer's hands that
it has passed contain each subset of cards. Those that have the cards shown, and none of the
player's, follow by inclusion and exclusion.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from handrank.engine.census import Census
from handrank.engine.jit.control import loop, repeating
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Value, Variable, minimum, number
from handrank.engine.jit.steps import step
from handrank.engine.subsets import Subsets, subset_numbers
from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.multisets import Array

_COUNTS_AT_ONCE = 1 << 17
_LIMITS = 3
_ALL = Lanes(0, 4)
"""The limits, padded to a vector."""


class _Dealer(NamedTuple):
    """The dealer's hands, by key."""

    kinds: Array
    """A row for each hand."""
    keys: Array
    ways: Array | None
    shares: Array | None
    """With copies: each hand's ways, and for each subset, 1 over its ways."""
    reached: Array
    """For each limit, how many hands have been passed."""
    passed: Array
    """By subset and limit."""


class _Showing(NamedTuple):
    kinds: Array
    """A row for each set of cards that may be shown."""
    positions: tuple[None, ...]
    """It is as long as a row. A tuple's length is known when the kernel is compiled."""
    joined: Array


def dealers_below(
    subsets: Subsets, census: Census, keys: Array, players: Array, shown: int
) -> Iterator[tuple[slice, Array]]:
    """Yields some of the `players`, which index the census from the weakest; and their counts.

    The counts are by player, set shown and limit. They are of the dealer's hands whose key is 0,
    is below the player's strength, and is at most that; and there is room for a fourth.
    """
    size, order = len(census.cards), keys.argsort(stable=True)
    dealer = _Dealer(
        kinds=subsets.kinds_of(census.cards).T.take(order, axis=0),
        keys=keys[order].astype(np.uint32),
        ways=None if census.ways is None else census.ways[order],
        shares=None
        if census.ways is None
        else 1 / np.hstack([*map(subsets.ways, range(size + 1))]),
        reached=np.zeros(_LIMITS, np.int64),
        passed=np.zeros((subsets.starts[-1], _ALL.width)),
    )
    sets = multisets.listed(subsets.kinds, shown).T.copy()
    showing = _Showing(sets, (None,) * shown, subsets.joined(size - 1 if shown else 0))
    for start in range(0, len(players), count := max(_COUNTS_AT_ONCE // len(sets), 1)):
        listener().progress(Progress(start / len(players), "playing each hand against the dealer"))
        these = players[start : start + count]
        kinds = subsets.kinds_of(census.cards[:, these]).T.copy()
        limits = census.strengths[these, None].astype(np.int64) * [0, 1, 1] + [1, 0, 1]
        counts = np.zeros((len(these), len(sets), _ALL.width))
        step(_count, subsets.terms, (None,) * size, dealer, showing, kinds, limits, counts).run()
        yield slice(start, start + count), counts


def _weight(dealer: _Dealer, hand: Value, subset: Value) -> Value:
    """Returns in how many ways a hand can contain one set of the copies of a subset."""
    if dealer.ways is None or dealer.shares is None:
        return 1.0
    return dealer.ways[hand] * dealer.shares[subset]


def _count(
    terms: Array,
    positions: tuple[None, ...],
    dealer: _Dealer,
    showing: _Showing,
    players: Array,
    limits: Array,
    counts: Array,
) -> None:
    """The kernel. `positions` is as long as a hand."""

    def subsets_of(hand: Array) -> list[Value]:
        return subset_numbers(terms, [hand[i] for i in range(len(positions))], number(0, np.uint32))

    def is_below(hand: Value, limit: Value) -> Value:
        last = dealer.keys.shape[0] - 1
        return (hand <= last) & (dealer.keys[minimum(hand, last)] < limit)

    hidden = len(positions) - len(showing.positions)
    for player in loop(players.shape[0]):
        for limit in loop(_LIMITS):
            hand = Variable(dealer.reached[limit])
            with repeating(partial(is_below, hand, limits[player, limit])):
                for subset in subsets_of(dealer.kinds[hand]):
                    dealer.passed[subset, limit] += _weight(dealer, hand, subset)
                hand += 1
            dealer.reached[limit] = hand
        own = [(i.bit_count(), it) for i, it in enumerate(subsets_of(players[player]))]
        for shown in loop(showing.kinds.shape[0]):
            total = Variable(0.0, _ALL.width)
            for size, subset in own:
                if size <= hidden:
                    for position in range(len(showing.positions)):
                        subset = showing.joined[subset, showing.kinds[shown, position]]
                    total += dealer.passed[subset, _ALL] * (-1.0) ** size
            counts[player, shown, _ALL] = total
