"""Asking a rule about one shape with every pattern of suits, in as few questions as it allows.

The rule is first shown no suits. Each time that it reads one, such as `shape.suits[0]`, it is asked
again with that one shown. Patterns that agree on all that it reads then share one question.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from handrank.lookup.multisets import Array
from handrank.rules.evaluator import Strength
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, cached_in_game
from handrank.rules.shape import HiddenFactError, Shape, show_suits

Shown = frozenset[int | str]
"""The positions in `shape.suits` that a rule has read, and "by_suit" if it has read that."""


class PartlyShownSuits:
    """Stands in for the string `shape.suits`. Using more of it than is shown raises an error."""

    def __init__(self, letters: str, shown: Shown) -> None:
        self._letters, self._shown = letters, shown

    def __len__(self) -> int:
        return len(self._letters)

    def __getitem__(self, index: Any) -> str:
        found = range(len(self._letters))[index]
        if hidden := {*(found if isinstance(found, range) else [found])} - self._shown:
            raise HiddenFactError(*hidden)
        return self._letters[index]

    def _needs_all(self, *_: object) -> NoReturn:
        raise HiddenFactError(*range(len(self._letters)))

    # Any other use is a `TypeError`, which also gets the whole string shown.
    __contains__ = __eq__ = __hash__ = __repr__ = __getattr__ = _needs_all
    __class__ = property(_needs_all)


class Questions(NamedTuple):
    """One example of each set of patterns that a rule can't tell apart."""

    suits: list[list[int]]
    """Each example's suits, in the order of `shape.ranks`."""
    letters: list[Any]
    """What each shows as `shape.suits`."""
    example_of: Array
    """For each pattern, the index of its example; or -1, if this shape can't have it."""


def ask_about_suits(
    game: Game, shape: Shape, judge: Callable[[Shape], Strength]
) -> tuple[list[Strength], Array]:
    """Returns the strength of each example, and `Questions.example_of`. It changes the shape."""
    shown: Shown = frozenset()
    everything = frozenset(range(len(shape.ranks)))
    while True:
        questions, found = _questions(game, shape.groups, shape.flush, shown), []
        try:
            for suits, letters in zip(questions.suits, questions.letters, strict=True):
                if "by_suit" in shown:
                    show_suits(shape, shape.ranks, suits, game.deck.coded_suits)
                shape.suits = letters
                found.append(judge(shape))
            return found, questions.example_of
        except HiddenFactError as hidden:
            if not set(hidden.args) <= {*everything, "by_suit"}:
                raise
            shown |= set(hidden.args)
        except RuleError:
            if shown >= everything:
                raise
            shown |= everything


@cached_in_game()
def _questions(game: Game, groups: tuple[int, ...], flush: bool, shown: Shown) -> Questions:
    deck, size = game.deck, sum(groups)
    patterns = np.indices([deck.suit_codes] * size, np.int8).reshape(size, -1)
    by_group = [-np.sort(-rows, axis=0) for rows in np.split(patterns, np.cumsum(groups)[:-1])]
    patterns = np.vstack(by_group)
    counts = np.array(
        [[(rows == s).sum(axis=0) for s in range(deck.suit_codes)] for rows in by_group]
    )
    is_flush = (patterns == patterns[0]).all(axis=0) & (groups[0] == 1 or deck.decks > 1)
    possible = np.isin(patterns, list(map(deck.coded_suits.index, deck.suits))).all(axis=0)
    possible &= (is_flush == flush) & (bool(deck.wild) | (counts <= deck.decks).all(axis=(0, 1)))

    facts: list[Any] = [
        patterns[[position for position in range(size) if position in shown]],
        [possible],
    ]
    if "by_suit" in shown:
        facts.append(np.sort(np.ravel_multi_index(counts, [n + 1 for n in groups]), axis=0))
    keys = np.vstack(facts)[:, possible]
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True, axis=1)
    example_of = np.full(len(possible), -1)
    example_of[possible] = inverse.ravel()
    suits = patterns[:, possible][:, firsts].T.tolist()
    letters: list[Any] = ["".join([deck.coded_suits[suit] for suit in each]) for each in suits]
    if not shown >= set(range(size)):
        letters = [PartlyShownSuits(each, shown) for each in letters]
    return Questions(suits, letters, example_of)
