"""The plain evaluator: slow, obvious, and the definition that every fast path is tested against.

A hand plays its best *choice* of cards: five of seven, say. A choice has a `Shape` for each way to
play it, with each value for its wild cards and with an ace high or low, and plays the best of them.
A shape holds the facts that a rule may read. If the rule reads one that was left out, such as the
suits, it is stopped by a `HiddenFactError`.

A shape's *strength* is its *rung* (its category's number, from 0 for the weakest), and then its
tiebreak. The higher strength always wins, so lowball reverses both. The *second half* of a split
pot, such as the low in hi-lo, is a game of its own, in which a hand may fit no category.

>>> from handrank.registry import find
>>> game = find("holdem")
>>> cards = [game.deck.codes[card] for card in "As 5d 4c 3h 2s Kd Kh".split()]
>>> play, choice = best_choice(game, cards, board=5)
>>> play.strength, game.deck.write(choice)
((4, (5, 4, 3, 2, 1)), 'As 5d 4c 3h 2s')
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from operator import attrgetter
from sys import maxunicode
from typing import NamedTuple

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD
from handrank.rules.choices import board_indexes_in, choices_in, may_play_fewer
from handrank.rules.faults import RULE_FAILURES, RuleError, as_tiebreak, fault, plugin_error
from handrank.rules.game import Game
from handrank.rules.ruleset import Places, Tiebreak
from handrank.rules.shape import (
    HiddenFactError,
    Shape,
    shape_of,
    show_suits,
    side_cards_of,
    without_straight,
)
from handrank.rules.wilds import mean_plays, natural_values, played_cards, played_values

Strength = tuple[int, Tiebreak]
"""A rung and a tiebreak. It is a plain tuple, since millions are made and compared."""

NO_RUNG = -1
NOTHING: Strength = (NO_RUNG, ())
"""The strength of cards that fit no category, such as a hand with no low in hi-lo."""


class Play(NamedTuple):
    """The strength of some cards, and the shape that gives it."""

    strength: Strength
    shape: Shape


by_strength = attrgetter("strength")
"""The sort key of a `Play`."""

_NEEDED_TO_READ = {
    "dealt": "the ruleset to have ordered = True",
    "category": "it to be read only by the points of a ruleset that also has a ladder",
    "own": "it to be read in the ruleset's class, or in a function that the class names",
    "shared": "it to be read in the ruleset's class, or in a function that the class names",
}
"""How to end the error for a rule that reads a fact which its game lacks. Others need suits."""
_WHOLE_NUMBER_TYPES = {int, bool}
_SECONDS_PER_SHAPE = 5e-5


def best_choice(game: Game, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
    """Returns a hand's best play, and the cards that make it. The last `board` cards are shared."""
    return best_choice_by(partial(best_play, game), game, cards, board)


def best_choice_by(
    play_of: Callable[[Cards, Places], Play], game: Game, cards: Cards, board: int
) -> tuple[Play, Cards]:
    """Does the work of `best_choice`, with `play_of` in place of `best_play` to judge each choice.

    The memo (`memo.py`) passes a function that caches its answers.
    """
    own = len(cards) - board
    best: Play | None = None
    best_cards: Cards = ()
    for places in choices_in(game, own, board).sets:
        choice = [cards[place] for place in places]
        play = play_of(choice, board_indexes_in(game, places, own))
        if best is None or play.strength > best.strength:
            best = play
            best_cards = choice
    assert best
    if best.strength == NOTHING and not game.is_second_half:
        raise no_category_error(game, best.shape)
    return best, best_cards


def best_play(game: Game, cards: Cards, shared: Places = ()) -> Play:
    """Returns the best play of one choice. `shared` has the indexes of the board's cards in it."""
    deck = game.deck
    symbols = deck.symbols_of(cards)
    dealt = deck.labels_of(cards) if game.ordered else None
    if WILD in symbols or not deck.suits:
        # Try first with the suits hidden, since wild cards then have far fewer ways to play.
        try:
            return strongest(game, shapes(game, symbols, is_flush(game, cards), dealt))
        except HiddenFactError:
            pass
    try:
        return strongest(game, _full_shapes(game, cards, shared, dealt))
    except HiddenFactError as fact:  # Nothing was held back, so this game has no such fact.
        expected = _NEEDED_TO_READ.get(str(fact), "the ruleset to have a deck with suits")
        raise fault(game.ruleset, f"it reads shape.{fact}; expected {expected}") from None


def strongest(game: Game, options: Iterable[Shape]) -> Play:
    """Returns the best play among the shapes of one choice; of equal ones, the first."""
    best: Play | None = None
    for shape in options:
        strength = shape_strength(game, shape) if is_allowed(game, shape) else NOTHING
        if best is None or strength > best.strength:
            best = Play(strength, shape)
    assert best
    return best


# The shapes of a choice of cards.


def shapes(game: Game, symbols: str, flush: bool, dealt: str | None = None) -> Iterator[Shape]:
    """Yields every shape of these ranks, with no suits shown. A wild card, `*`, tries each rank.

    `symbols` has a letter for each card's rank, as in `QK*`. `flush` says whether the cards that
    aren't wild are of one suit. `dealt` has the ranks in the order dealt, or is None to hide that.
    """
    natural = natural_values(game.deck, symbols)
    wilds = len(symbols) - len(natural)
    for values in played_values(game.deck, natural, wilds):
        yield from shapes_of_values(game, values, flush, dealt, wilds)
        if flush and wilds:  # A wild card may also take another suit, as it would in lowball.
            yield from shapes_of_values(game, values, flush=False, dealt=dealt, wilds=wilds)


def shapes_of_values(
    game: Game, values: Sequence[int], flush: bool, dealt: str | None, wilds: int | None
) -> Iterator[Shape]:
    """Yields the shape of these values, and another with the ace low if that is a straight.

    The last `wilds` values are those of wild cards. `dealt` is the ranks in the order dealt. Either
    may be None, to hide that fact from the rule.
    """
    flush = flush and fit_in_a_suit(game.deck, values)
    yield shape_of(values, flush, dealt, wilds)
    wheel_values = with_low_ace(game, values)
    if wheel_values:
        wheel = shape_of(wheel_values, flush, dealt, wilds)
        if straight_matters(game, wheel):
            yield wheel


def _full_shapes(game: Game, cards: Cards, shared: Places, dealt: str | None) -> Iterator[Shape]:
    """Yields every shape of these cards, with every fact shown. A wild card tries each card.

    `shared` has the indexes of the board's cards. A *natural* card is one that isn't wild.
    """
    deck = game.deck
    own_cards = [card for index, card in enumerate(cards) if index not in shared]
    board_cards = [cards[index] for index in shared]
    ways = product(played_cards(deck, own_cards), played_cards(deck, board_cards))
    for (own_natural, own_wild), (board_natural, board_wild) in ways:
        # Each card is a value and a suit. `shape_of` needs the wild cards last.
        values, suits = zip(*own_natural, *board_natural, *own_wild, *board_wild, strict=True)
        wilds = len(own_wild) + len(board_wild)
        flush = bool(deck.suits) and len(set(suits)) == 1 and fit_in_a_suit(deck, values)
        wheel_values = with_low_ace(game, values)
        for played in (values, wheel_values):
            if played is None:
                continue
            shape = shape_of(played, flush, dealt, wilds)
            if deck.suits:
                show_suits(shape, played, suits, deck.coded_suits)
            if game.tells_sides:  # The rule reads which cards are the player's, and which shared.
                as_played = dict(zip(values, played, strict=True))  # Only a low ace differs.
                own = [(as_played[value], suit) for value, suit in (*own_natural, *own_wild)]
                board = [(as_played[value], suit) for value, suit in (*board_natural, *board_wild)]
                shape.own = side_cards_of(own, deck)
                shape.shared = side_cards_of(board, deck)
            if played is not wheel_values or straight_matters(game, shape):
                yield shape


def is_flush(game: Game, cards: Cards) -> bool:
    """Whether the cards can all be of one suit. A wild card can be of any."""
    deck = game.deck
    if not deck.suits:
        return False
    if deck.wild:
        cards = [card for card in cards if card not in deck.wild]
    return len(set(deck.suits_of(cards))) <= 1


def fit_in_a_suit(deck: Deck, ranks: Sequence[object]) -> bool:
    """Whether these ranks can be a flush. With one deck they must all differ, even if wild."""
    return deck.decks > 1 or len(set(ranks)) == len(ranks)


def with_low_ace(game: Game, values: Sequence[int]) -> list[int] | None:
    """Returns the values with the ace played low, if that makes a straight (a *wheel*), or None."""
    deck = game.deck
    if not (game.wheel and deck.has_high_ace):
        return None
    low_ace = deck.lowest - 1  # With the usual ranks this is 1, and `high_ace` is 14.
    high_ace = low_ace + len(deck.ranks)
    if high_ace not in values or min(values) != deck.lowest:
        return None
    wheel = [low_ace if value == high_ace else value for value in values]
    is_straight = sorted(wheel) == list(range(low_ace, low_ace + len(wheel)))
    return wheel if is_straight else None


def straight_matters(game: Game, straight: Shape) -> bool:
    """Whether this straight would have another category, or other points, if it weren't one.

    Only then may an ace play low. In a game without straights, A-2-3 is just ace high.
    """
    rung_as_straight = rung(game, straight)
    if rung_as_straight == NO_RUNG:
        return False
    no_straight = without_straight(straight)
    if rung(game, no_straight) != rung_as_straight:
        return True
    scoring = game.scoring
    if not scoring:
        return False
    # A game with points has only one rung, so compare its own categories and each of its points.
    if scoring.category_of(straight) != scoring.category_of(no_straight):
        return True
    return any(
        scoring.amount(points, straight) != scoring.amount(points, no_straight)
        for points in scoring.points
    )


# The questions that a rule is asked about one shape. These run millions of times, so each has its
# own `try`, which costs nothing, and not the context manager `running_plugin`. Each first gives the
# shape its deck, with which `shape.faces` spells the ranks.


def shape_strength(game: Game, shape: Shape) -> Strength:
    """Returns a shape's rung and tiebreak.

    To fit no category is an error, except in the second half of a pot, or if another choice of
    fewer cards may fit one. Then the strength is `NOTHING`.
    """
    shape_rung = rung(game, shape)
    if shape_rung != NO_RUNG:
        return shape_rung, tiebreak(game, shape)
    if game.is_second_half or may_play_fewer(game):
        return NOTHING
    raise no_category_error(game, shape)


def is_allowed(game: Game, shape: Shape) -> bool:
    """Whether the rule lets the wild cards play as they do in this shape."""
    if game.allows is None or not shape.wilds:
        return True
    shape._deck = game.deck  # For `shape.faces`.
    try:
        return bool(game.allows(shape))
    except RULE_FAILURES as error:
        raise plugin_error(error, game.ruleset._defined_at, "while judging a hand") from None


def rung(game: Game, shape: Shape) -> int:
    """Returns the index in `game.rungs` of the highest category that fits, or `NO_RUNG`."""
    shape._deck = game.deck  # For `shape.faces`.
    try:
        for category_rung, fits in game.tests:
            if fits(shape):
                return category_rung
    except RULE_FAILURES as error:
        raise plugin_error(error, game.ruleset._defined_at, "while judging a hand") from None
    return NO_RUNG


def tiebreak(game: Game, shape: Shape) -> Tiebreak:
    """Returns the rule's tiebreak for a shape, checked, and reversed if the lowest hand wins."""
    shape._deck = game.deck  # For `shape.faces`.
    try:
        answer = game.tiebreak(shape)
    except RULE_FAILURES as error:
        raise plugin_error(error, game.ruleset._defined_at, "while judging a hand") from None
    # The two usual kinds of answer skip the full check, which is slow.
    kind = type(answer)
    is_usual = kind is str or (kind is tuple and _WHOLE_NUMBER_TYPES.issuperset(map(type, answer)))
    if not is_usual:
        answer = as_tiebreak(game.ruleset, answer)
        kind = type(answer)
    # A string can't be compared with a tuple, so every answer must be of the first one's type.
    first_answer_kind = game.caches.setdefault("type of tiebreak", kind)
    if kind is not first_answer_kind:
        raise fault(game.ruleset, "its tiebreak gave both strings and numbers; expected one kind")
    return reversed_tiebreak(answer) if game.lowest_wins else answer


def reversed_tiebreak(digits: Tiebreak) -> Tiebreak:
    """Returns a tiebreak whose every number or letter sorts the other way, for lowball.

    Applied twice, it changes nothing.
    """
    if isinstance(digits, str):
        return "".join(chr(maxunicode - ord(letter)) for letter in digits)
    return tuple([-number for number in digits])


def no_category_error(game: Game, shape: Shape | None = None) -> RuleError:
    """Returns the error for a hand that fits no category. Give its shape, if that is known."""
    hand = "some hand"
    if shape:
        hand = "the hand " + "".join(map(game.deck.label, shape.ranks))
    problem = f"no category on its ladder fits {hand}"
    if game.allows:
        problem += ", in any way that it allows"
    if shape and shape.groups[0] > 1:
        problem += (
            f". Its groups are {shape.groups}; expected a category for every such pattern, as in"
            f' Category("its name", lambda shape: shape.groups == {shape.groups})'
        )
    return fault(game.ruleset, problem)


def level_of(game: Game, strength: Strength) -> int:
    """Returns the *level* that hands are counted by: the rung, or with points, the score."""
    rung_number, digits = strength
    if not game.scoring or rung_number == NO_RUNG:
        return rung_number
    # With points, a tiebreak starts with the score, which was negated if the lowest wins.
    first_digit = int(digits[0])
    return -first_digit if game.lowest_wins else first_digit


def seconds_per_choice(game: Game) -> float:
    """Estimates how long `best_play` takes, so that the engine can foresee the cost of a job.

    The time isn't measured, so that every machine makes the same decisions.
    """
    # A deck without suits is endless, so it has no count of cards to take an average over.
    shape_count = 1 if game.deck.endless else mean_plays(game.deck, game.size)
    return _SECONDS_PER_SHAPE * shape_count
