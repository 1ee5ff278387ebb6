"""Judging known hands: `evaluate`, `encode` and `evaluate_many`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from handrank.api.warning import warns
from handrank.reading.clean import clean_hand
from handrank.reading.library import Text, read_known_hand, read_rows
from handrank.registry import RulesetLike, find
from handrank.rules.hand import Hand, finish_judging

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@warns
def evaluate(ruleset: RulesetLike, hand: Text, board: Text = "") -> Hand:
    """Judges a whole hand, or a seat with its board: `evaluate("holdem", "AsKs", "Qs Js Ts")`."""
    game = find(ruleset)
    cards, shared = clean_hand(game, hand, board) or read_known_hand(game, hand, board)
    judged = Hand(game, cards, shared)
    if not game.identity:
        finish_judging(judged)
    return judged


@warns
def encode(ruleset: RulesetLike, hands: Iterable[Text]) -> "NDArray[np.uint8]":
    """The array that `evaluate_many` takes, with a row for each hand. They must be of one size."""
    import numpy as np

    from handrank.engine.many_hands import row_sizes

    sizes = row_sizes(game := find(ruleset))
    rows = read_rows(game, hands, sizes)
    return np.array(rows, np.uint8) if rows else np.empty((0, sizes[0]), np.uint8)


@warns
def evaluate_many(ruleset: RulesetLike, cards: "ArrayLike") -> "NDArray[np.int32]":
    """The strength of each row of an integer array; higher is better.

    A card is `4 * rank + suit`: deuce 0 to ace 12, and suits c, d, h, s (0 in a deck without any).
    With other ranks or suits, it is `len(suits) * rank + suit`, by their places in the ruleset.
    """
    from handrank.engine.many_hands import strengths_of

    return strengths_of(find(ruleset), cards)
