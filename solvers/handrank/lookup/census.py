"""A *census* is every hand of `Game.size` cards, judged. It uses NumPy, so Numba needn't load."""

from collections.abc import Iterable
from itertools import permutations
from math import comb, perm
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.errors import InputError
from handrank.feedback import with_progress
from handrank.lookup.lifting import has_tables, sets_looked_up
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import numbered
from handrank.lookup.questions import lookup_of
from handrank.lookup.tables import Lookup
from handrank.rules.evaluator import Strength, seconds_a_choice
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import memo_of

MAX_HANDS = 3_000_000
MAX_PLAIN_SECONDS = 300


class Census(NamedTuple):
    """Equally likely hands. Each order of the cards counts if order matters or cards can repeat."""

    cards: Array
    """A row for each position, and a column for each hand."""
    strengths: Array
    """Each hand's strength, as a number from 1."""
    rungs: Array
    """Each hand's rung."""

    def index_of(self, hand: Cards, ordered: bool = False) -> int:
        column = np.array(hand if ordered else sorted(hand), np.uint8)[:, None]
        return int((self.cards == column).all(axis=0).argmax())


def census_size(game: Game) -> int:
    cards = len(game.deck.cards)
    if game.deck.endless:
        return int(cards**game.size)
    return (perm if game.ordered else comb)(cards, game.size)


@cached_in_game()
def census_of(game: Game) -> Census:
    if not 1 <= (count := census_size(game)) <= MAX_HANDS:
        raise InputError(f"{game.name} has {count:,} hands; expected 1 to {MAX_HANDS:,}")
    cards = _every_hand(game)
    if has_tables(game, {game.size}, 0) and (lookup := lookup_of(game)):
        sets = sets_looked_up(game, lookup.tables, game.size, 0)
        strengths = np.max([_looked_up(game, lookup, cards[list(s)]) for s in sets], axis=0)
        return Census(cards, strengths, lookup.rungs[strengths])
    if (seconds := count * seconds_a_choice(game)) > MAX_PLAIN_SECONDS:
        raise InputError(
            f"no lookup table fits the rule of {game.name}, and plain Python would take some"
            f" {seconds / 60:,.0f} minutes over its hands; expected fewer wild cards, or a rule"
            " that reads less"
        )
    hands = (cards[:, hand].tobytes() for hand in with_progress(range(count), "judging every hand"))
    return Census(cards, *_as_arrays(map(memo_of(game).strength, hands)))


def _as_arrays(strengths: Iterable[Strength]) -> tuple[Array, Array]:
    """Returns each strength's number and rung. Only distinct strengths are kept in memory."""
    met: dict[Strength, int] = {}
    found = np.fromiter((met.setdefault(each, len(met)) for each in strengths), np.uint32)
    numbers = np.fromiter(map(numbered(met).__getitem__, met), np.int64)
    return numbers[found], np.fromiter((rung for rung, _ in met), np.int16)[found]


def _every_hand(game: Game) -> Array:
    deck, size = np.array(game.deck.cards, np.uint8), game.size
    if game.deck.endless:
        return deck[np.indices([len(deck)] * size, np.uint8).reshape(size, -1)]
    hands = deck[None]
    for width in range(1, size):
        # For each highest card, add it to the smaller hands below it, which are listed first.
        tops = range(width, len(deck) - (size - 1 - width))
        lower = np.hstack([hands[:, : comb(top, width)] for top in tops])
        hands = np.vstack([lower, deck[tops].repeat([comb(top, width) for top in tops])])
    orders = permutations(range(size)) if game.ordered else [range(size)]
    return np.hstack([hands[list(order)] for order in orders])


def _looked_up(game: Game, lookup: Lookup, cards: Array) -> Array:
    tables = lookup.tables
    if not tables.ordered and (cards[1:] < cards[:-1]).any():
        cards = np.sort(cards, axis=0)
    symbols = cards if tables.by_card else game.deck.rank_of(cards)
    places = np.zeros(cards.shape[1], lookup.terms.dtype)
    for terms, row in zip(lookup.terms, symbols, strict=True):
        places += terms[row]
    if tables.flush_offset:
        codes = np.arange(game.deck.card_codes)
        ranks, suits = game.deck.rank_of(codes), game.deck.suit_of(codes)
        suit_bits = np.where(tables.wild >> ranks & 1, 0, 1 << suits).astype(np.uint8)
        held = np.bitwise_or.reduce([suit_bits[row] for row in cards])
        places[np.bitwise_count(held) <= 1] += tables.flush_offset
    strengths: Array = tables.strengths[places]
    return strengths
