"""The *patterns* of suits that a shape's cards may have, and which of them a rule can tell apart.

A pattern has a suit for each of `shape.ranks`. Read as digits, they give its number.
"""

from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np

from handrank.lookup.hidden import Hidden, PartlyShownSuits
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.rules.game import Game, Places, cached_in_game

Shown = frozenset[int | str]
"""The positions whose suits a rule has read, and "by_suit" if it has read that."""


class Form(NamedTuple):
    """All that the patterns of a shape depend on."""

    groups: tuple[int, ...]
    flush: bool
    own: Places = ()
    shared: Places = ()
    """If the rule tells sides: the positions of each side's cards, highest first."""


class Examples(NamedTuple):
    """One example of each set of patterns that agree in what is shown."""

    suits: list[list[int]]
    letters: list[Any]
    """What each shows as `shape.suits`."""
    by_side: list[tuple[list[Any], list[Any]]]
    """The suits that each shows in `shape.own` and `shape.shared`."""
    example_of: Array
    """For each pattern, the index of its example; or -1, if this form can't have it."""


@cached_in_game(4096)
def examples_of(game: Game, form: Form, shown: Shown) -> Examples:
    deck, (groups, flush, own, shared), size = game.deck, form, sum(form.groups)
    spans = [range(end - n, end) for n, end in zip(groups, accumulate(groups), strict=True)]
    # Cards of one rank have their suits in falling order, but each side's go by themselves.
    runs = [list(run) for span in spans for _, run in groupby(span, shared.__contains__)]
    for span in spans:
        if list(span) not in runs and not shown.isdisjoint(span):
            shown |= set(span)
    every = np.indices([deck.suit_codes] * size, np.int8).reshape(size, -1)
    patterns = np.vstack([-np.sort(-every[run], axis=0) for run in runs])
    counts = np.array(
        [[(patterns[span] == s).sum(axis=0) for s in range(deck.suit_codes)] for span in spans]
    )
    is_flush = (patterns == patterns[0]).all(axis=0) & (groups[0] == 1 or deck.decks > 1)
    possible = np.isin(patterns, list(map(deck.coded_suits.index, deck.suits))).all(axis=0)
    possible &= (is_flush == flush) & (bool(deck.wild) | (counts <= deck.decks).all(axis=(0, 1)))

    facts: list[Any] = [patterns[[it for it in range(size) if it in shown]], [possible]]
    if "by_suit" in shown:
        facts.append(np.sort(np.ravel_multi_index(counts, [n + 1 for n in groups]), axis=0))
    keys: Any = keys_of(np.vstack(facts)[:, possible]) if possible.any() else []
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    example_of = np.full(len(possible), -1)
    example_of[possible] = inverse
    chosen = patterns[:, possible][:, firsts]
    by_rank = np.vstack([-np.sort(-chosen[span], axis=0) for span in spans]).T.tolist()
    letters: list[Any] = ["".join([deck.coded_suits[suit] for suit in each]) for each in by_rank]
    if not shown >= set(range(size)):
        letters = [PartlyShownSuits(each, shown) for each in letters]
    suits, hidden = chosen.T.tolist(), list(map(Hidden, range(size)))

    def of_side(side: Places, pattern: list[int]) -> list[Any]:
        return [deck.coded_suits[pattern[it]] if it in shown else hidden[it] for it in side]

    by_side = [(of_side(own, each), of_side(shared, each)) for each in suits]
    return Examples(suits, letters, by_side, example_of)
