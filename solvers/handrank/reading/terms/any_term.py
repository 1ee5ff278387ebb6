"""What is a term of a range, and which hands it has."""

import re
from typing import NamedTuple

from handrank.deals import Combination
from handrank.errors import InputError, quoted
from handrank.reading.cards import reader_of
from handrank.reading.terms.pair_terms import PAIR_TERM, climbing_note, pair_hands
from handrank.reading.terms.percent_terms import PERCENT_TERM, percent_hands
from handrank.reading.terms.wide_terms import ANY, PIECE, WIDE_TERM, pieces_of, wide_hands
from handrank.rules.game import Game, cached_in_game


class Term(NamedTuple):
    hands: tuple[Combination, ...]
    note: str = ""


@cached_in_game(4096)
def is_term(game: Game, word: str) -> bool:
    own = rf"{PAIR_TERM}|{PIECE}\*[<suits>]?|\*[<suits>]?{PIECE}" if game.takes_pairs else WIDE_TERM
    pattern = reader_of(game).pattern(f"(?i){own}|{PERCENT_TERM}")
    if not (game.takes_ranges and re.fullmatch(pattern, word := word.replace(" +", "+"))):
        return False
    return game.takes_pairs or size_of(game, word) <= max(game.hole)


def size_of(game: Game, word: str) -> int:
    """Returns how many cards a term for a wide seat names, each `*` included."""
    return 0 if word[-1] == "%" else len(pieces_of(game, word))


def examples(game: Game) -> str:
    if game.takes_pairs:
        return "one like AA, AKs, AKo, AK, AsKs, TT+, KTs+, 99-66, A5s-A2s, Ax, A* or 15%"
    return f"up to {max(game.hole)} ranks, cards or *, and then perhaps ds, ss or r"


@cached_in_game(4096)
def term_of(game: Game, word: str, size: int) -> Term:
    """Returns a term's hands, for a seat of `size` cards. Its errors don't say where."""
    note, word = "", word.replace(" ", "")
    cards = reader_of(game).joined(word)
    if word.endswith("%"):
        hands, note = percent_hands(game, word, size)
    elif len(cards) == size and (game.deck.joker_code in cards or not game.takes_pairs):
        hand = tuple(sorted((card for card in cards if isinstance(card, int)), reverse=True))
        hands = [hand] if len(hand) == size and game.deck.ways(hand) else []
    elif game.takes_pairs and ANY not in word:
        hands, note = pair_hands(game, word), climbing_note(game, word)
    else:
        hands = wide_hands(game, word, size)
    if not hands:
        raise InputError(f"no hand of {game.name} is {quoted(word)}; expected cards that it has")
    return Term(tuple(hands), note)
