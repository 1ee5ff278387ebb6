"""This module finds the combos of a term for two cards: `AsKs`, `AKs`, `TT+`, `A5s-A2s` or `Ax`.

A term is first expanded to pairs of ranks, and then each pair is given every two suits that the
term allows. So `KTs+` becomes KT, KJ and KQ, and each of those becomes four suited combos.

Here "pair" means any two cards, and a *pocket pair* is two of one rank. A *suiting* is the `s` or
`o` after the ranks. A card reader's `rank_order` lists the ranks, lowest first. For a deck of usual
ranks it has all thirteen, even if the deck lacks some, so that an error can name a missing one.
"""

import re
from itertools import product
from typing import NamedTuple

from handrank.deals import Combo
from handrank.errors import InputError, quoted
from handrank.reading.cards import card_reader_of
from handrank.rules.game import Game

PAIR_TERM = (
    r"<card>{2}"  # AsKs
    r"|(?P<first><rank>)(?P<second><rank>)(?P<suiting>[so]?)"  # AKs, and then perhaps...
    r"(?:(?P<plus>\+)"  # ...a plus, as in KTs+
    r"|-(?P<end_first><rank>)(?P<end_second><rank>)(?P<end_suiting>[so]?))?"  # ...or -A2s
    r"|(?P<beside_x><rank>)x(?P<x_suiting>[so]?)"  # Ax, Axs
)
"""Matches a term for two cards, once `CardReader.pattern` has filled in the deck's ranks."""


class _RankPair(NamedTuple):
    """Two ranks, as indexes into `rank_order`.

    `high` is the higher one, except for a term with an `x`, such as `Qx`, where it is the queen.
    """

    high: int
    low: int

    @property
    def gap(self) -> int:
        """0 for a pocket pair, 1 for connectors such as T9, and so on."""
        return self.high - self.low


def pair_combos(game: Game, text: str) -> list[Combo]:
    """Returns the combos of a term that matches `PAIR_TERM`, each with its higher card first."""
    term = _match_term(game, text)
    if term["first"]:
        rank_pairs = _ranks_in_span(game, term)
        suiting = term["suiting"]
    elif term["beside_x"]:
        rank_pairs = _ranks_with_any_kicker(game, term["beside_x"])
        suiting = term["x_suiting"]
    else:
        return _combo_of_two_cards(game, text)

    deck = game.deck
    order = card_reader_of(game).rank_order
    suit_pairs = _suit_pairs(deck.suits, suiting.lower())
    combos = []
    for high, low in rank_pairs:
        check_ranks(game, text, order[high] + order[low])
        for high_suit, low_suit in suit_pairs:
            first = deck.codes[order[high] + high_suit]
            second = deck.codes[order[low] + low_suit]
            if first != second or deck.copies[first] > 1:  # `AsAs` needs a second deck.
                combos.append((max(first, second), min(first, second)))
    return list(dict.fromkeys(combos))  # A pocket pair's combos have each come up twice.


def climbing_note(game: Game, text: str) -> str:
    """Returns a note for connectors with a plus, such as `T9s+`, or "" for any other term.

    Here both cards climb, to AKs. Other tools raise only the kicker, which leaves T9s alone.
    """
    term = _match_term(game, text)
    if not term["plus"]:
        return ""
    order = card_reader_of(game).rank_order.upper()
    start = _rank_pair(game, term["first"], term["second"])
    is_at_top = start.high == len(order) - 1  # `AKs+` has nowhere to climb.
    if start.gap != 1 or is_at_top:
        return ""
    top = f"{order[-1]}{order[-2]}{term['suiting']}"
    return f"{text} climbs the connectors, to {top}; some tools take it for {text[:-1]} alone"


def check_ranks(game: Game, term: str, ranks: str) -> None:
    """Refuses a term if the deck lacks one of its `ranks`, as with `A5s` in short deck."""
    missing = set(ranks) - set(game.deck.ranks)
    if missing:
        raise InputError(
            f"{quoted(term)} has {min(missing)}, which is not a rank of {game.name}; expected only"
            f" {game.deck.ranks}"
        )


def _match_term(game: Game, text: str) -> re.Match[str]:
    """Returns a term's match of `PAIR_TERM`. The caller has checked that the text is a term."""
    term = re.fullmatch(card_reader_of(game).pattern(PAIR_TERM), text, re.IGNORECASE)
    assert term
    return term


def _combo_of_two_cards(game: Game, text: str) -> list[Combo]:
    """Returns a list of the one combo of `AsKs`, or [] if the deck lacks one of its cards."""
    cards = [card for card in card_reader_of(game).joined_cards(text) if isinstance(card, int)]
    if not cards:
        return []
    if not game.deck.ways(cards):  # The deck has no way to deal them.
        raise InputError(f"{quoted(text)} has a card twice; expected each card once")
    return [(max(cards), min(cards))]


def _ranks_with_any_kicker(game: Game, rank: str) -> list[_RankPair]:
    """Returns the ranks of a term such as `Ax`: this rank beside each other one in the deck."""
    index = _index_of_rank(game, rank)
    return [
        _RankPair(index, kicker_index)
        for kicker_index, kicker in enumerate(card_reader_of(game).rank_order)
        if kicker_index != index and kicker in game.deck.ranks
    ]


def _ranks_in_span(game: Game, term: re.Match[str]) -> list[_RankPair]:
    """Returns the ranks of a term such as `AKs`, `KTs+` or `JTs-76s`, lowest first.

    Along a span, either the top card stays and the kicker moves (`A5s-A2s`), or both cards move
    and keep their gap (`JTs-76s`, `99-66`).
    """
    text = term[0]
    start = _rank_pair(game, term["first"], term["second"])
    if start.gap == 0 and term["suiting"]:
        raise InputError(f"{quoted(text)} is a pair; expected it without {term['suiting']!r}")
    end = _end_of_span(game, term, start)

    kickers = range(min(start.low, end.low), max(start.low, end.low) + 1)
    is_one_suiting = not term["end_first"] or term["end_suiting"].lower() == term["suiting"].lower()
    keeps_top_card = start.high == end.high and start.gap > 0 and end.gap > 0
    if is_one_suiting and keeps_top_card:
        return [_RankPair(start.high, kicker) for kicker in kickers]
    if is_one_suiting and start.gap == end.gap:
        return [_RankPair(kicker + start.gap, kicker) for kicker in kickers]
    raise InputError(
        f"{quoted(text)} is not a span; expected ends of one kind, with the same top card or the"
        " same gap, as in A5s-A2s or JTs-76s"
    )


def _end_of_span(game: Game, term: re.Match[str], start: _RankPair) -> _RankPair:
    """Returns the ranks at which a term ends. With no `+` or `-`, those are its `start`."""
    if term["end_first"]:
        return _rank_pair(game, term["end_first"], term["end_second"])
    if not term["plus"]:
        return start
    if start.gap <= 1:  # Pocket pairs and connectors climb: `TT+` ends at AA, and `T9s+` at AKs.
        top = len(card_reader_of(game).rank_order) - 1
        return _RankPair(top, top - start.gap)
    return _RankPair(start.high, start.high - 1)  # Only the kicker rises: `KTs+` ends at KQs.


def _suit_pairs(suits: str, suiting: str) -> list[tuple[str, str]]:
    """Returns the two cards' possible suits: alike for `s`, different for `o`, and any for ""."""
    return [
        (first, second)
        for first, second in product(suits, suits)
        if not suiting or (first == second) == (suiting == "s")
    ]


def _rank_pair(game: Game, first: str, second: str) -> _RankPair:
    """Returns two written ranks as indexes, with the higher first: `KA` is the same as `AK`."""
    indexes = (_index_of_rank(game, first), _index_of_rank(game, second))
    return _RankPair(max(indexes), min(indexes))


def _index_of_rank(game: Game, rank: str) -> int:
    return card_reader_of(game).rank_order.upper().index(rank.upper().replace("10", "T"))
