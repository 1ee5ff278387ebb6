"""Judging an array of hands."""

from collections.abc import Sequence

import numpy as np
from more_itertools import duplicates_everseen
from numpy.typing import ArrayLike

from handrank.cards.deck import Cards
from handrank.engine.costs import LOAD_SECONDS, PLAIN_SECONDS
from handrank.engine.effort import Simulator
from handrank.engine.methods import runs_plain
from handrank.errors import InputError, span
from handrank.lookup.lifting import has_tables
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import numbered
from handrank.lookup.questions import lookup_of
from handrank.rules.game import Game
from handrank.rules.memo import memo_of


def strengths_of(game: Game, hands: ArrayLike, simulator: Simulator | None = None) -> Array:
    """Returns each row's strength, as a number. `simulator` is as for `Effort`."""
    if game.second_half:
        raise InputError(f"{game.name} splits the pot, so a hand has no single strength")
    board = 0 if game.whole_sizes else game.board
    cards = _array(hands, row_sizes(game))
    usable = has_tables(game, {cards.shape[1]}, board)
    lookup = lookup_of(game) if usable else None
    if lookup and not runs_plain(simulator, cards.size * PLAIN_SECONDS <= LOAD_SECONDS):
        return _compiled(game, cards, board)
    strength_of = memo_of(game).strength
    found = [strength_of(_checked(game, *row), board) for row in enumerate(cards.tolist())]
    numbers = lookup.numbers if lookup else numbered(found)
    return np.array([numbers[each] for each in found], np.int32)


def row_sizes(game: Game) -> Sequence[int]:
    """How many cards a row may have: a whole hand's, or else a seat's and the board's."""
    seats = (own + game.board for own in sorted(game.hole))
    return game.whole_sizes or [size for size in seats if size >= game.size]


def _compiled(game: Game, cards: Array, board: int) -> Array:
    from handrank.engine.kernels import NO_CARD, Block, jobs
    from handrank.engine.simulators.kernel_inputs import stock_of, whole_judge

    size, out = cards.shape[1], np.empty(len(cards), np.int32)
    positions = tuple(range(size))
    judge = whole_judge(game, [positions], board, padding=size + NO_CARD)
    deck = stock_of(game.deck.cards, game.deck.endless, end=256)
    judged = jobs.evaluate(judge, Block.new(judge.tables, size, 1), cards, positions, deck, out)
    for row in range(judged, len(cards)):
        _checked(game, row, cards[row].tolist())
    assert judged == len(cards), "the kernel stops early only at a row that _checked refuses"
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


def _checked(game: Game, row: int, cards: Cards) -> Cards:
    deck = game.deck
    for card in cards:
        if card not in deck.spellings:
            code = f"{deck.suit_codes} * rank" + " + suit" * bool(deck.suits)
            raise InputError(
                f"cards, row {row}: {card} is not a card of {game.name}; expected {code},"
                f" from {deck.cards[0]} to {deck.cards[-1]}"
            )
    if not deck.endless and len(set(cards)) < len(cards):
        card = next(duplicates_everseen(cards))
        raise InputError(
            f"cards, row {row}: {card} ({deck.spellings[card]}) appears twice; expected it once"
        )
    return cards
