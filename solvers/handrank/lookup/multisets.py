"""Numbering multisets (such as A, A, K, 7, 2), which is how the lookup tables are indexed.

Their items are *symbols*, numbered from 0: usually a deck's ranks, and then one for a wild card.
Multisets are numbered in colexicographic order: once sorted, the symbol `s` at position `i` adds
`comb(s + i, i + 1)` to the number.
"""

from functools import cache, lru_cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def count(symbols: int, size: int) -> int:
    return comb(symbols + size - 1, size)


@lru_cache(maxsize=16)
def listed(symbols: int, size: int) -> Array:
    """Returns every multiset of this size, in the order of their numbers: a sorted column each."""
    if not size:
        return np.zeros((0, 1), np.uint8)
    counts = [count(top + 1, size - 1) for top in range(symbols)]
    lower = np.hstack([listed(symbols, size - 1)[:, :each] for each in counts])
    return np.vstack([lower, np.arange(symbols, dtype=np.uint8).repeat(counts)])


@cache
def terms(symbols: int, size: int) -> Array:
    """Returns what each symbol adds to a multiset's number, by position and symbol."""
    found = [[comb(symbol + i, i + 1) for symbol in range(symbols)] for i in range(size)]
    return np.array(found, np.uint32).reshape(size, symbols)


def number_of(symbols: int, columns: Array) -> Array:
    """Returns the number of each multiset, whose symbols are along the first axis."""
    numbers = np.zeros(columns.shape[1:], np.uint32)
    for term, row in zip(terms(symbols, len(columns)), sorted_rows(columns), strict=True):
        numbers += term.take(row)
    return numbers


@cache
def swaps(size: int) -> list[tuple[int, int]]:
    """Returns pairs of positions that sort any list, if each is put in order (Batcher's method)."""
    pairs, run = [], 1
    while run < size:
        gap = run
        while gap:
            for start in range(gap % run, size - gap, 2 * gap):
                lows = range(start, min(start + gap, size - gap))
                pairs += [(i, i + gap) for i in lows if i // (2 * run) == (i + gap) // (2 * run)]
            gap //= 2
        run *= 2
    return pairs


def sorted_rows(columns: Array) -> list[Array]:
    """Sorts each column. For many short columns, this is far quicker than `np.sort`."""
    rows = list(columns)
    for low, high in swaps(len(rows)):
        rows[low], rows[high] = np.minimum(rows[low], rows[high]), np.maximum(rows[low], rows[high])
    return rows


def all_joined(first: Array, second: Array) -> Array:
    """Returns an array whose `[:, i, j]` is column `i` of `first`, then `j` of `second`."""
    shape = first.shape[1], second.shape[1]
    parts = first[:, :, None], second[:, None, :]
    return np.concatenate([np.broadcast_to(part, (len(part), *shape)) for part in parts])


def lifted(symbols: int, table: Array, size: int, larger: int) -> Array:
    """Returns a table for `larger` multisets, each with the best entry of its subsets of `size`."""
    for width in range(size + 1, larger + 1):
        rows, term = listed(symbols, width), terms(symbols, width)
        smaller, table = table, np.zeros((rows.shape[1], *table.shape[1:]), table.dtype)
        without = np.zeros(len(table), np.uint32)
        for i in range(1, width):
            without += term[i - 1].take(rows[i])
        for dropped in range(width):
            np.maximum(table, smaller.take(without, axis=0), out=table)
            if dropped + 1 < width:
                without += term[dropped].take(rows[dropped]) - term[dropped].take(rows[dropped + 1])
    return table
