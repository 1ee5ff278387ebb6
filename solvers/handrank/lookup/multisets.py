"""Numbering multisets of ranks (such as A, A, K, 7, 2), which is how the tables are indexed.

A *symbol* is a card's rank, or `ABSENT` for no card. Multisets are numbered in colexicographic
order: once sorted, the symbol `s` at position `i` adds `comb(s + i, i + 1)` to the number.
"""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.codes import RANK_CODES

Array = NDArray[Any]

ABSENT = RANK_CODES
SYMBOLS = ABSENT + 1


@cache
def listed(size: int) -> Array:
    """Returns every multiset of this size, as sorted rows, in the order of their numbers."""
    if not size:
        return np.zeros((1, 0), np.uint8)
    smaller = [listed(size - 1)[: comb(top + size - 1, size - 1)] for top in range(SYMBOLS)]
    return np.vstack([np.insert(rest, size - 1, top, axis=1) for top, rest in enumerate(smaller)])


@cache
def terms(size: int) -> Array:
    """Returns what each symbol adds to a multiset's number, by position and symbol."""
    found = [[comb(symbol + i, i + 1) for symbol in range(SYMBOLS)] for i in range(size)]
    return np.array(found, np.uint32).reshape(size, SYMBOLS)


def number_of(symbols: Array) -> Array:
    """Returns the number of each multiset, whose symbols are along the last axis."""
    size = symbols.shape[-1]
    numbers: Array = terms(size)[np.arange(size), np.sort(symbols)].sum(-1, np.uint32)
    return numbers


def all_joined(first: Array, second: Array) -> Array:
    """Returns an array in which `[i, j]` is row `i` of `first`, then row `j` of `second`."""
    shape = len(first), len(second), -1
    rows = np.hstack([first.repeat(len(second), axis=0), np.tile(second, (len(first), 1))])
    return rows.reshape(shape) if rows.size else rows.reshape(*shape[:2], 0)


def lifted(table: Array, size: int, larger: int) -> Array:
    """Returns a table for `larger` multisets, each with the best entry of its subsets of `size`."""
    for width in range(size + 1, larger + 1):
        smaller, table = table, np.zeros((len(listed(width)), *table.shape[1:]), table.dtype)
        symbols, term = listed(width).T, terms(width)
        without = sum(term[i - 1, symbols[i]] for i in range(1, width)) + np.zeros_like(term[0, 0])
        for dropped in range(width):
            np.maximum(table, smaller[without], out=table)
            if dropped + 1 < width:
                without += term[dropped, symbols[dropped]] - term[dropped, symbols[dropped + 1]]
    return table
