"""This module says what a weight's number means, and which weight holds where terms overlap.

A *term* is one word of a range, and a *combo* is one hand of it. A *weight*, from 0 to 1, is how
often a combo is played.

If two terms give a combo different weights, the term that lies wholly inside the other holds, as an
exception to it. So `22+:0.5, AA` has all of AA and half of each other pair, in whichever order it
is written. If neither term lies inside the other, as in `QQ-99:0.5, JJ+`, the range is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.deals import Combo
from handrank.errors import InputError, quoted

WEIGHT_SPELLINGS = "AQs:0.75, AQs:75%, AQs@75 or [75]AQs,KK[/75]"
"""The ways to write a weight, for error messages."""
MAX_WEIGHT = 1.01
"""The largest weight accepted. Solvers round, so a little over 1 is taken as 1."""
_MIN_WEIGHT = 1e-300
"""A smaller weight, other than 0, is raised to this, which is near the least that a float can
hold. A deal in which that would matter is refused."""
_LONGEST_QUOTED = 40
"""How many characters of a term's text an error shows."""


class WeightedTerm(NamedTuple):
    """The combos of a term, or of a group of terms, that have one weight; and their text."""

    text: str
    combos: Sequence[Combo]
    written_weight: float | None = None
    """The weight, or None if none was written. A term with a written 1 can't be given another."""

    @property
    def weight(self) -> float:
        return 1.0 if self.written_weight is None else self.written_weight


def read_weight(number: str, out_of: int = 1) -> float:
    """Returns the weight that a decimal number gives. For a percentage, `out_of` is 100.

    >>> read_weight("75", out_of=100), read_weight("1.005"), read_weight("1e-999")
    (0.75, 1.0, 1e-300)
    """
    # The digits are tested, and not the float, since a tiny weight such as 1e-999 rounds to 0.
    digits, _, _ = number.lower().partition("e")
    if not digits.strip("0."):
        return 0.0
    return min(max(float(number) / out_of, _MIN_WEIGHT), 1.0)


def weight_by_combo(terms: list[WeightedTerm]) -> dict[Combo, float]:
    """Returns the weight that holds for each combo of these terms."""
    return {combo: term.weight for term in widest_first(terms) for combo in term.combos}


def widest_first(terms: list[WeightedTerm]) -> list[WeightedTerm]:
    """Orders the terms so that each combo's weight is that of the last term which has it.

    Refuses two terms of different weights that overlap, unless one lies wholly inside the other.
    The error doesn't say where they were written.
    """
    if len({term.weight for term in terms}) < 2:  # With one weight, the order doesn't matter.
        return terms
    terms = sorted(terms, key=lambda term: len(term.combos))
    narrowest_index: dict[Combo, int] = {}  # For each combo, the first term that has it.
    for index, term in enumerate(terms):
        # Any narrower term that shares a combo with this one, at another weight, is an exception.
        indexes = {narrowest_index.setdefault(combo, index) for combo in term.combos}
        exceptions = [terms[other] for other in indexes if terms[other].weight != term.weight]
        if exceptions:
            _check_inside(exceptions, term)
    return terms[::-1]


def _check_inside(exceptions: list[WeightedTerm], outer: WeightedTerm) -> None:
    """Refuses any of the `exceptions` that isn't a smaller term wholly inside `outer`."""
    outer_combos = set(outer.combos)
    for inner in exceptions:
        if len(inner.combos) == len(outer_combos) or not outer_combos.issuperset(inner.combos):
            raise _two_weights_error(inner.text[:_LONGEST_QUOTED], outer.text[:_LONGEST_QUOTED])


def _two_weights_error(first: str, second: str) -> InputError:
    """Returns the error for two overlapping terms. It shows how to let either one's weight hold."""
    expected = "each hand once"
    if first != second:
        expected += f", as in ({first}!{second}),{second} or {first},({second}!{first})"
    return InputError(
        f"{quoted(first)} and {quoted(second)} give some hands two weights; expected {expected}"
    )
