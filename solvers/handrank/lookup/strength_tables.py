"""The arrays in which a hand's strength is looked up, and what their indexes mean.

A hand's index comes from its *symbols*: its cards' ranks, from 0, with one more symbol for any wild
card. They are sorted, and each adds a term for its position (see `multisets.py`). An entry is a
strength's number: the higher wins, and 0 is for cards that fit no category or can't be dealt.
Here are As Ad Kc 7h 2s, and then A-K-9-7-2 without a flush and with one:

>>> from handrank.lookup.basic_tables import lookup_of
>>> from handrank.registry import find
>>> tables = lookup_of(find("draw")).basic[ChoiceKind(size=5)]
>>> def index_of(*symbols):
...     return sum(tables.terms[position, symbol] for position, symbol in enumerate(symbols))
>>> print(index_of(0, 5, 11, 12, 12), tables.strengths[6034])
6034 4093
>>> ace_high = index_of(0, 5, 7, 11, 12)
>>> print(tables.strengths[ace_high], tables.strengths[ace_high + tables.flush_offset])
1159 7022

`StrengthTables` come in three forms.

- *Basic* tables judge one *choice*: the cards that play, from a *seat* (a player's own cards) and
  the board. Flushes are in the second half of `strengths`. If the rule reads suits, the hands for
  which it does so take a second lookup, in `by_suits`, and get the higher of the two entries.
- *Lifted* tables judge a larger hand in one step. It gets the higher of `strengths`, indexed by all
  its symbols, and `flushes`, indexed by the ranks that it has in one suit.
- Tables *by card* take each card's code for its symbol. They serve a rule that may play only some
  of the cards, as badugi does.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels
from handrank.rules.choices import board_indexes_in, choices_in
from handrank.rules.game import Game, Places


class StrengthTables(NamedTuple):
    """The arrays that judge `width` cards. Only the first two are always needed."""

    terms: Array
    """`[position, symbol]`: what a card adds to the hand's index."""
    strengths: Array
    """`[index]`: the number of the hand's strength."""
    flush_offset: int = 0
    """What a flush adds to the index. It is 0 if this array doesn't tell flushes apart."""

    # For basic tables of a rule that reads suits.
    starts: Array | None = None
    """`[index]`: where the hand's entries start in `by_suits`, or 0 if it has none."""
    by_suits: Array | None = None
    """`[start + pattern]`, or for a flush `[start + suit]`: the number of the hand's strength.

    A *pattern* is the suits of the sorted cards, read as the digits of one number. The digit of a
    wild card makes no difference.
    """

    # For lifted tables of a game with flushes.
    flushes: Array | None = None
    """`[mask]`: the number of the best flush among the cards of one suit and the wild cards.

    The mask is the sum of `2 ** symbol` over those cards.
    """
    flush_size: int = 0
    """How many cards a flush takes. With fewer, there is no need to look in `flushes`."""
    every_suit: bool = False
    """Whether a hand's flush may be outside its commonest suit, so that each suit must be tried."""

    # How the cards become sorted symbols, if not in the usual way.
    ordered: bool = False
    """Whether the cards are looked up as dealt, not sorted. Wild cards then keep their ranks."""
    by_card: bool = False
    """Whether a card's symbol is its code, and not its rank."""
    shared: int = 0
    """How many of the last cards are the board's. They are sorted apart from the seat's."""

    @property
    def width(self) -> int:
        """How many cards one lookup takes."""
        return len(self.terms)


class ChoiceKind(NamedTuple):
    """What two choices of cards must have in common, to be in the same basic tables."""

    size: int
    shared: int = 0
    """How many of the cards are the board's. It is 0 unless the rule tells those apart."""


class Lookup(NamedTuple):
    """A rule's answers for every choice of cards."""

    basic: dict[ChoiceKind, StrengthTables]
    """The basic tables for each kind of choice. Most games have only one kind."""
    levels: Levels
    """The category's number, or with points the score, that each strength's number stands for."""
    liftable: bool
    """Whether a larger hand's best choice is the better of its best ranks and its best flush.

    That needs a rule that reads only ranks and `flush`, and to which a flush is never a drawback.
    """
    has_gaps: bool
    """Whether some choice of cards may fit no category, and so have the entry 0."""

    @property
    def dtype(self) -> np.dtype:
        """The type of the strengths' numbers, which is the same in all the arrays."""
        any_tables = next(iter(self.basic.values()))
        return any_tables.strengths.dtype


def choices_by_kind(game: Game, own: int, board: int) -> dict[ChoiceKind, list[Places]]:
    """Groups a hand's choices by their kind, and so by the basic tables that judge them.

    The hand has `own` cards and then `board` more, and a choice is a tuple of indexes into those.
    If the rule tells the board's cards apart, each choice is sorted, since lookups need them last.
    """
    by_kind = defaultdict[ChoiceKind, list[Places]](list)
    for choice in choices_in(game, own, board).sets:
        shared = len(board_indexes_in(game, choice, own))
        places = tuple(sorted(choice)) if shared else choice
        by_kind[ChoiceKind(len(choice), shared)].append(places)
    return by_kind


def symbol_codes_of(deck: Deck, hands: Iterable[str], size: int) -> Array:
    """Returns the codes of the symbols of hands such as `27KAA`, as an array `[position, hand]`."""
    # Each letter becomes the character with its code, so the text's bytes are the array.
    codes = "".join(hands).translate(str.maketrans(deck.rank_code))
    return np.frombuffer(codes.encode(), np.uint8).reshape(-1, size).T
