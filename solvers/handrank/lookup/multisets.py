"""Numbering multisets, such as the ranks A-A-K-7-2, so that they can index an array with no gaps.

A *multiset* is a collection whose items may repeat, and whose order doesn't matter. The items are
*symbols*, numbered from 0: usually a deck's ranks, and then one more for a wild card.

The multisets of one size are listed by their highest symbol, then by their next highest, and so on
(colexicographic order). A multiset's *number* is its place in that list. With the three symbols
Q, K and A, the pairs are QQ, QK, KK, QA, KA and AA. In an array, each multiset is a column:

>>> list_all(3, 2).tolist()
[[0, 0, 1, 0, 1, 2],
 [0, 1, 1, 2, 2, 2]]

A number is found without the list. Once the symbols are sorted, the symbol `s` at position `i` adds
the *term* `comb(s + i, i + 1)`, which is how many multisets of `i + 1` symbols have only lower
ones. With the usual ranks, 2-7-K-A-A has the symbols 0, 5, 11, 12 and 12:

>>> comb(0, 1) + comb(6, 2) + comb(13, 3) + comb(15, 4) + comb(16, 5)
6034
>>> number_of(13, np.array([[12], [12], [11], [5], [0]])).tolist()
[6034]
"""

from functools import cache, lru_cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def count(symbol_count: int, size: int) -> int:
    """Returns how many multisets of this size there are."""
    return comb(symbol_count + size - 1, size)


@lru_cache(maxsize=16)
def list_all(symbol_count: int, size: int) -> Array:
    """Returns every multiset of this size, as an array `[position, number]` of sorted columns."""
    if size == 0:
        return np.zeros((0, 1), np.uint8)
    # Each top symbol goes with every smaller multiset that has no higher symbol. In this order,
    # those multisets are the first columns of `smaller`.
    smaller = list_all(symbol_count, size - 1)
    count_by_top = [count(top + 1, size - 1) for top in range(symbol_count)]
    lower_rows = np.hstack([smaller[:, :columns] for columns in count_by_top])
    top_row = np.arange(symbol_count, dtype=np.uint8).repeat(count_by_top)
    return np.vstack([lower_rows, top_row])


@cache
def terms(symbol_count: int, size: int) -> Array:
    """Returns what a symbol adds to a multiset's number, as an array `[position, symbol]`."""
    rows = [
        [comb(symbol + position, position + 1) for symbol in range(symbol_count)]
        for position in range(size)
    ]
    return np.array(rows, np.uint32).reshape(size, symbol_count)


def number_of(symbol_count: int, columns: Array) -> Array:
    """Returns each multiset's number. Its symbols lie along the first axis, in any order."""
    numbers = np.zeros(columns.shape[1:], np.uint32)
    terms_by_position = terms(symbol_count, len(columns))
    for term_of_symbol, symbols in zip(terms_by_position, sorted_rows(columns), strict=True):
        numbers += term_of_symbol.take(symbols)
    return numbers


def join_columns(first: Array, second: Array) -> Array:
    """Joins every column of `first` to every column of `second`.

    This makes every hand out of two lists of pieces, such as boards and hole cards. In the result,
    `[:, i, j]` is column `i` of `first` followed by column `j` of `second`.
    """
    pairs = (first.shape[1], second.shape[1])
    upper_rows = np.broadcast_to(first[:, :, None], (len(first), *pairs))
    lower_rows = np.broadcast_to(second[:, None, :], (len(second), *pairs))
    return np.concatenate([upper_rows, lower_rows])


def sorted_rows(columns: Array) -> list[Array]:
    """Sorts each column, and returns the rows of the result, from the lowest.

    For many short columns, a sorting network on whole rows is far quicker than `np.sort`.
    """
    rows = list(columns)
    for low, high in sorting_network(len(rows)):
        smaller = np.minimum(rows[low], rows[high])
        rows[high] = np.maximum(rows[low], rows[high])
        rows[low] = smaller
    return rows


@cache
def sorting_network(size: int) -> list[tuple[int, int]]:
    """Returns a sorting network: pairs of positions that sort any list, if each is put in order.

    The pairs don't depend on the list, so they can sort many lists at once. This is Batcher's
    odd-even merge sort: it merges sorted runs of 1, 2, 4... items, by comparing at shrinking gaps.

    >>> sorting_network(4)
    [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]
    """
    pairs = []
    run = 1
    while run < size:
        merged_run = 2 * run
        gap = run
        while gap:
            # The first pass, with `gap == run`, starts at 0. The later ones start at `gap`.
            for start in range(gap % run, size - gap, 2 * gap):
                for low in range(start, min(start + gap, size - gap)):
                    high = low + gap
                    are_in_one_merge = low // merged_run == high // merged_run
                    if are_in_one_merge:
                        pairs.append((low, high))
            gap //= 2
        run = merged_run
    return pairs
