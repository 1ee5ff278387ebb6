"""What a rule is shown of a hand.

A rule never gets the cards, only a `Shape`. The memo and the lookup tables show it a shape with
some facts left out. If the rule answers, that answer holds for every hand with the facts shown. If
it reads a missing fact, it raises `HiddenFactError`, and the caller tries again with more facts.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from handrank.cards.deck import Deck

FACTS = (
    "by_suit",
    "dealt",
    "flush",
    "groups",
    "own",
    "ranks",
    "shared",
    "straight",
    "suits",
    "wilds",
)
Pairs = tuple[tuple[int, str], ...]
T = TypeVar("T")


class HiddenFactError(BaseException):
    """A rule asked for a fact that was left out. No `except Exception` in a rule can hide it."""


class Shape:
    """The facts about one way to play one choice of cards."""

    __slots__ = (*FACTS, "_category_of", "_deck")

    ranks: tuple[int, ...]
    """Their values as played, larger groups first and then higher first: `(6, 6, 14, 9, 2)`."""
    groups: tuple[int, ...]
    """How many there are of each rank, in the same order: `(2, 1, 1, 1)`."""
    straight: bool
    flush: bool
    by_suit: tuple[tuple[int, ...], ...]
    """The values in each suit that it has, longer and higher first: `((14, 9, 6), (6, 2))`."""
    suits: str
    """The suit of each of `ranks`; within a group, the last suit first (s, h, d, c): `hcsss`."""
    dealt: str
    """The ranks' letters in the order dealt, with wild cards as themselves: `KTJJT`."""
    wilds: tuple[int, ...]
    """The values that the wild cards take, highest first. It is empty if there are none."""
    own: Pairs
    """The value and suit of each of the seat's cards, highest first: `((14, "h"), (6, "s"))`."""
    shared: Pairs
    """The same for those that are the board's."""
    _category_of: "Callable[[Shape], Any]"
    _deck: Deck
    """The game's deck, which `faces` needs. The code that shows the shape to a rule sets it."""

    @property
    def faces(self) -> str:
        """The rank of each of `ranks`, as the deck writes it: `66A92`."""
        return self._deck.faces_of(self.ranks)

    @property
    def category(self) -> str:
        """In a game with points and a ladder, the name of its category."""
        name: str = self._category_of(self).name
        return name

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            if name in Shape.__slots__:
                raise _missing(name if name in FACTS else "category")
            facts = ", ".join(sorted([*FACTS, "category", "faces"]))
            raise AttributeError(f"a shape has no {name!r}, only {facts}")


_FACTS_MISSED: ContextVar[list[str] | None] = ContextVar("facts missed", default=None)


def _missing(fact: str) -> HiddenFactError:
    """Returns the error for a fact that was left out, and tells `never_silenced` of it."""
    missed = _FACTS_MISSED.get()
    if missed is not None:
        missed.append(fact)
    return HiddenFactError(fact)


def never_silenced(rule: Callable[[Shape], T]) -> Callable[[Shape], T]:
    """Makes a rule raise `HiddenFactError` even if it catches that, as a bare `except:` does."""

    @wraps(rule)
    def ask(shape: Shape) -> T:
        missed: list[str] = []
        token = _FACTS_MISSED.set(missed)
        try:
            return rule(shape)
        finally:
            _FACTS_MISSED.reset(token)
            if missed:
                raise _missing(missed[0])

    return ask


def deck_of(shape: Shape) -> Deck:
    """Returns the deck of a shape that a rule is being shown."""
    return shape._deck


def shape_of(values: Sequence[int], flush: bool, dealt: str | None, wilds: int | None) -> Shape:
    """Returns the shape of cards with these values, of which the last `wilds` are wild cards'.

    Their suits are left out, and so is a fact that is given as None.
    """
    ranks = sorted(values, reverse=True)
    ranks.sort(key=values.count, reverse=True)
    shape = Shape()
    shape.ranks = tuple(ranks)
    shape.groups = tuple(map(values.count, dict.fromkeys(ranks)))
    shape.straight = shape.groups[0] == 1 and ranks[0] - ranks[-1] == len(ranks) - 1
    shape.flush = flush
    if dealt is not None:
        shape.dealt = dealt
    if wilds is not None:
        shape.wilds = tuple(sorted(values[-wilds:], reverse=True)) if wilds else ()
    return shape


def show_suits(shape: Shape, values: Sequence[int], suits: Sequence[int], letters: str) -> Shape:
    """Sets `suits` and `by_suit`, for cards with these values. Suits are indexes into `letters`."""
    cards = sorted(zip(values, suits, strict=True), reverse=True)
    held = [tuple([value for value, other in cards if other == suit]) for suit in set(suits)]
    shape.by_suit = tuple(sorted(sorted(held, reverse=True), key=len, reverse=True))
    cards.sort(key=lambda card: values.count(card[0]), reverse=True)
    shape.suits = "".join([letters[suit] for _, suit in cards])
    return shape


def pairs_of(cards: Sequence[tuple[int, int]], deck: Deck) -> Pairs:
    """Returns `own` or `shared`, given each card's value and the code of its suit."""
    letters = deck.coded_suits if deck.suits else [""]
    return tuple([(value, letters[suit]) for value, suit in sorted(cards, reverse=True)])


def in_words(deck: Deck, shape: Shape) -> str:
    """Names the hand for an error, with as much of its cards as the shape shows."""
    cards = None
    with suppress(HiddenFactError):
        cards = shape.dealt
    with suppress(HiddenFactError):
        cards = "".join(map(deck.label, shape.ranks))
        cards = " ".join([label + shape.suits[place] for place, label in enumerate(cards)])
    return f"the hand {cards}" if cards else "some hand"


def without_straight(shape: Shape) -> Shape:
    """Returns a copy in which `straight` is False."""
    copy = Shape()
    for fact in FACTS:
        with suppress(HiddenFactError):
            setattr(copy, fact, getattr(shape, fact))
    copy.straight = False
    return copy
