"""The strategy class: everything that is particular to a game, and nothing else."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import combinations

from handrank.rules.categories import Category, Ladder
from handrank.rules.deck import RANKS, SUITS, Deck
from handrank.rules.mistakes import Mistake
from handrank.rules.shape import Shape

Tiebreak = tuple[int, ...] | str
Places = tuple[int, ...]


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
    _is_second_half = False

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

    # What follows is derived, and is not for plugins.

    def __getstate__(self) -> dict[str, object]:
        """Without what is derived, which holds lambdas and so can't be pickled."""
        derived = {name for name, it in vars(Ruleset).items() if isinstance(it, cached_property)}
        return {name: value for name, value in vars(self).items() if name not in derived}

    @cached_property
    def _remake(self) -> Callable[[], "Ruleset"]:
        """Gives this ruleset, and pickles. The registry sets one that finds its own instance."""
        return partial(copy, self)

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.ranks, self.suits, self.wild, self.joker)

    @cached_property
    def rungs(self) -> Ladder:
        """The categories, weakest first."""
        return self.ladder[::-1] if self.lowest_wins else self.ladder

    @cached_property
    def halves(self) -> tuple["Ruleset", ...]:
        """The rule for each part of the pot. The second plays this game's cards, chosen alike."""
        if not self.split_with:
            return (self,)
        other = self.split_with()
        shared = "suits", "joker", "size", "spare", "hole", "board", "deals_up", "choices"
        vars(other).update({name: getattr(self, name) for name in shared}, _is_second_half=True)
        vars(other)["_remake"] = partial(_second_half, self._remake)
        return self, other

    @cached_property
    def plays_any(self) -> bool:
        """Whether any `size` cards may play."""
        return getattr(self.choices, "__func__", None) is Ruleset.choices

    @cached_property
    def whole_sizes(self) -> range:
        """There are none where they could be taken for seats, or where a seat's cards differ."""
        sizes = range(self.size, self.size + self.spare + 1)
        seats_only = set(sizes) & set(self.hole) or (self.board and not self.plays_any)
        return range(0) if seats_only else sizes

    @property
    def dealt_size(self) -> int:
        return self.hole[0] if self.hole else self.size

    @property
    def takes_ranges(self) -> bool:
        return bool(self.suits) and tuple(self.hole) == (2,)

    @property
    def description(self) -> str:
        return (self.__doc__ or "").strip().partition("\n")[0]


def _second_half(remake: Callable[[], Ruleset]) -> Ruleset:
    return remake().halves[1]


def name_for(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", class_name).lower()
