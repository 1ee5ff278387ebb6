"""Every spelling of a card."""

import re
from functools import lru_cache

from handrank.errors import InputError, quoted
from handrank.rules.deck import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from handrank.rules.layouts import UNKNOWN, Written
from handrank.rules.ruleset import Ruleset

_RANK_WORDS = {name: label for label, name in RANK_NAMES.items()} | {"deuce": "2"}
_SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
_SYMBOLS = "".join(_SUIT_SYMBOLS.values())

CARD = re.compile(f"(?:10|[0{RANKS}])[{SUITS}{_SYMBOLS}]", re.IGNORECASE)
CARD_NAME = re.compile(
    rf"\b({'|'.join(_RANK_WORDS)}|10|[{RANKS}])\s+of\s+({'?|'.join(SUIT_NAMES.values())}?)\b",
    re.IGNORECASE | re.ASCII,
)
# Quotes come from spreadsheets, and brackets from hand histories.
WORD = re.compile(r"""[^\s,;|"\[\]]+""")
_LOOSE_SYMBOL = re.compile(f"(?<=\\w) (?=[{_SYMBOLS}](?!\\w))")
_JOINED = re.compile(r"\?|joker|10.?|..?", re.IGNORECASE)
_NUMBERED_UNKNOWN = re.compile(r"\?([0-9]+)")


def shortened(text: str) -> str:
    """The text with each card as one word: `Ace of Spades` is `As`, and `A ♥` is `A♥`."""
    if "f" in text or "F" in text:
        text = CARD_NAME.sub(lambda m: _RANK_WORDS.get(m[1].lower(), m[1]) + m[2][0], text)
    return text if text.isascii() else _LOOSE_SYMBOL.sub("", text)


def words_of(text: str) -> list[str]:
    return WORD.findall(shortened(text))


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


class CardReader:
    """Reads the cards of one ruleset. Its errors say what is wrong, but not where."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._codes: dict[str, int | str] = {UNKNOWN: UNKNOWN}
        for text, card in ruleset.deck.codes.items():
            self._codes |= dict.fromkeys(_spellings(text), card)
        self._numbers = {
            str(number): ruleset.deck.codes[text]
            for number, text in enumerate(ruleset.numbering)
            if text in ruleset.deck.codes
        }

    def cards(self, words: list[str]) -> Written:
        """The cards in these words, however many there are."""
        if not self.ruleset.suits:
            return self._labels(words)
        if self._numbers and any(map(is_number, words)):
            return tuple(self._numbered(word, words) for word in words)
        try:
            return tuple([self._codes[word.lower()] for word in words])
        except KeyError:
            return tuple(card for word in words for card in self._joined(word))

    def count(self, word: str) -> int:
        """How many cards a word is: none, if it doesn't read."""
        try:
            return len(self.cards([word]))
        except InputError:
            return 0

    def _joined(self, word: str) -> Written:
        if numbered := _NUMBERED_UNKNOWN.fullmatch(word):
            return (UNKNOWN + (numbered[1].lstrip("0") or "0"),)
        pieces = _JOINED.findall(word) if self.ruleset.suits else word
        return tuple([self._card(piece, word) for piece in pieces])

    def _labels(self, words: list[str]) -> Written:
        """Without suits a hand is one word, or a word a card; anything between may hide a typo."""
        if len(words) == 1:
            try:
                return tuple(map(self._codes.__getitem__, words[0].lower()))
            except KeyError:
                return tuple([self._card(label, words[0]) for label in words[0]])
        cards = tuple(card for word in words for card in self._joined(word))
        if len(cards) != len(words):
            size = self.ruleset.size
            raise InputError(
                f"expected a hand as one word of {size} labels, or {size} words of one"
            )
        return cards

    def _numbered(self, word: str, words: list[str]) -> int | str:
        if not is_number(word):
            if word.startswith(UNKNOWN) and len(unknown := self._joined(word)) == 1:
                return unknown[0]
            number = next(filter(is_number, words))
            raise InputError(
                f"the number {quoted(number)} is mixed with {quoted(word)}; expected only card"
                " numbers, or only cards with suits"
            )
        if (card := self._numbers.get(word.lstrip("0") or "0")) is None:
            last = len(self.ruleset.numbering) - 1
            raise InputError(f"there is no card {quoted(word)}; expected a number from 0 to {last}")
        return card

    def _card(self, piece: str, word: str) -> int | str:
        if (card := self._codes.get(piece.lower())) is not None:
            return card
        ranks, suits = self.ruleset.ranks, self.ruleset.suits
        expected = f"a rank ({ranks}) and a suit ({suits})" if suits else f"one of {ranks}"
        expected += ", or Jk" * self.ruleset.joker
        if re.search(r"\?[0-9]", word):
            expected += "; a numbered unknown such as ?3 stands apart from its neighbours"
        found = quoted(piece) + ("" if piece == word else f" in {quoted(word)}")
        raise InputError(f"{found} is not a card of {self.ruleset.name}; expected {expected}")


def _spellings(card: str) -> list[str]:
    """A printed card's spellings as one lower-case word."""
    if card == "Jk":
        return ["jk", "joker"]
    label, suit = card[0].lower(), card[1:]
    if not suit:
        return [label]
    labels = [label, "10", "0"] if label == "t" else [label]
    return [rank + symbol for rank in labels for symbol in suit + _SUIT_SYMBOLS[suit]]


@lru_cache(maxsize=32)
def reader_of(ruleset: Ruleset) -> CardReader:
    return CardReader(ruleset)
