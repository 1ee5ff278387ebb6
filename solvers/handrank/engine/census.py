"""A *census* is every hand that a game deals, judged."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import perm

import numpy as np

from handrank.cards.deck import Cards, Deck
from handrank.engine.strengths import scored
from handrank.errors import InputError
from handrank.lookup.lifting import has_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels
from handrank.rules.evaluator import seconds_a_choice
from handrank.rules.game import Game, kept_in_game

MAX_HANDS = 9_000_000
MAX_PLAIN_SECONDS = 300


@dataclass(frozen=True)
class Census:
    """Each order of the cards is a hand of its own, if order matters or the deck is endless."""

    cards: Array
    """A row for each position, and a column for each hand."""
    strengths: Array
    """Each hand's strength, as a number from 1."""
    levels: Levels
    ways: Array | None
    """In how many ways each can be dealt, if the deck has copies. Otherwise each has one."""

    @cached_property
    def rungs(self) -> Array:
        """Each hand's rung, in a game with no points."""
        return self.levels.indexes[self.strengths]

    def index_of(self, hand: Cards, ordered: bool = False) -> int:
        column = np.array(hand if ordered else sorted(hand), np.uint8)[:, None]
        return int((self.cards == column).all(axis=0).argmax())


def census_size(game: Game) -> int:
    """Returns how many hands its census has."""
    deck, size = game.deck, game.dealt_size
    if deck.endless or (game.ordered and deck.has_copies):
        return int(len(deck.copies) ** size)
    if game.ordered:
        return perm(len(deck.cards), size)
    return distinct_sets(deck.copies, size)


def distinct_sets(copies_of: Mapping[int, int], size: int) -> int:
    """Returns how many sets of this size there are, if a card's copies aren't told apart."""
    counts = [1] + [0] * size
    for copies in copies_of.values():
        counts = [sum(counts[max(n - copies, 0) : n + 1]) for n in range(size + 1)]
    return counts[size]


@kept_in_game
def census_of(game: Game) -> Census:
    if not 1 <= (count := census_size(game)) <= MAX_HANDS:
        raise InputError(f"{game.name} has {count:,} hands; expected 1 to {MAX_HANDS:,}")
    cards, ways = _every_hand(game)
    seconds = 0 if has_tables(game, {len(cards)}, 0) else count * seconds_a_choice(game)
    if seconds > MAX_PLAIN_SECONDS:
        raise InputError(
            f"no lookup table fits the rule of {game.name}, and plain Python would take some"
            f" {seconds / 60:,.0f} minutes over its hands; expected fewer wild cards, or a rule"
            " that reads less"
        )
    [strengths], levels = scored(game, [cards])
    return Census(cards, strengths, levels, ways)


def ways_to_deal(deck: Deck, cards: Array, ordered: bool = False, gone: Cards = ()) -> Array:
    """Returns in how many ways each column of cards can be dealt: 0 if it has too many of one."""
    copies = np.zeros(deck.card_codes)
    copies[list(deck.copies)] = list(deck.copies.values())
    for card in gone:
        copies[card] -= 1
    return ways_from(copies, cards, ordered)


def ways_from(copies: Array, cards: Array, ordered: bool = False) -> Array:
    """Like `ways_to_deal`, from so many copies of each card. `copies` may have several rows."""
    ways = np.ones((*copies.shape[:-1], cards.shape[1]))
    for position, row in enumerate(cards):
        earlier = (cards[:position] == row).sum(axis=0, dtype=np.uint8)
        ways *= (copies.take(row, axis=-1) - earlier).clip(0)
        ways /= 1 if ordered else earlier + 1
    return ways


def _every_hand(game: Game) -> tuple[Array, Array | None]:
    deck, size = game.deck, game.dealt_size
    kinds = np.array(list(deck.copies), np.uint8)
    if deck.endless:
        return kinds[np.indices([len(kinds)] * size, np.uint8).reshape(size, -1)], None
    hands = hands_from(deck.copies, size, game.ordered)
    return hands, ways_to_deal(deck, hands, game.ordered) if deck.has_copies else None


def hands_from(copies_of: Mapping[int, int], size: int, ordered: bool = False) -> Array:
    """Returns a column for each distinct hand. `copies_of` must have the lowest card first."""
    hands = np.zeros((0, 1), np.uint8)
    for _ in range(size):
        hands = np.hstack([_with_card(hands, *each, ordered) for each in copies_of.items()])
    return hands


def _with_card(hands: Array, card: int, copies: int, ordered: bool) -> Array:
    """Returns each hand that can be followed by this card, with it. Sets are kept sorted."""
    if not ordered and len(hands):
        hands = hands[
            :, : hands[-1].searchsorted(np.uint8(card), "right" if copies > 1 else "left")
        ]
    if len(hands) >= copies and (ordered or copies > 1):
        hands = hands[:, (hands == card).sum(axis=0, dtype=np.uint8) < copies]
    return np.vstack([hands, np.full(hands.shape[1], card, np.uint8)])
