"""Stacks and prizes, beside the same jobs without them."""

from collections.abc import Iterator
from functools import partial

import handrank
from pairing import milliseconds, paired
from whole_process import SOLVE, seconds


def stakes() -> Iterator[bool]:
    seats = ["AsKs", "QQ+,AKs", "22+,A2s+,KTs+,AJo+", "7d7c"]
    plain = partial(handrank.equity, "holdem", seats, trials=10_000_000, jobs=1)
    staked = partial(plain, stacks="3000,1500,5000,800,2200", prizes="50,30,20")
    title = "sampling four seats with stacks and prizes, and without"
    yield paired(title, milliseconds(staked), milliseconds(plain), 9, 0.5, "ms")
    field = seconds(SOLVE, "icm", *range(100, 1100, 100), "--prizes", "30,20,15,9,8,6,5,4,2,1")
    title = "icm for ten players, and solve holdem AsKs QdQc"
    yield paired(title, field, seconds(SOLVE, "holdem", "AsKs", "QdQc"), 9, 1, "s")
