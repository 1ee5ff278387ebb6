"""What the rule of a table game is told at the end of a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from handrank.rules.categories import Category, Ladder

FOLD = "fold"
"""Among the bets allowed, giving up all that is staked."""

Bets = tuple[int, ...]
"""The antes bet at each decision so far. A check is 0."""
Gain = float | Mapping[str, float]
"""In antes: one number, or one for each bet by name."""


@dataclass(frozen=True, slots=True)
class Ending:
    """A round that was played to its end."""

    bets: Bets
    staked: int
    """Those bets and the opening ones, added up."""
    result: int
    """1 if the player's hand is better than the dealer's, -1 if it is worse, and 0 for a tie."""
    dealer_qualifies: bool
    _rung: int = field(repr=False)
    _rungs: Ladder = field(repr=False)
    _pays: Sequence[float] = field(repr=False)

    @property
    def category(self) -> str:
        """The name of the player's category."""
        return self._rungs[self._rung].name

    def at_least(self, category: Category) -> bool:
        """Whether the player's hand has this category, or a better one."""
        if category not in self._rungs:
            name = getattr(category, "name", category)
            raise ValueError(f"{name!r} is not on its ladder; expected one of its categories")
        return self._rung >= self._rungs.index(category)

    def payout(self, otherwise: float, pays: Sequence[float] | None = None) -> float:
        """What the game's `pays`, or another paytable, has for the player's category.

        It is `otherwise` for a category below those listed.
        """
        from_top, pays = len(self._rungs) - 1 - self._rung, self._pays if pays is None else pays
        return pays[from_top] if from_top < len(pays) else otherwise
