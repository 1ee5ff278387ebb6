"""Checks and scores the array of hands that a user gives to `evaluate_many`.

The array may have millions of rows. So the *kernels* (the compiled loops) check the cards as they
score them, and only if they find a bad one is the array searched again, more slowly, to say where
and what it is.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from handrank.engine.abilities import can_look_up, note_on_plain_python
from handrank.engine.strengths import score_columns, score_rows
from handrank.errors import InputError, span
from handrank.feedback import note
from handrank.lookup.multisets import Array
from handrank.rules.game import Game

_NOT_A_BYTE = 256
"""The code that stands for any number outside 0 to 255. No deck has such a card."""


def strengths_of(game: Game, hands: ArrayLike) -> Array:
    """Returns the strength of each row of card codes, as a number. The higher number wins."""
    if game.second_half:
        raise InputError(f"{game.name} splits the pot, so a hand has no single strength")
    board = 0 if game.whole_sizes else game.board  # How many of a row's last cards are the board.
    cards = _as_integer_rows(hands, row_sizes(game))
    size = cards.shape[1]

    if not can_look_up(game, frozenset([size]), board):
        _check_rows(game, cards)
        note(note_on_plain_python(game))
        return score_columns(game, [cards.T], board).strengths[0].astype(np.int32)

    if game.deck.has_copies:  # The kernels can find a repeated card, but can't count its copies.
        _check_rows(game, cards)
    strengths = score_rows(game, cards, board)
    if strengths is None:
        _check_rows(game, cards)  # This raises the error for the row that the kernels refused.
    assert strengths is not None
    return strengths


def row_sizes(game: Game) -> Sequence[int]:
    """Returns how many cards a row may have.

    Most games can judge a *whole hand*, without knowing which cards are the board's: 5 to 9 cards
    in hold'em. In one that can't, such as Omaha, a row is a player's hole cards and then a full
    board.
    """
    if game.whole_sizes:
        return game.whole_sizes
    with_board = [own + game.board for own in sorted(game.hole)]
    return [size for size in with_board if size >= game.size]


def _as_integer_rows(hands: ArrayLike, sizes: Sequence[int]) -> Array:
    """Returns the hands as an array that a kernel can read: contiguous, in native byte order.

    Raises an error unless they are rows of integers, all of one of these sizes.
    """
    expected = f"expected integers, a row of {span(sizes)} for each hand"
    # Anything else goes through `np.ma`, which is slower, so that a mask isn't silently dropped.
    is_plain_array = type(hands) is np.ndarray
    try:
        cards = np.asarray(hands) if is_plain_array else np.ma.asarray(hands)
    except ValueError:
        raise InputError(f"cards: the rows differ in length; {expected}") from None
    if cards.ndim != 2 or cards.shape[1] not in sizes or cards.dtype.kind not in "iu":
        raise InputError(f"cards: an array of {cards.dtype}, of shape {cards.shape}; {expected}")
    if not is_plain_array and np.ma.is_masked(cards):
        row = np.ma.getmaskarray(cards).any(axis=1).argmax()
        raise InputError(f"cards, row {row}: a card is masked; expected every card of each hand")
    return np.ascontiguousarray(cards, cards.dtype.newbyteorder("="))


def _check_rows(game: Game, cards: Array) -> None:
    """Raises an error for the first row that has a bad code, or has a card too many times."""
    deck = game.deck
    size = cards.shape[1]
    allowed = np.zeros(_NOT_A_BYTE + 1, np.uint8)  # By code, how often a hand may have it.
    allowed[list(deck.copies)] = size if deck.endless else list(deck.copies.values())

    # Any number that isn't a byte becomes `_NOT_A_BYTE`, so that it can index `allowed`.
    is_byte = (cards >= 0) & (cards <= 255)
    codes = np.where(is_byte, cards, np.int16(_NOT_A_BYTE)).T.astype(np.int16, order="C")
    is_wrong = np.empty(codes.shape, bool)  # Like `codes`, it is by position and row.
    for position, at_position in enumerate(codes):
        times_so_far = (codes[: position + 1] == at_position).sum(axis=0, dtype=np.uint8)
        is_wrong[position] = times_so_far > allowed[at_position]
    if not is_wrong.any():
        return

    row = int(is_wrong.any(axis=0).argmax())
    card = int(cards[row, is_wrong[:, row].argmax()])
    times = int((cards[row] == card).sum())
    raise InputError(f"cards, row {row}: {card} {_problem_with(game, card, times)}")


def _problem_with(game: Game, card: int, times: int) -> str:
    """Returns the end of the message for a code that is not a card, or is too often in a row."""
    deck = game.deck
    if card not in deck.spellings:
        formula = f"{deck.suit_codes} * rank"
        if deck.suits:
            formula += " + suit"
        expected = f"{formula}, from {deck.cards[0]} to {deck.cards[-1]}"
        return f"is not a card of {game.name}; expected {expected}"
    copies = deck.copies[card]
    if copies == 1:
        how_often = "twice" if times == 2 else f"{times} times"
        return f"({deck.spellings[card]}) appears {how_often}; expected it once"
    return f"({deck.spellings[card]}) appears too often; expected it at most {copies} times"
