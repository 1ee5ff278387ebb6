"""Terms that list ranks, cards and `*`, and mean every hand with at least those: `AA**ds`, `A23`.

A term is filled up with `*` to the size of a seat. If seats are dealt up, as in stud, it is not:
its hands are the seat's first cards.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod

from handrank.cards.classes import SUITINGS, suiting_of
from handrank.cards.deck import Cards, Deck
from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.card_text import CARD, reader_of
from handrank.reading.ranges.pair_terms import check_ranks
from handrank.rules.game import Game
from handrank.rules.layouts import Combination

ANY = "*"
PIECE = rf"(?:{CARD}|<label>|\*)"
SUITING = "|".join(SUITINGS)
MOST_HANDS = 3_000_000
"""The most hands that a range's terms may have in all."""


def wide_hands(game: Game, text: str, notify: Notify) -> list[Combination]:
    deck, reader = game.deck, reader_of(game)
    term = re.fullmatch(reader.pattern(f"({PIECE}+?)({SUITING})?"), text, re.I)
    assert term
    pieces = re.findall(reader.pattern(PIECE), term[1], re.I)
    if len(pieces) > game.dealt_size:
        found = counted(len(pieces), "card")
        raise InputError(f"{quoted(text)} has {found}; expected at most {game.dealt_size}")
    named = [piece for piece in pieces if re.fullmatch(reader.pattern(CARD), piece, re.I)]
    labels = {label.lower(): label for label in reader.pattern("<ranks>")} | {"10": "T"}
    ranks = [labels[piece.lower()] for piece in pieces if piece != ANY and piece not in named]
    check_ranks(game, text, "".join(ranks))
    if named and ranks and ANY not in pieces:
        notify(f"{text} is {' '.join(pieces)}; a rank with no suit is any card of that rank")
    cards = [card for card in reader.cards(named) if isinstance(card, int)]
    others = (len(pieces) if game.deals_up else game.dealt_size) - len(cards) - len(ranks)
    sets = [
        ([card for card in deck.copies if deck.labels_of([card]) == label], count)
        for label, count in Counter(ranks).items()
    ] + [(list(deck.copies), others)]
    if prod(comb(len(among), count) for among, count in sets) > MOST_HANDS:
        raise too_many_hands()
    hands = list(dict.fromkeys(_hands_with(deck, cards, sets)))
    if term[2]:
        hands = [hand for hand in hands if suiting_of(deck, hand) == term[2].lower()]
    if not hands:
        raise InputError(f"no hand of {game.name} is {quoted(text)}; expected cards that it has")
    return hands


def too_many_hands() -> InputError:
    return InputError(f"the range is too wide; expected at most {MOST_HANDS:,} hands in its terms")


def _hands_with(
    deck: Deck, cards: Cards, sets: list[tuple[list[int], int]]
) -> Iterator[Combination]:
    """Yields each hand with these cards, and so many from each set. Some may come twice."""
    choose = combinations_with_replacement if deck.has_copies else combinations
    for chosen in product(*(choose(among, count) for among, count in sets)):
        hand = tuple(sorted(chain(cards, *chosen), reverse=True))
        if len(set(hand)) == len(hand) or (deck.has_copies and deck.ways(hand)):
            yield hand
