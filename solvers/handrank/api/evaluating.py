"""This module has the public functions that judge known hands, singly or in arrays."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from handrank.api.warning import warns
from handrank.reading.clean import clean_hand
from handrank.reading.library import Text, read_hands_to_encode, read_known_hand
from handrank.registry import RulesetLike, find
from handrank.rules.hand import Hand, finish_judging

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@warns
def evaluate(ruleset: RulesetLike, hand: Text, board: Text = "") -> Hand:
    """Judges one hand of known cards.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        hand: A whole hand; or if there is a `board`, the player's hole cards. Cards are text, or
            a list with a string for each card.
        board: The shared cards. In Omaha they must be given apart from the hand.

    Returns:
        A `Hand`, with its `category` and its `best` cards; and in a game with points, its `score`.
        Hands of one game compare, and the better is the greater, in lowball too.

    >>> hand = handrank.evaluate("holdem", "As 7d", "Ah Kd 7c 4s 2h")
    >>> hand.category, hand.best
    ('two pair', ('As', 'Ah', '7d', '7c', 'Kd'))
    >>> hand > handrank.evaluate("holdem", "Ac Qc", "Ah Kd 7c 4s 2h")
    True
    """
    game = find(ruleset)
    # `clean_hand` is quick, but returns None unless the cards are written just as they are printed.
    cards, board_size = clean_hand(game, hand, board) or read_known_hand(game, hand, board)
    judged = Hand(game, cards, board_size)
    # A `Hand` works out some facts, such as its points, only when they are read. That is unsafe for
    # a plugin, whose rule may have changed by then. Only a built-in game has an `identity`.
    if not game.identity:
        finish_judging(judged)
    return judged


@warns
def encode(ruleset: RulesetLike, hands: Iterable[Text]) -> "NDArray[np.uint8]":
    """Turns hands from text into the array that `evaluate_many` takes.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        hands: Hands of known cards, all of one size. In Omaha and cribbage, each is the player's
            cards and then the board.

    Returns:
        A NumPy array with a row for each hand, and the number of each of its cards.

    >>> handrank.encode("draw", ["2c 2d 2h 2s 3c", "As Ks Qs Js Ts"]).tolist()
    [[0, 1, 2, 3, 4], [51, 47, 43, 39, 35]]
    """
    import numpy as np

    from handrank.engine.many_hands import row_sizes

    game = find(ruleset)
    sizes = row_sizes(game)  # The numbers of cards that a hand may have.
    rows = read_hands_to_encode(game, hands, sizes)
    if not rows:  # Even an empty array needs two dimensions, and a width that the game allows.
        return np.empty((0, sizes[0]), np.uint8)
    return np.array(rows, np.uint8)


@warns
def evaluate_many(ruleset: RulesetLike, cards: "ArrayLike") -> "NDArray[np.int32]":
    """Judges many hands at once, at compiled speed.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path. It must not
            split the pot.
        cards: An array of integers, quickest as `uint8`, with a row for each hand, as from
            `encode`. A card is `4 * rank + suit`, with ranks from 0 for a deuce to 12 for an ace,
            and suits c, d, h, s from 0 (always 0 in Camel Cards). The joker is 52. With other ranks
            or suits, a card is `len(suits) * rank + suit`, by their places in the ruleset.

    Returns:
        A NumPy array with each hand's strength. The higher is the better, and equal hands tie.

    >>> cards = handrank.encode("draw", ["7d 5c 4c 3c 2c", "As Ks Qs Js Ts"])
    >>> handrank.evaluate_many("draw", cards).tolist()
    [1, 7462]
    """
    from handrank.engine.many_hands import strengths_of

    return strengths_of(find(ruleset), cards)
