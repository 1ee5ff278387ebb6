"""What a rule's code does that could defeat hidden facts, so that it is asked with more care.

The fast paths rely on a rule being stopped when it uses a fact that it wasn't shown. A rule that
catches errors could carry on instead. And no stand-in for a fact can tell that `is`, `id` or `type`
has been used on it.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from handrank.rules.dependencies import Reach
from handrank.rules.inspecting import catches_errors, tells_identities
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape, never_silenced

T = TypeVar("T")


class Habits(NamedTuple):
    catches_errors: bool = False
    sees_through_stand_ins: bool = False
    """Whether it may use a stand-in unnoticed, and so must be shown a fact whole or not at all."""

    def guarded(self, rule: Callable[[Shape], T]) -> Callable[[Shape], T]:
        """Returns one of the rule's functions, in a form that always stops at a hidden fact."""
        return never_silenced(rule) if self.catches_errors else rule


def habits_of(rules: Ruleset) -> Habits:
    reach = Reach([rules])
    catches = any(map(catches_errors, reach.steps.values()))
    compares_identities = any(map(tells_identities, reach.steps.values()))
    inspects = reach.includes(id, type, operator.is_, operator.is_not)
    return Habits(catches, sees_through_stand_ins=catches or compares_identities or inspects)
