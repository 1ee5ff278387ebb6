"""What kind of thing one word is. This depends on the game, but not on the words around it."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from handrank.deals import Written
from handrank.reading import vocabulary
from handrank.reading.cards import SIGNS, reader_of
from handrank.reading.terms.any_term import is_term
from handrank.rules.game import Game, cached_in_game

CARDS, TERM, NUMBER, RANDOM = "cards", "term", "number", "random"
NEAR = "near-card"
"""It is surely meant as cards or as a term, but is neither: `AsKx`, `K`."""
TAG = "tag"
"""A weight in brackets: `[75]`, `[/75]`."""
NAME, QUALIFIER, VERSUS, SIGN = "name", "qualifier", "versus", "sign"

DECIMAL = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
_AMOUNT = rf"(?i)[-+$€£]*+{DECIMAL}(?: ?%|[km$€£]|bb)?"
_PROSE = r"(?i)[0-9]+(?:st|nd|rd|th)|(?:[0-9]+-?(?=...))?(?=.*[eiouyl]|.+a)[^\W\d_]+[0-9]*"
"""A word that can be said aloud, perhaps with a number: `Todd`, `4th`, `6max`."""
_PICTURE = rf"[{SIGNS}\U0001f0a1-\U0001f0de]"
LONGEST_WORD = 64


class Word(NamedTuple):
    kind: str
    cards: Written = ()
    """A number or a near-card may have these too, if it could be read as cards."""
    is_term: bool = False
    """A number may be one too: `99`."""
    nearly: int = 0
    """How many cards a name or a near-card would be, if it has a slip in it."""


@cached_in_game(1 << 14)
def classified(game: Game, text: str) -> Word:
    if len(text) > LONGEST_WORD:
        is_address = re.match(r"\W*+\w*+[./]", text)
        return Word(NUMBER if re.fullmatch(_AMOUNT, text) else NAME if is_address else NEAR)
    reader, lower = reader_of(game), text.lower()
    cards = reader.cards_of(text)
    if text.isdigit() and not (game.deck.endless and len(cards) == game.size > 1):
        cards = cards if game.deck.endless else reader.card_if_all_are_so(text)
        nearly = game.size if game.deck.endless and len(text) == game.size > 2 else 0
        return Word(NUMBER, cards, len(text) > 1 and not cards and is_term(game, text), nearly)
    is_short_prose = game.deck.endless and 1 < len(cards) < game.size - 1 and text[1:].islower()
    if cards and not (is_short_prose and text.isalpha()):
        return Word(CARDS, cards)
    if lower in vocabulary.RANDOM_SPELLINGS or re.fullmatch(vocabulary.RANDOM_PHRASE, lower):
        return Word(RANDOM)
    if len(text) > 1 and is_term(game, text) and not _is_english(game, text.strip("*")):
        return Word(TERM, is_term=True)
    if re.fullmatch(_AMOUNT, text):
        return Word(NUMBER)
    if lower in vocabulary.VERSUS:
        return Word(VERSUS)
    if lower in vocabulary.QUALIFIERS and game.takes_ranges:
        return Word(QUALIFIER)
    return _other(game, text)


def _other(game: Game, text: str) -> Word:
    """Tells a name from a near-card. In doubt it is a near-card, since those are never skipped."""
    reader, lower = reader_of(game), text.lower()
    is_initial = re.fullmatch(r"[A-Z][a-z]?\.", text) and not reader.joined(text[:-1])
    if is_initial or re.fullmatch(vocabulary.PLAYER, text):
        return Word(NAME)
    if not re.search(rf"\w|\ufffd|(?![{SIGNS}]){_PICTURE}", text):
        return Word(SIGN)
    if (cards := reader.card_if_all_are_so(text)) or (text == "x" and game.deck.suits):
        return Word(NEAR, cards, nearly=1)
    if re.search(_PICTURE, text) or _is_nearly_random(lower):
        return Word(NEAR, nearly=game.dealt_size)
    nearly = reader.cards_if_mended(text)
    if re.fullmatch(_PROSE, text) and (text.istitle() or text.islower() or text.isupper()):
        if game.deck.endless and nearly and text.isupper():
            return Word(NEAR, nearly=nearly)
        is_like_term = re.fullmatch(reader.pattern("(?i)<label>{2,}+[sox]*+"), text)
        if is_like_term and game.takes_ranges and text.isupper() and len(text) > 4:
            return Word(NEAR, nearly=2)
        return Word(NAME, nearly=nearly or int(bool(is_like_term and game.takes_ranges)))
    if game.deck.endless:
        has_form = len(text) == game.size and text.isalnum() and text == text.upper()
        return Word(NEAR, nearly=game.size) if nearly or has_form else Word(NAME)
    pieces = re.split("[-./*@]", text)
    is_date = len(pieces) > 1 and all(map(str.isdigit, pieces))
    is_like_term = re.fullmatch(
        reader.pattern("(?i)<label>(?:[<ranks><suits>01ox?$%+.*/-]*+).?"), text
    )
    pieces = [it for it in pieces if len(it) > 1 and not it.isdigit()]
    has_cards = any(reader.joined(it) or (it[0].isupper() and is_term(game, it)) for it in pieces)
    if nearly or has_cards or (is_like_term and not is_date):
        return Word(NEAR, nearly=nearly or (1 if len(text) < 3 else 2))
    return Word(NAME, nearly=int(len(text) == 2 and text.isalpha()))


def _is_english(game: Game, text: str) -> bool:
    """In Omaha, `Kat`, `jack` and `4th` could all be read as terms."""
    if game.takes_pairs or reader_of(game).joined(text):
        return False
    if re.fullmatch("[0-9]+th|[A-Z][a-z]{2,}", text):
        return True
    has_card = not re.fullmatch(reader_of(game).pattern("(?i)<label>+(?:ds|ss|r)?"), text)
    return has_card and text.isalpha() and (text.islower() or text.isupper())


def _is_nearly_random(word: str) -> bool:
    is_close = 4 <= len(word) <= 8 and len(set(word) & set("random")) >= 4
    return is_close and SequenceMatcher(None, word, "random").ratio() >= 0.8
