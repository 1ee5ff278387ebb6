"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand's strength is its rung (the number of its category), then its tiebreak. It has the best
strength of any choice of its cards. A higher strength always wins, so lowball reverses both parts.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from operator import itemgetter
from sys import maxunicode

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD
from handrank.rules.choices import choices_in, plays_part, shared_in
from handrank.rules.faults import RULE_FAILURES, RuleError, as_tiebreak, fault, raised
from handrank.rules.game import Game
from handrank.rules.ruleset import Places, Tiebreak
from handrank.rules.shape import (
    HiddenFactError,
    Shape,
    pairs_of,
    shape_of,
    show_suits,
    without_straight,
)
from handrank.rules.wilds import mean_plays, natural_values, played_cards, played_values

Strength = tuple[int, Tiebreak]
Play = tuple[Strength, Shape]
"""The strength of some cards, and the shape that gives it."""

NOTHING: Strength = (-1, ())
"""The strength of cards that fit no category, such as a hand with no low in hi-lo."""

by_strength = itemgetter(0)
_NEEDS = {
    "dealt": "it to have ordered = True",
    "category": "it to have a ladder and points, and to read that only for the points",
} | dict.fromkeys(
    ["own", "shared"], "that to be read in the ruleset, or in a function that it names"
)


def level_of(game: Game, found: Strength) -> int:
    """Returns what hands are counted by: the rung, or in a game with points, the score."""
    place, digits = found
    if not game.scoring or place < 0:
        return place
    return -int(digits[0]) if game.lowest_wins else int(digits[0])


def best_choice(game: Game, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
    """Returns a hand's best play, and the cards that make it. The last `board` cards are shared."""
    return best_of(game, each_play(game, cards, board, partial(best_play, game)))


def each_play(
    game: Game, cards: Cards, board: int, play_of: Callable[[Cards, Places], Play]
) -> Iterator[tuple[Play, Cards]]:
    """Yields each choice of a hand's cards, with its play. `play_of` is like `best_play`."""
    own = len(cards) - board
    for places in choices_in(game, own, board).sets:
        choice = [cards[place] for place in places]
        yield play_of(choice, shared_in(game, places, own)), choice


def best_of(game: Game, chosen: Iterable[tuple[Play, Cards]]) -> tuple[Play, Cards]:
    best = max(chosen, key=lambda each: by_strength(each[0]))
    if best[0][0] == NOTHING and not game.is_second_half:
        raise unfit(game, best[0][1])
    return best


def best_play(game: Game, cards: Cards, shared: Places = ()) -> Play:
    """Returns the best play of one choice of cards. `shared` indexes those of the board."""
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
        return strongest(game, _full_shapes(game, cards, shared, dealt))
    except HiddenFactError as hidden:
        expected = _NEEDS.get(str(hidden), "it to have a deck with suits")
        raise fault(game.ruleset, f"it reads shape.{hidden}; expected {expected}") from None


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


def _full_shapes(game: Game, cards: Cards, shared: Places, dealt: str | None) -> Iterator[Shape]:
    """Yields every shape of these cards, with every fact shown."""
    deck, ours = game.deck, [card for index, card in enumerate(cards) if index not in shared]
    sides = played_cards(deck, ours), played_cards(deck, [cards[index] for index in shared])
    for (own, own_wild), (board, board_wild) in product(*sides):
        values, suits = zip(*own, *board, *own_wild, *board_wild, strict=True)
        flush = bool(deck.suits) and len(set(suits)) == 1 and fit_in_a_suit(deck, values)
        for played in filter(None, [values, with_low_ace(game, values)]):
            shape = shape_of(played, flush, dealt, len(own_wild) + len(board_wild))
            if deck.suits:
                show_suits(shape, played, suits, deck.coded_suits)
            if game.tells_sides:
                value_as_played = dict(zip(values, played, strict=True))
                shape.own, shape.shared = (
                    pairs_of([(value_as_played[value], suit) for value, suit in side], deck)
                    for side in ((*own, *own_wild), (*board, *board_wild))
                )
            if played is values or straight_matters(game, shape):
                yield shape


def with_low_ace(game: Game, values: Sequence[int]) -> list[int] | None:
    """Returns the values with the ace played low, if that makes a straight."""
    if not (game.wheel and game.deck.has_high_ace):
        return None
    below = game.deck.lowest - 1
    ace = below + len(game.deck.ranks)
    if ace not in values or min(values) != below + 1:
        return None
    low = [below if value == ace else value for value in values]
    return low if sorted(low) == list(range(below, below + len(low))) else None


def straight_matters(game: Game, straight: Shape) -> bool:
    """Whether this straight would have another category, or score, if it weren't one."""
    as_straight, other = rung(game, straight), without_straight(straight)
    if as_straight < 0 or as_straight != rung(game, other):
        return as_straight >= 0
    if not (scoring := game.scoring):
        return False
    if scoring.category_of(straight) != scoring.category_of(other):
        return True
    return any(scoring.worth(it, straight) != scoring.worth(it, other) for it in scoring.points)


def strongest(game: Game, options: Iterable[Shape]) -> Play:
    plays = (
        (strength(game, each) if is_allowed(game, each) else NOTHING, each) for each in options
    )
    return max(plays, key=by_strength)


def is_allowed(game: Game, shape: Shape) -> bool:
    """Whether the rule lets the wild cards play as they do in this shape."""
    if game.allows is None or not shape.wilds:
        return True
    shape._deck = game.deck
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
    shape._deck = game.deck
    try:
        for place, fits in game.tests:
            if fits(shape):
                return place
    except RULE_FAILURES as error:
        raise raised(error, game.ruleset._defined_at, "while judging a hand") from None
    return -1


def tiebreak(game: Game, shape: Shape) -> Tiebreak:
    shape._deck = game.deck
    try:
        found = game.tiebreak(shape)
    except RULE_FAILURES as error:
        raise raised(error, game.ruleset._defined_at, "while judging a hand") from None
    if type(found) is not str and not (type(found) is tuple and _INTS.issuperset(map(type, found))):
        found = as_tiebreak(game.ruleset, found)
    if game.caches.setdefault("type of tiebreak", type(found)) is not type(found):
        raise fault(game.ruleset, "its tiebreak gave both strings and numbers; expected one kind")
    return opposite(found) if game.lowest_wins else found


_INTS = {int, bool}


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
