"""The strengths of the hands for which a rule reads suits.

A hand is as strong as the best way to play it: with each value for its wild cards, and with the ace
high or low. Hands that can be played in the same way share the rule's answers about it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.suit_patterns import ask_about_suits
from handrank.rules import evaluator
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game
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
        self._shared: dict[tuple[tuple[int, ...], bool], Answers] = {}

    def ways(self, symbols: str, flush: bool) -> list[Way]:
        """Asks the rule about every way to play the hands with this outline."""
        natural = natural_values(self._game.deck, symbols)
        return list(self._ways(natural, len(symbols) - len(natural), flush))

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

    def _ways(self, natural: list[int], wilds: int, flush: bool) -> Iterator[Way]:
        game = self._game
        for high in played_values(game.deck, natural, wilds):
            low = evaluator.with_low_ace(game, high)
            can_be_flush = flush and evaluator.fit_in_a_suit(game.deck, high)
            for values in filter(None, [high, low]):
                order = sorted(
                    range(len(high)), key=lambda i: (-values.count(values[i]), -values[i])
                )
                positions = list(map(order.index, range(len(order))))
                for suited in {can_be_flush, can_be_flush and not wilds}:
                    shape = shape_of(values, suited, None, wilds)
                    if answers := self._answers(shape, is_wheel=values is low):
                        yield Way(answers, positions)

    def _answers(self, shape: Shape, is_wheel: bool) -> Answers | None:
        """None if the rule never allows this shape's wild cards."""
        with suppress(HiddenFactError):
            if not evaluator.is_allowed(self._game, shape):
                return None
            if (key := (shape.ranks, shape.flush)) not in self._shared:
                without_wilds = shape_of(shape.ranks, shape.flush, None, None)
                self._shared[key] = self._ask(without_wilds, is_wheel, is_allowed=True)
            return self._shared[key]
        return self._ask(shape, is_wheel, is_allowed=False)

    def _ask(self, shape: Shape, is_wheel: bool, is_allowed: bool) -> Answers:
        judge = partial(self._strength, is_wheel, is_allowed)
        with suppress(HiddenFactError):
            # Mostly only the tiebreak reads suits, and then the category is asked for just once.
            if is_allowed and not is_wheel and (rung := evaluator.rung(self._game, shape)) >= 0:
                judge = partial(_on_rung, self._game, rung)
        found, example_of = ask_about_suits(self._game, shape, judge)
        return Answers(self._numbering.add(found or [NOTHING]), example_of)

    def _strength(self, is_wheel: bool, is_allowed: bool, shape: Shape) -> Strength:
        game = self._game
        if is_wheel and not evaluator.straight_matters(game, shape):
            return NOTHING
        is_allowed = is_allowed or evaluator.is_allowed(game, shape)
        return evaluator.strength(game, shape) if is_allowed else NOTHING


def _on_rung(game: Game, rung: int, shape: Shape) -> Strength:
    return rung, evaluator.tiebreak(game, shape)
