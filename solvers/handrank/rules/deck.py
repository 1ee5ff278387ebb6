"""Cards and decks. A card is the integer `4 * rank + suit`, in every deck."""

from collections.abc import Iterable, Sequence

RANKS = "23456789TJQKA"
SUITS = "cdhs"
_NUMBER_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES = dict(zip(RANKS, [*_NUMBER_NAMES, "jack", "queen", "king", "ace"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))

Cards = Sequence[int]

JOKER, JOKER_LABEL = 52, "*"

_LABELS = "".join(len(SUITS) * label for label in RANKS) + JOKER_LABEL
_LABEL_OF = bytes.maketrans(bytes(range(JOKER + 1)), _LABELS.encode())
_SUIT_OF = bytes.maketrans(bytes(range(JOKER + 1)), (SUITS * len(RANKS) + JOKER_LABEL).encode())


def labels_of(cards: Iterable[int]) -> str:
    """The cards' ranks, a letter each: `AK5`."""
    return bytes(cards).translate(_LABEL_OF).decode()


def suits_of(cards: Iterable[int]) -> str:
    """The cards' suits, a letter each: `ssh`."""
    return bytes(cards).translate(_SUIT_OF).decode()


class Deck:
    """The cards of one game. A deck without suits has one card a rank, and never runs out."""

    def __init__(self, ranks: str, suits: str, wild: str, joker: bool) -> None:
        self.ranks = ranks
        self.wild = wild + JOKER_LABEL * joker
        self.endless = not suits
        self.codes = {
            label + suit: 4 * RANKS.index(label) + (SUITS.index(suit) if suit else 0)
            for label in ranks
            for suit in suits or [""]
        } | ({"Jk": JOKER} if joker else {})
        self.spellings = {card: text for text, card in self.codes.items()}
        self.cards = tuple(sorted(self.spellings))
        # Values are consecutive, and anchored so that the first numeral, or else the top rank, has
        # its usual one.
        faces = [(label.isdigit(), RANKS.index(label) + 2 - i) for i, label in enumerate(ranks)]
        self.lowest = next((start for numeral, start in faces if numeral), faces[-1][1])
        self.values = {label: self.lowest + i for i, label in enumerate(ranks)}

    def label(self, value: int) -> str:
        """The rank with this value. The value below the lowest is the top rank, played low."""
        return self.ranks[value - self.lowest]

    def spell(self, cards: Iterable[int | str]) -> tuple[str, ...]:
        """Cards as they are printed. An unknown card is text already."""
        return tuple(self.spellings[card] if isinstance(card, int) else card for card in cards)

    def write(self, cards: Iterable[int | str]) -> str:
        """Cards as a user would type them: `As Kd`, or without suits, `32T3K`."""
        spelt = self.spell(cards)
        return ("" if all(len(card) == 1 for card in spelt) and self.endless else " ").join(spelt)
