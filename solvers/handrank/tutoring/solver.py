"""A model solver, which makes whichever mistakes it is given. With none, it is right."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.rules.evaluator import NOTHING, Strength, is_flush, rung, shapes, tiebreak
from handrank.rules.faults import RULE_FAILURES, RuleError, raised, running_plugin
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, shape_in
from handrank.rules.layouts import Bid
from handrank.rules.mistakes import Mistake, Reading
from handrank.rules.shape import HiddenFactError, Shape, show_suits
from handrank.rules.wilds import natural_values

_IN_A_MISTAKE = "in one of its mistakes"

Showing = Sequence[Cards]
"""The hands of one matchup, each with any board."""


class Judged(NamedTuple):
    strength: Strength
    best: tuple[str, ...]


class Verdict(NamedTuple):
    winners: tuple[int, ...]
    rungs: tuple[int, ...]
    best: tuple[tuple[str, ...], ...]


class Solver(NamedTuple):
    game: Game
    mistakes: tuple[Mistake, ...] = ()

    def judge(self, cards: Cards) -> Judged:
        try:
            return self._judge(tuple(cards))
        except RuleError:
            raise
        except RULE_FAILURES as error:
            raise raised(error, self.game.ruleset._defined_at, _IN_A_MISTAKE) from None

    def order(self, bids: Sequence[Bid]) -> list[int]:
        """Returns the bids' indexes in the order that this solver ranks them, from rank 1."""
        strengths = [self.judge(bid.cards).strength for bid in bids]
        order = sorted(range(len(bids)), key=strengths.__getitem__)
        with running_plugin(self.game.ruleset._defined_at, _IN_A_MISTAKE):
            for mistake in self.mistakes:
                order = mistake.ranks(order) if mistake.ranks else order
        return order

    def total(self, bids: Sequence[Bid]) -> int:
        return sum(rank * bids[index].amount for rank, index in enumerate(self.order(bids), 1))

    def verdict(self, hands: Showing) -> Verdict:
        strengths, best = zip(*map(self.judge, hands), strict=True)
        winners = tuple(i for i, strength in enumerate(strengths) if strength == max(strengths))
        return Verdict(winners, tuple(place for place, _ in strengths), best)

    def _judge(self, cards: tuple[int, ...]) -> Judged:
        game = self.game
        strength, best = NOTHING, None
        for known, right in _readings(game, cards):
            reading: Reading | None = right
            for mistake in self.mistakes:
                reading = mistake.sees(reading) if mistake.sees and reading else reading
            if reading:
                found = known if reading is right else _strength(game, reading)
                if best is None or found > strength:
                    strength, best = found, reading
        if best is None:
            return Judged(NOTHING, ())
        for mistake in self.mistakes:
            if mistake.keeps:
                best = mistake.keeps(best)
                strength = strength[0], tiebreak(game, _shape(best))
        return Judged(strength, tuple([best.hand[place] for place in best.places]))


@cached_in_game()
def mistakes_of(game: Game) -> tuple[Mistake, ...]:
    """Returns the game's mistakes that apply to it. There are none if `Solver` can't play it."""
    wild_suits = game.deck.wild and game.deck.suits
    if wild_suits or game.allows or game.second_half or not game.plays_any:
        return ()
    with running_plugin(game.ruleset._defined_at, _IN_A_MISTAKE):
        return tuple(m for m in game.mistakes if not m.applies or m.applies(game.ruleset))


def in_solvers_order(game: Game, cards: Cards) -> Cards:
    values = game.deck.values
    return (
        cards
        if game.ordered
        else sorted(cards, key=lambda c: (-values.get(game.deck.labels_of([c]), 0), c))
    )


@cached_in_game(1 << 15)
def _readings(game: Game, dealt: tuple[int, ...]) -> list[tuple[Strength, Reading]]:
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
