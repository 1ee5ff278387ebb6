"""The cards of one game."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from math import comb, prod
from typing import Any

from handrank.cards.spelling import JOKER, RANKS, SUITS, WILD, are_usual

Cards = Sequence[int]


class Deck:
    """Which cards there are, and their codes, spellings and values.

    A card's code is `suit_codes * rank + suit`, and the joker's comes last. A deck made of the
    usual ranks and suits keeps their usual places, even if it lacks some. Copies of a card share
    its code.

    A deck without suits is *endless*: it has a card for each rank, which can be dealt any number of
    times.
    """

    def __init__(
        self,
        ranks: str,
        suits: str,
        wild: Iterable[str] = (),
        jokers: int = 0,
        decks: int = 1,
        coded_as: str = "",
    ) -> None:
        """`wild` names ranks or cards. `coded_as` is the ranks in the order of their codes."""
        self.ranks, self.suits, self.jokers, self.decks = ranks, suits, jokers, decks
        self.endless = not suits
        self.is_usual = are_usual(ranks) and set(suits) <= set(SUITS)
        coded_ranks, self.coded_suits = (
            (RANKS, SUITS) if self.is_usual else (coded_as or ranks, suits)
        )
        self.rank_codes, self.suit_codes = len(coded_ranks), len(self.coded_suits) or 1
        self.joker_code: int = self.code(self.rank_codes, 0)
        self.card_codes = self.joker_code + 1
        self.rank_code = {label: code for code, label in enumerate(coded_ranks + WILD)}

        self.codes: dict[str, int] = {
            label + suit: self.code(self.rank_code[label], self.coded_suits.index(suit))
            for label in ranks
            for suit in suits or [""]
        } | ({JOKER: self.joker_code} if jokers else {})
        self.spellings = {card: text for text, card in self.codes.items()}
        self.copies = {c: jokers if c == self.joker_code else decks for c in sorted(self.spellings)}
        """How many there are of each card, lowest code first."""
        self.cards = tuple(Counter(self.copies).elements())
        """Every card, once for each copy."""
        self.has_copies = len(self.cards) > len(self.copies)
        named = set(wild)
        self.wild = frozenset(
            card
            for text, card in self.codes.items()
            if card == self.joker_code or text in named or text[0] in named
        )

        labels = "".join(self.suit_codes * label for label in coded_ranks) + WILD
        symbols = "".join(WILD if card in self.wild else it for card, it in enumerate(labels))
        letters = self.coded_suits.ljust(1) * self.rank_codes + WILD
        self._labels, self._symbols, self._suits = (
            each.encode().ljust(256) for each in (labels, symbols, letters)
        )
        self.lowest = _lowest_value(ranks.upper())
        self.values = {label: self.lowest + i for i, label in enumerate(ranks)}
        self._faces = {
            value: self.label(value) for value in [self.lowest - 1, *self.values.values()]
        }
        self.has_high_ace = ranks.upper().endswith("A")
        self._values_by_capital = {label.upper(): value for label, value in self.values.items()}

    # These three work on NumPy arrays too.

    def code(self, rank: Any, suit: Any) -> Any:
        return rank * self.suit_codes + suit

    def rank_of(self, card: Any) -> Any:
        return card // self.suit_codes

    def suit_of(self, card: Any) -> Any:
        return card % self.suit_codes

    def labels_of(self, cards: Iterable[int]) -> str:
        """The cards' ranks, a letter each: `AK5`."""
        return bytes(cards).translate(self._labels).decode()

    def symbols_of(self, cards: Iterable[int]) -> str:
        """Like `labels_of`, but each wild card is `*`."""
        return bytes(cards).translate(self._symbols).decode()

    def suits_of(self, cards: Iterable[int]) -> str:
        """The cards' suits, a letter each: `ssh`."""
        return bytes(cards).translate(self._suits).decode()

    def symbol_counts(self) -> dict[str, int]:
        """How many cards have each symbol, in the order of the symbols' codes."""
        counts = Counter(self.symbols_of(self.cards))
        return {s: sys.maxsize if self.endless else counts[s] for s in self.rank_code if counts[s]}

    def without(self, cards: Iterable[object]) -> list[int]:
        """Returns the cards that are left once these are dealt, in order."""
        if not (self.has_copies or self.endless):
            return list(filterfalse(set(cards).__contains__, self.cards))
        left = list(self.cards)
        for card in () if self.endless else cards:
            if card in left:
                left.remove(card)
        return left

    def ways(self, cards: Cards) -> int:
        """Returns how many sets of the deck's cards are these cards: 1, unless there are copies."""
        return ways_among(self.copies, cards)

    def with_suits(self, cards: Cards, new_suit: dict[int, int]) -> list[int]:
        """The cards with their suits' codes replaced. The joker stays as it is."""
        return [
            c if c == self.joker_code else self.code(self.rank_of(c), new_suit[self.suit_of(c)])
            for c in cards
        ]

    def label(self, value: int) -> str:
        """Returns the label with this value. The top rank, played low, is one below `lowest`."""
        return self.ranks[value - self.lowest]

    def faces_of(self, values: Iterable[int]) -> str:
        """Returns the label of each value. A mistaken solver may add numbers that have none."""
        return "".join([self._faces.get(value, "") for value in values])

    def value_of(self, usual_rank: str) -> int | None:
        """Returns the value that one of the usual ranks has here, or None if the deck lacks it."""
        return self._values_by_capital.get(usual_rank)

    def value_from(self, usual_rank: str) -> int:
        """Returns the value from which cards are `usual_rank` or better, as for jacks or better.

        With the usual ranks, `J` gives 11. If the deck lacks the rank, the next higher one that it
        has is used; a low ace is not higher.
        """
        for rank in RANKS[RANKS.index(usual_rank) :]:
            value = self.value_of(rank)
            if value is not None and (rank, value) != ("A", self.lowest):
                return value
        return self.lowest + len(self.ranks)

    def spell(self, cards: Iterable[int | str]) -> tuple[str, ...]:
        """Cards as they are printed: `('As', '?')`. An unknown card is text already."""
        return tuple([self.spellings[card] if isinstance(card, int) else card for card in cards])

    def write(self, cards: Iterable[int | str]) -> str:
        """Cards as a user would type them: `As Kd`, or without suits, `32T3K`."""
        return self.joined(self.spell(cards))

    def word(self, cards: Iterable[int | str]) -> str:
        """Cards as one word: `AsKd`."""
        return "".join(self.spell(cards))

    def joined(self, spelt: Sequence[str]) -> str:
        return ("" if all(len(card) == 1 for card in spelt) and self.endless else " ").join(spelt)


def _lowest_value(ranks: str) -> int:
    """Among the usual ranks, the first numeral keeps its usual value, or else the top rank does."""
    if not are_usual(ranks):
        return 1
    starts = [(label.isdigit(), RANKS.index(label) + 2 - i) for i, label in enumerate(ranks)]
    return next((start for numeral, start in starts if numeral), starts[-1][1])


def ways_among(copies: Mapping[int, int], cards: Cards) -> int:
    """Returns in how many ways the cards can be taken, given how many copies there are of each."""
    return prod(comb(copies[card], cards.count(card)) for card in set(cards))
