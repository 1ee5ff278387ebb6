"""This module has the one colour scale for equities, on a web page and in a terminal.

It runs from violet, through teal and green, to yellow. Each colour is lighter than the one before,
so the order is plain to readers who can't tell some hues apart. All are light enough for black
text, so the same colours serve on a dark background.

A picture's scale is spread over its own values, so that a close matchup is not all one shade:

>>> scale = ColourScale.over([0.48, 0.5, 0.52])
>>> scale.in_css(0.48), scale.in_css(0.52)
('#8a74e8', '#fde74c')
"""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

_Colour = tuple[int, ...]
"""Red, green and blue, each from 0 to 255."""

_STOPS = ((138, 116, 232), (86, 160, 226), (84, 198, 186), (160, 218, 112), (253, 231, 76))
"""The scale's colours at even steps. Those between two steps are mixed from them."""
_NARROWEST_SPAN = 0.001
"""Values that differ by less than this share one colour, since they are shown as equal."""
_SKIPPED_AROUND_ZERO = 0.4
"""The share of each half of the scale, next to zero, that no gain is drawn in."""

_LEVELS_IN_A_TERMINAL = (0, 95, 135, 175, 215, 255)
"""The values that red, green and blue each take, in the cube of a terminal's 256 colours."""
_FIRST_OF_THE_CUBE = 16


class ColourScale(NamedTuple):
    """The colours for the values from `lowest` to `highest`."""

    lowest: float
    highest: float

    @classmethod
    def over(cls, values: Collection[float]) -> "ColourScale":
        return cls(min(values, default=0), max(values, default=0))

    @property
    def is_flat(self) -> bool:
        """Whether all the values get the same colour."""
        return self.highest - self.lowest < _NARROWEST_SPAN

    def in_css(self, value: float) -> str:
        """Returns a value's colour for a web page."""
        return _in_css(self._colour_of(value))

    def in_terminal(self, value: float) -> int:
        """Returns the nearest to a value's colour, as a number among a terminal's 256 colours."""
        number = 0
        for amount in self._colour_of(value):
            distances = [abs(level - amount) for level in _LEVELS_IN_A_TERMINAL]
            number = number * len(distances) + distances.index(min(distances))
        return _FIRST_OF_THE_CUBE + number

    def _colour_of(self, value: float) -> _Colour:
        if self.is_flat:
            return _STOPS[len(_STOPS) // 2]
        place = (value - self.lowest) / (self.highest - self.lowest) * (len(_STOPS) - 1)
        below = min(int(place), len(_STOPS) - 2)
        ends = zip(_STOPS[below], _STOPS[below + 1], strict=True)
        return tuple(round(start + (end - start) * (place - below)) for start, end in ends)


def gain_in_css(gain: float) -> str:
    """Returns the colour for a gain from -1 to 1.

    The middle of the scale is skipped, so that the least gain looks unlike the least loss.
    """
    distance = _SKIPPED_AROUND_ZERO + (1 - _SKIPPED_AROUND_ZERO) * sqrt(abs(gain))
    return ColourScale(-1, 1).in_css(distance if gain >= 0 else -distance)


def gradient_in_css() -> str:
    """Returns the whole scale as a background, from left to right, for a legend."""
    return f"linear-gradient(to right,{','.join(map(_in_css, _STOPS))})"


def _in_css(colour: _Colour) -> str:
    return f"#{bytes(colour).hex()}"
