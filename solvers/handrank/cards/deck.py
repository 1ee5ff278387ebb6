"""The cards of one game: which there are, and how they are stored, written and valued.

A card is stored as a small integer, its *code*. Its rank has a *label*, which is how that is
written, and a *value*, which is what a rule sees. Its *symbol* is its label, or `*` if it is wild.

>>> deck = Deck("23456789TJQKA", "cdhs", wild="2")
>>> cards = [deck.codes["As"], deck.codes["Td"], deck.codes["2c"]]
>>> cards
[51, 33, 0]
>>> deck.labels_of(cards), deck.symbols_of(cards), deck.suits_of(cards), deck.values["T"]
('AT2', 'AT*', 'sdc', 10)
"""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from math import comb, prod
from typing import Any

from handrank.cards.spelling import JOKER, RANKS, SUITS, WILD, are_usual

Cards = Sequence[int]
"""Some cards, as their codes."""


class Deck:
    """Which cards there are, and their codes, spellings and values.

    A card's code is `suit_codes * rank + suit`, and the joker's comes last. A deck made of the
    usual ranks and suits keeps their usual codes, even if it lacks some or ranks them otherwise.
    Copies of a card share its code.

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
        """Makes a deck of `decks` copies of each card. `wild` names ranks or cards.

        `ranks` are the labels, lowest first. `coded_as` has them in the order of their codes, if
        that differs. In a high-low game, the decks for the high and the low must give a card the
        same code, though one may have the ace high and the other low.
        """
        self.ranks = ranks
        self.suits = suits
        self.jokers = jokers
        self.decks = decks
        self.endless = not suits
        self.is_usual = are_usual(ranks) and set(suits) <= set(SUITS)
        """Whether all the ranks and suits are among the usual ones."""

        coded_ranks = RANKS if self.is_usual else (coded_as or ranks)
        self.coded_suits = SUITS if self.is_usual else suits
        """The suits' letters in the order of their codes. The deck itself may lack some."""
        self._set_codes(coded_ranks)
        self._set_cards(set(wild))
        self._set_translations(coded_ranks)
        self._set_values()

    def _set_codes(self, coded_ranks: str) -> None:
        """Lays out the codes. Some may stand for no card, as those below `6c` in a short deck."""
        self.rank_codes = len(coded_ranks)
        """How many codes there are for a rank."""
        self.suit_codes = len(self.coded_suits) or 1
        """How many codes there are for a suit."""
        self.joker_code: int = self.code(self.rank_codes, suit=0)
        """The joker's code, which follows those of all the other cards."""
        self.card_codes = self.joker_code + 1
        """How many codes there are for a card, with the joker's."""
        self.rank_code = {label: code for code, label in enumerate(coded_ranks + WILD)}
        """The code of each rank, by its label; and after those, a code for the symbol `*`."""

    def _set_cards(self, wild_names: set[str]) -> None:
        """Lists the cards that the deck has, and finds the wild ones."""
        self.codes: dict[str, int] = {}
        """Each card's code, by its spelling."""
        for label in self.ranks:
            if self.endless:
                self.codes[label] = self.code(self.rank_code[label], suit=0)
            for suit in self.suits:
                suit_code = self.coded_suits.index(suit)
                self.codes[label + suit] = self.code(self.rank_code[label], suit_code)
        if self.jokers:
            self.codes[JOKER] = self.joker_code
        self.spellings = {card: text for text, card in self.codes.items()}
        """Each card's spelling, by its code."""

        self.copies = {
            card: self.jokers if card == self.joker_code else self.decks
            for card in sorted(self.spellings)
        }
        """How many there are of each card, lowest code first."""
        self.cards = tuple(Counter(self.copies).elements())
        """Every card, once for each copy."""
        self.has_copies = len(self.cards) > len(self.copies)
        self.wild = frozenset(
            card
            for text, card in self.codes.items()
            if card == self.joker_code or text in wild_names or text[0] in wild_names
        )
        """The codes of the wild cards, with the joker's."""

    def _set_translations(self, coded_ranks: str) -> None:
        """Prepares for `bytes.translate`, which is the quickest way to turn codes into letters.

        It needs 256 bytes, with each card's letter at the index of its code. The joker's is last.
        """
        labels = "".join(label * self.suit_codes for label in coded_ranks) + WILD
        symbols = "".join(WILD if card in self.wild else label for card, label in enumerate(labels))
        suits = (self.coded_suits or " ") * self.rank_codes + WILD
        self._label_of_code = labels.encode().ljust(256)
        self._symbol_of_code = symbols.encode().ljust(256)
        self._suit_of_code = suits.encode().ljust(256)

    def _set_values(self) -> None:
        """Gives the ranks their values, which rise by one through `ranks`."""
        self.lowest = _lowest_value(self.ranks.upper())
        """The value of the lowest rank."""
        self.values = {label: self.lowest + index for index, label in enumerate(self.ranks)}
        """Each rank's value, by its label."""
        self.has_high_ace = self.ranks.upper().endswith("A")
        self._value_of_capital = {label.upper(): value for label, value in self.values.items()}
        self._label_of_value = {value: label for label, value in self.values.items()}
        self._label_of_value[self.lowest - 1] = self.ranks[-1]  # The top rank, played low.

    # Codes. The first three work on NumPy arrays too.

    def code(self, rank: Any, suit: Any) -> Any:
        """Returns a card's code, given the codes of its rank and its suit."""
        return rank * self.suit_codes + suit

    def rank_of(self, card: Any) -> Any:
        """Returns the code of a card's rank."""
        return card // self.suit_codes

    def suit_of(self, card: Any) -> Any:
        """Returns the code of a card's suit."""
        return card % self.suit_codes

    def with_suits(self, cards: Cards, new_suit: dict[int, int]) -> list[int]:
        """Returns the cards with each suit's code replaced by its `new_suit`. A joker is unchanged.

        The engine swaps suits like this to find deals that are alike, so as to judge only one.
        """
        return [
            card
            if card == self.joker_code
            else self.code(self.rank_of(card), new_suit[self.suit_of(card)])
            for card in cards
        ]

    # Counting cards.

    def symbol_counts(self) -> dict[str, int]:
        """Returns how many cards have each symbol, in the order of the symbols' codes.

        This says which hands can be dealt, if suits are ignored. An endless deck has no limit.
        """
        counts = Counter(self.symbols_of(self.cards))
        symbols = [symbol for symbol in self.rank_code if symbol in counts]
        if self.endless:
            return dict.fromkeys(symbols, sys.maxsize)
        return {symbol: counts[symbol] for symbol in symbols}

    def without(self, cards: Iterable[object]) -> list[int]:
        """Returns the cards that are left once these are dealt, in order. It ignores a `?`."""
        if self.endless:
            return list(self.cards)
        if not self.has_copies:
            dealt = set(cards)
            # Every job starts with this, and `filterfalse` is quicker than a comprehension.
            return list(filterfalse(dealt.__contains__, self.cards))
        left = list(self.cards)
        for card in cards:
            if card in left:
                left.remove(card)
        return left

    def ways(self, cards: Cards) -> int:
        """Returns in how many ways the deck can deal these cards: 1 or 0, unless it has copies."""
        return ways_among(self.copies, cards)

    # Values.

    def label(self, value: int) -> str:
        """Returns the label of the rank with this value.

        The top rank, when played low, has the value `lowest - 1`. That gives the index -1.
        """
        return self.ranks[value - self.lowest]

    def faces_of(self, values: Iterable[int]) -> str:
        """Returns the labels of these values, a letter each: `66A92`.

        A value that no rank has is skipped. Such values may come up when the tutor imitates the
        mistakes in a student's program.
        """
        return "".join([self._label_of_value.get(value, "") for value in values])

    def value_of(self, usual_rank: str) -> int | None:
        """Returns the value of a usual rank, such as `J`, or None if the deck lacks that rank."""
        return self._value_of_capital.get(usual_rank)

    def value_from(self, usual_rank: str) -> int:
        """Returns the lowest value that counts as `usual_rank` or better, as for jacks or better.

        With the usual ranks, `J` gives 11. If the deck lacks that rank, its next higher rank is
        used, but never an ace that is low. If there is no higher rank, the result is above every
        card's value.
        """
        for rank in RANKS[RANKS.index(usual_rank) :]:
            value = self.value_of(rank)
            is_low_ace = rank == "A" and value == self.lowest
            if value is not None and not is_low_ace:
                return value
        return self.lowest + len(self.ranks)

    # Cards as text.

    def labels_of(self, cards: Iterable[int]) -> str:
        """Returns the cards' ranks, a letter each: `AK5`."""
        return bytes(cards).translate(self._label_of_code).decode()

    def symbols_of(self, cards: Iterable[int]) -> str:
        """Returns the cards' ranks, with `*` for each wild card: `AK*`."""
        return bytes(cards).translate(self._symbol_of_code).decode()

    def suits_of(self, cards: Iterable[int]) -> str:
        """Returns the cards' suits, a letter each: `ssh`."""
        return bytes(cards).translate(self._suit_of_code).decode()

    def spell(self, cards: Iterable[int | str]) -> tuple[str, ...]:
        """Returns the cards as they are printed: `('As', '?')`. An unknown card is text already."""
        return tuple([self.spellings[card] if isinstance(card, int) else card for card in cards])

    def write(self, cards: Iterable[int | str]) -> str:
        """Returns the cards as a user would type them: `As Kd`, or without suits, `32T3K`."""
        return self.join_spellings(self.spell(cards))

    def word(self, cards: Iterable[int | str]) -> str:
        """Returns the cards as one word: `AsKd`."""
        return "".join(self.spell(cards))

    def join_spellings(self, spellings: Sequence[str]) -> str:
        """Joins cards' spellings with spaces, unless each is one letter of an endless deck."""
        if self.endless and all(len(card) == 1 for card in spellings):
            return "".join(spellings)
        return " ".join(spellings)


def ways_among(copies: Mapping[int, int], cards: Cards) -> int:
    """Returns in how many ways the cards can be taken, given how many copies there are of each."""
    return prod(comb(copies[card], cards.count(card)) for card in set(cards))


def _lowest_value(ranks: str) -> int:
    """Returns the value of the first of these ranks, from which the others count up.

    The first digit among them is worth its own number. With no digit, the top rank has its usual
    value. If any rank is not a usual one, the values start from 1.

    >>> _lowest_value("A23456789TJQK"), _lowest_value("TJQKA"), _lowest_value("XYZ")
    (1, 10, 1)
    """
    if not are_usual(ranks):
        return 1
    digits = [label for label in ranks if label.isdigit()]
    anchor = digits[0] if digits else ranks[-1]
    usual_value = RANKS.index(anchor) + 2  # `RANKS` starts at the two.
    return usual_value - ranks.index(anchor)
