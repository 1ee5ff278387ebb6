"""Counts, on a full board, the dealer's hands that each hand beats, ties with and loses to.

Comparing every two hands would take too long. Instead a *sweep* passes the hands from the weakest,
and keeps count of how many of those passed contain each subset of cards. The dealer can't have any
of the player's cards, and inclusion and exclusion takes out the hands that do.

Say that five cards are left, and that the ten hands of two rank like this:

    JT  QT  QJ  KT  KJ  KQ  AT  AJ  AQ  AK

When the sweep reaches AJ it has passed 7 hands. Of those, 1 contains the ace, 3 contain the jack,
and none contains both. So AJ beats 7 - 1 - 3 + 0 = 3 of the dealer's hands: QT, KT and KQ.

The *stock* is the deck, less the board's cards that are out, and a *place* is an index into it. The
six `SHOWDOWN_CASES` are a win, a tie and a loss against a dealer who doesn't qualify, and then
against one who does.

A *kernel* is a Python function that runs once, to emit machine code (see `engine/jit/__init__.py`).
`loop` and `repeat_while` emit loops, an `Operand` is a value in that code, and a `Variable` is one
that changes. Python's own `for` over a tuple or a list is unrolled while compiling.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.renaming import Stock
from handrank.engine.decisions.tree import SHOWDOWN_CASES
from handrank.engine.jit.control import loop, repeat_while, vectors
from handrank.engine.jit.operands import Operand, Variable, minimum, runtime_number
from handrank.engine.jit.steps import aligned_zeros, step
from handrank.engine.strengths import sorted_keys
from handrank.lookup import multisets
from handrank.lookup.multisets import Array


class _HandSubsets(NamedTuple):
    """What the kernel knows of the hands, whatever the board."""

    by_size: tuple[tuple[Array, ...], ...]
    """For each size from 1 to one short of a hand, and each choice of that many of a hand's cards,
    an array with that subset's number in every hand."""
    dealer_hands: Operand
    """How many hands the dealer may have, beside a full board and the player's hand."""


class _SweepMemory(NamedTuple):
    """The kernel's running counts on one board."""

    passed: Array
    """By a subset's number, how many of the hands passed contain it."""
    unqualified: Array
    """By a subset's number, how many of the hands that don't qualify contain it."""
    beaten: Array
    """By hand, how many of the dealer's hands it beats."""


class BoardSweep:
    """The sweep for all the hands of a stock, which can be run on any full boards."""

    def __init__(self, stock: Stock, hands: Array, to_come: int) -> None:
        """Numbers the subsets of `hands`, which has a column of places in the stock for each.

        `to_come` is how many of the stock's cards a full board takes.
        """
        hand_size = len(hands)
        stock_size = len(stock.cards)
        by_size = []
        self._subset_count = 0
        for size in range(1, hand_size):
            numbers = [stock.number_of(np.array(cards)) for cards in combinations(hands, size)]
            # The subsets of each size are numbered on from the smaller ones.
            by_size.append(tuple(row + self._subset_count for row in numbers))
            self._subset_count += multisets.count(stock_size, size)
        dealer_hands = comb(stock_size - to_come - hand_size, hand_size)
        self._subsets = _HandSubsets(tuple(by_size), dealer_hands)

    def counts(self, strengths: Array, qualifying_strength: int) -> Array:
        """Returns the counts of the dealer's hands, by board, hand and `SHOWDOWN_CASES`.

        `strengths` is by board and hand. It is 0 for a hand that can't be dealt, whose counts mean
        nothing. `qualifying_strength` is the least with which the dealer qualifies.
        """
        hand_count = strengths.shape[1]
        keys, hand_bits = sorted_keys(strengths, max(int(strengths.max()), qualifying_strength))
        memory = _SweepMemory(
            passed=aligned_zeros(np.int32, self._subset_count),
            unqualified=aligned_zeros(np.int32, self._subset_count),
            beaten=aligned_zeros(np.int32, hand_count),
        )
        counts = np.empty((*strengths.shape, len(SHOWDOWN_CASES)))
        subsets = self._subsets
        step(_sweep_boards, subsets, keys, hand_bits, qualifying_strength, memory, counts).run()
        return counts


def _sweep_boards(
    subsets: _HandSubsets,
    keys: Array,
    hand_bits: Operand,
    qualifying_strength: Operand,
    memory: _SweepMemory,
    counts: Array,
) -> None:
    """The kernel that sweeps each board's hands from the weakest, and fills in `counts`."""
    # A key is a hand's strength, and then its index in the low `hand_bits`. A board's sorted keys:
    #
    #     | can't be dealt | don't qualify | qualify ... | one run of equal strength | ... |
    #                      ^ first         ^ qualified   ^ start                     ^ end
    #
    # The runs are taken in turn from `first`. Each hand of a run is counted against the hands
    # passed before the run is added to them, for its wins; and again after, for its wins and ties.
    hand_mask = (1 << hand_bits) - 1
    for board in loop(keys.shape[0]):
        for lanes in vectors(memory.passed.shape[0]):
            memory.passed[lanes] = 0
            memory.unqualified[lanes] = 0
        row = keys[board]
        first = Variable(0)
        for _ in _pass_keys(first, row, highest_key=hand_mask):  # These have strength 0.
            pass
        qualified = Variable(first)
        start = Variable(first)
        end = Variable(first)
        # The key just below the first with the qualifying strength ends the unqualified hands.
        for key in _pass_keys(qualified, row, highest_key=(qualifying_strength << hand_bits) - 1):
            _add_hand(subsets, key & hand_mask, memory.unqualified)
        with repeat_while(lambda: start < keys.shape[1]):  # noqa: B023
            for key in _pass_keys(end, row, highest_key=row[start] | hand_mask):
                hand = key & hand_mask
                memory.beaten[hand] = _count_disjoint(
                    subsets, hand, start - first, memory.passed, includes_hand=0
                )
            for index in loop(end, start=start):
                _add_hand(subsets, row[index] & hand_mask, memory.passed)
            for index in loop(end, start=start):
                hand = row[index] & hand_mask
                beaten_or_tied = _count_disjoint(
                    subsets, hand, end - first, memory.passed, includes_hand=1
                )
                unqualified = _count_disjoint(
                    subsets,
                    hand,
                    qualified - first,
                    memory.unqualified,
                    includes_hand=index < qualified,
                )
                by_case = _counts_by_case(
                    memory.beaten[hand], beaten_or_tied, subsets.dealer_hands, unqualified
                )
                for case, count in enumerate(by_case):
                    counts[board, hand, case] = count
            start.set(end)


def _pass_keys(index: Variable, keys: Array, highest_key: Operand) -> Iterator[Operand]:
    """In a kernel, loops over the sorted keys from `index` on, up to the value `highest_key`.

    `index` moves along, and ends at the first key that is higher.
    """
    last = keys.shape[0] - 1

    def has_more() -> Operand:
        # Both sides of `&` are worked out, so the index must stay in the array even at its end.
        return (index <= last) & (keys[minimum(index, last)].astype(int) <= highest_key)

    with repeat_while(has_more):
        yield keys[index]
        index += 1


def _add_hand(subsets: _HandSubsets, hand: Operand, containing: Array) -> None:
    """In a kernel, adds 1 to `containing` for each subset of a hand."""
    numbers = [by_hand[hand] for of_one_size in subsets.by_size for by_hand in of_one_size]
    for subset in numbers:
        containing[subset] += 1


def _count_disjoint(
    subsets: _HandSubsets, hand: Operand, total: Operand, containing: Array, includes_hand: Operand
) -> Operand:
    """In a kernel, returns how many of some `total` hands share no card with this hand.

    `containing` says how many of them contain each subset. Only the hand itself can contain all of
    its cards, and `includes_hand` is 1 if it is among them.
    """
    counts_by_size = [
        [containing[by_hand[hand]] for by_hand in of_one_size] for of_one_size in subsets.by_size
    ]
    counts_by_size.append([runtime_number(includes_hand, np.int32)])
    # Inclusion and exclusion: subsets of an odd size are taken away, and even ones added back.
    for size, counts in enumerate(counts_by_size, 1):
        total = total - sum(counts) if size % 2 else total + sum(counts)
    return total


def _counts_by_case(
    beaten: Operand, beaten_or_tied: Operand, total: Operand, unqualified: Operand
) -> list[Operand]:
    """In a kernel, returns the counts of the dealer's `total` hands in the `SHOWDOWN_CASES`.

    The hands that don't qualify are the weakest, so they are the first to be among those beaten.
    """
    unqualified_beaten = minimum(beaten, unqualified)
    unqualified_beaten_or_tied = minimum(beaten_or_tied, unqualified)
    unqualified_by_result = [
        unqualified_beaten,
        unqualified_beaten_or_tied - unqualified_beaten,
        unqualified - unqualified_beaten_or_tied,
    ]
    all_by_result = [beaten, beaten_or_tied - beaten, total - beaten_or_tied]
    qualified_by_result = [
        count - unqualified_count
        for count, unqualified_count in zip(all_by_result, unqualified_by_result, strict=True)
    ]
    return unqualified_by_result + qualified_by_result
