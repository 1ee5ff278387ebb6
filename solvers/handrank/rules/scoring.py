"""Adding up a ruleset's points.

Its game has a ladder of one category, and a tiebreak that starts with the score. So whatever can
rank hands can rank these.
"""

from functools import lru_cache
from inspect import unwrap
from numbers import Real
from typing import Any, NamedTuple

from handrank.rules.categories import Category
from handrank.rules.faults import RULE_FAILURES, RuleError, as_tiebreak, place_of, raised
from handrank.rules.habits import Habits
from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset, Tiebreak
from handrank.rules.shape import Shape, in_words

MAX_WORTH = 10**15


class Scorecard(NamedTuple):
    """What a shape gets for each of the points, and its category if there is a ladder."""

    points: dict[str, int]
    category: Category | None


class Scoring:
    def __init__(self, rules: Ruleset, habits: Habits) -> None:
        self._rules, self._has_tiebreak = rules, rules._states("tiebreak")
        self._own_tiebreak = habits.guarded(rules.tiebreak)
        self._tests = [(habits.guarded(rung.fits), rung) for rung in reversed(rules.ladder)]
        self.points = tuple(Points(name, habits.guarded(worth)) for name, worth in rules.points)
        self.categories = tuple(rules.ladder)
        """The categories are those of the ruleset's own ladder, if it has one."""
        self.ladder = (Category("points", self._fits),)
        self.scorecard = lru_cache(1 << 15)(self._scorecard)
        """Returns a shape's `Scorecard`. It is cached, since many hands have the same shape."""

    def tiebreak(self, shape: Shape) -> tuple[int, ...]:
        return sum([self.worth(each, shape) for each in self.points]), *self.later_digits(shape)

    def later_digits(self, shape: Shape) -> tuple[int, ...]:
        """Returns `own_tiebreak`, as numbers."""
        found = self.own_tiebreak(shape)
        return tuple(map(ord, found)) if isinstance(found, str) else found

    def own_tiebreak(self, shape: Shape) -> Tiebreak:
        """Returns what orders equal scores. It is empty unless the ruleset states a tiebreak."""
        if not self._has_tiebreak:
            return ()
        try:
            return as_tiebreak(self._rules, self._own_tiebreak(self._prepared(shape)))
        except RULE_FAILURES as error:
            raise raised(error, self._rules._defined_at, "while judging a hand") from None

    def worth(self, points: Points, shape: Shape) -> int:
        try:
            found: Any = points.worth(self._prepared(shape))
        except RULE_FAILURES as error:
            doing = f"in the points {points.name!r}, for {in_words(self._rules.deck, shape)}"
            raise raised(error, self._place_of(points), doing) from None
        if type(found) is int and -MAX_WORTH <= found <= MAX_WORTH:
            return found
        found = found.item() if hasattr(found, "dtype") and not found.shape else found
        is_number = isinstance(found, Real)
        if is_number and abs(found) <= MAX_WORTH and not found % 1:
            return int(found)
        is_huge = isinstance(found, int)  # Python refuses to print the longest numbers.
        raise RuleError(
            f"{self._place_of(points)}: {self._rules.name}: the points {points.name!r} gave"
            f" {'a huge number' if is_huge else f'{found!r:.60}'} for"
            f" {in_words(self._rules.deck, shape)}; expected a whole number, from"
            f" -{MAX_WORTH:,} to {MAX_WORTH:,}"
        )

    def points_of(self, shape: Shape) -> dict[str, int]:
        return {points.name: self.worth(points, shape) for points in self.points}

    def _scorecard(self, shape: Shape) -> Scorecard:
        return Scorecard(self.points_of(shape), self.category_of(shape))

    def category_of(self, shape: Shape) -> Category | None:
        """Returns the highest category on the ruleset's own ladder that fits."""
        shape._deck = self._rules.deck
        return next((category for fits, category in self._tests if fits(shape)), None)

    def _fits(self, shape: Shape) -> bool:
        return not self.categories or self.category_of(shape) is not None

    def _prepared(self, shape: Shape) -> Shape:
        """Gives the shape what it needs to work out `faces` and `category`."""
        shape._deck = self._rules.deck
        if self.categories:
            shape._category_of = self.category_of
        return shape

    def _place_of(self, points: Points) -> str:
        if code := getattr(unwrap(points.worth), "__code__", None):
            return f"{code.co_filename}, line {code.co_firstlineno}"
        return place_of(self._rules, "points")
