"""This module chooses few terms to write a set of *wide* combos, those of three cards or more.

A term such as `KQT` means every combo that has at least those ranks, and `&*h*h` limits a term to
the combos with two hearts. Omaha has 270,725 combos, and far too many terms to try each one. But
what a combo makes of a board depends mostly on its ranks, and on one *condition* about its suits:

    (none)    any suits
    &*h*h     two or more hearts, as in a flush draw
    !*h*h     fewer than two hearts
    &Ah*h     the ace of hearts and another heart; or the same for the king or the queen

A *pattern* is a combo's ranks without their suits, such as `AAK2`. It is *safe* under a condition
if every combo that has the pattern and meets the condition is wanted. The writer takes the
condition whose safe patterns cover the most remaining combos, names those patterns in as few ranks
as it can, and repeats. Whatever is left at the end is written card by card.

On `Jh 9h 4c`, every combo with two jacks has a set, so with no condition all the patterns of
`JJ**` are safe, as are those of `99**` and `44**`. The nut flush draws are left, and one condition
has them all:

>>> handrank.narrow("omaha", "random", "Jh 9h 4c", keep="set, nut flush draw").range
'JJ,99,44,****&Ah*h'
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD
from handrank.deals import Combo
from handrank.engine.census import count_distinct_hands, distinct_hands
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.reading.terms.wide_terms import ANY, MAX_COMBOS_IN_TERMS
from handrank.rules.game import Game

_MOST_COMBOS_IN_TERMS = MAX_COMBOS_IN_TERMS // 4
"""The most combos that one group's terms of ranks may have. More would be slow to read back."""
_NUT_RANKS = 3
"""How many of each suit's top cards have a condition of their own, for the best flush draws."""


def terms_for_wide_seats(
    game: Game, groups: Sequence[set[Combo]], gone: Cards
) -> Iterator[list[str]]:
    """Yields the terms for each group of combos, given the cards that are `gone` from the deck.

    Each group will get a weight of its own, and a range that gives a combo two weights may be
    refused. So no combo, even an impossible one, is in the terms of two groups.
    """
    deck = game.deck
    size = len(min(groups[0]))  # Every combo has the same number of cards.
    copies_left = {
        card: copies - gone.count(card)
        for card, copies in deck.copies.items()
        if copies > gone.count(card)
    }
    has_several_groups = len(groups) > 1
    has_too_many_combos = count_distinct_hands(copies_left, size) > MAX_COMBOS_IN_TERMS
    # Several groups must each exclude the impossible combos. If the deck has copies of a card, no
    # term can exclude just those, since a card that is gone may still be held.
    could_overlap = has_several_groups and deck.has_copies
    if has_too_many_combos or could_overlap:
        for group in groups:  # Each combo is written card by card.
            yield [deck.word(combo) for combo in sorted(group, reverse=True)]
        return

    possible_combos = distinct_hands(copies_left, size)[::-1]  # The highest card goes first.
    writer = _TermWriter(game, possible_combos)
    for group in groups:
        terms = writer.terms_for(group)
        yield [_excluding_cards(terms, deck, gone, size)] if has_several_groups else terms


def _excluding_cards(terms: list[str], deck: Deck, cards: Cards, size: int) -> str:
    """Joins terms into one that has no combo with any of these cards: `(AA,KK)!(Jh***,9h***)`.

    That keeps the impossible combos out of a group's terms. `size` is how many cards a combo has.
    """
    joined = f"({','.join(terms)})"
    if not cards:
        return joined
    with_each_card = [card + ANY * (size - 1) for card in deck.spell(cards)]
    return f"{joined}!({','.join(with_each_card)})"


class _SuitCondition(NamedTuple):
    """A condition on the suits of a combo."""

    text: str
    """What follows a term to impose the condition, such as `&*h*h`."""
    is_met: Array
    """Whether each possible combo meets the condition."""


class _RankTerms(NamedTuple):
    """Terms that name only ranks, such as `KQT`."""

    terms: list[str]
    combo_count: int
    """How many possible combos the terms have, counting a combo once for each term."""


class _TermWriter:
    """Writes sets of combos as terms.

    A set of combos is a boolean array, with an item for each possible combo. The patterns are
    numbered from 0, and a set of those is a boolean array too. A combo's *number* identifies its
    cards, whatever their order.
    """

    def __init__(self, game: Game, combos: Array) -> None:
        """`combos` has a column of cards for each possible combo, with its highest card first."""
        deck = game.deck
        self._game = game
        self._combos = combos
        self._numbers = multisets.number_of(deck.card_codes, combos)
        self._has_no_joker = (combos != deck.joker_code).all(axis=0)
        self._conditions = list(_suit_conditions(deck, combos))

        # The joker counts as one more rank.
        rank_numbers = multisets.number_of(deck.rank_codes + 1, deck.rank_of(combos))
        _, examples, self._pattern_of_combo = np.unique(
            rank_numbers, return_index=True, return_inverse=True
        )
        self._combos_per_pattern = np.bincount(self._pattern_of_combo)
        patterns = [deck.labels_of(cards) for cards in combos[:, examples].T.tolist()]
        self._patterns_by_ranks = _patterns_by_ranks(patterns)

    def terms_for(self, group: set[Combo]) -> list[str]:
        """Returns terms whose possible combos are exactly those of the group."""
        deck = self._game.deck
        group_numbers = multisets.number_of(deck.card_codes, np.array(list(group), np.uint8).T)
        wanted = np.isin(self._numbers, group_numbers)
        safe_patterns = [
            ~self._patterns_of(condition.is_met & ~wanted) for condition in self._conditions
        ]
        # No term of ranks can name a joker, so a combo with one is written card by card.
        coverable = [
            condition.is_met & is_safe[self._pattern_of_combo] & self._has_no_joker
            for condition, is_safe in zip(self._conditions, safe_patterns, strict=True)
        ]

        terms = []
        remaining = wanted
        combos_in_terms = 0
        while remaining.any():
            best = np.argmax([np.count_nonzero(combos & remaining) for combos in coverable])
            covered = coverable[best] & remaining
            if not covered.any():  # No condition has a safe pattern among the remaining combos.
                break
            rank_terms = self._rank_terms(self._patterns_of(covered), safe_patterns[best])
            combos_in_terms += rank_terms.combo_count
            if combos_in_terms > _MOST_COMBOS_IN_TERMS:
                break
            terms.append(_with_condition(rank_terms.terms, self._conditions[best].text))
            remaining = remaining & ~covered

        left_over = self._combos[:, remaining].T.tolist()
        return terms + [deck.word(combo) for combo in reversed(left_over)]

    def _patterns_of(self, combos: Array) -> Array:
        """Returns the set of the patterns that a set of combos has."""
        pattern_count = len(self._combos_per_pattern)
        return np.bincount(self._pattern_of_combo[combos], minlength=pattern_count) > 0

    def _rank_terms(self, is_needed: Array, is_safe: Array) -> _RankTerms:
        """Returns terms of ranks that have every needed pattern, and only safe ones."""
        size = len(self._combos)
        if is_safe.all():
            return _RankTerms([ANY * size], int(self._combos_per_pattern.sum()))

        # When a range is read, a short term is filled up with `*` to the usual size of a combo, so
        # two characters will do, as in `AA` or `A*`. Any other size must be spelt out.
        least_length = 2 if size == self._game.dealt_size else size
        is_needed = is_needed.copy()
        terms = []
        combo_count = 0
        for ranks, patterns in self._patterns_by_ranks.items():
            if is_needed[patterns].any() and is_safe[patterns].all():
                terms.append(ranks.ljust(least_length, ANY))
                combo_count += int(self._combos_per_pattern[patterns].sum())
                is_needed[patterns] = False
        return _RankTerms(terms, combo_count)


def _patterns_by_ranks(patterns: list[str]) -> dict[str, list[int]]:
    """Returns each choice of ranks from any pattern, with the indexes of the patterns that have it.

    These are the terms to try. The shortest come first, since they cover the most. Given patterns
    in rising order, the higher ranks of each length tend to come before the lower.

    >>> _patterns_by_ranks(["KK", "AK"])
    {'A': [1], 'K': [0, 1], 'AK': [1], 'KK': [0]}
    """
    indexes_by_ranks = defaultdict(list)
    for index, pattern in enumerate(patterns):
        labels = pattern.replace(WILD, "")
        choices = [
            "".join(choice)
            for length in range(1, len(labels) + 1)
            for choice in combinations(labels, length)
        ]
        for ranks in dict.fromkeys(choices):
            indexes_by_ranks[ranks].append(index)
    latest_first = reversed(indexes_by_ranks)
    shortest_first = sorted(latest_first, key=len)
    return {ranks: indexes_by_ranks[ranks] for ranks in shortest_first}


def _suit_conditions(deck: Deck, combos: Array) -> Iterator[_SuitCondition]:
    """Yields each condition, the empty one first. `combos` has a column of cards for each combo."""
    yield _SuitCondition("", np.ones(combos.shape[1], bool))
    is_natural = combos != deck.joker_code
    suits = deck.suit_of(combos)
    for suit in deck.suits:
        is_of_suit = is_natural & (suits == deck.coded_suits.index(suit))
        has_two = is_of_suit.sum(axis=0) > 1
        yield _SuitCondition(f"&*{suit}*{suit}", has_two)
        yield _SuitCondition(f"!*{suit}*{suit}", ~has_two)
        for rank in deck.ranks[-_NUT_RANKS:]:
            has_card = (combos == deck.codes[rank + suit]).any(axis=0)
            yield _SuitCondition(f"&{rank}{suit}*{suit}", has_two & has_card)


def _with_condition(terms: list[str], condition: str) -> str:
    """Joins terms, and limits them all by a condition's text.

    A `!` needs parentheses around it too, or it could be read as taking from the earlier terms.

    >>> _with_condition(["K9", "T87"], "&*h*h"), _with_condition(["K9"], "!*h*h")
    ('(K9,T87)&*h*h', '(K9!*h*h)')
    """
    text = ",".join(terms)
    if condition and len(terms) > 1:
        text = f"({text})"
    text += condition
    return f"({text})" if condition.startswith("!") else text
