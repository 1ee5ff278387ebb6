"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand's strength is its rung (the number of its category), then its tiebreak. It has the best
strength of any choice of its cards. A higher strength always wins, so lowball reverses both parts.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from sys import maxunicode
from typing import Any

from handrank.cards.deck import Cards
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.faults import RULE_FAILURES, RuleError, fault, raised
from handrank.rules.game import Game
from handrank.rules.ruleset import Tiebreak
from handrank.rules.shape import HiddenFactError, Shape, shape_of, suited_shape, without_straight
from handrank.rules.wilds import mean_plays, natural_values, played_cards, played_values

Strength = tuple[int, Tiebreak]
Play = tuple[Strength, Shape]
"""The strength of some cards, and the shape that gives it."""

NOTHING: Strength = (-1, ())
"""The strength of cards that fit no category, such as a hand with no low in hi-lo."""

by_strength = itemgetter(0)


def best_choice(game: Game, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
    """Returns a hand's best play, and the cards that make it. The last `board` cards are shared."""
    choices = ([cards[i] for i in s] for s in choices_in(game, len(cards) - board, board).sets)
    return best_of(game, ((best_play(game, choice), choice) for choice in choices))


def best_of(game: Game, chosen: Iterable[tuple[Play, Cards]]) -> tuple[Play, Cards]:
    best = max(chosen, key=lambda each: by_strength(each[0]))
    if best[0][0] == NOTHING and not game.is_second_half:
        raise _unfit(game, best[0][1])
    return best


def best_play(game: Game, cards: Cards, named_suits: bool = True) -> Play:
    """Returns the best play of one choice of cards.

    Without `named_suits`, the rule may not read `shape.suits`, and `HiddenFactError` is raised if
    it does.
    """
    labels, wild = game.deck.labels_of(cards), game.deck.wild
    dealt = labels if game.ordered else None
    try:
        if not game.deck.suits or not set(labels).isdisjoint(wild):
            # Wild cards have far fewer ways to play if the rule doesn't look at their suits.
            return strongest(game, shapes(game, labels, is_flush(game, cards), dealt))
    except HiddenFactError:
        pass
    try:
        return strongest(game, _suited_shapes(game, cards, dealt, named_suits))
    except HiddenFactError as hidden:
        if not named_suits:
            raise
        needs = "ordered = True" if hidden.args == ("dealt",) else "a deck with suits"
        raise fault(game.ruleset, f"it reads shape.{hidden}; expected it to have {needs}") from None


def is_flush(game: Game, cards: Cards) -> bool:
    """Whether the cards can all be of one suit."""
    if not game.deck.suits:
        return False
    if wild := game.deck.wild:
        cards = [card for card in cards if game.deck.labels_of([card]) not in wild]
    return len(set(game.deck.suits_of(cards))) <= 1


def shapes(game: Game, labels: str, flush: bool, dealt: str | None = None) -> Iterator[Shape]:
    """Yields every shape of these ranks, with no suits shown. A wild card tries each rank."""
    natural = natural_values(game.deck, labels)
    wilds = len(labels) - len(natural)
    for values in played_values(game.deck, natural, wilds):
        for suited in (True, False) if flush and wilds else (flush,):
            yield from shapes_of_values(game, values, suited, dealt)


def shapes_of_values(
    game: Game, values: Sequence[int], flush: bool, dealt: str | None = None
) -> Iterator[Shape]:
    """Yields the shape of these values, and another with the ace low if that is a straight."""
    # One suit has no rank twice, so a wild card that pairs gives up the flush.
    flush = flush and len(set(values)) == len(values)
    yield shape_of(values, flush, dealt)
    if (low := _with_low_ace(game, values)) and _straight_matters(
        game, shape_of(low, flush, dealt)
    ):
        yield shape_of(low, flush, dealt)


def _suited_shapes(game: Game, cards: Cards, dealt: str | None, named: bool) -> Iterator[Shape]:
    """Yields every shape of these cards, with their suits shown."""
    if not game.deck.suits:
        yield from shapes(game, game.deck.labels_of(cards), False, dealt)
        return
    for values, suits in played_cards(game.deck, cards):
        yield suited_shape(values, suits, dealt, named)
        if low := _with_low_ace(game, values):
            wheel = suited_shape(low, suits, dealt, named)
            yield from [wheel] * _straight_matters(game, wheel)


def _with_low_ace(game: Game, values: Sequence[int]) -> list[int] | None:
    """Returns the values with the ace played low, if that makes a straight."""
    if not (game.wheel and game.deck.ranks[-1] == "A"):
        return None
    ace, below = game.deck.values["A"], game.deck.lowest - 1
    if ace not in values or min(values) != below + 1:
        return None
    low = [below if value == ace else value for value in values]
    return low if sorted(low) == list(range(below, below + len(low))) else None


def _straight_matters(game: Game, straight: Shape) -> bool:
    """Whether this straight would be in another category if it weren't one."""
    as_straight = rung(game, straight)
    return as_straight >= 0 and as_straight != rung(game, without_straight(straight))


def strongest(game: Game, options: Iterable[Shape]) -> Play:
    return max(((_strength(game, shape), shape) for shape in options), key=by_strength)


def _strength(game: Game, shape: Shape) -> Strength:
    if (place := rung(game, shape)) >= 0:
        return place, tiebreak(game, shape)
    if not (game.is_second_half or plays_part(game)):
        raise _unfit(game, shape)
    return NOTHING


def rung(game: Game, shape: Shape) -> int:
    """Returns the index in `game.rungs` of the highest category that fits, or -1."""
    ladder = game.ladder
    try:
        for place in reversed(range(len(ladder))):
            if ladder[place].fits(shape):
                return len(ladder) - 1 - place if game.lowest_wins else place
    except RULE_FAILURES as error:
        raise raised(error, game.ruleset._defined_at, "while judging a hand") from None
    return -1


def tiebreak(game: Game, shape: Shape) -> Tiebreak:
    try:
        found = game.tiebreak(shape)
    except RULE_FAILURES as error:
        raise raised(error, game.ruleset._defined_at, "while judging a hand") from None
    if type(found) is not str and not (type(found) is tuple and _INTS.issuperset(map(type, found))):
        found = _as_numbers(game, found)
    if game.caches.setdefault("type of tiebreak", type(found)) is not type(found):
        raise fault(game.ruleset, "its tiebreak gave both strings and numbers; expected one kind")
    return opposite(found) if game.lowest_wins else found


_INTS = {int, bool}


def _as_numbers(game: Game, found: Any) -> tuple[int, ...]:
    numbers = tuple(found) if isinstance(found, tuple | list) else (found,)
    if not all(isinstance(number, int) for number in numbers):
        problem = f"its tiebreak gave {found!r:.60}; expected a string, or whole numbers in a tuple"
        raise fault(game.ruleset, problem)
    return numbers


def opposite(found: Tiebreak) -> Tiebreak:
    """Returns a tiebreak that sorts the other way. Applied twice, it changes nothing."""
    if isinstance(found, str):
        return "".join(chr(maxunicode - ord(letter)) for letter in found)
    return tuple([-number for number in found])


def seconds_a_choice(game: Game) -> float:
    """Estimates how long `best_play` takes. It isn't measured, so every machine agrees."""
    return 5e-5 * (1 if game.deck.endless else mean_plays(game.deck, game.size))


def _unfit(game: Game, shape: Shape) -> RuleError:
    labels = "".join(map(game.deck.label, shape.ranks))
    return fault(game.ruleset, f"no category on its ladder fits the hand {labels}")
