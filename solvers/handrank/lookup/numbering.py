"""Strengths as integers, so that they fit in an array."""

from collections.abc import Iterable

from handrank.rules.evaluator import NOTHING, Strength


def numbered(strengths: Iterable[Strength]) -> dict[Strength, int]:
    """Returns a number for each distinct strength, weakest first. `NOTHING` gets 0."""
    return {strength: number for number, strength in enumerate(sorted({NOTHING, *strengths}))}
