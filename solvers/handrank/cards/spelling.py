"""The letters, names and signs with which cards are written."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
JOKER = "Jk"
WILD = "*"
"""The joker's label. In a hand's outline, it stands for any wild card."""

_NUMBER_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES = dict(zip(RANKS, [*_NUMBER_NAMES, "jack", "queen", "king", "ace"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
SUIT_SIGNS = dict(zip(SUITS, ["♣♧", "♦♢", "♥♡", "♠♤"], strict=True))
_RANK_NUMBERS = {"T": ["10", "0"], "J": ["11"], "Q": ["12"], "K": ["13"], "A": ["14"]}


def are_usual(ranks: str) -> bool:
    return set(ranks) <= set(RANKS)


def are_usual_in_any_case(ranks: str) -> bool:
    """Input may be in either letter case, so a deck's `a` is as much an ace as its `A`."""
    return are_usual(ranks.upper())


def name_of(label: str, ranks: str) -> str:
    """Returns a rank's name, such as `ten`. Among hex digits, say, `A` is a letter and no ace."""
    if label.isdigit() or are_usual_in_any_case(ranks) or "QK" in ranks.upper():
        return ({"0": "zero", "1": "one"} | RANK_NAMES).get(label.upper(), label)
    return label


def numbers_for(label: str, ranks: str) -> list[str]:
    """Returns the numbers that may be written for a rank, if it is followed by a suit."""
    label = label.upper()
    ranks = ranks.upper()
    is_clear = are_usual(ranks) or (label == "T" and "9T" in ranks and "0" not in ranks)
    return _RANK_NUMBERS.get(label, []) if is_clear else []


def spellings_of(card: str, ranks: str) -> list[str]:
    """Returns each way to write a card as one lower-case word. `Td` has `td`, `10d`, `0♦`..."""
    label, suit = card[0], card[1:].lower()
    if not suit:
        return [label.lower()]
    labels = [label.lower(), *numbers_for(label, ranks)]
    return [rank + sign for rank in labels for sign in suit + SUIT_SIGNS.get(suit, "")]
