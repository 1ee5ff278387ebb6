"""Telling prose from hands, in text that is to be left out: a title, or a column of notes."""

import re
from itertools import groupby, pairwise

from more_itertools import split_at

from handrank.reading.cards import RANK_WORDS
from handrank.reading.lines.tokens import VALUES, Token, text_of
from handrank.reading.lines.words import CARDS, NAME, NEAR, NUMBER, RANDOM, SIGN, TAG, TERM
from handrank.reading.vocabulary import ENGLISH, QUALIFIERS, RANDOM_SPELLINGS, RANKS_IN_WORDS
from handrank.rules.game import Game

_HAND_WORDS = {*RANK_WORDS, *RANKS_IN_WORDS, *QUALIFIERS, *RANDOM_SPELLINGS}


def are_initials(token: Token) -> bool:
    """Whether a card is in two capitals, as `JC` is."""
    return token.kind == CARDS and bool(re.fullmatch("[A-Z]{2}", token.text))


def without_english(tokens: list[Token]) -> list[Token]:
    """Returns the tokens, less the cards and terms that read as words: `As seen`, `JC Tran`.

    Those that it leaves out still need a fate in the ledger: to be printed, or named in a note.
    """
    words = {
        index
        for index, (token, after) in enumerate(pairwise(tokens))
        if after.kind in (NAME, NUMBER)
        and token.kind in VALUES
        and _reads_as_word(tokens[index - 1] if index else None, token, after)
    }
    if not words:
        return tokens
    return [token for index, token in enumerate(tokens) if index not in words]


def _reads_as_word(before: Token | None, token: Token, after: Token) -> bool:
    if not after.gap or (before and before.kind in VALUES):
        return False
    if token.text == "at" and after.kind == NUMBER:  # As in `Friday at 9`.
        return before is not None and before.kind == NAME
    is_english = token.text.lower() in ENGLISH and token.text[1:] == token.text[1:].lower()
    return after.kind == NAME and (is_english or are_initials(token))


def could_be_hand(game: Game, tokens: list[Token]) -> bool:
    """Whether these tokens hold a hand, or perhaps a mistyped one. Numbers alone are not enough."""
    tokens = without_english(tokens)
    has_suits = bool(game.deck.suits)
    for token in tokens:
        is_card = has_suits and token.kind == CARDS and token.text.strip("?0123456789")
        if (
            is_card
            or token.kind in (TERM, RANDOM, TAG)
            or (token.kind in (NEAR, NUMBER) and token.nearly > 1)
        ):
            return True
    if re.search(r"(?:^|: ?)@\S+\.\w", text_of(tokens)):  # It names a range's file.
        return True
    # So could a run of ranks, or of numbered cards.
    words = [token for token in tokens if token.kind != SIGN or token.text == ":"]
    ranks = {*game.deck.ranks.upper(), "10"} if has_suits else set()
    fewest = 2 if has_suits and not game.numbering else game.size - 1
    sizes = [len(token.cards) or token.text.upper() in ranks for token in words]
    if any(sum(run) >= fewest for _, run in groupby(sizes, bool)):
        return True
    # What follows a label could be a hand in words, or have a slip in every card.
    *_, words = split_at(words, lambda token: token.text == ":")
    texts = [token.text.lower() for token in words]
    if set(texts) <= _HAND_WORDS and (len(texts) > 1 or not RANKS_IN_WORDS.isdisjoint(texts)):
        return True
    slips = sum(token.kind == NEAR and len(token.text) > 1 for token in words)
    are_all_near = all(token.nearly and len(token.text) > 2 for token in words)
    return bool(words) and (2 * slips >= len(words) or are_all_near)
