"""The patterns of suits that a shape's cards may have, and which of them a rule can tell apart.

A *pattern* gives a suit to each position of `shape.ranks`. Read as digits, with c, d, h and s as 0
to 3, its suits are the pattern's number: for K-9-4, Kc 9d 4s is 013 in base 4, which is 7.

A rule that has been shown only some suits must answer alike for all the patterns that agree on
those. So it is asked about one *example* of each such set. Three cards have 64 patterns, but a
rule that reads only `shape.suits[0]` needs four examples:

>>> from handrank.registry import find
>>> no_pair = Form(groups=(1, 1, 1), flush=False)
>>> examples, example_of_pattern = examples_of(find("threecard"), no_pair, frozenset([0]))
>>> [example.letters[0] for example in examples]
['c', 'd', 'h', 's']

Kc 9d 4s goes by the first example. Pattern 0, Kc 9c 4c, has none, since this form is no flush:

>>> example_of_pattern[[7, 0]].tolist()
[0, -1]

None of this depends on the ranks themselves, so all the shapes of one `Form` share their examples.

A *shape* has the facts about a hand that a rule may read, and a *group* is its cards of one rank.
A card's *side* is the *seat* (a player's own cards, `shape.own`) or the board (`shape.shared`). A
*stand-in* takes the place of a hidden suit, and raises an error if the rule uses it.
"""

from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

import numpy as np

from handrank.cards.deck import Deck
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import sort_keys_of
from handrank.lookup.stand_ins import FactStandIn, PartlyShownSuits
from handrank.rules.game import Game, Places, cached_in_game

Shown = frozenset[int | str]
"""What a rule is shown: the positions whose suits it may read, and the names of other facts."""

IMPOSSIBLE = -1
"""The index of the example, or of the answer, for a pattern that can't be dealt."""


class Form(NamedTuple):
    """All that the patterns of a shape depend on. K-K-4 and 9-9-A have the same form."""

    groups: tuple[int, ...]
    """How many cards there are of each rank, as in `shape.groups`."""
    flush: bool
    own: Places = ()
    """If the rule reads the sides: the positions of the seat's cards, highest card first."""
    shared: Places = ()
    """The positions of the board's cards, likewise."""


class SuitExample(NamedTuple):
    """One pattern, as a rule is to see it. A hidden suit has a stand-in for its letter."""

    suit_codes: list[int]
    """The code of the suit at each position. This field hides nothing."""
    letters: Any
    """What the rule gets as `shape.suits`."""
    own_suits: list[Any]
    """The letters in `shape.own`."""
    shared_suits: list[Any]
    """The letters in `shape.shared`."""


class SuitExamples(NamedTuple):
    """One example of each set of patterns that agree in what is shown."""

    examples: list[SuitExample]
    example_of_pattern: Array
    """`[pattern]`: the index of its example, or `IMPOSSIBLE`."""


@cached_in_game(4096)
def examples_of(game: Game, form: Form, shown: Shown) -> SuitExamples:
    """Returns the examples to ask a rule about, and which of them stands for each pattern.

    `shown` has the positions whose suits the rule may read, and perhaps "by_suit".
    """
    deck = game.deck
    shown = _with_split_groups(form, shown)
    patterns = _every_pattern(deck, form)
    copies = _count_copies(deck, form, patterns)
    is_possible = _can_be_dealt(deck, form, patterns, copies)

    # What the rule can see of each pattern. The first row is there in case it can see nothing.
    visible = [is_possible]
    visible += [suits for position, suits in enumerate(patterns) if position in shown]
    if "by_suit" in shown:
        visible += list(_ranks_by_suit(form, copies))
    # Patterns that look alike get equal keys, and the first with each key is the example.
    keys: Any = sort_keys_of(np.vstack(visible)[:, is_possible]) if is_possible.any() else []
    _, first_of_each_key, example_indexes = np.unique(keys, return_index=True, return_inverse=True)

    example_of_pattern = np.full(len(is_possible), IMPOSSIBLE)
    example_of_pattern[is_possible] = example_indexes
    example_patterns = patterns[:, is_possible][:, first_of_each_key]
    return SuitExamples(_as_examples(deck, form, shown, example_patterns), example_of_pattern)


def _group_positions(form: Form) -> list[list[int]]:
    """Returns the positions of each group of one rank: a full house has [0, 1, 2] and [3, 4]."""
    bounds = accumulate(form.groups, initial=0)
    return [list(range(start, end)) for start, end in pairwise(bounds)]


def _split_by_side(form: Form, group: list[int]) -> list[list[int]]:
    """Divides a group's positions into the seat's and the board's. A side with none is left out."""
    return [list(positions) for _, positions in groupby(group, form.shared.__contains__)]


def _with_split_groups(form: Form, shown: Shown) -> Shown:
    """Widens `shown` to the whole of any group that is partly shown, and has cards on both sides.

    `shape.suits` sorts a group's suits together, and `own` and `shared` sort each side's apart. So
    in such a group a position may be a different card in each, and showing one could give away any.
    """
    for group in _group_positions(form):
        is_split = len(_split_by_side(form, group)) > 1
        if is_split and not shown.isdisjoint(group):
            shown |= set(group)
    return shown


def _every_pattern(deck: Deck, form: Form) -> Array:
    """Returns the suits of every pattern, as an array `[position, pattern]`.

    Cards of one rank and one side are interchangeable, so their suits are put in falling order:
    the patterns for Kc Ks and Ks Kc both have the column for Ks Kc.
    """
    size = sum(form.groups)
    patterns = np.indices([deck.suit_codes] * size, np.int8).reshape(size, -1)
    alike = [side for group in _group_positions(form) for side in _split_by_side(form, group)]
    return _sort_suits_within(alike, patterns)


def _sort_suits_within(runs: list[list[int]], patterns: Array) -> Array:
    """Returns the patterns with the suits in falling order within each run of positions."""
    return np.vstack([-np.sort(-patterns[positions], axis=0) for positions in runs])


def _count_copies(deck: Deck, form: Form, patterns: Array) -> Array:
    """Returns how many copies of each card a pattern has, as an array `[group, suit, pattern]`."""
    return np.array(
        [
            [(patterns[group] == suit).sum(axis=0) for suit in range(deck.suit_codes)]
            for group in _group_positions(form)
        ]
    )


def _can_be_dealt(deck: Deck, form: Form, patterns: Array, copies: Array) -> Array:
    """Returns whether each pattern fits the form, and has only cards that the deck can supply."""
    suits_in_deck = [deck.coded_suits.index(suit) for suit in deck.suits]
    is_possible = np.asarray(np.isin(patterns, suits_in_deck).all(axis=0))

    ranks_fit_in_a_suit = form.groups[0] == 1 or deck.decks > 1
    is_flush = (patterns == patterns[0]).all(axis=0) & ranks_fit_in_a_suit
    is_possible &= is_flush == form.flush

    if not deck.wild:  # A wild card may play as a card that the hand already has.
        is_possible &= (copies <= deck.decks).all(axis=(0, 1))
    return is_possible


def _ranks_by_suit(form: Form, copies: Array) -> Array:
    """Returns what `shape.by_suit` tells of each pattern, as an array with a column for each.

    The ranks that a suit has become one integer. Those are sorted, since `by_suit` names no suit.
    """
    # The integer has a digit for each group: how many of its cards, from 0 to all, are in the suit.
    ranks_in_suit = np.ravel_multi_index(tuple(copies), [size + 1 for size in form.groups])
    return np.sort(ranks_in_suit, axis=0)


def _as_examples(deck: Deck, form: Form, shown: Shown, patterns: Array) -> list[SuitExample]:
    """Spells out each column of an array `[position, example]`, hiding what isn't shown."""
    positions = range(len(patterns))
    stand_ins = [FactStandIn(position) for position in positions]
    shows_every_suit = shown.issuperset(positions)

    def letters_of_side(side: Places, suits: list[int]) -> list[Any]:
        return [
            deck.coded_suits[suits[position]] if position in shown else stand_ins[position]
            for position in side
        ]

    # `shape.suits` takes no notice of sides, so it sorts the suits of each whole group.
    by_group = _sort_suits_within(_group_positions(form), patterns)
    examples = []
    for suits, suits_by_group in zip(patterns.T.tolist(), by_group.T.tolist(), strict=True):
        text = "".join([deck.coded_suits[suit] for suit in suits_by_group])
        letters = text if shows_every_suit else PartlyShownSuits(text, shown)
        own_suits = letters_of_side(form.own, suits)
        shared_suits = letters_of_side(form.shared, suits)
        examples.append(SuitExample(suits, letters, own_suits, shared_suits))
    return examples
