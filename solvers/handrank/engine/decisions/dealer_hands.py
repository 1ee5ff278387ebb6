"""Counting, on each full board, the dealer's hands that each hand beats, ties and loses to.

The hands are sorted and passed from the weakest, as in `methods/sweep`, with a count of those that
hold each subset of cards. Those with none of a hand's cards follow by inclusion and exclusion.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.renaming import Stock
from handrank.engine.decisions.tree import CASES
from handrank.engine.jit.control import loop, repeating, vectors
from handrank.engine.jit.operands import Value, Variable, minimum, number
from handrank.engine.jit.steps import aligned, step
from handrank.lookup import multisets
from handrank.lookup.multisets import Array


class _Hands(NamedTuple):
    subsets: tuple[tuple[Array, ...], ...]
    """By size from 1, and short of a whole hand: each hand's number for each of its subsets."""
    opponents: Value
    """How many hands the dealer may have, beside a board and the player's hand."""


class _Work(NamedTuple):
    passed: Array
    unqualified: Array
    """For each subset: how many of the hands passed hold it, and how many that don't qualify."""
    beaten: Array


class DealerHands:
    def __init__(self, stock: Stock, hands: Array, to_come: int) -> None:
        size, cards, subsets, self._numbers = len(hands), len(stock.cards), [], 0
        for count in range(1, size):
            numbers = (stock.number_of(np.array(it)) for it in combinations(hands, count))
            subsets.append(tuple(it + self._numbers for it in numbers))
            self._numbers += multisets.count(cards, count)
        self._hands = _Hands(tuple(subsets), comb(cards - to_come - size, size))

    def counts(self, strengths: Array, needed: int) -> Array:
        """Returns the counts by board, hand and case. Where a strength is 0 they mean nothing.

        `needed` is the least strength that qualifies.
        """
        hands = strengths.shape[1]
        bits = hands.bit_length()
        kind = np.uint32 if max(int(strengths.max()), needed) < 1 << 32 - bits else np.uint64
        keys = np.left_shift(strengths, bits, dtype=kind) | np.arange(hands, dtype=kind)
        keys.sort()
        work = _Work(*(aligned(np.int32, n) for n in (self._numbers, self._numbers, hands)))
        counts = np.empty((*strengths.shape, len(CASES)))
        step(_count, self._hands, keys, bits, needed, work, counts).run()
        return counts


def _count(
    hands: _Hands, keys: Array, bits: Value, needed: Value, work: _Work, counts: Array
) -> None:
    """The kernel. A key is a strength, and then a hand's index in the low `bits`."""
    mask, size = (1 << bits) - 1, keys.shape[1]

    def add(holders: Array, hand: Value) -> None:
        for subset in [each[hand] for alike in hands.subsets for each in alike]:
            holders[subset] += 1

    def apart(hand: Value, total: Value, holders: Array, has_hand: Value) -> Value:
        """Returns how many of `total` hands have none of this one's cards."""
        terms = [[holders[each[hand]] for each in alike] for alike in hands.subsets]
        for count, alike in enumerate([*terms, [number(has_hand, np.int32)]], 1):
            total = total - sum(alike) if count % 2 else total + sum(alike)
        return total

    for board in loop(keys.shape[0]):
        for lanes in vectors(work.passed.shape[0]):
            work.passed[lanes] = work.unqualified[lanes] = 0
        row, first = keys[board], Variable(0)
        for _ in _up_to(row, first, mask):
            pass
        qualified, start, end = Variable(first), Variable(first), Variable(first)
        for key in _up_to(row, qualified, (needed << bits) - 1):
            add(work.unqualified, key & mask)
        with repeating(lambda: start < size):  # noqa: B023
            for key in _up_to(row, end, row[start] | mask):
                work.beaten[key & mask] = apart(key & mask, start - first, work.passed, 0)
            for index in loop(end, start=start):
                add(work.passed, row[index] & mask)
            for index in loop(end, start=start):
                hand = row[index] & mask
                unbeaten = apart(hand, end - first, work.passed, 1)
                out = apart(hand, qualified - first, work.unqualified, index < qualified)
                found = _by_case(work.beaten[hand], unbeaten, hands.opponents, out)
                for case, count in enumerate(found):
                    counts[board, hand, case] = count
            start.set(end)


def _up_to(keys: Array, index: Variable, most: Value) -> Iterator[Value]:
    """Moves the index past the sorted keys that are at most so much, and goes through them."""
    last = keys.shape[0] - 1
    with repeating(lambda: (index <= last) & (keys[minimum(index, last)].astype(int) <= most)):
        yield keys[index]
        index += 1


def _by_case(beaten: Value, beaten_or_tied: Value, every: Value, unqualified: Value) -> list[Value]:
    """The hands that don't qualify are the weakest."""
    below, level = minimum(beaten, unqualified), minimum(beaten_or_tied, unqualified)
    out = [below, level - below, unqualified - level]
    results = [beaten, beaten_or_tied - beaten, every - beaten_or_tied]
    return out + [both - those for both, those in zip(results, out, strict=True)]
