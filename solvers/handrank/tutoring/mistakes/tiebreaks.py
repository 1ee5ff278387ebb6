"""Any rule's tiebreak as *digits*: small whole numbers, which the families of mistakes change."""

from functools import cache
from typing import NamedTuple

from handrank.rules.evaluator import opposite, tiebreak
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, Tiebreak, kept_in_game
from handrank.rules.shape import HiddenFactError, Shape, shape_of

MOST_DIGIT = 500
"""A rule with a digit past this, or below its negative, has no mistakes that change its digits."""


class RankDigits(NamedTuple):
    of_label: dict[str, int]
    """The digit of each rank. It is empty if a tiebreak is not a list of ranks."""
    are_as_dealt: bool
    """Whether a tiebreak is just the cards in the order dealt."""


def digits_of(game: Game, found: Tiebreak) -> tuple[int, ...]:
    """They sort as the tiebreak does. In text, `9` is 9, and `A` is 10."""
    if isinstance(found, tuple):
        return found
    if game.lowest_wins:
        return tuple([-_value_of(each) for each in str(opposite(found))])
    return tuple(map(_value_of, found))


@cache
def _value_of(letter: str) -> int:
    if "9" < letter < "A":
        return 9
    return ord(letter) - (ord("0") if letter <= "9" else ord("A") - 10)


@kept_in_game
def rank_digits(game: Game) -> RankDigits:
    found, size, as_dealt = {}, game.size, Shape()
    try:
        for label, value in game.deck.values.items():
            shape = shape_of([value] * size, False, label * size, 0)
            digits = digits_of(game, tiebreak(game, shape))
            if len(digits) != size or len(set(digits)) > 1 or abs(digits[0]) > MOST_DIGIT:
                return RankDigits({}, False)
            found[label] = digits[0]
    except (HiddenFactError, RuleError):
        return RankDigits({}, False)
    if len(set(found.values())) < len(found):
        return RankDigits({}, False)
    try:
        as_dealt.dealt = game.deck.ranks[0] * size
        tiebreak(game, as_dealt)
    except HiddenFactError:
        return RankDigits(found, False)
    return RankDigits(found, game.ordered)
