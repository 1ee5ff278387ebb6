"""What the author of a game writes. It is only a description: the program runs on its `Game`."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from types import CodeType, MappingProxyType

from handrank.cards.deck import Deck
from handrank.cards.spelling import RANKS, SUITS
from handrank.rules.categories import Category, Ladder
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rules.inspecting import code_in, owners_of
from handrank.rules.mistakes import Mistake
from handrank.rules.points import Points
from handrank.rules.shape import Shape
from handrank.rules.snapshots import Snapshot

Tiebreak = tuple[int, ...] | str
Places = tuple[int, ...]
"""Indexes into a hand's cards."""


class Ruleset:
    """A game's rule. Subclass the nearest game and state the difference.

    The first line of the docstring describes the game to users. A rule's answers are kept until a
    program changes something that it uses, so they must not depend on chance, the time or a file.
    """

    name: str = "ruleset"
    """What users type. A subclass gets its own from its class name: `camel-jokers`."""

    ranks: str = RANKS
    """The deck's ranks, lowest first: a letter or a digit each."""
    suits: str = SUITS
    """The deck's suits, a letter each. A deck without suits never runs out."""
    decks: int = 1
    """How many copies there are of each card. With several, a flush may hold a pair."""
    wild: Sequence[str] = ""
    """Ranks, or cards such as `("Jh", "Js")`, that play as whichever card makes the best hand."""
    joker: int = False
    """How many jokers are added in all. Each is written `Jk`, and is wild."""
    numbering: Sequence[str] = ()
    """If cards may be written as bare numbers, the card that each number stands for."""

    size: int = 5
    """How many cards are judged. A larger hand plays its best."""
    spare: int = 0
    """How many cards more than that a whole hand may have."""
    fewest: int | None = None
    """How few cards a whole hand may have, if fewer than `size`. It is then judged as it is."""
    most_discards: int | None = None
    """How many cards may be replaced in one draw, if not all."""
    hole: Sequence[int] = ()
    """The sizes of a seat: a hand that plays with the board. The first is the one dealt."""
    board: int = 0
    """How many cards a full board has."""
    deals_up: bool = False
    """Whether a shorter seat is dealt more cards, up to the first size in `hole`."""

    ladder: Ladder = ()
    """The categories, lowest first. A hand has the highest one that fits it."""
    points: Sequence[Points] = ()
    """If there are any, their sum is a hand's score, and scores rank the hands."""
    wheel: bool = True
    """Whether a high ace may also start the lowest straight."""
    ordered: bool = False
    """Whether the rule reads `shape.dealt`, so that the order of the cards matters."""
    lowest_wins: bool = False
    split_with: "type[Ruleset] | None" = None
    """A second rule, for half the pot. Only hands that fit one of its categories contend."""

    betting: str = ""
    """How it is played for chips: `table`, `draw`, `machine`, `dealer` or `lone`."""
    pays: Sequence[float] = ()
    """From the best category down: a machine's payouts, a dealer's side bet's, or a table's."""
    opening_bets: Mapping[str, int] = MappingProxyType({"ante": 1})
    """At a table, the antes that are bet before any card is dealt, by name."""
    decisions: Sequence[int] = ()
    """At a table, how many of the board's cards are out at each of the player's decisions."""
    bonus: Sequence[int] = ()
    """From the best category down: what a dealer adds to one, for an ante that is played."""
    dealer_needs: Category | str = ""
    """The weakest category with which a dealer qualifies; or the deciding ranks, in the lowest."""
    dealer_shows: int = 0
    """How many of a dealer's cards the player sees, before playing or folding."""
    raise_size: int = 1
    """How many antes it costs to play against a dealer."""
    raise_pays: Sequence[int] = ()
    """From the best category down: what a winning raise pays to one. The others pay 1."""
    wins_from: Category | None = None
    """If a lone hand can win a bet, the weakest category that does."""

    players: int = 2
    """How many hands `solve deal` deals by default."""
    parts: Sequence[str] = ()
    """For a puzzle, the name of each part's game, which may be in its own file. Not inherited."""
    example: str = ""
    """A few lines of input, for `--help`."""
    size_hint: str = ""
    """Advice for someone whose hand is larger than a seat and smaller than a whole hand."""
    pays_hint: str = ""
    """Advice for someone whose paytable was probably meant for another game. Not inherited."""

    mistakes: Sequence[Mistake] = ()
    """What solvers of this game are known to get wrong. A subclass keeps those that still apply."""

    _starting_order = ""
    """Its two-card classes from the best, so that `15%` needn't work them out. Not inherited."""
    _other_names = ""
    """What else players call it, so that an error can suggest its name. Not inherited."""
    _defined_at = __file__
    _defining_code: CodeType | None = None
    """The code that has its `class` statement."""
    _file: object = None
    _first_half: "Ruleset | None" = None

    def __init_subclass__(cls) -> None:
        caller = sys._getframe(1)
        # A metaclass, or a base's own `__init_subclass__`, comes between this and the statement.
        while caller.f_back and caller.f_code.co_name in ("__new__", "__init_subclass__"):
            caller = caller.f_back
        cls._defined_at = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        if "name" not in vars(cls):
            cls.name = name_for(cls.__name__)
        if "parts" not in vars(cls):
            cls.parts = ()
        if "pays_hint" not in vars(cls):
            cls.pays_hint = ""
        cls._defining_code = caller.f_code
        if is_ours(cls):
            _AS_WRITTEN[cls] = Snapshot([cls])

    def tiebreak(self, shape: Shape) -> Tiebreak:
        """What orders hands of one category; or with points, if it is stated, of one score."""
        return shape.ranks

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        """The sets of cards that may play. It is given their places, not the cards themselves."""
        return combinations(hand + board, self.size)

    def allows(self, shape: Shape) -> bool:
        """Whether the wild cards may play as `shape.wilds`. It is asked only if there are some."""
        return True

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """At a table, what may be bet with `seen` cards of the board out: antes, 0 or `FOLD`."""
        return FOLD, 1

    def gain(self, ending: Ending) -> Gain:
        """At a table, the antes that a player who didn't fold gains. A loss is negative."""
        return ending.staked * ending.result

    # What follows is worked out from the above. A plugin may read it, but not state it.

    @cached_property
    def deck(self) -> Deck:
        coded_as = (self._first_half or self).ranks
        return Deck(self.ranks, self.suits, self.wild, int(self.joker or 0), self.decks, coded_as)

    @property
    def halves(self) -> tuple["Ruleset", ...]:
        """The rule for each part of the pot. The second plays the first one's cards."""
        if not self.split_with:
            return (self,)
        other = self.split_with()
        shared = ["suits", "joker", "decks", "spare", "hole", "board", "deals_up"]
        shared += ["size", "fewest"] * (not other._states("size"))
        shared += ["choices"] * (other._has_usual_choices and not self._has_usual_choices)
        vars(other).update({name: getattr(self, name) for name in shared}, _first_half=self)
        if not other._states("ranks") and set(other.ranks) != set(self.ranks):
            vars(other)["ranks"] = self.ranks
        elif isinstance(other.ranks, str) and set(other.ranks) > set(self.ranks):
            vars(other)["ranks"] = "".join(filter(self.ranks.__contains__, other.ranks))
        return self, other

    @property
    def plays_any(self) -> bool:
        """Whether every hand plays any `size` of its cards, no matter whose they are."""
        return self._has_usual_choices and not (self._has_short_hands or self._tells_sides)

    @property
    def _has_usual_choices(self) -> bool:
        return getattr(self.choices, "__func__", None) is Ruleset.choices

    @property
    def _has_short_hands(self) -> bool:
        return self.fewest is not None and self.fewest < self.size

    @cached_property
    def _tells_sides(self) -> bool:
        """Whether its code reads `shape.own` or `shape.shared`. How input is read depends on it."""
        stated = (vars(each) for each in (self, *type(self).__mro__) if each is not Ruleset)
        values = (it for each in stated for name, it in each.items() if name != "mistakes")
        codes = code_in(values, type(self))
        return any(
            owners not in [("self",), ("cls",)]
            for name in ("own", "shared")
            for owners in owners_of(name, codes)
        )

    @property
    def whole_sizes(self) -> range:
        """The sizes that a whole hand may have.

        There are none if one could be taken for a seat, or if a rule treats the board's cards
        differently from a seat's, as Omaha and cribbage do.
        """
        first, *_ = halves = (self._first_half or self).halves
        needing = (half for half in halves if half._has_usual_choices or half is first)
        least = max(half.fewest or half.size for half in needing)
        sizes = range(least, first.size + self.spare + 1)
        tells_board = self.board and any(
            half._tells_sides or not half._has_usual_choices for half in halves
        )
        return range(0) if tells_board or set(sizes) & set(self.hole) else sizes

    @property
    def dealt_size(self) -> int:
        """How many cards each player is dealt."""
        return self.hole[0] if self.hole else (self._first_half or self).size

    @property
    def takes_ranges(self) -> bool:
        return bool(self.suits and self.hole)

    @property
    def description(self) -> str:
        return (self.__doc__ or "").strip().partition("\n")[0]

    def _states(self, name: str) -> bool:
        """Whether a subclass sets this attribute, so that it isn't the default."""
        return any(name in vars(kind) for kind in type(self).__mro__ if kind is not Ruleset)


_AS_WRITTEN: dict[type, Snapshot] = {Ruleset: Snapshot([Ruleset])}


def is_ours(kind: type) -> bool:
    return kind is object or getattr(kind, "__module__", "").partition(".")[0] == "handrank"


def is_as_written(kind: type[Ruleset]) -> bool:
    """Whether it is one of handrank's own classes, and no program has changed it or its bases."""
    return all(each in _AS_WRITTEN and _AS_WRITTEN[each].is_current() for each in kind.__mro__[:-1])


def name_for(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", class_name).lower()
