"""Strengths as integers, so that they fit in an array."""

from collections.abc import Iterable

from handrank.rules.evaluator import NOTHING, Strength


def numbered(strengths: Iterable[Strength]) -> dict[Strength, int]:
    """Each distinct strength's number, weakest first. `NOTHING` is 0, so the others start at 1."""
    return {strength: number for number, strength in enumerate(sorted({NOTHING, *strengths}))}
