"""What a rule is shown of a hand: its `Shape`, from which facts may be hidden.

A rule never gets the cards, only a `Shape`. Code that caches its answers shows it a shape with
some facts left out. If the rule answers, that answer holds for every hand with the facts shown. If
it reads a missing fact, it raises `HiddenFactError`, and the caller tries again with more facts.

>>> shape = shape_of([6, 14, 6, 2, 9], flush=False, dealt=None, wilds=0)
>>> shape.ranks
(6, 6, 14, 9, 2)
>>> try:
...     shape.suits
... except HiddenFactError as error:
...     print("needs", error)
needs suits
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from handrank.cards.deck import Deck

T = TypeVar("T")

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
"""The attributes of a `Shape` that may be hidden."""

SideCards = tuple[tuple[int, str], ...]
"""The value and the suit's letter of each card of one side: a player's own, or the board's."""


class HiddenFactError(BaseException):
    """A rule read a fact that was left out. The argument is that fact's name.

    It is not an `Exception`, so that an `except Exception` in a rule doesn't catch it.
    """


class Shape:
    """The facts about one way to play one choice of cards. A rule's functions are given one.

    >>> class Watcher(handrank.Draw):
    ...     def tiebreak(self, shape):
    ...         print(shape.ranks, shape.faces, shape.groups, shape.suits, shape.flush)
    ...         return shape.ranks
    >>> hand = handrank.evaluate(Watcher, "6s Ah 6h 2s 9h")
    (6, 6, 14, 9, 2) 66A92 (2, 1, 1, 1) shhhs False
    """

    __slots__ = (*FACTS, "_category_of", "_deck")

    ranks: tuple[int, ...]
    """The values as played, larger groups first and then higher first: `(6, 6, 14, 9, 2)`."""
    groups: tuple[int, ...]
    """How many cards there are of each rank, in the same order: `(2, 1, 1, 1)`."""
    straight: bool
    """Whether the values are consecutive."""
    flush: bool
    """Whether the cards are of one suit; and with one deck, no rank comes twice."""
    by_suit: tuple[tuple[int, ...], ...]
    """The values in each suit that it has, longer and higher first: `((14, 9, 6), (6, 2))`."""
    suits: str
    """The suit of each of `ranks`; within a group, the last suit first (s, h, d, c): `shhhs`."""
    dealt: str
    """The ranks' letters in the order dealt, with wild cards as themselves: `6A629`."""
    wilds: tuple[int, ...]
    """The values that the wild cards take, highest first. It is empty if there are none."""
    own: SideCards
    """The value and suit of each of the seat's cards, highest first: `((14, "h"), (6, "s"))`."""
    shared: SideCards
    """The value and suit of each of the board's cards, highest first."""
    _category_of: "Callable[[Shape], Any]"
    """The function that `category` needs. `Scoring` sets it, if the game has a ladder."""
    _deck: Deck
    """The game's deck, which `faces` needs. The code that shows the shape to a rule sets it."""

    @property
    def faces(self) -> str:
        """The rank of each of `ranks`, as the deck writes it: `66A92`."""
        return self._deck.faces_of(self.ranks)

    @property
    def category(self) -> str:
        """The name of the shape's category, in a game with points and a ladder."""
        name: str = self._category_of(self).name
        return name

    if not TYPE_CHECKING:  # Otherwise a type checker would accept any misspelt fact.

        def __getattr__(self, name: str) -> NoReturn:
            """Python calls this for a fact that was never set, and for any unknown name."""
            if name in Shape.__slots__:  # A private slot that is unset is reported as "category".
                raise _hidden_fact_error(name if name in FACTS else "category")
            facts = ", ".join(sorted([*FACTS, "category", "faces"]))
            raise AttributeError(f"a shape has no {name!r}, only {facts}")


def shape_of(values: Sequence[int], flush: bool, dealt: str | None, wilds: int | None) -> Shape:
    """Returns the shape of cards with these values. The last `wilds` of them are wild cards.

    The suits are left out, and so is `dealt` or `wilds` if it is given as None.
    """
    ranks = sorted(values, reverse=True)
    ranks.sort(key=values.count, reverse=True)  # Larger groups go first, and ties stay in order.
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
    """Sets a shape's `suits` and `by_suit`, given each card's value and suit, and returns it.

    A suit is given as its code, which is its index in `letters`.
    """
    cards = sorted(zip(values, suits, strict=True), reverse=True)
    by_suit = [tuple([value for value, suit in cards if suit == wanted]) for wanted in set(suits)]
    by_suit.sort(reverse=True)
    by_suit.sort(key=len, reverse=True)
    shape.by_suit = tuple(by_suit)
    cards.sort(key=lambda card: values.count(card[0]), reverse=True)  # Larger groups go first.
    shape.suits = "".join([letters[suit] for _, suit in cards])
    return shape


def side_cards_of(cards: Sequence[tuple[int, int]], deck: Deck) -> SideCards:
    """Returns a shape's `own` or `shared`, given each card's value and the code of its suit."""
    letters = deck.coded_suits if deck.suits else [""]  # Without suits, every card has the code 0.
    return tuple([(value, letters[suit]) for value, suit in sorted(cards, reverse=True)])


def without_straight(shape: Shape) -> Shape:
    """Returns a copy of a shape in which `straight` is False. Hidden facts stay hidden.

    By judging both, the evaluator learns whether straights count, and so whether an ace plays low.
    """
    copy = Shape()
    for fact in FACTS:
        with suppress(HiddenFactError):
            setattr(copy, fact, getattr(shape, fact))
    copy.straight = False
    return copy


def deck_of(shape: Shape) -> Deck:
    """Returns a shape's deck, so that a built-in rule can find the value of a rank such as J."""
    return shape._deck


def describe_shape(deck: Deck, shape: Shape) -> str:
    """Names a hand for an error, with as much of its cards as the shape shows: `the hand AK943`."""
    # Each assignment is more exact than the last, and a hidden fact leaves the last one standing.
    cards = None
    with suppress(HiddenFactError):
        cards = shape.dealt
    with suppress(HiddenFactError):
        cards = "".join(map(deck.label, shape.ranks))
        cards = " ".join([label + shape.suits[position] for position, label in enumerate(cards)])
    return f"the hand {cards}" if cards else "some hand"


_FACTS_MISSED: ContextVar[list[str] | None] = ContextVar("facts missed", default=None)
"""The hidden facts that the running rule has tried to read, if `never_silenced` is watching it."""


def never_silenced(rule: Callable[[Shape], T]) -> Callable[[Shape], T]:
    """Wraps a rule so that it raises `HiddenFactError` even if it catches that, as `except:` does.

    Otherwise its answer to a hidden fact would be taken to hold whatever that fact is.
    """

    @wraps(rule)
    def ask(shape: Shape) -> T:
        missed: list[str] = []
        token = _FACTS_MISSED.set(missed)
        try:
            return rule(shape)
        finally:
            _FACTS_MISSED.reset(token)
            if missed:
                raise _hidden_fact_error(missed[0])

    return ask


def _hidden_fact_error(fact: str) -> HiddenFactError:
    """Returns the error for a fact that was left out, and tells `never_silenced` of it."""
    missed = _FACTS_MISSED.get()
    if missed is not None:
        missed.append(fact)
    return HiddenFactError(fact)
