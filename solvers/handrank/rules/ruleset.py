"""The strategy class: everything that is particular to a game, and nothing else."""

import re
from collections.abc import Sequence
from functools import cached_property

from handrank.rules.categories import Category, Ladder
from handrank.rules.deck import RANKS, SUITS, Deck
from handrank.rules.shape import Shape

Tiebreak = tuple[int, ...] | str


class Ruleset:
    """A game's rule. Subclass the nearest game and state the difference.

    The first line of the docstring describes the game to users. A rule must depend only on the
    shape that it is shown, and must not change once it has been used: its answers are kept.
    """

    name: str = "ruleset"
    """What users type. A subclass gets its own from its class name: `camel-jokers`."""

    ranks: str = RANKS
    """The deck's ranks, weakest first. The top one may also start the lowest straight."""
    suits: str = SUITS
    """The deck's suits. A deck without suits never runs out."""
    wild: str = ""
    """Ranks whose cards play as whichever card makes the best hand."""
    numbering: Sequence[str] = ()
    """If cards may be written as bare numbers, the card that each number stands for."""

    size: int = 5
    """How many cards are judged. A larger hand plays its best."""
    spare: int = 0
    """How many cards more than that a whole hand may have."""
    hole: Sequence[int] = ()
    """The sizes of a seat: a hand that plays with the board. The first is the one dealt."""
    board: int = 0
    """How many cards a full board has."""

    ladder: Ladder = ()
    """The categories, weakest first. A hand has the highest one that fits it."""
    wins_from: Category | None = None
    """If a lone hand can win a bet, the weakest category that does."""

    players: int = 2
    """How many hands `solve deal` deals by default."""
    parts: Sequence[str] = ()
    """For a puzzle, the name of each part's ruleset. Not inherited."""
    example: str = ""
    """A few lines of input, for `--help`."""
    size_hint: str = ""
    """Advice for someone whose hand is larger than a seat and smaller than a whole hand."""

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        if "parts" not in vars(cls):
            cls.parts = ()

    def tiebreak(self, shape: Shape) -> Tiebreak:
        """What orders hands of one category; higher wins."""
        return shape.ranks

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.ranks, self.suits)

    @property
    def whole_sizes(self) -> range:
        return range(self.size, self.size + self.spare + 1)

    @property
    def dealt_size(self) -> int:
        return self.hole[0] if self.hole else self.size

    @property
    def takes_ranges(self) -> bool:
        return bool(self.suits) and tuple(self.hole) == (2,)

    @property
    def description(self) -> str:
        return (self.__doc__ or "").strip().partition("\n")[0]
