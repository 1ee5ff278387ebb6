"""The strengths of the hands for which a rule reads suits, or whose cards are whose.

A hand is as strong as the best way to play it: with each value for its wild cards, and with the ace
high or low. Hands that can be played in the same way share the rule's answers about it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from handrank.lookup.asking import Asker, facts_of
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.suit_patterns import Form
from handrank.rules import evaluator
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game, Places
from handrank.rules.shape import HiddenFactError, Shape, shape_of
from handrank.rules.wilds import natural_values, played_values


class Answers(NamedTuple):
    """A rule's answers for one shape: where they start in the numbering, and each pattern's."""

    start: int
    example_of: Array


class Way(NamedTuple):
    """One way to play a hand."""

    answers: Answers
    positions: list[int]
    """Where each of the hand's cards is in `shape.ranks`."""


class SuitedHands:
    def __init__(self, game: Game, numbering: Numbering) -> None:
        self._game, self._numbering = game, numbering
        self._askers: list[Asker[Any]] = []
        self._on_rung = cache(lambda rung: self._asker(partial(_on_rung, game, rung)))
        self._in_full = cache(lambda *facts: self._asker(partial(_strength, game, *facts)))
        # Each of a game's points is asked about by itself, since each reads less than their sum.
        points = [
            (scoring, it) for scoring in filter(None, [game.scoring]) for it in scoring.points
        ]
        self._worths = [
            Asker(game, partial(it.worth, each), self._as_arrays) for it, each in points
        ]
        self._arrays: dict[object, tuple[Array, Array]] = {}
        self._by_scores: dict[object, Answers] = {}

    @property
    def asked(self) -> int:
        """How many questions there have been, as `Asker` counts them."""
        return sum(each.asked for each in (*self._askers, *self._worths))

    def ways(self, symbols: str, flush: bool, shared: int) -> list[Way]:
        """Asks the rule about every way to play such hands. The last `shared` are the board's."""
        natural = natural_values(self._game.deck, symbols)
        return list(self._ways(natural, len(symbols) - len(natural), flush, shared))

    def strengths(self, ways: list[Way], natural: int, numbers: Array) -> Array:
        """Returns the number of each pattern's strength, given those of the finished numbering.

        It has an axis for the suit of each of the `natural` cards that aren't wild.
        """
        suits = self._game.deck.suit_codes
        best = np.zeros([suits] * natural, numbers.dtype)
        for (start, example_of), positions in ways:
            found = numbers[start + example_of] * (example_of >= 0)
            by_card = found.reshape([suits] * len(positions)).transpose(positions)
            best = np.maximum(best, by_card.max(axis=tuple(range(natural, len(positions)))))
        return best

    def _ways(self, natural: list[int], wilds: int, flush: bool, shared: int) -> Iterator[Way]:
        game = self._game
        for high in played_values(game.deck, natural, wilds):
            low = evaluator.with_low_ace(game, high)
            can_be_flush = flush and evaluator.fit_in_a_suit(game.deck, high)
            for values in filter(None, [high, low]):
                order = sorted(
                    range(len(high)), key=lambda i: (-values.count(values[i]), -values[i])
                )
                positions = list(map(order.index, range(len(order))))
                sides = _sides(values, positions, shared) if game.tells_sides else ((), ())
                for suited in {can_be_flush, can_be_flush and not wilds}:
                    shape = shape_of(values, suited, None, wilds)
                    form = Form(shape.groups, suited, *sides)
                    if answers := self._answers(shape, form, is_wheel=values is low):
                        yield Way(answers, positions)

    def _answers(self, shape: Shape, form: Form, is_wheel: bool) -> Answers | None:
        """None if the rule never allows this shape's wild cards."""
        game, facts, is_allowed = self._game, facts_of(self._game, shape, form), False
        with suppress(HiddenFactError):
            if not (is_allowed := evaluator.is_allowed(game, shape)):
                return None
        # Mostly only the tiebreak reads suits, and then the category is asked for just once.
        with suppress(HiddenFactError):
            if is_allowed and not is_wheel and (rung := evaluator.rung(game, shape)) >= 0:
                if game.scoring:
                    return self._added_up(form, facts, game.scoring.later_digits(shape))
                return self._on_rung(rung).answers(form, facts)
        return self._in_full(is_wheel, is_allowed).answers(form, facts)

    def _added_up(self, form: Form, facts: dict[str, Any], later: tuple[int, ...]) -> Answers:
        """`later` is what follows the score in a tiebreak."""
        parts = [asker.answers(form, facts) for asker in self._worths]
        if (key := (*map(id, parts), later)) not in self._by_scores:
            possible = parts[0][1] >= 0
            scores: Any = sum(worths.take(example_of) for worths, example_of in parts)
            example_of = np.full(len(scores), -1, np.int32)
            distinct, example_of[possible] = np.unique(scores[possible], return_inverse=True)
            digits = ((score, *later) for score in distinct.tolist())
            found = map(evaluator.opposite, digits) if self._game.lowest_wins else digits
            self._by_scores[key] = self._numbered([(0, each) for each in found], example_of)
        return self._by_scores[key]

    def _as_arrays(self, worths: list[int], example_of: Array) -> tuple[Array, Array]:
        """Equal answers give one object. Its last worth is for patterns that can't be dealt."""
        if (key := (*worths, id(example_of))) not in self._arrays:
            self._arrays[key] = np.array([*worths, 0], np.int64), example_of
        return self._arrays[key]

    def _asker(self, question: Callable[[Shape], Strength]) -> Asker[Answers]:
        self._askers.append(asker := Asker(self._game, question, self._numbered))
        return asker

    def _numbered(self, found: list[Strength], example_of: Array) -> Answers:
        return Answers(self._numbering.add(found or [NOTHING]), example_of)


def _sides(values: Sequence[int], positions: list[int], shared: int) -> tuple[Places, Places]:
    """Returns `Form.own` and `Form.shared`."""
    cards, own = sorted(range(len(values)), key=lambda i: -values[i]), len(values) - shared
    return tuple([positions[i] for i in cards if i < own]), tuple(
        [positions[i] for i in cards if i >= own]
    )


def _strength(game: Game, is_wheel: bool, is_allowed: bool, shape: Shape) -> Strength:
    if is_wheel and not evaluator.straight_matters(game, shape):
        return NOTHING
    is_allowed = is_allowed or evaluator.is_allowed(game, shape)
    return evaluator.strength(game, shape) if is_allowed else NOTHING


def _on_rung(game: Game, rung: int, shape: Shape) -> Strength:
    return rung, evaluator.tiebreak(game, shape)
