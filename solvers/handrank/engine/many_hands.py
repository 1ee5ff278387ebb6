"""Judging an array of hands."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from handrank.engine.effort import Simulator
from handrank.engine.methods import runs_plain, without_tables
from handrank.errors import InputError, span
from handrank.feedback import note, with_progress
from handrank.lookup.lifting import has_tables, strengths_in
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.questions import lookup_of
from handrank.rules.evaluator import unfit
from handrank.rules.game import Game
from handrank.rules.memo import memo_of

_MOST_CARDS_IN_NUMPY = 100_000
"""An array this small is looked up in NumPy, so that it never waits for a kernel to compile."""


def strengths_of(game: Game, hands: ArrayLike, simulator: Simulator | None = None) -> Array:
    """Returns each row's strength, as a number. `simulator` is as for `Effort`."""
    if game.second_half:
        raise InputError(f"{game.name} splits the pot, so a hand has no single strength")
    board = 0 if game.whole_sizes else game.board
    cards = _array(hands, row_sizes(game))
    if not has_tables(game, {cards.shape[1]}, board):
        _check(game, cards)
        note(without_tables(game))
        numbering, strength_of = Numbering(), memo_of(game).strength
        for row in with_progress(range(len(cards)), "judging each hand"):
            numbering.add([strength_of(cards[row].tolist(), board)])
        return numbering.finish()[0][1:].astype(np.int32)
    if not runs_plain(simulator, cards.size <= _MOST_CARDS_IN_NUMPY):
        return _compiled(game, cards, board)
    _check(game, cards)
    return strengths_in(game, cards.T.astype(np.uint8, order="C"), board).astype(np.int32)


def row_sizes(game: Game) -> Sequence[int]:
    """How many cards a row may have: a whole hand's, or else a seat's and the board's."""
    seats = (own + game.board for own in sorted(game.hole))
    return game.whole_sizes or [size for size in seats if size >= game.size]


def _compiled(game: Game, cards: Array, board: int) -> Array:
    from handrank.engine.kernels import lanes, rows
    from handrank.engine.kernels.steps import run_blocks, step
    from handrank.engine.simulators.scoring_steps import gaps_in, hand_scorers

    deck, positions, lookup = game.deck, tuple(range(cards.shape[1])), lookup_of(game)
    assert lookup
    if deck.has_copies:
        _check(game, cards)  # The kernel can't count copies.
    block, strengths = lanes(np.uint8, len(positions)), lanes(lookup.kind, 1)
    left, bad, out = np.array([len(cards)]), np.zeros(1, np.int64), np.empty(len(cards), np.int32)
    distinct = not (deck.endless or deck.has_copies)
    steps = [
        step(rows.load_rows, cards.ravel(), positions, left, block, bad),
        step(rows.check_rows, gaps_in(list(deck.copies), 256), distinct, left, block, bad),
        *(scorer.step(block, strengths) for scorer in hand_scorers(game, [positions], board)),
        step(rows.store_rows, strengths[0], left, out),
    ]
    run_blocks(steps, left)
    if bad[0]:
        _check(game, cards)
    if lookup.has_gaps and not out.all():
        raise unfit(game)
    return out


def _array(hands: ArrayLike, sizes: Sequence[int]) -> Array:
    expected = f"expected integers, a row of {span(sizes)} for each hand"
    try:
        cards = np.asarray(hands)
    except ValueError:
        raise InputError(f"cards: the rows differ in length; {expected}") from None
    if cards.ndim != 2 or cards.shape[1] not in sizes or cards.dtype.kind not in "iu":
        raise InputError(f"cards: an array of {cards.dtype}, of shape {cards.shape}; {expected}")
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
