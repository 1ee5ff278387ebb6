"""Telling a mistyped hand from prose. In doubt it is a hand, since refusing beats skipping."""

import re
from difflib import SequenceMatcher
from itertools import takewhile

from handrank.reading.cards import CARD, CARD_NAME, CardReader, words_of
from handrank.reading.hands import RANDOM
from handrank.reading.ranges import is_term
from handrank.rules.deck import RANKS, SUITS

_PROSE = re.compile(r"(?:[A-Za-z][a-z]{2,}|[A-Z]{3,})[0-9]*")
_SHORT_TYPO = re.compile(rf"[1{RANKS}]\w|10\w|[{RANKS}]{{2}}.|\?.*", re.IGNORECASE)
_HAND_BREAK = re.compile(r"[:;|,]|\bvs?\b", re.IGNORECASE)
_LONGEST_WORD = 30


def could_be_hand(reader: CardReader, text: str) -> bool:
    """Whether a line that doesn't read could be a mistyped hand, and so is no title."""
    if CARD_NAME.search(text) or any(map(_nearly_random, _HAND_BREAK.split(text))):
        return True
    words = words_of(text.replace(":", " "))
    if sum(len(CARD.findall(word)) for word in words if reader.count(word)) >= 2:
        return True
    if reader.ruleset.takes_ranges and any(is_term(w) and not w.isalnum() for w in words):
        return True
    if len(words) == 2 and words[1].isdigit() and _shaped_like_labels(reader, words[0]):
        return True
    after_name = words_of(text.rpartition(":")[2])
    if _starts_with_hand(reader, words) or _starts_with_hand(reader, after_name, short=0):
        return True
    return _mostly_cards(reader, words) or _mostly_cards(reader, after_name, named=True)


def could_be_cards(reader: CardReader, word: str) -> bool:
    """Whether a word is cards, or nearly."""
    suited = bool(reader.ruleset.suits)
    if reader.ruleset.takes_ranges and (is_term(word) or word.endswith("%")):
        return True
    if reader.count(word) and (suited or not _PROSE.fullmatch(word)):
        return True
    if len(word) <= 3:
        return suited and not word.isdigit() and bool(_SHORT_TYPO.fullmatch(word))
    if len(word) > _LONGEST_WORD:
        return False
    if any(_is_joined_cards(reader, mended) for mended in _mended(word)):
        return True
    alphabet = (RANKS + "01?" + (SUITS + "ox+-@%" if suited else "")).lower()
    familiar = [letter in alphabet for letter in word.lower()]
    is_date = re.fullmatch(r"[0-9]+(?:[-/.:T][0-9]+){2,}", word)
    return familiar[0] and not (is_date or _PROSE.fullmatch(word)) and 2 * sum(familiar) > len(word)


def _starts_with_hand(reader: CardReader, words: list[str], short: int = 1) -> bool:
    """Whether the first words are a whole hand's cards, or `short` fewer, whatever follows."""
    if words and reader.count(words[0]) == reader.ruleset.size:
        return True
    cards = takewhile(lambda word: reader.count(word) and could_be_cards(reader, word), words)
    return sum(map(reader.count, cards)) >= reader.ruleset.size - short


def _mostly_cards(reader: CardReader, words: list[str], named: bool = False) -> bool:
    """Numbers and single letters are common in titles, so alone they prove little."""
    telling = [word for word in words if len(word) > 1 and not word.isdigit()]
    if telling:
        return 2 * sum(could_be_cards(reader, word) for word in telling) >= len(telling)
    if not named:
        return True
    cards = sum(reader.count(word) for word in words)
    return 2 * cards > reader.ruleset.size


def _nearly_random(text: str) -> bool:
    word = text.strip().lower()
    return len(word) <= 8 and SequenceMatcher(None, word, RANDOM).ratio() >= 0.8


def _shaped_like_labels(reader: CardReader, word: str) -> bool:
    return not reader.ruleset.suits and len(word) == reader.ruleset.size and word.isupper()


def _is_joined_cards(reader: CardReader, word: str) -> bool:
    cards = reader.count(word)
    return cards >= 2 if reader.ruleset.suits else cards == reader.ruleset.size


def _mended(word: str) -> list[str]:
    """The word with one letter dropped, changed or added, for a rank or a suit."""
    return [
        word[:i] + letter + word[i + dropped :]
        for i in range(len(word) + 1)
        for letter in ("", "A", "s")
        for dropped in (0, 1)
    ]
