"""Suit symmetry: letting one hand or board stand for all that differ from it only in suits' names.

In most games As Ks is as good as Ah Kh. A *renaming* exchanges the names of some suits. Of the
hands that are renamings of one another, exactly one is in *standard form*: the first suit has the
highest ranks, the second suit the next highest, and so on. A job can judge only that hand, and
count it once for each hand that it stands for. Ac Kc stands for 4 hands, and Ac Kd for 12:

>>> from itertools import product
>>> from handrank.registry import find
>>> game = find("holdem")
>>> aces = [game.deck.codes["A" + suit] for suit in "cdhs"]
>>> kings = [game.deck.codes["K" + suit] for suit in "cdhs"]
>>> hands = np.array(list(product(aces, kings))).T
>>> columns, counts = symmetry_of(game).standard_hands(hands)
>>> [game.deck.word(hand) for hand in hands.T[columns].tolist()], counts.tolist()
(['AcKc', 'AcKd'], [4.0, 12.0])

Known cards break some of the symmetry. On a board of three spades, only the other three suits can
be exchanged. So the suits come in *groups*, and a renaming keeps each suit within its group.
"""

from collections.abc import Callable, Sequence
from math import factorial, prod

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import sort_keys_of
from handrank.rules.game import Game


class Symmetry:
    """The suits that can be exchanged. Each method takes `cards` as an array `[position, hand]`."""

    def __init__(self, deck: Deck, groups: Sequence[Sequence[int]]) -> None:
        self.deck = deck
        self.groups = [group for group in groups if len(group) > 1]
        """The codes of the suits in each group. Within a group they can be put in any order."""
        self.renamings = prod(factorial(len(group)) for group in self.groups)
        """How many renamings there are, with the one that changes nothing: 24 for four suits."""

    def standard_hands(self, cards: Array) -> tuple[Array, Array]:
        """Returns the indexes of the hands that are in standard form, and how many each stands for.

        With each hand, `cards` must have all its renamings. A hand stands for one hand for each
        renaming, except that `n` suits with the same ranks have `n!` orders that look alike.
        """
        columns = np.arange(cards.shape[1])
        counts = np.full(cards.shape[1], float(self.renamings))
        for first_suit, *later_suits in self.groups:
            previous = self._ranks_in_suit(first_suit, cards)
            equal_suits = np.ones(len(columns))  # How many in a row have had the same ranks.
            for suit in later_suits:
                current = self._ranks_in_suit(suit, cards)
                # Keep only the hands in which this suit is no higher than the one before it.
                in_order = np.flatnonzero(previous >= current)
                is_equal = previous[in_order] == current[in_order]
                equal_suits = np.where(is_equal, equal_suits[in_order] + 1, 1)
                counts = counts[in_order] / equal_suits  # In all, this divides by 2, 3, ... n.
                columns = columns[in_order]
                previous = current[in_order]
                cards = cards.take(in_order, axis=1)
        return columns, counts

    def class_numbers(self, cards: Array) -> Array:
        """Numbers the hands from 0, so that a hand and its renamings have the same number.

        Hands with one number are alike to the game, so their results can be pooled.
        """
        if len(cards) == 0:  # Hands of no cards are all alike.
            return np.zeros(cards.shape[1], np.intp)
        standard = self._rename_suits(cards, self._standard_suits(cards))
        _, numbers = np.unique(sort_keys_of(np.sort(standard, axis=0)), return_inverse=True)
        return numbers

    def _rename_suits(self, cards: Array, new_suits: Array) -> Array:
        """Returns the cards with the suits in `new_suits[old suit, hand]`. Jokers stay jokers."""
        deck = self.deck
        suits = np.take_along_axis(new_suits, deck.suit_of(cards), axis=0)
        return np.where(cards == deck.joker_code, cards, deck.code(deck.rank_of(cards), suits))

    def _standard_suits(self, cards: Array) -> Array:
        """Returns the renaming that puts each hand in standard form, as an array `[suit, hand]`."""
        unchanged = np.arange(self.deck.suit_codes, dtype=np.uint8)
        new_suits = unchanged[:, None].repeat(cards.shape[1], axis=1)
        for group in self.groups:
            ranks = [self._ranks_in_suit(suit, cards) for suit in group]
            for place, suit in enumerate(group):
                # A suit's new place is how many suits go before it. Equal suits keep their order.
                goes_before = [earlier >= ranks[place] for earlier in ranks[:place]]
                goes_before += [later > ranks[place] for later in ranks[place + 1 :]]
                new_suits[suit] = np.take(group, np.sum(goes_before, axis=0))
        return new_suits

    def _ranks_in_suit(self, suit: int, cards: Array) -> Array:
        """Returns one integer for the ranks that each hand has in a suit.

        Suits are compared by these integers. Each has a digit for each rank, which counts that
        card's copies, from 0 to `decks`. With one deck, it is a bit mask.
        """
        deck = self.deck
        base = deck.decks + 1
        card_values = np.zeros(deck.card_codes, np.min_scalar_type(base**deck.rank_codes))
        ranks = np.arange(deck.rank_codes)
        card_values[deck.code(ranks, suit)] = base**ranks
        totals = np.zeros(cards.shape[1], card_values.dtype)
        for row in cards:
            totals += card_values.take(row)
        return totals


def symmetry_of(game: Game, changes: Callable[[dict[int, int]], bool] | None = None) -> Symmetry:
    """Finds the suits that can be exchanged without changing any hand's strength.

    `changes` is given a renaming, as a dict of suits' codes, and says whether that would change
    something else that matters, such as the known cards. Such suits are kept in separate groups.
    """
    deck = game.deck
    ranks_fit_an_integer = (deck.decks + 1) ** deck.rank_codes < 1 << 63  # See `_ranks_in_suit`.
    if not ranks_fit_an_integer or not all(_treats_suits_alike(half) for half in game.halves):
        return Symmetry(deck, [])
    suits = sorted(deck.coded_suits.index(letter) for letter in deck.suits)

    def can_exchange(first: int, second: int) -> bool:
        """Whether swapping these two suits changes nothing else that matters."""
        renaming = {suit: suit for suit in suits} | {first: second, second: first}
        return changes is None or not changes(renaming)

    groups: list[list[int]] = []
    for suit in suits:
        for group in groups:
            if can_exchange(suit, group[0]):
                group.append(suit)
                break
        else:
            groups.append([suit])
    return Symmetry(deck, groups)


def _treats_suits_alike(half: Game) -> bool:
    """Whether a rule's lookup tables prove that the names of the suits make no difference to it.

    `half` is the game, or in a split pot, the game for the high or for the low.
    """
    deck = half.deck
    lookup = lookup_of(half)
    if lookup is None:
        return False
    wild_ranks = {deck.rank_of(card) for card in deck.wild}
    cards_of_wild_ranks = {card for card in deck.copies if deck.rank_of(card) in wild_ranks}
    if cards_of_wild_ranks != deck.wild:  # Only some suits of a rank are wild: one-eyed jacks.
        return False
    # `by_suits` is built only for a rule that reads more of the suits than whether they're a flush.
    return all(tables.by_suits is None for tables in lookup.basic.values())
