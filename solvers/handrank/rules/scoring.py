"""Adding up a ruleset's points, in a game such as cribbage.

Such a game is given a ladder of one category, and a tiebreak that starts with the score. So all the
code that ranks hands by category and tiebreak ranks these too. The best hand in cribbage has:

>>> from handrank.rules.hand import strength_of
>>> strength_of(handrank.evaluate("cribbage", "5h 5d 5s Jc", board="5c"))
(0, (29,))

A *ladder* is a list of categories. The ruleset may have one of its own as well, which names hands
but doesn't rank them. A *shape* has the facts about a hand that a rule may read.
"""

from functools import lru_cache
from inspect import unwrap
from numbers import Real
from typing import Any, NamedTuple

from handrank.rules.categories import Category
from handrank.rules.faults import RULE_FAILURES, RuleError, as_tiebreak, place_of, plugin_error
from handrank.rules.habits import Habits
from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset, Tiebreak
from handrank.rules.shape import Shape, describe_shape

_MAX_AMOUNT = 10**15
"""The most that one of the `Points` may give or take. Thousands of those add up within 64 bits."""
_MOST_SCORECARDS_CACHED = 1 << 15


class Scorecard(NamedTuple):
    """What a shape gets for each of the points, and its category if there is a ladder."""

    points: dict[str, int]
    category: Category | None


class Scoring:
    """A ruleset's points, and the `ladder` and `tiebreak` with which its game ranks by them."""

    def __init__(self, rules: Ruleset, habits: Habits) -> None:
        """Takes the ruleset's functions, each guarded so that it can't ignore a hidden fact."""
        self._rules = rules
        self._has_tiebreak = rules._states("tiebreak")  # That is, a subclass overrides it.
        self._own_tiebreak = habits.guarded(rules.tiebreak)
        self._tests_from_top = [
            (habits.guarded(category.fits), category) for category in reversed(rules.ladder)
        ]
        self.points = tuple(Points(name, habits.guarded(worth)) for name, worth in rules.points)
        self.categories = tuple(rules.ladder)
        """The ruleset's own ladder, which may be empty."""
        self.ladder = (Category("points", self._fits_a_category),)
        """The game's ladder. Its one category fits any shape that the ruleset accepts."""
        self.scorecard = lru_cache(_MOST_SCORECARDS_CACHED)(self._find_scorecard)
        """Returns a shape's `Scorecard`. It is cached, since many hands have the same shape."""

    def tiebreak(self, shape: Shape) -> tuple[int, ...]:
        """Returns the game's tiebreak: the shape's score, and then what orders equal scores."""
        score = sum([self.amount(points, shape) for points in self.points])
        return score, *self.digits_after_score(shape)

    def digits_after_score(self, shape: Shape) -> tuple[int, ...]:
        """Returns `own_tiebreak` as numbers, so that it can follow the score in one tuple."""
        tiebreak = self.own_tiebreak(shape)
        return tuple(map(ord, tiebreak)) if isinstance(tiebreak, str) else tiebreak

    def own_tiebreak(self, shape: Shape) -> Tiebreak:
        """Returns what orders equal scores. It is empty unless the ruleset states a tiebreak."""
        if not self._has_tiebreak:
            return ()
        self._prepare(shape)
        try:
            return as_tiebreak(self._rules, self._own_tiebreak(shape))
        except RULE_FAILURES as error:
            raise plugin_error(error, self._rules._defined_at, "while judging a hand") from None

    def points_of(self, shape: Shape) -> dict[str, int]:
        """Returns what a shape gets for each of the game's points, by name."""
        return {points.name: self.amount(points, shape) for points in self.points}

    def amount(self, points: Points, shape: Shape) -> int:
        """Returns what a shape gets for one of the game's points, checked to be a whole number."""
        self._prepare(shape)
        try:
            answer = points.worth(shape)
        except RULE_FAILURES as error:
            doing = f"in the points {points.name!r}, for {describe_shape(self._rules.deck, shape)}"
            raise plugin_error(error, self._place_of(points), doing) from None
        if type(answer) is int and -_MAX_AMOUNT <= answer <= _MAX_AMOUNT:  # The usual case.
            return answer
        return self._as_whole_number(answer, points, shape)

    def _as_whole_number(self, answer: Any, points: Points, shape: Shape) -> int:
        """Converts a whole number such as `True`, `2.0` or NumPy's 2, and refuses anything else."""
        is_numpy_scalar = hasattr(answer, "dtype") and not answer.shape
        if is_numpy_scalar:
            answer = answer.item()
        is_number = isinstance(answer, Real)
        if is_number and abs(answer) <= _MAX_AMOUNT and answer % 1 == 0:
            return int(answer)
        # Python refuses to print the longest integers.
        answer_text = "a huge number" if isinstance(answer, int) else f"{answer!r:.60}"
        raise RuleError(
            f"{self._place_of(points)}: {self._rules.name}: the points {points.name!r} gave"
            f" {answer_text} for {describe_shape(self._rules.deck, shape)}; expected a whole"
            f" number, from -{_MAX_AMOUNT:,} to {_MAX_AMOUNT:,}"
        )

    def category_of(self, shape: Shape) -> Category | None:
        """Returns the highest category on the ruleset's own ladder that fits, if any does."""
        shape._deck = self._rules.deck  # `shape.faces` spells the ranks with it.
        for fits, category in self._tests_from_top:
            if fits(shape):
                return category
        return None

    def _fits_a_category(self, shape: Shape) -> bool:
        """Whether a shape fits the ruleset's own ladder, as it must if there is one."""
        return not self.categories or self.category_of(shape) is not None

    def _find_scorecard(self, shape: Shape) -> Scorecard:
        return Scorecard(self.points_of(shape), self.category_of(shape))

    def _prepare(self, shape: Shape) -> None:
        """Sets what a shape needs, so that a rule can read `shape.faces` and `shape.category`."""
        shape._deck = self._rules.deck
        if self.categories:
            shape._category_of = self.category_of

    def _place_of(self, points: Points) -> str:
        """Returns, for an error, the file and line of these points' function, or of `points =`."""
        code = getattr(unwrap(points.worth), "__code__", None)
        if code:
            return f"{code.co_filename}, line {code.co_firstlineno}"
        return place_of(self._rules, "points")
