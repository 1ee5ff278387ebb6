"""The ways that a round can go. Equal parts of a tree are valued only once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handrank.lookup.multisets import Array

CASES = tuple((qualifies, result) for qualifies in (False, True) for result in (1, 0, -1))
"""How a showdown can go: whether the dealer qualifies, and the player's win, tie or loss."""

GAIN, SQUARE, STAKED, DEALS = FIGURES = range(4)
"""What is added up over deals: the gain, its square, the total bet, and 1."""


class Fold(NamedTuple):
    staked: float

    @property
    def figures(self) -> Array:
        return np.array([-self.staked, self.staked**2, self.staked, 1.0])


class RoundEnd(NamedTuple):
    staked: float
    gains: tuple[tuple[float, ...], ...]
    """By the player's rung, for each of the `CASES`."""

    @property
    def figures(self) -> Array:
        """By rung and case."""
        gains = np.array(self.gains, float)
        return np.stack(np.broadcast_arrays(gains, gains**2, self.staked, 1), axis=-1)


class Choice(NamedTuple):
    """The player takes the best option; or of equal ones, the first."""

    seen: int
    """How many of the board's cards are out."""
    options: "tuple[Node, ...]"
    """Only the first may be a fold, and there must then be another."""
    only: int | None = None
    """If it is given, only the deals in which this option is taken are counted."""

    def each_apart(self) -> "list[Choice]":
        return [self._replace(only=index) for index in range(len(self.options))]


Node = Fold | RoundEnd | Choice


def figures_of(ends: Sequence[Node]) -> Array:
    """Returns their figures by rung, end and case."""
    return np.stack([it.figures for it in ends if isinstance(it, RoundEnd)], axis=1)


def options_of(node: Node) -> tuple[Node, ...]:
    return node.options if isinstance(node, Choice) else (node,)


def ends_in(node: Node) -> set[RoundEnd]:
    if isinstance(node, Choice):
        return set().union(*map(ends_in, set(node.options)))
    return {node} if isinstance(node, RoundEnd) else set()


def needs_dealer(node: Node) -> bool:
    """Whether any gain depends on a dealer's hand."""
    return any(len(set(row)) > 1 for each in ends_in(node) for row in each.gains)
