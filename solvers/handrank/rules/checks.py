"""What a ruleset must state, checked before it is used."""

from collections.abc import Iterator, Sequence
from typing import TypeGuard

from handrank.cards.spelling import RANKS, SUITS
from handrank.rules.categories import Category
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Ruleset

MAX_CARDS = 13
"""The most cards in a hand, with the board. More would have too many choices to try."""
_DERIVED = {"deck", "rungs", "halves", "plays_any", "whole_sizes", "dealt_size", "takes_ranges"}
_SLIPS = {"wilds": "wild", "jokers": "joker", "tie_break": "tiebreak", "lowball": "lowest_wins"}
"""Likely misspellings of attributes, which would otherwise be ignored in silence."""


def problems_of(rules: Ruleset) -> Iterator[str]:
    """Yields what is wrong with a ruleset. Take only the first: each check relies on the last."""
    stated = {name for kind in type(rules).__mro__ if kind is not Ruleset for name in vars(kind)}
    for name in sorted(stated & _DERIVED):
        yield f"{name} is worked out by handrank, and can't be set; expected another name"
    for name in sorted(stated & _SLIPS.keys()):
        yield f"{name} is not an attribute of a ruleset; expected {_SLIPS[name]}"
    for name, letters in ("ranks", RANKS), ("suits", SUITS), ("wild", rules.ranks):
        value = getattr(rules, name)
        if not isinstance(value, str) or sorted(value) != sorted(set(value) & set(letters)):
            yield f"{name} is {value!r:.60}; expected a string of distinct letters from {letters}"
    if not rules.ranks:
        yield f"ranks is empty; expected letters from {RANKS}"
    if rules.joker and not rules.suits:
        yield "a joker needs a deck with suits; expected a wild rank instead"
    if not is_sequence_of(rules.hole, int) or min(rules.hole, default=1) < 1:
        yield f"hole is {rules.hole!r:.60}; expected the sizes of a seat, such as (2,)"
    for name, least in ("size", 1), ("spare", 0), ("board", 0), ("players", 1):
        if not isinstance(value := getattr(rules, name), int) or value < least:
            yield f"{name} is {value!r:.60}; expected a whole number, at least {least}"
    if rules.board and not rules.hole:
        yield "it has a board, but no seats; expected their sizes, as in hole = (2,)"
    seats = [rules.dealt_size] if rules.deals_up else rules.hole
    if (fewest := min(seats, default=rules.size) + rules.board) < rules.size:
        yield f"a seat and the board have {fewest} cards; expected at least size, {rules.size}"
    if (
        most := max(rules.size + rules.spare, max(rules.hole, default=0) + rules.board)
    ) > MAX_CARDS:
        yield f"a hand may have {most} cards; expected at most {MAX_CARDS}"
    if not (rules.ladder and is_sequence_of(rules.ladder, Category)):
        yield "expected a ladder: a tuple of categories, such as (HIGH_CARD, PAIR)"
    if not is_sequence_of(rules.mistakes, Mistake):
        yield "expected its mistakes to be a tuple of handrank.Mistake"
    if rules.wins_from is not None and rules.wins_from not in rules.ladder:
        yield "wins_from is not on its ladder; expected one of its categories, or None"
    if not isinstance(rules.name, str) or not isinstance(rules.example, str):
        yield "expected its name and its example to be strings"
    if rules.split_with and not is_ruleset(rules.split_with):
        yield "expected split_with to be a Ruleset class, or None"


def problems_of_split(first: Ruleset, second: Ruleset) -> Iterator[str]:
    if second.split_with or set(second.ranks) != set(first.ranks):
        yield f"expected the ranks of {first.name}, in any order, and no split"


def is_ruleset(value: object) -> TypeGuard[type[Ruleset]]:
    return isinstance(value, type) and issubclass(value, Ruleset)


def is_sequence_of(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and all(isinstance(item, kind) for item in value)
