"""What wild cards may play as: any card, even one that the hand already holds.

The highest values are tried first. A *natural* card is one that isn't wild. A hand's *symbols* are
its ranks, with `*` for each wild card. Here are the ways to play a queen and two wild cards:

>>> deck = Deck("QKA", "cdhs", jokers=2)
>>> list(played_values(deck, natural_values(deck, "Q**"), wilds=2))
[(12, 14, 14), (12, 14, 13), (12, 14, 12), (12, 13, 13), (12, 13, 12), (12, 12, 12)]
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD

PlayedCard = tuple[int, int]
"""The value of a card as it plays, and the code of its suit."""


def natural_values(deck: Deck, symbols: str) -> list[int]:
    """Returns the values of the cards that aren't wild."""
    return [deck.values[symbol] for symbol in symbols if symbol != WILD]


def played_values(deck: Deck, natural: list[int], wilds: int) -> Iterator[tuple[int, ...]]:
    """Yields the natural values, followed by each choice of values for `wilds` wild cards."""
    highest_first = reversed(deck.values.values())
    for wild_values in combinations_with_replacement(highest_first, wilds):
        yield *natural, *wild_values


def played_cards(
    deck: Deck, cards: Cards
) -> Iterator[tuple[list[PlayedCard], tuple[PlayedCard, ...]]]:
    """Yields the natural cards, paired with each choice of values and suits for the wild ones.

    This is for a rule that reads suits. `played_values` has far fewer ways, for one that doesn't.
    """
    natural = [
        (deck.values[symbol], deck.suit_of(card))
        for card, symbol in zip(cards, deck.symbols_of(cards), strict=True)
        if symbol != WILD
    ]
    wilds = len(cards) - len(natural)
    if not wilds:
        yield natural, ()
        return
    # In a deck without suits, every card has the suit code 0.
    suits = [deck.coded_suits.index(suit) for suit in deck.suits] or [0]
    every_card = product(reversed(deck.values.values()), suits)
    for wild_cards in combinations_with_replacement(every_card, wilds):
        yield natural, wild_cards


def played_groups(deck: Deck, groups: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Returns each way in which one more wild card can change the sizes of a hand's groups.

    A *group* is the cards of one rank, and sizes are listed smallest first. The wild card joins a
    group, or starts one if the deck has a rank left. This serves a rule that reads only the sizes.

    >>> played_groups(Deck("QKA", "cdhs"), (1, 2))
    [(2, 2), (1, 3), (1, 1, 2)]
    """
    options = []
    for joined in range(len(groups)):
        sizes = list(groups)
        sizes[joined] += 1
        options.append(tuple(sorted(sizes)))
    if len(groups) < len(deck.ranks):
        options.append(tuple(sorted((1, *groups))))
    return options


def mean_plays(deck: Deck, size: int) -> float:
    """Estimates in how many ways a random hand of this size can play its wild cards, on average.

    The time to judge a hand grows with that number, so it is used to foresee the cost of a job.
    """
    wild_count = sum(deck.copies[card] for card in deck.wild)
    natural_count = len(deck.cards) - wild_count
    distinct_cards = len(deck.copies)  # With jokers this is one too many, which is close enough.
    total_plays = 0
    for wilds in range(size + 1):
        hands = comb(wild_count, wilds) * comb(natural_count, size - wilds)
        # Each wild card may be any card, and their order doesn't matter.
        plays_of_a_hand = comb(distinct_cards + wilds - 1, wilds)
        total_plays += hands * plays_of_a_hand
    return total_plays / comb(len(deck.cards), size)
