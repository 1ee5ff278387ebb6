"""The letters, names and signs with which cards are written.

A *label* is the one letter or digit of a rank. A game may have labels of its own, so a function
that takes `ranks`, all of a deck's labels, uses them to tell whether a label has its usual meaning.
"""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
JOKER = "Jk"
WILD = "*"
"""The joker's label. Among a hand's symbols, it stands for any wild card."""

RANK_NAMES = {
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "T": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "A": "ace",
}
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SIGNS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
_LABEL_NAMES = {"0": "zero", "1": "one"} | RANK_NAMES
_RANK_NUMBERS = {"T": ["10", "0"], "J": ["11"], "Q": ["12"], "K": ["13"], "A": ["14"]}


def are_usual(ranks: str) -> bool:
    """Whether every one of these labels is among the usual thirteen, in capitals."""
    return set(ranks) <= set(RANKS)


def name_of(label: str, ranks: str) -> str:
    """Returns a rank's name, such as `ten`, or its label if it has no name in a deck of `ranks`.

    >>> name_of("a", "tjqka"), name_of("A", "0123456789ABCDEF")
    ('ace', 'A')
    """
    ranks = ranks.upper()
    # A queen and then a king show playing cards, even in a deck with ranks of its own.
    are_playing_cards = are_usual(ranks) or "QK" in ranks
    if label.isdigit() or are_playing_cards:
        return _LABEL_NAMES.get(label.upper(), label)
    return label


def numbers_for(label: str, ranks: str) -> list[str]:
    """Returns the numbers that may be written for a rank before a suit, such as `10` in `10d`.

    A deck with unusual ranks allows no such numbers. The exception is a `T` that is clearly a ten:
    it follows a nine, and no rank is written `0`.
    """
    label = label.upper()
    ranks = ranks.upper()
    is_clearly_ten = label == "T" and "9T" in ranks and "0" not in ranks
    if are_usual(ranks) or is_clearly_ten:
        return _RANK_NUMBERS.get(label, [])
    return []


def spellings_of(card: str, ranks: str) -> list[str]:
    """Returns each way in which input may write a card, as one word in lower case.

    >>> spellings_of("Jd", RANKS)
    ['jd', 'j♦', 'j♢', '11d', '11♦', '11♢']
    """
    label = card[0].lower()
    suit = card[1:].lower()
    if not suit:  # The deck has no suits, as in Camel Cards.
        return [label]
    rank_spellings = [label, *numbers_for(label, ranks)]
    suit_spellings = suit + SUIT_SIGNS.get(suit, "")
    return [rank + sign for rank in rank_spellings for sign in suit_spellings]
