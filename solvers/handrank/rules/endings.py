"""The types that a table game's `bets_allowed` and `gain` methods take and return.

A table game is played against the house. Its ruleset's `bets_allowed` lists the player's options at
each decision, and its `gain` settles the round. A game's *ladder* is its list of categories.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from handrank.rules.categories import Category, Ladder

FOLD = "fold"
"""The choice, among those of `bets_allowed`, to give up all that is staked."""

Bets = tuple[int, ...]
"""The antes bet at each decision so far. A check is 0."""
Gain = float | Mapping[str, float]
"""A round's net gain in antes: one number, or a number for each bet by name."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a table game's round ended for a player who didn't fold. `Ruleset.gain` is given one.

    Here a dealer who has less than a pair returns the bets, and otherwise the better hand wins:

    >>> class Showdown(handrank.Threecard):
    ...     betting = "table"
    ...     decisions = (0,)
    ...     dealer_needs = handrank.PAIR
    ...
    ...     def gain(self, ending):
    ...         return ending.staked * ending.result if ending.dealer_qualifies else 0
    >>> best = handrank.advise(Showdown, "Ah Kh Qh").choices[0]
    >>> best.action, round(best.value, 2)
    ('bet', 0.52)
    """

    bets: Bets
    """The antes bet at each decision. A check is 0."""
    staked: int
    """The sum of `bets` and the opening bets."""
    result: int
    """1 if the player's hand is better than the dealer's, -1 if it is worse, and 0 for a tie."""
    dealer_qualifies: bool
    """Whether the dealer's hand is at least the ruleset's `dealer_needs`."""
    _rung: int = field(repr=False)
    """The index of the player's category in `_rungs`."""
    _rungs: Ladder = field(repr=False)
    """The game's categories, weakest first."""
    _pays: Sequence[float] = field(repr=False)
    """The game's paytable, or the one that a user gave in its place."""
    _reaches: Callable[[Category | str], bool] = field(repr=False, compare=False)

    @property
    def category(self) -> str:
        """The name of the player's category."""
        return self._rungs[self._rung].name

    def at_least(self, threshold: Category | str) -> bool:
        """Whether the player's hand reaches a category, or deciding ranks such as `"JJ"`."""
        return self._reaches(threshold)

    def payout(
        self, otherwise: float, pays: Sequence[float] | Mapping[str, float] | None = None
    ) -> float:
        """Returns the payout for the player's category, from the game's `pays` or another paytable.

        A paytable goes from the best category down, or is by name: `{"flush": 4, "pair": 1}`. A
        category that it doesn't list gets `otherwise`.
        """
        if pays is None:
            pays = self._pays
        if isinstance(pays, Mapping):
            return self._payouts_by_plain_name(pays).get(plain_name(self.category), otherwise)
        if isinstance(pays, str):
            raise ValueError("the paytable is text; expected numbers, or a dict of them by name")
        row = len(self._rungs) - 1 - self._rung  # A paytable starts from the best category.
        return pays[row] if row < len(pays) else otherwise

    def _payouts_by_plain_name(self, pays: Mapping[str, float]) -> dict[str, float]:
        """Returns a paytable with the `plain_name` of each key, which is a category or its name.

        A key that is not on the ladder, or is there twice, raises `ValueError`.
        """
        names = [category.name for category in reversed(self._rungs)]
        plain_names = set(map(plain_name, names))
        payouts = {}
        for category, payout in pays.items():
            name = str(getattr(category, "name", category))
            key = plain_name(name)
            if key not in plain_names:
                raise ValueError(f"{name!r} is not on its ladder; expected {', '.join(names)}")
            if key in payouts:
                raise ValueError(f"the paytable has {name!r} twice; expected each category once")
            payouts[key] = payout
        return payouts


def plain_name(name: str) -> str:
    """Returns a category's name in lower case without punctuation, to match a paytable's spelling.

    >>> plain_name("Three-of-a-Kind")
    'three of a kind'
    """
    words = re.findall(r"[^\W_]+", name.lower())  # Runs of letters and digits.
    return " ".join(words)
