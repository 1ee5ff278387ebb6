"""What the reader makes of its input, and the rest of the program judges.

An input has one of three layouts: `Bids`, one `Spot`, or `Matchups`, which are several spots.
A *spot* is one situation: each player's cards or range, the board, dead cards and stakes. Some of
its cards may be unknown, and a *deal* is one way to fill those in.
A *seat* is one player's hole cards. A range is written as *terms*, such as `QQ+`, and each of its
hands is a *combo*.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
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
"""With at least this many hands, arrays save more time than NumPy takes to load."""

WrittenCards = tuple[int | str, ...]
"""Cards of which some may be unknown. A known card is its integer code. Each `?` is a different
unknown card, while `?3` is the same unknown card wherever it is written."""

Combo = tuple[int, ...]
"""The cards of one hand of a range, highest first."""


def all_known(cards: Iterable[int | str]) -> bool:
    """Whether none of the cards is unknown. An unknown card is a string, such as `?`."""
    return str not in map(type, cards)


class PackedRows(Sequence[T]):
    """A long list of hands, players or spots that differ only in their known cards.

    To save memory, only the cards are stored. An item is made each time that it is read.
    """

    def __init__(self, cards: "Array", make_item: Callable[[int, tuple[int, ...]], T]) -> None:
        """`cards` has a row of bytes for each item. `make_item` takes an index and its row."""
        self.cards = cards
        self._make_item = make_item

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, key: Any) -> Any:
        # A range deals with slices, negative indexes and `IndexError` as a list would.
        chosen = range(len(self))[key]
        if isinstance(chosen, range):
            return [self[index] for index in chosen]
        return self._make_item(chosen, tuple(self.cards[chosen].tolist()))

    def __iter__(self) -> Iterator[T]:
        rows = grouper(self.cards.tobytes(), self.cards.shape[1])
        return map(self._make_item, count(), rows)


def typical_items(items: Sequence[T]) -> Sequence[T]:
    """Returns enough of the items to show all their names, sizes and unknown cards.

    That is every item of an ordinary list, but only the first of `PackedRows`, whose items differ
    only in their known cards. So a check of millions of packed items needn't make each one.
    """
    return items[:1] if isinstance(items, PackedRows) else items


class Bid(NamedTuple):
    """A hand and its bid, as in Camel Cards."""

    cards: Cards
    amount: int


class Bids(NamedTuple):
    """A file of bids. The hands are kept apart from the amounts, so that they can be packed."""

    hands: Sequence[Cards]
    amounts: Sequence[int]

    @classmethod
    def of(cls, bids: Iterable[Bid]) -> "Bids":
        hands, amounts = zip(*bids, strict=True)
        return cls(hands, amounts)

    def one_by_one(self) -> Iterator[Bid]:
        return map(Bid, self.hands, self.amounts)


class Range(NamedTuple):
    """The combos that a player may hold, each with a weight. All have the same number of cards.

    Only the terms are stored, since many ranges can then share the combos of a term such as `QQ+`.
    """

    text: str
    terms: tuple[tuple[tuple[Combo, ...], float], ...]
    """Each term's combos and weight. A later term overrides an earlier one."""
    notes: tuple[str, ...] = ()
    """What the user should be told of how the text was read."""

    @property
    def width(self) -> int:
        """How many cards a combo has. If the seat has more, as in stud, these are its first."""
        return next(len(combos[0]) for combos, _ in self.terms if combos)

    @property
    def is_weighted(self) -> bool:
        """Whether some term has a weight between 0 and 1."""
        return any(0 < weight < 1 for _, weight in self.terms)

    @property
    def weights(self) -> dict[Combo, float]:
        """The weight of each combo. Combos of weight 0 are left out."""
        weights: dict[Combo, float] = {}
        for combos, weight in self.terms:
            weights |= dict.fromkeys(combos, weight)
        if all(weights.values()):
            return weights
        return {combo: weight for combo, weight in weights.items() if weight}

    def among(self, deck: Deck, cards_left: Cards) -> dict[Combo, float]:
        """Returns the weight of each combo that can be dealt from `cards_left`, in sorted order."""
        weights = self.weights
        live = _combos_dealt_from(cards_left, deck, weights)
        return {combo: weights[combo] for combo in sorted(live)}

    def without(self, deck: Deck, cards_gone: Iterable[object]) -> Iterator[Combo]:
        """Yields the combos that `cards_gone` don't block. A combo in two terms may come twice."""
        if deck.has_copies:  # A card that is gone blocks nothing while enough copies are left.
            return _combos_dealt_from(deck.without(cards_gone), deck, self._combos())
        return filter(set(cards_gone).isdisjoint, self._combos())

    def size(self, deck: Deck) -> int:
        """Returns in how many ways the range can be dealt from the whole deck."""
        combos = set(self._combos())  # Quicker than `distinct_combos`, which keeps their order.
        return count_ways_to_deal(deck.cards, combos) if deck.has_copies else len(combos)

    def distinct_combos(self) -> Collection[Combo]:
        """Returns each combo once, in the order of the terms."""
        return dict.fromkeys(self._combos())

    def _combos(self) -> Iterable[Combo]:
        """Returns the combos whose weight is not 0. A combo in two terms may come twice."""
        combos_by_term, weights = zip(*self.terms, strict=True)
        if all(weights):
            return chain.from_iterable(combos_by_term)
        return self.weights  # A term of weight 0 may take combos away from an earlier term.


def _combos_dealt_from(cards: Cards, deck: Deck, combos: Iterable[Combo]) -> Iterator[Combo]:
    """Yields those of the combos that can be made of `cards`."""
    if not deck.has_copies:
        return filter(set(cards).issuperset, combos)
    copies = Counter(cards)
    return (combo for combo in combos if ways_among(copies, combo))


def count_ways_to_deal(cards: Cards, combos: Iterable[Combo]) -> int:
    """Counts the ways to deal any of the combos from `cards`. Each copy of a card is distinct."""
    copies = Counter(cards)
    return sum(ways_among(copies, combo) for combo in combos)


class Player(NamedTuple):
    name: str
    """Empty, unless the input gave one."""
    cards: WrittenCards
    range: Range | None = None
    """The player's range, if any. The cards that the range supplies are `?` in `cards`."""

    def written(self, deck: Deck) -> str:
        """Returns the player's range or cards, as a user would type them."""
        return self.range.text if self.range else deck.write(self.cards)


class Stakes(NamedTuple):
    """What the players of a spot play for."""

    stacks: tuple[Fraction, ...] = ()
    """The stacks of the seats, who are all in; and then of any players who are not in the deal."""
    pot: Fraction = Fraction(0)
    """The chips in the middle that came from none of the stacks."""
    posted: tuple[Fraction, ...] = ()
    """What each stack has put in already. It is given if the first seat may still fold."""
    call: Fraction | None = None
    """What the first seat must pay to stay in. It is given only without stacks."""
    prizes: tuple[Fraction, ...] = ()


class Spot(NamedTuple):
    """One situation to judge. The reader has checked that the deck can deal it."""

    players: Sequence[Player]
    board: WrittenCards = ()
    """The board, filled up to its full size with `?`. It is empty if whole hands were given."""
    dead: Cards = ()
    line: int = 0
    """The number of the spot's line in the input, if it is one of several matchups."""
    stakes: Stakes | None = None

    @property
    def is_known(self) -> bool:
        """Whether no card is unknown, so that there is nothing to simulate."""
        if not all_known(self.board):
            return False
        hands = map(attrgetter("cards"), typical_items(self.players))
        return all_known(chain.from_iterable(hands))

    @property
    def range_notes(self) -> list[str]:
        """What the user should be told of how the ranges were read, with each note once."""
        ranges = [player.range for player in typical_items(self.players) if player.range]
        return list(dict.fromkeys(note for hands in ranges for note in hands.notes))

    @property
    def names(self) -> list[str]:
        return list(self.each_name())

    def each_name(self) -> Iterator[str]:
        """Yields each player's name. A player with none is called `Hand 2`, or the like."""
        # Packed players all have the first one's name, which `cycle` repeats without making them.
        typical_names = [player.name for player in typical_items(self.players)]
        given_names = islice(cycle(typical_names), len(self.players))
        return (name or f"Hand {number}" for number, name in enumerate(given_names, 1))

    def written(self, deck: Deck) -> str:
        """Returns the spot as one line of input, such as `Ann: As Ks; QQ+; dead: 2c`."""
        labelled = [(player.name, player.written(deck)) for player in self.players]
        for label, cards in ("board", self.board), ("dead", self.dead):
            if set(cards) - {UNKNOWN}:  # A board that is all `?` goes without saying.
                labelled.append((label, deck.write(cards)))
        return "; ".join(f"{label}: {text}" if label else text for label, text in labelled)


class Matchups(NamedTuple):
    """Several spots, one on each line of the input."""

    spots: Sequence[Spot]
    lines: Sequence[int]
    """The number of each spot's line."""

    @property
    def is_known(self) -> bool:
        """Whether no spot has an unknown card."""
        return all(spot.is_known for spot in typical_items(self.spots))


Layout = Bids | Spot | Matchups


class HandToPlay(NamedTuple):
    """The question put to `advise`: which of these cards should the player hold?"""

    cards: Cards
    board: WrittenCards = ()
    opponent: Player | None = None
    is_seat: bool = False
    """True if the player keeps just enough for a seat and draws none, as in cribbage. False if any
    number may be held, and the others are replaced."""


class RunoutGroup(NamedTuple):
    """Spots whose only unknown cards are the *runout*: the rest of the board.

    The spots of a group have seats of the same sizes, the same number of cards to come, and the
    same dead cards. So the engine's compiled code can take them together, as one array.
    """

    indexes: Sequence[int]
    """The place of each spot among all the caller's spots."""
    sizes: tuple[int, ...]
    """How many cards each seat has."""
    to_come: int
    dead: Cards
    known: bytes
    """For each spot in turn: the known cards of its board, and then the cards of its seats."""

    def cut(self, most: int) -> Iterator["RunoutGroup"]:
        """Yields the group in chunks of at most `most` spots, to be shared among threads."""
        cards_in_a_spot = len(self.known) // len(self.indexes)
        for start in range(0, len(self.indexes), most):
            stop = start + most
            known = self.known[start * cards_in_a_spot : stop * cards_in_a_spot]
            yield self._replace(indexes=self.indexes[start:stop], known=known)
