"""Turns any rule's tiebreak into *digits*: whole numbers that sort as the tiebreak does.

A rule's *tiebreak* orders the hands of one category, and is a tuple of numbers or a string. Model
mistakes such as "compares only two cards" must change either kind, often in arrays, so both are
turned into one form. A tuple is its own digits. A string is read like hexadecimal, so Camel Cards'
tiebreak for 9J9A4 gives:

>>> from handrank import registry
>>> camel = registry.find("camel")
>>> digits_of(camel, "9B9E4")
(9, 11, 9, 14, 4)

Most tiebreaks have a digit for each card, which depends only on its rank. A rule doesn't say so,
but it can be found out by showing the rule five of a kind in each rank:

>>> digit_of = rank_digits(camel).digit_by_label
>>> digit_of["2"], digit_of["T"], digit_of["A"]
(2, 10, 14)
"""

from functools import cache
from typing import NamedTuple

from handrank.rules.evaluator import reversed_tiebreak, tiebreak
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, Tiebreak, kept_in_game
from handrank.rules.shape import HiddenFactError, Shape, shape_of

LARGEST_DIGIT = 500
"""A rank's digit must be within this of zero, since mistakes replace digits by a lookup table."""


class RankDigits(NamedTuple):
    """How a game's ranks appear in its tiebreaks."""

    digit_by_label: dict[str, int]
    """The digit of each rank, by its letter. It is empty if a tiebreak is not a list of ranks."""
    are_as_dealt: bool
    """Whether a tiebreak is just the cards in the order dealt, as in Camel Cards."""


def digits_of(game: Game, hand_tiebreak: Tiebreak) -> tuple[int, ...]:
    """Returns the digits of a strength's tiebreak. Higher digits win, in lowball too."""
    if isinstance(hand_tiebreak, tuple):
        return hand_tiebreak
    if game.lowest_wins:
        # In lowball, a strength's letters are mirrored so that the higher string wins. The rule's
        # own letters are recovered here, and negating their digits has the same effect.
        letters = str(reversed_tiebreak(hand_tiebreak))
        return tuple([-_letter_digit(letter) for letter in letters])
    return tuple(map(_letter_digit, hand_tiebreak))


@cache
def _letter_digit(letter: str) -> int:
    """Returns 0 to 9 for the numerals, 10 for `A`, and so on, never falling as characters rise."""
    if letter <= "9":
        return ord(letter) - ord("0")
    if letter < "A":  # The punctuation between `9` and `A` has no digits of its own.
        return 9
    return ord(letter) - ord("A") + 10


@kept_in_game
def rank_digits(game: Game) -> RankDigits:
    """Returns the digit of each rank, by which a model mistake can reorder or repack the ranks.

    There are no digits unless the game's tiebreak lists its cards' ranks, each as its own digit.
    """
    digit_of: dict[str, int] = {}
    for label in game.deck.values:
        digit = _digit_of_rank(game, label)
        if digit is None or digit in digit_of.values():
            return RankDigits({}, are_as_dealt=False)
        digit_of[label] = digit
    return RankDigits(digit_of, are_as_dealt=_reads_only_dealt(game) and game.ordered)


def _digit_of_rank(game: Game, label: str) -> int | None:
    """Returns the digit that each card gets in a hand of only this rank.

    It returns None if that hand's tiebreak isn't one small digit repeated for each card.
    """
    values = [game.deck.values[label]] * game.size
    shape = shape_of(values, flush=False, dealt=label * game.size, wilds=0)
    try:
        digits = digits_of(game, tiebreak(game, shape))
    except (HiddenFactError, RuleError):  # The rule needs suits, or can't take such a hand.
        return None
    is_repeated = len(digits) == game.size and len(set(digits)) == 1
    return digits[0] if is_repeated and abs(digits[0]) <= LARGEST_DIGIT else None


def _reads_only_dealt(game: Game) -> bool:
    """Whether the rule's tiebreak needs nothing but the ranks in the order dealt, as Camel's does.

    The rule is shown a shape with only that fact. Reading any other raises `HiddenFactError`.
    """
    shape = Shape()
    shape.dealt = game.deck.ranks[0] * game.size
    try:
        tiebreak(game, shape)
    except HiddenFactError:
        return False
    return True
