"""The cards of one game."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from handrank.cards.codes import JOKER_CODE, RANK_CODES, SUIT_CODES
from handrank.cards.spelling import JOKER, JOKER_LABEL, RANKS, SUITS

Cards = Sequence[int]

_LABELS = "".join(SUIT_CODES * label for label in RANKS) + JOKER_LABEL
_SUITS = SUITS.ljust(SUIT_CODES) * RANK_CODES + JOKER_LABEL
_LABEL_OF, _SUIT_OF = (each.encode().ljust(256) for each in (_LABELS, _SUITS))


class Deck:
    """Which cards there are, and their codes, spellings and values.

    A deck without suits is *endless*: it has a card for each rank, which can be dealt any number
    of times.
    """

    # How many codes there are, including those that a short deck leaves unused.
    rank_codes, suit_codes, card_codes = RANK_CODES, SUIT_CODES, JOKER_CODE + 1

    def __init__(self, ranks: str, suits: str, wild: str, joker: bool) -> None:
        self.ranks, self.suits, self.joker = ranks, suits, joker
        self.endless = not suits
        self.wild = wild + JOKER_LABEL * joker
        """The labels of the wild cards."""
        self.codes: dict[str, int] = {
            label + suit: self.code(RANKS.index(label), SUITS.index(suit) if suit else 0)
            for label in ranks
            for suit in suits or [""]
        } | ({JOKER: JOKER_CODE} if joker else {})
        self.spellings = {card: text for text, card in self.codes.items()}
        self.cards = tuple(sorted(self.spellings))
        labels = self.labels_of(self.cards)
        self.rank_code: dict[str, int] = {
            label: self.rank_of(_LABELS.index(label)) for label in labels
        }
        """Each label's rank code, lowest first. The joker counts as a rank."""
        self.copies = {label: labels.count(label) if suits else sys.maxsize for label in labels}
        """How many cards have each label, in the same order."""
        # Values run in order. The first numeral keeps its usual value, or else the top rank does.
        starts = [(label.isdigit(), RANKS.index(label) + 2 - i) for i, label in enumerate(ranks)]
        self.lowest = next((start for numeral, start in starts if numeral), starts[-1][1])
        self.values = {label: self.lowest + i for i, label in enumerate(ranks)}

    # These three work on NumPy arrays too.

    def code(self, rank: Any, suit: Any) -> Any:
        return rank * SUIT_CODES + suit

    def rank_of(self, card: Any) -> Any:
        return card // SUIT_CODES

    def suit_of(self, card: Any) -> Any:
        return card % SUIT_CODES

    def labels_of(self, cards: Iterable[int]) -> str:
        """The cards' ranks, a letter each: `AK5`."""
        return bytes(cards).translate(_LABEL_OF).decode()

    def suits_of(self, cards: Iterable[int]) -> str:
        """The cards' suits, a letter each: `ssh`."""
        return bytes(cards).translate(_SUIT_OF).decode()

    def with_suits(self, cards: Cards, new_suit: dict[int, int]) -> list[int]:
        """The cards with their suits' codes replaced. The joker stays as it is."""
        return [
            c if c == JOKER_CODE else self.code(self.rank_of(c), new_suit[self.suit_of(c)])
            for c in cards
        ]

    def label(self, value: int) -> str:
        """Returns the label with this value. The top rank, played low, is one below `lowest`."""
        return self.ranks[value - self.lowest]

    def spell(self, cards: Iterable[int | str]) -> tuple[str, ...]:
        """Cards as they are printed: `('As', '?')`. An unknown card is text already."""
        return tuple(self.spellings[card] if isinstance(card, int) else card for card in cards)

    def write(self, cards: Iterable[int | str]) -> str:
        """Cards as a user would type them: `As Kd`, or without suits, `32T3K`."""
        spelt = self.spell(cards)
        return ("" if all(len(card) == 1 for card in spelt) and self.endless else " ").join(spelt)
