"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand's strength is its rung (the number of its category), then its tiebreak. It has the best
strength of any choice of its cards. A higher strength always wins, so lowball reverses both parts.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from sys import maxunicode
from typing import Any

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.faults import RULE_FAILURES, RuleError, fault, raised
from handrank.rules.game import Game
from handrank.rules.ruleset import Tiebreak
from handrank.rules.shape import HiddenFactError, Shape, shape_of, show_suits, without_straight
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
        raise unfit(game, best[0][1])
    return best


def best_play(game: Game, cards: Cards) -> Play:
    """Returns the best play of one choice of cards."""
    symbols, dealt = (
        game.deck.symbols_of(cards),
        game.deck.labels_of(cards) if game.ordered else None,
    )
    try:
        if not game.deck.suits or WILD in symbols:
            # Wild cards have far fewer ways to play if the rule doesn't look at their suits.
            return strongest(game, shapes(game, symbols, is_flush(game, cards), dealt))
    except HiddenFactError:
        pass
    try:
        return strongest(game, _suited_shapes(game, cards, dealt))
    except HiddenFactError as hidden:
        needs = "ordered = True" if hidden.args == ("dealt",) else "a deck with suits"
        raise fault(game.ruleset, f"it reads shape.{hidden}; expected it to have {needs}") from None


def is_flush(game: Game, cards: Cards) -> bool:
    """Whether the cards can all be of one suit."""
    if not game.deck.suits:
        return False
    if wild := game.deck.wild:
        cards = [card for card in cards if card not in wild]
    return len(set(game.deck.suits_of(cards))) <= 1


def fit_in_a_suit(deck: Deck, ranks: Sequence[object]) -> bool:
    """Whether these ranks can be a flush. With one deck, a wild card that pairs gives that up."""
    return deck.decks > 1 or len(set(ranks)) == len(ranks)


def shapes(game: Game, symbols: str, flush: bool, dealt: str | None = None) -> Iterator[Shape]:
    """Yields every shape of these ranks, with no suits shown. A wild card, `*`, tries each rank."""
    natural = natural_values(game.deck, symbols)
    wilds = len(symbols) - len(natural)
    for values in played_values(game.deck, natural, wilds):
        for suited in (True, False) if flush and wilds else (flush,):
            yield from shapes_of_values(game, values, suited, dealt, wilds)


def shapes_of_values(
    game: Game, values: Sequence[int], flush: bool, dealt: str | None, wilds: int | None
) -> Iterator[Shape]:
    """Yields the shape of these values, and another with the ace low if that is a straight."""
    flush = flush and fit_in_a_suit(game.deck, values)
    yield shape_of(values, flush, dealt, wilds)
    if low := with_low_ace(game, values):
        wheel = shape_of(low, flush, dealt, wilds)
        yield from [wheel] * straight_matters(game, wheel)


def _suited_shapes(game: Game, cards: Cards, dealt: str | None) -> Iterator[Shape]:
    """Yields every shape of these cards, with their suits shown."""
    deck, symbols = game.deck, game.deck.symbols_of(cards)
    if not deck.suits:
        yield from shapes(game, symbols, False, dealt)
        return
    for values, suits in played_cards(deck, cards):
        facts = len(set(suits)) == 1 and fit_in_a_suit(deck, values), dealt, symbols.count(WILD)
        yield show_suits(shape_of(values, *facts), values, suits, deck.coded_suits)
        if low := with_low_ace(game, values):
            wheel = show_suits(shape_of(low, *facts), low, suits, deck.coded_suits)
            yield from [wheel] * straight_matters(game, wheel)


def with_low_ace(game: Game, values: Sequence[int]) -> list[int] | None:
    """Returns the values with the ace played low, if that makes a straight."""
    if not (game.wheel and game.deck.ranks[-1] == "A"):
        return None
    ace, below = game.deck.values["A"], game.deck.lowest - 1
    if ace not in values or min(values) != below + 1:
        return None
    low = [below if value == ace else value for value in values]
    return low if sorted(low) == list(range(below, below + len(low))) else None


def straight_matters(game: Game, straight: Shape) -> bool:
    """Whether this straight would be in another category if it weren't one."""
    as_straight = rung(game, straight)
    return as_straight >= 0 and as_straight != rung(game, without_straight(straight))


def strongest(game: Game, options: Iterable[Shape]) -> Play:
    plays = (
        (strength(game, each) if is_allowed(game, each) else NOTHING, each) for each in options
    )
    return max(plays, key=by_strength)


def is_allowed(game: Game, shape: Shape) -> bool:
    """Whether the rule lets the wild cards play as they do in this shape."""
    if game.allows is None or not shape.wilds:
        return True
    try:
        return bool(game.allows(shape))
    except RULE_FAILURES as error:
        raise raised(error, game.ruleset._defined_at, "while judging a hand") from None


def strength(game: Game, shape: Shape) -> Strength:
    if (place := rung(game, shape)) >= 0:
        return place, tiebreak(game, shape)
    if not (game.is_second_half or plays_part(game)):
        raise unfit(game, shape)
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


def unfit(game: Game, shape: Shape | None = None) -> RuleError:
    hand = "the hand " + "".join(map(game.deck.label, shape.ranks)) if shape else "some hand"
    allowed = ", in any way that it allows" * bool(game.allows)
    return fault(game.ruleset, f"no category on its ladder fits {hand}{allowed}")
