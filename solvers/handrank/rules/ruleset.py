"""What the author of a game writes. It is only a description: the program runs on its `Game`."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

from handrank.cards.deck import Deck
from handrank.cards.spelling import RANKS, SUITS
from handrank.rules.categories import Category, Ladder
from handrank.rules.mistakes import Mistake
from handrank.rules.shape import Shape
from handrank.rules.structure import Places, Structure, stated_by

Tiebreak = tuple[int, ...] | str


class Ruleset:
    """A game's rule. Subclass the nearest game and state the difference.

    The first line of the docstring describes the game to users. A rule must depend only on the
    shape that it is shown, and must not change once it has been used: its answers are kept.
    """

    name: str = "ruleset"
    """What users type. A subclass gets its own from its class name: `camel-jokers`."""

    ranks: str = RANKS
    """The deck's ranks, lowest first."""
    suits: str = SUITS
    """The deck's suits. A deck without suits never runs out."""
    wild: str = ""
    """Ranks whose cards play as whichever card makes the best hand."""
    joker: bool = False
    """Whether the deck has one more card, `Jk`, which is wild."""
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
    deals_up: bool = False
    """Whether a shorter seat is dealt more cards, up to the first size in `hole`."""

    ladder: Ladder = ()
    """The categories, lowest first. A hand has the highest one that fits it."""
    wheel: bool = True
    """Whether a high ace may also start the lowest straight."""
    ordered: bool = False
    """Whether the rule reads `shape.dealt`, so that the order of the cards matters."""
    lowest_wins: bool = False
    split_with: "type[Ruleset] | None" = None
    """A second rule, for half the pot. Only hands that fit one of its categories contend."""

    betting: str = ""
    """How a game without seats is played for chips: `draw`, `machine`, `dealer` or `lone`."""
    pays: Sequence[int] = ()
    """From the best category down: what a machine pays for one, or a dealer's side bet to one."""
    bonus: Sequence[int] = ()
    """From the best category down: what a dealer adds to one, for an ante that is played."""
    dealer_needs: str = ""
    """The deciding ranks with which a dealer's hand of the lowest category qualifies."""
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

    mistakes: Sequence[Mistake] = ()
    """What solvers of this game are known to get wrong. A subclass keeps those that still apply."""

    _defined_at = __file__
    _file: object = None

    def __init_subclass__(cls) -> None:
        caller = sys._getframe(1)
        cls._defined_at = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        if "name" not in vars(cls):
            cls.name = name_for(cls.__name__)
        if "parts" not in vars(cls):
            cls.parts = ()

    def tiebreak(self, shape: Shape) -> Tiebreak:
        """What orders hands of one category."""
        return shape.ranks

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        """The sets of cards that may play. It is given their places, not the cards themselves."""
        return combinations(hand + board, self.size)

    # What follows is worked out from the above. A plugin may read it, but not state it.

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.ranks, self.suits, self.wild, self.joker)

    @property
    def rungs(self) -> Ladder:
        return self.ladder[::-1] if self.lowest_wins else self.ladder

    @property
    def halves(self) -> tuple["Ruleset", ...]:
        """The rule for each part of the pot. The second plays the first one's cards."""
        if not self.split_with:
            return (self,)
        other = self.split_with()
        vars(other).update(stated_by(self), suits=self.suits, joker=self.joker)
        return self, other

    @property
    def plays_any(self) -> bool:
        """Whether any `size` cards may play."""
        return getattr(self.choices, "__func__", None) is Ruleset.choices

    @property
    def whole_sizes(self) -> range:
        return Structure(**stated_by(self)).whole_sizes

    @property
    def dealt_size(self) -> int:
        return Structure(**stated_by(self)).dealt_size

    @property
    def takes_ranges(self) -> bool:
        return bool(self.suits) and tuple(self.hole) == (2,)

    @property
    def description(self) -> str:
        return (self.__doc__ or "").strip().partition("\n")[0]


def name_for(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", class_name).lower()
