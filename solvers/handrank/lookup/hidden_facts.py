"""Asking a rule one question about many shapes and all their patterns of suits, in few calls.

A *shape* has the facts about a hand that a rule may read. The rule is first shown only its *form*:
`groups` (how many cards there are of each rank) and `flush`. When it reads a hidden fact it is
stopped, and is asked again with that fact shown too. Once it gets to the end, its answer holds for
every shape and every *pattern* (a suit for each card) that agree on the facts that it was shown.

Take a rule that gives a point if the top card is a spade, and the ranks K-9-4 with no flush. Shown
no suits, it is stopped at `shape.suits[0]`. It is then asked four times, once for each suit of that
card, and those answers cover all 64 patterns:

>>> from handrank.registry import find
>>> from handrank.rules.shape import shape_of
>>> game = find("threecard")
>>> calls = []
>>> def top_is_a_spade(shape):
...     calls.append(shape)
...     return int(shape.suits[0] == "s")
>>> asker = Asker(game, top_is_a_spade, store=lambda answers, answer_of_pattern: answers)
>>> def ask(*values):
...     shape = shape_of(values, flush=False, dealt=None, wilds=0)
...     form = Form(shape.groups, shape.flush)
...     return asker.answers(form, rank_facts_of(game, shape, form)), len(calls)
>>> ask(13, 9, 4)
([0, 0, 0, 1], 5)

It never read the ranks, so the same answers serve for Q-7-2, with no more calls:

>>> ask(12, 7, 2)
([0, 0, 0, 1], 5)

`shape.own` and `shape.shared` are the two *sides*: the player's cards, and the board's. Their
values, and single suits, are hidden behind *stand-ins*, which raise an error when they are used
(`stand_ins.py`). Code such as `is` or `except` could use a stand-in with no error showing. A rule
with such code gets no stand-ins, and is shown every suit as soon as it reads any. A set named
`shown` has the names of facts, and the positions whose suits are shown.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from handrank.lookup.limits import MAX_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.stand_ins import FactStandIn, StandInError
from handrank.lookup.suit_patterns import Form, Shown, SuitExample, examples_of
from handrank.rules.faults import RuleError
from handrank.rules.game import Game
from handrank.rules.shape import HiddenFactError, Shape, show_suits

T = TypeVar("T")

RankFacts = dict[str, Any]
"""By name, the facts of a shape that depend on its ranks. "own" and "shared" have only values."""

_SIDES = ("own", "shared")
_VALUE_STAND_INS = {side: [FactStandIn(side) for _ in range(MAX_WIDTH)] for side in _SIDES}
"""A stand-in for each card's value.

Cards can't share one: when Python compares tuples, it takes an item to equal itself without asking.
"""


def rank_facts_of(game: Game, shape: Shape, form: Form) -> RankFacts:
    """Returns all that a rule may read of a shape, apart from its form and its suits."""
    facts: RankFacts = {"ranks": shape.ranks, "straight": shape.straight, "wilds": shape.wilds}
    if game.tells_sides:  # The rule reads `shape.own` or `shape.shared`.
        facts["own"] = tuple([shape.ranks[position] for position in form.own])
        facts["shared"] = tuple([shape.ranks[position] for position in form.shared])
    return facts


class _FactsRead(NamedTuple):
    """What a rule had to be shown before it answered, and so all that its answers depend on."""

    any_suit: bool
    """Whether it was shown the suit of any card."""
    names: tuple[str, ...]
    """The names of the rank facts that it was shown."""

    def key(self, form: Form, facts: RankFacts) -> tuple[object, ...]:
        """Returns what another shape must have in common with this one, to share its answers."""
        values = map(facts.get, self.names)
        if self.any_suit:
            return form, *values
        # With no suit shown, it makes no difference which positions each side has.
        return form.groups, form.flush, len(form.shared), *values


class Asker(Generic[T]):
    """Puts one question to a rule, such as its tiebreak, and reuses the answers where it can."""

    def __init__(
        self, game: Game, question: Callable[[Shape], Any], store: Callable[[list[Any], Array], T]
    ) -> None:
        """Makes an asker for `question`, which calls the rule on one shape.

        `store` turns one shape's answers into what `answers` returns, which can't be None. It is
        given a list of the rule's answers, and an array with each pattern's index into that list.
        """
        self._game = game
        self._question = question
        self._store = store
        self._stored: dict[_FactsRead, dict[object, T]] = {}
        """The answers so far: by which facts the rule read, and then by their `key`."""
        self._forms_needing_ranks: set[tuple[tuple[int, ...], bool]] = set()
        """The groups and flush of shapes whose ranks were read. Later ones show theirs at once."""
        self.questions_asked = 0
        """How many questions the rule was asked with ranks shown. Few are asked without."""

    def answers(self, form: Form, facts: RankFacts) -> T:
        """Returns the stored answers for every pattern of a shape. It asks the rule if need be."""
        for facts_read, by_key in self._stored.items():
            stored = by_key.get(facts_read.key(form, facts))
            if stored is not None:
                return stored
        shown, stored = self._ask(form, facts)
        names = tuple([name for name in facts if name in shown])
        # Whatever was shown besides the rank facts is a suit, or `by_suit`.
        facts_read = _FactsRead(any_suit=not shown.issubset(facts), names=names)
        self._stored.setdefault(facts_read, {})[facts_read.key(form, facts)] = stored
        return stored

    def _ask(self, form: Form, facts: RankFacts) -> tuple[Shown, T]:
        """Shows the rule more and more until it answers. Returns what it saw, and its answers."""
        every_suit: Shown = frozenset(range(sum(form.groups)))
        shown: Shown = frozenset()
        if (form.groups, form.flush) in self._forms_needing_ranks:
            shown = frozenset(["ranks"])
        while True:
            # One example stands for all the patterns that agree on the suits that are shown.
            examples, example_of_pattern = examples_of(self._game, form, shown.difference(facts))
            try:
                answers = self._ask_about_examples(form, facts, shown, examples)
                break
            except HiddenFactError as error:
                needed = _facts_needed(error, every_suit)
                can_be_shown = needed <= {*every_suit, *facts, "by_suit"}
                if not can_be_shown or needed <= shown:  # Asking again would not help.
                    raise
                shown |= needed
            except RuleError:
                # A stand-in may have caused the error, so show the suits, and then all the facts.
                # If the rule fails even then, the fault is its own.
                if not shown.issuperset(every_suit):
                    shown |= every_suit
                elif not shown.issuperset(facts):
                    shown |= set(facts)
                else:
                    raise
        if not shown.isdisjoint(("ranks", *_SIDES)):
            self.questions_asked += len(answers)
        if "ranks" in shown:
            self._forms_needing_ranks.add((form.groups, form.flush))
        return shown, self._store(answers, example_of_pattern)

    def _ask_about_examples(
        self, form: Form, facts: RankFacts, shown: Shown, examples: list[SuitExample]
    ) -> list[Any]:
        """Returns the rule's answer for each example pattern, with only the facts in `shown`."""
        game = self._game
        # A partly hidden fact has stand-ins in it, or is left unset if the rule can't have those.
        allows_stand_ins = not game.habits.sees_through_stand_ins
        sets_suits = allows_stand_ins or shown.issuperset(range(sum(form.groups)))
        sets_sides = game.tells_sides and sets_suits
        sets_own = sets_sides and (allows_stand_ins or "own" in shown)
        sets_shared = sets_sides and (allows_stand_ins or "shared" in shown)
        sets_by_suit = "by_suit" in shown
        own_values = _values_of_side("own", facts, shown)
        shared_values = _values_of_side("shared", facts, shown)
        whole_facts = [
            (name, value) for name, value in facts.items() if name in shown and name not in _SIDES
        ]

        answers = []
        for example in examples:
            shape = Shape()  # Always a new one, since a rule may cache its answers by shape.
            shape.groups = form.groups
            shape.flush = form.flush
            for name, value in whole_facts:
                setattr(shape, name, value)
            if sets_by_suit:
                show_suits(shape, shape.ranks, example.suit_codes, game.deck.coded_suits)
                del shape.suits  # Only `by_suit` is wanted of the two that were just set.
            if sets_suits:
                shape.suits = example.letters
            if sets_own:
                shape.own = tuple(zip(own_values, example.own_suits, strict=True))
            if sets_shared:
                shape.shared = tuple(zip(shared_values, example.shared_suits, strict=True))
            answers.append(self._question(shape))
        return answers


def _facts_needed(error: HiddenFactError, every_suit: Shown) -> Shown:
    """Returns what a rule must be shown, given the error that stopped it.

    `every_suit` has the position of every card, and so stands for all their suits.
    """
    if isinstance(error, StandInError):
        return frozenset(error.args)
    match error.args:
        case ("by_suit",):  # It holds the cards' values, so it gives their ranks away.
            return frozenset(["by_suit", "ranks"])
        case ("suits",):
            return every_suit
        case ("own" | "shared" as side,):  # A side's cards have both values and suits.
            return every_suit | {side}
    return frozenset(error.args)


def _values_of_side(side: str, facts: RankFacts, shown: Shown) -> Any:
    """Returns the values for `shape.own` or `shape.shared`, or stand-ins if they aren't shown."""
    values = facts.get(side, ())
    return values if side in shown else _VALUE_STAND_INS[side][: len(values)]
