"""Cards and decks. A card is the integer `4 * rank + suit`, in every deck."""

from collections.abc import Iterable, Sequence

RANKS = "23456789TJQKA"
SUITS = "cdhs"
_NUMBER_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES = dict(zip(RANKS, [*_NUMBER_NAMES, "jack", "queen", "king", "ace"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))

Cards = Sequence[int]

_LABEL_OF = bytes.maketrans(bytes(range(52)), "".join(4 * label for label in RANKS).encode())
_SUIT_OF = bytes.maketrans(bytes(range(52)), (SUITS * len(RANKS)).encode())


def labels_of(cards: Iterable[int]) -> str:
    """The cards' ranks, a letter each: `AK5`."""
    return bytes(cards).translate(_LABEL_OF).decode()


def suits_of(cards: Iterable[int]) -> str:
    """The cards' suits, a letter each: `ssh`."""
    return bytes(cards).translate(_SUIT_OF).decode()


class Deck:
    """The cards of one game. A deck without suits has one card a rank, and never runs out."""

    def __init__(self, ranks: str, suits: str) -> None:
        self.ranks = ranks
        self.endless = not suits
        self.codes = {
            label + suit: 4 * RANKS.index(label) + (SUITS.index(suit) if suit else 0)
            for label in ranks
            for suit in suits or [""]
        }
        self.spellings = {card: text for text, card in self.codes.items()}
        self.cards = tuple(sorted(self.spellings))
        # Values are consecutive, and anchored so that the first numeral has its face value.
        self.lowest = next((int(label) - i for i, label in enumerate(ranks) if label.isdigit()), 2)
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
