"""The `Ruleset`, which the author of a game subclasses.

A ruleset is only a description. `game.py` checks it and compiles it to the `Game` that the rest of
the program uses.

A *seat* is a player's hole cards, which play with the board. A *whole hand* is given as all its
cards, with no separate board. A *shape* has the facts about the cards that play, for a rule to
read. A split pot has a ruleset for each *half*, high and low. A *plugin* is a user's own ruleset.
"""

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
"""What orders the hands of one category, such as `(6, 6, 14, 9, 2)` for a pair of sixes."""
Places = tuple[int, ...]
"""Indexes into a hand's cards."""


class Ruleset:
    """The rules of a game. Subclass the nearest game, or this class, and state the difference.

    >>> class TwoCards(handrank.Ruleset):
    ...     "Two cards, where a pair beats a flush."
    ...
    ...     size = 2
    ...     ladder = (handrank.HIGH_CARD, handrank.FLUSH, handrank.PAIR)
    >>> handrank.evaluate(TwoCards, "7c 7d") > handrank.evaluate(TwoCards, "Ah Kh")
    True
    >>> handrank.odds(TwoCards).counts
    {'pair': 78, 'flush': 312, 'high card': 936}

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
    """How many cards more than `size` a whole hand may have."""
    fewest: int | None = None
    """How few cards a whole hand may have, if fewer than `size`. It is then judged as it is."""
    most_discards: int | None = None
    """How many cards may be replaced in one draw, if not all."""
    hole: Sequence[int] = ()
    """The sizes of a seat, which is a player's hole cards. The first size is the one dealt."""
    board: int = 0
    """How many cards a full board has."""
    deals_up: bool = False
    """Whether a shorter seat is dealt more cards, up to the first size in `hole`."""

    ladder: Ladder = ()
    """The categories, lowest first. A hand has the highest one that fits it."""
    points: Sequence[Points] = ()
    """What a hand gets points for. If there are any, their sum ranks the hands."""
    wheel: bool = True
    """Whether a high ace may also start the lowest straight."""
    ordered: bool = False
    """Whether the rule reads `shape.dealt`, so that the order of the cards matters."""
    lowest_wins: bool = False
    """Whether the lowest category and tiebreak win, as in lowball."""
    split_with: "type[Ruleset] | None" = None
    """A second rule, for half the pot. Only hands that fit one of its categories contend."""

    betting: str = ""
    """How the game is played for chips: `table`, `draw`, `machine`, `dealer` or `lone`."""
    pays: Sequence[float] = ()
    """The payouts, from the best category down, of a machine, a table game or a side bet."""
    opening_bets: Mapping[str, int] = MappingProxyType({"ante": 1})
    """In a table game, the antes that are bet before any card is dealt, by name."""
    decisions: Sequence[int] = ()
    """In a table game, how many of the board's cards are out at each of the player's decisions."""
    bonus: Sequence[int] = ()
    """A dealer's bonus on an ante that is played: to one, from the best category down."""
    dealer_needs: Category | str = ""
    """The least with which a dealer qualifies: a category, or ranks such as `"AK"` or `"44"`."""
    dealer_hole: int | None = None
    """How many cards a dealer gets, if not as many as the player."""
    dealer_shows: int = 0
    """How many of a dealer's cards the player sees, before the first decision."""
    bet_needs: Mapping[int, Category | str] = MappingProxyType({})
    """In a table game, the least that the player must have so far, to bet each number of antes."""
    raise_size: int = 1
    """How many antes it costs to play against a dealer."""
    raise_pays: Sequence[int] = ()
    """What a winning raise pays to one, from the best category down. Other categories pay 1."""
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
    refused_labels: Mapping[str, str] = MappingProxyType({})
    """Words that label a hand of another game, each with the advice to give. Not inherited."""

    mistakes: Sequence[Mistake] = ()
    """What solvers of this game are known to get wrong. A subclass keeps any that still apply."""

    _starting_order = ""
    """The starting hands from the best, so that `15%` needn't work them out. Not inherited."""
    _other_names = ""
    """What else players call the game, so that an error can suggest its name. Not inherited."""
    _defined_at = __file__
    """The file and line of the `class` statement, for error messages."""
    _defining_code: CodeType | None = None
    """The code that has the `class` statement, kept so that the rest of its file is inspected."""
    _file: object = None
    """The plugin file that the class was loaded from, if any. The registry sets it."""
    _first_half: "Ruleset | None" = None
    """In a split pot's second half, the ruleset whose cards it plays. `halves` sets it."""

    def __init_subclass__(cls) -> None:
        """Records where a subclass is defined, and resets the attributes that aren't inherited."""
        caller = sys._getframe(1)
        # Go up to the `class` statement, past any metaclass or base's own `__init_subclass__`.
        while caller.f_back and caller.f_code.co_name in ("__new__", "__init_subclass__"):
            caller = caller.f_back
        cls._defined_at = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        if "name" not in vars(cls):
            cls.name = _name_for_class(cls.__name__)
        if "parts" not in vars(cls):
            cls.parts = ()
        if "pays_hint" not in vars(cls):
            cls.pays_hint = ""
        if "refused_labels" not in vars(cls):
            cls.refused_labels = Ruleset.refused_labels
        cls._defining_code = caller.f_code
        if is_our_class(cls):
            _AS_WRITTEN[cls] = Snapshot([cls])

    def tiebreak(self, shape: Shape) -> Tiebreak:
        """Returns what orders the hands of one category.

        In a game with points it orders equal scores, but only if a subclass overrides it.
        """
        return shape.ranks

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        """Returns the sets of cards that may play. Cards are given, and returned, as indexes."""
        return combinations(hand + board, self.size)

    def allows(self, shape: Shape) -> bool:
        """Whether the wild cards may play as `shape.wilds`. Other hands aren't asked about."""
        return True

    def bets_allowed(self, seen: int, bets: Bets) -> Iterable[int | str]:
        """Returns the choices at a table game's decision: whole antes, 0 to check, or `FOLD`.

        `seen` cards of the board are out, and `bets` were made at the earlier decisions.
        """
        return FOLD, 1

    def gain(self, ending: Ending) -> Gain:
        """Returns the antes won by a table game's player who didn't fold. A loss is negative."""
        return ending.staked * ending.result

    # What follows is worked out from the above. A plugin may read it, but not state it.

    @cached_property
    def deck(self) -> Deck:
        """The game's cards. Both halves of a split pot give a card the same code."""
        return Deck(
            self.ranks,
            self.suits,
            wild=self.wild,
            jokers=int(self.joker or 0),
            decks=self.decks,
            coded_as=(self._first_half or self).ranks,
        )

    @property
    def halves(self) -> tuple["Ruleset", ...]:
        """This ruleset, and then the one for the other half if it splits the pot."""
        if not self.split_with:
            return (self,)
        second = self.split_with()
        _make_second_half(second, first=self)
        return self, second

    @property
    def plays_any(self) -> bool:
        """Whether every hand plays any `size` of its cards, be they the seat's or the board's."""
        return self._has_usual_choices and not (self._has_short_hands or self._tells_sides)

    @property
    def whole_sizes(self) -> range:
        """The sizes that a whole hand may have: 5 to 9 in hold'em.

        There are none if a whole hand could be taken for a seat, or if a rule treats the board's
        cards differently from a seat's, as Omaha and cribbage do.
        """
        halves = (self._first_half or self).halves
        first = halves[0]
        # A second half with its own `choices` sets no minimum, since it may play fewer cards.
        least = max(
            half.fewest or half.size for half in halves if half is first or half._has_usual_choices
        )
        sizes = range(least, first.size + self.spare + 1)
        needs_board_apart = self.board and any(
            half._tells_sides or not half._has_usual_choices for half in halves
        )
        if needs_board_apart or set(sizes) & set(self.hole):
            return range(0)
        return sizes

    @property
    def dealt_size(self) -> int:
        """How many cards each player is dealt."""
        return self.hole[0] if self.hole else (self._first_half or self).size

    @property
    def takes_ranges(self) -> bool:
        """Whether a player's cards may be given as a range. That needs seats, and suits."""
        return bool(self.suits and self.hole)

    @property
    def description(self) -> str:
        """The first line of the class's docstring."""
        return (self.__doc__ or "").strip().partition("\n")[0]

    @property
    def _has_usual_choices(self) -> bool:
        """Whether `choices` is still `Ruleset.choices`, which plays any `size` of the cards."""
        return getattr(self.choices, "__func__", None) is Ruleset.choices

    @property
    def _has_short_hands(self) -> bool:
        """Whether a whole hand may have fewer than `size` cards."""
        return self.fewest is not None and self.fewest < self.size

    @cached_property
    def _tells_sides(self) -> bool:
        """Whether the rule's code reads `shape.own` or `shape.shared`.

        This is found from the bytecode, since it decides how input is read, before any hand is
        judged.
        """
        values = [
            value
            for owner in (self, *type(self).__mro__)
            if owner is not Ruleset
            for name, value in vars(owner).items()
            if name != "mistakes"  # Those describe learners' bugs, and are not part of the rule.
        ]
        codes = code_in(values, type(self))
        # `self.own` would be an attribute of the plugin's, but any other `x.own` may be a shape's.
        return any(
            read_from not in [("self",), ("cls",)]
            for name in ("own", "shared")
            for read_from in owners_of(name, codes)
        )

    def _states(self, name: str) -> bool:
        """Whether a subclass sets this attribute, so that it isn't the default."""
        return any(name in vars(base) for base in type(self).__mro__ if base is not Ruleset)


_AS_WRITTEN: dict[type, Snapshot] = {Ruleset: Snapshot([Ruleset])}
"""The attributes of each of handrank's own rulesets, as they were when its class was defined."""


def _make_second_half(second: Ruleset, first: Ruleset) -> None:
    """Sets a new instance's attributes, so that it plays the cards of a split pot's first half."""
    copied = ["suits", "joker", "decks", "spare", "hole", "board", "deals_up"]
    if not second._states("size"):
        copied += ["size", "fewest"]
    if second._has_usual_choices and not first._has_usual_choices:
        copied.append("choices")  # So the low in Omaha hi-lo also uses exactly two hole cards.
    attributes = vars(second)  # A ruleset may be a frozen dataclass, which refuses `setattr`.
    for name in copied:
        attributes[name] = getattr(first, name)
    attributes["_first_half"] = first
    if not second._states("ranks") and set(second.ranks) != set(first.ranks):
        attributes["ranks"] = first.ranks
    elif isinstance(second.ranks, str) and set(second.ranks) > set(first.ranks):
        # The second half keeps its order, such as aces low, but drops ranks that the deck lacks.
        attributes["ranks"] = "".join(rank for rank in second.ranks if rank in first.ranks)


def betting_in_force(ruleset: Ruleset | type) -> str:
    """Returns the `betting` of a ruleset or of a base class, or `""` if it doesn't apply.

    A game with seats can be only a table game. So hold'em has no bet, though it inherits "draw".
    """
    betting = getattr(ruleset, "betting", "")
    has_seats = getattr(ruleset, "hole", ())
    return "" if has_seats and betting != "table" else betting


def is_our_class(kind: type) -> bool:
    """Whether a class is handrank's own, or `object`, and so is not a plugin's."""
    return kind is object or getattr(kind, "__module__", "").partition(".")[0] == "handrank"


def is_as_written(kind: type[Ruleset]) -> bool:
    """Whether a ruleset is handrank's own, and no program has changed its class or its bases.

    Only then do the lookup tables that are cached on disk still hold for it.
    """
    bases = kind.__mro__[:-1]  # The last is `object`.
    return all(base in _AS_WRITTEN and _AS_WRITTEN[base].is_current() for base in bases)


def _name_for_class(class_name: str) -> str:
    """Returns the name that users type for a ruleset's class.

    >>> _name_for_class("CamelJokers")
    'camel-jokers'
    """
    between_words = r"(?<=[a-z0-9])(?=[A-Z])"  # Before a capital, after a small letter or a digit.
    return re.sub(between_words, "-", class_name).lower()
