"""A Camel Cards variant: the same hex digits, read from the other end."""

from handrank import Camel, Shape


class CamelBackwards(Camel):
    """Camel Cards where the last card breaks a tie first."""

    def tiebreak(self, shape: Shape) -> str:
        return super().tiebreak(shape)[::-1]
