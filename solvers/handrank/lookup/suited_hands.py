"""Finding the strengths of hands for which a rule reads suits, or which cards are the board's.

Such a hand has a strength for each *pattern*: each way to give its cards suits. It may also have
several *ways to play*: with each value for its wild cards, and with an ace high or low. Each way is
one shape, and the rule is asked about all the patterns of that shape (see `hidden_facts.py`).
`best_by_pattern` then takes the best way for each pattern.

For example, 9, K and a joker can play as K-9-A, K-K-9, K-9-Q and ten more. The way K-K-9 has the
cards at the positions 2, 0 and 1 of `shape.ranks`, and the rule gives it an answer for each pattern
of three suits. The joker may take any suit, so 9h Kc and a joker gets the best of the four answers
in which position 2 is a heart and position 0 is a club. Those same answers serve the hands K-K-9,
and K with two jokers, so the rule isn't asked about them again.

A *shape* has the facts that a rule may read, and its `Form` is what its patterns depend on. A
*strength* is a *rung* (a category's number) and a tiebreak. A `Numbering` collects strengths, to
give each a number at the end. An `Asker` puts one *question* (a function of a shape) to the rule
for all of a shape's patterns, and reuses the answers for other shapes where it can.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from handrank.lookup.hidden_facts import Asker, RankFacts, rank_facts_of
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.suit_patterns import IMPOSSIBLE, Form
from handrank.rules import evaluator
from handrank.rules.evaluator import NO_RUNG, NOTHING, Strength
from handrank.rules.game import Game, Places
from handrank.rules.scoring import Scoring
from handrank.rules.shape import HiddenFactError, Shape, shape_of
from handrank.rules.wilds import natural_values, played_values


class PatternAnswers(NamedTuple):
    """The strengths that a rule gave to the patterns of one shape. They are in a `Numbering`."""

    first_index: int
    """The index of the first strength in the numbering. The others follow it."""
    answer_of_pattern: Array
    """`[pattern]`: how far after the first its strength is, or `IMPOSSIBLE`."""


class WayToPlay(NamedTuple):
    """One way to play a hand: the answers for its shape, and how the hand's cards fit that."""

    answers: PatternAnswers
    positions: list[int]
    """For each of the hand's cards, with the wild ones last, its position in `shape.ranks`."""


class SuitedHands:
    """Asks a rule about the patterns of hands, and adds its answers to a numbering."""

    def __init__(self, game: Game, numbering: Numbering) -> None:
        self._game = game
        self._numbering = numbering
        self._askers: dict[object, Asker[PatternAnswers]] = {}
        """The asker of each question so far. Its key is the function and its fixed arguments."""
        self._scorer = _PatternScorer(game, game.scoring, numbering) if game.scoring else None

    @property
    def questions_asked(self) -> int:
        """How many of the rule's answers depended on ranks. With too many, the caller gives up."""
        askers: list[Asker[Any]] = list(self._askers.values())
        if self._scorer:
            askers += self._scorer.askers
        return sum(asker.questions_asked for asker in askers)

    def ways_to_play(self, symbols: str, flush: bool, shared: int) -> list[WayToPlay]:
        """Asks the rule about each way to play these symbols, whose last `shared` are the board's.

        `symbols` has a letter for each card's rank, or `*` if it is wild. `flush` says whether the
        cards that aren't wild are of one suit.
        """
        game = self._game
        natural = natural_values(game.deck, symbols)
        wilds = len(symbols) - len(natural)
        ways = []
        for values in played_values(game.deck, natural, wilds):
            if not (flush and evaluator.fit_in_a_suit(game.deck, values)):
                flush_values = [False]
            elif wilds:  # A wild card may take another suit than the rest.
                flush_values = [False, True]
            else:
                flush_values = [True]
            ways += self._ways_with(values, flush_values, wilds, shared, is_wheel=False)
            wheel = evaluator.with_low_ace(game, values)
            if wheel:
                ways += self._ways_with(wheel, flush_values, wilds, shared, is_wheel=True)
        return ways

    def _ways_with(
        self,
        values: Sequence[int],
        flush_values: list[bool],
        wilds: int,
        shared: int,
        *,
        is_wheel: bool,
    ) -> list[WayToPlay]:
        """Returns a way to play for each of `flush_values`, in which the cards have these values.

        The last `wilds` cards are wild, or the last `shared` are the board's. `is_wheel` says that
        an ace is played low. A way is left out if the rule forbids its wild cards to play so.
        """
        positions = _positions_in_shape(values)
        own_positions: Places = ()
        shared_positions: Places = ()
        if self._game.tells_sides:  # The rule reads `shape.own` or `shape.shared`.
            own_positions, shared_positions = _positions_by_side(values, positions, shared)
        ways = []
        for flush in flush_values:
            shape = shape_of(values, flush, dealt=None, wilds=wilds)
            form = Form(shape.groups, flush, own=own_positions, shared=shared_positions)
            answers = self._answers_for(shape, form, is_wheel=is_wheel)
            if answers:
                ways.append(WayToPlay(answers, positions))
        return ways

    def _answers_for(self, shape: Shape, form: Form, *, is_wheel: bool) -> PatternAnswers | None:
        """Returns the strengths of a shape's patterns, or None if its wild cards aren't allowed.

        The shape has no suits. Whatever the rule can say without them is asked only once, here.
        """
        game = self._game
        facts = rank_facts_of(game, shape, form)
        try:
            if not evaluator.is_allowed(game, shape):
                return None
            must_check_wilds = False
        except HiddenFactError:  # The limit on wild cards reads suits, so test it on each pattern.
            must_check_wilds = True

        if not (must_check_wilds or is_wheel):
            # Mostly the category needs no suits, and only the tiebreak or the points do.
            try:
                rung = evaluator.rung(game, shape)
                if rung != NO_RUNG and self._scorer:
                    return self._scorer.answers(shape, form, facts)
                if rung != NO_RUNG:
                    return self._asker(_strength_on_rung, rung).answers(form, facts)
            except HiddenFactError:
                pass  # The category, or the order of equal scores, does need suits.
        return self._asker(_strength_in_full, is_wheel, must_check_wilds).answers(form, facts)

    def _asker(self, function: Callable[..., Strength], *arguments: int) -> Asker[PatternAnswers]:
        """Returns the one asker whose question is `function(game, *arguments, shape)`."""
        key = (function, arguments)
        if key not in self._askers:
            question = partial(function, self._game, *arguments)
            store = partial(_add_answers, self._numbering)
            self._askers[key] = Asker(self._game, question=question, store=store)
        return self._askers[key]


def best_by_pattern(
    ways: list[WayToPlay], natural_count: int, suit_count: int, numbers: Array
) -> Array:
    """Returns the number of a hand's best strength, for each way to give its natural cards suits.

    A *natural* card is one that isn't wild, and the result has an axis for the suit of each.
    `numbers` has the number at each index of the numbering. A pattern that can't be dealt gets 0.
    """
    best = np.zeros([suit_count] * natural_count, numbers.dtype)
    for (first_index, answer_of_pattern), positions in ways:
        by_pattern = numbers[first_index + answer_of_pattern] * (answer_of_pattern != IMPOSSIBLE)
        # Give each position an axis for its suit, and order the axes as the hand's cards.
        by_card = by_pattern.reshape([suit_count] * len(positions)).transpose(positions)
        # Each wild card takes whichever suit is best.
        wild_axes = tuple(range(natural_count, len(positions)))
        best = np.maximum(best, by_card.max(axis=wild_axes))
    return best


def _positions_in_shape(values: Sequence[int]) -> list[int]:
    """Returns where each card goes in `shape.ranks`, which has larger groups first, then higher.

    >>> _positions_in_shape([9, 13, 13])
    [2, 0, 1]
    """
    cards = range(len(values))
    group_sizes = [values.count(value) for value in values]
    in_shape_order = sorted(cards, key=values.__getitem__, reverse=True)
    in_shape_order.sort(key=group_sizes.__getitem__, reverse=True)
    return [in_shape_order.index(card) for card in cards]


def _positions_by_side(
    values: Sequence[int], positions: list[int], shared: int
) -> tuple[Places, Places]:
    """Returns the positions in `shape.ranks` of the player's own cards, and of the board's.

    The last `shared` cards are the board's. Each side is listed from its highest card down.
    """
    own_count = len(values) - shared
    highest_first = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    own_positions = [positions[card] for card in highest_first if card < own_count]
    shared_positions = [positions[card] for card in highest_first if card >= own_count]
    return tuple(own_positions), tuple(shared_positions)


def _strength_on_rung(game: Game, rung: int, shape: Shape) -> Strength:
    """Returns the strength of a shape whose category is already known."""
    return rung, evaluator.tiebreak(game, shape)


def _strength_in_full(game: Game, is_wheel: bool, must_check_wilds: bool, shape: Shape) -> Strength:
    """Returns a shape's strength, or `NOTHING` if the rule doesn't let the cards play this way."""
    # An ace may play low only if the straight that it makes counts for something.
    if is_wheel and not evaluator.straight_matters(game, shape):
        return NOTHING
    if must_check_wilds and not evaluator.is_allowed(game, shape):
        return NOTHING
    return evaluator.shape_strength(game, shape)


def _add_answers(
    numbering: Numbering, strengths: list[Strength], answer_of_pattern: Array
) -> PatternAnswers:
    """Adds a shape's strengths to the numbering, and returns where to find each pattern's.

    If no pattern can be dealt there are none, and `NOTHING` is added to keep the index valid.
    """
    return PatternAnswers(numbering.add(strengths or [NOTHING]), answer_of_pattern)


class _PatternPoints(NamedTuple):
    """What the patterns of one shape get for one of a game's `Points`."""

    amounts: Array
    """The rule's answers, and then a 0, which is what the index `IMPOSSIBLE` (-1) finds."""
    answer_of_pattern: Array
    """`[pattern]`: the index of its amount."""


class _PatternScorer:
    """Finds the strengths of a shape's patterns in a game with points, by adding up arrays.

    Each of the game's `Points` is asked about by itself, since it reads less than their sum does.
    In cribbage, fifteens read no suits, and a flush reads no ranks, so each needs few questions.
    """

    def __init__(self, game: Game, scoring: Scoring, numbering: Numbering) -> None:
        self._game = game
        self._scoring = scoring
        self._numbering = numbering
        self.askers = [
            Asker(game, question=partial(scoring.amount, points), store=self._intern)
            for points in scoring.points
        ]
        """For each of the game's `Points`, the asker of how much a shape gets for it."""
        self._interned: dict[object, _PatternPoints] = {}
        """The one object for each distinct set of answers: see `_intern`."""
        self._sums: dict[object, PatternAnswers] = {}
        """The sums so far: by the identities of what was added up, and by the tiebreak."""

    def answers(self, shape: Shape, form: Form, facts: RankFacts) -> PatternAnswers:
        """Returns the strengths of a shape's patterns.

        Raises `HiddenFactError` if the ruleset's own tiebreak, for equal scores, reads suits.
        """
        tiebreak = self._scoring.digits_after_score(shape)
        addends = [asker.answers(form, facts) for asker in self.askers]
        key = (*map(id, addends), tiebreak)  # Equal addends are one object: see `_intern`.
        if key not in self._sums:
            self._sums[key] = self._add_up(addends, tiebreak)
        return self._sums[key]

    def _add_up(self, addends: list[_PatternPoints], tiebreak: tuple[int, ...]) -> PatternAnswers:
        """Scores each pattern, and adds a strength to the numbering for each distinct score."""
        scores: Any = sum(addend.amounts.take(addend.answer_of_pattern) for addend in addends)
        is_possible = addends[0].answer_of_pattern != IMPOSSIBLE
        distinct_scores, score_indexes = np.unique(scores[is_possible], return_inverse=True)
        answer_of_pattern = np.full(len(scores), IMPOSSIBLE, np.int32)
        answer_of_pattern[is_possible] = score_indexes

        strengths: list[Strength] = []
        for score in distinct_scores.tolist():
            digits = (score, *tiebreak)
            ordered = evaluator.reversed_tiebreak(digits) if self._game.lowest_wins else digits
            strengths.append((0, ordered))  # A game with points has only the rung 0.
        return _add_answers(self._numbering, strengths, answer_of_pattern)

    def _intern(self, amounts: list[int], answer_of_pattern: Array) -> _PatternPoints:
        """Wraps a shape's amounts for one of the `Points`, and reuses the object for equal ones.

        Their sums can then be cached by the identities of the objects that were added up.
        """
        key = (*amounts, id(answer_of_pattern))
        if key not in self._interned:
            padded = np.array([*amounts, 0], np.int64)
            self._interned[key] = _PatternPoints(padded, answer_of_pattern)
        return self._interned[key]
