"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand's strength is its rung on the ladder, then its tiebreak, taken over every choice of cards
and every way to play them.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement
from operator import itemgetter

from handrank.errors import InputError
from handrank.rules.deck import Cards, labels_of, suits_of
from handrank.rules.ruleset import Ruleset, Tiebreak
from handrank.rules.shape import Shape, shape_of

Strength = tuple[int, Tiebreak]
Play = tuple[Strength, Shape]
"""How strong some cards are, and the shape that they take to be so."""

by_strength = itemgetter(0)


def best_choice(ruleset: Ruleset, cards: Cards) -> tuple[Play, Cards]:
    """The best play of a hand, and the cards that make it: the first such choice."""
    choices = ((best_play(ruleset, choice), choice) for choice in combinations(cards, ruleset.size))
    return max(choices, key=lambda chosen: by_strength(chosen[0]))


def best_play(ruleset: Ruleset, cards: Cards) -> Play:
    """The best play of exactly `ruleset.size` cards."""
    labels = labels_of(cards)
    return strongest(ruleset, shapes(ruleset, labels, is_flush(ruleset, cards), dealt=labels))


def is_flush(ruleset: Ruleset, cards: Cards) -> bool:
    """Whether the cards can all be of one suit."""
    if not ruleset.suits:
        return False
    if ruleset.wild:
        cards = [card for card in cards if labels_of([card]) not in ruleset.wild]
    return len(set(suits_of(cards))) <= 1


def shapes(ruleset: Ruleset, labels: str, flush: bool, dealt: str | None = None) -> Iterator[Shape]:
    """Every way to play these ranks: a wild card as each rank, and an ace low in a straight."""
    deck = ruleset.deck
    natural = [deck.values[label] for label in labels if label not in ruleset.wild]
    low_run = range(deck.lowest - 1, deck.lowest + len(labels) - 1)
    wheel = [*low_run[1:], deck.values[deck.ranks[-1]]]
    highest_first = reversed(deck.values.values())
    for wild in combinations_with_replacement(highest_first, len(labels) - len(natural)):
        values = sorted([*natural, *wild])
        # One suit has no rank twice, so a wild card that pairs gives up the flush.
        yield shape_of(values, flush and len(set(values)) == len(values), dealt)
        if values == wheel:
            yield shape_of(low_run, flush, dealt)


def strongest(ruleset: Ruleset, options: Iterable[Shape]) -> Play:
    plays = (((rung(ruleset, shape), ruleset.tiebreak(shape)), shape) for shape in options)
    return max(plays, key=by_strength)


def rung(ruleset: Ruleset, shape: Shape) -> int:
    """The place on the ladder of the highest category that fits."""
    for place in reversed(range(len(ruleset.ladder))):
        if ruleset.ladder[place].fits(shape):
            return place
    labels = "".join(map(ruleset.deck.label, shape.ranks))
    raise InputError(f"{ruleset.name}: no category on its ladder fits the hand {labels}")
