"""Every spelling of a card."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial

from handrank.cards import spelling
from handrank.cards.deck import Deck
from handrank.cards.spelling import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SIGNS, SUITS
from handrank.errors import InputError, quoted
from handrank.rules.game import Game, cached_in_game
from handrank.rules.layouts import UNKNOWN, Written

RANK_WORDS = {name: label for label, name in RANK_NAMES.items()} | {"deuce": "2"}
SIGNS = "".join(SUIT_SIGNS.values())
QUOTES = "\"'`\u2018\u2019\u201c\u201d"

# Most patterns in this folder are left as text, so that only the jobs that use one compile it.
# `CardReader.pattern` fills in the parts in angle brackets for a game's deck.
CARD = "<card>"
CARD_NAME = (
    rf"(?ai)\b({'|'.join(RANK_WORDS)}|10|[<ranks>])\s++of\s++({'?|'.join(SUIT_NAMES.values())}?)\b"
)
WORD = rf"\([0-9]++\)|[^\s,;|{QUOTES}()\[\]{{}}]+"
"""A word ends at a space, separator, quote or bracket. A remark such as `(2)` is one word."""
_SIGN_FIRST = rf"(?i)(?<![\w{SIGNS}])(?:[{SIGNS}]<rank>)++(?![\w{SIGNS}])"
_SPACE_BEFORE_SIGN = rf"(?<=\w) (?=[{SIGNS}](?!\w))"
_DOT = rf"(?i)(?:(?<=[0-9<ranks>][<suits>{SIGNS}]|\?[0-9]|jk)|(?<=\?))\.(?={CARD}|jk|\?|\s|$)"
_CHAIN = rf"(?i)(?<![\w./-])(?:{CARD}(?:[/-]{CARD})++|\w(?:\.\w){{3,}}+)(?![\w./-])"
_JOINED = r"(?i)\?|joker|1[0-4].?|..?"
_TWO_LETTERS = re.compile("..?")
_NUMBERED_UNKNOWN = r"\?([0-9]+)"


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


class CardReader:
    """Reads the cards of one game. Its errors say what is wrong, but not where."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._codes: dict[str, int | str] = {UNKNOWN: UNKNOWN}
        for text, card in game.deck.codes.items():
            is_joker = card == game.deck.joker_code
            words = (
                [JOKER.lower(), "joker"]
                if is_joker
                else spelling.spellings_of(text, game.deck.ranks)
            )
            self._codes |= dict.fromkeys(words, card)
        self.pattern: Callable[[str], str] = cache(partial(_filled_in, game.deck))
        """Fills in a pattern's `<card>`, `<rank>`, `<label>`, `<ranks>` and `<suits>`."""
        # In a game of one card, commas and tabs separate hands.
        self._between_cards = (", ", " ", ",", "\t") if game.size > 1 else (" ",)
        self.plain: Callable[[str], Written] = lru_cache(maxsize=64)(self._plain)
        """The cards of clean text: all joined, or all parted alike. Other text gives none."""
        self.count: Callable[[str], int] = lru_cache(maxsize=4096)(self._count)
        """How many cards a word is: none, if it doesn't read."""
        self._numbers = {
            str(number): game.deck.codes[text]
            for number, text in enumerate(game.numbering)
            if text in game.deck.codes
        }

    def shortened(self, text: str) -> str:
        """The text with each card as a word of its own, rank first.

        `Ace of Spades` becomes `As`; `♠A` and `A ♠` become `A♠`; `As.Ks` becomes `As Ks`.
        """
        if "f" in text or "F" in text:
            text = re.sub(
                self.pattern(CARD_NAME),
                lambda m: RANK_WORDS.get(m[1].lower(), m[1]) + m[2][0],
                text,
            )
        if not text.isascii():
            if re.match(rf"\s*+[{SIGNS}] ", text):
                text = re.sub(f"([{SIGNS}]) ", r"\1", text)
            text = re.sub(
                self.pattern(_SIGN_FIRST), lambda m: re.sub(r"(\W)(\w+)", r"\2\1", m[0]), text
            )
            text = re.sub(_SPACE_BEFORE_SIGN, "", text)
        if "." in text or "-" in text or "/" in text:
            text = re.sub(
                self.pattern(_CHAIN),
                lambda m: re.sub("[./-]", " ", m[0]),
                re.sub(self.pattern(_DOT), " ", text),
            )
        return text

    def words(self, text: str) -> list[str]:
        text = self.shortened(text)
        spaced = text.replace(",", " ")
        return spaced.split() if spaced.replace(" ", "").isalnum() else re.findall(WORD, text)

    def cards(self, words: list[str]) -> Written:
        """The cards in these words, however many there are."""
        if not self.game.deck.suits:
            return self._labels(words)
        if self._numbers and any(map(is_number, words)):
            return tuple(self._numbered(word, words) for word in words)
        try:
            return tuple([self._codes[word.lower()] for word in words])
        except KeyError:
            return tuple(card for word in words for card in self._joined(word))

    def count_in(self, text: str) -> int:
        """Returns how many cards the text has, leaving out words that aren't cards."""
        return sum(map(self.count, self.words(text)))

    def _plain(self, text: str) -> Written:
        """Reads clean text quickly: cards joined, or with one kind of separator. Else returns
        ()."""
        text = text.lower()
        words: Iterable[str]
        if text.isalnum():
            words = _TWO_LETTERS.findall(text) if self.game.deck.suits else text
        else:
            words = text.split(next(filter(text.__contains__, self._between_cards), " "))
        try:
            return tuple(map(self._codes.__getitem__, words))
        except KeyError:
            return ()

    def _count(self, word: str) -> int:
        """Returns how many cards a word is, or 0 if it isn't cards."""
        try:
            return len(self.cards([word]))
        except InputError:
            return 0

    def _joined(self, word: str) -> Written:
        if numbered := re.fullmatch(_NUMBERED_UNKNOWN, word):
            return (UNKNOWN + (numbered[1].lstrip("0") or "0"),)
        pieces = re.findall(_JOINED, word) if self.game.deck.suits else word
        return tuple([self._card(piece, word) for piece in pieces])

    def _labels(self, words: list[str]) -> Written:
        """Reads a hand with no suits: one word, or a word for each card. A mix may hide a typo."""
        if len(words) == 1:
            try:
                return tuple(map(self._codes.__getitem__, words[0].lower()))
            except KeyError:
                return tuple([self._card(label, words[0]) for label in words[0]])
        cards = tuple(card for word in words for card in self._joined(word))
        if len(cards) != len(words):
            size = self.game.size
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
            last = len(self.game.numbering) - 1
            raise InputError(f"there is no card {quoted(word)}; expected a number from 0 to {last}")
        return card

    def _card(self, piece: str, word: str) -> int | str:
        if (card := self._codes.get(piece.lower())) is not None:
            return card
        ranks, suits = self.game.deck.ranks, self.game.deck.suits
        expected = f"a rank ({ranks}) and a suit ({suits})" if suits else f"one of {ranks}"
        expected += ", or Jk" * bool(self.game.deck.jokers)
        if re.search(r"\?[0-9]", word):
            expected += "; a numbered unknown such as ?3 stands apart from its neighbours"
        if "\N{REPLACEMENT CHARACTER}" in word:
            expected += ", in a file saved as UTF-8"
        found = quoted(piece) + ("" if piece == word else f" in {quoted(word)}")
        raise InputError(f"{found} is not a card of {self.game.name}; expected {expected}")


def _filled_in(deck: Deck, pattern: str) -> str:
    """A usual card that the deck lacks still matches, so that the error can say what it lacks."""
    ranks = RANKS if spelling.are_usual(deck.ranks) else deck.ranks
    numbers = [number for label in ranks for number in spelling.numbers_for(label, ranks)]
    parts = {
        "<card>": f"(?:<rank>[<suits>{SIGNS}])",
        "<rank>": f"(?:{'|'.join([*numbers, '[<ranks>]'])})",
        "<label>": f"(?:{'10|' * bool(numbers)}[<ranks>])",
        "<ranks>": ranks,
        "<suits>": SUITS if set(deck.suits) <= set(SUITS) else deck.suits,
    }
    for name, part in parts.items():
        pattern = pattern.replace(name, part)
    return pattern


@cached_in_game()
def reader_of(game: Game) -> CardReader:
    return CardReader(game)
