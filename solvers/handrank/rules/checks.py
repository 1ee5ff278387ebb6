"""The checks that a ruleset must pass before it is compiled to a `Game`.

Each check yields the text of an error. If a text starts with an attribute's name, as most do, the
error gives the line that sets that attribute. Otherwise it gives the line of the class. A bet is
checked later, in `bets.py`.

A *seat* is a player's hole cards, and `hole` lists the sizes that it may have. `size` cards play,
and a *whole hand*, given with no separate board, may have `spare` more. In a split pot such as
hi-lo, each *half* has its own ruleset, and the second half plays the cards of the first.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeGuard

from more_itertools import duplicates_everseen

from handrank.cards.spelling import JOKER
from handrank.rules.categories import Category
from handrank.rules.mistakes import Mistake
from handrank.rules.points import Points
from handrank.rules.ruleset import Ruleset

MAX_CARDS = 16
"""The most cards in a hand, with the board. More would have too many choices to try."""
MAX_RANKS = 20
MAX_SUITS = 8
MAX_DECKS = 8
MAX_JOKERS = 32
DERIVED_ATTRIBUTES = {"halves", "plays_any", "whole_sizes", "dealt_size", "takes_ranges"}
"""The attributes that `Ruleset` works out from the others, and that a plugin must not set."""


def problems_of(ruleset: Ruleset) -> Iterator[str]:
    """Yields what is wrong with a ruleset.

    Take only the first problem, since each check assumes that the earlier ones passed.
    """
    for name in sorted(DERIVED_ATTRIBUTES):
        if ruleset._states(name):  # That is, a subclass sets it.
            yield f"{name} is worked out by handrank, and can't be set; expected another name"
    yield from _problems_of_ranks_and_suits(ruleset)
    yield from _problems_of_copies(ruleset)
    yield from _problems_of_wild_cards(ruleset)
    yield from _problems_of_sizes(ruleset)
    yield from _problems_of_hand_size(ruleset)
    yield from _problems_of_points(ruleset)
    yield from _problems_of_other_attributes(ruleset)


def problems_of_split(first: Ruleset, second: Ruleset) -> Iterator[str]:
    """Yields what keeps `second` from deciding half of the pot with the cards of `first`."""
    if second.split_with:
        yield f"split_with is set, but this is itself a half of {first.name}; expected None"
    if set(second.ranks) != set(first.ranks):
        yield f"ranks is {second.ranks!r}; expected the ranks of {first.name}, in any order"
    fewest = _fewest_cards(first)
    # A rule with its own `choices` method may play fewer than `size` cards, as badugi does.
    if second._has_usual_choices and second.size > fewest:
        yield f"size is {second.size}; expected at most the {fewest} cards of {first.name}"


def _problems_of_ranks_and_suits(ruleset: Ruleset) -> Iterator[str]:
    """Yields what is wrong with `ranks` and `suits`, which have one character for each."""
    ranks = ruleset.ranks
    if not (_is_distinct_text(ranks, MAX_RANKS) and ranks.isalnum()):
        expected = f"a string of 1 to {MAX_RANKS} distinct letters or digits"
        yield f"ranks is {ranks!r:.60}; expected {expected}"
    if "910" in ranks:
        yield f"ranks is {ranks!r}, where 1 and 0 are two ranks; expected T for a ten"
    suits = ruleset.suits
    if not (_is_distinct_text(suits, MAX_SUITS) and (suits.isalpha() or not suits)):
        yield f"suits is {suits!r:.60}; expected a string of up to {MAX_SUITS} distinct letters"


def _problems_of_copies(ruleset: Ruleset) -> Iterator[str]:
    """Yields what is wrong with `decks` and `joker`. Both need a deck that can run out."""
    decks = ruleset.decks or 0
    if not is_int_between(decks, 1, MAX_DECKS):
        yield f"decks is {decks!r:.60}; expected a whole number from 1 to {MAX_DECKS}"
    if decks > 1 and not ruleset.suits:
        yield f"decks is {decks}, in a deck without suits; expected 1, since it never runs out"
    jokers = ruleset.joker or 0
    if not is_int_between(jokers, 0, MAX_JOKERS):
        yield f"joker is {jokers!r:.60}; expected a whole number from 0 to {MAX_JOKERS}"
    if jokers and not ruleset.suits:
        yield f"joker is {jokers}, in a deck without suits; expected a wild rank instead"


def _problems_of_wild_cards(ruleset: Ruleset) -> Iterator[str]:
    """Yields a problem if a card is spelt like the joker, or `wild` names what the deck lacks."""
    cards = [rank + suit for rank in ruleset.ranks for suit in ruleset.suits]
    if ruleset.joker and JOKER.lower() in map(str.lower, cards):
        yield f"joker is written {JOKER}, and so is another card; expected other ranks or suits"

    wild = ruleset.wild
    expected = f"expected ranks from {ruleset.ranks}"
    if cards:
        expected += f", or cards as in ({cards[-1]!r},)"
    if not (is_sequence_of(wild, str) or isinstance(wild, set | frozenset)):
        yield f"wild is {wild!r:.60}; {expected}"
    names_in_deck = [*ruleset.ranks, *cards]
    if ruleset.joker:
        names_in_deck.append(JOKER)
    for name in wild:
        if name not in names_in_deck:
            yield f"wild is {wild!r:.60}, and {name!r:.20} is not in the deck; {expected}"


def _problems_of_sizes(ruleset: Ruleset) -> Iterator[str]:
    """Yields a problem for each count of cards or players that is not a number in its range."""
    if not is_sequence_of(ruleset.hole, int) or any(size < 1 for size in ruleset.hole):
        yield f"hole is {ruleset.hole!r:.60}; expected counts of hole cards, such as (2,)"
    for name, least in {"size": 1, "spare": 0, "board": 0, "players": 1}.items():
        value = getattr(ruleset, name)
        if not isinstance(value, int) or value < least:
            yield f"{name} is {value!r:.60}; expected a whole number, at least {least}"
    for name, least, most in [("fewest", 1, ruleset.size), ("most_discards", 0, MAX_CARDS)]:
        value = getattr(ruleset, name)
        if value is not None and not is_int_between(value, least, most):
            yield f"{name} is {value!r:.60}; expected a whole number from {least} to {most}"
    if ruleset.board and not ruleset.hole:
        yield f"board is {ruleset.board}, with no hole cards; expected some, as in hole = (2,)"


def _problems_of_hand_size(ruleset: Ruleset) -> Iterator[str]:
    """Yields a problem if the sizes together allow a hand with too few cards, or too many."""
    # A second half plays the first half's cards. `problems_of_split` checks that there are enough.
    is_second_half = ruleset._first_half is not None
    fewest = _fewest_cards(ruleset)
    if fewest < ruleset.size and not is_second_half:
        yield (
            f"the hole cards and the board are {fewest} cards; expected at least"
            f" {ruleset.size}, the size of a complete hand"
        )
    largest_whole_hand = ruleset.size if is_second_half else ruleset.size + ruleset.spare
    largest_with_board = max(ruleset.hole, default=0) + ruleset.board
    most = max(largest_whole_hand, largest_with_board)
    if most > MAX_CARDS:
        yield f"a hand may have {most} cards; expected at most {MAX_CARDS}"


def _problems_of_points(ruleset: Ruleset) -> Iterator[str]:
    """Yields what is wrong with `points`, each of which needs a function and a name of its own."""
    points = ruleset.points
    if isinstance(points, str) or not is_sequence_of(points, Points):
        example = '(Points("pips", lambda shape: sum(shape.ranks)),)'
        yield f"points is {points!r:.60}; expected a tuple of handrank.Points, such as {example}"
    for name, function in points:
        if not (isinstance(name, str) and name and callable(function)):
            yield f"points has {name!r:.30} and {function!r:.30}; expected a name and a function"
    for name in duplicates_everseen(name for name, _ in points):
        yield f"points has {name!r:.60} twice; expected a different name for each"


def _problems_of_other_attributes(ruleset: Ruleset) -> Iterator[str]:
    """Yields a problem for each of the remaining attributes and methods that can't be used."""
    can_rank_hands = ruleset.ladder or ruleset.points
    if not (can_rank_hands and is_sequence_of(ruleset.ladder, Category)):
        yield "expected a ladder: a tuple of categories, such as handrank.Draw.ladder; or points"
    if not is_sequence_of(ruleset.mistakes, Mistake):
        yield "expected its mistakes to be a tuple of handrank.Mistake"
    if ruleset.wins_from is not None and ruleset.wins_from not in ruleset.ladder:
        yield "wins_from is not on its ladder; expected one of its categories, or None"
    if not isinstance(ruleset.name, str) or not isinstance(ruleset.example, str):
        yield "expected its name and its example to be strings"
    labels = ruleset.refused_labels
    if not (isinstance(labels, Mapping) and is_sequence_of([*labels, *labels.values()], str)):
        yield f"refused_labels is {labels!r:.60}; expected a dict of words, each with its advice"
    if isinstance(ruleset.parts, str) or not isinstance(ruleset.parts, Sequence):
        yield f'parts is {ruleset.parts!r:.60}; expected a tuple of names, such as ("one", "two")'
    if ruleset.split_with and not is_ruleset(ruleset.split_with):
        yield f"split_with is {ruleset.split_with!r:.60}; expected a Ruleset class, or None"
    for name in "tiebreak", "choices", "allows":
        method = getattr(ruleset, name)
        if not callable(method):
            yield f"{name} is {method!r:.60}; expected a method"


def _fewest_cards(ruleset: Ruleset) -> int:
    """Returns the size of the smallest hand that is dealt, with the board."""
    # With `deals_up`, as in stud, a shorter seat is dealt more cards until it has `dealt_size`.
    seat_sizes = [ruleset.dealt_size] if ruleset.deals_up else ruleset.hole
    return min(seat_sizes, default=ruleset.size) + ruleset.board


def _is_distinct_text(value: object, most: int) -> bool:
    """Whether a value is a string of at most `most` ASCII characters, all different.

    Input may be in any letter case, so `a` and `A` count as the same character.
    """
    if not (isinstance(value, str) and value.isascii()):
        return False
    return len(value) <= most and len(set(value.lower())) == len(value)


def is_ruleset(value: object) -> TypeGuard[type[Ruleset]]:
    """Whether a value is a `Ruleset` class. An instance is not."""
    return isinstance(value, type) and issubclass(value, Ruleset)


def is_sequence_of(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and all(isinstance(item, kind) for item in value)


def is_int_between(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and least <= value <= most
