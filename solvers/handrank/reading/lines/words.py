"""This module says what kind of thing one word is: cards, a term of a range, a name, and so on.

The kind depends on the game, but not on the words around it, so each answer is cached.

>>> from handrank.registry import find
>>> [classify_word(find("holdem"), text).kind for text in ["AsKs", "AKs", "AsKx", "Ann", "99"]]
['cards', 'term', 'near miss', 'name', 'number']

The hard case is a word that is neither cards nor a term. It is either a name or a *near miss*: a
mistyped card or term. A name may be printed or skipped as a title, but a near miss causes an error.
So a word in doubt is a near miss, since an error is better than a hand that is silently lost.

A deck is *endless* if it has no suits, as in Camel Cards. Each character is then a card, so many
more words look like cards.

A hand has `game.size` cards, and each player is dealt `game.dealt_size`. A game that `takes_pairs`
has terms for two cards, such as `AKs`. Any other has *wide* terms, such as `AA**` in Omaha. In a
pattern, `CardReader.pattern` fills in `<rank>`, `<ranks>` and `<suits>` for the game's deck.
"""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from handrank.deals import WrittenCards
from handrank.reading import vocabulary
from handrank.reading.cards import SUIT_SYMBOLS, card_reader_of
from handrank.reading.terms.any_term import is_term
from handrank.rules.game import Game, cached_in_game

# The kinds of word.
CARDS = "cards"  # As, AsKs, ?
TERM = "term"  # QQ+, AA**ds, 15%
NUMBER = "number"  # 140, $2.50, and also 99, which may turn out to be a term
RANDOM = "random"  # random, any two, *
NEAR_MISS = "near miss"  # AsKx, K
TAG = "tag"  # A weight in brackets: [75], [/75]
NAME = "name"  # Ann, Board, and any other English word
QUALIFIER = "qualifier"  # A word that changes a range: suited, top, except
VERSUS = "versus"  # vs
SIGN = "sign"  # Punctuation, or a tab

LONGEST_WORD = 64
"""A longer word can't be cards or a term, so no time is spent on examining it."""
DECIMAL = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
"""Matches `75`, `0.75`, `.75` or `1e-05`."""
_AMOUNT = rf"(?i)[-+$€£]*+{DECIMAL}(?: ?%|[km$€£]|bb)?"
"""Matches `-$2.50`, `46 %`, `5k` or `40bb`."""
_PRONOUNCEABLE = (
    r"(?i)[0-9]+(?:st|nd|rd|th)"  # 4th
    r"|(?:[0-9]+-?(?=...))?"  # Perhaps a number, as in 6max,
    r"(?=.*[eiouyl]|.+a)"  # then a word with a vowel or an L (a first A could be an ace),
    r"[^\W\d_]+[0-9]*"  # made of letters and perhaps a number: Todd, user7
)
_PLAYING_CARDS = "\U0001f0a1-\U0001f0de"
"""Unicode's pictures of whole cards, such as 🂡, as a range of characters."""


class Word(NamedTuple):
    """What is known of a word by itself."""

    kind: str
    cards: WrittenCards = ()
    """The cards that the word spells. A number (`27`) or a near miss (`SA`) may have a card too,
    which is used only if the rest of the hand is written in the same form."""
    is_term: bool = False
    """Whether the word could be a term of a range, as the number `99` could."""
    near_miss_size: int = 0
    """How many cards the word would stand for if it is a typing slip: 2 for `AsKx`. A name that is
    close to cards has this too."""


@cached_in_game(1 << 14)
def classify_word(game: Game, text: str) -> Word:
    """Returns what a word is. The kinds are tried in turn, from the surest."""
    if len(text) > LONGEST_WORD:
        return _classify_long_word(text)
    cards = card_reader_of(game).cards_of(text)
    # Digits are a number, unless they spell a whole hand, as `23456` does in Camel Cards.
    is_whole_hand = game.deck.endless and len(cards) == game.size > 1
    if text.isdigit() and not is_whole_hand:
        return _classify_digits(game, text, cards)
    if cards and not _is_short_word_of_ranks(game, text, cards):
        return Word(CARDS, cards)

    lower = text.lower()
    if lower in vocabulary.RANDOM_SPELLINGS or re.fullmatch(vocabulary.RANDOM_PHRASE, lower):
        return Word(RANDOM)
    # A lone rank is not a term here, and nor is English that spells one, even in emphasis: `*Kat*`.
    if len(text) > 1 and is_term(game, text) and not _is_english_not_term(game, text.strip("*")):
        return Word(TERM, is_term=True)
    if re.fullmatch(_AMOUNT, text):
        return Word(NUMBER)
    if lower in vocabulary.VERSUS_WORDS:
        return Word(VERSUS)
    if lower in vocabulary.QUALIFIERS and game.takes_ranges:
        return Word(QUALIFIER)
    return _classify_unknown_word(game, text)


def _classify_long_word(text: str) -> Word:
    """Classifies a word above `LONGEST_WORD`: a huge bid, a web address or path, or else junk."""
    if re.fullmatch(_AMOUNT, text):
        return Word(NUMBER)
    is_address = re.match(r"\W*+\w*+[./]", text)  # As in `//example.com/...`, after a colon.
    return Word(NAME if is_address else NEAR_MISS)


def _classify_digits(game: Game, text: str, cards: WrittenCards) -> Word:
    """Returns a number, with whatever else it could be. `cards` are its digits as ranks, if any."""
    if game.deck.endless:
        # `23451` is as long as a hand of Camel Cards, so it may be one with a slip.
        is_as_long_as_hand = len(text) == game.size > 2
        return Word(NUMBER, cards, near_miss_size=game.size if is_as_long_as_hand else 0)
    if card := card_reader_of(game).doubtful_card(text):  # Three Card Poker numbers its cards.
        return Word(NUMBER, card)
    return Word(NUMBER, is_term=len(text) > 1 and is_term(game, text))


def _is_short_word_of_ranks(game: Game, text: str, cards: WrittenCards) -> bool:
    """Whether a word such as `at` or `Kat` only happens to be made of an endless deck's ranks.

    Such a word has small letters after its first, and is too short even for a hand with one card
    missing.
    """
    is_too_short = game.deck.endless and 1 < len(cards) < game.size - 1
    return is_too_short and text.isalpha() and text[1:].islower()


def _is_english_not_term(game: Game, text: str) -> bool:
    """Whether a word is English or a name that only happens to spell a wide term.

    In Omaha, `Kat` would be K, A, T; `jack` would be J, Ac, K; and `4th` would be 4, Th.
    """
    reader = card_reader_of(game)
    if game.takes_pairs or reader.joined_cards(text):  # It is a term for two cards, or real cards.
        return False
    if _has_x_for_any_card(game, text):
        return _is_english_with_x(game, text)
    if re.fullmatch("[0-9]+th|[A-Z][a-z]{2,}", text):  # `4th` or `Kat`
        return True
    # Someone who means a card among ranks writes `JAcK`. Bare ranks may be in one case: `aakkds`.
    has_only_ranks = re.fullmatch(reader.pattern("(?i)<rank>+(?:ds|ss|r)?"), text)
    is_in_one_case = text.islower() or text.isupper()
    return not has_only_ranks and text.isalpha() and is_in_one_case


def _has_x_for_any_card(game: Game, text: str) -> bool:
    return "x" in text.lower() and "x" in card_reader_of(game).any_card_signs


def _is_english_with_x(game: Game, text: str) -> bool:
    """Whether a word that spells a wide term with an `x` is rather English, as `Jaxx` and `3x` are.

    Players write an ace before the other ranks, so `Axxx` and `akxx` have no syllable such as `ja`.
    """
    if re.fullmatch("(?:[0-9]|10)[xX]|TX", text):  # A bet's size, or Texas.
        return True
    has_syllable = re.search(card_reader_of(game).pattern("(?i)[^aeioux<suits>][aeiou]"), text)
    return bool(has_syllable) and text.isalpha() and _has_usual_case(text)


def _has_usual_case(text: str) -> bool:
    return text.istitle() or text.islower() or text.isupper()


def _classify_unknown_word(game: Game, text: str) -> Word:
    """Classifies a word with no meaning of its own as a sign, a name or a near miss."""
    reader = card_reader_of(game)
    is_initial = re.fullmatch(r"[A-Z][a-z]?\.", text) and not reader.joined_cards(text[:-1])
    if is_initial or re.fullmatch(vocabulary.USUAL_PLAYER_NAME, text):  # `J.` or `BTN`
        return Word(NAME)
    # A sign has no letter, digit or picture of a card. Nor has it U+FFFD, which stands for a byte
    # that couldn't be decoded, and so may have been in a card.
    if not re.search(rf"[\w\ufffd{_PLAYING_CARDS}]", text):
        return Word(SIGN)

    card = reader.doubtful_card(text)
    if card or (text == "x" and game.deck.suits):  # `SA`, or the `x` of `As x`
        return Word(NEAR_MISS, card, near_miss_size=1)
    has_picture = re.search(f"[{SUIT_SYMBOLS}{_PLAYING_CARDS}]", text)
    if has_picture or _is_misspelt_random(text.lower()):
        return Word(NEAR_MISS, near_miss_size=game.dealt_size)

    count = reader.count_if_corrected(text)  # Its cards, if one character were mended; or else 0.
    if _has_usual_case(text) and re.fullmatch(_PRONOUNCEABLE, text):
        return _classify_pronounceable(game, text, count)
    if game.deck.endless:
        looks_like_hand = len(text) == game.size and text.isalnum() and text == text.upper()
        return Word(NEAR_MISS, near_miss_size=game.size) if count or looks_like_hand else Word(NAME)
    if count:
        return Word(NEAR_MISS, near_miss_size=count)
    if _has_cards_inside(game, text) or _is_shaped_like_term(game, text):
        # The true size is unknown. Two characters could be one card, and more could be several.
        return Word(NEAR_MISS, near_miss_size=1 if len(text) < 3 else 2)
    could_be_one_card = len(text) == 2 and text.isalpha()  # As `Zx` could.
    return Word(NAME, near_miss_size=int(could_be_one_card))


def _classify_pronounceable(game: Game, text: str, count_if_corrected: int) -> Word:
    """Classifies a word that could be said aloud. It is a name, unless capitals suggest cards.

    `count_if_corrected` is how many cards the word would be with one character changed, or 0.
    """
    if game.deck.endless and count_if_corrected and text.isupper():  # `AAKKO` in Camel Cards
        return Word(NEAR_MISS, near_miss_size=count_if_corrected)
    ranks_and_suiting = card_reader_of(game).pattern("(?i)<rank>{2,}+[sox]*+")
    is_like_term = game.takes_ranges and bool(re.fullmatch(ranks_and_suiting, text))
    # A long word of ranks in capitals, such as `AKQJO`, is a mistyped term for several cards.
    if is_like_term and text.isupper() and len(text) > 4:
        return Word(NEAR_MISS, near_miss_size=2)
    # Any other is a name. If it is close to cards or a term, as `Chad` and `Taos` are, it says so.
    return Word(NAME, near_miss_size=count_if_corrected or int(is_like_term))


def _has_cards_inside(game: Game, text: str) -> bool:
    """Whether a piece of a punctuated word is cards or a term, as in `Ann/AsKs` or `Ann-QQ+`."""
    for piece in re.split("[-./*@]", text):
        if len(piece) < 2 or piece.isdigit():
            continue
        if card_reader_of(game).joined_cards(piece):
            return True
        if _has_x_for_any_card(game, piece) and _is_english_with_x(game, piece):  # `Jax-Lee`
            continue
        if piece[0].isupper() and is_term(game, piece):  # In small letters, `at` may be English.
            return True
    return False


def _is_shaped_like_term(game: Game, text: str) -> bool:
    """Whether a word looks like a mistyped term, such as `AKs++`.

    It starts with a rank, and all its other characters but perhaps the last are used in terms.
    """
    pieces = re.split("[-./*@]", text)
    is_date = len(pieces) > 1 and all(piece.isdigit() for piece in pieces)  # As in `22/11/23`.
    shape = card_reader_of(game).pattern("(?i)<rank>[<ranks><suits>01ox?$%+.*/-]*+.?")
    return not is_date and bool(re.fullmatch(shape, text))


def _is_misspelt_random(word: str) -> bool:
    """Whether a word in lower case is close to `random`, as `randon` and `radnom` are."""
    # The cheap test spares nearly every word the slow one.
    could_be_close = 4 <= len(word) <= 8 and len(set(word) & set("random")) >= 4
    return could_be_close and SequenceMatcher(None, word, "random").ratio() >= 0.8
