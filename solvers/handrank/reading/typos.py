"""Telling cards from prose. In doubt they are cards, since refusing is better than skipping.

Apart from comments, text is passed over only as a title, a name or an unknown column, and each of
those is first checked here.
"""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, takewhile

from handrank.reading.card_text import CARD, CARD_NAME, RANK_WORDS, SIGNS, CardReader
from handrank.reading.hand_text import RANDOM, RANDOM_SPELLINGS, is_random
from handrank.reading.labels import names_a_player
from handrank.reading.ranges.words import is_term

_PROSE = r"(?:[A-Za-z][a-z]{2,}+|[A-Z]{3,}+)[0-9]*+"
_ENGLISH_CARDS = ("as", "ah", "ad")
_SHORT_TYPO = r"(?i)[1<ranks>]\w|1[0-4]\w|[<ranks>]{2}.|\?.*"
_HAND_BREAK = r"(?i)[:;|,]|\bvs?\b"
_SUIT_SIGN_OR_PICTURE = (
    rf"[{SIGNS}][0-9<ranks>](?![a-z]{{2}})|(?<![A-Za-z])[0-9<ranks>][{SIGNS}]"
    r"|[\U0001f0a1-\U0001f0de]"
)
_RANKS_IN_WORDS = (
    rf"(?i)(?:{'|'.join(RANK_WORDS)})(?:e?s)?|(?:off)?suit(?:ed)?|pocket|pair|unknown|anything"
)
_LONGEST_WORD = 30


def cards_in(reader: CardReader, text: str) -> int:
    """How many cards the text surely has. Numbers, `?` and the `As` of `As seen` aren't counted."""
    game, words = reader.game, reader.words(re.sub("[:=.]", " ", text))
    if not game.deck.suits:
        hands = (w for w in words if not (w.isdigit() or re.fullmatch(_PROSE, w)))
        return game.size * sum(reader.count(word.strip("?")) == game.size for word in hands)
    return sum(
        len(re.findall(reader.pattern(CARD), word, re.IGNORECASE))
        for word, following in pairwise([*words, ""])
        if reader.count(word) and not _is_english(reader, word, following)
    )


def could_be_hand(reader: CardReader, text: str) -> bool:
    """Whether the text holds a hand or could be a mistyped one, and so is no title."""
    if cards_in(reader, text) or re.search(reader.pattern(CARD_NAME), text):
        return True
    if any(map(nearly_random, re.split(_HAND_BREAK, text))):
        return True
    if not text.isascii() and re.search(reader.pattern(_SUIT_SIGN_OR_PICTURE), text):
        return True
    words = reader.words(text.replace(":", " "))
    if any(_is_mistyped_hand(reader, word) for word in set(words)):
        return True
    if reader.game.takes_ranges and any(is_sure_term(reader, word) for word in words):
        return True
    if len(words) == 2 and words[1].isdigit() and _shaped_like_labels(reader, words[0]):
        return True
    name, _, hand = text.rpartition(":")
    after_name = reader.words(hand)
    if names_a_player(name) or _only_ranks(reader, after_name):
        return True
    if _starts_with_hand(reader, words) or _starts_with_hand(reader, after_name, short=0):
        return True
    if _ends_with_hand(reader, words):
        return True
    return _mostly_cards(reader, words) or _mostly_cards(reader, after_name, named=True)


def could_be_cards(reader: CardReader, word: str) -> bool:
    """Whether a word is cards, or nearly."""
    suited = bool(reader.game.deck.suits)
    if reader.game.takes_ranges and (is_term(reader, word) or word.endswith("%")):
        return True
    if reader.count(word) and (suited or not re.fullmatch(_PROSE, word)):
        return True
    if len(word) <= 3:
        return (
            suited and not word.isdigit() and bool(re.fullmatch(reader.pattern(_SHORT_TYPO), word))
        )
    if len(word) > _LONGEST_WORD:
        return False
    if cards_if_mended(reader, word) >= (2 if suited else reader.game.size):
        return True
    alphabet = reader.pattern("<ranks>01?" + "<suits>ox+-@%" * suited).lower()
    familiar = [letter in alphabet for letter in word.lower()]
    is_text = re.fullmatch(r"[0-9]+(?:[-/.:T][0-9]+){2,}", word) or re.fullmatch(_PROSE, word)
    return familiar[0] and not is_text and 2 * sum(familiar) > len(word)


@lru_cache(maxsize=4096)
def cards_if_mended(reader: CardReader, word: str) -> int:
    """How many cards the word would be with one letter dropped, changed or added; else 0.

    Without suits, only a whole hand counts.
    """
    if len(word) > _LONGEST_WORD:
        return 0
    counts = {
        reader.count(word[:i] + letter + word[i + dropped :])
        for i in range(len(word) + 1)
        for letter in ("", reader.game.deck.ranks[-1], reader.game.deck.suits[-1:])
        for dropped in (0, 1)
    }
    return max(counts if reader.game.deck.suits else counts & {reader.game.size}, default=0)


def is_sure_term(reader: CardReader, word: str) -> bool:
    """Whether a word is a term of a range, and no number, amount or English word such as `At`."""
    if re.fullmatch("[0-9.]+[%x]?", word):
        return False
    return is_term(reader, word) and (word[:2].isupper() or not word.isalpha())


def nearly_random(text: str) -> bool:
    word = text.strip().lower()
    if word in RANDOM_SPELLINGS or word.startswith(("any t", "any 2")):
        return True
    return 4 <= len(word) <= 8 and SequenceMatcher(None, word, RANDOM).ratio() >= 0.8


def _is_english(reader: CardReader, word: str, following: str) -> bool:
    return word.lower() in _ENGLISH_CARDS and following.isalpha() and not reader.count(following)


def _is_mistyped_hand(reader: CardReader, word: str) -> bool:
    """Whether a word is one letter from joined cards. So are `This` and `Adam`, which are prose."""
    is_prose = re.fullmatch(_PROSE, word) and (reader.game.deck.suits or not word.isupper())
    return not (is_prose or word.isdigit()) and cards_if_mended(reader, word) >= 2


def _only_ranks(reader: CardReader, words: list[str]) -> bool:
    """Whether the words are a hand without its suits: `A K`, `A-10`, `pocket aces`."""
    words = [piece for word in words for piece in word.split("-") if piece]
    spelt = [word for word in words if re.fullmatch(_RANKS_IN_WORDS, word)]
    short = [
        word
        for word in words
        if word.upper() in (*reader.pattern("<ranks>").upper(), "10", "S", "O", "X")
    ]
    is_plural = any(word.lower().endswith(("s", "unknown", "anything")) for word in spelt)
    return len(spelt) + len(short) == len(words) and (len(words) > 1 or is_plural)


def _starts_with_hand(reader: CardReader, words: list[str], short: int = 1) -> bool:
    """Whether the first words are a whole hand's cards, or `short` fewer, whatever follows."""
    if words and reader.count(words[0]) == reader.game.size:
        return True
    cards = takewhile(lambda word: reader.count(word) and could_be_cards(reader, word), words)
    return sum(map(reader.count, cards)) >= reader.game.size - short


def _ends_with_hand(reader: CardReader, words: list[str]) -> bool:
    """Whether some words lead up to a hand that `cards_in` misses: `Mine 23456 765`, `Ann any`."""
    game = reader.game
    if any(is_random(words[-length:]) for length in (1, 2)):
        return True
    if game.deck.suits and not game.numbering:
        return (
            len(words) > 2 and _only_ranks(reader, words[-2:]) and not "".join(words[-2:]).isdigit()
        )
    if sum(reader.count(word) == 1 for word in words[-game.size - 1 :]) >= game.size:
        return True
    *_, hand, bid = "", "", *words
    return bid.isdigit() and not re.fullmatch(_PROSE, hand) and cards_if_mended(reader, hand) > 2


def _mostly_cards(reader: CardReader, words: list[str], named: bool = False) -> bool:
    """Whether at least half the words could be cards, ignoring numbers and single letters."""
    telling = [word for word in words if len(word) > 1 and not word.isdigit()]
    if telling:
        return 2 * sum(could_be_cards(reader, word) for word in telling) >= len(telling)
    if not named:
        return bool(words)
    cards = sum(reader.count(word) for word in words)
    return 2 * cards > reader.game.size


def _shaped_like_labels(reader: CardReader, word: str) -> bool:
    return not reader.game.deck.suits and len(word) == reader.game.size and word.isupper()
