"""Checking the array that is given to `evaluate_many`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from handrank.engine.abilities import can_look_up, without_tables
from handrank.engine.strengths import scored, scored_rows
from handrank.errors import InputError, span
from handrank.feedback import note
from handrank.lookup.multisets import Array
from handrank.rules.game import Game


def strengths_of(game: Game, hands: ArrayLike) -> Array:
    """Returns each row's strength, as a number."""
    if game.second_half:
        raise InputError(f"{game.name} splits the pot, so a hand has no single strength")
    board = 0 if game.whole_sizes else game.board
    cards = _array(hands, row_sizes(game))
    has_tables = can_look_up(game, frozenset(cards.shape[1:]), board)
    if game.deck.has_copies or not has_tables:
        _check(game, cards)
    if not has_tables:
        note(without_tables(game))
        return scored(game, [cards.T], board).strengths[0].astype(np.int32)
    if (strengths := scored_rows(game, cards, board)) is None:
        _check(game, cards)
    assert strengths is not None
    return strengths


def row_sizes(game: Game) -> Sequence[int]:
    """How many cards a row may have: a whole hand's, or else a seat's and the board's."""
    seats = (own + game.board for own in sorted(game.hole))
    return game.whole_sizes or [size for size in seats if size >= game.size]


def _array(hands: ArrayLike, sizes: Sequence[int]) -> Array:
    expected = f"expected integers, a row of {span(sizes)} for each hand"
    try:
        cards = hands if type(hands) is np.ndarray else np.ma.asarray(hands)
    except ValueError:
        raise InputError(f"cards: the rows differ in length; {expected}") from None
    if cards.ndim != 2 or cards.shape[1] not in sizes or cards.dtype.kind not in "iu":
        raise InputError(f"cards: an array of {cards.dtype}, of shape {cards.shape}; {expected}")
    if cards is not hands and np.ma.is_masked(cards):
        row = np.ma.getmaskarray(cards).any(axis=1).argmax()
        raise InputError(f"cards, row {row}: a card is masked; expected every card of each hand")
    return np.ascontiguousarray(cards, cards.dtype.newbyteorder("="))


def _check(game: Game, cards: Array) -> None:
    """Refuses the first row that is not a hand."""
    deck, copies = game.deck, np.zeros(257, np.uint8)
    copies[list(deck.copies)] = cards.shape[1] if deck.endless else list(deck.copies.values())
    codes = np.where((cards >= 0) & (cards <= 255), cards, np.int16(256)).T.astype(
        np.int16, order="C"
    )
    wrong = np.array(
        [(codes[: i + 1] == c).sum(axis=0, dtype=np.uint8) > copies[c] for i, c in enumerate(codes)]
    )
    if not wrong.any():
        return
    row = int(wrong.any(axis=0).argmax())
    if (card := int(cards[row, wrong[:, row].argmax()])) not in deck.spellings:
        code = f"{deck.suit_codes} * rank" + " + suit" * bool(deck.suits)
        expected = f"{code}, from {deck.cards[0]} to {deck.cards[-1]}"
        problem = f"is not a card of {game.name}; expected {expected}"
    elif (most := deck.copies[card]) == 1:
        problem = f"({deck.spellings[card]}) appears twice; expected it once"
    else:
        problem = f"({deck.spellings[card]}) appears too often; expected it at most {most} times"
    raise InputError(f"cards, row {row}: {card} {problem}")
