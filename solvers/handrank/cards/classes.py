"""Sorting hole cards into *classes*, or starting hands: their ranks, and how their suits fall.

>>> deck = Deck("23456789TJQKA", "cdhs")
>>> for seat in ["As Ks", "As Kd", "Qh Qd", "As Ah Ks Kh"]:
...     print(seat, "is", class_of(deck, [deck.codes[card] for card in seat.split()]))
As Ks is AKs
As Kd is AKo
Qh Qd is QQ
As Ah Ks Kh is AAKKds
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import JOKER, WILD


def class_of(deck: Deck, cards: Cards) -> str:
    """Returns the name of the class of some hole cards, which must be given highest first.

    A single card, or a hand with a joker, is named by its ranks alone: `A`, `JkA`.
    """
    labels = deck.labels_of(cards)  # A letter for each card's rank. A joker's is `WILD`.
    if WILD in labels or len(cards) == 1:
        return labels.replace(WILD, JOKER)
    if len(cards) > 2:
        return labels + suiting_of(deck, cards)
    if labels[0] == labels[1]:
        return labels
    is_suited = deck.suit_of(cards[0]) == deck.suit_of(cards[1])
    return labels + ("s" if is_suited else "o")


def suiting_of(deck: Deck, cards: Cards) -> str:
    """Returns `r`, `ss` or `ds`, for cards that are rainbow, single-suited or double-suited.

    That goes by how many suits have two or more of the cards.
    """
    suits = deck.suits_of(cards)
    repeated_suits = sum([suits.count(suit) > 1 for suit in deck.suits])
    if repeated_suits == 0:
        return "r"
    return "ss" if repeated_suits == 1 else "ds"


@lru_cache(32)
def pairs_by_class(deck: Deck) -> Mapping[str, Sequence[tuple[int, ...]]]:
    """Returns the two-card combos of each class, each with its higher card first."""
    combos = defaultdict[str, list[tuple[int, ...]]](list)
    # The keys of `copies` are the deck's distinct cards, lowest first.
    for high, low in combinations_with_replacement(reversed(deck.copies), 2):
        if high != low or deck.copies[high] > 1:  # `AsAs` needs a second deck.
            combos[class_of(deck, (high, low))].append((high, low))
    return dict(combos)
