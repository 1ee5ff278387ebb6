"""This module finds the combos of a *wide* term, as used in Omaha and stud: `AA**ds`, `A23`.

Such a term is a list of *pieces*, and means every hand that has at least those. A piece is a rank
(`A`), a card (`As`), any card of a suit (`*h`) or any card (`*`). An `x` may stand for a `*`. A
*suiting* may follow: `ds` for double-suited, `ss` for single-suited or `r` for rainbow.

A term is filled up with `*` to the size of a *seat*, which is a player's hole cards. The exception
is a game that `deals_up` a short seat with more cards, as stud does. There a term's combos are only
the seat's first cards.

For `AAKds` in Omaha, we choose two of the aces, one of the kings and one of all the cards, in every
way. Then we drop the choices that have a card twice, the repeats, and those not double-suited.

>>> from handrank.registry import find
>>> len(wide_combos(find("omaha"), "AAKKds", size=4))
6
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from handrank.cards.classes import suiting_of
from handrank.cards.deck import Deck
from handrank.deals import Combo
from handrank.errors import InputError, quoted
from handrank.reading.cards import card_reader_of
from handrank.reading.terms.pair_terms import check_ranks
from handrank.rules.game import Game

MAX_COMBOS_IN_TERMS = 3_000_000
"""The most combos that a range's terms may have in all."""
ANY = "*"

# `CardReader.pattern` fills in `<card>`, `<rank>`, `<suits>` and `<any>` for a game's deck.
_PIECE = r"(?:<card>|<rank>|<any>[<suits>]|<any>)"
_SUITING = r"\$?(?:ds|ss|r)"
_SPAN_OF_PAIRS = r"(?P<start><rank>)(?P=start)(?:\+|-(?P<end><rank>)(?P=end))"
"""Matches `KK+` or `QQ-TT`."""
WIDE_TERM = (
    rf"(?:{_SPAN_OF_PAIRS}|{_PIECE}{{2,}}?)(?:{_SUITING})?"  # KK+, AA**, AAKKds
    rf"|{_PIECE}?(?=\$){_SUITING}"  # With under two pieces, the $ is needed: A$ds, $r
    r"|<rank>(?:-<rank>|-<any>){2,}"  # A-2-3, A-A-x-x
    r"|<any>[<suits>]"  # *h
)
TWO_PIECES_WITH_A_STAR = rf"{_PIECE}\*[<suits>]?|\*[<suits>]?{_PIECE}"
"""Matches the wide terms that a seat of two cards may have too, such as `A*` and `*h*h`."""
_LEADING_PIECES = rf"(?i)(?:{_PIECE}-?)*?(?=(?:{_SUITING})?$)"
"""Matches a term up to its suiting. It takes as little as it can, so `AAKds` has no `Kd`."""
_CARDS_WITH_X_FOR_A_SUIT = rf"(?i)(?P<cards>(?:<card>|<rank>x){{2,}})(?P<suiting>{_SUITING})?"
"""Matches `AsKsQxJx`, in which each `x` could be its rank's suit."""


class _CardsToChoose(NamedTuple):
    """What a repeated piece asks for: `AA` is any two of the four aces."""

    candidates: list[int]
    how_many: int


def wide_combos(game: Game, text: str, size: int) -> list[Combo]:
    """Returns the combos of a term that matches `WIDE_TERM`, for a seat of `size` cards."""
    pattern = card_reader_of(game).pattern
    pieces = pieces_of(game, text)
    _check_meaning_of_x(game, text, pieces)
    if game.deals_up:
        size = len(pieces)

    # Each alternative is a list of pieces: `KK+` has two, KK and AA. The `ending` is the suiting.
    span = re.match(pattern(_SPAN_OF_PAIRS), text, re.IGNORECASE)
    if span:
        alternatives = [[rank, rank] for rank in _ranks_in_span(game, span)]
        ending = text[span.end() :]
    elif re.fullmatch(pattern("(?i)<rank>{2,}s"), text):  # As in `AKQJs`.
        raise InputError(
            f"{quoted(text)} could be suited ranks, or end with the card {text[-2:]}; expected ss"
            f" or ds for suits, as in {text}s, or the card first, as in {text[-2:]}{text[:-2]}"
        )
    else:
        alternatives = [pieces]
        ending = text.replace("-", "")[len("".join(pieces)) :]

    combos: dict[Combo, None] = {}  # An ordered set.
    for alternative in alternatives:
        choices = _choices_for(game, text, alternative, size)
        combos |= dict.fromkeys(_combos_from(game.deck, choices))
    suiting = ending.lstrip("$").lower()
    return [combo for combo in combos if not suiting or suiting_of(game.deck, combo) == suiting]


def pieces_of(game: Game, text: str) -> list[str]:
    """Returns a term's ranks, cards and stars: `AsK*hxds` gives `As`, `K`, `*h` and `*`.

    A span of pairs has the pieces of one pair, since each of its hands needs only one.
    """
    pattern = card_reader_of(game).pattern
    span = re.match(pattern(_SPAN_OF_PAIRS), text, re.IGNORECASE)
    if span:
        return [span["start"], span["start"]]
    leading = re.match(pattern(_LEADING_PIECES), text)
    with_stars = re.sub(pattern("<any>"), ANY, leading[0] if leading else text)
    return re.findall(pattern(f"(?i){_PIECE}"), with_stars)


def too_wide_error() -> InputError:
    return InputError(
        f"the range is too wide; expected at most {MAX_COMBOS_IN_TERMS:,} hands in its terms"
    )


def _check_meaning_of_x(game: Game, text: str, pieces: list[str]) -> None:
    """Refuses a term in which players may mean an `x` as something other than any card."""
    with_stars = "".join(pieces)
    if with_stars.count(ANY) == text.count(ANY):  # No star was written as an x.
        return
    pattern = card_reader_of(game).pattern
    if with_stars.endswith("*s") and re.fullmatch(pattern("(?i)(?:<rank>|x)+s"), text):  # `AAxxs`
        raise InputError(
            f"{quoted(text)} could be suited, or end with any spade; expected ss or ds for suits,"
            f" as in {text}s, or {with_stars} for the spade"
        )
    # Up to the size of a seat, the two meanings of `AsKx` are filled up to the same hands.
    sets_the_size = game.deals_up or len(pieces) > game.dealt_size
    cards = re.fullmatch(pattern(_CARDS_WITH_X_FOR_A_SUIT), text)
    if cards and sets_the_size:
        suiting = cards["suiting"] or ""
        without_x = with_stars.replace(ANY, "")
        raise InputError(
            f"an x in {quoted(text)} could be a suit or a card; expected {without_x}{suiting} for"
            f" ranks of any suit, or {with_stars}{suiting} for {len(pieces)} cards"
        )


def _ranks_in_span(game: Game, span: re.Match[str]) -> str:
    """Returns the ranks of a span of pairs, lowest first: `TJQ` for `QQ-TT`, and `KA` for `KK+`."""
    order = card_reader_of(game).rank_order
    start = order.index(_rank_of_piece(game, span["start"]))
    end = order.index(_rank_of_piece(game, span["end"] or order[-1]))
    return order[min(start, end) : max(start, end) + 1]


def _rank_of_piece(game: Game, piece: str) -> str:
    """Returns a piece's rank as the deck writes it (`T` for `10`), or "" for a card or a star."""
    rank_by_spelling = {rank.lower(): rank for rank in card_reader_of(game).rank_order}
    rank_by_spelling["10"] = rank_by_spelling.get("t", "T")
    return rank_by_spelling.get(piece.lower(), "")


def _choices_for(game: Game, term: str, pieces: list[str], size: int) -> list[_CardsToChoose]:
    """Returns what each distinct piece asks for, once the pieces are filled up to `size`.

    Refuses a term with too many combos before any time is spent on listing them.
    """
    stars = [ANY] * (size - len(pieces))
    choices = [
        _CardsToChoose(_cards_that_fit(game, term, piece), how_many)
        for piece, how_many in Counter(pieces + stars).items()
    ]
    ways = prod(comb(len(choice.candidates), choice.how_many) for choice in choices)
    if ways > MAX_COMBOS_IN_TERMS:
        raise too_wide_error()
    return choices


def _cards_that_fit(game: Game, term: str, piece: str) -> list[int]:
    """Returns the deck's distinct cards that a piece stands for. `term` is for an error."""
    deck = game.deck  # The keys of its `copies` are its distinct cards.
    if rank := _rank_of_piece(game, piece):
        check_ranks(game, term, rank)
        return [card for card in deck.copies if deck.labels_of([card]) == rank]
    if piece == ANY:
        return list(deck.copies)
    if piece[0] == ANY:  # `*h`
        suit = piece[1].lower()
        return [card for card in deck.copies if deck.suits_of([card]).lower() == suit]
    named_cards = card_reader_of(game).joined_cards(piece)
    return [card for card in deck.copies if (card,) == named_cards]


def _combos_from(deck: Deck, choices: list[_CardsToChoose]) -> Iterator[Combo]:
    """Yields each hand that makes all the choices and that the deck can deal, some repeatedly."""
    choose = combinations_with_replacement if deck.has_copies else combinations
    ways_by_choice = [choose(choice.candidates, choice.how_many) for choice in choices]
    for chosen in product(*ways_by_choice):
        combo = tuple(sorted(chain(*chosen), reverse=True))
        # Two choices may take the same card, which is allowed only if the deck has enough copies.
        if len(set(combo)) == len(combo) or (deck.has_copies and deck.ways(combo)):
            yield combo
