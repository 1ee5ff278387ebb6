"""Judging an array of hands."""

from collections.abc import Sequence
from threading import get_ident
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from handrank.engine.compiling.memory import WIDTH
from handrank.engine.compiling.steps import Step, run_blocks, step
from handrank.engine.kernels import block, rows
from handrank.engine.methods import can_look_up, without_tables
from handrank.engine.simulators.scoring_steps import gaps_in, hand_scorers
from handrank.errors import InputError, span
from handrank.feedback import note
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import judged_in_python
from handrank.lookup.questions import lookup_of
from handrank.rules.evaluator import unfit
from handrank.rules.game import Game, cached_in_game


def strengths_of(game: Game, hands: ArrayLike) -> Array:
    """Returns each row's strength, as a number."""
    if game.second_half:
        raise InputError(f"{game.name} splits the pot, so a hand has no single strength")
    board = 0 if game.whole_sizes else game.board
    cards = _array(hands, row_sizes(game))
    if can_look_up(game, frozenset(cards.shape[1:]), board):
        return _compiled(game, cards, board)
    _check(game, cards)
    note(without_tables(game))
    return judged_in_python(game, cards, board)[0].astype(np.int32)


def row_sizes(game: Game) -> Sequence[int]:
    """How many cards a row may have: a whole hand's, or else a seat's and the board's."""
    seats = (own + game.board for own in sorted(game.hole))
    return game.whole_sizes or [size for size in seats if size >= game.size]


class _Judging(NamedTuple):
    """The steps that turn a block of `cards` into `strengths`, and the arrays that they use."""

    cards: Array
    strengths: Array
    left: Array
    bad: Array
    steps: list[Step]


@cached_in_game(16)
def _judging(game: Game, size: int, board: int, thread: int) -> _Judging:
    """Laying the steps out takes as long as thousands of hands, so each thread keeps its own."""
    deck, lookup = game.deck, lookup_of(game)
    assert lookup
    cards, strengths = block(np.uint8, size), block(lookup.kind, 1)
    left, bad = np.zeros((2, 1), np.int64)
    gaps, distinct = gaps_in(list(deck.copies), 256), not (deck.endless or deck.has_copies)
    steps = [step(rows.check_rows, gaps, distinct, left, cards, bad)]
    steps += [each.step(cards, strengths) for each in hand_scorers(game, [range(size)], board)]
    return _Judging(cards, strengths[0], left, bad, steps)


def _compiled(game: Game, cards: Array, board: int) -> Array:
    if game.deck.has_copies:
        _check(game, cards)  # The kernel can't count copies.
    (count, size), out = cards.shape, np.empty(len(cards) + WIDTH, np.int32)
    hands, strengths, left, bad, steps = _judging(game, size, board, get_ident())
    left[0], bad[0], out = count, 0, out[:count]
    load = step(rows.load_rows, cards.ravel(), (None,) * size, left, hands, bad)
    run_blocks([load, *steps, step(rows.store_rows, strengths, left, out)], left)
    if bad[0]:
        _check(game, cards)
    if (lookup := lookup_of(game)) and lookup.has_gaps and not out.all():
        raise unfit(game)
    return out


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
