"""This module says whether a word is a term of a range, and finds a term's combos.

Which notation applies depends on the game. One that `takes_pairs` has seats of two cards, and terms
such as `AKs` and `TT+`. Any other has *wide* terms, such as `AA**ds` in Omaha or `A23` in razz.
A *term* is one word of a range, and a *combo* is one hand of it. A *seat* is a player's hole cards,
and has one of the sizes in `game.hole`.

>>> from handrank.registry import find
>>> holdem = find("holdem")
>>> [holdem.deck.word(combo) for combo in term_of(holdem, "AKs", size=2).hands]
['AcKc', 'AdKd', 'AhKh', 'AsKs']
"""

import re
from typing import NamedTuple

from handrank.deals import Combo, WrittenCards
from handrank.errors import InputError, quoted
from handrank.reading.cards import card_reader_of
from handrank.reading.terms.pair_terms import PAIR_TERM, climbing_note, pair_combos
from handrank.reading.terms.percent_terms import PERCENT_TERM, percent_combos
from handrank.reading.terms.wide_terms import (
    ANY,
    TWO_PIECES_WITH_A_STAR,
    WIDE_TERM,
    pieces_of,
    wide_combos,
)
from handrank.rules.game import Game, cached_in_game

_TERM_FOR_TWO_CARDS = f"(?i){PAIR_TERM}|{TWO_PIECES_WITH_A_STAR}|{PERCENT_TERM}"
_TERM_FOR_OTHER_SEATS = f"(?i){WIDE_TERM}|{PERCENT_TERM}"
_USUAL_RANGE = r"(?i)[2-9TJQKA]{2}[so]?(?:\+|-[2-9TJQKA]{2}[so]?)?|[0-9.]+%"
"""Matches a term as players know them from hold'em: `QQ+`, `AKs`, `A5s-A2s` or `15%`."""


class Term(NamedTuple):
    """What one term of a range means."""

    hands: tuple[Combo, ...]
    """The term's combos. There is at least one."""
    note: str = ""
    """What to tell the user, if tools disagree on the term's meaning."""


@cached_in_game(4096)
def is_term(game: Game, word: str) -> bool:
    """Whether a word has the form of a term in this game. `term_of` may still refuse it."""
    if not game.takes_ranges:
        return False
    word = word.replace(" +", "+")  # The tokeniser keeps `QQ +` as one word.
    pattern = _TERM_FOR_TWO_CARDS if game.takes_pairs else _TERM_FOR_OTHER_SEATS
    if not re.fullmatch(card_reader_of(game).pattern(pattern), word):
        return False
    # The pattern allows a wide term of any length, but the term must fit in a seat.
    return game.takes_pairs or wide_term_size(game, word) <= max(game.hole)


def is_unwanted_range(game: Game, word: str) -> bool:
    """Whether a word seems meant as a range, in a game of playing cards that takes none."""
    if game.takes_ranges or not game.deck.suits:
        return False
    # Two digits are more likely a bid, or a card's number.
    return not word.isdigit() and all(re.fullmatch(_USUAL_RANGE, term) for term in word.split(","))


@cached_in_game(4096)
def term_of(game: Game, word: str, size: int) -> Term:
    """Returns a term's combos for a seat of `size` cards, or refuses a term that has none.

    The error doesn't say where the term was written, so the caller must add that.
    """
    word = word.replace(" ", "")
    cards = card_reader_of(game).joined_cards(word)
    # `pair_combos` reads an exact hand of two cards, such as `AsKs`, unless it has a joker.
    is_exact_hand = len(cards) == size and (game.deck.joker_code in cards or not game.takes_pairs)

    note = ""
    if word.endswith("%"):
        combos, note = percent_combos(game, word, size)
    elif is_exact_hand:
        combos = _exact_combo(game, cards)
    elif game.takes_pairs and ANY not in word:
        combos = pair_combos(game, word)
        note = climbing_note(game, word)
    else:  # This includes a term for two cards that has a star, such as `A*`.
        combos = wide_combos(game, word, size)
    if not combos:
        raise InputError(
            f"no hand of {game.name} is {quoted(word)}; expected cards that it has, of the ranks"
            f" {game.deck.ranks}"
        )
    return Term(tuple(combos), note)


def wide_term_size(game: Game, word: str) -> int:
    """Returns how many cards a seat needs for a wide term: 5 for `AA***`, and 0 for `15%`."""
    return 0 if word[-1] == "%" else len(pieces_of(game, word))


def describe_terms(game: Game) -> str:
    """Returns what the game's terms look like, for the end of an error message."""
    if game.takes_pairs:
        return "one like AA, AKs, AKo, AK, AsKs, TT+, KTs+, 99-66, A5s-A2s, Ax, A* or 15%"
    takes_x = "x" in card_reader_of(game).any_card_signs
    pieces = "ranks, cards, * or x" if takes_x else "ranks, cards or *"
    return (
        f"up to {max(game.hole)} {pieces}, and then perhaps ds, ss or r"
        " (double-suited, single-suited or rainbow)"
    )


def _exact_combo(game: Game, cards: WrittenCards) -> list[Combo]:
    """Returns a list of the one combo with these cards, or [] if the deck can't deal it."""
    known = [card for card in cards if isinstance(card, int)]
    # A combo can't have a `?`, or more copies of a card than the deck has.
    if len(known) < len(cards) or not game.deck.ways(known):
        return []
    return [tuple(sorted(known, reverse=True))]
