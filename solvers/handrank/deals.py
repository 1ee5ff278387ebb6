"""What there is to judge, once it has been read: bids, a table, or matchups."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, count, cycle, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from more_itertools import grouper

from handrank.cards.deck import Cards, Deck, ways_among

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array

T = TypeVar("T")
UNKNOWN = "?"
FLOP_SIZE = 3
MAX_STACKS = 200
MANY_HANDS = 5000
"""From so many on, arrays save more time than NumPy takes to load."""
_CARDS = attrgetter("cards")

Written = tuple[int | str, ...]
"""Cards of which some may be unknown: `?` is a card of its own, `?3` the same one everywhere."""


class Packed(Sequence[T]):
    """Many items of one form, each made when it is wanted from its index and its cards."""

    def __init__(self, cards: "Array", make: Callable[[int, tuple[int, ...]], T]) -> None:
        self.cards, self._make = cards, make
        """It has a row for each item."""

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, index: Any) -> Any:
        found = range(len(self))[index]
        if isinstance(found, range):
            return [self[each] for each in found]
        return self._make(found, tuple(self.cards[found].tolist()))

    def __iter__(self) -> Iterator[T]:
        rows = grouper(self.cards.tobytes(), self.cards.shape[1])
        return map(self._make, count(), rows)


def each_form(items: Sequence[T]) -> Sequence[T]:
    """Returns the items; or if they differ only in their known cards, the first."""
    return items[:1] if isinstance(items, Packed) else items


class Bid(NamedTuple):
    cards: Cards
    amount: int


class Bids(NamedTuple):
    hands: Sequence[Cards]
    amounts: Sequence[int]

    @classmethod
    def of(cls, bids: Iterable[Bid]) -> "Bids":
        return cls(*zip(*bids, strict=True))

    def each(self) -> Iterator[Bid]:
        return map(Bid, self.hands, self.amounts)


Combination = tuple[int, ...]
"""The cards of one hand of a range, highest first."""


class Range(NamedTuple):
    """A set of hands of one size. Only its terms are kept, to save memory."""

    text: str
    terms: tuple[tuple[tuple[Combination, ...], float], ...]
    """Each term's combinations and weight. A later term overrides an earlier one."""
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        """How many cards each hand has. They are the seat's first."""
        return next(len(hands[0]) for hands, _ in self.terms if hands)

    @property
    def weights(self) -> dict[Combination, float]:
        """Each combination's weight, leaving out those of weight 0."""
        weights: dict[Combination, float] = {}
        for combinations, weight in self.terms:
            weights |= dict.fromkeys(combinations, weight)
        return weights if all(weights.values()) else {c: w for c, w in weights.items() if w}

    def among(self, deck: Deck, left: Cards) -> dict[Combination, float]:
        """Returns the weights of the combinations that these cards can make, in order."""
        weights = self.weights
        return {each: weights[each] for each in sorted(_makeable(deck, weights, left))}

    def without(self, deck: Deck, gone: Iterable[object]) -> Iterator[Combination]:
        """Yields the combinations that are left once these cards are dealt, some perhaps twice."""
        if deck.has_copies:
            return _makeable(deck, self._combinations(), deck.without(gone))
        return filter(set(gone).isdisjoint, self._combinations())

    def size(self, deck: Deck) -> int:
        """Returns how many hands it has before any card is removed."""
        distinct = set(self._combinations())
        return count_among(deck.cards, distinct) if deck.has_copies else len(distinct)

    def _combinations(self) -> Iterable[Combination]:
        combinations, weights = zip(*self.terms, strict=True)
        return chain(*combinations) if all(weights) else self.weights


def _makeable(
    deck: Deck, combinations: Iterable[Combination], cards: Cards
) -> Iterator[Combination]:
    if not deck.has_copies:
        return filter(set(cards).issuperset, combinations)
    copies = Counter(cards)
    return (each for each in combinations if ways_among(copies, each))


class Player(NamedTuple):
    name: str
    cards: Written
    range: Range | None = None
    """The range that it holds, if any. Its `cards` are then unknown."""

    def written(self, deck: Deck) -> str:
        """Returns its range or its cards, as a user would type them."""
        return self.range.text if self.range else deck.write(self.cards)


class Stakes(NamedTuple):
    """What a table's hands play for."""

    stacks: tuple[Fraction, ...] = ()
    """Those of the seats, who are all in; and then those of players who are not in the deal."""
    pot: Fraction = Fraction(0)
    """The chips that are in no stack."""
    posted: tuple[Fraction, ...] = ()
    """If the first seat may fold instead, what each stack has put in."""
    call: Fraction | None = None
    """With no stacks, what the first seat must pay to stay in."""
    prizes: tuple[Fraction, ...] = ()


class Spot(NamedTuple):
    """One legal deal. For seats, the board is filled up with `?`. Whole hands have no board."""

    players: Sequence[Player]
    board: Written = ()
    dead: Cards = ()
    line: int = 0
    """The number of its line, if it is a matchup."""
    stakes: Stakes | None = None

    @property
    def names(self) -> list[str]:
        return list(self.each_name())

    def written(self, deck: Deck) -> str:
        """Returns it as one line of input."""
        seats = [(player.name, player.written(deck)) for player in self.players]
        common = {"board": self.board, "dead": self.dead}.items()
        seats += [(label, deck.write(cards)) for label, cards in common if set(cards) - {UNKNOWN}]
        return "; ".join(f"{label}: {text}" if label else text for label, text in seats)

    def each_name(self) -> Iterator[str]:
        """Yields each player's name, or `Hand 2` and so on for those with none."""
        given = cycle([player.name for player in each_form(self.players)])
        numbered = enumerate(islice(given, len(self.players)), 1)
        return (name or f"Hand {number}" for number, name in numbered)

    @property
    def known(self) -> bool:
        hands = map(_CARDS, each_form(self.players))
        return all_known(self.board) and all_known(chain.from_iterable(hands))


class HandToPlay(NamedTuple):
    """Cards of which a player is to hold some."""

    cards: Cards
    board: Written = ()
    opponent: Player | None = None
    is_seat: bool = False
    """If so, a seat's worth of them are kept. Otherwise any may be, and the rest are replaced."""


class Matchups(NamedTuple):
    tables: Sequence[Spot]
    lines: Sequence[int]
    """The number of each one's line."""

    @property
    def known(self) -> bool:
        return all(table.known for table in each_form(self.tables))


class RunoutGroup(NamedTuple):
    """*Spots* of one form. A spot is a table whose only unknown cards are on the board."""

    indexes: Sequence[int]
    """Their places among all the tables of a job."""
    sizes: tuple[int, ...]
    """How many cards each seat has."""
    to_come: int
    dead: Cards
    known: bytes
    """For each spot in turn, the known cards of its board and then its seats."""

    def cut(self, most: int) -> Iterator["RunoutGroup"]:
        width = len(self.known) // len(self.indexes)
        for start in range(0, len(self.indexes), most):
            known = self.known[start * width : (start + most) * width]
            yield self._replace(indexes=self.indexes[start : start + most], known=known)


Layout = Bids | Spot | Matchups


def count_among(cards: Cards, combinations: Iterable[Combination]) -> int:
    """Returns how many sets of these cards are among the combinations. Each copy counts."""
    copies = Counter(cards)
    return sum(ways_among(copies, each) for each in combinations)


def all_known(cards: Iterable[int | str]) -> bool:
    return str not in map(type, cards)
