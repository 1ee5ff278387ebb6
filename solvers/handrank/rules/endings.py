"""What the rule of a table game is told at the end of a round."""

import re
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

    def payout(
        self, otherwise: float, pays: Sequence[float] | Mapping[str, float] | None = None
    ) -> float:
        """What the game's `pays`, or another paytable, has for the player's category.

        A paytable goes from the best category down, or is by name: `{"flush": 4, "pair": 1}`. A
        category that it doesn't list gets `otherwise`.
        """
        if pays is None:
            pays = self._pays
        if isinstance(pays, Mapping):
            return self._by_plain_name(pays).get(plain_name(self.category), otherwise)
        if isinstance(pays, str):
            raise ValueError("the paytable is text; expected numbers, or a dict of them by name")
        from_top = len(self._rungs) - 1 - self._rung
        return pays[from_top] if from_top < len(pays) else otherwise

    def _by_plain_name(self, pays: Mapping[str, float]) -> dict[str, float]:
        """Checks a paytable whose keys are categories, or their names."""
        names = [category.name for category in reversed(self._rungs)]
        known = set(map(plain_name, names))
        rows = {}
        for row, payout in pays.items():
            name = str(getattr(row, "name", row))
            if plain_name(name) not in known:
                raise ValueError(f"{name!r} is not on its ladder; expected {', '.join(names)}")
            if plain_name(name) in rows:
                raise ValueError(f"the paytable has {name!r} twice; expected each category once")
            rows[plain_name(name)] = payout
        return rows


def plain_name(name: str) -> str:
    """Returns a category's name without the case and punctuation that a paytable may vary."""
    return " ".join(re.findall(r"[^\W_]+", name.lower()))
