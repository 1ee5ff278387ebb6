"""Asking a rule one question about many shapes and every pattern of suits, as seldom as it allows.

The rule is first shown no ranks and no suits. Each time that it reads one, such as
`shape.suits[0]`, it is asked again with that shown too. Shapes and patterns that agree on all that
it has read then share one answer.

Stand-ins take the place of the suits that it isn't shown. A rule that could see through those gets
none: it is shown every suit as soon as it reads a fact that has any.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from handrank.lookup.hidden import Hidden, StandInError
from handrank.lookup.limits import MAX_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.suit_patterns import Examples, Form, Shown, examples_of
from handrank.rules.faults import RuleError
from handrank.rules.game import Game
from handrank.rules.shape import HiddenFactError, Shape, show_suits

T = TypeVar("T")
_SIDES = "own", "shared"
_HIDDEN_VALUES = {side: [Hidden(side) for _ in range(MAX_WIDTH)] for side in _SIDES}
"""Each card has a stand-in of its own, since Python takes any object to equal itself."""


class Asker(Generic[T]):
    def __init__(
        self, game: Game, question: Callable[[Shape], Any], keep: Callable[[list[Any], Array], T]
    ) -> None:
        """`keep` is given the answer for each example, and `Examples.example_of`."""
        self._game, self._question, self._keep = game, question, keep
        self._kept: dict[tuple[bool, tuple[str, ...]], dict[object, T]] = {}
        """By whether any suit was shown and which facts were; and then by their values."""
        self._reads_ranks = set[object]()
        """The groups and flushes for which it did. Those are shown their ranks from the start."""
        self.asked = 0
        """How many times it has asked, with any ranks shown."""

    def answers(self, form: Form, facts: dict[str, Any]) -> T:
        """`facts` is from `facts_of`."""
        # With no suit shown, it makes no difference which positions each side has.
        forms = (form.groups, form.flush, len(form.shared)), form
        for (has_suits, names), kept in self._kept.items():
            if (found := kept.get((forms[has_suits], *map(facts.get, names)))) is not None:
                return found
        shown, found = self._ask(form, facts)
        has_suits, names = not shown.issubset(facts), tuple(filter(shown.__contains__, facts))
        kept = self._kept.setdefault((has_suits, names), {})
        kept[forms[has_suits], *map(facts.get, names)] = found
        return found

    def _ask(self, form: Form, facts: dict[str, Any]) -> tuple[Shown, T]:
        shown: Shown = frozenset(["ranks"] if form[:2] in self._reads_ranks else [])
        suits = frozenset(range(len(facts["ranks"])))
        while True:
            examples = examples_of(self._game, form, shown.difference(facts))
            try:
                found = self._each_answer(form, facts, shown, examples)
            except HiddenFactError as hidden:
                needed = _needed_for(hidden, suits)
                if not needed <= {*suits, *facts, "by_suit"} or needed <= shown:
                    raise
                shown |= needed
            except RuleError:  # It may be the fault of a stand-in.
                if shown >= {*suits, *facts}:
                    raise
                shown |= set(facts) if shown >= suits else suits
            else:
                self.asked += len(found) * bool(shown & {"ranks", *_SIDES})
                if "ranks" in shown:
                    self._reads_ranks.add(form[:2])
                return shown, self._keep(found, examples.example_of)

    def _each_answer(
        self, form: Form, facts: dict[str, Any], shown: Shown, examples: Examples
    ) -> list[Any]:
        game = self._game
        has_every_suit = shown.issuperset(range(len(facts["ranks"])))
        allows_stand_ins = not game.habits.sees_through_stand_ins
        shows_suits = allows_stand_ins or has_every_suit
        shows_own, shows_shared = (
            game.tells_sides and shows_suits and (allows_stand_ins or side in shown)
            for side in _SIDES
        )
        plain_facts = [fact for fact in facts.items() if fact[0] in shown and fact[0] not in _SIDES]
        own = _values_shown(facts, "own", shown)
        shared = _values_shown(facts, "shared", shown)
        found = []
        for suits, letters, (own_suits, shared_suits) in zip(*examples[:3], strict=True):
            shape = Shape()  # A rule with a cache of its own would take a reused one for the last.
            shape.groups = form.groups
            shape.flush = form.flush
            for name, value in plain_facts:
                setattr(shape, name, value)
            if "by_suit" in shown:
                show_suits(shape, shape.ranks, suits, game.deck.coded_suits)
            if shows_own:
                shape.own = tuple(zip(own, own_suits, strict=True))
            if shows_shared:
                shape.shared = tuple(zip(shared, shared_suits, strict=True))
            if shows_suits:
                shape.suits = letters
            elif "by_suit" in shown:
                del shape.suits
            found.append(self._question(shape))
        return found


def _needed_for(hidden: HiddenFactError, suits: Shown) -> Shown:
    """Returns the facts that a rule must be shown, given the error with which it stopped.

    `suits` has the position of every card, and so stands for all their suits.
    """
    match hidden.args:
        case ("by_suit",):
            return frozenset(["by_suit", "ranks"])
        case ("suits",):
            return suits
        case ("own" | "shared" as side,) if not isinstance(hidden, StandInError):
            return suits | {side}
    return frozenset(hidden.args)


def _values_shown(facts: dict[str, Any], side: str, shown: Shown) -> Any:
    return facts[side] if side in shown else _HIDDEN_VALUES[side][: len(facts.get(side, ()))]


def facts_of(game: Game, shape: Shape, form: Form) -> dict[str, Any]:
    """Returns what a rule may ask of a shape, apart from its form and its suits.

    Here each side is only its cards' values.
    """
    facts = {"ranks": shape.ranks, "straight": shape.straight, "wilds": shape.wilds}
    for name, side in zip(_SIDES, (form.own, form.shared), strict=True) if game.tells_sides else ():
        facts[name] = tuple([shape.ranks[position] for position in side])
    return facts
