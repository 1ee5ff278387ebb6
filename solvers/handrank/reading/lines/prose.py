"""This module tells English from hands, in a title or a column of notes that may be left out.

Mistakes are possible both ways. `As seen on TV` is a title, though `As` is the ace of spades.
`Zs Zd` is no title, though it has no card: it is a mistyped hand, and skipping it would silently
lose a player. When in doubt, the text could be a hand.

A *value* is a token that could say what someone holds: cards, a term of a range, a number, or a
*near miss*, which is mistyped cards such as `AsKx`. A token's `near_miss_size` is how many cards it
would be if it were mistyped, or else 0. Its `gap` is the spaces before it.
"""

import re
from itertools import pairwise

from more_itertools import split_at

from handrank.reading.cards import RANK_BY_NAME
from handrank.reading.lines.tokens import VALUE_KINDS, Token, text_of
from handrank.reading.lines.words import CARDS, NAME, NEAR_MISS, NUMBER, RANDOM, SIGN, TAG, TERM
from handrank.reading.vocabulary import (
    ENGLISH_LOOKALIKES,
    HANDS_IN_WORDS,
    QUALIFIERS,
    RANDOM_SPELLINGS,
)
from handrank.rules.game import Game

_WORDS_ABOUT_HANDS = {*RANK_BY_NAME, *HANDS_IN_WORDS, *QUALIFIERS, *RANDOM_SPELLINGS}
_SEAT_IN_A_FILE = r"(?:^|: ?)@\S+\.\w"
"""Matches `@open.txt`, at the start or after a label."""


def could_be_hand(game: Game, tokens: list[Token]) -> bool:
    """Whether these tokens may have a hand in them, even a mistyped one, so can't be skipped.

    A number alone doesn't count, even if it could be a term, as `99` could.
    """
    tokens = without_english(tokens)
    if any(_is_enough_for_a_hand(game, token) for token in tokens):
        return True
    if re.search(_SEAT_IN_A_FILE, text_of(tokens)):
        return True
    words_and_colons = [token for token in tokens if token.kind != SIGN or token.text == ":"]
    if _has_run_of_ranks(game, words_and_colons):
        return True
    *_, after_label = split_at(words_and_colons, lambda token: token.text == ":")
    return _describes_a_hand(after_label) or _is_mostly_mistyped_cards(after_label)


def without_english(tokens: list[Token]) -> list[Token]:
    """Returns the tokens, less the cards and terms that read as words: `As seen`, `JC Tran`.

    This is only for judging what the text is. The caller must still account for the tokens that
    are left out, by printing them in a name or quoting them in a note.
    """
    english_indexes = {
        index
        for index, (token, after) in enumerate(pairwise(tokens))
        if after.kind in (NAME, NUMBER)
        and token.kind in VALUE_KINDS
        and _reads_as_word(tokens[index - 1] if index else None, token, after)
    }
    if not english_indexes:
        return tokens
    return [token for index, token in enumerate(tokens) if index not in english_indexes]


def could_be_initials(token: Token) -> bool:
    """Whether a token is a card in two capitals, as `JC` is."""
    return token.kind == CARDS and bool(re.fullmatch("[A-Z]{2}", token.text))


def _reads_as_word(before: Token | None, token: Token, after: Token) -> bool:
    """Whether a value is an English word or initials, given that a name or a number is `after` it.

    A value that follows another value is not English: the `As` of `Ks As wins` is a card.
    """
    if not after.gap or (before and before.kind in VALUE_KINDS):
        return False
    if after.kind == NUMBER:  # Only as in `Friday at 9`.
        return token.text == "at" and before is not None and before.kind == NAME
    # `at` and `At` may be English, but `AT` is ace-ten.
    is_cased_as_word = token.text[1:] == token.text[1:].lower()
    is_english = token.text.lower() in ENGLISH_LOOKALIKES and is_cased_as_word
    return is_english or could_be_initials(token)


def _is_enough_for_a_hand(game: Game, token: Token) -> bool:
    """Whether one token alone suggests a hand: a card, a term, or several mistyped cards."""
    if token.kind == CARDS:
        # A `?` could end a question, and without suits a card is only a letter or a digit.
        return bool(game.deck.suits and token.text.strip("?0123456789"))
    if token.kind in (NEAR_MISS, NUMBER):
        return token.near_miss_size > 1
    return token.kind in (TERM, RANDOM, TAG)  # A tag is a range's weight: `[75]`.


def _has_run_of_ranks(game: Game, words: list[Token]) -> bool:
    """Whether neighbouring ranks or cards add up to a hand, or nearly: `A K`, `Q 7 Q 7`, `0 13`.

    Usually two are enough. But a plain number or letter is a card in a game without suits, or with
    a `numbering` of its cards, and a title may well have two of those together. In such a game the
    run must be within one card of `game.size`, the size of a hand.
    """
    has_suits = bool(game.deck.suits)
    bare_ranks = {*game.deck.ranks.upper(), "10"} if has_suits else set()
    fewest = 2 if has_suits and not game.numbering else game.size - 1
    cards_in_run = 0
    for word in words:
        if word.cards:
            cards_in_run += len(word.cards)
        elif word.text.upper() in bare_ranks:
            cards_in_run += 1
        else:
            cards_in_run = 0
        if cards_in_run >= fewest:
            return True
    return False


def _describes_a_hand(words: list[Token]) -> bool:
    """Whether these are a hand in words: `ace king suited`, or `aces`. `King` alone is a name."""
    texts = [word.text.lower() for word in words]
    if not _WORDS_ABOUT_HANDS.issuperset(texts):
        return False
    return len(texts) > 1 or not HANDS_IN_WORDS.isdisjoint(texts)


def _is_mostly_mistyped_cards(words: list[Token]) -> bool:
    """Whether half the words are near misses (`Zs Zd`), or all are one slip from cards (`Chad`)."""
    if not words:
        return False
    # The shortest words are not counted, since nearly any of them is one slip from a card.
    near_misses = sum(word.kind == NEAR_MISS and len(word.text) > 1 for word in words)
    are_all_close = all(word.near_miss_size and len(word.text) > 2 for word in words)
    return 2 * near_misses >= len(words) or are_all_close
