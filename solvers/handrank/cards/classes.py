"""A seat's *class*: its ranks, and how its suits fall. `AsKs` is an `AKs`; `AsAhKsKh`, `AAKKds`."""

from collections import defaultdict
from itertools import combinations_with_replacement

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import JOKER, WILD

RAINBOW, SINGLE_SUITED, DOUBLE_SUITED = SUITINGS = "r", "ss", "ds"


def class_of(deck: Deck, cards: Cards) -> str:
    """The cards must be highest first."""
    labels = deck.labels_of(cards)
    if WILD in labels or len(cards) == 1:
        return labels.replace(WILD, JOKER)
    if len(cards) > 2:
        return labels + suiting_of(deck, cards)
    is_suited = deck.suit_of(cards[0]) == deck.suit_of(cards[1])
    return labels + ("" if labels[0] == labels[1] else "s" if is_suited else "o")


def suiting_of(deck: Deck, cards: Cards) -> str:
    """Returns one of the `SUITINGS`, by how many suits have two or more of the cards."""
    suits = deck.suits_of(cards)
    return SUITINGS[min(sum([suits.count(suit) > 1 for suit in deck.suits]), 2)]


def pairs_by_class(deck: Deck) -> dict[str, list[tuple[int, ...]]]:
    """Returns the two-card hands of each class."""
    found = defaultdict[str, list[tuple[int, ...]]](list)
    for a, b in combinations_with_replacement(reversed(deck.copies), 2):
        if a != b or deck.copies[a] > 1:
            found[class_of(deck, (a, b))].append((a, b))
    return dict(found)
