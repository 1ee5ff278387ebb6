"""Finding the habits in a rule's code that could defeat hidden facts, and guarding against them.

A rule is often shown a hand with some facts hidden, such as its suits, so that one answer can serve
many hands. That relies on the rule being stopped, by an exception, if it uses a hidden fact. Two
habits could let it carry on, and give an answer that would be wrongly trusted for other hands:

- It catches errors: `try: return shape.suits.count("h")`, with `except: return 0`.
- It uses `is`, `id` or `type`, as in `suit is shape.shared[0][1]`. A hidden suit or value is
  replaced by a *stand-in*, which raises when it is used. But those three never call its methods.

Both are found in the bytecode. A false alarm costs only time.
"""

import operator
from collections.abc import Callable, Sequence
from dis import Instruction
from itertools import pairwise
from typing import NamedTuple, TypeVar

from handrank.rules.reach import Reach
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape, never_silenced

T = TypeVar("T")


class Habits(NamedTuple):
    """Which of the risky habits a rule has."""

    catches_errors: bool = False
    """Whether the rule has a `try` or a `with`, and so may swallow a `HiddenFactError`."""
    sees_through_stand_ins: bool = False
    """Whether the rule may use a stand-in unnoticed, and so must see a fact whole or not at all."""

    def guarded(self, rule: Callable[[Shape], T]) -> Callable[[Shape], T]:
        """Returns one of the rule's functions, in a form that always stops at a hidden fact."""
        return never_silenced(rule) if self.catches_errors else rule


def habits_of(ruleset: Ruleset) -> Habits:
    """Returns the habits of all the plugin's code that a ruleset can reach."""
    reach = Reach([ruleset])
    functions = reach.bytecode.values()
    catches_errors = any(_has_try_or_with(instructions) for instructions in functions)
    uses_is = any(_compares_identities(instructions) for instructions in functions)
    uses_id_or_type = reach.includes(id, type, operator.is_, operator.is_not)
    # A rule that catches errors could also catch the one that a stand-in raises.
    sees_through_stand_ins = catches_errors or uses_is or uses_id_or_type
    return Habits(catches_errors, sees_through_stand_ins)


def _has_try_or_with(instructions: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode has a handler for exceptions."""
    return any(instruction.opname == "PUSH_EXC_INFO" for instruction in instructions)


def _compares_identities(instructions: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode uses `is`, with anything but None, True or False."""
    for previous, instruction in pairwise(instructions):
        if instruction.opname != "IS_OP":
            continue
        is_harmless = previous.opname == "LOAD_CONST" and isinstance(previous.argval, bool | None)
        if not is_harmless:
            return True
    return False
