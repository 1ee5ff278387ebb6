"""The tree of all the ways that a table game's round can go. It holds bets and gains, and no cards.

A `Choice` is one of the player's decisions. Each of its options is a later `Choice`, or a
`RoundEnd`: a showdown, or a fold, which is an end that gains the same whatever the cards. Three
Card Poker, with its ante and its play bet, is

    Choice(seen=0, options=(RoundEnd(staked=1, gains=...), RoundEnd(staked=2, gains=...)), ...)

Nodes are tuples, so branches that are equal compare equal, and are valued only once.

All that a round's rules can know of a hand is its *grade*. Each category is a grade, from 0 for the
weakest, and each threshold such as a pair of fours splits one of them in two.
"""

from collections.abc import Iterable
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.rules.thresholds import Standing


class ShowdownCase(NamedTuple):
    """One way that a showdown with the dealer can go."""

    dealer_qualifies: bool
    result: int
    """1 if the player's hand is the better, 0 for a tie, and -1 if it is the worse."""


SHOWDOWN_CASES = tuple(
    ShowdownCase(qualifies, result) for result in (1, 0, -1) for qualifies in (False, True)
)
"""The six cases, in the order that they have along an array's axis of cases."""


class RoundEnd(NamedTuple):
    """A round that is over, with `staked` antes bet in all."""

    staked: float
    gains: tuple[tuple[float, ...], ...]
    """The player's gain in antes, by the player's grade and then by `SHOWDOWN_CASES`."""
    first_option: int = 0
    """The index of the option that led here from the tree's first decision."""


class Choice(NamedTuple):
    """A decision. The player takes the option that gains most; or of equal options, the first."""

    seen: int
    """How many of the board's cards are out."""
    options: "tuple[Node, ...]"
    """What follows from each option."""
    needs: tuple[int, ...]
    """How good the player's hand must be to take each option, as a grade. Some option, such as a
    fold, needs grade 0, so every hand has a choice."""


Node = RoundEnd | Choice


class ShowdownTerms(NamedTuple):
    """What the engine must know of a round besides its tree: the dealer's hand, and the grades."""

    grades: tuple[Standing, ...]
    """Where each grade starts: its weakest hand, as a category and deciding ranks."""
    dealer_size: int
    """How many cards the dealer gets. It is 0 if there is no dealer's hand."""
    shown_size: int
    """How many of those the player sees."""
    qualifying_grade: int
    """The least grade with which the dealer qualifies."""

    @property
    def cases(self) -> slice:
        """Selects the `SHOWDOWN_CASES` that must be counted. With no dealer, any one will do."""
        if not self.dealer_size:
            return slice(1)
        return slice(None) if self.qualifying_grade else slice(1, None, 2)


class SeenCards(NamedTuple):
    """The cards that a player has seen. Before the deal there are none."""

    hand: Cards = ()
    board: Cards = ()
    shown: Cards = ()
    """The dealer's cards that are face up."""


def options_of(node: Node) -> tuple[Node, ...]:
    """Returns a node's options. A `RoundEnd` is its own only option."""
    return node.options if isinstance(node, Choice) else (node,)


def distinct_options(nodes: Iterable[Node]) -> list[Node]:
    return list(dict.fromkeys(option for node in nodes for option in options_of(node)))


def needs_dealer(node: Node) -> bool:
    """Whether the gain at any showdown under a node depends on the dealer's hand."""
    if isinstance(node, Choice):
        return any(map(needs_dealer, set(node.options)))
    return any(len(set(gain_by_case)) > 1 for gain_by_case in node.gains)
