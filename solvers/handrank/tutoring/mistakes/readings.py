"""Finds the cards that a model solver takes for the best of a hand.

A *model solver* imitates someone's program, with any mistakes that it is given. A `Reading` is how
it sees one *choice* of a hand's cards: their `places` (indexes in the sorted hand), ranks and
groups, and whether they are a straight or a flush. A hand of seven cards has 21 choices of five. A
choice may have several readings: a wheel has one with the ace high and one with it low.

The right readings are made once for each hand, by `readings_of`. A `Mistake` may have two functions
that change them. `best_reading` applies its `sees` to every reading, and takes the strongest. Then
`apply_keeps` applies its `keeps` to that one reading.

The game's own rule judges each changed reading, which it is shown as a `Shape`. The result is a
*strength*: the *rung* (the category's number, from 0 for the weakest), and the tiebreak.

For example, in `Ks 9h 8d 7c 6s 3h 2d` the best right reading is king high. A mistake that finds a
straight in four cards sets `straight` in the readings that have 9-8-7-6, so one of them is best.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.rules.evaluator import NOTHING, Strength, is_flush, rung, shapes, tiebreak
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, best_shape_of
from handrank.rules.mistakes import Mistake, Reading
from handrank.rules.shape import HiddenFactError, Shape, show_suits
from handrank.rules.wilds import natural_values

Readings = list[tuple[Strength, Reading]]
"""Every right reading of one hand, each paired with its strength."""


class BestReading(NamedTuple):
    """The reading of a hand that a model solver takes for the best."""

    strength: Strength
    reading: Reading | None
    """The reading, or None if the mistakes skipped every choice."""
    is_changed: bool
    """Whether a mistake changed or skipped any reading of the hand, even one that lost."""
    has_false_category: bool
    """Whether a mistake raised some choice of cards to the category of `strength`."""


@cached_in_game(1 << 15)
def readings_of(game: Game, dealt: tuple[int, ...]) -> Readings:
    """Returns the right readings of every choice of a hand's cards, with their strengths."""
    deck = game.deck
    cards = in_solvers_order(game, dealt)
    hand = deck.spell(cards)
    values = tuple(deck.values[label] for label in deck.labels_of(cards))
    readings = []
    for places in combinations(range(len(cards)), game.size):
        chosen = [cards[place] for place in places]
        labels = deck.labels_of(chosen)
        suitless = None if deck.wild else _suitless_shapes(game, labels, is_flush(game, chosen))
        # Judging a `Hand` is slower, but it is needed for wild cards, or a rule that reads suits.
        for shape in suitless or [best_shape_of(Hand(game, chosen))]:
            # In an ordered game, such as Camel Cards, the cards stay in the order dealt.
            places_in_order = (
                places if game.ordered else _deciding_first(places, values, shape.ranks)
            )
            reading = Reading(
                game.ruleset,
                hand,
                values,
                places_in_order,
                shape.ranks,
                shape.groups,
                shape.straight,
                shape.flush,
                labels,
            )
            readings.append((_strength_of_reading(game, reading), reading))
    return readings


def best_reading(game: Game, readings: Readings, mistakes: Sequence[Mistake]) -> BestReading:
    """Applies the mistakes' `sees` to each of a hand's readings, and returns the strongest."""
    best = None
    best_strength = NOTHING
    is_changed = False
    false_rungs = []  # The rungs to which a mistake has raised some choice of cards.
    for strength, right_reading in readings:
        reading: Reading | None = right_reading
        for mistake in mistakes:
            if mistake.sees and reading:
                reading = mistake.sees(reading)
        # Most readings come back untouched, and `is` tells that faster than `!=` does.
        if reading is not right_reading and reading != right_reading:
            is_changed = True
            if not reading:  # A `sees` returns None for a choice that the solver overlooks.
                continue
            right_rung, _ = strength
            strength = _strength_of_reading(game, reading)
            new_rung, _ = strength
            if new_rung > right_rung:
                false_rungs.append(new_rung)
        if best is None or strength > best_strength:
            best = reading
            best_strength = strength
    best_rung, _ = best_strength
    return BestReading(best_strength, best, is_changed, best_rung in false_rungs)


def apply_keeps(game: Game, best: BestReading, mistakes: Sequence[Mistake]) -> BestReading:
    """Applies the mistakes' `keeps` to the best reading. That may change only its tiebreak."""
    for mistake in mistakes:
        if not mistake.keeps or not best.reading:
            continue
        kept = mistake.keeps(best.reading)
        if kept != best.reading:
            best_rung, _ = best.strength
            strength = best_rung, tiebreak(game, _ShapeOfReading(kept))
            best = BestReading(
                strength, kept, is_changed=True, has_false_category=best.has_false_category
            )
    return best


def in_solvers_order(game: Game, cards: Cards) -> Cards:
    """Sorts a hand as a solver does before it looks for groups: highest first, and then by suit.

    In a game where the order of the cards matters, such as Camel Cards, they stay as dealt.
    """
    if game.ordered:
        return cards
    deck = game.deck

    def highest_first(card: int) -> tuple[int, int]:
        value = deck.values.get(deck.labels_of([card]), 0)  # A joker has no value, so goes last.
        return -value, card

    return sorted(cards, key=highest_first)


@cached_in_game(1 << 15)
def _suitless_shapes(game: Game, labels: str, flush: bool) -> list[Shape] | None:
    """Returns the shapes of cards with these ranks, none wild: one, or two for a wheel.

    `labels` has each card's rank as a letter, such as `AK994`, so many hands share one result.
    It returns None if the rule must see the suits to tell whether a wheel counts.
    """
    try:
        return list(shapes(game, labels, flush))
    except HiddenFactError:
        return None


def _deciding_first(
    places: tuple[int, ...], values: Sequence[int], ranks: Sequence[int]
) -> tuple[int, ...]:
    """Sorts the chosen cards' places into the order in which they break ties.

    `values` has the value of each card of the hand, and `ranks` has the chosen cards' values in
    that order. So for A-K-9-9-4, the places of the nines come first.
    """

    def position(place: int) -> int:
        value = values[place]
        # An ace that plays low is in `ranks` with another value, at the end.
        return ranks.index(value) if value in ranks else len(ranks)

    return tuple(sorted(places, key=position))


def _strength_of_reading(game: Game, reading: Reading) -> Strength:
    """Returns a reading's strength by the game's rule, or `NOTHING` if it fits no category."""
    shape = _ShapeOfReading(reading)
    category_rung = rung(game, shape)
    fits_no_category = category_rung < 0
    return NOTHING if fits_no_category else (category_rung, tiebreak(game, shape))


class _ShapeOfReading(Shape):
    """A reading as a `Shape`, which is what a rule's categories and tiebreak are given.

    It works out its suits and wild cards only when asked, since few rules ask.
    """

    __slots__ = ("_reading",)

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.ranks = reading.ranks
        self.groups = reading.groups
        self.straight = reading.straight
        self.flush = reading.flush
        self.dealt = reading.dealt

    def __getattr__(self, name: str) -> object:
        """Works out a fact that the reading doesn't state, such as `wilds` or `suits`.

        The facts are set on a blank `Shape`, which raises the usual error for any other name.
        """
        reading = self._reading
        deck = reading.ruleset.deck
        cards = [deck.codes[reading.hand[place]] for place in reading.places]
        other_facts = Shape()
        # The wild cards play as the values in `ranks` that the other cards don't account for.
        natural = Counter(natural_values(deck, deck.symbols_of(cards)))
        unaccounted = sorted((Counter(reading.ranks) - natural).elements(), reverse=True)
        wild_count = len(cards) - natural.total()
        other_facts.wilds = tuple(unaccounted[:wild_count])
        if deck.suits:
            values = [reading.values[place] for place in reading.places]
            suits = [deck.suit_of(card) for card in cards]
            show_suits(other_facts, values, suits, deck.coded_suits)
        return getattr(other_facts, name)
