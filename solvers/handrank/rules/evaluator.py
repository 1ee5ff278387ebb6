"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand's strength is its rung on the ladder, then its tiebreak, taken over every choice of cards
and every way to play them. A higher strength always wins: in lowball, both parts are turned round.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from operator import itemgetter
from sys import maxunicode
from typing import Any

from handrank.rules.choices import choices_in, plays_part
from handrank.rules.deck import Cards, labels_of, suits_of
from handrank.rules.faults import RULE_FAILURES, RuleError, fault, raised
from handrank.rules.ruleset import Ruleset, Tiebreak
from handrank.rules.shape import HiddenFactError, Shape, shape_of, suited_shape

Strength = tuple[int, Tiebreak]
Play = tuple[Strength, Shape]
"""How strong some cards are, and the shape that they take to be so."""

NOTHING: Strength = (-1, ())
"""The strength of cards that fit no category, where that is allowed."""

by_strength = itemgetter(0)


def best_choice(ruleset: Ruleset, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
    """The best play of a hand whose last `board` cards are the board; and the first such choice."""
    choices = ([cards[i] for i in s] for s in choices_in(ruleset, len(cards) - board, board).sets)
    return best_of(ruleset, ((best_play(ruleset, choice), choice) for choice in choices))


def best_of(ruleset: Ruleset, chosen: Iterable[tuple[Play, Cards]]) -> tuple[Play, Cards]:
    best = max(chosen, key=lambda each: by_strength(each[0]))
    if best[0][0] == NOTHING and not ruleset._is_second_half:
        raise _unfit(ruleset, best[0][1])
    return best


def best_play(ruleset: Ruleset, cards: Cards, named_suits: bool = True) -> Play:
    """The best play of one choice of cards. Without `named_suits`, all suits look alike."""
    labels, wild = labels_of(cards), ruleset.deck.wild
    dealt = labels if ruleset.ordered else None
    try:
        if not ruleset.suits or not set(labels).isdisjoint(wild):
            # Wild cards have far fewer ways to play if the rule doesn't look at their suits.
            return strongest(ruleset, shapes(ruleset, labels, is_flush(ruleset, cards), dealt))
    except HiddenFactError:
        pass
    try:
        return strongest(ruleset, _suited_shapes(ruleset, cards, dealt, named_suits))
    except HiddenFactError as hidden:
        if not named_suits:
            raise
        needs = "ordered = True" if hidden.args == ("dealt",) else "a deck with suits"
        raise fault(ruleset, f"it reads shape.{hidden}; expected it to have {needs}") from None


def is_flush(ruleset: Ruleset, cards: Cards) -> bool:
    """Whether the cards can all be of one suit."""
    if not ruleset.suits:
        return False
    if wild := ruleset.deck.wild:
        cards = [card for card in cards if labels_of([card]) not in wild]
    return len(set(suits_of(cards))) <= 1


def shapes(ruleset: Ruleset, labels: str, flush: bool, dealt: str | None = None) -> Iterator[Shape]:
    """Every way to play these ranks, with their suits left out: a wild card is each rank."""
    deck = ruleset.deck
    natural = [deck.values[label] for label in labels if label not in deck.wild]
    wilds = len(labels) - len(natural)
    for wild in combinations_with_replacement(reversed(deck.values.values()), wilds):
        for suited in (True, False) if flush and wilds else (flush,):
            yield from shapes_of_values(ruleset, [*natural, *wild], suited, dealt)


def shapes_of_values(
    ruleset: Ruleset, values: Sequence[int], flush: bool, dealt: str | None = None
) -> Iterator[Shape]:
    # One suit has no rank twice, so a wild card that pairs gives up the flush.
    flush = flush and len(set(values)) == len(values)
    yield shape_of(values, flush, dealt)
    if (low := _with_low_ace(ruleset, values)) and _counts(ruleset, shape_of(low, flush, dealt)):
        yield shape_of(low, flush, dealt)


def _suited_shapes(
    ruleset: Ruleset, cards: Cards, dealt: str | None, named: bool
) -> Iterator[Shape]:
    """The same with their suits: a wild card is each card."""
    deck = ruleset.deck
    held = zip(labels_of(cards), suits_of(cards), strict=True)
    natural = [(deck.values[label], suit) for label, suit in held if label not in deck.wild]
    if not ruleset.suits:
        yield from shapes(ruleset, labels_of(cards), False, dealt)
        return
    every_card = product(reversed(deck.values.values()), ruleset.suits) if deck.wild else ()
    for wild in combinations_with_replacement(every_card, len(cards) - len(natural)):
        values, suits = zip(*natural, *wild, strict=True)
        yield suited_shape(values, suits, dealt, named)
        if (low := _with_low_ace(ruleset, values)) and _counts(
            ruleset, suited_shape(low, suits, dealt, named)
        ):
            yield suited_shape(low, suits, dealt, named)


def _with_low_ace(ruleset: Ruleset, values: Sequence[int]) -> list[int] | None:
    """The values with the ace played low, if that makes a straight."""
    if not (ruleset.wheel and ruleset.ranks[-1] == "A"):
        return None
    ace, below = ruleset.deck.values["A"], ruleset.deck.lowest - 1
    if ace not in values or min(values) != below + 1:
        return None
    low = [below if value == ace else value for value in values]
    return low if sorted(low) == list(range(below, below + len(low))) else None


def _counts(ruleset: Ruleset, straight: Shape) -> bool:
    """Whether being a straight changes the shape's category. It spoils the shape."""
    as_straight = rung(ruleset, straight)
    straight.straight = False
    return as_straight >= 0 and as_straight != rung(ruleset, straight)


def strongest(ruleset: Ruleset, options: Iterable[Shape]) -> Play:
    return max(((_strength(ruleset, shape), shape) for shape in options), key=by_strength)


def _strength(ruleset: Ruleset, shape: Shape) -> Strength:
    if (place := rung(ruleset, shape)) >= 0:
        return place, tiebreak(ruleset, shape)
    if not (ruleset._is_second_half or plays_part(ruleset)):
        raise _unfit(ruleset, shape)
    return NOTHING


def rung(ruleset: Ruleset, shape: Shape) -> int:
    """The place in `ruleset.rungs` of the highest category that fits, or -1."""
    ladder = ruleset.ladder
    try:
        for place in reversed(range(len(ladder))):
            if ladder[place].fits(shape):
                return len(ladder) - 1 - place if ruleset.lowest_wins else place
    except RULE_FAILURES as error:
        raise raised(error, ruleset._defined_at, "while judging a hand") from None
    return -1


def tiebreak(ruleset: Ruleset, shape: Shape) -> Tiebreak:
    try:
        found = ruleset.tiebreak(shape)
    except RULE_FAILURES as error:
        raise raised(error, ruleset._defined_at, "while judging a hand") from None
    if type(found) is not str and not (type(found) is tuple and _INTS.issuperset(map(type, found))):
        found = _as_numbers(ruleset, found)
    if vars(ruleset).setdefault("_tiebreak_type", type(found)) is not type(found):
        raise fault(ruleset, "its tiebreak gave both strings and numbers; expected one kind")
    return opposite(found) if ruleset.lowest_wins else found


_INTS = {int, bool}


def _as_numbers(ruleset: Ruleset, found: Any) -> tuple[int, ...]:
    numbers = tuple(found) if isinstance(found, tuple | list) else (found,)
    if not all(isinstance(number, int) for number in numbers):
        problem = f"its tiebreak gave {found!r:.60}; expected a string, or whole numbers in a tuple"
        raise fault(ruleset, problem)
    return numbers


def opposite(found: Tiebreak) -> Tiebreak:
    """A tiebreak that sorts the other way. Its own opposite is the one given."""
    if isinstance(found, str):
        return "".join(chr(maxunicode - ord(letter)) for letter in found)
    return tuple([-number for number in found])


def _unfit(ruleset: Ruleset, shape: Shape) -> RuleError:
    labels = "".join(map(ruleset.deck.label, shape.ranks))
    return fault(ruleset, f"no category on its ladder fits the hand {labels}")
