"""How a model solver reads a hand's choices of cards, and which of them it takes for the best."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.rules.evaluator import NOTHING, Strength, is_flush, rung, shapes, tiebreak
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, shape_in
from handrank.rules.mistakes import Mistake, Reading
from handrank.rules.shape import HiddenFactError, Shape, show_suits
from handrank.rules.wilds import natural_values

Readings = list[tuple[Strength, Reading]]


class Best(NamedTuple):
    strength: Strength
    reading: Reading | None
    """None if every choice was skipped."""
    is_changed: bool
    """Whether any step of a mistake did anything."""
    is_false: bool
    """Whether some of its cards were raised to its category, though they don't have that."""


def best_seen(game: Game, readings: Readings, mistakes: Sequence[Mistake]) -> Best:
    """Applies the mistakes' `sees` to the right readings, and takes the strongest."""
    strength, best, is_changed, false_rungs = NOTHING, None, False, []
    for found, right in readings:
        reading: Reading | None = right
        for mistake in mistakes:
            if mistake.sees and reading:
                reading = mistake.sees(reading)
        if reading is not right and reading != right:
            is_changed, (right_rung, _) = True, found
            if not reading:
                continue
            found = _strength(game, reading)
            if found[0] > right_rung:
                false_rungs.append(found[0])
        if best is None or found > strength:
            strength, best = found, reading
    return Best(strength, best, is_changed, strength[0] in false_rungs)


def best_kept(game: Game, best: Best, mistakes: Sequence[Mistake]) -> Best:
    """Applies the mistakes' `keeps`."""
    for mistake in mistakes:
        if mistake.keeps and best.reading and (kept := mistake.keeps(best.reading)) != best.reading:
            strength = best.strength[0], tiebreak(game, _shape(kept))
            best = Best(strength, kept, True, best.is_false)
    return best


def in_solvers_order(game: Game, cards: Cards) -> Cards:
    values = game.deck.values
    return (
        cards
        if game.ordered
        else sorted(cards, key=lambda c: (-values.get(game.deck.labels_of([c]), 0), c))
    )


@cached_in_game(1 << 15)
def readings_of(game: Game, dealt: tuple[int, ...]) -> Readings:
    """Returns the right reading of each choice, with its strength. Wild cards play their best."""
    cards = in_solvers_order(game, dealt)
    hand, values = (
        game.deck.spell(cards),
        tuple(map(game.deck.values.__getitem__, game.deck.labels_of(cards))),
    )
    found = []
    for places in combinations(range(len(cards)), game.size):
        chosen = [cards[place] for place in places]
        labels = game.deck.labels_of(chosen)
        options = not game.deck.wild and _shapes(game, labels, is_flush(game, chosen))
        for shape in options or [shape_in(Hand(game, chosen))]:
            facts = shape.ranks, shape.groups, shape.straight, shape.flush, labels
            order = places if game.ordered else _deciding_first(places, values, shape.ranks)
            reading = Reading(game.ruleset, hand, values, order, *facts)
            found.append((_strength(game, reading), reading))
    return found


@cached_in_game(1 << 15)
def _shapes(game: Game, labels: str, flush: bool) -> list[Shape]:
    """Returns none if telling a straight takes the suits."""
    try:
        return list(shapes(game, labels, flush))
    except HiddenFactError:
        return []


def _deciding_first(
    places: tuple[int, ...], values: Sequence[int], ranks: Sequence[int]
) -> tuple[int, ...]:
    """Sorts the places as `ranks` has their values. An ace that plays low goes last."""
    return tuple(
        sorted(places, key=lambda p: ranks.index(values[p]) if values[p] in ranks else len(ranks))
    )


def _strength(game: Game, reading: Reading) -> Strength:
    shape = _shape(reading)
    place = rung(game, shape)
    return NOTHING if place < 0 else (place, tiebreak(game, shape))


def _shape(reading: Reading) -> Shape:
    shape = _ShapeOfReading()
    shape.reading = reading
    shape.ranks, shape.groups, shape.straight, shape.flush, shape.dealt = reading[-5:]
    return shape


class _ShapeOfReading(Shape):
    """A shape that works out its suits and wild cards only when asked, since few rules ask."""

    __slots__ = ("reading",)
    reading: Reading

    def __getattr__(self, name: str) -> object:
        reading, deck, shape = self.reading, self.reading.ruleset.deck, Shape()
        cards = [deck.codes[reading.hand[place]] for place in reading.places]
        values = [reading.values[place] for place in reading.places]
        natural = Counter(natural_values(deck, deck.symbols_of(cards)))
        wilds = sorted((Counter(reading.ranks) - natural).elements(), reverse=True)
        shape.wilds = tuple(wilds[: len(cards) - natural.total()])
        if deck.suits:
            show_suits(shape, values, list(map(deck.suit_of, cards)), deck.coded_suits)
        return getattr(shape, name)
