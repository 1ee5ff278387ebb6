"""The rule that prevents a silent misread: every token is in the result, or in an error.

Only a comment, a title and a column with an unknown heading are left out, and the last two only if
they have nothing that could be a hand.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from more_itertools import split_at

from handrank.errors import InputError, quoted
from handrank.reading.card_text import RANK_WORDS, reader_of
from handrank.reading.terms.any_term import examples
from handrank.reading.tokens import CLOSERS, OPENERS, QUOTES, Token, text_of
from handrank.reading.vocabulary import QUALIFIERS, RANDOM_SPELLINGS, RANKS_IN_WORDS
from handrank.reading.words import CARDS, NEAR, NUMBER, RANDOM, SIGN, TAG, TERM, VERSUS
from handrank.rules.game import Game

_PUNCTUATION = {*",;|\t\n:", *OPENERS, *CLOSERS, *QUOTES}
_HAND_WORDS = {*RANK_WORDS, *RANKS_IN_WORDS, *QUALIFIERS, *RANDOM_SPELLINGS}


def refuse_unused(game: Game, tokens: list[Token], used: Iterable[Token]) -> None:
    known = set(map(id, used))
    unused = [
        token
        for token in tokens
        if id(token) not in known and token.text not in _PUNCTUATION and token.kind != VERSUS
    ]
    if unused:
        raise _stray(game, min(unused, key=_blame))


def could_be_hand(game: Game, tokens: list[Token]) -> bool:
    """Whether these tokens hold a hand, or perhaps a mistyped one. Numbers alone are not enough."""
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


def _blame(token: Token) -> int:
    """The lowest is blamed. A mistyped card or a stray word is the likelier cause of the others."""
    return 0 if token.kind == NEAR else 2 if token.kind in (NUMBER, SIGN) else 1


def _stray(game: Game, token: Token) -> InputError:
    if token.kind == NUMBER and game.numbering and not token.cards:
        return token.error(f"is not a card; expected a number from 0 to {len(game.numbering) - 1}")
    if token.cards:
        return token.error(
            "follows a hand, or is mixed with cards of another form; expected one form"
        )
    if token.kind == NUMBER and not token.nearly:
        bid = ", or a whole hand with no name, and its bid with no thousands separator"
        return token.error(f"is a number; expected only cards{bid if game.whole_sizes else ''}")
    if token.text[0] == "@" and token.text[1:]:
        return token.error("names a file, as only the command's own arguments may; expected a hand")
    if token.kind in (SIGN, RANDOM):
        return token.error("has no meaning here; expected only cards, and ';' between hands")
    piece, expected = reader_of(game).why_not(token.text)
    if token.kind != NEAR and not token.nearly:
        piece, expected = token.text, f"{expected}, and a colon after a name"
    elif game.takes_ranges and len(token.text) > 2:
        expected += f"; or a term of a range, which is {examples(game)}"
    place = "" if piece == token.text else f" in {quoted(token.text)}"
    return token.line.error(
        f"{quoted(piece)}{place} is not a card of {game.name}; expected {expected}"
    )
