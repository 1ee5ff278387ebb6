"""What a ruleset must state, checked before it is used."""

from collections.abc import Iterator, Sequence
from typing import TypeGuard

from more_itertools import duplicates_everseen

from handrank.cards.spelling import JOKER
from handrank.rules.categories import Category
from handrank.rules.mistakes import Mistake
from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset

MAX_CARDS = 16
"""The most cards in a hand, with the board. More would have too many choices to try."""
MAX_RANKS, MAX_SUITS, MAX_DECKS, MAX_JOKERS = 20, 8, 8, 32
DERIVED = {"halves", "plays_any", "whole_sizes", "dealt_size", "takes_ranges"}


def problems_of(rules: Ruleset) -> Iterator[str]:
    """Yields what is wrong with a ruleset. Take only the first: each check relies on the last."""
    for name in sorted(DERIVED):
        if rules._states(name):
            yield f"{name} is worked out by handrank, and can't be set; expected another name"
    yield from _problems_of_deck(rules)
    yield from _problems_of_sizes(rules)
    yield from _problems_of_points(rules)
    if not ((rules.ladder or rules.points) and is_sequence_of(rules.ladder, Category)):
        yield "expected a ladder: a tuple of categories, such as (HIGH_CARD, PAIR); or points"
    if not is_sequence_of(rules.mistakes, Mistake):
        yield "expected its mistakes to be a tuple of handrank.Mistake"
    if rules.wins_from is not None and rules.wins_from not in rules.ladder:
        yield "wins_from is not on its ladder; expected one of its categories, or None"
    if not isinstance(rules.name, str) or not isinstance(rules.example, str):
        yield "expected its name and its example to be strings"
    if isinstance(rules.parts, str) or not isinstance(rules.parts, Sequence):
        yield f'parts is {rules.parts!r:.60}; expected a tuple of names, such as ("one", "two")'
    if rules.split_with and not is_ruleset(rules.split_with):
        yield f"split_with is {rules.split_with!r:.60}; expected a Ruleset class, or None"
    for name in "tiebreak", "choices", "allows":
        if not callable(value := getattr(rules, name)):
            yield f"{name} is {value!r:.60}; expected a method"


def _problems_of_points(rules: Ruleset) -> Iterator[str]:
    points = rules.points
    if isinstance(points, str) or not is_sequence_of(points, Points):
        example = '(Points("pips", lambda shape: sum(shape.ranks)),)'
        yield f"points is {points!r:.60}; expected a tuple of handrank.Points, such as {example}"
    for name, worth in points:
        if not (isinstance(name, str) and name and callable(worth)):
            yield f"points has {name!r:.30} and {worth!r:.30}; expected a name and a function"
    for name in duplicates_everseen(each.name for each in points):
        yield f"points has {name!r:.60} twice; expected a different name for each"


def _problems_of_deck(rules: Ruleset) -> Iterator[str]:
    ranks, suits = rules.ranks, rules.suits
    if not (_are_distinct(ranks, MAX_RANKS) and ranks.isalnum()):
        expected = f"a string of 1 to {MAX_RANKS} distinct letters or digits"
        yield f"ranks is {ranks!r:.60}; expected {expected}"
    if "910" in ranks:
        yield f"ranks is {ranks!r}, where 1 and 0 are two ranks; expected T for a ten"
    if not (_are_distinct(suits, MAX_SUITS) and (suits.isalpha() or not suits)):
        yield f"suits is {suits!r:.60}; expected a string of up to {MAX_SUITS} distinct letters"
    for name, least, most in ("decks", 1, MAX_DECKS), ("joker", 0, MAX_JOKERS):
        if not (isinstance(value := getattr(rules, name) or 0, int) and least <= value <= most):
            yield f"{name} is {value!r:.60}; expected a whole number from {least} to {most}"
        if value > least and not suits:
            instead = "a wild rank instead" if name == "joker" else "1, since it never runs out"
            yield f"{name} is {value}, in a deck without suits; expected {instead}"
    cards = [rank + suit for rank in ranks for suit in suits]
    if rules.joker and JOKER.lower() in map(str.lower, cards):
        yield f"joker is written {JOKER}, and so is another card; expected other ranks or suits"
    expected = f"expected ranks from {ranks}" + "".join(
        f", or cards as in ({c!r},)" for c in cards[-1:]
    )
    if not (is_sequence_of(rules.wild, str) or isinstance(rules.wild, set | frozenset)):
        yield f"wild is {rules.wild!r:.60}; {expected}"
    for name in rules.wild:
        if name not in [*ranks, *cards, *[JOKER] * bool(rules.joker)]:
            yield f"wild is {rules.wild!r:.60}, and {name!r:.20} is not in the deck; {expected}"


def _problems_of_sizes(rules: Ruleset) -> Iterator[str]:
    if not is_sequence_of(rules.hole, int) or min(rules.hole, default=1) < 1:
        yield f"hole is {rules.hole!r:.60}; expected the sizes of a seat, such as (2,)"
    for name, least in ("size", 1), ("spare", 0), ("board", 0), ("players", 1):
        if not isinstance(value := getattr(rules, name), int) or value < least:
            yield f"{name} is {value!r:.60}; expected a whole number, at least {least}"
    for name, least, most in ("fewest", 1, rules.size), ("most_discards", 0, MAX_CARDS):
        value = getattr(rules, name)
        if value is not None and not (isinstance(value, int) and least <= value <= most):
            yield f"{name} is {value!r:.60}; expected a whole number from {least} to {most}"
    if rules.board and not rules.hole:
        yield f"board is {rules.board}, with no seats; expected their sizes, as in hole = (2,)"
    if (fewest := _fewest_cards(rules)) < rules.size and not rules._first_half:
        yield f"a seat and the board have {fewest} cards; expected at least size, {rules.size}"
    most = max(
        rules.size + rules.spare * (not rules._first_half), max(rules.hole, default=0) + rules.board
    )
    if most > MAX_CARDS:
        yield f"a hand may have {most} cards; expected at most {MAX_CARDS}"


def problems_of_split(first: Ruleset, second: Ruleset) -> Iterator[str]:
    if second.split_with:
        yield f"split_with is set, but this is itself a half of {first.name}; expected no split"
    if set(second.ranks) != set(first.ranks):
        yield f"ranks is {second.ranks!r}; expected the ranks of {first.name}, in any order"
    if second._has_usual_choices and second.size > (fewest := _fewest_cards(first)):
        yield f"size is {second.size}; expected at most the {fewest} cards of {first.name}"


def _fewest_cards(rules: Ruleset) -> int:
    """The size of the smallest hand that is dealt, with the board."""
    seats = [rules.dealt_size] if rules.deals_up else rules.hole
    return min(seats, default=rules.size) + rules.board


def _are_distinct(letters: object, most: int) -> bool:
    """Input may be in any letter case, so `a` and `A` are the same letter."""
    is_text = isinstance(letters, str) and letters.isascii()
    return is_text and len(set(str(letters).lower())) == len(str(letters)) <= most


def is_ruleset(value: object) -> TypeGuard[type[Ruleset]]:
    return isinstance(value, type) and issubclass(value, Ruleset)


def is_sequence_of(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and all(isinstance(item, kind) for item in value)
