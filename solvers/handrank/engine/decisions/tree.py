"""The tree of all the ways that a table game's round can go. It holds bets and gains, and no cards.

A `Choice` is one of the player's decisions. Each of its options is a `Fold`, a later `Choice`, or a
`RoundEnd`, which is a showdown. Three Card Poker, with its ante and its play bet, is

    Choice(seen=0, options=(Fold(staked=1), RoundEnd(staked=2, gains=...)))

Nodes are tuples, so branches that are equal compare equal, and the engines value them only once.

What the engines add up for a node are its four *figures*: the gain, the gain's square, the total
bet, and 1 to count the deal. Sums of those give the edge, the variance and the average bet.

A *rung* is a category's number, from 0 for the weakest.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from handrank.lookup.multisets import Array

GAIN = 0
SQUARE = 1
STAKED = 2
DEALS = 3
FIGURE_COUNT = 4
"""The length of an array's axis of figures. The four constants above are indexes along it."""


class ShowdownCase(NamedTuple):
    """One way that a showdown with the dealer can go."""

    dealer_qualifies: bool
    result: int
    """1 if the player's hand is the better, 0 for a tie, and -1 if it is the worse."""


SHOWDOWN_CASES = tuple(
    ShowdownCase(qualifies, result) for qualifies in (False, True) for result in (1, 0, -1)
)
"""The six cases, in the order that they have along an array's axis of cases."""


class Fold(NamedTuple):
    """The player gives up, and loses the `staked` antes."""

    staked: float

    @property
    def figures(self) -> Array:
        """The figures of one deal that is folded."""
        return np.array([-self.staked, self.staked**2, self.staked, 1.0])


class RoundEnd(NamedTuple):
    """A round that is played to its showdown, with `staked` antes bet in all."""

    staked: float
    gains: tuple[tuple[float, ...], ...]
    """The player's gain in antes, by the player's rung and then by `SHOWDOWN_CASES`."""

    @property
    def figures(self) -> Array:
        """The figures of one deal, by rung, case and figure."""
        gains = np.array(self.gains, float)
        return np.stack(np.broadcast_arrays(gains, gains**2, self.staked, 1), axis=-1)


class Choice(NamedTuple):
    """A decision. The player takes the option that gains most; or of equal options, the first."""

    seen: int
    """How many of the board's cards are out."""
    options: "tuple[Node, ...]"
    """What follows from each option. Only the first may be a fold, and then others follow it."""
    only_option: int | None = None
    """The index of an option, if only the deals in which the player takes it are to be counted."""

    def split_by_option(self) -> "list[Choice]":
        """Returns a copy for each option, which counts only the deals in which that is the best.

        The copies' figures add up to this node's, and show how often each option is taken.
        """
        return [self._replace(only_option=index) for index in range(len(self.options))]


Node = Fold | RoundEnd | Choice


def options_of(node: Node) -> tuple[Node, ...]:
    """Returns a node's options. A node that is not a `Choice` is its own only option."""
    return node.options if isinstance(node, Choice) else (node,)


def open_options(nodes: Iterable[Node]) -> list[Node]:
    """Returns the distinct options of some nodes that an engine has to value: all but the folds.

    A fold loses the same whatever the cards are.
    """
    options = (option for node in nodes for option in options_of(node))
    return list(dict.fromkeys(option for option in options if not isinstance(option, Fold)))


def figures_of_ends(ends: Sequence[Node]) -> Array:
    """Returns the figures of some `RoundEnd`s for one deal, by rung, end, case and figure.

    An engine multiplies them by how many of the dealer's hands give each case.
    """
    return np.stack([end.figures for end in ends if isinstance(end, RoundEnd)], axis=1)


def needs_dealer(node: Node) -> bool:
    """Whether the gain at any showdown under a node depends on the dealer's hand.

    If none does, as when a paytable alone settles the round, the dealer is dealt no cards.
    """
    if isinstance(node, Choice):
        return any(map(needs_dealer, set(node.options)))
    if isinstance(node, RoundEnd):
        return any(len(set(gain_by_case)) > 1 for gain_by_case in node.gains)
    return False
