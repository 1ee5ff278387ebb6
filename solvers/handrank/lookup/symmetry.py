"""Letting one hand or board stand for all that differ from it only in the names of their suits."""

from collections.abc import Callable, Sequence
from math import factorial, prod

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.lookup.questions import lookup_of
from handrank.rules.game import Game


class Symmetry:
    """Which suits can be exchanged. Each method takes an array with a column for each hand."""

    def __init__(self, deck: Deck, groups: Sequence[Sequence[int]]) -> None:
        """The suits of each of the `groups` can be put in any order."""
        self.deck, self.groups = deck, [each for each in groups if len(each) > 1]
        self.renamings = prod(factorial(len(each)) for each in self.groups)

    def chosen(self, cards: Array) -> tuple[Array, Array]:
        """Returns the indexes of the columns in standard form, and how many each stands for.

        With each hand, `cards` must have its every renaming.
        """
        kept, counts = np.arange(cards.shape[1]), np.full(cards.shape[1], float(self.renamings))
        for first, *others in self.groups:
            before, equal = self.ranks_in(first, cards), np.ones(len(kept))
            for suit in others:
                after = self.ranks_in(suit, cards)
                falls = np.flatnonzero(before >= after)
                equal = np.where(before[falls] == after[falls], equal[falls] + 1, 1)
                kept, counts, before = kept[falls], counts[falls] / equal, after[falls]
                cards = cards.take(falls, axis=1)
        return kept, counts

    def to_standard(self, cards: Array) -> Array:
        """Returns, for each suit and column, the suit that it has in standard form.

        There, the suits of each group have falling `ranks_in`.
        """
        new = np.arange(self.deck.suit_codes, dtype=np.uint8)[:, None].repeat(cards.shape[1], 1)
        for group in self.groups:
            held = [self.ranks_in(suit, cards) for suit in group]
            for place, (suit, ours) in enumerate(zip(group, held, strict=True)):
                ahead = [it >= ours if n < place else it > ours for n, it in enumerate(held)]
                new[suit] = np.take(group, np.sum(ahead, axis=0))
        return new

    def renamed(self, cards: Array, new_suits: Array) -> Array:
        """`new_suits` is as from `to_standard`, or has one column for all."""
        deck = self.deck
        suits = np.take_along_axis(new_suits, deck.suit_of(cards), axis=0)
        return np.where(cards == deck.joker_code, cards, deck.code(deck.rank_of(cards), suits))

    def kinds(self, cards: Array) -> Array:
        """Numbers the columns from 0. Two have one number if either is a renaming of the other."""
        standard = np.sort(self.renamed(cards, self.to_standard(cards)), axis=0)
        keys = keys_of(standard) if len(cards) else np.zeros(cards.shape[1])
        return np.unique(keys, return_inverse=True)[1]

    def ranks_in(self, suit: int, cards: Array) -> Array:
        """Returns a number for the ranks that each column has in a suit."""
        deck, base = self.deck, self.deck.decks + 1
        digits = np.zeros(deck.card_codes, np.min_scalar_type(base**deck.rank_codes))
        digits[suit : deck.joker_code : deck.suit_codes] = base ** np.arange(deck.rank_codes)
        return sum((digits.take(row) for row in cards), np.zeros(cards.shape[1], digits.dtype))


def symmetry_of(game: Game, changes: Callable[[dict[int, int]], bool] | None = None) -> Symmetry:
    """Finds the suits that the rule treats alike. It leaves out any renaming that `changes`."""
    deck, groups = game.deck, list[list[int]]()
    suits = sorted(map(deck.coded_suits.index, deck.suits))
    if (deck.decks + 1) ** deck.rank_codes >= 1 << 63 or not all(map(_is_blind, game.halves)):
        return Symmetry(deck, [])
    for suit in suits:
        for group in groups:
            exchange = {it: it for it in suits} | {suit: group[0], group[0]: suit}
            if not (changes and changes(exchange)):
                group.append(suit)
                break
        else:
            groups.append([suit])
    return Symmetry(deck, groups)


def _is_blind(half: Game) -> bool:
    """Whether its lookup tables show that the names of the suits make no difference."""
    deck, lookup = half.deck, lookup_of(half)
    wild_ranks = set(map(deck.rank_of, deck.wild))
    if not lookup or {c for c in deck.copies if deck.rank_of(c) in wild_ranks} != deck.wild:
        return False
    return all(each.by_suits is None and not each.by_card for each in lookup.basic.values())
