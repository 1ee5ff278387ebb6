"""One of the things that a game gives points for."""

from collections.abc import Callable
from typing import NamedTuple

from handrank.rules.shape import Shape


class Points(NamedTuple):
    """A name, and what a hand's shape is worth for it: a whole number, perhaps negative."""

    name: str
    worth: Callable[[Shape], int]
