"""The letters, names and signs with which cards are written."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
JOKER, JOKER_LABEL = "Jk", "*"

_NUMBER_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES = dict(zip(RANKS, [*_NUMBER_NAMES, "jack", "queen", "king", "ace"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
SUIT_SIGNS = dict(zip(SUITS, ["♣♧", "♦♢", "♥♡", "♠♤"], strict=True))
_RANK_NUMBERS = {"t": ["10", "0"], "j": ["11"], "q": ["12"], "k": ["13"], "a": ["14"]}


def spellings_of(card: str) -> list[str]:
    """Every way to write a card as one lower-case word. For `Td`: `td`, `10d`, `0♦` and so on."""
    if card == JOKER:
        return ["jk", "joker"]
    label, suit = card[0].lower(), card[1:]
    if not suit:
        return [label]
    labels = [label, *_RANK_NUMBERS.get(label, [])]
    return [rank + sign for rank in labels for sign in suit + SUIT_SIGNS[suit]]
