"""A model solver, which makes whichever mistakes it is given. With none, it is right."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from handrank.cards.deck import Cards
from handrank.rules.evaluator import NOTHING, Strength, is_flush, rung, shapes, tiebreak
from handrank.rules.faults import RULE_FAILURES, RuleError, raised, running_plugin
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, shape_in, strength_of
from handrank.rules.layouts import Bid
from handrank.rules.memo import memo_of
from handrank.rules.mistakes import Mistake, Reading
from handrank.rules.shape import HiddenFactError, Shape, show_suits
from handrank.rules.wilds import natural_values
from handrank.tutoring.families import Member
from handrank.tutoring.tiebreaks import digits_of

_IN_A_MISTAKE = "in one of its mistakes"

Showing = Sequence[Cards]
"""The hands of one matchup, each with any board."""


AnyMistake = Mistake | Member
TIE_RULES = "file order", "reverse order", "bid", "text"
"""How a solver orders bids whose hands it takes for equal."""


class Judged(NamedTuple):
    strength: Strength
    best: tuple[str, ...]
    is_changed: bool = False
    """Whether any step of a mistake did anything."""
    is_false: bool = False
    """Whether some of its cards were raised to its category, though they don't have that."""


class Verdict(NamedTuple):
    winners: tuple[int, ...]
    rungs: tuple[int, ...]
    best: tuple[tuple[str, ...], ...]


class Solver(NamedTuple):
    game: Game
    mistakes: tuple[AnyMistake, ...] = ()
    ties: str = TIE_RULES[0]

    def strength(self, cards: Cards) -> Strength:
        """Returns what it sorts a hand by."""
        if not self.mistakes:
            return _right_strength(self.game, tuple(cards))
        game, members = self.game, [each for each in self.mistakes if isinstance(each, Member)]
        for member in members:
            cards = [member.new_cards.get(it, it) for it in cards] if member.new_cards else cards
        if len(members) < len(self.mistakes):
            place, found = self.judge(cards).strength
        else:
            place, found = _right_strength(game, tuple(cards))
        for member in members:
            if member.change:
                place, digits = member.change(place, list(digits_of(game, found)))
                found = tuple(map(int, digits))
        return int(place), found

    def judge(self, cards: Cards) -> Judged:
        """Applies only the steps of its `Mistake`s."""
        steps = tuple([each for each in self.mistakes if isinstance(each, Mistake)])
        try:
            return _judged(self.game, steps, tuple(cards))
        except RuleError:
            raise
        except RULE_FAILURES as error:
            raise raised(error, self.game.ruleset._defined_at, _IN_A_MISTAKE) from None

    def in_turn(self) -> tuple[AnyMistake, ...]:
        """Returns its two mistakes, if one of them acts wholly before the other. Otherwise ()."""
        match self.mistakes:
            case Mistake() as a, Mistake() as b if not (a.keeps and b.sees):
                return a, b
            case Mistake() as a, Mistake() as b if not (a.sees or b.keeps):
                return b, a
        return ()

    def order(self, bids: Sequence[Bid]) -> list[int]:
        """Returns the bids' indexes in the order that this solver ranks them, from rank 1."""
        ties = tie_keys(self.game, bids, self.ties)
        keys = [(self.strength(bid.cards), tie) for bid, tie in zip(bids, ties, strict=True)]
        return self.reordered(sorted(range(len(bids)), key=keys.__getitem__))

    def reordered(self, order: list[int]) -> list[int]:
        with running_plugin(self.game.ruleset._defined_at, _IN_A_MISTAKE):
            for each in self.mistakes:
                order = each.ranks(order) if isinstance(each, Mistake) and each.ranks else order
        return order

    def total(self, bids: Sequence[Bid]) -> int:
        return sum(rank * bids[index].amount for rank, index in enumerate(self.order(bids), 1))

    def winners(self, hands: Showing) -> tuple[int, ...]:
        strengths = list(map(self.strength, hands))
        best = max(strengths)
        return tuple(index for index, each in enumerate(strengths) if each == best)

    def verdict(self, hands: Showing) -> Verdict:
        strengths, best, *_ = zip(*map(self.judge, hands), strict=True)
        return Verdict(self.winners(hands), tuple(place for place, _ in strengths), best)


def tie_keys(game: Game, bids: Sequence[Bid], rule: str) -> Sequence[Any]:
    if rule == "text":
        return [game.deck.write(bid.cards) for bid in bids]
    if rule == "bid":
        return [bid.amount for bid in bids]
    return range(len(bids)) if rule == "file order" else range(len(bids), 0, -1)


@cached_in_game(1 << 16)
def _right_strength(game: Game, cards: tuple[int, ...]) -> Strength:
    is_seat = not game.whole_sizes and len(cards) > game.board
    return memo_of(game).strength(cards, game.board * is_seat)


@cached_in_game(1 << 16)
def _judged(game: Game, mistakes: tuple[Mistake, ...], cards: tuple[int, ...]) -> Judged:
    if not _can_be_modelled(game):
        hand = Hand(game, cards, 0 if game.whole_sizes else game.board)
        return Judged(strength_of(hand), hand.best)
    strength, best, is_changed, false_rungs = NOTHING, None, False, set()
    for known, right in _readings(game, cards):
        reading: Reading | None = right
        for mistake in mistakes:
            reading = mistake.sees(reading) if mistake.sees and reading else reading
        is_same = reading is right or reading == right
        is_changed |= not is_same
        if reading:
            found = known if is_same else _strength(game, reading)
            false_rungs |= {found[0]} if found[0] > known[0] else set()
            if best is None or found > strength:
                strength, best = found, reading
    if best is None:
        return Judged(NOTHING, (), True)
    for mistake in mistakes:
        if mistake.keeps and (kept := mistake.keeps(best)) != best:
            strength, best, is_changed = (strength[0], tiebreak(game, _shape(kept))), kept, True
    spelt = tuple([best.hand[place] for place in best.places])
    return Judged(strength, spelt, is_changed, strength[0] in false_rungs)


def _can_be_modelled(game: Game) -> bool:
    wild_suits = game.deck.wild and game.deck.suits
    return game.plays_any and not (wild_suits or game.allows or game.second_half)


@cached_in_game()
def mistakes_of(game: Game) -> tuple[Mistake, ...]:
    """Returns the game's mistakes that apply to it. There are none if it has no `Reading`s."""
    if not _can_be_modelled(game):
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
