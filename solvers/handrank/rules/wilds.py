"""What wild cards may play as: any card, even one that the hand holds. The highest is tried
first."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD

Values = tuple[int, ...]
Played = tuple[int, int]
"""A card's value, and the code of its suit."""


def natural_values(deck: Deck, symbols: str) -> list[int]:
    """The values of the cards that aren't wild."""
    return [deck.values[symbol] for symbol in symbols if symbol != WILD]


def played_values(deck: Deck, natural: list[int], wilds: int) -> Iterator[Values]:
    """Yields the natural values, joined by each choice of values for `wilds` wild cards."""
    choices = combinations_with_replacement(reversed(deck.values.values()), wilds)
    return ((*natural, *wild) for wild in choices)


def played_cards(deck: Deck, cards: Cards) -> Iterator[tuple[list[Played], tuple[Played, ...]]]:
    """Yields the natural cards, and each choice of what the wild ones are."""
    held = zip(deck.symbols_of(cards), map(deck.suit_of, cards), strict=True)
    natural = [(deck.values[symbol], suit) for symbol, suit in held if symbol != WILD]
    codes = list(map(deck.coded_suits.index, deck.suits)) or [0]
    every_card = product(reversed(deck.values.values()), codes) if deck.wild else ()
    for wild in combinations_with_replacement(every_card, len(cards) - len(natural)):
        yield natural, wild


def played_groups(deck: Deck, groups: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Returns the possible group sizes after one wild card joins a group or starts one."""
    grown = [(*groups[:i], size + 1, *groups[i + 1 :]) for i, size in enumerate(groups)]
    grown += [(1, *groups)] * (len(groups) < len(deck.ranks))
    return [tuple(sorted(each)) for each in grown]


def mean_plays(deck: Deck, size: int) -> float:
    """How many items `played_cards` yields for a hand of this size, on average."""
    cards, wild = len(deck.cards), sum(deck.copies[card] for card in deck.wild)
    kinds = len(deck.copies)
    plays = sum(
        comb(wild, held) * comb(cards - wild, size - held) * comb(kinds + held - 1, held)
        for held in range(size + 1)
    )
    return plays / comb(cards, size)
