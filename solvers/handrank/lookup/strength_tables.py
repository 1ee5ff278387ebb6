"""The arrays in which a hand's strength is looked up, and how to look it up in NumPy.

A hand's index comes from its *symbols*: its cards' ranks, with one more symbol for any wild card.

- *Basic* tables are for one choice of cards. Flushes are in the second half of `strengths`. If the
  rule reads suits, the hands for which it does so take a second lookup, in `by_suits`.
- *Lifted* tables judge a larger hand in one step. It gets the better of `strengths`, indexed by
  all its symbols, and `flushes`, indexed by the cards that it has in one suit.
- Tables *by card* take each card for a symbol. They serve a rule that may play only some cards.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels
from handrank.rules.choices import choices_in, shared_in
from handrank.rules.game import Game, Places

_HANDS_AT_ONCE = 1 << 16


class StrengthTables(NamedTuple):
    """What it takes to judge `width` cards."""

    terms: Array
    """What a card adds to a hand's index, by its position and symbol."""
    strengths: Array
    flush_offset: int = 0
    """What a flush adds to the index. It is 0 if flushes make no difference."""
    starts: Array | None = None
    """For each index, where its entries in `by_suits` start, or 0 if it has none."""
    by_suits: Array | None = None
    """A flush has an entry for each suit. Any other hand has one for each *pattern*: the suits of
    its sorted cards, read as digits. The digit of a wild card makes no difference."""
    flushes: Array | None = None
    """Indexed by the sum of `2 ** symbol` over the cards of one suit and the wild cards."""
    flush_size: int = 0
    """With fewer such cards than this, `flushes` has 0."""
    every_suit: bool = False
    """Whether a hand can have flushes in several suits, so that each suit must be tried."""
    ordered: bool = False
    """Whether the cards are looked up as dealt, not sorted. Wild cards then keep their ranks."""
    by_card: bool = False
    shared: int = 0
    """So many of the last cards are the board's. They are sorted apart from the others."""

    @property
    def width(self) -> int:
        return len(self.terms)


class Kind(NamedTuple):
    """What a choice of cards must have in common with another, to be in the same tables."""

    size: int
    shared: int = 0
    """How many of its cards are the board's, if the rule tells sides."""


def kinds_in(game: Game, own: int, board: int) -> dict[Kind, list[Places]]:
    """Returns the choices of a hand by their kind, each with its own cards first."""
    found = defaultdict[Kind, list[Places]](list)
    for each in choices_in(game, own, board).sets:
        shared = len(shared_in(game, each, own))
        found[Kind(len(each), shared)].append(tuple(sorted(each)) if shared else each)
    return found


class Lookup(NamedTuple):
    """A rule's answers for every choice of cards."""

    basic: dict[Kind, StrengthTables]
    levels: Levels
    liftable: bool
    """Whether a larger hand's best is the better of its best ranks and its best flush."""
    has_gaps: bool
    """Whether some choice of cards may fit no category."""

    @property
    def dtype(self) -> np.dtype:
        """The type of the strengths' numbers."""
        return next(iter(self.basic.values())).strengths.dtype


def rank_codes_of(deck: Deck, hands: Iterable[str], size: int) -> Array:
    """Returns a column of codes for each string of symbols."""
    codes = "".join(hands).translate(str.maketrans(deck.rank_code))
    return np.frombuffer(codes.encode(), np.uint8).reshape(-1, size).T


def looked_up(deck: Deck, tables: StrengthTables, cards: Array) -> Array:
    """Returns the strength of each column of cards, for building a larger table from this one."""
    starts = range(0, max(cards.shape[1], 1), _HANDS_AT_ONCE)
    return np.hstack([_looked_up(deck, tables, cards[:, i : i + _HANDS_AT_ONCE]) for i in starts])


def _looked_up(deck: Deck, tables: StrengthTables, cards: Array) -> Array:
    if deck.wild and not (tables.ordered or tables.by_card):
        codes = np.arange(deck.card_codes, dtype=np.uint8)
        codes[list(deck.wild)] = deck.joker_code
        cards = codes.take(cards)
    cards = cards if tables.ordered else np.array(multisets.sorted_rows(cards))
    symbols = cards if tables.by_card else deck.rank_of(cards)
    places = sum(term.take(row) for term, row in zip(tables.terms, symbols, strict=True))
    suits, is_wild = cards - deck.code(symbols, 0), cards == deck.joker_code
    if tables.flush_offset:
        for position in range(1, len(cards)) if deck.wild else ():
            suits[position] = np.where(is_wild[position], suits[position - 1], suits[position])
        is_flush = (suits == suits[0]).all(axis=0)
        places += is_flush * np.uint32(tables.flush_offset)
    found: Array = tables.strengths.take(places)
    if tables.starts is not None and tables.by_suits is not None:
        pattern = np.ravel_multi_index(suits, [deck.suit_codes] * len(suits))
        starts = tables.starts.take(places)
        entries = starts + np.where(is_flush, suits[0], pattern) * (starts > 0)
        found = np.maximum(found, tables.by_suits.take(entries))
    for suit in range(deck.suit_codes if tables.flushes is not None else 0):
        masks = (((suits == suit) | is_wild).astype(np.uint32) << symbols).sum(axis=0)
        found = np.maximum(found, np.take(tables.flushes, masks))  # type: ignore[arg-type]
    return found
