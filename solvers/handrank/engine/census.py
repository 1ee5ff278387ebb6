"""Lists and scores every hand that a game deals. That list is the game's *census*.

Odds, paytables and dealers' hands are all counted from it. Hands that differ only in which copy of
a card they have are listed once, with the number of ways to deal them. From two copies of card 0
and one of card 1, there are three ways to deal two cards, but only two distinct hands:

>>> hands = distinct_hands({0: 2, 1: 1}, size=2)
>>> hands.T.tolist()
[[0, 0], [0, 1]]
>>> ways_from_copies(np.array([2, 1]), hands).tolist()
[1.0, 2.0]

Every array of hands here has a row for each position in a hand, and a column for each hand.

An *endless* deck, as in Camel Cards, can deal a card any number of times. A game is `ordered` if
its rule reads the order of the cards, and its `dealt_size` is how many cards a player is dealt.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import perm

import numpy as np

from handrank.cards.deck import Cards, Deck
from handrank.engine.strengths import score_columns
from handrank.errors import InputError
from handrank.lookup.lifting import has_lookup_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels
from handrank.rules.evaluator import seconds_per_choice
from handrank.rules.game import Game, kept_in_game

MAX_HANDS = 9_000_000
"""The most hands that a census may have."""
MAX_PLAIN_SECONDS = 300
"""The longest that scoring a census may be expected to take, for a rule with no lookup tables."""


@dataclass(frozen=True)
class Census:
    """Every distinct hand of a game, with its strength.

    If order matters, or the deck is endless, each order of the cards is a hand of its own.
    Otherwise a hand's cards are sorted, with the lowest first.
    """

    cards: Array
    """A row for each position, and a column for each hand."""
    strengths: Array
    """The strength of each hand, as a number from 1."""
    levels: Levels
    """The category of each strength, or in a game with points, its score."""
    ways: Array | None
    """In how many ways each hand can be dealt. It is None if the deck has no copies of a card."""

    @cached_property
    def rungs(self) -> Array:
        """The category of each hand, numbered from 0 for the weakest, if the game has no points."""
        return self.levels.indexes[self.strengths]

    def index_of(self, hand: Cards, ordered: bool = False) -> int:
        """Returns the column that has this hand. `ordered` is whether its order matters."""
        column = np.array(hand if ordered else sorted(hand), np.uint8)[:, None]
        is_hand = (self.cards == column).all(axis=0)
        return int(is_hand.argmax())


@kept_in_game
def census_of(game: Game) -> Census:
    """Returns the game's census, or raises an error if it would be too large or too slow."""
    count = census_size(game)
    if not 1 <= count <= MAX_HANDS:
        raise InputError(f"{game.name} has {count:,} hands; expected 1 to {MAX_HANDS:,}")
    cards, ways = _every_hand(game)
    if not has_lookup_tables(game, {len(cards)}, board=0):
        _check_plain_time(game, count)
    [strengths], levels = score_columns(game, [cards])
    return Census(cards, strengths, levels, ways)


def _check_plain_time(game: Game, hand_count: int) -> None:
    """Raises an error if plain Python would take too long to score this many hands."""
    seconds = hand_count * seconds_per_choice(game)
    if seconds > MAX_PLAIN_SECONDS:
        raise InputError(
            f"no lookup table fits the rule of {game.name}, and plain Python would take some"
            f" {seconds / 60:,.0f} minutes over its hands; expected fewer wild cards, or a rule"
            " that reads less"
        )


def _every_hand(game: Game) -> tuple[Array, Array | None]:
    """Returns every distinct hand, and the ways to deal each (None if no card has copies)."""
    deck = game.deck
    size = game.dealt_size
    if deck.endless:
        cards = np.array(list(deck.copies), np.uint8)
        every_sequence = np.indices([len(cards)] * size, np.uint8).reshape(size, -1)
        return cards[every_sequence], None
    hands = distinct_hands(deck.copies, size, game.ordered)
    ways = ways_to_deal(deck, hands, game.ordered) if deck.has_copies else None
    return hands, ways


def census_size(game: Game) -> int:
    """Returns how many hands the game's census has, without listing them.

    If order matters and the deck has copies, this is an upper bound.
    """
    deck = game.deck
    size = game.dealt_size
    if deck.endless or (game.ordered and deck.has_copies):
        return int(len(deck.copies) ** size)
    if game.ordered:
        return perm(len(deck.cards), size)
    return count_distinct_hands(deck.copies, size)


def count_distinct_hands(copies_of: Mapping[int, int], size: int) -> int:
    """Counts the unordered hands of this size, where the copies of a card aren't told apart.

    >>> count_distinct_hands({0: 2, 1: 1}, size=2)
    2
    """
    # `counts[n]` is how many hands of `n` cards can be made from the cards considered so far.
    counts = [1] + [0] * size
    for copies in copies_of.values():
        # A hand of `n` has from none to all of this card's copies, and earlier cards for the rest.
        counts = [sum(counts[max(n - copies, 0) : n + 1]) for n in range(size + 1)]
    return counts[size]


def distinct_hands(copies_of: Mapping[int, int], size: int, ordered: bool = False) -> Array:
    """Returns a column for each distinct hand, given how many copies there are of each card.

    `copies_of` must have the lowest card first. Unless `ordered`, each hand is sorted.
    """
    hands = np.zeros((0, 1), np.uint8)
    for _ in range(size):
        longer = [_append_card(hands, card, copies, ordered) for card, copies in copies_of.items()]
        hands = np.hstack(longer)
    return hands


def _append_card(hands: Array, card: int, copies: int, ordered: bool) -> Array:
    """Returns the hands that this card can follow, each with the card added as its last."""
    size = len(hands)
    if size and not ordered:
        # A sorted hand can take only a higher card, or another copy of its last one. The hands are
        # in order of their last cards, so those that can take this card come first.
        end = hands[-1].searchsorted(np.uint8(card), "right" if copies > 1 else "left")
        hands = hands[:, :end]
    # Drop the hands that already hold every copy of the card. Where hands are sorted and the card
    # has one copy, the cut above has done that.
    may_have_every_copy = size >= copies and (ordered or copies > 1)
    if may_have_every_copy:
        copies_held = (hands == card).sum(axis=0, dtype=np.uint8)
        hands = hands[:, copies_held < copies]
    return np.vstack([hands, np.full(hands.shape[1], card, np.uint8)])


def ways_to_deal(deck: Deck, cards: Array, ordered: bool = False, gone: Cards = ()) -> Array:
    """Returns in how many ways each column of cards can be dealt from the deck, less those `gone`.

    A column that needs more copies of a card than are left has 0 ways.
    """
    copies = np.zeros(deck.card_codes)
    copies[list(deck.copies)] = list(deck.copies.values())
    for card in gone:
        copies[card] -= 1
    return ways_from_copies(copies, cards, ordered)


def ways_from_copies(copies: Array, cards: Array, ordered: bool = False) -> Array:
    """Returns in how many ways each column of cards can be dealt, from `copies[card]` of each card.

    `copies` may have a row for each of several decks, and the result then has one too.
    """
    ways = np.ones((*copies.shape[:-1], cards.shape[1]))
    for position, row in enumerate(cards):
        copies_used = (cards[:position] == row).sum(axis=0, dtype=np.uint8)
        ways *= (copies.take(row, axis=-1) - copies_used).clip(0)
        if not ordered:  # Over `k` copies of a card, this divides by their `k!` orders.
            ways /= copies_used + 1
    return ways
